//! Gives each item its place, once a frame however many changed.

use std::cell::Cell;

use baize_table::{ItemId, Pose};
use glam::Vec2;
use godot::prelude::*;

use super::PoolRef;
use super::arrangement::Arrangement;
use super::shape::Place;
use crate::class::Shared;
use crate::geometry::{affine, transform};
use crate::item::ItemRef;
use crate::{script, signal_queue};

pub(super) const HOOK: &str = "_get_target_transform";
const ADJUSTING_HOOK: &str = "_adjust_item_transform";
pub(super) const HOOKS: [&str; 2] = [HOOK, ADJUSTING_HOOK];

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

/// Asks a script something during a layout. What it changes is laid out in the next frame.
pub(super) fn as_hook<R>(ask: impl FnOnce() -> R) -> R {
    let outer = IN_HOOK.replace(true);
    let answer = ask();
    IN_HOOK.set(outer);
    answer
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
                    if pool.is_choosing() {
                        signal_queue::change(|| pool.review_choice());
                    }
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
        if self.shape.grows() {
            self.shape.fit(self, previews.len());
        }
        let size = self.uniform_size();
        let sized = self
            .contents
            .borrow()
            .iter()
            .map(|it| it.1)
            .chain(&previews)
            .filter(|it| it.needs_size(size))
            .cloned()
            .collect::<Vec<_>>();
        sized
            .into_iter()
            .filter(ItemRef::is_alive)
            .for_each(|it| it.take_size(size));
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
        let is_own = |item: &ItemRef| self.holds(item) || !previews.is_empty();
        let home = |(index, item): &(usize, ItemRef)| match is_own(item) {
            true => pose(item, *index, count, imagined.as_ref()),
            false => Pose::NONE,
        };
        let mut homes: Vec<Pose> = places.iter().map(home).collect();
        self.part(&places, &mut homes);
        for ((index, item), home) in places.iter().zip(homes) {
            if is_own(item) {
                item.set_depth(self.shape.depth(*index, count));
                item.set_home(home, recall);
            }
        }
        self.update_fittings(self.count().max(previews.len()));
        self.layout.running.set(false);
        self.keep_focus();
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
        let (first, zoom) = self.first_place();
        let middle = first.bounds * zoom / 2.0;
        // A hook that fails is not asked about every item.
        let [places, adjusts] = HOOKS.map(|hook| Cell::new(script::has_hook(&self.node, hook)));
        move |item, index, count, imagined| {
            let numbers = || [index, count].map(|number| (number as i64).to_variant());
            let ask = |works: &Cell<bool>, hook, arguments: &dyn Fn() -> Vec<Variant>| {
                let asked =
                    (works.get()).then(|| self.ask_for_pose(hook, &arguments(), imagined))?;
                works.set(asked.is_some());
                asked
            };
            let pose = ask(&places, HOOK, &|| numbers().into()).unwrap_or_else(|| {
                let pose = self.shape.pose(Place {
                    index,
                    count,
                    item: if first.is_uniform {
                        first.item
                    } else {
                        item.size()
                    },
                    seed: item.id().to_i64() as u64,
                    ..first
                });
                Pose {
                    centre: pose.centre * zoom + middle,
                    ..pose
                }
            });
            let pose = Some(pose)
                .filter(|it| it.is_finite())
                .unwrap_or(Pose::at(middle));
            let arguments = || {
                let ([index, count], built_in) = (numbers(), transform(pose.to_affine()));
                vec![item.to_variant(), index, count, built_in.to_variant()]
            };
            ask(&adjusts, ADJUSTING_HOOK, &arguments).unwrap_or(pose)
        }
    }

    fn ask_for_pose(
        &self,
        hook: &str,
        arguments: &[Variant],
        imagined: Option<&Arrangement>,
    ) -> Option<Pose> {
        let outer = self.imagined.replace(imagined.cloned());
        let answer = as_hook(|| script::call_hook(&self.node, hook, arguments, "a Transform2D"));
        self.imagined.set(outer);
        let pose = Pose::from_affine(affine(answer?));
        if !pose.is_finite() {
            let arguments: Vec<_> = arguments.iter().map(Variant::to_string).collect();
            let (arguments, pool) = (arguments.join(", "), self.describe());
            godot_error!("{hook}({arguments}) of {pool} is not finite.");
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
            Some(slots) => self
                .contents
                .borrow()
                .free_slots()
                .chain((self.shape.grows() && self.count() == slots).then_some(slots))
                .chain(self.index_of(first))
                .collect(),
            None if self.reorderable.get() => (0..=others).collect(),
            None => vec![others],
        };
        let (count, pose) = (
            self.slot_count().unwrap_or(others + group.len()),
            self.poser(),
        );
        let is_scripted = HOOKS.iter().any(|hook| script::has_hook(&self.node, hook));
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
