//! Keeps an item in step with its node. Notifications are used throughout, because a user's
//! script replaces `_ready`, `_process` and `_gui_input`.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{FocusMode, MouseFilter};
use godot::classes::notify::ControlNotification as Notice;
use godot::classes::{Container, Control};
use godot::prelude::*;

use super::{DEFAULT_SIZE, ItemRef, State};
use crate::geometry::{exact, vec2, vector2};
use crate::pool::PoolRef;
use crate::stage::{self, Stage};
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
            node.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS);
        }
    }

    /// What to do about a notification. The engine goes on with the node afterwards, so handlers
    /// that could free it run later; only [`Self::freed`] has no later.
    pub(super) fn reaction(notice: Notice) -> Option<fn(&Self)> {
        Some(match notice {
            Notice::DRAW => Self::draw,
            Notice::ENTER_TREE => Self::entered,
            Notice::EXIT_TREE => Self::exited,
            Notice::PARENTED => Self::parented,
            Notice::UNPARENTED => Self::orphaned,
            Notice::RESIZED | Notice::EXTENSION_RELOADED => Self::measure,
            Notice::READY | Notice::CHILD_ORDER_CHANGED => Self::let_input_through,
            Notice::MOUSE_EXIT | Notice::FOCUS_ENTER | Notice::FOCUS_EXIT => |item| {
                item.stage().inspect(|stage| stage.wake());
            },
            Notice::ACCESSIBILITY_UPDATE => Self::update_accessible_name,
            Notice::PREDELETE => Self::freed,
            _ => return None,
        })
    }

    fn entered(&self) {
        new_node::keep_size(&self.node);
        self.stage.set(Stage::of(&self.node));
        let first_time = self.stage().is_some() && !self.listening.replace(true);
        if first_time {
            stage::listen_to(&mut self.node());
        }
        // Neither is kept up outside the tree.
        if !self.was_on_stage.take() || !self.reparenting.get() {
            self.measure();
            self.update_accessible_name();
        }
        self.update_focus_mode();
        if self.is_travelling() || self.is_lifted() {
            self.wake();
        }
    }

    fn exited(&self) {
        let was_on_stage = self.stage.replace(None).is_some();
        self.was_on_stage
            .set(was_on_stage && self.reparenting.get());
        self.forget_presentation();
        if !self.reparenting.get() {
            signal_queue::change_now_send_later(true, || _ = self.enter(State::IDLE));
        }
    }

    fn parented(&self) {
        if !self.reparenting.get() {
            self.follow_parent();
        }
    }

    /// Joins the pool that a scene or a script has made its parent.
    pub fn follow_parent(&self) {
        if let Some(pool) = self.node.get_parent().as_ref().and_then(PoolRef::of) {
            pool.adopt(self);
        }
    }

    fn orphaned(&self) {
        if let Some(pool) = self.pool().filter(|_| !self.reparenting.get()) {
            signal_queue::change_now_send_later(pool.node().is_inside_tree(), || pool.disown(self));
        }
    }

    fn freed(&self) {
        self.alive.set(false);
        self.stage.set(None);
        self.forget_presentation();
        if let Some(pool) = self.pool() {
            // Unparented first, or a handler that frees the pool would free this node twice.
            pool.disown(self);
            pool.node().remove_child(&self.node);
            if pool.is_alive() && pool.node().has_connections("item_removed") {
                self.send_signals_locked();
            }
            signal_queue::change(|| ());
        }
    }

    /// The editor and debug exports refuse to free an object that is sending a signal. So a
    /// handler that frees this dying node gets an error there, and not a crash.
    fn send_signals_locked(&self) {
        const SIGNAL: &str = "_baize_freed";
        let mut node = self.node();
        let send = Callable::from_fn("send_signals", |_| signal_queue::change(|| ()));
        node.add_user_signal(SIGNAL);
        node.connect(SIGNAL, &send);
        node.emit_signal(SIGNAL, &[]);
    }

    pub fn measure(&self) {
        let size = exact(vec2(self.node.get_size()));
        if size != self.size() {
            self.size.set(size);
            self.node().set_pivot_offset(vector2(size / 2.0));
            self.pool().inspect(|pool| pool.item_resized(self));
        }
    }

    /// A `Panel` or a `ColorRect` that only decorates the item would swallow its presses.
    fn let_input_through(&self) {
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

    pub(super) fn has_children(&self) -> bool {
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
                "A Container moves its children, and so does dragging. Put the item in a Pool.",
            );
        }
        warnings
    }
}
