//! Keeps an item in step with its node.

use std::rc::Rc;

use godot::classes::control::{FocusMode, MouseFilter};
use godot::classes::{Container, Control};
use godot::prelude::*;

use super::{Animator, DEFAULT_SIZE, ItemRef, Report, State, filter};
use crate::geometry::{exact, vec2, vector2};
use crate::{names, new_node, script, signal_queue};

impl ItemRef {
    pub(super) fn set_up(&self) {
        let mut node = self.node();
        node.add_to_group(&names::name("baize_items"));
        // A node that has a parent already is being reloaded, and keeps what it has.
        if node.get_parent().is_none() {
            node.set_size(vector2(DEFAULT_SIZE));
            node.set_pivot_offset(vector2(DEFAULT_SIZE / 2.0));
            node.set_focus_mode(FocusMode::ALL);
            node.set_texture_filter(filter::SMOOTH);
        }
    }

    /// The editor has no `animator`.
    pub fn entered(&self, animator: Option<Rc<Animator>>) {
        new_node::keep_size(&self.node);
        self.animator.set(animator);
        self.ask_for_frame();
        // Neither is kept up outside the tree.
        if !self.was_on_stage.take() || !self.reparenting.get() {
            self.measure();
            self.update_accessible_name();
        }
        self.update_focus_mode();
        if self.is_travelling() || self.is_lifted() || self.is_selected() {
            self.wake();
        }
    }

    pub fn exited(&self) {
        let was_on_stage = self.animator.replace(None).is_some();
        self.was_on_stage
            .set(was_on_stage && self.reparenting.get());
        self.set_noticed(false);
        self.forget_presentation();
        if !self.reparenting.get() {
            signal_queue::change_now_send_later(true, || _ = self.enter(State::IDLE));
        }
    }

    /// The node is being freed. Handlers may run in `say_goodbye`.
    pub fn freed(&self, say_goodbye: impl FnOnce()) {
        self.alive.set(false);
        self.animator.set(None);
        self.forget_presentation();
        self.dying.set(true);
        say_goodbye();
        self.dying.set(false);
    }

    /// A handler frees the dying node, which the engine would then delete twice. `cancel_free`
    /// stops both deletions, so a third one follows when they have returned.
    pub fn freed_again(&self) {
        if self.dying.get() {
            let mut node = self.node();
            node.cancel_free();
            let id = self.id();
            let free = Callable::from_fn("free", move |_| {
                _ = Gd::<Node>::try_from_instance_id(id).map(Gd::free);
            });
            free.call_deferred(&[]);
        }
    }

    pub fn measure(&self) {
        if self.measuring.replace(true) {
            return;
        }
        let size = exact(vec2(self.node.get_size()));
        if !size.is_finite() {
            self.recover();
        } else if size != self.size() {
            self.size.set(size);
            self.node().set_pivot_offset(vector2(size / 2.0));
            self.report(Report::Resized);
        }
        self.measuring.set(false);
    }

    /// A `Panel` or a `ColorRect` that only decorates the item would swallow its presses.
    pub fn let_input_through(&self) {
        fn soften(node: &Gd<Node>) {
            for child in node
                .get_children_ex()
                .include_internal(true)
                .done()
                .iter_shared()
            {
                if ItemRef::of(&child).is_some() {
                    continue;
                }
                soften(&child);
                if let Ok(mut control) = child.try_cast::<Control>()
                    && control.get_mouse_filter() == MouseFilter::STOP
                    && control.get_focus_mode() != FocusMode::ALL
                {
                    control.set_mouse_filter(MouseFilter::PASS);
                }
            }
        }
        if self.has_children() && !script::in_editor() {
            soften(&self.node().upcast());
        }
    }

    pub fn has_children(&self) -> bool {
        self.node.get_child_count_ex().include_internal(true).done() > 0
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        let mut warnings = self.face().map_or_else(Vec::new, |face| face.warnings());
        if self
            .node
            .get_parent()
            .is_some_and(|parent| parent.try_cast::<Container>().is_ok())
        {
            warnings.push(
                "A Container moves its children, and so does dragging. Put the item in a pool.",
            );
        }
        warnings
    }
}
