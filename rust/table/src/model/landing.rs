//! Which pool gets a held group, and where in it, for a drop, a fling and the keys alike.

use std::cmp::Ordering;

use glam::Vec2;

use super::hold::Hold;
use crate::event::{Source, Spot};
use crate::scene::{PoolId, Scene, Thing};
use crate::sight::{Placing, Sight};
use crate::zone::{Contact, Zone};

#[derive(Clone, Copy)]
pub(super) enum Landing {
    Dropped(Spot),
    Flung(Spot, Vec2),
    Refused(PoolId),
    Home,
}

impl Landing {
    pub fn spot(self) -> Option<Spot> {
        match self {
            Self::Dropped(spot) | Self::Flung(spot, _) => Some(spot),
            Self::Refused(_) | Self::Home => None,
        }
    }
}

/// The pools other than its own that a group could go to, with their sensors.
fn other_pools(hold: &Hold, scene: &impl Scene) -> Vec<(PoolId, Zone)> {
    let is_carried = |pool| hold.group.iter().any(|&item| scene.carries(item, pool));
    let pools = scene.pools().into_iter();
    pools
        .filter(|&pool| hold.facts.pool != Some(pool) && !is_carried(pool))
        .filter_map(|pool| Some((pool, scene.pool(pool)?.sensor?)))
        .collect()
}

/// A pool's placing, if any of it is within the reach of this hold's player.
pub(super) fn in_reach(
    pool: PoolId,
    hold: &Hold,
    sight: &Sight,
    scene: &impl Scene,
) -> Option<Placing> {
    let sensor = scene.pool(pool)?.sensor?;
    let placing = scene.placing(Thing::Pool(pool))?;
    match hold.source {
        Source::Keys => sight.could_show(&placing, &sensor),
        _ => sight.shows_within(&placing, sensor.outline()),
    }
    .then_some(placing)
}

pub(super) fn accepting_pools(
    hold: &Hold,
    sight: &Sight,
    scene: &impl Scene,
) -> Vec<(PoolId, Placing)> {
    let pools = other_pools(hold, scene).into_iter();
    pools
        .filter_map(|(pool, _)| Some((pool, in_reach(pool, hold, sight, scene)?)))
        .filter(|(pool, _)| scene.can_accept(*pool, &hold.group))
        .collect()
}

/// What a pointer's release at `velocity` would come to.
pub(super) fn find(
    hold: &Hold,
    velocity: Vec2,
    sight: &Sight,
    scene: &impl Scene,
    accepts: impl Fn(PoolId) -> bool,
) -> Landing {
    let Some(first) = hold.group.first().and_then(|&item| scene.geometry(item)) else {
        return Landing::Home;
    };
    let held = hold.held_transform(scene);
    let outline = held.and_then(|held| Zone::new(held, first.size / -2.0, first.size / 2.0));
    let centre = held.map_or(hold.pointer, |held| held.translation);
    let meet = |pool: PoolId, sensor: Zone| {
        let contact = sensor.contact(outline.as_ref(), hold.pointer)?;
        let placing = scene.placing(Thing::Pool(pool))?;
        let seen = match contact.under_pointer {
            true if sight.shows(&placing, hold.pointer) => contact,
            true if sight.is_hidden(&placing, hold.pointer) => return None,
            _ => {
                let shared = sensor.cut(&outline?.outline());
                (sight.shows_within(&placing, shared)).then_some(contact.beside_pointer())?
            }
        };
        Some((pool, seen, placing.order))
    };
    let spot = |pool| nearest_spot(pool, hold, centre, scene);

    let others = other_pools(hold, scene);
    let mut met: Vec<_> = (others.iter())
        .filter_map(|&(pool, sensor)| meet(pool, sensor))
        .collect();
    // The best first; of two alike, the one that is drawn on top.
    met.sort_by(|(_, contact, order), (_, rival, rivals_order)| {
        let better = rival.partial_cmp(contact).unwrap_or(Ordering::Equal);
        better.then_with(|| rivals_order.cmp(order))
    });
    let own = (hold.facts.pool).and_then(|pool| Some((pool, scene.pool(pool)?)));
    let at_home = own.and_then(|(pool, facts)| Some(meet(pool, facts.sensor?)?.1));
    met.retain(|(_, contact, _)| !at_home.is_some_and(|home| only_grazes(*contact, home)));
    if let Some(&(pool, ..)) = met.iter().find(|(pool, ..)| accepts(*pool)) {
        return spot(pool).map_or(Landing::Home, Landing::Dropped);
    }

    let mut ahead: Vec<(PoolId, f32)> = Vec::new();
    if !hold.aims() && velocity.length() > hold.facts.fling_speed {
        ahead.extend(others.iter().filter_map(|&(pool, sensor)| {
            scene.pool(pool).filter(|pool| pool.accepts_flings)?;
            in_reach(pool, hold, sight, scene)?;
            Some((pool, sensor.fling_distance(centre, velocity)?))
        }));
        ahead.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    if let Some(&(pool, _)) = ahead.iter().find(|(pool, _)| accepts(*pool)) {
        return spot(pool).map_or(Landing::Home, |spot| Landing::Flung(spot, velocity));
    }

    let touched = met.iter().find(|(_, contact, _)| Some(*contact) > at_home);
    let tried = (ahead.first().map(|aim| aim.0)).or(touched.map(|touch| touch.0));
    match (tried, own) {
        (Some(pool), _) => Landing::Refused(pool),
        (None, Some((own, facts))) if at_home.is_some() && facts.reorderable => {
            spot(own).map_or(Landing::Home, Landing::Dropped)
        }
        _ => Landing::Home,
    }
}

/// An item that is still mostly in its own pool does not go to a neighbour.
fn only_grazes(contact: Contact, home: Contact) -> bool {
    home.under_pointer
        && home >= contact
        && (contact.under_pointer || home.overlap >= contact.overlap)
}

fn nearest_spot(pool: PoolId, hold: &Hold, centre: Vec2, scene: &impl Scene) -> Option<Spot> {
    let facts = scene.pool(pool)?;
    let centre = facts.sensor?.to_local(centre);
    // An item held above a fan is nearest to the top of its arc, but means the gap below it.
    let weights = if facts.is_fan { facts.axis } else { Vec2::ONE };
    let distance = |at: Vec2| ((at - centre) * weights).length_squared();
    let openings = scene.openings(pool, &hold.group).into_iter().rev();
    let (index, _) = openings.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
    Some(Spot { pool, index })
}

/// A pool's openings in the viewport, from left to right or downwards if they form a fan.
pub(super) fn spots_in(pool: PoolId, hold: &Hold, scene: &impl Scene) -> Vec<(Spot, Vec2)> {
    let openings = scene.openings(pool, &hold.group).into_iter();
    let Some((sensor, is_fan, axis)) = scene
        .pool(pool)
        .and_then(|it| Some((it.sensor?, it.is_fan, it.axis)))
    else {
        return Vec::new();
    };
    let mut spots: Vec<_> = openings
        .map(|(index, at)| (Spot { pool, index }, sensor.to_viewport(at)))
        .collect();
    spots.sort_by_key(|(spot, at)| {
        if is_fan {
            at.dot(axis) as i64
        } else {
            spot.index as i64
        }
    });
    spots
}
