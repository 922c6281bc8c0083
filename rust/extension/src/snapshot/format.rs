//! What a snapshot holds. It names no file: `scene` and `id` are only ever compared.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

pub const FORMAT: &str = "baize-snapshot";
pub const VERSION: i64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub format: String,
    #[serde(deserialize_with = "whole")]
    pub version: i64,
    pub pools: Vec<Vec<Entry>>,
}

/// What an item is. Two with the same identity can stand in for each other.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// `Card` or `Item`.
    pub class: String,
    /// The name of the scene that it is an instance of, or else of its script.
    #[serde(skip_serializing_if = "is_default")]
    pub scene: String,
    /// That of its `data`.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub suit: i64,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub rank: i64,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub joker_style: i64,
    /// The name of its `face_texture`; with neither that nor data, of its `face_scene`.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(flatten)]
    pub identity: Identity,
    /// Its node's, unless the engine made that up. It only chooses between items that are alike.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Only in a grid.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<Slot>,
    #[serde(skip_serializing_if = "is_default")]
    pub face_down: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub values: Map<String, Value>,
    /// The offset's x and y, the rotation, and the scale's x and y.
    #[serde(skip_serializing_if = "is_default")]
    pub pose: Option<[f32; 5]>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attached: Vec<Attached>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Slot(#[serde(deserialize_with = "whole")] pub i64);

/// A pool that is a child of an item.
#[derive(Serialize, Deserialize)]
pub struct Attached {
    /// `tucked`, `counters`, or else the pool's name.
    pub pool: String,
    pub items: Vec<Entry>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The engine's own JSON turns every integer into a float.
fn whole<'de, D: Deserializer<'de>>(source: D) -> Result<i64, D::Error> {
    let number = serde_json::Number::deserialize(source)?;
    let float = number.as_f64().filter(|it| it.fract() == 0.0);
    let whole = number.as_i64().or(float.map(|it| it as i64));
    whole.ok_or_else(|| serde::de::Error::custom(format!("{number} is not a whole number")))
}

impl Table {
    pub fn read(value: Value) -> Result<Self, String> {
        if value["format"] != FORMAT {
            return Err("it is not a snapshot".to_owned());
        }
        match value["version"].as_f64() {
            Some(version) if version == VERSION as f64 => {}
            Some(version) if version > VERSION as f64 => {
                return Err("it was made by a newer version of Baize".to_owned());
            }
            _ => return Err("it has no version that Baize knows".to_owned()),
        }
        serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
    }
}
