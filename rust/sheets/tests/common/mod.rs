#![allow(dead_code)]

use baize_sheets::{ColumnMap, Errors, Format, Sheet, read};
use serde_json::{Value, json};

pub fn map(pairs: &[(&str, &str)]) -> ColumnMap {
    let mut map = ColumnMap::default();
    for (field, heading) in pairs {
        map.insert(field, heading).unwrap();
    }
    map
}

pub fn mapped(bytes: impl AsRef<[u8]>, pairs: &[(&str, &str)]) -> Result<Sheet, Errors> {
    read(bytes.as_ref(), Format::Detect, &map(pairs))
}

pub fn sheet(bytes: impl AsRef<[u8]>) -> Sheet {
    mapped(bytes, &[]).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn cards(bytes: impl AsRef<[u8]>) -> Value {
    json!(sheet(bytes).cards)
}

pub fn errors(bytes: impl AsRef<[u8]>) -> String {
    mapped(bytes, &[]).unwrap_err().to_string()
}

pub fn ids(sheet: &Sheet) -> Vec<&str> {
    sheet.cards.iter().map(|card| card.id.as_str()).collect()
}

/// Asserts that there is one message for each part, and that it holds it.
#[track_caller]
pub fn assert_says(messages: &[String], parts: &[&str]) {
    let holds = |(message, part): (&String, &&str)| message.contains(part);
    assert!(
        messages.len() == parts.len() && messages.iter().zip(parts).all(holds),
        "expected {parts:?} in {messages:#?}"
    );
}
