//! Gives each item its place, once a frame however many changed.

use std::cell::Cell;

use baize_table::{Depth, Pose};
use glam::Vec2;
use godot::prelude::*;

use super::PoolRef;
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
    /// The children may not be in the list's order.
    unstacked: Cell<bool>,
    owes_settled: Cell<bool>,
    /// Room made for a group that hovers over the pool.
    gap: Shared<Option<(Vec<ItemRef>, usize)>>,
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
            self.stage.get().inspect(|stage| stage.wake());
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

    pub fn item_resized(&self, item: &ItemRef) {
        item.recall();
        self.changed();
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
        let places: Vec<(usize, ItemRef)> = match self.layout.gap.get() {
            _ if !previews.is_empty() => previews.iter().cloned().enumerate().collect(),
            Some((group, index)) => self
                .arrangement(&group, Some(index))
                .into_iter()
                .enumerate()
                .collect(),
            None => self
                .contents
                .borrow()
                .iter()
                .map(|(index, item)| (index, item.clone()))
                .collect(),
        };
        let (count, pose) = (self.slot_count().unwrap_or(places.len()), self.poser());
        for (index, item) in &places {
            if self.holds(item) || !previews.is_empty() {
                let home = pose(item, *index, count);
                if self.holds(item) || !previews.is_empty() {
                    item.set_depth(self.shape.depth(*index, count));
                    item.set_home(home, recall);
                }
            }
        }
        self.layout.running.set(false);
    }

    /// A function from an item, an index and a count to a pose in the pool's space.
    fn poser(&self) -> impl Fn(&ItemRef, usize, usize) -> Pose {
        let size = if self.is_alive() {
            vec2(self.node.get_size())
        } else {
            Vec2::ZERO
        };
        // A hook that fails is not asked about every item.
        let scripted = Cell::new(script::has_hook(&self.node, HOOK));
        move |item, index, count| {
            let asked = scripted
                .get()
                .then(|| self.ask_for_pose(index, count))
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

    fn ask_for_pose(&self, index: usize, count: usize) -> Option<Pose> {
        let outer = IN_HOOK.replace(true);
        let arguments = [index, count].map(|number| (number as i64).to_variant());
        let answer = script::call_hook(&self.node, HOOK, &arguments, "a Transform2D");
        IN_HOOK.set(outer);
        let pose = Pose::from_affine(affine(answer?));
        if !pose.is_finite() {
            godot_error!(
                "{HOOK}({index}, {count}) of {} is not finite.",
                self.describe()
            );
        }
        pose.is_finite().then_some(pose)
    }

    /// The list as it would be with `group` at `index` among the other items.
    pub(super) fn arrangement(&self, group: &[ItemRef], index: Option<usize>) -> Vec<ItemRef> {
        let mut items = self.items();
        items.retain(|item| !group.contains(item));
        let index = index.unwrap_or(usize::MAX).min(items.len());
        items.splice(index..index, group.iter().cloned());
        items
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
        indices
            .into_iter()
            .map(|index| (index, pose(first, index, count).centre))
            .collect()
    }

    /// Makes room for a hovering group at `index`, or closes the room made for it.
    pub fn set_gap(&self, group: &[ItemRef], index: Option<usize>) {
        let old = self.layout.gap.get();
        let opens = self.reorderable.get() && self.slot_count().is_none();
        let new = index.filter(|_| opens).map(|index| (group.to_vec(), index));
        if new != old && (new.is_some() || old.is_some_and(|(holder, _)| holder == group)) {
            self.layout.gap.set(new);
            self.changed();
        }
    }

    pub(super) fn restack_later(&self) {
        self.layout.unstacked.set(true);
        self.changed();
    }

    /// At once in a list. A grid waits for its layout, so that filling a slot takes constant time.
    pub(super) fn restack_soon(&self) {
        self.restack_later();
        if self.slot_count().is_none() && self.arranging.get() == 0 {
            self.restack();
        }
    }

    /// Puts the children in the list's order, which is then that of drawing and picking. Other
    /// children, such as a background, stay where they are among them.
    fn restack(&self) {
        if !self.is_alive() || !self.layout.unstacked.take() {
            return;
        }
        let items = self.items();
        let parent = Some(self.node().upcast());
        let nodes: Vec<_> = items
            .iter()
            .map(ItemRef::node)
            .filter(|node| node.get_parent() == parent)
            .collect();
        let mut places: Vec<i32> = nodes.iter().map(|node| node.get_index()).collect();
        if places.is_sorted() {
            return;
        }
        if script::in_editor() {
            // There the scene tree is what the designer edits, so the list follows it.
            let mut order = items;
            order.sort_by_cached_key(|item| item.node().get_index());
            self.contents.borrow_mut().reorder(order);
            return;
        }
        places.sort_unstable();
        let mut children: Vec<Gd<Node>> = self.node.get_children().iter_shared().collect();
        for (node, &place) in nodes.iter().zip(&places) {
            if let Some(child) = children.get_mut(place as usize) {
                *child = node.clone().upcast();
            }
        }
        self.arranging.update(|depth| depth + 1);
        for (place, child) in (0..).zip(&children) {
            if self.is_alive() && child.is_instance_valid() && child.get_index() != place {
                self.node().move_child(child, place);
            }
        }
        self.arranging.update(|depth| depth - 1);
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
            self.stage.get().inspect(|stage| stage.wake());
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
