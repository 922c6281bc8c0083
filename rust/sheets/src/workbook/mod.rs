//! `.xlsx` and `.ods`: chooses a worksheet, and reads it as a table.

mod cells;
mod package;
mod repeats;

use std::{panic, slice};

use self::cells::Worksheet;
use crate::error::{quote, quote_some};
use crate::header;
use crate::table::{self, Table};
use crate::{ColumnMap, Errors, Sheet};

/// What a cell counts as beside its text, which is about the least that it takes in a file.
const CELL_BYTES: usize = 16;
const TOO_LARGE: &str = "unpacked, the workbook is larger than the limit of 16 MB";

pub(crate) fn read(bytes: &[u8], map: &ColumnMap) -> Result<Sheet, Errors> {
    let worksheets = panic::catch_unwind(|| cells::read(bytes, package::check(bytes)?))
        .unwrap_or_else(|_| Err(damaged("it could not be parsed")))
        .map_err(Errors::whole)?;
    let chosen = (worksheets.iter().rev())
        .max_by_key(|worksheet| merit(worksheet, map))
        .ok_or_else(|| Errors::whole("the workbook is empty"))?;
    // Beside one that is called "Cards", only another table of names is worth a word.
    let [_, is_meant, ..] = merit(chosen, map);
    let others: Vec<_> = (worksheets.iter())
        .filter(|other| other.name != chosen.name && (!is_meant || merit(other, map)[2]))
        .map(|other| &other.name)
        .collect();
    let table = Table {
        records: chosen.records.iter().cloned().map(Ok),
        separator: None,
    };
    let result = table::read(&[table], map).map(|mut sheet| {
        sheet.warnings.extend_from_slice(chosen.warnings.messages());
        sheet
    });
    if others.is_empty() {
        return result;
    }
    let name = quote(&chosen.name);
    let mut sheet = result.map_err(|errors| errors.within(&format!("worksheet {name}")))?;
    let warning = format!(
        "only the worksheet {name} is read, and not {}",
        quote_some(&others)
    );
    sheet.warnings.insert(0, warning);
    Ok(sheet)
}

/// Best is a visible worksheet that is called "Cards", or else one with a table of names.
fn merit(worksheet: &Worksheet, map: &ColumnMap) -> [bool; 5] {
    let top = header::top_without_comments(worksheet.records.iter().cloned());
    let tops = slice::from_ref(&top);
    let last = worksheet.records.last().map_or(0, |record| record.row);
    let header = header::recognised(tops, map).filter(|(_, header)| header.row < last);
    [
        worksheet.is_visible,
        worksheet.name.trim().eq_ignore_ascii_case("cards"),
        header.is_some(),
        // Two columns may be no more than `Name: My game` and the like.
        header.is_some_and(|(_, header)| header.cells.len() > 2),
        header.is_some() && header::named(tops, map).is_some(),
    ]
}

fn damaged(cause: impl ToString) -> String {
    let cause: String = cause.to_string().chars().take(200).collect();
    format!("this is not an .xlsx or .ods workbook, or it is damaged ({cause}); save it again")
}
