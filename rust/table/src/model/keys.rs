//! Playing by keyboard or gamepad: move the focus, pick up, step through the pools, drop, cancel.

use glam::Vec2;

use super::aim;
use super::attention::Attention;
use super::hold::{Hold, Holds};
use super::landing::{self, Landing};
use super::{Turn, centre_of, is_interactive};
use crate::event::{Change, Event, Key, Source, Spot};
use crate::navigate::next_in_direction;
use crate::scene::{ItemId, PoolId, Scene, Thing};
use crate::sight::{Sight, meant_item};
use crate::zone::Zone;

#[derive(Default)]
pub(super) struct Keys {
    /// Where the focus last was, to resume near it for as long as that pool is there.
    last_focus: Option<(Vec2, Option<PoolId>)>,
}

impl Keys {
    /// Says whether the key is used up.
    pub fn press(
        &mut self,
        key: Key,
        holds: &mut Holds,
        attention: &mut Attention,
        turn: &mut Turn<impl Scene>,
    ) -> bool {
        if key == Key::Cancel {
            return holds.cancel_where(|_| true, turn);
        }
        let scene = turn.scene;
        let key = match key {
            Key::ShiftAccept | Key::PickUp if holds.is_empty() && focus_selects(scene) => {
                Key::PickUp
            }
            Key::ShiftAccept => Key::Accept,
            Key::PickUp => return false,
            key => key,
        };
        let ring_showed = attention.notice_keys();
        let Some(mut hold) = take_hold(holds, turn) else {
            return key != Key::Tab && self.press_on_focus(key, ring_showed, holds, turn);
        };
        match key {
            Key::Accept => drop_on_target(hold, turn),
            Key::Step(direction) if hold.aims_at_things() => {
                let next = hold.aim.next(hold.lead, direction);
                aim_at_thing(&mut hold, next, turn);
                holds.keep(hold);
            }
            Key::Step(direction) => {
                let next = next_spot(&hold, direction, scene);
                aim_at_spot(&mut hold, next, turn);
                holds.keep(hold);
            }
            _ => holds.keep(hold),
        }
        true
    }

    fn press_on_focus(
        &mut self,
        key: Key,
        ring_showed: bool,
        holds: &mut Holds,
        turn: &mut Turn<impl Scene>,
    ) -> bool {
        let scene = turn.scene;
        let item = match scene.focus() {
            Some(Thing::Item(item)) => item,
            Some(_) => return false,
            // With nothing focused, the first arrow finds the table.
            None => return matches!(key, Key::Step(_)) && self.focus_nearest(turn),
        };
        let Some((centre, facts)) = centre_of(scene, item).zip(scene.item(item)) else {
            return false;
        };
        self.last_focus = Some((centre, facts.pool));
        let usable = is_usable(item, &Sight::of(scene), scene);
        match key {
            Key::Accept if usable => accept(item, holds, turn),
            Key::PickUp if usable => pick_up(item, holds, turn),
            Key::Accept | Key::PickUp => return self.focus_nearest(turn),
            // The focus was left by a click, or on an item that has since been locked or covered.
            Key::Step(_) if usable && !ring_showed => {}
            Key::Step(_) if !usable && self.focus_nearest(turn) => {}
            Key::Step(direction) => step_focus(centre, direction, turn),
            _ => {}
        }
        true
    }

    /// With nothing focused, gives the focus to `item` if it can have it, or else to the nearest.
    pub fn find_table(&self, item: Option<ItemId>, turn: &mut Turn<impl Scene>) {
        let scene = turn.scene;
        if scene.focus().is_some() {
            return;
        }
        let is_stop = |&item: &ItemId| stops(scene).iter().any(|stop| stop.0 == item);
        match item.filter(is_stop) {
            Some(item) => focus(Thing::Item(item), turn),
            None => _ = self.focus_nearest(turn),
        }
    }

    /// Prefers a highlighted item, since that is what the game suggests, and then one that is not
    /// just passing by.
    fn focus_nearest(&self, turn: &mut Turn<impl Scene>) -> bool {
        let scene = turn.scene;
        let is_there = |pool: Option<PoolId>| pool.is_none_or(|pool| scene.pool(pool).is_some());
        let (min, max) = scene.view();
        let last = self.last_focus.filter(|&(_, pool)| is_there(pool));
        let near = last.map_or((max - min) * Vec2::new(0.5, 1.0), |(at, _)| at);
        let cost = |&(item, at): &(ItemId, Vec2)| {
            let facts = scene.item(item);
            (
                facts.map(|it| (!it.highlighted, it.in_flight)),
                at.distance(near) as i64,
            )
        };
        let nearest = stops(scene).into_iter().min_by_key(cost);
        (nearest.map(|(item, _)| focus(Thing::Item(item), turn))).is_some()
    }
}

