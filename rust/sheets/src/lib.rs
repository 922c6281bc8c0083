//! Reads card sheets from CSV, TSV and JSON, as spreadsheets and people really save them.
//!
//! Internal to Baize: this API may change in any release.
//!
//! ```
//! use baize_sheets::{Format, read};
//!
//! let cards = read(b"My deck\n\nName;Rank;Count;Mana Cost\nFire Bolt;2;4;1,5\n", Format::Table)?;
//! assert_eq!(cards[0].id, "fire-bolt-2");
//! assert_eq!(cards[0].count, 4);
//! assert_eq!(cards[0].properties["mana_cost"], 1.5);
//! # Ok::<(), baize_sheets::Errors>(())
//! ```
//!
//! Whatever is wrong or ambiguous is reported with its place:
//!
//! ```
//! use baize_sheets::{Format, read};
//!
//! let errors = read(b"name,rank\nOgre,high\n", Format::Table).unwrap_err();
//! assert_eq!(errors.to_string(), r#"row 2, column 2 (rank): "high" is not a whole number"#);
//! ```

mod card;
mod decode;
mod error;
mod field;
mod json;
mod link;
mod number;
mod room;
mod row;
mod split;
mod table;

use std::path::Path;

pub use card::{Card, Role};
pub use error::{Errors, Place};

/// The largest sheet, in bytes.
pub const MAX_BYTES: usize = 16 * 1024 * 1024;
/// The most cards in a sheet, both as rows and as the sum of their counts.
pub const MAX_CARDS: usize = 100_000;

/// The most columns in a table, or keys in a card: as many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// How a sheet is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Rows of cells separated by commas, semicolons or tabs.
    Table,
    /// A list of objects.
    Json,
    /// JSON if the text opens with a bracket or a brace, and otherwise a table.
    Detect,
}

impl Format {
    /// The format that a file's extension promises.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("csv" | "tsv") => Self::Table,
            Some("json") => Self::Json,
            _ => Self::Detect,
        }
    }
}

/// Refuses a sheet by its length alone, so that an oversized file need not be read.
pub fn check_size(bytes: u64) -> Result<(), Errors> {
    if bytes > MAX_BYTES as u64 {
        return Err(Errors::whole("the sheet is larger than the limit of 16 MB"));
    }
    Ok(())
}

/// Reads a sheet's cards, in the order of its rows.
///
/// Ids are unique, and the halves of every dual card are single cards of the same sheet.
pub fn read(bytes: &[u8], format: Format) -> Result<Vec<Card>, Errors> {
    check_size(bytes.len() as u64)?;
    let text = decode::text(bytes)?;
    let text = decode::unfence(&text);
    if text.trim().is_empty() {
        return Err(Errors::whole("the file is empty"));
    }
    let is_json = match format {
        Format::Detect => text.trim_start().starts_with(['[', '{']),
        known => known == Format::Json,
    };
    let mut errors = Errors::default();
    let mut rows = if is_json {
        json::rows(text, &mut errors)
    } else {
        table::rows(text, &mut errors)
    };
    // Links to a row that could not be read would only repeat its error.
    if errors.is_empty() {
        link::resolve(&mut rows, &mut errors);
    }
    if errors.is_empty() {
        Ok(rows.into_iter().map(|row| row.card).collect())
    } else {
        Err(errors)
    }
}
