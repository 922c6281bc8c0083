//! A sheet while it is being read, whatever its format.

use crate::alias::Fit;
use crate::columns::Columns;
use crate::field::Heading;
use crate::room::Room;
use crate::row::{Cell, Row};
use crate::{Errors, Sheet, doubt, id, link};

pub(crate) struct Draft<'a> {
    pub columns: Columns<'a>,
    pub rows: Vec<Row>,
    pub room: Room,
    pub errors: Errors,
    pub warnings: Errors,
}

impl<'a> Draft<'a> {
    pub fn new(columns: Columns<'a>) -> Self {
        Self {
            columns,
            rows: Vec::new(),
            room: Room::default(),
            errors: Errors::default(),
            warnings: Errors::default(),
        }
    }

    /// Stores a cell that is not empty.
    pub fn set(&mut self, row: &mut Row, heading: &Heading, cell: Cell<'_>) -> Result<(), String> {
        row.cells += 1;
        if matches!(&self.columns.spare_id, Some((spare, _)) if spare == heading) {
            row.spare_id = cell.text().ok();
        }
        row.set(heading, cell, &mut self.room)
    }

    /// Whether reading on would be of no use.
    pub fn is_full(&self) -> bool {
        self.errors.is_full() || self.room.is_full()
    }

    pub fn finish(mut self) -> Result<Sheet, Errors> {
        // Links to a row that could not be read would only repeat its error.
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        if let Some((heading, fit)) = &self.columns.spare_id {
            // Released games rely on the default ids of a standard sheet, so those stay if they can.
            let is_free = !self.columns.is_standard && *fit == Fit::Plain;
            if is_free || !id::defaults_serve(&self.rows) {
                id::take_spares(&mut self.rows, heading.name());
            }
        }
        link::resolve(&mut self.rows, self.columns.id_advice(), &mut self.errors);
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        doubt::ids(&self.rows, &self.columns, &mut self.warnings);
        doubt::counts(&self.rows, &self.columns, &mut self.warnings);
        doubt::sections(&self.rows, &mut self.warnings);
        Ok(Sheet {
            cards: self.rows.into_iter().map(|row| row.card).collect(),
            warnings: self.warnings.messages().to_vec(),
        })
    }
}
