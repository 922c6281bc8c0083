//! How an item stands out: hovered, selected, at the front of its pool, or enlarged.
//!
//! All of this is drawn, and is no part of the node's transform.

use std::cell::{Cell, RefCell};

use baize_table::{Pose, ease, inverse};
use glam::{Affine2, Vec2};

use super::sharp_text::SharpText;
use super::{ItemRef, Report, State};
use crate::class::Shared;
use crate::geometry::{self, vec2};
use godot::prelude::*;

/// A raised item rises this many times as far as a hovered one.
const RAISED: f32 = 2.6;

/// Each runs from 0 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lift {
    rise: f32,
    growth: f32,
    selection: f32,
    front: f32,
    pub height: f32,
    pub zoom: f32,
}

impl Lift {
    pub fn moves_it(self) -> bool {
        self.rise + self.growth + self.selection + self.front + self.zoom > 0.0
    }
}

/// From the node's own space to where a lifted item is.
#[derive(Clone, Copy)]
pub(super) struct Lifts {
    /// Where it goes back to when the player looks away.
    pub resting: Affine2,
    pub risen: Affine2,
    /// This is further than `risen` in the enlarged view.
    pub drawn: Affine2,
}

#[derive(Default)]
pub(super) struct Emphasis {
    pub lift: Cell<Lift>,
    pub focused: Cell<bool>,
    zoomed: Cell<bool>,
    /// A game has it stand out of its pool.
    raised: Cell<bool>,
    selected: Cell<bool>,
    selection_rise: Cell<f32>,
    noticed: Cell<bool>,
    /// The host that is noticed for its sake.
    noticed_host: Shared<Option<ItemRef>>,
    in_front: Cell<bool>,
    /// While it is dragged or aimed: what the arrow points at, if anything.
    pub drag: Cell<Option<Option<InstanceId>>>,
    pub sharp_text: RefCell<Option<Box<SharpText>>>,
}

impl ItemRef {
    fn mark(&self, flag: &Cell<bool>, on: bool) -> bool {
        let changed = flag.replace(on) != on;
        if changed {
            self.wake();
        }
        changed
    }

    pub fn set_focused(&self, focused: bool) {
        self.mark(&self.emphasis.focused, focused);
        self.redraw();
    }

    pub fn set_zoomed(&self, zoomed: bool) {
        self.mark(&self.emphasis.zoomed, zoomed);
    }

    pub fn set_raised(&self, raised: bool) {
        self.mark(&self.emphasis.raised, raised);
    }

    /// Its pool says how far it rises while it is selected.
    pub fn set_selected(&self, rise: Option<f32>) {
        rise.inspect(|&rise| self.emphasis.selection_rise.set(rise));
        if self.mark(&self.emphasis.selected, rise.is_some()) && self.is_alive() {
            self.node().queue_accessibility_update();
        }
        if self.is_lifted() {
            self.wake();
        }
    }

    pub fn is_selected(&self) -> bool {
        self.emphasis.selected.get()
    }

    /// Its host stays lifted with it, or it would slip from under the pointer.
    pub fn set_noticed(&self, noticed: bool) {
        if self.mark(&self.emphasis.noticed, noticed) {
            self.report(Report::Noticed(noticed));
            let host = self.host().filter(|_| noticed);
            let old = self.emphasis.noticed_host.replace(host.clone());
            old.or(host).inspect(|host| host.set_noticed(noticed));
        }
    }

    pub fn set_in_front(&self, in_front: bool) {
        // The engine puts it back among its siblings whenever their order changes.
        if self.mark(&self.emphasis.in_front, in_front) || in_front {
            self.present_order();
        }
    }

    pub fn is_in_front(&self) -> bool {
        self.emphasis.in_front.get()
    }

    /// Whether the player has hold of it, or is looking at it.
    pub(super) fn has_attention(&self) -> bool {
        matches!(self.state(), State::HOLDING | State::HOVERING)
            || self.emphasis.focused.get()
            || self.emphasis.noticed.get()
    }

    /// Whether the player is looking at it, and not moving or aiming it.
    pub fn is_studied(&self) -> bool {
        self.has_attention() && !self.is_carried() && self.emphasis.drag.get().is_none()
    }

    /// The player drags or aims it, until the hold ends.
    pub fn set_dragged(&self, target: Option<InstanceId>) {
        if self.state() == State::HOLDING {
            self.emphasis.drag.set(Some(target));
        }
    }

    pub fn aimed_at(&self) -> Option<InstanceId> {
        self.emphasis.drag.get().flatten()
    }

    /// The bounds of its picture in the viewport. It must be in the tree.
    pub fn drawn_rect(&self) -> Rect2 {
        let lift = self.lifts().map_or(Affine2::IDENTITY, |it| it.drawn);
        let placed = geometry::transform(geometry::to_viewport(&self.node) * lift);
        placed * Rect2::new(Vector2::ZERO, self.node.get_size())
    }

    pub(super) fn is_lifted(&self) -> bool {
        self.emphasis.lift.get() != Lift::default()
    }

