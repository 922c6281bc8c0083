//! One path for the mouse and every finger.
//!
//! A press comes through the item's `gui_input`, so whatever covers the item blocks it. The rest
//! of the gesture is followed at the viewport, because a control loses its release too easily.

use std::cell::RefCell;
use std::rc::Rc;

use baize_table::Release;
use glam::Vec2;
use godot::classes::{
    Control, InputEvent, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::Stage;
use super::grip::{Grip, Source};
use crate::geometry::{self, vec2, vector2};
use crate::item::{ItemRef, State};
use crate::{names, signal_queue};

#[derive(PartialEq)]
enum Phase {
    Down,
    Moved,
    Up,
    Canceled,
}

/// What a mouse or touch event says. The copies that the engine emulates say nothing.
fn read(event: &Gd<InputEvent>) -> Option<(Source, Phase, Vec2)> {
    if event.get_device() == InputEvent::DEVICE_ID_EMULATION {
        return None;
    }
    let phase = || match (event.is_canceled(), event.is_pressed()) {
        (true, _) => Phase::Canceled,
        (_, true) => Phase::Down,
        _ => Phase::Up,
    };
    let (source, phase, position) = match_class! { event.clone(),
        motion @ InputEventMouseMotion => (Source::Mouse, Phase::Moved, motion.get_position()),
        drag @ InputEventScreenDrag => (Source::Finger(drag.get_index()), Phase::Moved, drag.get_position()),
        touch @ InputEventScreenTouch => (Source::Finger(touch.get_index()), phase(), touch.get_position()),
        button @ InputEventMouseButton => {
            let left = button.get_button_index() == MouseButton::LEFT;
            (Source::Mouse, left.then(phase)?, button.get_position())
        },
        _ => return None,
    };
    position
        .is_finite()
        .then_some((source, phase, vec2(position)))
}

/// Has presses on an item's node start gestures.
pub fn listen_to(node: &mut Gd<Control>) {
    let id = node.instance_id();
    let on_input = move |arguments: &[&Variant]| {
        if let Some(Ok(event)) = arguments
            .first()
            .map(|event| event.try_to::<Gd<InputEvent>>())
            && let Some((source, Phase::Down, local)) = read(&event)
            && let Ok(node) = Gd::<Control>::try_from_instance_id(id)
            && let Some(item) = ItemRef::of(&node)
            && let Some(stage) = item.stage()
        {
            stage.press(
                &item,
                source,
                geometry::to_viewport(&node).transform_point2(local),
            );
        }
    };
    node.connect(
        &names::name("gui_input"),
        &Callable::from_fn("press", on_input),
    );
}

/// Taps that are held back in case a second follows, each with its deadline.
#[derive(Default)]
pub(super) struct Taps(RefCell<Vec<(ItemRef, f64)>>);

impl Taps {
    pub fn are_waiting(&self) -> bool {
        !self.0.borrow().is_empty()
    }

    /// Says whether there was one.
    pub fn forget(&self, item: &ItemRef) -> bool {
        self.0
            .borrow_mut()
            .extract_if(.., |(tapped, _)| tapped == item)
            .count()
            > 0
    }
}

/// Posts a tap on the item and on its pool.
pub(super) fn post_tap(item: &ItemRef, double: bool) {
    item.post(if double { "double_tapped" } else { "tapped" }, &[]);
    if let Some(pool) = item.pool() {
        pool.post(
            if double {
                "item_double_tapped"
            } else {
                "item_tapped"
            },
            &[item.to_variant()],
        );
    }
}

impl Stage {
    fn press(&self, item: &ItemRef, source: Source, position: Vec2) {
        let item = item
            .pool()
            .map_or_else(|| item.clone(), |pool| pool.pressed(item));
        if self.grip_of(source).is_none() && item.is_interactive() && !self.is_gripped(&item) {
            self.grip(&item, source, position);
        }
    }

    /// Says whether it was a pointer's event.
    pub(super) fn pointer_event(&self, event: &Gd<InputEvent>) -> bool {
        let Some((source, phase, position)) = read(event) else {
            return false;
        };
        self.notice_pointer(source, position, phase == Phase::Down);
        if phase == Phase::Down {
            // Another finger must reach the table.
            self.overlay
                .get()
                .inspect(|overlay| overlay.set_shielded(false));
            // A press ends a pick-up by key, and a gesture whose release never came.
            [source, Source::Keys]
                .iter()
                .filter_map(|&source| self.grip_of(source))
                .for_each(|grip| self.cancel(&grip));
        }
        let Some(grip) = self.grip_of(source) else {
            return true;
        };
        if phase == Phase::Canceled || !self.is_sound(&grip) {
            self.cancel(&grip);
            return true;
        }
        let mut press = grip.press.get();
        let starts = press.moved(self.clock.get(), self.frame.get(), position);
        grip.press.set(press);
        if starts {
            self.start_drag(&grip);
        }
        if phase == Phase::Up && self.grip_of(source).is_some() {
            let inside = self.viewport().is_some_and(|view| {
                view.get_visible_rect()
                    .grow(1.0)
                    .contains_point(vector2(position))
            });
            match press.release(self.clock.get(), self.frame.get()) {
                Release::Tap if !grip.is_long_press(self.clock.get()) => self.tap(&grip),
                Release::Drop(velocity) if inside && grip.is_dragging() => {
                    self.release(&grip, velocity)
                }
                _ => self.cancel(&grip),
            }
        }
        true
    }

    fn tap(&self, grip: &Rc<Grip>) {
        let item = &grip.lead;
        signal_queue::change(|| {
            self.let_go(grip, State::IDLE);
            let window = f64::from(item.double_tap_window.get());
            if self.taps.forget(item) {
                post_tap(item, true);
            } else if window > 0.0 {
                self.taps
                    .0
                    .borrow_mut()
                    .push((item.clone(), self.clock.get() + window));
            } else {
                post_tap(item, false);
            }
        });
    }

    /// Reports the taps that no second press followed in time.
    pub(super) fn report_taps(&self) {
        let is_due = |(item, deadline): &mut (ItemRef, f64)| {
            *deadline <= self.clock.get() && !self.is_gripped(item)
        };
        let due: Vec<_> = self.taps.0.borrow_mut().extract_if(.., is_due).collect();
        for (item, _) in due.iter().filter(|(item, _)| item.is_interactive()) {
            signal_queue::change(|| post_tap(item, false));
        }
    }
}
