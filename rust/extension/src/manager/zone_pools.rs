//! The pools that a designer has assigned to a game's zones. In the inspector and in a scene each is
//! a property such as `pools/stock`, or `pools/hand/1` for the seat after the viewer.

use std::collections::BTreeMap;

use baize_game::{Seat, ZoneInfo};
use godot::classes::{Control, FileAccess};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

use super::Manager;
use super::kit::Kit;
use super::table::PoolSearch;
use crate::game::{AnyGame, BaizeGame};
use crate::pool::PoolRef;
use crate::{edition, script};

const PREFIX: &str = "pools/";

/// A zone's name, and its seat counted from the viewer. A shared zone has 0.
pub type Key = (String, usize);

enum Assigned {
    Path(NodePath),
    Node(InstanceId),
}

#[derive(Default)]
pub struct ZonePools {
    assigned: BTreeMap<Key, Assigned>,
    /// In the editor, the zones of a trial deal.
    listed: Vec<ZoneInfo>,
    /// Why there was no trial deal.
    unlisted: Option<String>,
    /// The game, its file's time and the seats that the trial was for.
    listed_for: Option<(InstanceId, u64, i64)>,
}

#[godot_api(secondary)]
impl Manager {
    /// Has a pool show one of the [member game]'s zones, as the inspector's Pools section does. Where each seat has that zone, `place` counts the seats from [member viewing_seat]: 0 is the viewer's own, and 1 the next seat's. Null leaves the zone undrawn.
    #[func]
    fn set_zone_pool(
        &mut self,
        zone: GString,
        pool: Option<Gd<Control>>,
        #[opt(default = 0)] place: i64,
    ) {
        let Some(place) = Seat::new(place) else {
            return godot_error!("set_zone_pool needs a place from 0 to 7, not {place}.");
        };
        if zone.contains("/") {
            return godot_error!(
                "set_zone_pool takes a zone's name and the place apart, not \"{zone}\"."
            );
        }
        if pool.is_none() || PoolRef::argument("set_zone_pool", pool.clone()).is_some() {
            let pool = pool.map(|pool| Assigned::Node(pool.instance_id()));
            self.zone_pools
                .assign((zone.to_string(), place.index()), pool);
            self.nodes.stale.set(true);
        }
    }

    /// The pool that shows a zone, or null. See [method set_zone_pool].
    #[func]
    fn get_zone_pool(&self, zone: GString, #[opt(default = 0)] place: i64) -> Option<Gd<Control>> {
        let key = (zone.to_string(), Seat::new(place)?.index());
        self.zone_pools
            .assigned
            .get(&key)?
            .node(&self.base())?
            .try_cast()
            .ok()
    }
}

impl Assigned {
    fn node(&self, manager: &Gd<Node>) -> Option<Gd<Node>> {
        match self {
            Assigned::Path(path) => manager.get_node_or_null(path),
            Assigned::Node(id) => Gd::try_from_instance_id(*id).ok(),
        }
    }

    fn path(&self, manager: &Gd<Node>) -> NodePath {
        let root =
            |node: &Gd<Node>| std::iter::successors(Some(node.clone()), |n| n.get_parent()).last();
        match (self, self.node(manager)) {
            (Assigned::Path(path), _) => path.clone(),
            (_, Some(node)) if root(&node) == root(manager) => manager.get_path_to(&node),
            _ => NodePath::default(),
        }
    }
}

impl ZonePools {
    fn assign(&mut self, key: Key, pool: Option<Assigned>) {
        match pool {
            Some(pool) => self.assigned.insert(key, pool),
            None => self.assigned.remove(&key),
        };
    }

    /// Finds the pools, or says what is wrong with each that will not do.
    pub fn resolve(&self, manager: &Gd<Node>) -> Result<BTreeMap<Key, PoolRef>, Vec<String>> {
        let mut search = PoolSearch::default();
        let found = self.assigned.iter().filter_map(|(key, assigned)| {
            let missing = "The pool in {} cannot be found, or has been freed.";
            let pool = search.find(&self.name(key), assigned.node(manager), Some(missing))?;
            Some((key.clone(), pool))
        });
        let pools = found.collect();
        search.finish(pools)
    }

