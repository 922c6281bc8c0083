//! The rows under a header, whether from text or from a workbook.

use std::collections::HashMap;
use std::sync::Arc;

use crate::columns::{Columns, ID, NAME};
use crate::draft::Draft;
use crate::error::{TOO_MANY_CARDS, quote};
use crate::field::{Field, Heading};
use crate::marks::Marks;
use crate::number::{self, Style};
use crate::place::Origin;
use crate::record::{BadQuote, Kind, Record};
use crate::row::{Cell, Row};
use crate::{ColumnMap, Errors, MAX_CARDS, MAX_COLUMNS, Place, Sheet, header};

/// What becomes of comments, and of titles that stand outside the column of names.
///
/// Released games rely on the cards of a sheet that can be read with them, so that is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notes {
    AreCards,
    AreSkipped,
}

pub(crate) struct Table<I> {
    pub records: I,
    /// A workbook has none.
    pub separator: Option<char>,
}

/// Reads whichever of some ways to split a table gives the best header.
pub(crate) fn read<'a, I>(tables: &[Table<I>], map: &ColumnMap) -> Result<Sheet, Errors>
where
    I: Iterator<Item = Result<Record<'a>, BadQuote>> + Clone,
{
    let records = || tables.iter().map(|table| table.records.clone().flatten());
    let tops: Vec<_> = records().map(header::top).collect();
    let standard = header::named(&tops, map).filter(|_| !map.fills(&NAME));
    let refused = match standard.map(|(at, header)| tables[at].read(header, map, Notes::AreCards)) {
        Some(Ok((sheet, marks))) => return marks.judge(sheet),
        refused => refused,
    };
    let tops: Vec<_> = records().map(header::top_without_comments).collect();
    let none = Record::default();
    let (index, header) = header::recognised(&tops, map)
        .or_else(|| header::by_shape(&tops))
        .unwrap_or((0, &none));
    let is_same = standard.is_some_and(|(at, first)| (at, first.row) == (index, header.row));
    let may_be_note = |record: Record<'_>| record.cells.len() == 1 || record.is_comment();
    let (sheet, marks) = match refused {
        Some(refused) if is_same && !tables[index].records.clone().flatten().any(may_be_note) => {
            refused
        }
        _ => tables[index].read(header, map, Notes::AreSkipped),
    }?;
    marks.judge(sheet)
}

impl<'a, I: Iterator<Item = Result<Record<'a>, BadQuote>> + Clone> Table<I> {
    /// The marks are judged last, so that a doubtful number does not decide which rows are cards.
    fn read(
        &self,
        header: &Record<'_>,
        map: &ColumnMap,
        notes: Notes,
    ) -> Result<(Sheet, Marks), Errors> {
        let columns = Columns::new(header.cells.iter().map(|(_, text)| &**text), map)?;
        let (mut count, mut last_full) = (0, 0);
        for record in (self.records.clone().flatten()).filter(|record| record.row > header.row) {
            count += 1;
            if count > MAX_CARDS {
                return Err(Errors::whole(TOO_MANY_CARDS));
            }
            if record.cells.len() > 1 {
                last_full = record.row;
            }
        }
        let mut errors = Errors::default();
        let headings = headings(header, &columns, &mut errors);
        if !errors.is_empty() {
            return Err(errors);
        }
        let fields = (headings.iter())
            .filter_map(|(&column, heading)| match heading {
                Heading::Field(field) => Some((*field, column)),
                Heading::Property(_) => None,
            })
            .collect();
        let mut body = Body {
            draft: Draft::new(columns),
            headings,
            fields,
            separator: self.separator,
            last_full,
            marks: Marks::new(Style::of_separator(self.separator)),
        };
        for record in self.records.clone() {
            match record {
                Ok(record) if record.row <= header.row || record.cells == header.cells => {}
                Ok(record) if notes == Notes::AreSkipped && body.skips(&record, header) => {}
                Ok(record) => body.add(&record),
                Err(bad) => body.draft.errors.add(
                    Place::cell(
                        bad.row,
                        bad.column,
                        body.headings.get(&bad.column).map_or("", Heading::name),
                    ),
                    "the quote that opens this cell is not closed at its end; \
                     inside quotes, write a quote as \"\"",
                ),
            }
            if body.draft.is_full() {
                break;
            }
        }
        refuse_totals(&body.draft.rows, &mut body.draft.errors);
        Ok((body.draft.finish()?, body.marks))
    }
}

