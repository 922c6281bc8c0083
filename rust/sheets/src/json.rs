//! JSON sheets: a list of cards, bare or as `{"version": 1, "cards": [...]}`.

use std::collections::HashSet;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::error::{Origin, TOO_MANY_CARDS, quote};
use crate::field::Heading;
use crate::row::{Cell, Row};
use crate::{Errors, MAX_CARDS, Place};

const VERSION: f64 = 1.0;

pub(crate) fn rows(text: &str, errors: &mut Errors) -> Vec<Row> {
    let objects = match serde_json::from_str::<Sheet>(text) {
        Ok(sheet) => sheet.0,
        Err(error) => {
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
            return Vec::new();
        }
    };
    let mut rows = Vec::new();
    for (index, object) in objects.into_iter().enumerate() {
        let origin = Origin {
            row: index + 1,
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
                    row.set(&heading, Cell::Json(value))
                }
            });
            if let Err(cause) = stored {
                errors.add(origin.key(quote(&key).trim_matches('"')), cause);
            }
        }
        row.finish(errors);
        rows.push(row);
        if errors.is_full() {
            break;
        }
    }
    rows
}

struct Sheet(Vec<Object>);

/// A card's entries. A map would hide a repeated key.
struct Object(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Sheet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Sheet(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Sheet {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Self, A::Error> {
        while let Some(object) = seq.next_element()? {
            if self.0.len() == MAX_CARDS {
                return Err(Error::custom(TOO_MANY_CARDS));
            }
            self.0.push(object);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut cards = None;
        while let Some(key) = map.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "cards" if cards.is_some() => return Err(Error::duplicate_field("cards")),
                "cards" => cards = Some(map.next_value()?),
                "version" if map.next_value::<Value>()?.as_f64() != Some(VERSION) => {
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
            self.0.push(entry);
        }
        Ok(self)
    }
}