    /// Sentences about pools for zones that the game does not have.
    pub fn strays<'a>(&self, zones: impl Iterator<Item = &'a ZoneInfo> + Clone) -> Vec<String> {
        let is_stray = |key: &&Key| zones.clone().all(|zone| *zone.name != key.0);
        let sentence = |key: &Key| {
            format!(
                "The game deals no zone \"{}\" for {}.",
                key.0,
                self.name(key)
            )
        };
        self.assigned
            .keys()
            .filter(is_stray)
            .map(sentence)
            .collect()
    }

    pub fn editor_warnings(&self) -> Vec<String> {
        match self.listed.is_empty() {
            true => self.unlisted.iter().cloned().collect(),
            false => self.strays(self.listed.iter()),
        }
    }

    fn name(&self, (zone, place): &Key) -> String {
        let is_shared = |info: &ZoneInfo| *info.name == **zone && info.owner.is_none();
        let has_others = self.assigned.keys().any(|key| key.0 == *zone && key.1 > 0);
        let is_listed = self.listed.iter().any(|info| *info.name == **zone);
        match *place == 0 && (self.listed.iter().any(is_shared) || !(has_others || is_listed)) {
            true => format!("{PREFIX}{zone}"),
            false => format!("{PREFIX}{zone}/{place}"),
        }
    }

    fn key(property: &StringName) -> Option<Key> {
        let property = property.begins_with(PREFIX).then(|| property.to_string())?;
        let name = &property[PREFIX.len()..];
        let (zone, place) = name.split_once('/').unwrap_or((name, "0"));
        Some((
            zone.to_owned(),
            Seat::new(place.parse::<u8>().ok()?)?.index(),
        ))
    }

    pub fn get(
        &self,
        property: &StringName,
        manager: impl FnOnce() -> Gd<Node>,
    ) -> Option<Variant> {
        let assigned = self.assigned.get(&Self::key(property)?);
        Some(
            assigned
                .map(|pool| pool.path(&manager()))
                .unwrap_or_default()
                .to_variant(),
        )
    }

    pub fn set(&mut self, property: &StringName, value: &Variant) -> bool {
        let Some(key) = Self::key(property) else {
            return false;
        };
        let node = value
            .try_to::<Gd<Node>>()
            .map(|node| Assigned::Node(node.instance_id()));
        let path = value
            .try_to_relaxed::<NodePath>()
            .ok()
            .filter(|path| !path.is_empty());
        self.assign(key, node.ok().or(path.map(Assigned::Path)));
        true
    }

    /// The game's zones in its own order, and then any others that have a pool.
    pub fn properties(&self) -> Vec<PropertyInfo> {
        let place = |info: &ZoneInfo| info.owner.map_or(0, Seat::index);
        let mut keys: Vec<Key> = self
            .listed
            .iter()
            .map(|z| (z.name.to_string(), place(z)))
            .collect();
        let others = Vec::from_iter(
            self.assigned
                .keys()
                .filter(|key| !keys.contains(key))
                .cloned(),
        );
        keys.extend(others);
        let property = |key: &Key| {
            PropertyInfo::new_export::<NodePath>(&self.name(key)).with_hint_info(PropertyHintInfo {
                hint: PropertyHint::NODE_PATH_VALID_TYPES,
                hint_string: (&["Pool", "Hand", "Pile", "Grid"]
                    .map(edition::name)
                    .join(","))
                    .into(),
            })
        };
        // The empty group ends the one that the manager's own properties close with.
        let top_level = keys.first().map(|_| PropertyInfo::new_group("", ""));
        top_level
            .into_iter()
            .chain(keys.iter().map(property))
            .collect()
    }

    /// In the editor, deals a trial round whenever the game or its script has changed, to learn its
    /// zones. Says whether it did.
    pub fn discover(&mut self, game: Option<&Gd<BaizeGame>>, seats: i64) -> bool {
        let stamp = game.filter(|_| script::in_editor()).map(|game| {
            let path = game.get_script().map(|script| script.get_path());
            let file = path.filter(|path| FileAccess::file_exists(path));
            let time = file.map_or(0, |file| FileAccess::get_modified_time(&file));
            (game.instance_id(), time, seats)
        });
        if std::mem::replace(&mut self.listed_for, stamp) == stamp {
            return false;
        }
        let trial = |game| Ok(Kit::trial(AnyGame::new(game, seats)?)?.1);
        let view: Result<_, String> = game.map(trial).transpose();
        self.unlisted = view.as_ref().err().cloned();
        let zones = view.ok().flatten().into_iter().flat_map(|view| view.zones);
        self.listed = zones.map(|zone| zone.info).collect();
        true
    }
}
