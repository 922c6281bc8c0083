//! Items that join or leave a pool with their nodes: by `add_child`, in a scene, or in a copy.
//!
//! `duplicate()` adds the children first and sets the properties afterwards. So until a pool is
//! first used, it lists again whenever it learns of more slots, or of an item's stored index.

use godot::prelude::*;

use super::PoolRef;
use crate::item::ItemRef;
use crate::{script, signal_queue};

impl PoolRef {
    /// Lists an item in the pool that a scene or a script has made its parent.
    pub fn follow_parent(item: &ItemRef) {
        if let Some(pool) = item.node().get_parent().as_ref().and_then(Self::of) {
            pool.adopt(item);
        }
    }

    /// Unlists an item whose node a script has taken away.
    pub fn follow_orphan(item: &ItemRef) {
        if let Some(pool) = Self::holding(item) {
            signal_queue::change_now_send_later(pool.node.is_inside_tree(), || pool.disown(item));
        }
    }

    /// Unlists an item whose node is being freed.
    pub fn follow_freed(item: &ItemRef) {
        if let Some(pool) = Self::holding(item) {
            // Unparented first, or a handler that frees the pool would free this node twice.
            pool.disown(item);
            pool.node().remove_child(&item.node());
            signal_queue::change(|| ());
        }
    }

    fn is_being_assembled(&self) -> bool {
        !self.used.get() && !self.node.is_inside_tree()
    }

    pub(super) fn adopt(&self, item: &ItemRef) {
        if self.holds(item) || super::editor::is_preview(&item.node().upcast()) {
            return;
        }
        let stored = item
            .stored_index
            .get()
            .filter(|_| self.is_being_assembled());
        // A pool whose capacity was lowered holds more than that, and so does its copy.
        let limit = stored.map_or(self.limit(), |_| {
            self.fixed_slot_count().unwrap_or(usize::MAX)
        });
        if self.count() >= limit {
            self.overflowed.set(true);
            if !self.is_being_assembled() {
                self.warn_of_overflow(item);
            }
            return;
        }
        let is_before = |other: &ItemRef| other.stored_index.get() < stored;
        let index = match self.slot_count() {
            None => stored.map(|_| self.contents.borrow().partition_point(is_before)),
            Some(_) => stored,
        };
        self.list(item, index);
        item.set_holder(Some(self.0.clone()));
        item.measure();
        item.set_off(None);
        self.restack_later();
        signal_queue::change_now_send_later(self.node.is_inside_tree(), || {
            self.post("item_added", &[item.to_variant()]);
            self.face(item);
        });
    }

    fn warn_of_overflow(&self, item: &ItemRef) {
        let (pool, item) = (self.describe(), item.describe());
        godot_warn!("{pool} is full, so its child {item} is not one of its items.");
    }

    /// The items that are its children but not in its list.
    pub(super) fn unlisted_children(&self) -> Vec<ItemRef> {
        let children = self.node.get_children();
        let items = children.iter_shared().filter_map(|it| ItemRef::of(&it));
        items.filter(|item| !self.holds(item)).collect()
    }

    /// It has entered the tree, or a script has added an item.
    pub(super) fn finish_assembly(&self) {
        if !self.used.replace(true) && self.overflowed.get() {
            (self.unlisted_children().iter()).for_each(|item| self.warn_of_overflow(item));
        }
    }

    /// Runs `resize`, which changes the number of slots to `slots`, and says what that said.
    pub(super) fn resize_slots(&self, slots: usize, resize: impl FnOnce() -> bool) -> bool {
        if !self.is_being_assembled() {
            return resize();
        }
        signal_queue::change_now_send_later(false, || {
            for item in self.items().iter().skip(slots).rev() {
                self.disown(item);
                self.overflowed.set(true);
            }
        });
        let resized = resize();
        if self.overflowed.take() {
            (self.unlisted_children().iter()).for_each(|item| self.adopt(item));
        }
        resized
    }

    pub(super) fn stored_index_of(&self, item: &ItemRef) -> Option<usize> {
        let is_needed =
            self.slot_count().is_some() || self.is_unstacked() || self.count() > self.limit();
        (is_needed && !script::in_editor()).then(|| self.index_of(item))?
    }

    pub(super) fn restore_index(&self, item: &ItemRef) {
        if let Some((now, stored)) = self.index_of(item).zip(item.stored_index.get())
            && self.is_being_assembled()
        {
            self.contents.borrow_mut().swap(now, stored);
            for index in [now, stored] {
                self.item(index).inspect(|item| item.index.set(index));
            }
            self.restack_later();
        }
    }
}
