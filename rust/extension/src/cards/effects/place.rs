//! How a save names an effect's card, player and target. It can only find what is already there.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::guard::is_freed;
use crate::item::ItemRef;
use crate::plain_data::{self, whole};
use crate::pool::PoolRef;
use crate::script::describe;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    /// Plain data.
    Value(Value),
    /// A path from the performer.
    Node(String),
    /// Items have no names to rely on.
    Item {
        pool: Box<Place>,
        #[serde(deserialize_with = "whole")]
        index: i64,
    },
    /// A pool on an item, by the name that a snapshot gives it.
    Attached { host: Box<Place>, pool: String },
}

impl Default for Place {
    fn default() -> Self {
        Self::Value(Value::Null)
    }
}

impl Place {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Value(Value::Null))
    }

    /// A node that has been freed is null.
    pub fn of(name: &str, value: &Variant, performer: &Gd<Node>) -> Result<Self, String> {
        match value.try_to::<Gd<Node>>() {
            Ok(node) if node.is_queued_for_deletion() => Ok(Self::default()),
            Ok(node) => Self::of_node(&node, performer)
                .map_err(|cause| format!("{name} is {}, {cause}", describe(&node))),
            Err(_) if is_freed(value) => Ok(Self::default()),
            Err(_) => plain_data::named_to_json(name, value).map(Self::Value),
        }
    }

    fn of_node(node: &Gd<Node>, performer: &Gd<Node>) -> Result<Self, &'static str> {
        let inner = |node: Gd<Node>| Self::of_node(&node, performer).map(Box::new);
        if let Some(item) = ItemRef::of(node)
            && let Some(pool) = PoolRef::holding(&item)
        {
            return Ok(Self::Item {
                index: pool.index_of(&item).unwrap_or_default() as i64,
                pool: inner(pool.node().upcast())?,
            });
        }
        if let Some(pool) = PoolRef::of(node)
            && let Some(host) = node.get_parent().filter(|it| ItemRef::of(it).is_some())
        {
            let (host, pool) = (inner(host)?, pool.name_on_host());
            return Ok(Self::Attached { host, pool });
        }
        if !node.is_inside_tree() || !performer.is_inside_tree() {
            return Err("and it or the performer is outside the tree");
        }
        Some(performer.get_path_to(node).to_string())
            .filter(|path| !path.contains('@'))
            .map(Self::Node)
            .ok_or("which will not be found again unless it and its parents are given names")
    }

    pub fn find(&self, performer: &Gd<Node>) -> Option<Variant> {
        let inner = |place: &Self| place.find(performer)?.try_to::<Gd<Node>>().ok();
        Some(match self {
            Self::Value(value) => plain_data::from_json(value),
            Self::Node(path) => {
                let path = NodePath::from(&plain_data::text(path));
                let is_relative = !path.is_absolute() && !path.is_empty();
                (is_relative.then(|| performer.get_node_or_null(&path)))??.to_variant()
            }
            Self::Item { pool, index } => {
                let pool = PoolRef::of(&inner(pool)?)?;
                pool.item(usize::try_from(*index).ok()?)?.to_variant()
            }
            Self::Attached { host, pool } => {
                let mut pools = PoolRef::on(&ItemRef::of(&inner(host)?)?).into_iter();
                pools.find(|it| it.name_on_host() == *pool)?.to_variant()
            }
        })
    }
}
