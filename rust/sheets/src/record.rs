//! A table's row, from text or from a workbook.

use std::borrow::Cow;

/// One row, numbered from 1 as a spreadsheet would. Only cells with text are kept.
#[derive(Clone, Default)]
pub(crate) struct Record<'a> {
    pub row: usize,
    pub cells: Vec<(usize, Cow<'a, str>)>,
    /// The columns, in order, whose cells a workbook knows to be more than text.
    pub kinds: Vec<(usize, Kind)>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
pub(crate) enum Kind {
    Number(f64),
    Date,
    Error,
    /// A formula that was saved without its result.
    Formula,
}

pub(crate) struct BadQuote {
    pub row: usize,
    pub column: usize,
}

impl Record<'_> {
    pub fn kind(&self, column: usize) -> Option<Kind> {
        let index = self.kinds.binary_search_by_key(&column, |kind| kind.0);
        Some(self.kinds[index.ok()?].1)
    }

    /// Whether the row opens with `#` or `//` and words. `#12`, `#FFAA00` and `#REF!` are values.
    pub fn is_comment(&self) -> bool {
        let Some((0, text)) = self.cells.first() else {
            return false;
        };
        let Some(rest) = text.strip_prefix('#') else {
            return text.starts_with("//");
        };
        if rest.starts_with(|c: char| c.is_ascii_digit()) || self.kind(0).is_some() {
            return false;
        }
        let is_number = rest.trim().parse::<u32>().is_ok();
        self.cells.len() == 1 && !text.ends_with(['!', '?']) && text != "#N/A"
            || !is_number && (rest.starts_with('#') || rest.contains(char::is_whitespace))
    }
}
