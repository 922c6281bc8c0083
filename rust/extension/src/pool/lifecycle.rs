//! Keeps a pool in step with its node.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::control::MouseFilter;

use super::{Facing, PoolRef};
use crate::geometry::vector2;
use crate::item::{Animator, ItemRef};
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

    /// The editor has no `animator`.
    pub fn entered(&self, animator: Option<Rc<Animator>>) {
        new_node::keep_size(&self.node);
        self.animator.set(animator);
        self.host.set(self.parent_item().map(|host| host.id()));
        self.finish_assembly();
        self.ask_for_frame();
        self.changed();
    }

    pub fn exited(&self) {
        self.host.set(None);
        self.animator.set(None);
    }

    pub(super) fn ask_for_frame(&self) {
        self.animator().inspect(|animator| animator.wake());
    }

    pub fn resized(&self) {
        // From right to left, the engine moves a control's children with its right edge.
        if self.node.is_inside_tree() && self.node.is_layout_rtl() {
            self.items().iter().for_each(ItemRef::recall);
        }
        self.changed();
    }

    /// It is drawn again when the texture filter that it inherits changes.
    pub fn redrawn(&self) {
        self.draw_empty_outline();
        if self.top().is_some_and(|top| top.choose_filter()) {
            self.items().iter().for_each(ItemRef::redraw);
        }
    }

    pub fn reloaded(&self) {
        (self.unlisted_children().iter()).for_each(|item| self.adopt(item));
        self.changed();
    }

    pub fn freed(&self) {
        self.alive.set(false);
        self.contents.replace(baize_table::Contents::list());
        self.game_rules.set(None);
        self.end_choice();
    }

    pub(super) fn apply_interactive(&self) {
        self.items().iter().for_each(ItemRef::update_focus_mode);
        self.changed();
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
