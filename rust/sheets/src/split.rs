//! Text to rows of cells.
//!
//! The `csv` crate is not used because it skips empty rows, which shifts the row numbers in
//! messages, and lets a quote that is never closed swallow the rows below it.

use std::borrow::Cow;

use crate::MAX_COLUMNS;
use crate::record::{BadQuote, Record};

/// The rows of a text that are not empty. It ends at the first bad quote.
#[derive(Clone)]
pub(crate) struct Records<'a> {
    rest: &'a str,
    separator: char,
    row: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self {
            rest: text,
            separator,
            row: 0,
        }
    }

    fn skip_spaces(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != self.separator)
    }

    /// Reads up to the next separator or line end, or gives `None` for a bad quote.
    fn cell(&mut self) -> Option<Cow<'a, str>> {
        let ends = [self.separator, '\n'];
        let text = self.skip_spaces(self.rest);
        if let Some(inside) = text.strip_prefix('"') {
            let mut close = inside.find('"')?;
            while inside[close + 1..].starts_with('"') {
                close += 2 + inside[close + 2..].find('"')?;
            }
            let after = self.skip_spaces(&inside[close + 1..]);
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Some(inside[..close].trim().replace("\"\"", "\"").into());
            }
            // Otherwise the quotes are part of the text, as in `"Lucky" Jim`.
            if inside[..close].contains(ends) {
                return None;
            }
        }
        let (cell, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        self.rest = rest;
        Some(cell.trim().into())
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, BadQuote>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            self.row += 1;
            let row = self.row;
            let mut cells = Vec::new();
            for column in 0.. {
                let Some(cell) = self.cell() else {
                    self.rest = "";
                    return Some(Err(BadQuote { row, column }));
                };
                // One too many is enough to refuse the row.
                if !cell.is_empty() && cells.len() <= MAX_COLUMNS {
                    cells.push((column, cell));
                }
                let goes_on = self.rest.starts_with(self.separator);
                self.rest = self.rest.get(1..).unwrap_or_default();
                if !goes_on {
                    break;
                }
            }
            if !cells.is_empty() {
                return Some(Ok(Record {
                    row,
                    cells,
                    kinds: Vec::new(),
                }));
            }
        }
        None
    }
}
