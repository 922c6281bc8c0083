//! Puts a snapshot back. All that it needs is found or made first, so a bad one changes nothing.

use std::collections::{HashMap, HashSet, VecDeque};

use godot::prelude::*;

use super::capture::{given_name, identity};
use super::format::{Entry, Identity, Slot};
use crate::cards::CardSet;
use crate::guard::callable_fault;
use crate::item::{Card, ItemRef};
use crate::plain_data;
use crate::pool::{AttachmentStyle, PoolRef};

/// The highest slot of a grid that grows.
const MOST_SLOTS: usize = 1_000_000;

pub struct Restoring {
    pub properties: Vec<String>,
    pub card_set: Option<Gd<CardSet>>,
    pub factory: Callable,
    /// The items on the table that no entry has claimed yet.
    pub spare: HashMap<Identity, VecDeque<ItemRef>>,
    /// Those that a script has queued to be freed.
    pub doomed: Vec<ItemRef>,
    pub made: Vec<ItemRef>,
}

/// An entry with its item, and the same for what is attached to it.
pub struct Cast<'a>(&'a Entry, ItemRef, Vec<Vec<Cast<'a>>>);

impl Restoring {
    pub fn take_stock(&mut self, pool: &PoolRef) {
        for item in pool.items().into_iter().filter(ItemRef::is_alive) {
            if item.node().is_queued_for_deletion() {
                self.doomed.push(item);
                continue;
            }
            let pools = PoolRef::on(&item);
            self.spare
                .entry(identity(&item))
                .or_default()
                .push_back(item);
            pools.iter().for_each(|pool| self.take_stock(pool));
        }
    }

