//! Reads pools into a snapshot.

use baize_table::Pose;
use godot::prelude::*;
use serde_json::Value;

use super::format::{Attached, Entry, Identity, Slot};
use crate::guard::DEEPEST;
use crate::item::ItemRef;
use crate::plain_data::named_to_json;
use crate::pool::{AttachmentStyle, PoolRef};

pub const STYLES: [(&str, AttachmentStyle); 2] = [
    ("tucked", AttachmentStyle::TUCKED),
    ("counters", AttachmentStyle::COUNTERS),
];

fn stem(path: GString) -> String {
    path.get_file().get_basename().to_string()
}

pub fn identity(item: &ItemRef) -> Identity {
    let node = item.node();
    let mut identity = Identity {
        class: node.get_class().to_string(),
        scene: stem(node.get_scene_file_path()),
        ..Identity::default()
    };
    if let Some(face) = item.face() {
        identity.suit = face.suit.get().0;
        identity.rank = face.rank.get();
        identity.joker_style = face.joker_style.get().0;
        identity.picture = face
            .face_texture
            .get()
            .map(|it| stem(it.get_path()))
            .unwrap_or_default();
        identity.id = face.data.get().map_or_else(String::new, |data| {
            let id = Some(data.get("id")).filter(Variant::booleanize);
            id.map_or_else(|| stem(data.get_path()), |id| id.to_string())
        });
    }
    identity
}

/// What a pool that is the child of an item goes by.
pub fn name_of(pool: &PoolRef) -> String {
    let style = STYLES.iter().find(|it| it.1 == pool.attachment_style());
    style.map_or_else(|| pool.node().get_name().to_string(), |it| it.0.to_owned())
}

pub fn entries(pool: &PoolRef, properties: &[String], depth: usize) -> Result<Vec<Entry>, String> {
    if depth > DEEPEST / 8 {
        return Err("its attachments are nested too deeply".to_owned());
    }
    let entry = |item: &ItemRef| {
        let read = |name: &str| {
            let value = item
                .is_alive()
                .then(|| item.node().get(name))
                .unwrap_or_default();
            named_to_json(&format!("{name} of {}", item.describe()), &value)
        };
        if !item.is_alive() {
            return Err("an item was freed meanwhile".to_owned());
        }
        let (pools, pose) = (PoolRef::on(item), item.own_pose());
        let Pose {
            centre,
            rotation,
            scale,
        } = pose;
        let mut entry = Entry {
            identity: identity(item),
            slot: pool
                .slot_count()
                .and(pool.index_of(item))
                .map(|it| Slot(it as i64)),
            face_down: item.face().is_some_and(|face| !face.is_up()),
            pose: (pose != Pose::NONE).then_some([centre.x, centre.y, rotation, scale.x, scale.y]),
            ..Entry::default()
        };
        if let Some(Value::Object(values)) = item.face().map(|_| read("values")).transpose()? {
            entry.values = values;
        }
        for name in properties {
            let value = Some(read(name)?).filter(|value| !value.is_null());
            entry
                .properties
                .extend(value.map(|value| (name.clone(), value)));
        }
        for pool in pools.iter().filter(|pool| pool.count() > 0) {
            let (pool, items) = (name_of(pool), entries(pool, properties, depth + 1)?);
            entry.attached.push(Attached { pool, items });
        }
        Ok(entry)
    };
    pool.items().iter().map(entry).collect()
}
