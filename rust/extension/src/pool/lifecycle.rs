//! Keeps a pool in step with its node.

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification as Notice;

use super::{Facing, PoolRef};
use crate::geometry::vector2;
use crate::item::ItemRef;
use crate::stage::Stage;
use crate::{new_node, signal_queue};

impl PoolRef {
    pub(super) fn set_up(&self, size: Option<Vec2>) {
        let mut node = self.node();
        node.add_to_group("baize_pools");
        // A node that has a parent already is being reloaded, and keeps what it has.
        if node.get_parent().is_none() {
            node.set_mouse_filter(MouseFilter::IGNORE);
            if let Some(size) = size {
                node.set_size(vector2(size));
            }
        }
    }

    /// What to do about a notification. The engine goes on with the node afterwards, so nothing
    /// here may run a handler that could free it.
    pub(super) fn reaction(notice: Notice) -> Option<fn(&Self)> {
        Some(match notice {
            Notice::CHILD_ORDER_CHANGED => Self::children_moved,
            Notice::ENTER_TREE => Self::entered,
            Notice::EXIT_TREE => Self::exited,
            Notice::RESIZED => Self::changed,
            Notice::EXTENSION_RELOADED => Self::reloaded,
            Notice::PREDELETE => Self::freed,
            _ => return None,
        })
    }

    fn children_moved(&self) {
        if self.arranging.get() == 0 {
            self.restack_later();
        }
    }

    fn entered(&self) {
        new_node::keep_size(&self.node);
        self.stage
            .set(Stage::of(&self.node).inspect(|stage| stage.add_pool(self)));
        self.changed();
    }

    fn exited(&self) {
        self.stage
            .replace(None)
            .inspect(|stage| stage.remove_pool(self));
    }

    fn reloaded(&self) {
        let children = self.node.get_children();
        children
            .iter_shared()
            .filter_map(|child| ItemRef::of(&child))
            .for_each(|item| self.adopt(&item));
        self.changed();
    }

    fn freed(&self) {
        self.alive.set(false);
        self.exited();
        self.contents.replace(baize_table::Contents::list());
        self.referee.set(None);
    }

    pub(super) fn apply_interactive(&self) {
        self.items().iter().for_each(ItemRef::update_focus_mode);
    }

    pub(super) fn face(&self, item: &ItemRef) {
        if self.facing.get() != Facing::KEEP {
            item.set_face_up(self.facing.get() == Facing::UP);
        }
    }

    pub(super) fn apply_facing(&self) {
        self.changed();
        signal_queue::change(|| self.items().iter().for_each(|item| self.face(item)));
    }
}
