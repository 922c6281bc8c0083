//! Numbers as spreadsheets write them.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::error::quote;

/// Beyond this, a float no longer holds every whole number.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

/// Whether a comma between digits can be a decimal mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Point,
    PointOrComma,
}

impl Style {
    /// Spreadsheets avoid the comma as a separator where it is the decimal mark.
    pub fn of_separator(separator: Option<char>) -> Self {
        if separator.is_none_or(|separator| separator == ',') {
            Self::Point
        } else {
            Self::PointOrComma
        }
    }
}

/// The number in a cell, `None` for other text, or an error if it can be read in two ways.
pub(crate) fn parse(text: &str, style: Style) -> Result<Option<f64>, String> {
    if text.len() > 64 {
        return Ok(None);
    }
    let plain = text.nfkc().collect::<String>().replace('\u{2212}', "-");
    if !plain
        .chars()
        .all(|c| c.is_ascii_digit() || "+-.,eE".contains(c))
    {
        return Ok(None);
    }
    if is_grouped(&plain, ',') || (is_grouped(&plain, '.') && plain.ends_with("000")) {
        return Err(format!(
            "{} is ambiguous; write a number with no thousands separator, and a fraction \
             with a point and no trailing zeros",
            quote(text)
        ));
    }
    let plain = match style {
        Style::Point => plain,
        Style::PointOrComma => plain.replace(',', "."),
    };
    Ok(plain
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() <= MAX_EXACT))
}

/// Whether a number's only mark could stand before its thousands.
pub(crate) fn is_grouped(text: &str, mark: char) -> bool {
    text.trim_start_matches(['+', '-'])
        .split_once(mark)
        .is_some_and(|(head, tail)| {
            let digits = head.bytes().chain(tail.bytes()).all(|b| b.is_ascii_digit());
            digits && (1..=3).contains(&head.len()) && !head.starts_with('0') && tail.len() == 3
        })
}

/// A whole number as an integer, however it was written.
pub(crate) fn to_value(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= MAX_EXACT {
        Value::from(number as i64)
    } else {
        Value::from(number)
    }
}
