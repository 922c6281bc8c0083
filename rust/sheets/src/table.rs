//! CSV and TSV.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::error::{Origin, TOO_MANY_CARDS, quote};
use crate::field::{Field, Heading};
use crate::number;
use crate::room::Room;
use crate::row::{Cell, Row};
use crate::split::{Record, Records};
use crate::{Errors, MAX_CARDS, MAX_COLUMNS, Place};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// How many rows with text may stand above the header.
const MAX_TITLE_ROWS: usize = 20;

pub(crate) fn rows(text: &str, errors: &mut Errors) -> Vec<Row> {
    let Some((separator, header)) = find_header(text) else {
        errors.add(
            Place::cell(1, 0, ""),
            "no header found: one of the first rows must have a column called \"name\", \
             with commas, semicolons or tabs between the columns",
        );
        return Vec::new();
    };
    let records = || Records::new(text, separator);
    if records()
        .flatten()
        .filter(|r| r.row > header.row)
        .nth(MAX_CARDS)
        .is_some()
    {
        errors.push(TOO_MANY_CARDS.into());
        return Vec::new();
    }
    let headings = headings(&header, errors);
    if !errors.is_empty() {
        return Vec::new();
    }
    let columns: Arc<[(Field, usize)]> = headings
        .iter()
        .filter_map(|(&column, heading)| match heading {
            Heading::Field(field) => Some((*field, column)),
            Heading::Property(_) => None,
        })
        .collect();

    let (mut rows, mut room) = (Vec::new(), Room::default());
    for record in records() {
        match record {
            Ok(record) if record.row <= header.row || record.cells == header.cells => {}
            Ok(record) => {
                let origin = Origin {
                    row: record.row,
                    columns: Some(columns.clone()),
                };
                rows.push(read_row(
                    &record, origin, &headings, separator, &mut room, errors,
                ));
            }
            Err(bad) => errors.add(
                Place::cell(
                    bad.row,
                    bad.column,
                    headings.get(&bad.column).map_or("", Heading::name),
                ),
                "the quote that opens this cell is not closed at its end; \
                 inside quotes, write a quote as \"\"",
            ),
        }
        if errors.is_full() || room.is_full() {
            break;
        }
    }
    refuse_totals(&rows, errors);
    rows
}

/// The separator and the row that together give a `name` column and the most known columns.
fn find_header(text: &str) -> Option<(char, Record<'_>)> {
    let mut best = None;
    let mut best_score = 0;
    for separator in SEPARATORS {
        for record in Records::new(text, separator)
            .flatten()
            .take(MAX_TITLE_ROWS + 1)
        {
            let fields: HashSet<Field> = (record.cells.iter().take(MAX_COLUMNS))
                .filter_map(|(_, text)| match Heading::parse(text) {
                    Ok(Heading::Field(field)) => Some(field),
                    _ => None,
                })
                .collect();
            if fields.contains(&Field::Name) && fields.len() > best_score {
                best_score = fields.len();
                best = Some((separator, record));
            }
        }
    }
    best
}

fn headings(header: &Record<'_>, errors: &mut Errors) -> HashMap<usize, Heading> {
    let mut columns = HashMap::new();
    for (column, text) in &header.cells {
        let place = || Place::cell(header.row, *column, "");
        if *column >= MAX_COLUMNS {
            errors.add(
                place(),
                "the sheet has more than the limit of 16,384 columns",
            );
            break;
        }
        match Heading::parse(text).map(|heading| columns.insert(heading, *column)) {
            Ok(None) => {}
            Ok(Some(first)) => {
                errors.add(
                    place(),
                    format!("{} repeats column {}", quote(text), first + 1),
                );
            }
            Err(cause) => errors.add(place(), cause),
        }
    }
    columns
        .into_iter()
        .map(|(heading, column)| (column, heading))
        .collect()
}

fn read_row(
    record: &Record<'_>,
    origin: Origin,
    headings: &HashMap<usize, Heading>,
    separator: char,
    room: &mut Room,
    errors: &mut Errors,
) -> Row {
    let mut row = Row::new(origin);
    for (column, text) in &record.cells {
        let Some(heading) = headings.get(column) else {
            errors.add(
                Place::cell(record.row, *column, ""),
                format!(
                    "{} is in a column with no heading; add one, or put quotes around text \
                     that holds {separator:?}",
                    quote(text)
                ),
            );
            break;
        };
        let cell = Cell::Text(text, number::Style::of_separator(separator));
        if let Err(cause) = row.set(heading, cell, room) {
            errors.add(Place::cell(record.row, *column, heading.name()), cause);
        }
        if room.is_full() {
            return row;
        }
    }
    row.finish(errors);
    row
}

fn refuse_totals(rows: &[Row], errors: &mut Errors) {
    let [_, .., Row { card, .. }] = rows else {
        return;
    };
    let name = card.name.trim_end_matches(':').to_lowercase();
    let is_bare = [&card.id, &card.description, &card.effect_script]
        .iter()
        .all(|t| t.is_empty());
    if is_bare && matches!(name.as_str(), "total" | "totals" | "grand total" | "sum") {
        errors.add(
            card.origin.place(Field::Name),
            "this looks like a row of totals; delete it, or give it an id if it is a card",
        );
    }
}
