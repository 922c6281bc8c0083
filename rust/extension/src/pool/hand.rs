//! `Hand`: a fan shaped by two curves.

use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, PI};

use baize_table::{Fan, Pose, Rows};
use glam::Vec2;
use godot::classes::object::ConnectFlags;
use godot::classes::{Control, Curve, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::shape::{Defaults, Place, Shape};
use super::{Facing, PoolRef};
use crate::class::Shared;
use crate::enums::script_enum;
use crate::item::{Card, ItemRef};
use crate::signal_queue;

script_enum! {
    TableSide: Some("Hand.TableSide"), "TABLE_SIDE_" {
        BOTTOM = 0, "Bottom";
        LEFT = 1, "Left";
        TOP = 2, "Top";
        RIGHT = 3, "Right";
    }
}

struct Curves {
    rotation_curve: WatchedCurve,
    height_curve: WatchedCurve,
    max_spacing: Cell<f32>,
    mirrored: Cell<bool>,
    keeps_fan_inside: Cell<bool>,
    curves_follow_width: Cell<bool>,
    table_side: Cell<TableSide>,
    max_fan_rows: Cell<i64>,
    row_wrap_spacing: Cell<f32>,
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
            curves_follow_width: Cell::new(false),
            table_side: Cell::default(),
            max_fan_rows: Cell::new(1),
            row_wrap_spacing: Cell::new(36.0),
        }
    }
}

impl Curves {
    /// As the hand's own player sees them.
    fn rows(&self, Place { item, bounds, .. }: Place) -> Rows {
        Rows {
            most: usize::try_from(self.max_fan_rows.get()).unwrap_or(1),
            least_spacing: self.row_wrap_spacing.get(),
            item,
            bounds: if self.axis() == Vec2::X {
                bounds
            } else {
                Vec2::new(bounds.y, bounds.x)
            },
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

    fn pose(&self, place: Place) -> Pose {
        let at = self.rows(place).place(place.index, place.count);
        let fan = Fan {
            room: at.bounds.x - place.item.x,
            max_spacing: self.max_spacing.get(),
            mirrored: self.mirrored.get(),
            is_proportional: self.curves_follow_width.get(),
        };
        let curves = |ratio| {
            (
                self.height_curve.sample(ratio),
                self.rotation_curve.sample(ratio),
            )
        };
        let mut pose = match self.keeps_fan_inside.get() {
            true => fan.pose_within((at.index, at.count), (place.item, at.bounds), curves),
            false => fan.pose(at.index, at.count, curves),
        };
        pose.centre.y += at.drop;
        match self.table_side.get() {
            TableSide::LEFT => pose.turned(FRAC_PI_2),
            TableSide::TOP => pose.turned(PI),
            TableSide::RIGHT => pose.turned(-FRAC_PI_2),
            _ => pose,
        }
    }

    fn axis(&self) -> Vec2 {
        match self.table_side.get() {
            TableSide::LEFT | TableSide::RIGHT => Vec2::Y,
            _ => Vec2::X,
        }
    }

    fn is_fan(&self, place: Place) -> bool {
        self.rows(place).needed(place.count) == 1
    }

    fn stays_inside(&self) -> bool {
        self.keeps_fan_inside.get()
    }

    fn warning(&self) -> Option<&'static str> {
        let spins = [0.0, 1.0]
            .iter()
            .any(|&end| self.rotation_curve.sample(end).abs() > 3.2);
        spins.then_some("Rotation Curve is in radians, not degrees: 0.3 is about 17 degrees.")
    }
}

impl PoolRef {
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
    Hand or BaizeHand(Curves) {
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
            /// Whether a fan that does not fill its width follows only the middle of its curves, so that two cards lean a little and thirteen a lot.
            #[export]
            curves_follow_width: bool = [own, get_curves_follow_width, set_curves_follow_width, changed];
            /// Where its player sits: `TABLE_SIDE_BOTTOM`, `TABLE_SIDE_LEFT`, `TABLE_SIDE_TOP` or `TABLE_SIDE_RIGHT`. The fan and its cards are turned to face that side, within the same rectangle.
            #[export]
            table_side: TableSide = [own, get_table_side, set_table_side, changed];
            /// The most rows that it wraps into, when its cards would lie closer than `row_wrap_spacing`. Later rows overlap earlier ones, and show at least three tenths of them.
            #[export(range = (1.0, 6.0, 1.0, or_greater))]
            max_fan_rows: i64 = [own, get_max_fan_rows, set_max_fan_rows, changed];
            /// The narrowest strip of a card that it shows before it begins another row.
            #[export(range = (1.0, 300.0, 1.0, or_greater, suffix = "px"))]
            row_wrap_spacing: f32 = [own, get_row_wrap_spacing, set_row_wrap_spacing, changed];
        }
        fields {}
        methods {}
        virtuals {}
    }
}
