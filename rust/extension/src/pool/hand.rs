//! `Hand`: a fan shaped by two curves.

use std::cell::Cell;

use baize_table::{Fan, Pose};
use glam::Vec2;
use godot::classes::object::ConnectFlags;
use godot::classes::{Control, Curve, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::layout::{Defaults, HOOK, Shape};
use super::{Facing, PoolRef};
use crate::class::Shared;
use crate::item::{Card, ItemRef};
use crate::{script, signal_queue};

struct Curves {
    rotation_curve: WatchedCurve,
    height_curve: WatchedCurve,
    max_spacing: Cell<f32>,
    mirrored: Cell<bool>,
    keeps_fan_inside: Cell<bool>,
}

/// A curve, and the one that the pool was last told to follow.
#[derive(Default)]
struct WatchedCurve {
    curve: Shared<Option<Gd<Curve>>>,
    watched: Shared<Option<Gd<Curve>>>,
}

impl WatchedCurve {
    fn get(&self) -> Option<Gd<Curve>> {
        self.curve.get()
    }

    fn set(&self, curve: Option<Gd<Curve>>) {
        self.curve.set(curve);
    }

    fn sample(&self, ratio: f32) -> f32 {
        let sample = |curve: Gd<Curve>| {
            curve.sample(curve.get_min_domain() + ratio * curve.get_domain_range())
        };
        self.get().map_or(0.0, sample)
    }

    fn watch(&self, on_change: &Callable) {
        if let Some(mut old) = self.watched.replace(self.get()) {
            old.disconnect("changed", on_change);
        }
        if let Some(mut new) = self.get() {
            // Counted, because one curve may be both of the hand's.
            new.connect_flags("changed", on_change, ConnectFlags::REFERENCE_COUNTED);
        }
    }
}

impl Default for Curves {
    fn default() -> Self {
        Self {
            rotation_curve: WatchedCurve::default(),
            height_curve: WatchedCurve::default(),
            max_spacing: Cell::new(70.0),
            mirrored: Cell::new(false),
            keeps_fan_inside: Cell::new(false),
        }
    }
}

impl Shape for Curves {
    fn defaults(&self) -> Defaults {
        Defaults {
            size: Some(Vec2::new(560.0, 160.0)),
            reorderable: true,
            previews: 6,
            slots: None,
        }
    }

    fn pose(&self, item: &ItemRef, index: usize, count: usize, size: Vec2) -> Pose {
        let fan = Fan {
            room: size.x - item.size().x,
            max_spacing: self.max_spacing.get(),
            mirrored: self.mirrored.get(),
        };
        let curves = |ratio| {
            (
                self.height_curve.sample(ratio),
                self.rotation_curve.sample(ratio),
            )
        };
        match self.keeps_fan_inside.get() {
            true => fan.pose_within((index, count), (item.size(), size), curves),
            false => fan.pose(index, count, curves),
        }
    }

    fn warning(&self) -> Option<&'static str> {
        let spins = [0.0, 1.0]
            .iter()
            .any(|&end| self.rotation_curve.sample(end).abs() > 3.2);
        spins.then_some("Rotation Curve is in radians, not degrees: 0.3 is about 17 degrees.")
    }
}

impl PoolRef {
    /// Whether its items run from side to side along a hand's curves.
    pub fn is_fan(&self) -> bool {
        self.is_alive()
            && self.node.is_dynamic_class_of::<Hand>()
            && !script::has_hook(&self.node, HOOK)
    }

    fn watch_curves(&self) {
        let hand = self.node().cast::<Hand>();
        let curves = Hand::parts(&hand).own;
        // A method and not a closure, so that the connection survives a reload of the library.
        let on_change = hand.callable("update_target_positions");
        curves.rotation_curve.watch(&on_change);
        curves.height_curve.watch(&on_change);
        self.changed();
    }
}

pool_class! {
    /// A fan of cards, shaped by two curves and reordered by dragging.
    ///
    /// The curves are sampled from their start for the first card to their end for the last. Ready ones are in `addons/baize/curves`; with none the hand is a straight row. It has every member of `Pool` and is in the group `baize_pools`, but `hand is Pool` is false.
    Hand(Curves) {
        settings {
            /// Each card's rotation along the fan, in radians.
            #[export]
            rotation_curve: Option<Gd<Curve>> = [own, get_rotation_curve, set_rotation_curve, watch_curves];
            /// How far each card is raised along the fan, in pixels.
            #[export]
            height_curve: Option<Gd<Curve>> = [own, get_height_curve, set_height_curve, watch_curves];
            /// The distance between cards. They lie closer where that would not fit its width.
            #[export(range = (0.0, 300.0, 1.0, or_greater, suffix = "px"))]
            max_spacing: f32 = [own, get_max_spacing, set_max_spacing, changed];
            /// For the far seat: the fan opens downwards and runs from the right, and the cards stay upright.
            #[export]
            mirrored: bool = [own, is_mirrored, set_mirrored, changed];
            /// Whether the corners of its leaning cards stay in its rectangle. The fan closes up to fit the width, and flattens to fit the height.
            #[export]
            keeps_fan_inside: bool = [own, get_keeps_fan_inside, set_keeps_fan_inside, changed];
        }
        fields {}
        methods {}
        virtuals {}
    }
}
