//! The item of a pool that the player is looking at.

use std::cell::Cell;

use baize_table::{Pose, make_way};
use godot::prelude::*;

use super::PoolRef;
use crate::class::Shared;
use crate::item::ItemRef;

#[derive(Default)]
pub(super) struct Hover {
    item: Shared<Option<ItemRef>>,
    /// The one that the last signal named.
    announced: Cell<Option<InstanceId>>,
}

impl PoolRef {
    pub fn hovered(&self) -> Option<ItemRef> {
        self.hover.item.get().filter(ItemRef::is_alive)
    }

    /// Whether its items make way for the hovered one, and a finger slides along them.
    pub fn is_browsed(&self) -> bool {
        self.hover_to_front.get() && self.slot_count().is_none() && !self.is_tight()
    }

    pub(super) fn notice(&self, item: &ItemRef, noticed: bool) {
        if noticed || self.hover.item.get().as_ref() == Some(item) {
            let old = self.hover.item.replace(noticed.then(|| item.clone()));
            old.inspect(|old| old.set_in_front(false));
            self.ask_for_frame();
            if self.hover_to_front.get() {
                self.update_front();
            }
        }
    }

    pub(super) fn update_front(&self) {
        (self.hovered()).inspect(|item| item.set_in_front(self.hover_to_front.get()));
        self.changed();
    }

    /// Once a frame, so that going from one item to the next is one signal.
    pub fn announce_hover(&self) {
        let item = self.hovered();
        let id = item.as_ref().map(ItemRef::id);
        if self.hover.announced.replace(id) != id {
            let item = item.map(|item| item.to_variant()).unwrap_or_default();
            self.post("hovered_item_changed", &[item]);
        }
    }

    /// Moves the neighbours of the item that is in front aside.
    pub(super) fn part(&self, items: &[(usize, ItemRef)], homes: &mut [Pose]) {
        let Some(front) = self.hovered().filter(ItemRef::is_in_front) else {
            return;
        };
        front.set_in_front(true);
        let index = items.iter().position(|(_, item)| *item == front);
        let Some(index) = index.filter(|_| self.is_browsed()) else {
            return;
        };
        let centres = homes.iter().map(|home| home.centre);
        let ends = centres
            .clone()
            .reduce(glam::Vec2::min)
            .zip(centres.reduce(glam::Vec2::max));
        let size = front.size() * homes[index].scale.abs();
        let growth = front.hover_scale.get().max(1.0);
        let mut parted = homes.to_vec();
        make_way(&mut parted, index, size, growth, self.hover_parting.get());
        for (home, parted) in homes.iter_mut().zip(parted).filter(|it| it.1.is_finite()) {
            home.centre = match ends.filter(|_| self.shape.stays_inside()) {
                Some((min, max)) => parted.centre.min(max).max(min),
                None => parted.centre,
            };
        }
    }
}
