use std::fmt;
use std::sync::Arc;

use crate::field::Field;

/// A spot in a sheet. It prints as `row 4, column 2 (rank)`, with a spreadsheet's row numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The row, the line or the card.
    pub(crate) label: String,
    column: Option<usize>,
    pub(crate) heading: String,
}

impl Place {
    pub(crate) fn cell(row: usize, column: usize, heading: &str) -> Self {
        Self {
            label: format!("row {row}"),
            column: Some(column + 1),
            heading: heading.into(),
        }
    }

    pub(crate) fn text(line: usize, column: usize) -> Self {
        Self {
            label: format!("line {line}"),
            column: Some(column),
            heading: String::new(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        match self.heading.as_str() {
            "" => Ok(()),
            heading => write!(f, " ({heading})"),
        }
    }
}

/// Where a card came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub row: usize,
    /// The column of each field that a table has. JSON has no columns.
    pub columns: Option<Arc<[(Field, usize)]>>,
    /// What JSON calls the card, where a number would not find it: its key, group or file.
    pub label: Option<String>,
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
        Place {
            label: self.label(),
            column: None,
            heading: key.into(),
        }
    }

    pub fn label(&self) -> String {
        match (&self.label, &self.columns) {
            (Some(label), _) => label.clone(),
            (None, Some(_)) => format!("row {}", self.row),
            (None, None) => format!("card {}", self.row),
        }
    }
}
