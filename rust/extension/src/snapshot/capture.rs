//! Reads pools into a snapshot.

use std::cell::RefCell;
use std::collections::HashMap;

use baize_table::Pose;
use godot::prelude::*;
use serde_json::Value;

use super::format::{Attached, Entry, Identity, Slot};
use crate::guard::DEEPEST;
use crate::item::ItemRef;
use crate::plain_data::named_to_json;
use crate::pool::PoolRef;

/// Stands for a resource that has no name.
const UNNAMED: &str = "?";

/// A resource's own name, or else its file's with the folder before it, and its id in that file.
fn name_for<T: Inherits<Resource>>(resource: Option<Gd<T>>) -> String {
    let Some(resource) = resource.map(Gd::upcast::<Resource>) else {
        return String::new();
    };
    let path = resource.get_path().to_string();
    let (file, part) = path.split_at(path.find("::").unwrap_or(path.len()));
    let file = GString::from(file);
    let folder = file.get_base_dir().get_file();
    match (resource.get_name(), file.get_file().get_basename()) {
        (name, _) if !name.is_empty() => name.to_string(),
        (_, stem) if stem.is_empty() => UNNAMED.to_owned(),
        (_, stem) => format!("{}{part}", folder.path_join(&stem)),
    }
}

pub fn identity(item: &ItemRef) -> Identity {
    let node = item.node();
    let mut identity = Identity {
        class: crate::edition::plain_class(&node),
        scene: node
            .get_scene_file_path()
            .get_file()
            .get_basename()
            .to_string(),
        ..Identity::default()
    };
    if identity.scene.is_empty() {
        identity.scene = name_for(node.get_script());
    }
    if let Some(face) = item.face() {
        identity.suit = face.suit.get().0;
        identity.rank = face.rank.get();
        identity.joker_style = face.joker_style.get().0;
        identity.picture = name_for(face.face_texture.get());
        let id = face
            .data
            .get()
            .map(|data| data.get("id"))
            .filter(Variant::booleanize);
        identity.id = id.map_or_else(|| name_for(face.data.get()), |id| id.to_string());
        if identity.id.is_empty() && identity.picture.is_empty() {
            identity.picture = name_for(face.face_scene.get());
        }
    }
    identity
}

pub fn given_name(item: &ItemRef) -> String {
    let name = item.is_alive().then(|| item.node().get_name().to_string());
    name.filter(|it| !it.starts_with('@')).unwrap_or_default()
}

/// Refuses cards that differ only in resources with no name, and so would be mixed up.
#[derive(Default)]
pub struct Namesakes(RefCell<HashMap<Identity, [Option<InstanceId>; 2]>>);

impl Namesakes {
    fn check(&self, item: &ItemRef, identity: &Identity) -> Result<(), String> {
        let Some(face) = item.face().filter(|_| item.is_alive()) else {
            return Ok(());
        };
        let data = face.data.get().filter(|_| identity.id == UNNAMED);
        let texture = face.face_texture.get().filter(|_| {
            identity.picture == UNNAMED && identity.id.is_empty() && identity.rank == 0
        });
        let own = [
            data.map(|it| it.instance_id()),
            texture.map(|it| it.instance_id()),
        ];
        match *self.0.borrow_mut().entry(identity.clone()).or_insert(own) == own {
            true => Ok(()),
            false => Err(format!(
                "{} cannot be told from another card; give its data an id, or its data or face_texture a resource_name",
                item.describe()
            )),
        }
    }
}

pub fn entries(
    pool: &PoolRef,
    (properties, namesakes): (&[String], &Namesakes),
    depth: usize,
) -> Result<Vec<Entry>, String> {
    if depth > DEEPEST / 8 {
        return Err("its attachments are nested too deeply".to_owned());
    }
    let entry = |item: &ItemRef| {
        let read = |name: &str| {
            let value = match item.is_alive() {
                true => item.node().get(name),
                false => Variant::nil(),
            };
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
            name: given_name(item),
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
        namesakes.check(item, &entry.identity)?;
        for name in properties {
            entry.properties.insert(name.clone(), read(name)?);
        }
        for pool in pools.iter().filter(|pool| pool.count() > 0) {
            let (pool, items) = (
                pool.name_on_host(),
                entries(pool, (properties, namesakes), depth + 1)?,
            );
            entry.attached.push(Attached { pool, items });
        }
        Ok(entry)
    };
    pool.items().iter().map(entry).collect()
}
