//! Warnings about what reads, but perhaps not as its author meant.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::alias::{self, Fit};
use crate::columns::Columns;
use crate::error::quote;
use crate::field::{Field, Heading};
use crate::map::advice;
use crate::row::Row;
use crate::{Errors, Role};

/// Under a heading such as `#`, larger numbers are taken to be no counts.
const MAX_LOOSE_COUNT: u64 = 60;

/// Warns of a column such as `card_id` that has been left a property.
pub(crate) fn ids(rows: &[Row], columns: &Columns<'_>, warnings: &mut Errors) {
    if let Some((heading, Fit::Plain)) = &columns.spare_id
        && rows.iter().any(|row| row.spare_id.is_some())
    {
        warnings.push(format!(
            "the heading {} looks like an id, but is read as a property, and the ids are made \
             from the names. To read it as the id, rename it to \"id\", or {}",
            quote(heading.name()),
            advice("id", Some(heading.name()))
        ));
    }
}

pub(crate) fn counts(rows: &[Row], columns: &Columns<'_>, warnings: &mut Errors) {
    if columns.has(&Heading::Field(Field::Count)) {
        return;
    }
    let suspects: Vec<_> = (columns.unmapped())
        .filter_map(|(text, heading)| Some((text, heading.name(), alias::count(heading)?)))
        .collect();
    let mut values: HashMap<&str, Vec<&Value>> =
        (suspects.iter().map(|&(_, name, _)| (name, Vec::new()))).collect();
    for (name, value) in rows.iter().flat_map(|row| &row.card.properties) {
        if let Some(values) = values.get_mut(name.as_str()) {
            values.push(value);
        }
    }
    for (text, name, fit) in suspects {
        if values
            .remove(name)
            .is_some_and(|all| are_counts(&all, name, fit))
        {
            warnings.push(format!(
                "the heading {} looks like a count, but is read as a property, so the deck has \
                 one copy of each card. To read it as the count, rename it to \"count\", or {}",
                quote(text),
                advice("count", Some(text))
            ));
        }
    }
    for Row { card, .. } in rows {
        let mut words = card.name.split_whitespace();
        let ends = [words.next(), words.next_back()];
        if ends[1].is_some() && ends.into_iter().flatten().any(|w| times(w).is_some()) {
            warnings.add(
                card.origin.place(Field::Name),
                format!(
                    "{} looks like a name with a count, but is read as the name of one card; \
                     put the number in a column called count",
                    quote(&card.name)
                ),
            );
        }
    }
}

fn are_counts(values: &[&Value], heading: &str, fit: Fit) -> bool {
    let count = |value: &&Value| match value {
        Value::String(text) => text.parse().ok().or_else(|| times(text)),
        value => value.as_u64(),
    };
    let counts: Vec<u64> = values.iter().filter_map(count).collect();
    if fit == Fit::Plain {
        return !counts.is_empty();
    }
    // Rows and ranks are numbered in steps of one, and a collector's numbers never repeat.
    let steps = (counts
        .windows(2)
        .filter(|two| two[1].checked_sub(two[0]) == Some(1)))
    .count();
    let is_distinct = counts.iter().collect::<HashSet<_>>().len() == counts.len();
    let is_numbering = steps * 4 >= counts.len().saturating_sub(1) * 3
        || is_distinct && (counts.len() > 5 || heading != "#" && counts.is_sorted());
    counts.len() == values.len() && !is_numbering && counts.iter().all(|&n| n <= MAX_LOOSE_COUNT)
}

/// The number in `3x`, `x3` or `(x3)`.
fn times(word: &str) -> Option<u64> {
    const SIGNS: [char; 3] = ['x', 'X', '×'];
    let word = word.trim_matches(['(', ')']);
    let number = word.strip_prefix(SIGNS).or(word.strip_suffix(SIGNS))?;
    number.trim().parse().ok()
}

pub(crate) fn sections(rows: &[Row], warnings: &mut Errors) {
    let is_bare = |row: &Row| row.cells == 1 && row.card.card_role == Role::None;
    let full = rows.iter().filter(|row| row.cells > 1).count();
    let wide = rows.iter().filter(|row| row.cells > 2).count();
    let are_few = rows.len() - full <= full;
    // In a narrow sheet a card may well have only a name, so it takes the layout of sections.
    let stand_out = are_few && (wide * 2 > full || rows.first().is_some_and(is_bare));
    let mut previous = 0;
    for row in rows {
        let (name, origin) = (&row.card.name, &row.card.origin);
        let follows_gap = previous > 0 && origin.row > previous + 1;
        previous = origin.row;
        let is_placed = origin.columns.is_some() && (stand_out || are_few && follows_gap);
        // Among bare names, `Draw Two Cards` is one more.
        let is_of_cards = full > 0 && name.to_lowercase().ends_with(" cards");
        let is_title = is_bare(row) && (is_placed || is_of_cards || is_titled(name));
        if !row.is_comment && (is_title || row.cells <= 2 && is_ruled(name)) {
            warnings.push(format!(
                "{}: {} looks like a section title, but is read as a card; delete it, or give \
                 it an id if it is a card",
                origin.label(),
                quote(name)
            ));
        }
    }
}

/// Whether a text stands between rules, as `-- Spells --` does.
fn is_ruled(text: &str) -> bool {
    ["--", "==", "~~", "——"]
        .iter()
        .any(|rule| text.starts_with(rule) && text.ends_with(rule))
}

/// Whether a text is dressed as a title: `[Spells]` or `Spells:`.
fn is_titled(text: &str) -> bool {
    text.starts_with(['[', '=', '-', '*', '—']) && text.ends_with([']', '=', '-', '*', '—'])
        || text.ends_with([':', '：'])
}
