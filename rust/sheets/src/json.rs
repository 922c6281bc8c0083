//! JSON sheets: a list of cards, bare or as `{"version": 1, "cards": [...]}`.

use std::collections::HashSet;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;

use crate::error::{Origin, TOO_MANY_CARDS, quote};
use crate::field::Heading;
use crate::room::Room;
use crate::row::{Cell, Row};
use crate::{Errors, MAX_CARDS, MAX_COLUMNS, Place};

const VERSION: f64 = 1.0;

pub(crate) fn rows(text: &str, errors: &mut Errors) -> Vec<Row> {
    let mut sheet = Sheet::default();
    let card_depth = if text.trim_start().starts_with('[') {
        2
    } else {
        3
    };
    if let Err(cause) = sheet.room.take_nested(text, card_depth) {
        errors.push(cause);
        return Vec::new();
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let Err(error) = sheet.deserialize(&mut reader).and_then(|()| reader.end()) else {
        *errors = sheet.errors;
        return sheet.rows;
    };
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    let kind = if error.is_data() {
        ""
    } else {
        "not valid JSON: "
    };
    errors.add(
        Place::text(error.line(), error.column()),
        format!("{kind}{cause}"),
    );
    Vec::new()
}

/// The cards so far. Each becomes a row as soon as it has been read.
#[derive(Default)]
struct Sheet {
    rows: Vec<Row>,
    errors: Errors,
    room: Room,
}

impl Sheet {
    fn add(&mut self, object: Object) {
        let origin = Origin {
            row: self.rows.len() + 1,
            columns: None,
        };
        let mut row = Row::new(origin.clone());
        let mut seen = HashSet::new();
        for (key, value) in object.0 {
            let is_empty = value.is_null() || value.as_str().is_some_and(|t| t.trim().is_empty());
            let stored = Heading::parse(&key).and_then(|heading| {
                if !seen.insert(heading.clone()) {
                    Err("the key is given twice".into())
                } else if is_empty {
                    Ok(())
                } else {
                    row.set(&heading, Cell::Json(value), &mut self.room)
                }
            });
            if let Err(cause) = stored {
                self.errors
                    .add(origin.key(quote(&key).trim_matches('"')), cause);
            }
            if self.room.is_full() {
                return;
            }
        }
        row.finish(&mut self.errors);
        self.rows.push(row);
    }
}

/// A card's entries. A map would hide a repeated key.
struct Object(Vec<(String, Value)>);

impl<'de> DeserializeSeed<'de> for &mut Sheet {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Sheet {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let mut count = 0;
        while let Some(object) = seq.next_element()? {
            count += 1;
            if count > MAX_CARDS {
                return Err(Error::custom(TOO_MANY_CARDS));
            }
            if !self.errors.is_full() && !self.room.is_full() {
                self.add(object);
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut cards = None;
        while let Some(key) = map.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "cards" if cards.is_some() => return Err(Error::duplicate_field("cards")),
                "cards" => cards = Some(map.next_value_seed(&mut *self)?),
                "version" if map.next_value::<f64>().ok() != Some(VERSION) => {
                    return Err(Error::custom(
                        "this Baize reads only version 1 (a number) of the format",
                    ));
                }
                "version" => {}
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        cards.ok_or_else(|| Error::custom("expected a list of cards, or one under \"cards\""))
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a card, such as {"name": "Ogre"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            if self.0.len() == MAX_COLUMNS {
                return Err(Error::custom(
                    "the card has more than the limit of 16,384 keys",
                ));
            }
            self.0.push(entry);
        }
        Ok(self)
    }
}
