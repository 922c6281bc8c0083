use std::fmt;
use std::sync::Arc;

use crate::field::Field;

/// A sheet with more problems than this is not worth reading on.
const MAX_PROBLEMS: usize = 100;

/// A spot in a sheet. It prints as `row 4, column 2 (rank)`, with a spreadsheet's row numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place(String);

impl Place {
    pub(crate) fn cell(row: usize, column: usize, heading: &str) -> Self {
        let column = column + 1;
        Self(match heading {
            "" => format!("row {row}, column {column}"),
            _ => format!("row {row}, column {column} ({heading})"),
        })
    }

    pub(crate) fn text(line: usize, column: usize) -> Self {
        Self(format!("line {line}, column {column}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Where a card came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub row: usize,
    /// The column of each field that a table has. JSON has no columns.
    pub columns: Option<Arc<[(Field, usize)]>>,
}

impl Origin {
    pub fn place(&self, field: Field) -> Place {
        let mut columns = self.columns.iter().flat_map(|columns| columns.iter());
        match columns.find(|(known, _)| *known == field) {
            Some(&(_, column)) => Place::cell(self.row, column, field.name()),
            None => self.key(field.name()),
        }
    }

    pub fn key(&self, key: &str) -> Place {
        Place(format!("{} ({key})", self.label()))
    }

    pub fn label(&self) -> String {
        let unit = if self.columns.is_some() {
            "row"
        } else {
            "card"
        };
        format!("{unit} {}", self.row)
    }
}

/// What is wrong with a sheet. It prints one problem a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Errors(Vec<String>);

impl Errors {
    /// Each problem, as its place and then its cause.
    pub fn messages(&self) -> &[String] {
        &self.0
    }

    /// Whether nothing has been found wrong.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a problem. Those past the first hundred are summed up in one line.
    pub fn add(&mut self, place: Place, cause: impl fmt::Display) {
        self.push(format!("{place}: {cause}"));
    }

    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self(vec![cause.into()])
    }

    pub(crate) fn push(&mut self, message: String) {
        match self.0.len() {
            ..MAX_PROBLEMS => self.0.push(message),
            MAX_PROBLEMS => self.0.push("more problems follow; fix these first".into()),
            _ => {}
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() > MAX_PROBLEMS
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Errors {}

pub(crate) const TOO_MANY_CARDS: &str = "the sheet has more than the limit of 100,000 cards";

/// A value as a message shows it: quoted, escaped, and cut if long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
