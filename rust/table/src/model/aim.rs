//! Aiming an item at things other than pools. It stays where it is.

use glam::Vec2;

use super::Turn;
use super::hold::Hold;
use crate::event::{Change, Source};
use crate::scene::{ItemId, Scene, Thing};
use crate::sight::{Placing, Sight};

#[derive(Default)]
pub(super) struct Aim {
    /// What the rules allow and the player can reach, in reading order.
    pub targets: Vec<(Thing, Placing)>,
    pub at: Option<Thing>,
}

impl Aim {
    pub fn allows(&self, thing: Thing) -> bool {
        self.targets.iter().any(|(other, _)| *other == thing)
    }

    /// The target after or before the present one. The item itself comes last, to be tapped.
    pub fn next(&self, lead: ItemId, direction: Vec2) -> Option<Thing> {
        let things = self.targets.iter().map(|(thing, _)| Some(*thing));
        let mut stops: Vec<_> = things.collect();
        if !self.allows(Thing::Item(lead)) {
            stops.push(None);
        }
        if direction.element_sum() < 0.0 {
            stops.reverse();
        }
        let current = stops.iter().position(|&stop| stop == self.at);
        stops[current.map_or(0, |index| index + 1) % stops.len()]
    }

    pub fn point_at(&mut self, lead: ItemId, new: Option<Thing>, turn: &mut Turn<impl Scene>) {
        if std::mem::replace(&mut self.at, new) != new {
            turn.tell(Change::AimChanged(lead, new));
        }
    }
}

pub(super) fn targets(hold: &Hold, sight: &Sight, scene: &impl Scene) -> Vec<(Thing, Placing)> {
    let in_reach = |thing| {
        let (zone, placing) = (scene.target_zone(thing)?, scene.placing(thing)?);
        match hold.source {
            Source::Keys => sight.could_show(&placing, &zone),
            _ => sight.shows_within(&placing, zone.outline()),
        }
        .then(|| (zone.centre(), thing, placing))
    };
    let allowed = scene.targets(hold.lead).into_iter();
    let mut found: Vec<_> = allowed.filter_map(in_reach).collect();
    found.sort_by_key(|(at, ..)| ((at.y / 80.0) as i64, at.x as i64));
    let found = found.into_iter();
    found.map(|(_, thing, placing)| (thing, placing)).collect()
}

/// The target that shows under a pointer. An item that lies on it hides it, unless it is a part of
/// it, as a counter is.
pub(super) fn under_pointer(hold: &Hold, sight: &Sight, scene: &impl Scene) -> Option<Thing> {
    let at = hold.pointer;
    let under = hold.aim.targets.iter().filter_map(|&(thing, _)| {
        let placing = scene
            .is_on_target(thing, at)
            .then(|| scene.placing(thing))??;
        sight.shows(&placing, at).then_some((thing, placing.order))
    });
    let (target, order) = under.max_by(|a, b| a.1.cmp(&b.1))?;
    let items = scene.items_at(at).into_iter();
    let mut placings = items.filter_map(|item| scene.placing(Thing::Item(item)));
    let hides = |item: Placing| {
        item.order > order && !item.order.is_part_of(&order) && sight.shows(&item, at)
    };
    (!placings.any(hides)).then_some(target)
}
