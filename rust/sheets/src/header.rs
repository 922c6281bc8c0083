//! Finds the row that holds a table's headings.

use std::collections::HashSet;

use crate::alias::{self, Fit};
use crate::field::{Field, Heading};
use crate::record::Record;
use crate::{ColumnMap, MAX_COLUMNS};

/// How many rows with text may stand above the header.
const MAX_TITLE_ROWS: usize = 20;

/// The first rows of a table, split in one of the ways that it might be.
pub(crate) type Top<'a> = Vec<Record<'a>>;
/// A header, and which of the tops it is in.
pub(crate) type Found<'a> = (usize, &'a Record<'a>);

pub(crate) fn top<'a>(records: impl Iterator<Item = Record<'a>>) -> Top<'a> {
    records.take(MAX_TITLE_ROWS + 1).collect()
}

/// A header may itself open with `#`, as `# in deck` does.
pub(crate) fn top_without_comments<'a>(records: impl Iterator<Item = Record<'a>>) -> Top<'a> {
    let is_count = |text: &str| Heading::parse(text).is_ok_and(|h| alias::count(&h).is_some());
    top(records.filter(|record| {
        !record.is_comment() || record.cells.len() > 1 && is_count(&record.cells[0].1)
    }))
}

/// The row with a `name` column and the most known columns.
pub(crate) fn named<'a>(tops: &'a [Top<'a>], map: &ColumnMap) -> Option<Found<'a>> {
    best(tops, |_, record| {
        let fields: HashSet<Field> = headings(record, map)
            .filter_map(|heading| match heading {
                Heading::Field(field) => Some(field),
                Heading::Property(_) => None,
            })
            .collect();
        let mapped = (headings(record, map).filter(|heading| map.fills(heading))).count();
        // A mapped heading, such as `Spell`, may also be the table's title.
        let width = if mapped > 0 { record.cells.len() } else { 0 };
        (fields.contains(&Field::Name)).then_some((fields.len() + mapped, width))
    })
}

/// The row with `name` or a common heading for it.
pub(crate) fn recognised<'a>(tops: &'a [Top<'a>], map: &ColumnMap) -> Option<Found<'a>> {
    let first = by_shape(tops);
    let aliased = best(tops, |index, record| {
        let alias = |heading| Some((alias::name(&heading)?, heading.name().len()));
        let (fit, length) = headings(record, map).filter_map(alias).max()?;
        // A word such as `Title` or `Card` may also be a label above the table, or a value in it.
        let is_word = fit == Fit::Loose || length <= "title".len();
        let (top, first) = first?;
        let width = record.cells.len();
        let follows_gap = !tops[index].iter().any(|above| above.row + 1 == record.row);
        let is_placed =
            index == top && (record.row == first.row || follows_gap && width >= first.cells.len());
        (!is_word || is_placed).then_some((width, !is_word))
    });
    match (named(tops, map), aliased) {
        // `Name: My deck` set apart above a wider table is a title.
        (Some((_, title)), Some((_, header)))
            if title.row + 1 < header.row && title.cells.len() < header.cells.len() =>
        {
            aliased
        }
        (named, _) => named.or(aliased),
    }
}

/// The first row that is as wide as most, for a table with no known heading.
pub(crate) fn by_shape<'a>(tops: &'a [Top<'a>]) -> Option<Found<'a>> {
    let widths = |top: &Top<'_>| {
        let mut widths: Vec<_> = top.iter().map(|record| record.cells.len()).collect();
        widths.retain(|&width| width > 1);
        widths.sort_unstable();
        (
            widths.len(),
            widths.get(widths.len().saturating_sub(1) / 2).copied(),
        )
    };
    let (index, top) = (tops.iter().enumerate().rev()).max_by_key(|(_, top)| widths(top))?;
    let usual = widths(top).1.unwrap_or(1);
    let header = top.iter().find(|record| record.cells.len() >= usual)?;
    Some((index, header))
}

/// The first row with the highest score.
fn best<'a, S: Ord>(
    tops: &'a [Top<'a>],
    score: impl Fn(usize, &Record<'_>) -> Option<S>,
) -> Option<Found<'a>> {
    (tops.iter().enumerate())
        .flat_map(|(index, top)| top.iter().map(move |record| (index, record)))
        .filter_map(|(index, record)| Some((score(index, record)?, (index, record))))
        .rev()
        .max_by(|a, b| a.0.cmp(&b.0))
        .map(|(_, found)| found)
}

fn headings(record: &Record<'_>, map: &ColumnMap) -> impl Iterator<Item = Heading> {
    (record.cells.iter().take(MAX_COLUMNS))
        .filter_map(|(_, text)| Heading::parse(text).ok())
        .map(|heading| map.apply(heading))
}
