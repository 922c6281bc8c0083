//! Keeps a pool's children in the order of its list, which is then that of drawing.

use std::cell::{Cell, RefCell};

use godot::classes::{Label, RichTextLabel};
use godot::prelude::*;

use super::PoolRef;
use crate::item::ItemRef;
use crate::script;

/// A list up to this long is put in order at once. Moving a child takes the engine a step for each
/// one that it passes, so a longer list, like a grid, waits for its layout.
const SHORT: usize = 128;

#[derive(Default)]
pub(super) struct Children {
    /// Above 0 while we add, remove or reorder them ourselves.
    arranging: Cell<u32>,
    /// They may not be in the list's order.
    unstacked: Cell<bool>,
    /// The other children that were last seen above all the items.
    above: RefCell<Vec<InstanceId>>,
}

impl PoolRef {
    /// Changes the node's children without taking that for a script's doing.
    pub(super) fn arrange(&self, change: impl FnOnce()) {
        self.children.arranging.update(|depth| depth + 1);
        change();
        self.children.arranging.update(|depth| depth - 1);
    }

    pub fn children_moved(&self) {
        if self.children.arranging.get() == 0 {
            self.restack_later();
        }
    }

    pub(super) fn is_unstacked(&self) -> bool {
        self.children.unstacked.get()
    }

    pub fn has_only_items(&self) -> bool {
        self.node.get_child_count_ex().include_internal(true).done() as usize <= self.count()
    }

    /// Counts the children that new items are to go under: those after the last item. With no item
    /// to go by, they are the labels at the end, and whatever was above the items that have left.
    pub(super) fn count_overlays(&self, newcomer: Option<&ItemRef>) -> i32 {
        if self.has_only_items() || script::in_editor() {
            return 0;
        }
        let (mut above, mut has_items) = (Vec::new(), false);
        for index in (0..self.node.get_child_count()).rev() {
            let Some(child) = self.node.get_child(index) else {
                break;
            };
            match ItemRef::of(&child) {
                None => above.push(child),
                item if item.as_ref() == newcomer => {}
                Some(_) => {
                    has_items = true;
                    break;
                }
            }
        }
        let known = self.children.above.take();
        let stays = |child: &&Gd<Node>| {
            has_items
                || known.contains(&child.instance_id())
                || child.is_dynamic_class_of::<Label>()
                || child.is_dynamic_class_of::<RichTextLabel>()
        };
        let above: Vec<_> = above
            .iter()
            .take_while(stays)
            .map(Gd::instance_id)
            .collect();
        let count = above.len() as i32;
        self.children.above.replace(above);
        count
    }

    /// Moves an item that has just become the last child under any label or the like.
    pub(super) fn slip_under_overlays(&self, item: &ItemRef) {
        let overlays = self.count_overlays(Some(item));
        if overlays > 0 {
            self.arrange(|| self.node().move_child(&item.node(), -1 - overlays));
        }
    }

    pub(super) fn restack_later(&self) {
        self.children.unstacked.set(true);
        self.changed();
    }

    pub(super) fn restack_soon(&self) {
        self.restack_later();
        let is_short = self.slot_count().is_none() && self.count() <= SHORT;
        if is_short && self.children.arranging.get() == 0 {
            self.restack();
        }
    }

    /// Other children, such as a background, stay where they are among the items.
    pub(super) fn restack(&self) {
        if !self.is_alive() || !self.children.unstacked.take() {
            return;
        }
        self.count_overlays(None);
        let items = self.items();
        let parent = Some(self.node().upcast());
        let nodes: Vec<_> = items
            .iter()
            .map(ItemRef::node)
            .filter(|node| node.get_parent() == parent)
            .collect();
        let mut places: Vec<i32> = nodes.iter().map(|node| node.get_index()).collect();
        if places.is_sorted() {
            return;
        }
        if script::in_editor() {
            // There the scene tree is what the designer edits, so the list follows it.
            let mut order = items;
            order.sort_by_cached_key(|item| item.node().get_index());
            self.contents.borrow_mut().reorder(order);
            return;
        }
        places.sort_unstable();
        let mut children: Vec<Gd<Node>> = self.node.get_children().iter_shared().collect();
        for (node, &place) in nodes.iter().zip(&places) {
            if let Some(child) = children.get_mut(place as usize) {
                *child = node.clone().upcast();
            }
        }
        self.arrange(|| {
            for (place, child) in (0..).zip(&children) {
                if self.is_alive() && child.is_instance_valid() && child.get_index() != place {
                    self.node().move_child(child, place);
                }
            }
        });
    }
}
