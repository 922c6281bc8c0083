//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Errors, Place};

/// Decodes a file, and makes every line end in `\n`.
pub(crate) fn text(bytes: &[u8]) -> Result<String, Errors> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Errors::whole(
            "this is a workbook or an archive; save the sheet as CSV",
        ));
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Errors::whole("the file is in UTF-32; save it as UTF-8"));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = unix_lines(text);
    if damaged {
        let before = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let mut errors = Errors::default();
        errors.add(
            Place::text(before.matches('\n').count() + 1, line.chars().count() + 1),
            format!(
                "the text is not valid {}: the file is damaged or in another encoding; \
                 save it as UTF-8",
                encoding.name()
            ),
        );
        return Err(errors);
    }
    Ok(text)
}

/// Drops a Markdown code fence that was copied with the text. Lines keep their numbers.
pub(crate) fn unfence(text: &str) -> &str {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside
        .and_then(|inside| Some(&inside[inside.find('\n')?..]))
        .unwrap_or(text)
}

fn unix_lines(text: Cow<'_, str>) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// The encoding of a file with no byte-order mark. An unknown one is UTF-8, which then fails.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(512)];
    let zeros = |first| {
        head.iter()
            .skip(first)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
    };
    if zeros(1) * 8 > head.len() && zeros(1) > zeros(0) {
        return UTF_16LE;
    }
    if zeros(0) * 8 > head.len() {
        return UTF_16BE;
    }
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    // Western text has its accents among plain letters; Cyrillic and Asian code pages do not.
    let is_western = !bytes
        .windows(5)
        .any(|run| run.iter().all(|&b| b > 0x7F) && run[0] != run[1] && run[1] != run[2]);
    if invalid > valid && is_western {
        WINDOWS_1252
    } else {
        UTF_8
    }
}
