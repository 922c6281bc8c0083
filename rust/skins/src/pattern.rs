//! A pattern for file names, such as `deck2_{suit}{rank}*`.

use crate::names::{self, Meaning};

const LONGEST: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Sign(char),
    Anything,
    Rank,
    Suit,
}

pub struct Pattern(Vec<Part>);

impl Pattern {
    pub fn new(text: &str) -> Result<Pattern, String> {
        if text.len() > LONGEST {
            return Err(format!(
                "The name pattern is longer than {LONGEST} letters."
            ));
        }
        let text = text.to_lowercase();
        let (mut rest, mut parts) = (text.as_str(), Vec::new());
        while let Some(sign) = rest.chars().next() {
            let (part, length) = match sign {
                '{' if rest.starts_with("{rank}") => (Part::Rank, 6),
                '{' if rest.starts_with("{suit}") => (Part::Suit, 6),
                '{' => return Err("A name pattern knows only {rank}, {suit} and *.".to_owned()),
                '*' => (Part::Anything, 1),
                _ => (Part::Sign(sign), sign.len_utf8()),
            };
            parts.push(part);
            rest = &rest[length..];
        }
        match parts.contains(&Part::Rank) == parts.contains(&Part::Suit) {
            true => Ok(Pattern(parts)),
            false => Err("A name pattern needs both {rank} and {suit}, or neither.".to_owned()),
        }
    }

    pub fn names_cards(&self) -> bool {
        self.0.contains(&Part::Rank)
    }

    /// `None` if the name does not fit, and otherwise the card, if the pattern names cards.
    pub fn read(&self, name: &str) -> Option<Option<Meaning>> {
        let name = name.to_lowercase();
        // For each place in the name that the parts so far can reach, the suit and the rank on the way.
        let mut reached = vec![None; name.len() + 1];
        reached[0] = Some((None, None));
        for &part in &self.0 {
            let mut next = vec![None; reached.len()];
            for (start, found) in reached.iter().enumerate() {
                let Some((suit, rank)) = *found else { continue };
                for (end, slot) in next.iter_mut().enumerate().skip(start) {
                    let Some(text) = name.get(start..end).filter(|_| slot.is_none()) else {
                        continue;
                    };
                    *slot = match part {
                        Part::Sign(sign) => found.filter(|_| text.chars().eq([sign])),
                        Part::Anything => *found,
                        Part::Suit => names::suit(text).map(|suit| (Some(suit), rank)),
                        Part::Rank if is_cut(&name, start) || is_cut(&name, end) => None,
                        Part::Rank => names::rank(text).map(|rank| (suit, Some(rank))),
                    };
                }
            }
            reached = next;
        }
        let (suit, rank) = reached[name.len()]?;
        Some(suit.zip(rank).map(|(suit, rank)| names::face(suit, rank)))
    }
}

/// Whether a place is in the middle of a number, as the 1 of 12 is no ace.
fn is_cut(name: &str, at: usize) -> bool {
    name[..at].ends_with(char::is_numeric) && name[at..].starts_with(char::is_numeric)
}
