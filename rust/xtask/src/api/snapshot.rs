//! The public API as one line for each class and member.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::class::Class;

const HEADING: &str =
    "# Baize's public API, written by `cargo xtask api`. Lines are added, and never changed.";

pub fn of(classes: &[Class]) -> String {
    let mut lines = vec![HEADING.to_owned()];
    for class in classes {
        lines.push(format!("\nclass {} extends {}", class.name, class.base));
        for member in &class.members {
            let (kind, name) = (member.kind.word(), &member.name);
            let mut line = format!("{kind} {}.{name}{}", class.name, member.signature);
            let notes = member.qualifiers.iter().chain(&member.accessors);
            let notes: Vec<&str> = notes.chain(&member.enumeration).map(|n| &**n).collect();
            if !notes.is_empty() {
                line += &format!(" [{}]", notes.join(", "));
            }
            lines.push(line);
        }
    }
    lines.join("\n") + "\n"
}

/// The entries of `snapshot` that `other` lacks.
pub fn absent<'a>(snapshot: &'a str, other: &str) -> Vec<&'a str> {
    let others: BTreeSet<&str> = other.lines().collect();
    let entries = snapshot.lines();
    let entries = entries.filter(|line| !line.is_empty() && !line.starts_with('#'));
    entries.filter(|line| !others.contains(line)).collect()
}

pub fn check_kept(committed: &str, current: &str) -> Result<()> {
    let lost = absent(committed, current);
    ensure!(
        lost.is_empty(),
        "these have changed or gone, which breaks users' projects:\n  {}\n\
        Put them back, or accept that with `cargo xtask api --breaking`",
        lost.join("\n  ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::class::EXAMPLE;
    use super::*;

    fn snapshot(xml: &str) -> String {
        of(&[Class::parse(xml).unwrap()])
    }

    #[test]
    fn members_read_as_a_script_sees_them() {
        assert_eq!(
            absent(&snapshot(EXAMPLE), ""),
            [
                "class Pile extends Control",
                "method Pile.take(count: int = 1) -> Array[Card] [static]",
                "property Pile.facing: Pile.Facing [read-only, get_facing]",
                "signal Pile.settled()",
                "constant Pile.FACING_UP = 1 [Facing]",
                "constant Pile.FACING_U = 2 [Facing]",
            ]
        );
    }

    #[test]
    fn any_change_but_to_the_help_or_an_addition_is_refused() {
        let is_kept = |from: &str, to: &str| {
            assert!(EXAMPLE.contains(from));
            check_kept(&snapshot(EXAMPLE), &snapshot(&EXAMPLE.replace(from, to))).is_ok()
        };
        assert!(is_kept("At rest.", "Still."));
        assert!(is_kept("</signals>", r#"<signal name="new" /></signals>"#));
        assert!(!is_kept(r#""settled""#, r#""rested""#));
        assert!(!is_kept("Card[]", "Array"));
        assert!(!is_kept(r#"default="1""#, ""));
        assert!(!is_kept(r#"value="2""#, r#"value="3""#));
        assert!(!is_kept(r#"inherits="Control""#, r#"inherits="Node""#));
    }
}
