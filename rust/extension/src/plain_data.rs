//! Variants as JSON and back. Only plain data passes, so loading can never run a script.

use baize_store::LARGEST_FILE;
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Number, Value};

use crate::guard::DEEPEST;

/// The JSON for a value, or where in it something cannot be stored, and why.
pub fn to_json(value: &Variant) -> Result<Value, String> {
    named_to_json("data", value)
}

/// The same, with the value's name for the error.
pub fn named_to_json(name: &str, value: &Variant) -> Result<Value, String> {
    let mut room = LARGEST_FILE;
    convert(value, 0, &mut room).map_err(|error| format!("{name}{error}"))
}

/// `room` counts down the values that a file could still hold.
fn convert(value: &Variant, depth: usize, room: &mut usize) -> Result<Value, String> {
    *room = room
        .checked_sub(1)
        .ok_or(" makes the file larger than 1 MB")?;
    if depth > DEEPEST {
        return Err(format!(" is nested more than {DEEPEST} deep"));
    }
    Ok(match value.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => Number::from_f64(value.to())
            .ok_or(" is not a finite number")?
            .into(),
        VariantType::STRING | VariantType::STRING_NAME => value.to_string().into(),
        VariantType::ARRAY
        | VariantType::PACKED_BYTE_ARRAY
        | VariantType::PACKED_INT32_ARRAY
        | VariantType::PACKED_INT64_ARRAY
        | VariantType::PACKED_FLOAT32_ARRAY
        | VariantType::PACKED_FLOAT64_ARRAY
        | VariantType::PACKED_STRING_ARRAY => {
            let array = godot::global::type_convert(value, VariantType::ARRAY.ord().into());
            let array = array.to::<AnyArray>();
            let items = array.iter_shared().enumerate().map(|(index, item)| {
                convert(&item, depth + 1, room).map_err(|error| format!("[{index}]{error}"))
            });
            Value::Array(items.collect::<Result<_, _>>()?)
        }
        VariantType::DICTIONARY => {
            let mut fields = Map::new();
            for (key, item) in value.to::<AnyDictionary>().iter_shared() {
                if ![VariantType::STRING, VariantType::STRING_NAME].contains(&key.get_type()) {
                    return Err(format!(" has the key {key}, which is not a String"));
                }
                let item = convert(&item, depth + 1, room);
                fields.insert(
                    key.to_string(),
                    item.map_err(|error| format!("[\"{key}\"]{error}"))?,
                );
            }
            Value::Object(fields)
        }
        other => {
            let name = crate::guard::type_name(other);
            return Err(format!(" is of type {name}, which is not plain data"));
        }
    })
}

/// The value for some JSON. A number without a point or an exponent becomes an `int`.
pub fn from_json(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(value) => value.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => integer.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(value) => text(value).to_variant(),
        Value::Array(items) => items
            .iter()
            .map(from_json)
            .collect::<VarArray>()
            .to_variant(),
        Value::Object(fields) => dictionary(fields).to_variant(),
    }
}

pub fn dictionary(fields: &Map<String, Value>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in fields {
        dictionary.set(&text(key).to_variant(), &from_json(value));
    }
    dictionary
}

/// A deep copy of the entries that are plain data. The engine's own may never end on a cycle.
pub fn copy_plain(entries: &VarDictionary) -> VarDictionary {
    let mut plain = VarDictionary::new();
    for (key, value) in entries.iter_shared() {
        if [&key, &value].into_iter().all(|it| to_json(it).is_ok()) {
            plain.set(&key, &value);
        }
    }
    plain.duplicate_deep()
}

/// Godot's strings cannot hold a NUL.
pub fn text(text: &str) -> GString {
    GString::from(&text.replace('\0', "\u{fffd}"))
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The engine's own JSON turns every integer into a float.
pub fn whole<'de, D: Deserializer<'de>>(source: D) -> Result<i64, D::Error> {
    let number = serde_json::Number::deserialize(source)?;
    let float = number.as_f64().filter(|it| it.fract() == 0.0);
    let whole = number.as_i64().or(float.map(|it| it as i64));
    whole.ok_or_else(|| serde::de::Error::custom(format!("{number} is not a whole number")))
}

/// A kind of Dictionary that scripts put in their saves, with its `format` and `version`.
pub struct Format {
    pub name: &'static str,
    pub version: i64,
    /// What a message calls one.
    pub title: &'static str,
}

impl Format {
    pub fn write(&self, contents: &impl Serialize) -> Result<VarDictionary, String> {
        let value = serde_json::to_value(contents).map_err(|error| error.to_string())?;
        let mut all = value.as_object().map(dictionary).unwrap_or_default();
        all.set("format", self.name);
        all.set("version", self.version);
        Ok(all)
    }

    /// `name` is the Dictionary's, for an error.
    pub fn read<T: DeserializeOwned>(&self, name: &str, data: &VarDictionary) -> Result<T, String> {
        let value = named_to_json(name, &data.to_variant())?;
        if value["format"] != self.name {
            return Err(format!("it is not {}", self.title));
        }
        match value["version"].as_f64() {
            Some(version) if version == self.version as f64 => {}
            Some(version) if version > self.version as f64 => {
                return Err("it was made by a newer version of Baize".to_owned());
            }
            _ => return Err("it has no version that Baize knows".to_owned()),
        }
        serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
    }
}
