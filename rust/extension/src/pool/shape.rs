//! What tells the kinds of pool apart.

use baize_table::{Depth, Pose};
use glam::Vec2;

use super::fittings::Extras;
use super::{AttachmentStyle, PoolRef};

/// An item that is to be laid out. With a `uniform_item_size`, sizes are scaled to a card 100 wide.
#[derive(Clone, Copy)]
pub struct Place {
    pub index: usize,
    pub count: usize,
    pub item: Vec2,
    pub is_uniform: bool,
    /// The pool's size.
    pub bounds: Vec2,
    /// A number that belongs to the item.
    pub seed: u64,
}

/// Where a pile that has run out gets more.
pub struct Refill {
    pub from: PoolRef,
    pub shuffles: bool,
    pub leaves: usize,
}

pub trait Shape {
    fn defaults(&self) -> Defaults;

    /// Where an item lies, from the pool's centre.
    fn pose(&self, place: Place) -> Pose;

    fn depth(&self, _index: usize, _count: usize) -> Depth {
        Depth::Open
    }

    fn gives_only_its_top(&self) -> bool {
        false
    }

    /// Whether only slivers show of all but the top item.
    fn is_tight(&self) -> bool {
        false
    }

    /// The line that its items run along.
    fn axis(&self) -> Vec2 {
        Vec2::X
    }

    /// Whether so many items lie along one arc.
    fn is_fan(&self, _place: Place) -> bool {
        false
    }

    /// Whether its items must not leave its rectangle.
    fn stays_inside(&self) -> bool {
        false
    }

    /// Whether it has as many slots as it needs.
    fn grows(&self) -> bool {
        false
    }

    /// Gives a pool that grows the rows for at least so many slots, and for its items.
    fn fit(&self, _pool: &PoolRef, _slots: usize) {}

    fn refill(&self) -> Option<Refill> {
        None
    }

    fn extras(&self) -> Extras {
        Extras::default()
    }

    fn attachment_style(&self) -> AttachmentStyle {
        AttachmentStyle::NONE
    }

    fn warning(&self) -> Option<&'static str> {
        None
    }
}

/// How a kind of pool starts out.
#[derive(Default)]
pub struct Defaults {
    pub size: Option<Vec2>,
    pub slots: Option<usize>,
    pub reorderable: bool,
    pub previews: i64,
}
