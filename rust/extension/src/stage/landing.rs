//! Which pool gets a dragged group, and where in it.

use std::cmp::Ordering;
use std::rc::Rc;

use baize_table::{Contact, Zone};
use glam::Vec2;

use super::Stage;
use super::grip::Grip;
use crate::pool::PoolRef;

/// A place in a pool.
#[derive(Clone, PartialEq)]
pub(super) struct Spot {
    pub pool: PoolRef,
    pub index: usize,
}

pub(super) enum Landing {
    Dropped(Spot),
    Flung(Spot, Vec2),
    Refused(PoolRef),
    Home,
}

impl Landing {
    pub fn into_spot(self) -> Option<Spot> {
        match self {
            Self::Dropped(spot) | Self::Flung(spot, _) => Some(spot),
            Self::Refused(_) | Self::Home => None,
        }
    }
}

impl Stage {
    /// The pools that the group could reach, other than its own, with their sensors.
    fn other_pools(&self, grip: &Grip) -> Vec<(PoolRef, Zone)> {
        let carried = |pool: &PoolRef| {
            grip.group
                .iter()
                .any(|item| item.node().is_ancestor_of(&pool.node()))
        };
        let others = self
            .pools()
            .into_iter()
            .filter(|pool| grip.from.as_ref() != Some(pool) && !carried(pool));
        others
            .filter_map(|pool| pool.sensor().map(|sensor| (pool, sensor)))
            .collect()
    }

    pub(super) fn accepting_pools(&self, grip: &Grip) -> Vec<PoolRef> {
        let pools = self.other_pools(grip).into_iter().map(|(pool, _)| pool);
        pools.filter(|pool| pool.can_accept(&grip.group)).collect()
    }

    /// What a release at `velocity` would come to.
    pub(super) fn landing(
        &self,
        grip: &Rc<Grip>,
        velocity: Vec2,
        accepts: impl Fn(&PoolRef) -> bool,
    ) -> Landing {
        let Some(first) = grip.group.first().filter(|_| self.is_sound(grip)) else {
            return Landing::Home;
        };
        let (pointer, held, half) = (
            grip.pointer.get(),
            grip.held_transform(),
            first.size() / 2.0,
        );
        let outline = held.and_then(|held| Zone::new(held, -half, half));
        let centre = held.map_or(pointer, |held| held.translation);
        let meet = |sensor: &Zone| sensor.contact(outline.as_ref(), pointer);
        let spot = |pool: &PoolRef| nearest_spot(pool, grip, centre);

        let others = self.other_pools(grip);
        let mut met: Vec<(&PoolRef, Contact)> = others
            .iter()
            .filter_map(|(pool, sensor)| Some((pool, meet(sensor)?)))
            .collect();
        // The best first; of two alike, the one that is drawn on top.
        met.sort_by(|(pool, contact), (rival, rivals)| {
            let on_top = || {
                rival
                    .node()
                    .is_greater_than(&pool.node())
                    .cmp(&pool.node().is_greater_than(&rival.node()))
            };
            rivals
                .partial_cmp(contact)
                .unwrap_or(Ordering::Equal)
                .then_with(on_top)
        });
        let at_home = grip
            .from
            .as_ref()
            .and_then(PoolRef::sensor)
            .as_ref()
            .and_then(meet);
        // An item that is still mostly in its own pool does not go to a neighbour that it grazes.
        met.retain(|(_, contact)| {
            !at_home.is_some_and(|home| {
                home.under_pointer
                    && home >= *contact
                    && (contact.under_pointer || home.overlap >= contact.overlap)
            })
        });
        if let Some((pool, _)) = met.iter().find(|(pool, _)| accepts(pool)) {
            return spot(pool).map_or(Landing::Home, Landing::Dropped);
        }

        let mut ahead: Vec<(&PoolRef, f32)> = Vec::new();
        if !grip.aims() && velocity.length() > grip.lead.fling_speed.get() {
            let catchers = others.iter().filter(|(pool, _)| pool.accepts_flings.get());
            ahead.extend(catchers.filter_map(|(pool, sensor)| {
                Some((pool, sensor.fling_distance(centre, velocity)?))
            }));
            ahead.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
        if let Some((pool, _)) = ahead.iter().find(|(pool, _)| accepts(pool)) {
            return spot(pool).map_or(Landing::Home, |spot| Landing::Flung(spot, velocity));
        }

        let touched = met
            .iter()
            .find(|(_, contact)| Some(*contact) > at_home)
            .map(|(pool, _)| *pool);
        match (ahead.first().map(|(pool, _)| *pool).or(touched), &grip.from) {
            (Some(pool), _) => Landing::Refused(pool.clone()),
            (None, Some(own)) if at_home.is_some() && own.reorderable.get() => {
                spot(own).map_or(Landing::Home, Landing::Dropped)
            }
            _ => Landing::Home,
        }
    }
}

fn nearest_spot(pool: &PoolRef, grip: &Grip, centre: Vec2) -> Option<Spot> {
    let centre = pool.sensor()?.to_local(centre);
    // An item held above a fan is nearest to the top of its arc, but means the gap below it.
    let weights = Vec2::new(1.0, if pool.is_fan() { 0.0 } else { 1.0 });
    let distance = |at: Vec2| ((at - centre) * weights).length_squared();
    let (index, _) = pool
        .openings(&grip.group)
        .into_iter()
        .rev()
        .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
    Some(Spot {
        pool: pool.clone(),
        index,
    })
}
