//! A list of cards, bare or as `{"version": 1, "cards": [...]}`, read one card at a time.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;

use crate::error::TOO_MANY_CARDS;
use crate::{MAX_CARDS, MAX_COLUMNS};

pub(super) const VERSION: f64 = 1.0;
pub(super) const OTHER_VERSION: &str = "this Baize reads only version 1 (a number) of the format";

/// A card's entries. A map would hide a repeated key.
#[derive(Clone)]
pub(super) struct Object(pub Vec<(String, Value)>);

/// Hands over each card with its number, from 1.
pub(super) fn each(text: &str, take: &mut dyn FnMut(usize, Object)) -> serde_json::Result<()> {
    let mut reader = serde_json::Deserializer::from_str(text);
    List(take).deserialize(&mut reader)?;
    reader.end()
}

struct List<'a>(&'a mut dyn FnMut(usize, Object));

impl<'de> DeserializeSeed<'de> for &mut List<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut List<'_> {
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
            (self.0)(count, object);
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
                    return Err(Error::custom(OTHER_VERSION));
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
