//! A player's hold on an item, from the pick-up to the drop, whatever they play with.

use std::cell::Cell;
use std::rc::Rc;

use baize_table::{Pose, Press};
use glam::{Affine2, Vec2};
use godot::classes::Input;
use godot::global::MouseButton;
use godot::prelude::*;

use super::Stage;
use super::landing::{Landing, Spot};
use crate::class::Shared;
use crate::geometry::{inverse, vector2};
use crate::item::{DragMode, ItemRef, State};
use crate::pool::PoolRef;
use crate::signal_queue;

const LONG_PRESS: f64 = 0.45;
/// How often a drag asks the pools again, for their highlights. A drop always asks afresh.
const ASK_EVERY: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Mouse,
    Finger(i32),
    Keys,
}

pub(super) struct Grip {
    pub source: Source,
    /// The item that was pressed.
    pub lead: ItemRef,
    /// All that is held, in its pool's order. Empty if `lead` can only be tapped.
    pub group: Vec<ItemRef>,
    pub from: Option<PoolRef>,
    pub press: Cell<Press>,
    /// Where the player points, in the viewport.
    pub pointer: Cell<Vec2>,
    /// The other pools that would accept the group.
    pub accepting: Shared<Vec<PoolRef>>,
    pub target: Shared<Option<Spot>>,
    /// Each member's centre as seen from the point that is held, in the lead's own space.
    offsets: Vec<Vec2>,
    started: f64,
    asked: Cell<f64>,
    dragging: Cell<bool>,
    /// The engine knew the button to be down, so it will know if the release goes astray.
    button_was_down: bool,
}

impl Grip {
    pub fn is_dragging(&self) -> bool {
        self.dragging.get()
    }

    pub fn aims(&self) -> bool {
        self.lead.drag_mode.get() == DragMode::AIM
    }

    /// Whether it has asked for the enlarged view.
    pub fn is_long_press(&self, now: f64) -> bool {
        !self.is_dragging() && self.lead.zoom_scale.get() > 1.0 && now - self.started >= LONG_PRESS
    }

    /// Where the player has each member, in the space of their parent: upright on the screen.
    fn poses(&self) -> Option<impl Iterator<Item = Pose>> {
        let to_parent = inverse(self.lead.parent_to_viewport())?;
        let down = to_parent.transform_vector2(Vec2::Y);
        let rotation = (-down.x).atan2(down.y);
        let pointer = to_parent.transform_point2(self.pointer.get());
        let scale = Vec2::splat(if self.from.is_some() {
            1.0
        } else {
            self.lead.node().get_scale().y
        });
        let turn = Vec2::from_angle(rotation);
        Some(self.offsets.iter().map(move |&offset| Pose {
            centre: pointer + turn.rotate(offset * scale),
            rotation,
            scale,
        }))
    }

    /// From the centre of the group's first item to the viewport. It is where the player has
    /// it and not where it lags, so a quick drop is not lost.
    pub fn held_transform(&self) -> Option<Affine2> {
        let pose = self.poses().filter(|_| !self.aims())?.next()?;
        Some(self.lead.parent_to_viewport() * pose.to_affine())
    }

    /// Points at another spot, and tells the pools and the lead.
    pub fn set_target(&self, new: Option<Spot>) {
        let pool = |spot: &Option<Spot>| spot.as_ref().map(|spot| spot.pool.clone());
        let old = pool(&self.target.replace(new.clone()));
        if old != pool(&new) {
            old.inspect(|old| old.set_gap(&self.group, None));
            self.lead.post(
                "drop_target_changed",
                &[pool(&new).map_or_else(Variant::nil, |pool| pool.to_variant())],
            );
        }
        new.inspect(|spot| spot.pool.set_gap(&self.group, Some(spot.index)));
    }
}

impl Stage {
    pub(super) fn grip_of(&self, source: Source) -> Option<Rc<Grip>> {
        self.grips
            .borrow()
            .iter()
            .find(|grip| grip.source == source)
            .cloned()
    }

    pub(super) fn is_gripped(&self, item: &ItemRef) -> bool {
        self.grips
            .borrow()
            .iter()
            .any(|grip| grip.lead == *item || grip.group.contains(item))
    }

    /// Takes hold of an item at `position` in the viewport.
    pub(super) fn grip(&self, lead: &ItemRef, source: Source, position: Vec2) -> Option<Rc<Grip>> {
        let from = lead.pool();
        let mut group = match &from {
            _ if !lead.can_take() => Vec::new(),
            Some(pool) => pool.drag_group(lead),
            None => vec![lead.clone()],
        };
        if group.iter().any(|item| self.is_gripped(item)) {
            group.clear();
        }
        // The hooks may have done anything.
        let to_lead = (lead.is_interactive() && lead.pool() == from)
            .then(|| inverse(lead.to_viewport()))??;
        let offset =
            |item: &ItemRef| to_lead.transform_vector2(item.to_viewport().translation - position);
        let now = self.clock.get();
        let grip = Rc::new(Grip {
            source,
            lead: lead.clone(),
            offsets: group.iter().map(offset).collect(),
            group,
            from,
            press: Cell::new(Press::new(now, position, lead.drag_threshold.get())),
            pointer: Cell::new(position),
            accepting: Shared::default(),
            target: Shared::default(),
            started: now,
            asked: Cell::new(f64::MIN),
            dragging: Cell::new(false),
            button_was_down: source == Source::Mouse && is_button_down(),
        });
        self.grips.borrow_mut().push(grip.clone());
        self.wake();
        signal_queue::change(|| {
            for item in &grip.group {
                item.enter(State::HOLDING);
            }
        });
        Some(grip)
    }

