//! Which pool stands for which zone of the game.

use std::rc::Rc;

use baize_game::{Seat, Zone};
use baize_presenter::Tableau;
use baize_tricks::{Rules, TrickZone};
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::Manager;
use crate::edition::PREFIX;
use crate::link::{Link, is_deleted};
use crate::pool::PoolRef;
use crate::script;

/// The pools of a table that has all that its game needs.
#[derive(Clone, PartialEq)]
pub struct Zones {
    /// By zone.
    pools: Rc<[Option<PoolRef>]>,
    pub tricks: Option<TrickPools>,
}

/// What a trick game's table has beside its zones.
#[derive(Clone, PartialEq)]
pub struct TrickPools {
    pub deck: PoolRef,
    pub trick: PoolRef,
    pub trump: Option<PoolRef>,
    pub choice: PoolRef,
    far: baize_tricks::Seat,
    /// Rows and columns.
    grid: (usize, usize),
}

impl Zones {
    /// Finds a scripted game's pools, or says what is wrong with each that will not do.
    pub fn for_game(
        manager: &Manager,
        tableau: &Tableau,
        seats: usize,
    ) -> Result<Zones, Vec<String>> {
        let assigned = manager.zone_pools.resolve(&manager.base())?;
        let place = |owner: Seat| {
            owner
                .after(seats - manager.near_seat().index(), seats)
                .index()
        };
        let pools = tableau.zones().map(|(_, info)| {
            let key = (info.name.to_string(), info.owner.map_or(0, place));
            assigned.get(&key).cloned()
        });
        Ok(Zones {
            pools: pools.collect(),
            tricks: None,
        })
    }

    /// The same for a trick game, which needs some.
    pub fn for_tricks(manager: &Manager, rules: &Rules) -> Result<Zones, Vec<String>> {
        use TrickZone::{Bottom, Deck, Hand, Open, Trick, Won};
        let near = Seat::new(manager.viewing_seat).and_then(baize_tricks::Seat::of);
        let near = near.unwrap_or(baize_tricks::Seat::Zero);
        let (m, far) = (manager, near.other());
        let (grids, hands) = (
            rules.slots() > 0,
            rules.hand_size > 0 || rules.stock_size > 0,
        );
        let mut search = PoolSearch::default();
        let mut pools: [Option<PoolRef>; TrickZone::ALL.len()] = Default::default();
        for (zone, pool) in [
            (Deck, search.link("deck", &m.deck, true)),
            (Trick, search.link("play_zone", &m.play_zone, true)),
            (Open(near), search.link("near_grid", &m.near_grid, grids)),
            (
                Bottom(near),
                search.link("near_bottom_grid", &m.near_bottom_grid, grids),
            ),
            (Hand(near), search.link("near_hand", &m.near_hand, hands)),
            (Won(near), search.link("near_tricks", &m.near_tricks, true)),
            (Open(far), search.link("far_grid", &m.far_grid, grids)),
            (
                Bottom(far),
                search.link("far_bottom_grid", &m.far_bottom_grid, grids),
            ),
            (Hand(far), search.link("far_hand", &m.far_hand, hands)),
            (Won(far), search.link("far_tricks", &m.far_tricks, true)),
        ] {
            pools[zone.zone().index()] = pool;
        }
        let trump = search.link("trump_zone", &m.trump_zone, false);
        let choice = search.link("choice_zone", &m.choice_zone, false);
        let [deck, trick] = [Deck, Trick].map(|zone| pools[zone.zone().index()].clone());
        let tricks = deck.zip(trick).map(|(deck, trick)| TrickPools {
            choice: choice.unwrap_or_else(|| trick.clone()),
            grid: (rules.grid_rows.into(), rules.grid_columns.into()),
            deck,
            trick,
            trump,
            far,
        });
        let pools = pools.into();
        search.finish(Zones { pools, tricks })
    }

    pub fn pool(&self, zone: Zone) -> Option<&PoolRef> {
        let pool = self.pools.get(zone.index())?.as_ref();
        pool.filter(|pool| pool.is_alive())
    }

    pub fn zone_of(&self, pool: &PoolRef) -> Option<Zone> {
        let index = self
            .pools
            .iter()
            .position(|own| own.as_ref() == Some(pool))?;
        Some(Zone(index as u16))
    }