/// A screen reader's click picks an item up, or drops what is picked up on the clicked pool.
pub(super) fn activate(thing: Thing, holds: &mut Holds, turn: &mut Turn<impl Scene>) {
    let scene = turn.scene;
    let pool = match thing {
        Thing::Item(item) => scene.item(item).and_then(|facts| facts.pool),
        Thing::Pool(pool) => Some(pool),
        Thing::Control(_) => None,
    };
    match (take_hold(holds, turn), thing) {
        (Some(mut hold), _) if hold.aims_at_things() => {
            let is_target = hold.aim.allows(thing);
            if is_target || thing == Thing::Item(hold.lead) {
                aim_at_thing(&mut hold, is_target.then_some(thing), turn);
                drop_on_target(hold, turn);
            } else {
                hold.cancel(turn);
            }
        }
        (Some(mut hold), _) => {
            let own = own_spot(&hold, scene).filter(|_| thing == Thing::Item(hold.lead));
            let last = || Some(landing::spots_in(pool?, &hold, scene).pop()?.0);
            let spot = own.or_else(last);
            hold.set_target(spot, turn);
            drop_on_target(hold, turn);
        }
        (None, Thing::Item(item)) => {
            let item = meant_item(scene, item);
            if is_usable(item, &Sight::of(scene), scene) {
                focus(Thing::Item(item), turn);
                accept(item, holds, turn);
            }
        }
        (None, _) => {}
    }
}

fn take_hold(holds: &mut Holds, turn: &mut Turn<impl Scene>) -> Option<Hold> {
    let scene = turn.scene;
    holds.cancel_where(|it| it.source == Source::Keys && !it.is_sound(scene), turn);
    holds.take(Source::Keys)
}

fn could_show(thing: Thing, zone: &Zone, sight: &Sight, scene: &impl Scene) -> bool {
    (scene.placing(thing)).is_some_and(|placing| sight.could_show(&placing, zone))
}

fn is_usable(item: ItemId, sight: &Sight, scene: &impl Scene) -> bool {
    let zone = || scene.geometry(item)?.zone();
    is_interactive(scene, item)
        && zone().is_some_and(|zone| could_show(Thing::Item(item), &zone, sight, scene))
}

/// The items that the focus stops at, with their centres.
fn stops(scene: &impl Scene) -> Vec<(ItemId, Vec2)> {
    // The top of a stock can be tapped though it cannot be taken.
    let does_something = |item: ItemId| {
        let pool = scene.item(item).and_then(|facts| scene.pool(facts.pool?));
        pool.is_none_or(|pool| {
            pool.top == Some(item)
                || (!pool.is_tight && (scene.invites_tap(item) || scene.can_take(item)))
        })
    };
    let (sight, items) = (Sight::of(scene), scene.focusable_items().into_iter());
    items
        .filter(|&item| is_usable(item, &sight, scene) && does_something(item))
        .filter_map(|item| Some((item, centre_of(scene, item)?)))
        .collect()
}

fn focus(thing: Thing, turn: &mut Turn<impl Scene>) {
    turn.tell(Change::Focused(thing));
    turn.tell(Change::Revealed(thing));
}

/// Moves to the next item that way, or else to a button or the like. The engine's own search
/// would stop at covered items, and fails among flipped ones.
fn step_focus(from: Vec2, direction: Vec2, turn: &mut Turn<impl Scene>) {
    let scene = turn.scene;
    let step = |stops: Vec<(Thing, Vec2)>| {
        let next = next_in_direction(from, direction, stops.iter().map(|stop| stop.1))?;
        Some(stops[next].0)
    };
    let controls = || {
        let (sight, controls) = (Sight::of(scene), scene.focusable_controls().into_iter());
        let shown = controls.filter(|(control, zone)| could_show(*control, zone, &sight, scene));
        step(
            shown
                .map(|(control, zone)| (control, zone.centre()))
                .collect(),
        )
    };
    let items = stops(scene).into_iter();
    let items = items.map(|(item, at)| (Thing::Item(item), at)).collect();
    if let Some(next) = step(items).or_else(controls) {
        focus(next, turn);
    }
}

fn selects(item: ItemId, scene: &impl Scene) -> bool {
    scene.item(item).is_some_and(|facts| facts.selects)
}

fn focus_selects(scene: &impl Scene) -> bool {
    matches!(scene.focus(), Some(Thing::Item(item)) if selects(item, scene))
}

fn accept(item: ItemId, holds: &mut Holds, turn: &mut Turn<impl Scene>) {
    match selects(item, turn.scene) {
        true => turn.tell(Change::Tapped(item)),
        false => pick_up(item, holds, turn),
    }
}

