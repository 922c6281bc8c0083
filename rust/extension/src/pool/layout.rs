//! Gives each item its place, once a frame however many changed.

use std::cell::Cell;

use baize_table::{Depth, ItemId, Pose};
use glam::Vec2;
use godot::prelude::*;

use super::PoolRef;
use super::arrangement::Arrangement;
use crate::class::Shared;
use crate::geometry::{affine, vec2};
use crate::item::ItemRef;
use crate::script;

pub(super) const HOOK: &str = "_get_target_transform";

/// What tells the kinds of pool apart.
pub trait Shape {
    fn defaults(&self) -> Defaults;

    /// Where `item` lies at `index` of `count`, from the centre of a pool of `size`.
    fn pose(&self, item: &ItemRef, index: usize, count: usize, size: Vec2) -> Pose;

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

#[derive(Default)]
pub(super) struct Layout {
    stale: Cell<bool>,
    scheduled: Cell<bool>,
    running: Cell<bool>,
    owes_settled: Cell<bool>,
    gap: Shared<Option<Gap>>,
}

/// Room made for a group that hovers over the pool.
#[derive(Clone)]
struct Gap {
    /// The item by which the group is held.
    lead: ItemId,
    group: Vec<ItemRef>,
    index: usize,
}

thread_local! {
    static IN_HOOK: Cell<bool> = const { Cell::new(false) };
}

impl PoolRef {
    /// Has it laid out before the next draw.
    pub(super) fn changed(&self) {
        self.layout.stale.set(true);
        if IN_HOOK.get() {
            // A hook that changes a pool each time it runs would never let this frame end.
            self.ask_for_frame();
        } else if !self.layout.scheduled.get() && self.is_alive() && self.node.is_inside_tree() {
            self.layout.scheduled.set(true);
            let pool = self.downgrade();
            let run = move |_: &[&Variant]| {
                if let Some(pool) = pool.upgrade() {
                    pool.layout.scheduled.set(false);
                    pool.lay_out_if_needed();
                }
            };
            Callable::from_fn("lay_out", run).call_deferred(&[]);
        }
    }

    pub fn lay_out_if_needed(&self) {
        if self.layout.stale.get() {
            self.lay_out(false);
        }
    }

    /// With `recall`, items that a script has moved go back too.
    pub(super) fn lay_out(&self, recall: bool) {
        if !self.is_alive() || self.layout.running.replace(true) {
            return;
        }
        self.layout.stale.set(false);
        self.restack();
        let previews = self.update_previews();
        let imagined = match self.layout.gap.get() {
            _ if !previews.is_empty() => Some(Arrangement::of(self, &previews, Some(0))),
            gap => gap.map(|gap| Arrangement::of(self, &gap.group, Some(gap.index))),
        };
        let places = imagined
            .as_ref()
            .map_or_else(|| self.places(), Arrangement::places);
        let count = imagined
            .as_ref()
            .map(Arrangement::count)
            .or(self.slot_count());
        let (count, pose) = (count.unwrap_or(places.len()), self.poser());
        for (index, item) in &places {
            if self.holds(item) || !previews.is_empty() {
                let home = pose(item, *index, count, imagined.as_ref());
                if self.holds(item) || !previews.is_empty() {
                    item.set_depth(self.shape.depth(*index, count));
                    item.set_home(home, recall);
                }
            }
        }
        self.layout.running.set(false);
    }

    fn places(&self) -> Vec<(usize, ItemRef)> {
        let contents = self.contents.borrow();
        contents
            .iter()
            .map(|(index, item)| (index, item.clone()))
            .collect()
    }

