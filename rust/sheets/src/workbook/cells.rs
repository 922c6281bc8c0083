//! A workbook's cells, as rows of a table.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, DataRef, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::package::Package;
use super::{CELL_BYTES, TOO_LARGE, damaged};
use crate::record::{Kind, Record};
use crate::{Errors, MAX_BYTES, Place};

pub(super) struct Worksheet {
    pub name: String,
    pub is_visible: bool,
    pub records: Vec<Record<'static>>,
    pub warnings: Errors,
}

/// The worksheets that have anything in them.
pub(super) fn read(bytes: &[u8], package: Package) -> Result<Vec<Worksheet>, String> {
    match package {
        Package::Xlsx => worksheets(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, xlsx),
        Package::Ods => worksheets(Ods::new(Cursor::new(bytes)).map_err(damaged)?, ods),
    }
}

fn worksheets<'a, B: Reader<Cursor<&'a [u8]>>>(
    mut book: B,
    fill: fn(&mut B, &str, &mut Cells) -> Result<(), String>,
) -> Result<Vec<Worksheet>, String> {
    let (mut worksheets, mut cells) = (Vec::new(), Cells::default());
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            fill(&mut book, &sheet.name, &mut cells)?;
        }
        let warnings = std::mem::take(&mut cells.warnings);
        if !cells.by_position.is_empty() {
            worksheets.push(Worksheet {
                name: sheet.name,
                is_visible: sheet.visible == SheetVisible::Visible,
                records: cells.take_records(),
                warnings,
            });
        }
    }
    Ok(worksheets)
}

/// Reads cell by cell, since a range would hold every empty cell up to the farthest.
fn xlsx(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, cells: &mut Cells) -> Result<(), String> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        match cell.value {
            DataRef::Empty if cell.formula.is_some() => {
                cells.insert(cell.pos, "=", Some(Kind::Formula))?
            }
            value => cells.add(cell.pos, &value.into())?,
        }
    }
    Ok(())
}

fn ods(book: &mut Ods<Cursor<&[u8]>>, name: &str, cells: &mut Cells) -> Result<(), String> {
    let values = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, value) in values.used_cells() {
        cells.add((top + row as u32, left + column as u32), value)?;
    }
    // This format does not always tell an empty result from none, so it is no error.
    let formulas = book.worksheet_formula(name).map_err(damaged)?;
    let (top, left) = formulas.start().unwrap_or_default();
    for (row, column, _) in formulas.used_cells() {
        let (row, column) = (top + row as u32, left + column as u32);
        if matches!(values.get_value((row, column)), None | Some(Data::Empty)) {
            cells.warnings.add(
                Place::cell(row as usize + 1, column as usize, ""),
                "the formula has no saved result, and is read as an empty cell",
            );
        }
    }
    Ok(())
}

#[derive(Default)]
struct Cells {
    by_position: BTreeMap<(u32, u32), (String, Option<Kind>)>,
    /// The text of all worksheets so far. One shared string may fill any number of cells.
    bytes: usize,
    warnings: Errors,
}

impl Cells {
    fn add(&mut self, position: (u32, u32), value: &Data) -> Result<(), String> {
        let (text, kind) = match value {
            Data::Empty => return Ok(()),
            Data::String(text) => (text.clone(), None),
            Data::Bool(truth) => (truth.to_string().to_uppercase(), None),
            Data::Int(number) => number_cell(*number as f64),
            Data::Float(number) => number_cell(*number),
            Data::DateTime(date) => date_cell(date),
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Some(Kind::Date)),
            Data::Error(error) => (error.to_string(), Some(Kind::Error)),
        };
        self.insert(position, &text, kind)
    }

    fn insert(
        &mut self,
        position: (u32, u32),
        text: &str,
        kind: Option<Kind>,
    ) -> Result<(), String> {
        self.bytes += CELL_BYTES + text.len();
        if self.bytes > MAX_BYTES {
            return Err(TOO_LARGE.into());
        }
        let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
        if !text.is_empty() || kind.is_some() {
            self.by_position.insert(position, (text, kind));
        }
        Ok(())
    }

    fn take_records(&mut self) -> Vec<Record<'static>> {
        let mut records: Vec<Record<'static>> = Vec::new();
        for ((row, column), (text, kind)) in std::mem::take(&mut self.by_position) {
            let (row, column) = (row as usize + 1, column as usize);
            let mut record = (records.pop_if(|last| last.row == row)).unwrap_or_default();
            record.row = row;
            record.cells.push((column, text.into()));
            record.kinds.extend(kind.map(|kind| (column, kind)));
            records.push(record);
        }
        records
    }
}

/// A spreadsheet shows 15 digits, so that `=0.1*3*10` is 3.
fn number_cell(number: f64) -> (String, Option<Kind>) {
    let shown = match number.fract() == 0.0 {
        true => number,
        false => format!("{number:.14e}").parse().unwrap_or(number),
    };
    match shown.is_finite() {
        true => (shown.to_string(), Some(Kind::Number(shown))),
        false => ("#NUM!".into(), Some(Kind::Error)),
    }
}

fn date_cell(date: &ExcelDateTime) -> (String, Option<Kind>) {
    /// The day after the year 9999.
    const END: f64 = 2_958_466.0;
    let days = date.as_f64();
    if !(0.0..END).contains(&days) {
        return ("#NUM!".into(), Some(Kind::Error));
    }
    let text = if date.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        format!(
            "{:02}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        )
    } else {
        match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        }
    };
    (text, Some(Kind::Date))
}
