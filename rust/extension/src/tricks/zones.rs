//! Which pool stands for which zone of the game.

use baize_presenter::Zone;
use baize_tricks::{Rules, Seat};
use godot::prelude::*;

use super::Manager;
use super::link::Link;
use crate::pool::PoolRef;
use crate::script;

/// The pools of a table that has all that its rules need.
#[derive(Clone, PartialEq)]
pub struct Zones {
    pools: [Option<PoolRef>; Zone::ALL.len()],
    pub deck: PoolRef,
    pub trick: PoolRef,
    pub trump: Option<PoolRef>,
    pub choice: PoolRef,
    near: Seat,
    /// Rows and columns.
    grid: (usize, usize),
}

impl Zones {
    /// Finds the manager's pools, or says what is wrong with each that will not do.
    pub fn of(manager: &Manager, rules: &Rules) -> Result<Zones, Vec<String>> {
        let (near, far) = (manager.near_seat(), manager.near_seat().other());
        let (grids, hands) = (
            rules.slots() > 0,
            rules.hand_size > 0 || rules.stock_size > 0,
        );
        let mut search = Search::default();
        let mut pools: [Option<PoolRef>; Zone::ALL.len()] = Default::default();
        for (zone, pool) in [
            (Zone::Deck, search.find("deck", &manager.deck, true)),
            (
                Zone::Trick,
                search.find("play_zone", &manager.play_zone, true),
            ),
            (
                Zone::Open(near),
                search.find("near_grid", &manager.near_grid, grids),
            ),
            (
                Zone::Bottom(near),
                search.find("near_bottom_grid", &manager.near_bottom_grid, grids),
            ),
            (
                Zone::Hand(near),
                search.find("near_hand", &manager.near_hand, hands),
            ),
            (
                Zone::Won(near),
                search.find("near_tricks", &manager.near_tricks, true),
            ),
            (
                Zone::Open(far),
                search.find("far_grid", &manager.far_grid, grids),
            ),
            (
                Zone::Bottom(far),
                search.find("far_bottom_grid", &manager.far_bottom_grid, grids),
            ),
            (
                Zone::Hand(far),
                search.find("far_hand", &manager.far_hand, hands),
            ),
            (
                Zone::Won(far),
                search.find("far_tricks", &manager.far_tricks, true),
            ),
        ] {
            pools[zone.index()] = pool;
        }
        let trump = search.find("trump_zone", &manager.trump_zone, false);
        let choice = search.find("choice_zone", &manager.choice_zone, false);
        match [Zone::Deck, Zone::Trick].map(|zone| pools[zone.index()].clone()) {
            [Some(deck), Some(trick)] if search.problems.is_empty() => Ok(Zones {
                choice: choice.unwrap_or_else(|| trick.clone()),
                grid: (rules.grid_rows.into(), rules.grid_columns.into()),
                pools,
                deck,
                trick,
                trump,
                near,
            }),
            _ => Err(search.problems),
        }
    }

    pub fn pool(&self, zone: Zone) -> Option<&PoolRef> {
        self.pools[zone.index()]
            .as_ref()
            .filter(|pool| pool.is_alive())
    }

    pub fn all(&self) -> impl Iterator<Item = &PoolRef> {
        self.pools
            .iter()
            .flatten()
            .chain(&self.trump)
            .chain([&self.choice])
            .filter(|pool| pool.is_alive())
    }

    /// The pool's index for a place in a zone. The far grids are upside down, so that both front
    /// rows are nearest the middle.
    pub fn index(&self, zone: Zone, place: usize) -> usize {
        let (rows, columns) = self.grid;
        match zone {
            Zone::Open(seat) | Zone::Bottom(seat)
                if seat != self.near && place < rows * columns =>
            {
                (rows - 1 - place / columns) * columns + place % columns
            }
            _ => place,
        }
    }

    /// Gives the grids the shape that the rules ask for. Cards in the way go to the deck.
    pub fn shape_grids(&self) {
        let grids = Zone::ALL
            .into_iter()
            .filter(|zone| zone.is_grid() && self.grid.0 > 0);
        for grid in grids.filter_map(|zone| self.pool(zone)) {
            for (property, count) in [("rows", self.grid.0), ("columns", self.grid.1)] {
                let count = (count as i64).to_variant();
                if grid.node().get(property) != count {
                    grid.items()
                        .iter()
                        .for_each(|item| _ = self.deck.put(item, None));
                    grid.node().set(property, &count);
                }
            }
        }
    }
}

#[derive(Default)]
struct Search {
    found: Vec<(&'static str, PoolRef)>,
    problems: Vec<String>,
}

impl Search {
    fn find<T: Inherits<Node>>(
        &mut self,
        name: &'static str,
        link: &Link<T>,
        needed: bool,
    ) -> Option<PoolRef> {
        let node = link.get();
        let pool = node.as_ref().and_then(PoolRef::of);
        let twin = self
            .found
            .iter()
            .find(|(_, other)| Some(other) == pool.as_ref());
        self.problems.extend(match (&node, &pool, twin) {
            (None, ..) if needed && link.is_set() => {
                Some(format!("The pool in {name} has been freed."))
            }
            (None, ..) if needed => Some(format!("These rules need a pool in {name}.")),
            (Some(node), None, _) => Some(format!(
                "{name} must be a Pool, a Hand, a Pile or a Grid, not {}.",
                script::describe(node)
            )),
            (_, _, Some((other, _))) => {
                Some(format!("{name} and {other} must be different pools."))
            }
            _ => None,
        });
        self.found.extend(pool.clone().map(|pool| (name, pool)));
        pool
    }
}
