//! Every change to what a pool holds. Callers wrap these in `signal_queue::change`, which sends the
//! signals once the list and the tree agree again.

use baize_table::{Pose, inverse, stable_sort};
use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::arrangement::Arrangement;
use super::{PoolChange, PoolRef, changes};
use crate::item::{ItemRef, State};
use crate::{geometry, script};

impl PoolRef {
    /// Puts an item at `index`, or else at the end or in the first free slot, taking it from its
    /// old pool. False if there is no room, or after an error.
    pub fn add(&self, item: &ItemRef, index: Option<usize>) -> bool {
        let added = self.has_room_for(std::slice::from_ref(item)) && self.put(item, index);
        if added {
            self.face(item);
        }
        added
    }

    /// [`Self::add`] for a script's index, which may be out of range or a slot that is taken.
    pub(super) fn add_at(&self, item: &ItemRef, index: i64) -> bool {
        let end = self.fixed_slot_count();
        let end = end.unwrap_or(self.slot_count().unwrap_or(self.count()) + 1);
        let place = usize::try_from(index).ok().filter(|&index| index < end);
        if place.is_none() && index != -1 {
            godot_error!(
                "{} has no index {index}: use 0 to {}, or -1.",
                self.describe(),
                end - 1
            );
            return false;
        }
        let taken = self
            .slot_count()
            .and(place)
            .and_then(|slot| self.item(slot));
        taken.is_none_or(|holder| holder == *item) && self.add(item, place)
    }

    /// [`Self::add`] without `capacity` or `facing`.
    pub fn put(&self, item: &ItemRef, index: Option<usize>) -> bool {
        if item.is_unplaced() {
            // It is to fly from its old pool, so it needs a place there first.
            Self::holding(item)
                .filter(|old| old != self)
                .inspect(|old| old.lay_out_if_needed());
        }
        if !self.may_hold(item) {
            return false;
        }
        let old = Self::holding(item);
        let from = old
            .as_ref()
            .and_then(|old| Some((old.downgrade(), old.index_of(item)?)));
        let stays = old.as_ref() == Some(self);
        if stays {
            let index = index.or(self.slot_count().map(|_| item.index.get()));
            self.unlist(item);
            self.list(item, index);
        } else if self.fixed_slot_count() == Some(self.count()) || !self.take_over(item, old, index)
        {
            return false;
        }
        if stays
            || self.contents.borrow().get(item.index.get() + 1).is_some()
            || self.slot_count().is_some()
        {
            self.restack_soon();
        }
        changes::announce(|| PoolChange::Moved(item.clone(), from));
        true
    }

    fn may_hold(&self, item: &ItemRef) -> bool {
        let problem = if !self.is_alive() || !item.is_alive() {
            "one of them is being freed"
        } else if item.reparenting.get() {
            "it is still on its way to another pool; use call_deferred"
        } else if item.has_children() && item.node().is_ancestor_of(&self.node) {
            "the pool is inside the item"
        } else {
            return true;
        };
        godot_error!(
            "{} cannot take {}: {problem}.",
            self.describe(),
            item.describe()
        );
        false
    }

    fn take_over(&self, item: &ItemRef, old: Option<PoolRef>, index: Option<usize>) -> bool {
        self.finish_assembly();
        let animator = self.animator();
        let shares_viewport = animator.as_ref().is_some_and(|it| item.is_moved_by(it));
        let start = (shares_viewport && !item.is_unplaced())
            .then(|| inverse(geometry::to_viewport(&self.node)))
            .flatten()
            .map(|to_pool| Pose::from_affine(to_pool * item.to_viewport()));
        old.as_ref().inspect(|old| old.disown(item));
        self.list(item, index);
        item.set_holder(Some(self.0.clone()));
        self.post("item_added", &[item.to_variant()]);

        let mut node = item.node();
        let is_ours =
            |parent: &Gd<Node>| parent.instance_id_unchecked() == self.node.instance_id_unchecked();
        self.reparent(item, old.as_ref(), || match node.get_parent() {
            Some(parent) if is_ours(&parent) => {}
            Some(_) => node
                .reparent_ex(&self.node)
                .keep_global_transform(false)
                .done(),
            None => self.node().add_child(&node),
        });
        if !self.is_alive() || !item.is_alive() {
            return false;
        }
        if !node.get_parent().is_some_and(|parent| is_ours(&parent)) {
            // The engine refused, and said why. The list follows the tree.
            self.disown(item);
            Self::follow_parent(item);
            return false;
        }
        self.slip_under_overlays(item);
        if animator.is_none() {
            item.measure();
        }
        item.leave(State::HOVERING, State::IDLE);
        item.leave(State::HOLDING, State::MOVING);
        item.set_off(start);
        true
    }

