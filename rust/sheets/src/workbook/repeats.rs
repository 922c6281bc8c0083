//! What an `.ods` grows into. A few bytes repeat a cell or a row, and calamine makes every copy.

use quick_xml::events::{BytesStart, Event};

use super::{CELL_BYTES, TOO_LARGE, damaged};
use crate::error::TOO_MANY_CARDS;
use crate::{MAX_BYTES, MAX_CARDS};

/// The most cells in all worksheets, each from its first cell to its last row and column in use.
const MAX_CELLS: usize = 2_000_000;
const TOO_MANY_CELLS: &str = "the workbook spans more than the limit of 2,000,000 cells";

/// How deep the reader is. Each level holds only the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Level {
    #[default]
    Outside,
    Table,
    Row,
    Cell,
}

#[derive(Default)]
pub(super) struct Repeats {
    level: Level,
    /// The cells of the worksheets before this one, and the text of all.
    cells: usize,
    bytes: usize,
    /// The position after the present row and cell, and how often each is repeated.
    row: usize,
    column: usize,
    rows: usize,
    columns: usize,
    /// The extent of this worksheet's values.
    height: usize,
    width: usize,
}

impl Repeats {
    pub fn note(&mut self, event: &Event<'_>) -> Result<(), String> {
        match event {
            Event::Start(element) => self.start(element),
            Event::End(element) => {
                if let Some((outer, _)) = levels(element.name().as_ref()) {
                    self.level = outer;
                }
                Ok(())
            }
            Event::Text(text) => self.take(text.len()),
            Event::GeneralRef(text) => self.take(text.len()),
            _ => Ok(()),
        }
    }

    fn start(&mut self, element: &BytesStart<'_>) -> Result<(), String> {
        let Some((outer, level)) = levels(element.name().as_ref()) else {
            return match element.name().as_ref() {
                "text:s" => self.take(number(element, "text:c")?),
                _ => self.take(1),
            };
        };
        if self.level != outer {
            return Err(damaged("a table is inside another"));
        }
        self.level = level;
        match level {
            Level::Outside | Level::Table => {
                self.cells += self.height * self.width;
                (self.row, self.height, self.width) = (0, 0, 0);
            }
            Level::Row => {
                self.rows = number(element, "table:number-rows-repeated")?;
                (self.row, self.column) = (self.row.saturating_add(self.rows), 0);
            }
            Level::Cell => {
                self.columns = number(element, "table:number-columns-repeated")?;
                self.column = self.column.saturating_add(self.columns);
                return self.cell(element);
            }
        }
        Ok(())
    }

    /// Empty cells cost nothing unless a value follows them, and sheets end in millions of them.
    fn cell(&mut self, element: &BytesStart<'_>) -> Result<(), String> {
        let (mut is_used, mut bytes) = (false, CELL_BYTES);
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let key: &str = attribute.key.as_ref();
            if key.ends_with("value") || key == "table:formula" {
                (is_used, bytes) = (true, bytes + attribute.value.len());
            }
            is_used |= key.ends_with("value-type");
        }
        if !is_used {
            return Ok(());
        }
        if self.rows > MAX_CARDS {
            return Err(TOO_MANY_CARDS.into());
        }
        let (height, width) = (self.row, self.width.max(self.column));
        if height.saturating_mul(width) > MAX_CELLS - self.cells {
            return Err(TOO_MANY_CELLS.into());
        }
        (self.height, self.width) = (height, width);
        self.take(bytes)
    }

    fn take(&mut self, bytes: usize) -> Result<(), String> {
        if self.level == Level::Cell {
            let copies = self.rows.saturating_mul(self.columns);
            self.bytes = self.bytes.saturating_add(bytes.saturating_mul(copies));
        }
        match self.bytes > MAX_BYTES {
            true => Err(TOO_LARGE.into()),
            false => Ok(()),
        }
    }
}

/// The level that an element stands in, and the one that it opens.
fn levels(name: &str) -> Option<(Level, Level)> {
    match name {
        "table:table" => Some((Level::Outside, Level::Table)),
        "table:table-row" => Some((Level::Table, Level::Row)),
        "table:table-cell" | "table:covered-table-cell" => Some((Level::Row, Level::Cell)),
        _ => None,
    }
}

fn number(element: &BytesStart<'_>, name: &str) -> Result<usize, String> {
    match element.try_get_attribute(name).map_err(damaged)? {
        Some(attribute) => Ok(attribute.value.parse::<usize>().map_err(damaged)?.max(1)),
        None => Ok(1),
    }
}