    /// A function from an item, an index and a count to a pose in the pool's space. Its last
    /// argument is what those describe, if not the contents as they are.
    fn poser(&self) -> impl Fn(&ItemRef, usize, usize, Option<&Arrangement>) -> Pose {
        let size = self.is_alive().then(|| vec2(self.node.get_size()));
        let size = size.filter(|size| size.is_finite()).unwrap_or_default();
        // A hook that fails is not asked about every item.
        let scripted = Cell::new(script::has_hook(&self.node, HOOK));
        move |item, index, count, imagined| {
            let asked = scripted
                .get()
                .then(|| self.ask_for_pose(index, count, imagined))
                .flatten();
            scripted.set(asked.is_some());
            let pose = asked.unwrap_or_else(|| {
                let pose = self.shape.pose(item, index, count, size);
                Pose {
                    centre: pose.centre + size / 2.0,
                    ..pose
                }
            });
            if pose.is_finite() {
                pose
            } else {
                Pose::at(size / 2.0)
            }
        }
    }

    fn ask_for_pose(
        &self,
        index: usize,
        count: usize,
        imagined: Option<&Arrangement>,
    ) -> Option<Pose> {
        let outer = (
            IN_HOOK.replace(true),
            self.imagined.replace(imagined.cloned()),
        );
        let arguments = [index, count].map(|number| (number as i64).to_variant());
        let answer = script::call_hook(&self.node, HOOK, &arguments, "a Transform2D");
        IN_HOOK.set(outer.0);
        self.imagined.set(outer.1);
        let pose = Pose::from_affine(affine(answer?));
        if !pose.is_finite() {
            godot_error!(
                "{HOOK}({index}, {count}) of {} is not finite.",
                self.describe()
            );
        }
        pose.is_finite().then_some(pose)
    }

    /// Each index at which a player could drop `group`, with where its first item would lie.
    pub fn openings(&self, group: &[ItemRef]) -> Vec<(usize, Vec2)> {
        let Some(first) = group.first() else {
            return Vec::new();
        };
        let others = self.count() - group.iter().filter(|item| self.holds(item)).count();
        let indices: Vec<usize> = match self.slot_count() {
            Some(_) => self
                .contents
                .borrow()
                .free_slots()
                .chain(self.index_of(first))
                .collect(),
            None if self.reorderable.get() => (0..=others).collect(),
            None => vec![others],
        };
        let (count, pose) = (
            self.slot_count().unwrap_or(others + group.len()),
            self.poser(),
        );
        let is_scripted = script::has_hook(&self.node, HOOK);
        let mut imagined = is_scripted.then(|| Arrangement::of(self, group, None));
        let opening = |index| {
            imagined.iter_mut().for_each(|it| it.index = index);
            (index, pose(first, index, count, imagined.as_ref()).centre)
        };
        indices.into_iter().map(opening).collect()
    }

    /// Makes room at `index` for a hovering group, if players choose where in the pool a drop goes.
    pub fn open_gap(&self, lead: ItemId, group: Vec<ItemRef>, index: usize) {
        if self.reorderable.get() && self.slot_count().is_none() {
            self.layout.gap.set(Some(Gap { lead, group, index }));
            self.changed();
        }
    }

    pub fn close_gap(&self, lead: ItemId) {
        if self.layout.gap.get().is_some_and(|gap| gap.lead == lead) {
            self.layout.gap.set(None);
            self.changed();
        }
    }

    pub fn is_settled(&self) -> bool {
        let at_rest = || {
            !self
                .contents
                .borrow()
                .iter()
                .rev()
                .any(|(_, item)| item.is_travelling())
        };
        at_rest() && {
            self.lay_out_if_needed();
            at_rest()
        }
    }

    /// Has it send `settled` once nothing in it moves.
    pub fn expect_settling(&self) {
        if !self.layout.owes_settled.replace(true) {
            self.ask_for_frame();
        }
    }

    /// Posts `settled` if that is due, and says whether the pool still has something to do.
    pub fn report_settling(&self) -> bool {
        if self.layout.owes_settled.get() && self.is_settled() {
            self.layout.owes_settled.set(false);
            self.post("settled", &[]);
        }
        self.layout.owes_settled.get() || self.layout.stale.get()
    }
}