    /// Changes an item's parent without either of them taking it for a script's doing.
    fn reparent(&self, item: &ItemRef, other: Option<&PoolRef>, change: impl FnOnce()) {
        item.reparenting.set(true);
        self.arrange(|| other.unwrap_or(self).arrange(change));
        item.reparenting.set(false);
    }

    /// Unparents an item of this pool.
    pub fn remove(&self, item: &ItemRef) -> bool {
        let Some(index) = self.index_of(item).filter(|_| self.may_hold(item)) else {
            return false;
        };
        self.disown(item);
        item.enter(State::IDLE);
        self.reparent(item, None, || self.node().remove_child(&item.node()));
        if item.is_alive() {
            Self::follow_parent(item);
        }
        changes::announce(|| PoolChange::Moved(item.clone(), Some((self.downgrade(), index))));
        !self.holds(item)
    }

    /// Unlists an item, whatever becomes of its node.
    pub(super) fn disown(&self, item: &ItemRef) {
        item.set_noticed(false);
        self.note_focus_of(item);
        self.unlist(item);
        item.set_holder(None);
        if item.is_selected() {
            self.prune_selection();
        }
        item.stored_index.set(None);
        item.halt();
        self.post("item_removed", &[item.to_variant()]);
    }

    pub(super) fn list(&self, item: &ItemRef, index: Option<usize>) {
        if self.shape.grows() {
            self.shape
                .fit(self, index.unwrap_or(0).max(self.count()) + 1);
        }
        let index = self.contents.borrow_mut().insert(item.clone(), index);
        item.index.set(index.unwrap_or_default());
        changes::revise();
        self.changed();
    }

    fn unlist(&self, item: &ItemRef) {
        if let Some(index) = self.index_of(item) {
            self.contents.borrow_mut().remove(index);
            changes::revise();
            self.changed();
        }
    }

    /// Puts its items in the given order. Any that `order` lacks follow; strangers are ignored.
    pub fn reorder(&self, mut order: Vec<ItemRef>) {
        let before = self.items();
        let mut placed = FxHashSet::with_capacity_and_hasher(before.len(), Default::default());
        order.retain(|item| self.holds(item) && placed.insert(item.id()));
        if order.len() < before.len() {
            let others = before.iter().filter(|item| !placed.contains(&item.id()));
            order.extend(others.cloned());
        }
        if order == before {
            return;
        }
        self.contents.borrow_mut().reorder(order);
        self.renumber();
        self.restack_soon();
        changes::announce(|| PoolChange::Reordered(self.downgrade(), before));
    }

    pub(super) fn renumber(&self) {
        self.contents
            .borrow()
            .iter()
            .for_each(|(index, item)| item.index.set(index));
        self.changed();
    }

    pub(super) fn sort(&self, before: &Callable) {
        let mut ask = |a: &ItemRef, b: &ItemRef| {
            let pair = (a.is_alive() && b.is_alive()).then(|| [a.to_variant(), b.to_variant()])?;
            script::call(
                &self.node,
                "The comparison for sort_items",
                before,
                &pair,
                "a bool",
            )
        };
        if let Some(order) = stable_sort(self.items(), &mut ask) {
            self.reorder(order);
        }
    }

    /// Takes a group that a player dropped at `index`, and says whether it took any.
    pub fn receive(&self, group: &[ItemRef], index: Option<usize>) -> bool {
        let from = group.first().and_then(Self::holding);
        let taken = if from.as_ref() == Some(self) && self.slot_count().is_none() {
            self.reorder(Arrangement::of(self, group, index).items());
            group.to_vec()
        } else {
            let places = (0..).map(|step| index.map(|index| index + step));
            let added = group
                .iter()
                .zip(places)
                .filter(|(item, index)| self.add(item, *index));
            added.map(|(item, _)| item.clone()).collect()
        };
        for item in &taken {
            let from = from.as_ref().map_or_else(Variant::nil, PoolRef::to_variant);
            self.post("item_dropped", &[item.to_variant(), from]);
        }
        !taken.is_empty()
    }
}