    /// Whether the hold still stands. Scripts move, free, hide and pause things at any time.
    pub(super) fn is_sound(&self, grip: &Rc<Grip>) -> bool {
        let in_place =
            |item: &ItemRef| item.stage().as_ref() == Some(self) && item.pool() == grip.from;
        !self.lost_focus.get()
            && self
                .grips
                .borrow()
                .iter()
                .any(|other| Rc::ptr_eq(other, grip))
            && in_place(&grip.lead)
            && grip.lead.is_interactive()
            && grip
                .group
                .iter()
                .all(|item| in_place(item) && item.state() == State::HOLDING)
    }

    pub(super) fn start_drag(&self, grip: &Rc<Grip>) {
        if grip.group.is_empty() {
            return self.cancel(grip);
        }
        grip.dragging.set(true);
        self.taps.forget(&grip.lead);
        signal_queue::change(|| grip.lead.post("drag_started", &[]));
    }

    /// The grips' part of a frame.
    pub(super) fn follow_grips(&self) {
        for grip in self.grips() {
            if !self.is_sound(&grip) || (grip.button_was_down && !is_button_down()) {
                self.cancel(&grip);
            } else if grip.is_dragging() {
                signal_queue::change(|| self.follow(&grip));
            }
        }
        self.lost_focus.set(false);
    }

    fn follow(&self, grip: &Rc<Grip>) {
        if self.clock.get() - grip.asked.get() >= ASK_EVERY {
            grip.asked.set(self.clock.get());
            grip.accepting.set(self.accepting_pools(grip));
        }
        let target = if grip.source == Source::Keys {
            self.follow_keys(grip)
        } else {
            grip.pointer.set(grip.press.get().position());
            let accepting = grip.accepting.get();
            self.landing(grip, Vec2::ZERO, |pool| accepting.contains(pool))
                .into_spot()
        };
        if !self.is_sound(grip) {
            return;
        }
        grip.set_target(target);
        if let Some(poses) = grip.poses().filter(|_| !grip.aims()) {
            grip.group
                .iter()
                .zip(poses)
                .for_each(|(item, pose)| item.carry_to(pose));
        }
    }

    /// Ends a pointer's drag at its last position.
    pub(super) fn release(&self, grip: &Rc<Grip>, velocity: Vec2) {
        grip.pointer.set(grip.press.get().position());
        let landing = self.landing(grip, velocity, |pool| pool.can_accept(&grip.group));
        self.land(grip, landing);
    }

    pub(super) fn land(&self, grip: &Rc<Grip>, landing: Landing) {
        if !self.is_sound(grip) {
            return self.cancel(grip);
        }
        signal_queue::change(|| {
            let lead = &grip.lead;
            self.let_go(
                grip,
                if matches!(landing, Landing::Flung(..)) {
                    State::FLINGING
                } else {
                    State::MOVING
                },
            );
            match &landing {
                Landing::Flung(_, velocity) => {
                    lead.post("flung", &[vector2(*velocity).to_variant()])
                }
                Landing::Refused(pool) => pool.post("drop_refused", &[lead.to_variant()]),
                _ => {}
            }
            let taker = landing
                .into_spot()
                .filter(|spot| spot.pool.receive(&grip.group, Some(spot.index)));
            lead.post(
                "drag_ended",
                &[taker.map_or_else(Variant::nil, |spot| spot.pool.to_variant())],
            );
        });
    }

    /// Ends a hold with nothing dropped.
    pub(super) fn cancel(&self, grip: &Rc<Grip>) {
        signal_queue::change(|| {
            if !self.let_go(
                grip,
                if grip.is_dragging() {
                    State::MOVING
                } else {
                    State::IDLE
                },
            ) {
                return;
            }
            for item in grip.group.iter().filter(|item| item.stage().is_some()) {
                if !item.node().can_process() || !item.node().is_visible_in_tree() {
                    item.jump_home();
                }
            }
            if grip.is_dragging() {
                grip.lead.post("drag_ended", &[Variant::nil()]);
            }
        });
    }

    /// Forgets a grip and puts its items in the state `next`. False if it was over already.
    pub(super) fn let_go(&self, grip: &Rc<Grip>, next: State) -> bool {
        let held = self
            .grips
            .borrow_mut()
            .extract_if(.., |other| Rc::ptr_eq(other, grip))
            .count()
            > 0;
        if held {
            grip.set_target(None);
            for item in &grip.group {
                item.leave(State::HOLDING, next);
            }
            self.wake();
        }
        held
    }
}

fn is_button_down() -> bool {
    Input::singleton().is_mouse_button_pressed(MouseButton::LEFT)
}