struct Body<'a> {
    draft: Draft<'a>,
    headings: HashMap<usize, Heading>,
    fields: Arc<[(Field, usize)]>,
    separator: Option<char>,
    /// The last row with several cells. No section begins below it.
    last_full: usize,
    marks: Marks,
}

impl Body<'_> {
    /// Whether a row is a note and no card. One that could be either gets a warning.
    fn skips(&mut self, record: &Record<'_>, header: &Record<'_>) -> bool {
        let (column, text) = &record.cells[0];
        let heading = self.headings.get(column);
        let is_alone = record.cells.len() == 1;
        // A lone value further right, a lone number or a lone id is a card that lacks its name.
        let is_title = is_alone
            && record.row < self.last_full
            && *column <= header.cells[0].0
            && heading != Some(&NAME)
            && record.kind(*column).is_none()
            && text.contains(char::is_alphabetic)
            && (heading != Some(&ID) || is_words(text));
        let kind = match record.is_comment() {
            true if is_alone || record.cells.len() < header.cells.len() => return true,
            true => "a comment",
            false if is_title => "a section title",
            false => return false,
        };
        self.draft.warnings.push(format!(
            "row {}: {} looks like {kind}, and is left out",
            record.row,
            quote(text)
        ));
        true
    }

    fn add(&mut self, record: &Record<'_>) {
        let draft = &mut self.draft;
        let mut row = Row::new(Origin {
            row: record.row,
            columns: Some(self.fields.clone()),
            label: None,
        });
        row.is_comment = record.is_comment();
        if row.is_comment {
            draft.warnings.add(
                Place::cell(record.row, 0, ""),
                format!(
                    "{} looks like a comment or a section title, but is read as a card; \
                     delete the row if it is not one",
                    quote(&record.cells[0].1)
                ),
            );
        }
        for (column, text) in &record.cells {
            let Some(heading) = self.headings.get(column) else {
                let quotes = self.separator.map_or(String::new(), |separator| {
                    format!(", or put quotes around text that holds {separator:?}")
                });
                draft.errors.add(
                    Place::cell(record.row, *column, ""),
                    format!(
                        "{} is in a column with no heading; add one{quotes}",
                        quote(text)
                    ),
                );
                break;
            };
            let place = || Place::cell(record.row, *column, heading.name());
            let kind = record.kind(*column);
            let cell = match kind {
                Some(Kind::Number(number)) => Cell::Json(number::to_value(number)),
                _ => Cell::Text(text, Style::of_separator(self.separator)),
            };
            let stored = draft.set(&mut row, heading, cell);
            match (kind, stored) {
                (Some(Kind::Error), _) => (draft.errors).add(
                    place(),
                    format!("the cell holds the spreadsheet error {}", quote(text)),
                ),
                (Some(Kind::Formula), _) => draft.errors.add(
                    place(),
                    "the formula has no saved result; open the workbook in a spreadsheet \
                     program and save it again",
                ),
                (_, Err(cause)) => draft.errors.add(place(), cause),
                (Some(Kind::Date), _) => draft.warnings.add(
                    place(),
                    format!(
                        "the cell holds a date or a time, and is read as the text {}; if it \
                         is meant otherwise, format it as text and type it again",
                        quote(text)
                    ),
                ),
                (None, _) if takes_fractions(heading) => self.marks.note(text, place),
                _ => {}
            }
            if draft.room.is_full() {
                return;
            }
        }
        if row.card.name.eq_ignore_ascii_case("name") && row.card.id.is_empty() {
            draft.warnings.add(
                row.card.origin.place(Field::Name),
                "this looks like a row of headings, but is read as a card",
            );
        }
        row.finish(&mut draft.errors);
        draft.rows.push(row);
    }
}

/// Whether a text reads as `Spells` or `rare spells` does, and not as `pike` or `A01`.
fn is_words(text: &str) -> bool {
    text.contains(' ')
        || !text.contains(|c: char| c.is_ascii_digit()) && text != text.to_lowercase()
}

fn takes_fractions(heading: &Heading) -> bool {
    matches!(
        heading,
        Heading::Property(_) | Heading::Field(Field::Attack | Field::Defense)
    )
}

fn headings(
    header: &Record<'_>,
    known: &Columns<'_>,
    errors: &mut Errors,
) -> HashMap<usize, Heading> {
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
        match known
            .heading(text)
            .map(|heading| columns.insert(heading, *column))
        {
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