    /// How much larger it is drawn, or is about to be.
    pub(super) fn enlargement(&self) -> f32 {
        let lift = self.emphasis.lift.get();
        let factor = |applies: bool, scale: f32| if applies { scale.max(1.0) } else { 1.0 };
        factor(
            self.has_attention() || lift.growth > 0.0,
            self.hover_scale.get(),
        ) * factor(
            self.emphasis.zoomed.get() || lift.zoom > 0.0,
            self.zoom_scale.get(),
        )
    }

    /// Says whether it has got as high or as low as it should.
    pub(super) fn ease_lift(&self, blend: f32) -> bool {
        let emphasis = &self.emphasis;
        let (noticed, in_place) = (self.has_attention(), !self.is_carried());
        let target = Lift {
            rise: match emphasis.raised.get() {
                true if in_place => RAISED,
                _ => f32::from(noticed && in_place),
            },
            growth: f32::from(noticed),
            selection: f32::from(self.is_selected() && in_place),
            front: f32::from(self.is_in_front() && in_place),
            height: match (self.state() == State::HOLDING, self.is_crossing(), noticed) {
                (true, ..) => 1.0,
                (_, true, _) => 0.6,
                (.., true) => 0.3,
                _ => 0.0,
            },
            zoom: f32::from(emphasis.zoomed.get()),
        };
        let now = emphasis.lift.get();
        emphasis.lift.set(Lift {
            rise: ease(now.rise, target.rise, blend),
            growth: ease(now.growth, target.growth, blend),
            selection: ease(now.selection, target.selection, blend),
            front: ease(now.front, target.front, blend),
            height: ease(now.height, target.height, blend),
            zoom: ease(now.zoom, target.zoom, blend),
        });
        emphasis.lift.get() == target
    }

    fn with_selection(&self, pose: Pose) -> Pose {
        let rise = self.emphasis.selection_rise.get() * self.emphasis.lift.get().selection;
        pose.then(Pose::at(Vec2::NEG_Y * rise))
    }

    /// Where it is drawn when it is laid out at `pose`, but for the enlarged view.
    pub(super) fn risen(&self, pose: Pose) -> Pose {
        let lift = self.emphasis.lift.get();
        let mut pose = self.with_selection(pose).then(Pose {
            centre: Vec2::NEG_Y * self.hover_lift.get() * lift.rise,
            rotation: 0.0,
            scale: Vec2::splat(1.0 + (self.hover_scale.get() - 1.0) * lift.growth),
        });
        if lift.front > 0.0 {
            let to_viewport = self.parent_to_viewport();
            if let Some(back) = inverse(to_viewport) {
                let seen = Pose::from_affine(to_viewport * pose.to_affine());
                let upright = self.in_view(Pose {
                    rotation: 0.0,
                    ..seen
                });
                pose = pose.towards(Pose::from_affine(back * upright.to_affine()), lift.front);
            }
        }
        pose.then(self.own_pose())
    }

    /// Moves an upright pose in the viewport until all of the item shows.
    fn in_view(&self, pose: Pose) -> Pose {
        let view = vec2(self.node.get_viewport_rect().size);
        let half = self.size() * pose.scale.abs() / 2.0;
        let centre = pose.centre.min(view - half).max(half);
        Pose { centre, ..pose }
    }

    /// From its centre to that of its picture in the viewport, while it is in front.
    pub fn front_lift(&self) -> Option<Vec2> {
        let pose = self.is_in_front().then(|| self.read_pose())?;
        let way = self.risen(pose).centre - pose.then(self.own_pose()).centre;
        Some(self.parent_to_viewport().transform_vector2(way))
    }

    /// Where the middle of its picture is in the viewport.
    pub fn drawn_centre(&self) -> Vec2 {
        let centre = self.risen(self.read_pose()).centre;
        self.parent_to_viewport().transform_point2(centre)
    }

    pub(super) fn lifts(&self) -> Option<Lifts> {
        let lift = self.emphasis.lift.get();
        if !lift.moves_it() || self.animator().is_none() {
            return None;
        }
        let (pose, parent) = (self.read_pose(), self.parent_to_viewport());
        let corner = Affine2::from_translation(self.size() / -2.0);
        let placed = |pose: Pose| parent * pose.to_affine();
        let back = inverse(placed(pose.then(self.own_pose())) * corner)?;
        let risen = placed(self.risen(pose));
        let lifts = Lifts {
            resting: back * placed(self.with_selection(pose).then(self.own_pose())) * corner,
            risen: back * risen * corner,
            drawn: back * self.enlarge(risen, lift.zoom) * corner,
        };
        lifts.drawn.is_finite().then_some(lifts)
    }

    /// Moves a transform by `zoom` towards the enlarged view: upright, clear of a finger, and
    /// inside the viewport.
    pub(super) fn enlarge(&self, placed: Affine2, zoom: f32) -> Affine2 {
        if zoom == 0.0 {
            return placed;
        }
        let pose = Pose::from_affine(placed);
        let view = vec2(self.node.get_viewport_rect().size);
        let scale = (pose.scale.y * self.zoom_scale.get()).min((view / self.size()).min_element());
        let above = f32::from(self.state() == State::HOLDING) * self.size().y * scale / 2.0;
        let enlarged = self.in_view(Pose {
            centre: pose.centre - Vec2::Y * above,
            rotation: 0.0,
            scale: Vec2::splat(scale),
        });
        pose.towards(enlarged, zoom).to_affine()
    }
}
