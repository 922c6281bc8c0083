//! Thousands marks. Whether `1.200` is a fraction is judged by a table's other numbers.

use crate::error::quote;
use crate::number::{self, Style};
use crate::{Errors, Place, Sheet};

#[derive(Default)]
pub(crate) struct Marks {
    /// Whether the table's separator allows for decimal commas.
    is_local: bool,
    has_points: bool,
    has_commas: bool,
    /// The cells that are read as a fraction, but could be thousands.
    doubts: Errors,
    has_trailing_zero: bool,
    /// The cells, such as `1 200`, that are read as text.
    texts: Errors,
}

impl Marks {
    pub fn new(style: Style) -> Self {
        Self {
            is_local: style == Style::PointOrComma,
            ..Self::default()
        }
    }

    /// Notes a cell of text in a column where numbers are told by their looks.
    pub fn note(&mut self, text: &str, place: impl Fn() -> Place) {
        let digits = text.trim_start_matches(['+', '-', '\u{2212}']);
        if is_long_number(digits) {
            return self.texts.add(
                place(),
                format!(
                    "{} looks like a number, but is read as text; write it with no thousands \
                     separator",
                    quote(text)
                ),
            );
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let Some((head, tail)) = digits.rsplit_once(['.', ',']) else {
            return;
        };
        if tail.is_empty() || !tail.chars().all(is_digit) || !head.chars().all(is_digit) {
            return;
        }
        if digits.contains(',') {
            self.has_commas = true;
        } else if !number::is_grouped(digits, '.') {
            self.has_points = true;
        } else if tail != "000" {
            self.has_trailing_zero |= digits.ends_with('0');
            let fraction = match text.strip_suffix('0') {
                Some(shorter) => shorter.trim_end_matches('0').to_owned(),
                None => format!("{text}0"),
            };
            self.doubts.add(
                place(),
                format!(
                    "{} is ambiguous, since its point may mark thousands; write {} or {}",
                    quote(text),
                    quote(&text.replace('.', "")),
                    quote(&fraction)
                ),
            );
        }
    }

    /// Beside decimal commas alone, a fraction is plainly wrong. Otherwise it stands.
    pub fn judge(self, mut sheet: Sheet) -> Result<Sheet, Errors> {
        if self.has_commas && !self.has_points && self.is_local && !self.doubts.is_empty() {
            return Err(self.doubts);
        }
        let mut warnings = self.texts;
        if self.has_commas || !self.has_points && (self.is_local || self.has_trailing_zero) {
            warnings.append(&self.doubts, ". It is read as a fraction");
        }
        sheet.warnings.extend_from_slice(warnings.messages());
        Ok(sheet)
    }
}

/// Whether a text is a number in groups of three that is no fraction: `1 200` or `1.200,5`.
fn is_long_number(text: &str) -> bool {
    let is_mark = |c: char| ".,'\u{2019}".contains(c) || c.is_whitespace();
    if !text.chars().all(|c| c.is_ascii_digit() || is_mark(c)) {
        return false;
    }
    let Some(mark) = text.chars().find(|&c| is_mark(c)) else {
        return false;
    };
    let whole = (text.split(|c| c != mark && is_mark(c)).next()).unwrap_or_default();
    let mut groups = whole.split(mark).map(str::len);
    matches!(groups.next(), Some(1..=3))
        && groups.all(|length| length == 3)
        && !text.starts_with('0')
        && text.replacen(['.', ','], "", 1).contains(is_mark)
}