    /// `pool` is `None` for one that is yet to be made.
    pub fn cast<'a>(
        &mut self,
        entries: &'a [Entry],
        pool: Option<&PoolRef>,
    ) -> Result<Vec<Cast<'a>>, String> {
        if let Some(pool) = pool.filter(|pool| pool.slot_count().is_some()) {
            let (slots, mut taken) = (
                pool.fixed_slot_count().unwrap_or(MOST_SLOTS),
                HashSet::new(),
            );
            for Slot(slot) in entries
                .iter()
                .zip(0..)
                .map(|(it, index)| it.slot.unwrap_or(Slot(index)))
            {
                if !((0..slots as i64).contains(&slot) && taken.insert(slot)) {
                    return Err(format!("{} has no free slot {slot}", pool.describe()));
                }
            }
        }
        entries.iter().map(|entry| self.cast_one(entry)).collect()
    }

    fn cast_one<'a>(&mut self, entry: &'a Entry) -> Result<Cast<'a>, String> {
        if entry
            .pose
            .is_some_and(|pose| !pose.iter().all(|it| it.is_finite()))
        {
            return Err("a pose is not finite".to_owned());
        }
        let spare = self.spare.get_mut(&entry.identity).and_then(|alike| {
            let namesake = alike.iter().position(|it| given_name(it) == entry.name);
            let nameless = || alike.iter().position(|it| given_name(it).is_empty());
            alike.remove(namesake.or_else(nameless).unwrap_or(0))
        });
        let item = spare.map_or_else(|| self.make(entry), Ok)?;
        let mut attached = Vec::new();
        for each in &entry.attached {
            let own = if item.is_alive() {
                PoolRef::on(&item)
            } else {
                Vec::new()
            };
            let pool = own.iter().find(|pool| pool.name_on_host() == each.pool);
            if pool.is_none() && AttachmentStyle::NAMED.iter().all(|it| it.0 != each.pool) {
                return Err(format!("{} has no pool \"{}\"", item.describe(), each.pool));
            }
            attached.push(self.cast(&each.items, pool)?);
        }
        Ok(Cast(entry, item, attached))
    }

    fn make(&mut self, entry: &Entry) -> Result<ItemRef, String> {
        let wanted = &entry.identity;
        let described = serde_json::to_value(entry).map_err(|error| error.to_string())?;
        let made = match callable_fault(&self.factory) {
            None => self.factory.call(&[plain_data::from_json(&described)]),
            Some(_) if self.factory.is_null() => Variant::nil(),
            Some(fault) => return Err(format!("item_factory cannot be called: {fault}")),
        };
        let node = match made.is_nil() {
            true => self.make_card(wanted),
            false => made.try_to::<Gd<Node>>().ok(),
        };
        let is_new =
            |item: &ItemRef| item.node().get_parent().is_none() && !self.made.contains(item);
        let item = node
            .as_ref()
            .and_then(ItemRef::of)
            .filter(ItemRef::is_alive)
            .filter(is_new);
        let item = item.ok_or_else(|| {
            let name = serde_json::to_string(wanted).unwrap_or_default();
            format!("there is no {name} on the table, and neither card_set nor item_factory gives a new one")
        })?;
        self.made.push(item.clone());
        Ok(item)
    }

    /// A card of the built-in deck, or of the set.
    fn make_card(&self, wanted: &Identity) -> Option<Gd<Node>> {
        let is_plain = wanted.class == "Card" && wanted.picture.is_empty();
        let is_known = (0..=4).contains(&wanted.suit) && (0..=2).contains(&wanted.joker_style);
        (is_plain && is_known).then_some(())?;
        let mut card = match wanted.id.as_str() {
            "" => Card::new_alloc().upcast(),
            id => {
                let mut set = self.card_set.clone()?;
                let data = set.bind_mut().get_card_data(plain_data::text(id))?;
                CardSet::make_card(&set, &data)?.upcast::<Node>()
            }
        };
        if ItemRef::of(&card).is_none_or(|made| identity(&made).scene != wanted.scene) {
            card.free();
            return None;
        }
        for (name, value) in [
            ("suit", wanted.suit),
            ("rank", wanted.rank),
            ("joker_style", wanted.joker_style),
        ] {
            if card.is_instance_valid() {
                card.set(name, &value.to_variant());
            }
        }
        Some(card).filter(Gd::is_instance_valid)
    }

    /// Clears the slots of the grids, which might be wanted for other items.
    fn make_room(casts: &[Cast], pool: &PoolRef) {
        if pool.slot_count().is_some() {
            let is_in_place = |item: &ItemRef| {
                let slot = pool.index_of(item).map(|it| Slot(it as i64));
                casts
                    .iter()
                    .any(|cast| cast.1 == *item && cast.0.slot == slot)
            };
            let items = pool.items().into_iter();
            items
                .filter(|it| !is_in_place(it))
                .for_each(|it| _ = pool.remove(&it));
        }
    }

    pub fn place(&self, casts: &[Cast], pool: &PoolRef) {
        Self::make_room(casts, pool);
        for (index, Cast(entry, item, attached)) in casts.iter().enumerate() {
            let slot = pool
                .slot_count()
                .map(|_| entry.slot.map_or(index, |it| it.0 as usize));
            if !(pool.holds(item) || pool.put(item, slot)) {
                continue;
            }
            self.dress(item, entry);
            for (each, casts) in entry
                .attached
                .iter()
                .zip(attached)
                .filter(|_| item.is_alive())
            {
                let style = AttachmentStyle::NAMED.iter().find(|it| it.0 == each.pool);
                let pool = match style {
                    Some(style) => PoolRef::attached_to(item, style.1),
                    None => PoolRef::on(item)
                        .into_iter()
                        .find(|it| it.name_on_host() == each.pool),
                };
                pool.inspect(|pool| self.place(casts, pool));
            }
        }
        if pool.slot_count().is_none() {
            pool.reorder(casts.iter().map(|cast| cast.1.clone()).collect());
        }
    }

    fn dress(&self, item: &ItemRef, entry: &Entry) {
        let set =
            |name: &str, value: Variant| item.is_alive().then(|| item.node().set(name, &value));
        let [x, y, rotation, width, height] = entry.pose.unwrap_or([0.0, 0.0, 0.0, 1.0, 1.0]);
        set("pose_offset", Vector2::new(x, y).to_variant());
        set("pose_rotation", rotation.to_variant());
        set("pose_scale", Vector2::new(width, height).to_variant());
        if item.face().is_some() {
            set("values", plain_data::dictionary(&entry.values).to_variant());
        }
        // Only those that the script names: a file must not choose which properties are set.
        for name in &self.properties {
            (entry.properties.get(name)).map(|value| set(name, plain_data::from_json(value)));
        }
        item.set_face_up(!entry.face_down);
    }
}