    pub fn all(&self) -> impl Iterator<Item = &PoolRef> {
        let extras = self.tricks.iter();
        let extras = extras.flat_map(|tricks| tricks.trump.iter().chain([&tricks.choice]));
        let pools = self.pools.iter().flatten().chain(extras);
        pools.filter(|pool| pool.is_alive())
    }

    /// The pool's index for a place in a zone. A trick game's far grids are upside down, so that
    /// both front rows are nearest the middle.
    pub fn index(&self, zone: Zone, place: usize) -> usize {
        let Some(&TrickPools {
            far,
            grid: (rows, columns),
            ..
        }) = self.tricks.as_ref()
        else {
            return place;
        };
        let far_grids = [TrickZone::Open(far), TrickZone::Bottom(far)].map(TrickZone::zone);
        match far_grids.contains(&zone) && place < rows * columns {
            true => (rows - 1 - place / columns) * columns + place % columns,
            false => place,
        }
    }

    /// Adds rows to a scripted game's grid that has fewer slots than this.
    pub fn make_room(&self, pool: &PoolRef, slots: usize) {
        if self.tricks.is_none() && pool.slot_count().is_some_and(|has| has < slots) {
            let columns: u32 = pool.node().get("columns").try_to().unwrap_or(1);
            let rows = slots.div_ceil(columns.max(1) as usize) as i64;
            pool.node().set("rows", &rows.to_variant());
        }
    }

    /// Gives a trick game's grids the shape that the rules ask for. Cards in the way go to the deck.
    pub fn shape_grids(&self) {
        let Some(tricks) = self.tricks.as_ref().filter(|tricks| tricks.grid.0 > 0) else {
            return;
        };
        let grids = [TrickZone::Bottom, TrickZone::Open].into_iter();
        let grids = grids.flat_map(|layer| baize_tricks::Seat::ALL.map(layer));
        for grid in grids.filter_map(|zone| self.pool(zone.zone())) {
            for (property, count) in [("rows", tricks.grid.0), ("columns", tricks.grid.1)] {
                let count = (count as i64).to_variant();
                if grid.node().get(property) != count {
                    (grid.items().iter()).for_each(|item| _ = tricks.deck.put(item, None));
                    grid.node().set(property, &count);
                }
            }
        }
    }
}

/// Checks that the nodes of some properties are pools, and all different.
#[derive(Default)]
pub struct PoolSearch {
    found: Vec<(String, PoolRef)>,
    problems: Vec<String>,
}

impl PoolSearch {
    /// `missing` is the problem if there is no node, with `{}` for the property's name.
    pub fn find(
        &mut self,
        name: &str,
        node: Option<Gd<Node>>,
        missing: Option<&str>,
    ) -> Option<PoolRef> {
        let pool = node.as_ref().and_then(PoolRef::of);
        let twin = self
            .found
            .iter()
            .find(|(_, other)| Some(other) == pool.as_ref());
        self.problems.extend(match (&node, &pool, twin) {
            (None, ..) => missing.map(|sentence| sentence.replace("{}", name)),
            (Some(node), ..) if is_deleted(node) => {
                Some(format!("The pool in {name} has been deleted."))
            }
            (Some(node), None, _) => Some(format!(
                "{name} must be a {PREFIX}Pool, a {PREFIX}Hand, a {PREFIX}Pile or a {PREFIX}Grid, not {}.",
                script::describe(node)
            )),
            (_, _, Some((other, _))) => {
                Some(format!("{name} and {other} must be different pools."))
            }
            _ => None,
        });
        self.found
            .extend(pool.clone().map(|pool| (name.to_owned(), pool)));
        pool
    }

    fn link<T: Inherits<Node>>(
        &mut self,
        name: &str,
        link: &Link<T>,
        needed: bool,
    ) -> Option<PoolRef> {
        let missing = match link.is_set() {
            true => "The pool in {} has been freed.",
            false => "These rules need a pool in {}.",
        };
        self.find(name, link.get().map(Gd::upcast), needed.then_some(missing))
    }

    pub fn finish<T>(self, found: T) -> Result<T, Vec<String>> {
        self.problems
            .is_empty()
            .then_some(found)
            .ok_or(self.problems)
    }
}