/// Picks an item up, or taps it if it has nowhere to go.
fn pick_up(item: ItemId, holds: &mut Holds, turn: &mut Turn<impl Scene>) {
    let scene = turn.scene;
    let hold = centre_of(scene, item).and_then(|at| holds.pick_up(item, (Source::Keys, at), turn));
    let Some(mut hold) = hold else { return };
    if hold.aims_at_things() && !hold.group.is_empty() {
        hold.aim.targets = aim::targets(&hold, &Sight::of(scene), scene);
    }
    let first_target = hold.aim.targets.first().map(|(thing, _)| *thing);
    let spots = spots(&hold, scene);
    let other = spots.iter().find(|spot| Some(spot.pool) != hold.facts.pool);
    let end_of_other = other.and_then(|other| spots.iter().rfind(|spot| spot.pool == other.pool));
    let own = own_spot(&hold, scene).filter(|_| spots.len() > 1);
    match end_of_other.copied().or(own) {
        _ if !hold.is_sound(scene) => hold.cancel(turn),
        None if first_target.is_some() => {
            hold.start_drag(turn);
            aim_at_thing(&mut hold, first_target, turn);
            holds.keep(hold);
        }
        Some(spot) => {
            hold.start_drag(turn);
            aim_at_spot(&mut hold, Some(spot), turn);
            holds.keep(hold);
        }
        None => {
            hold.cancel(turn);
            turn.tell(Change::Tapped(item));
        }
    }
}

fn aim_at_thing(hold: &mut Hold, thing: Option<Thing>, turn: &mut Turn<impl Scene>) {
    (turn.outcome.changes).extend(thing.map(Change::Revealed));
    hold.aim.point_at(hold.lead, thing, turn);
}

fn aim_at_spot(hold: &mut Hold, spot: Option<Spot>, turn: &mut Turn<impl Scene>) {
    let pool = spot.map(|spot| spot.pool);
    if let Some(pool) = pool.filter(|_| pool != hold.target.map(|old| old.pool)) {
        turn.tell(Change::Revealed(Thing::Pool(pool)));
    }
    hold.set_target(spot, turn);
}

/// Every place where the group could go, pool by pool in reading order.
fn spots(hold: &Hold, scene: &impl Scene) -> Vec<Spot> {
    if hold.group.is_empty() || hold.aims_at_things() {
        return Vec::new();
    }
    let sight = Sight::of(scene);
    let own = hold.facts.pool.filter(|&own| {
        scene.pool(own).is_some_and(|facts| facts.reorderable)
            && landing::in_reach(own, hold, &sight, scene).is_some()
    });
    let others = landing::accepting_pools(hold, &sight, scene).into_iter();
    let mut pools: Vec<PoolId> = others.map(|(pool, _)| pool).chain(own).collect();
    pools.sort_by_cached_key(|&pool| {
        let corner = scene.pool(pool)?.sensor?.to_viewport(Vec2::ZERO);
        Some(((corner.y / 20.0) as i64, corner.x as i64))
    });
    let spots = (pools.into_iter()).flat_map(|pool| landing::spots_in(pool, hold, scene));
    spots.map(|(spot, _)| spot).collect()
}

/// Left and right go round all the spots; up and down go round the pools.
fn next_spot(hold: &Hold, direction: Vec2, scene: &impl Scene) -> Option<Spot> {
    let mut spots = spots(hold, scene);
    if direction.element_sum() < 0.0 {
        spots.reverse();
    }
    let current = spots.iter().position(|&spot| Some(spot) == hold.target);
    spots.rotate_left(current.map_or(0, |index| index + 1));
    let is_elsewhere =
        |spot: &&Spot| direction.y != 0.0 && hold.target.is_none_or(|now| now.pool != spot.pool);
    spots.iter().find(is_elsewhere).or(spots.first()).copied()
}

fn own_spot(hold: &Hold, scene: &impl Scene) -> Option<Spot> {
    Some(Spot {
        pool: hold.facts.pool?,
        index: scene.index_of(*hold.group.first()?)?,
    })
}

fn drop_on_target(hold: Hold, turn: &mut Turn<impl Scene>) {
    let (scene, lead) = (turn.scene, hold.lead);
    if hold.aims_at_things() {
        if hold.aim.at.is_some() {
            // If it is spent, the focus stays where it was and does not follow it.
            turn.outcome.then = Some(Event::SpareAccept);
            return hold.release_aim(turn);
        }
        hold.cancel(turn);
        return turn.tell(Change::Tapped(lead));
    }
    let sight = Sight::of(scene);
    let in_reach = |spot: &Spot| landing::in_reach(spot.pool, &hold, &sight, scene).is_some();
    let is_own = |spot: Spot| Some(spot.pool) == hold.facts.pool;
    let reorders = |spot: Spot| scene.pool(spot.pool).is_some_and(|pool| pool.reorderable);
    let landing = match hold.target.filter(in_reach) {
        // Put down where it was picked up, like a click.
        Some(spot) if Some(spot) == own_spot(&hold, scene) => {
            hold.cancel(turn);
            return turn.tell(Change::Tapped(lead));
        }
        Some(spot) if is_own(spot) && reorders(spot) => Landing::Dropped(spot),
        Some(spot) if is_own(spot) => Landing::Home,
        Some(spot)
            if hold
                .group
                .iter()
                .any(|&item| scene.carries(item, spot.pool)) =>
        {
            Landing::Home
        }
        Some(spot) if scene.can_accept(spot.pool, &hold.group) => Landing::Dropped(spot),
        Some(spot) => Landing::Refused(spot.pool),
        None => Landing::Home,
    };
    hold.land(landing, turn);
    // Changing pools drops the focus.
    turn.outcome.then = Some(Event::DroppedByKey(lead));
}
