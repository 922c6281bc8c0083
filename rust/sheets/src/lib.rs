//! Reads card sheets from CSV, TSV, JSON and workbooks, as spreadsheets and people really save them.
//!
//! Internal to Baize: this API may change in any release.
//!
//! ```
//! use baize_sheets::{ColumnMap, Format, read};
//!
//! let text = b"My deck\n\nName;Rank;Count;Mana Cost\nFire Bolt;2;4;1,5\n";
//! let cards = read(text, Format::Table, &ColumnMap::default())?.cards;
//! assert_eq!(cards[0].id, "fire-bolt-2");
//! assert_eq!(cards[0].count, 4);
//! assert_eq!(cards[0].properties["mana_cost"], 1.5);
//! # Ok::<(), baize_sheets::Errors>(())
//! ```
//!
//! Whatever is wrong or ambiguous is reported with its place:
//!
//! ```
//! use baize_sheets::{ColumnMap, Format, read};
//!
//! let errors = read(b"name,rank\nOgre,high\n", Format::Table, &ColumnMap::default()).unwrap_err();
//! assert_eq!(errors.to_string(), r#"row 2, column 2 (rank): "high" is not a whole number"#);
//! ```

mod alias;
mod card;
mod columns;
mod decode;
mod doubt;
mod draft;
mod error;
mod field;
mod header;
mod id;
mod json;
mod link;
mod map;
mod marks;
mod number;
mod place;
mod record;
mod room;
mod row;
mod split;
mod table;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

pub use card::{Card, Role};
pub use error::Errors;
pub use map::ColumnMap;
pub use place::Place;

use split::Records;
use table::Table;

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
    /// A list of objects, objects under ids or groups, or one object.
    Json,
    /// JSON if the text opens with a bracket or a brace, and otherwise a table.
    Detect,
    /// An `.xlsx` or `.ods` file. Reading one takes the feature `workbooks`.
    Workbook,
}

impl Format {
    /// The format that a file's extension promises.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("csv" | "tsv") => Self::Table,
            Some("json") => Self::Json,
            Some("xlsx" | "ods") => Self::Workbook,
            _ => Self::Detect,
        }
    }
}

/// A sheet that has been read.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// In the order of the rows. Ids are unique, and the halves of every dual card are single
    /// cards of the same sheet.
    pub cards: Vec<Card>,
    /// What may not have been read as its author meant, each with its heading or row.
    pub warnings: Vec<String>,
}

/// Refuses a sheet by its length alone, so that an oversized file need not be read.
pub fn check_size(bytes: u64) -> Result<(), Errors> {
    if bytes > MAX_BYTES as u64 {
        return Err(Errors::whole("the sheet is larger than the limit of 16 MB"));
    }
    Ok(())
}

/// Reads a sheet.
pub fn read(bytes: &[u8], format: Format, map: &ColumnMap) -> Result<Sheet, Errors> {
    check_size(bytes.len() as u64)?;
    if format == Format::Workbook {
        #[cfg(feature = "workbooks")]
        return workbook::read(bytes, map);
        #[cfg(not(feature = "workbooks"))]
        return Err(Errors::whole(
            "workbooks are read only by the editor's importer and the baize command; \
             otherwise, save the sheet as CSV",
        ));
    }
    let text = decode::text(bytes)?;
    let text = content(&text)?;
    if format == Format::Json
        || format == Format::Detect && text.trim_start().starts_with(['[', '{'])
    {
        let mut reader = json::Reader::new(map);
        reader.add(None, text)?;
        return reader.finish();
    }
    let tables = [',', ';', '\t'].map(|separator| Table {
        records: Records::new(text, separator),
        separator: Some(separator),
    });
    table::read(&tables, map)
}

/// Reads a folder's JSON files, each given by its name and its bytes, as one sheet.
///
/// The limits are those of one sheet, and no file is asked for once one has been passed.
pub fn read_folder(
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
    map: &ColumnMap,
) -> Result<Sheet, Errors> {
    let (mut reader, mut errors) = (json::Reader::new(map), Errors::default());
    let (mut count, mut size) = (0, 0);
    for (name, bytes) in files {
        (count, size) = (count + 1, size + bytes.len());
        if size > MAX_BYTES || count > MAX_CARDS {
            let cause = "with this file, the folder passes the limit of 16 MB or 100,000 files";
            return Err(Errors::whole(cause).within(&name));
        }
        let added = decode::text(&bytes).and_then(|text| reader.add(Some(&name), content(&text)?));
        if let Err(problems) = added {
            errors.append(&problems.within(&name), "");
        }
        if errors.is_full() || reader.is_full() {
            break;
        }
    }
    match count {
        0 => Err(Errors::whole("the folder has no .json files")),
        _ if errors.is_empty() => reader.finish(),
        _ => Err(errors),
    }
}

fn content(text: &str) -> Result<&str, Errors> {
    match decode::unfence(text) {
        text if text.trim().is_empty() => Err(Errors::whole("the file is empty")),
        text => Ok(text),
    }
}
