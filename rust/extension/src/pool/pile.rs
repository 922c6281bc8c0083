//! `Pile`: a deck, a discard heap or a cascade.

use std::cell::Cell;

use baize_table::{Depth, Pose, Stack};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::fittings::Extras;
use super::shape::{Defaults, Place, Refill, Shape};
use super::{Facing, PoolRef};
use crate::geometry::vec2;
use crate::item::{Card, DEFAULT_SIZE, ItemRef};
use crate::link::LinkCell;
use crate::signal_queue;

struct Stacking {
    stack_offset: Cell<Vector2>,
    max_spread: Cell<f32>,
    jitter: Cell<f32>,
    shows_item_count: Cell<bool>,
    shows_empty_outline: Cell<bool>,
    takes_empty_taps: Cell<bool>,
    refill_pool: LinkCell<Control>,
    refill_shuffles: Cell<bool>,
    refill_leaves: Cell<i64>,
}

impl Default for Stacking {
    fn default() -> Self {
        Self {
            stack_offset: Cell::new(Vector2::new(0.0, -0.25)),
            max_spread: Cell::new(0.0),
            jitter: Cell::new(0.0),
            shows_item_count: Cell::new(false),
            shows_empty_outline: Cell::new(false),
            takes_empty_taps: Cell::new(false),
            refill_pool: LinkCell::default(),
            refill_shuffles: Cell::new(true),
            refill_leaves: Cell::new(0),
        }
    }
}

impl Stacking {
    fn stack(&self) -> Stack {
        Stack {
            offset: vec2(self.stack_offset.get()),
            max_spread: self.max_spread.get(),
            jitter: self.jitter.get(),
        }
    }
}

impl Shape for Stacking {
    fn defaults(&self) -> Defaults {
        Defaults {
            size: Some(DEFAULT_SIZE),
            previews: 12,
            ..Defaults::default()
        }
    }

    fn pose(&self, place: Place) -> Pose {
        let stack = self.stack();
        let mut pose = stack.pose(place.index, place.count, place.seed);
        if !stack.is_tight() {
            // A cascade starts at the edge that it runs away from, so the sensor can cover it.
            let away = Vec2::select(
                stack.offset.abs().cmpge(Vec2::ONE),
                stack.offset.signum(),
                Vec2::ZERO,
            );
            pose.centre -= away * (place.bounds - place.item).max(Vec2::ZERO) / 2.0;
        }
        pose
    }

    fn depth(&self, index: usize, count: usize) -> Depth {
        self.stack().depth(index, count)
    }

    fn gives_only_its_top(&self) -> bool {
        true
    }

    fn is_tight(&self) -> bool {
        self.stack().is_tight()
    }

    fn axis(&self) -> Vec2 {
        let offset = self.stack_offset.get().abs();
        if offset.x > offset.y {
            Vec2::X
        } else {
            Vec2::Y
        }
    }

    fn refill(&self) -> Option<Refill> {
        Some(Refill {
            from: PoolRef::of(&self.refill_pool.get()?)?,
            shuffles: self.refill_shuffles.get(),
            leaves: usize::try_from(self.refill_leaves.get()).unwrap_or(0),
        })
    }

    fn extras(&self) -> Extras {
        Extras {
            count: self.shows_item_count.get(),
            outline: self.shows_empty_outline.get(),
            button: self.takes_empty_taps.get(),
        }
    }

    fn warning(&self) -> Option<&'static str> {
        let is_stray = self.refill_pool.get().is_some() && self.refill().is_none();
        is_stray.then_some("Refill Pool must be a pool, a hand, a pile or a grid.")
    }
}

impl PoolRef {
    fn refill_pool_changed(&self) {
        if let Some(warning) = self.shape.warning().filter(|_| !crate::script::in_editor()) {
            godot_error!("{}: {warning}", self.describe());
        }
        self.changed();
    }
}

pool_class! {
    /// Items on top of one another: a deck, a discard heap or a cascade.
    ///
    /// Players take only the top item, unless its script has `_can_take` or `_get_drag_group`. It has every member of `Pool` and is in the group `baize_pools`, but `pile is Pool` is false.
    Pile or BaizePile(Stacking) {
        settings {
            /// From each item to the next. Under 4 pixels it is a stack: centred, with its buried items not drawn. From 4 on it is a cascade, which starts at the pool's edge.
            #[export(range = (-200.0, 200.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            stack_offset: Vector2 = [own, get_stack_offset, set_stack_offset, changed];
            /// The furthest that the top item lies from the bottom one; a longer pile closes up. 0 for no limit.
            #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
            max_spread: f32 = [own, get_max_spread, set_max_spread, changed];
            /// How untidy it is: each item strays by up to this many pixels and degrees, always in the same way.
            #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "px, °"))]
            jitter: f32 = [own, get_jitter, set_jitter, changed];
            /// Whether a badge at its foot says how many items it holds.
            #[export]
            shows_item_count: bool = [own, get_shows_item_count, set_shows_item_count, changed];
            /// Whether the place of its first item is outlined while it is empty.
            #[export]
            shows_empty_outline: bool = [own, get_shows_empty_outline, set_shows_empty_outline, changed];
            /// Whether it takes taps and the focus while it is empty, and sends `tapped_while_empty`.
            #[export]
            takes_empty_taps: bool = [own, get_takes_empty_taps, set_takes_empty_taps, changed];

            /// The pool that it takes more items from when `deal_to` runs out, such as the discards.
            #[export_group(name = "Refill")]
            #[export]
            refill_pool: Option<Gd<Control>> = [own, get_refill_pool, set_refill_pool, refill_pool_changed];
            /// Whether those are shuffled, by its `shuffle_generator`. If not, they come as if their heap were turned over.
            #[export]
            refill_shuffles: bool = [own, get_refill_shuffles, set_refill_shuffles, changed];
            /// How many stay on top of `refill_pool`.
            #[export(range = (0.0, 10.0, 1.0, or_greater))]
            refill_leaves: i64 = [own, get_refill_leaves, set_refill_leaves, changed];
        }
        fields {}
        methods {
            /// With `takes_empty_taps`, it was tapped while it held nothing.
            #[signal]
            fn tapped_while_empty();
            /// It has taken the items of its `refill_pool`.
            #[signal]
            fn items_refilled();

            /// Puts the items of `refill_pool` under its own now, and returns how many there were.
            #[func(gd_self)]
            fn refill_items(this: Gd<Self>) -> i64 {
                let pile = Self::handle(&this);
                signal_queue::change(|| pile.refill(0.0)) as i64
            }
        }
        virtuals {}
    }
}
