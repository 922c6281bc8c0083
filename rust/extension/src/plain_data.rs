//! Variants as JSON and back. Only plain data passes, so loading can never run a script.

use baize_store::LARGEST_FILE;
use godot::prelude::*;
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
            let name = godot::global::type_string(other.ord().into());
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

/// Godot's strings cannot hold a NUL.
pub fn text(text: &str) -> GString {
    GString::from(&text.replace('\0', "\u{fffd}"))
}
