//! Properties that a history restores. Nothing announces their changes, so they are compared.

use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::class::Shared;
use crate::guard::check_size;
use crate::item::ItemRef;

/// An object, and the path of a property in it.
type Key = (InstanceId, String);

/// A property, with the value that it had before it changed.
#[derive(Clone)]
pub struct Former(Key, Variant);

#[derive(Default)]
pub struct Tracking {
    pub of_items: Shared<PackedStringArray>,
    pub of_nodes: Shared<PackedStringArray>,
    known: RefCell<FxHashMap<Key, Variant>>,
}

fn object(id: InstanceId) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id).ok()
}

/// A copy that later changes in place do not reach.
fn copy(value: &Variant) -> Variant {
    match value.get_type() {
        VariantType::ARRAY | VariantType::DICTIONARY => value.call("duplicate", vslice![true]),
        kind if kind.ord > VariantType::ARRAY.ord => value.call("duplicate", &[]),
        _ => value.clone(),
    }
}

/// `None` if the object is gone, or the value holds itself.
fn read((id, path): &Key) -> Option<Variant> {
    let value = object(*id)?.get_indexed(path);
    check_size(&value).is_ok().then_some(value)
}

fn differ(a: &Variant, b: &Variant) -> bool {
    // NaN is not equal to itself, but has the same hash.
    a.get_type() != b.get_type() || (a != b && a.hash_u32() != b.hash_u32())
}

impl Former {
    pub fn restore(&self) {
        let Self((id, path), value) = self;
        if let Some(mut object) = object(*id) {
            object.set_indexed(path, &copy(value));
        }
    }
}

impl Tracking {
    pub fn is_on(&self) -> bool {
        !(self.of_items.get().is_empty() && self.of_nodes.get().is_empty())
    }

    pub fn forget(&self) {
        self.known.take();
    }

    /// Whether [`Self::changes`] would find any. This may run a script.
    pub fn has_changes(&self) -> bool {
        let known = self.known.borrow().clone();
        (known.iter()).any(|(key, seen)| read(key).is_some_and(|now| differ(&now, seen)))
    }

    /// The entries of `of_nodes`, each with what it names if that exists.
    pub fn node_properties(&self, base: &Gd<Node>) -> Vec<(GString, Option<Key>)> {
        let find = |entry: &GString| {
            let entry = entry.to_string();
            let (node, property) = entry.split_once(':')?;
            let node = base.get_node_or_null(if node.is_empty() { "." } else { node })?;
            let name = property.split(':').next()?.to_variant();
            let has_it = name.evaluate(&node.to_variant(), godot::builtin::VariantOperator::IN)?;
            has_it
                .booleanize()
                .then(|| (node.instance_id(), property.to_owned()))
        };
        let entries = self.of_nodes.get();
        entries
            .as_slice()
            .iter()
            .map(|it| (it.clone(), find(it)))
            .collect()
    }

    /// What has changed since the last call. An item stays tracked once it has been on the table.
    /// This may run a script.
    pub fn changes(&self, base: &Gd<Node>, items: &[ItemRef]) -> Vec<Former> {
        let names: Vec<String> = self
            .of_items
            .get()
            .as_slice()
            .iter()
            .map(String::from)
            .collect();
        let of_items = items
            .iter()
            .flat_map(|item| names.iter().map(|it| (item.id(), it.clone())));
        let of_nodes = self.node_properties(base).into_iter().filter_map(|it| it.1);
        let mut known = self.known.take();
        let mut changes = Vec::new();
        known.retain(|key, seen| {
            let Some(now) = read(key) else { return false };
            if differ(&now, seen) {
                changes.push(Former(key.clone(), std::mem::replace(seen, copy(&now))));
            }
            true
        });
        let new = of_items
            .chain(of_nodes)
            .filter(|key| !known.contains_key(key));
        let new: Vec<_> = new
            .filter_map(|key| Some((key.clone(), copy(&read(&key)?))))
            .collect();
        known.extend(new);
        self.known.replace(known);
        changes
    }
}
