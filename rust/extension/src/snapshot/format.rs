//! What a snapshot holds. It names no file: `scene` and `id` are only ever compared.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::plain_data::{Format, is_default, whole};

pub const FORMAT: Format = Format {
    name: "baize-snapshot",
    version: 1,
    title: "a snapshot",
};

#[derive(Serialize, Deserialize)]
pub struct Table {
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
