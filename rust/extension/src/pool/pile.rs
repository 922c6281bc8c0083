//! `Pile`: a deck, a discard heap or a cascade.

use std::cell::Cell;

use baize_table::{Depth, Pose, Stack};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::layout::{Defaults, Shape};
use super::{Facing, PoolRef};
use crate::geometry::vec2;
use crate::item::{Card, DEFAULT_SIZE, ItemRef};
use crate::signal_queue;

struct Stacking {
    stack_offset: Cell<Vector2>,
    max_spread: Cell<f32>,
    jitter: Cell<f32>,
}

impl Default for Stacking {
    fn default() -> Self {
        Self {
            stack_offset: Cell::new(Vector2::new(0.0, -0.25)),
            max_spread: Cell::new(0.0),
            jitter: Cell::new(0.0),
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

    fn pose(&self, item: &ItemRef, index: usize, count: usize, size: Vec2) -> Pose {
        let stack = self.stack();
        let mut pose = stack.pose(index, count, item.id().to_i64() as u64);
        if !stack.is_tight() {
            // A cascade starts at the edge that it runs away from, so the sensor can cover it.
            let away = Vec2::select(
                stack.offset.abs().cmpge(Vec2::ONE),
                stack.offset.signum(),
                Vec2::ZERO,
            );
            pose.centre -= away * (size - item.size()).max(Vec2::ZERO) / 2.0;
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
}

pool_class! {
    /// Items on top of one another: a deck, a discard heap or a cascade.
    ///
    /// Players take only the top item, unless its script has `_can_take` or `_get_drag_group`. It has every member of `Pool` and is in the group `baize_pools`, but `pile is Pool` is false.
    Pile(Stacking) {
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
        }
        fields {}
        methods {}
        virtuals {}
    }
}
