//! Measures a workbook before calamine, which trusts it, is given it.

use std::io::{Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::repeats::Repeats;
use super::{TOO_LARGE, damaged};
use crate::MAX_BYTES;

const MAX_PARTS: usize = 10_000;
/// What a style takes in memory, beside its names.
const STYLE_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Package {
    Xlsx,
    Ods,
}

/// Unpacks every part, since the sizes that an archive states may be false.
pub(super) fn check(bytes: &[u8]) -> Result<Package, String> {
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(
            "the workbook has a password or is an old .xls; save it as .xlsx with none".into(),
        );
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_PARTS {
        return Err("the workbook has more than the limit of 10,000 parts".into());
    }
    let (mut left, mut part) = (MAX_BYTES, Vec::new());
    let (mut shared, mut repeats) = (Shared::default(), Repeats::default());
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let name = file.name_raw().to_ascii_lowercase();
        part.clear();
        (file.take(left as u64 + 1).read_to_end(&mut part)).map_err(damaged)?;
        left = left.checked_sub(part.len()).ok_or(TOO_LARGE)?;
        let scanned = scan(&part, &mut shared, &mut repeats);
        // The other parts are mostly pictures.
        if name.ends_with(b".xml") || name.ends_with(b".rels") {
            scanned?;
        }
    }
    shared.check()?;
    Ok(match archive.index_for_name("mimetype") {
        Some(_) => Package::Ods,
        None => Package::Xlsx,
    })
}

fn scan(part: &[u8], shared: &mut Shared, repeats: &mut Repeats) -> Result<(), String> {
    let mut reader = Reader::from_reader(part);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event().map_err(damaged)?;
        match &event {
            Event::Eof => return Ok(()),
            Event::Start(element) => shared.note(element, part.len()),
            _ => {}
        }
        repeats.note(&event)?;
    }
}

/// What an `.xlsx` states once and calamine copies, or reads again, for each use.
#[derive(Default)]
struct Shared {
    styles: usize,
    worksheets: usize,
    longest_style: usize,
    longest_link: usize,
    largest_worksheet: usize,
}

impl Shared {
    fn note(&mut self, element: &BytesStart<'_>, part: usize) {
        match element.local_name().as_ref() {
            "xf" | "font" | "fill" | "border" => self.styles += 1,
            "sheet" => self.worksheets += 1,
            "name" | "numFmt" => self.longest_style = self.longest_style.max(element.len()),
            "Relationship" => self.longest_link = self.longest_link.max(element.len()),
            "worksheet" | "sheetData" => self.largest_worksheet = self.largest_worksheet.max(part),
            _ => {}
        }
    }

    fn check(&self) -> Result<(), String> {
        let styles = self.styles.saturating_mul(STYLE_BYTES + self.longest_style);
        let links = self.worksheets.saturating_mul(self.longest_link);
        let reading = self.worksheets.saturating_mul(self.largest_worksheet);
        if styles > 4 * MAX_BYTES || links > MAX_BYTES || reading > 16 * MAX_BYTES {
            return Err(
                "the workbook has too many styles or worksheets; save the sheet as CSV".into(),
            );
        }
        Ok(())
    }
}
