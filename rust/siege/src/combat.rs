//! The part of a turn that follows the cards.

use crate::lane::WALL;
use crate::{Board, CELLS, Event, LANES, Side};

impl Board {
    /// Archers shoot, then the player's units advance, then the enemy's.
    /// It stops as soon as a castle falls.
    pub fn fight(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        if self.loser().is_none() {
            for lane in 0..LANES {
                self.shoot(lane, &mut events);
            }
        }
        for side in [Side::Enemy, Side::Player] {
            for cell in (0..CELLS).rev() {
                // Rams go last in their row, so that their last blow still helps both neighbours.
                let mut lanes: Vec<usize> = side.approaches().collect();
                lanes.sort_by_key(|&lane| self.unit(lane, cell).map(|unit| unit.stats.aura));
                for lane in lanes {
                    if self.loser().is_none() {
                        self.advance(lane, cell, &mut events);
                    }
                }
            }
        }
        events
    }

    fn shoot(&mut self, lane: usize, events: &mut Vec<Event>) {
        let Some(archer) = self.archer(lane) else {
            return;
        };
        let mut in_range = (0..CELLS).rev().take(archer.range.into());
        if let Some((cell, id)) = in_range.find_map(|cell| Some((cell, self.unit(lane, cell)?.id)))
        {
            events.push(Event::Shot { lane, id });
            events.extend(self.wound(lane, cell, archer.damage));
        }
    }

    fn advance(&mut self, lane: usize, from: usize, events: &mut Vec<Event>) {
        let Some(unit) = self.unit(lane, from) else {
            return;
        };
        let (id, stats) = (unit.id, unit.stats);
        let speed = usize::from(stats.speed);
        let free = (from + 1..CELLS).take_while(|&cell| self.unit(lane, cell).is_none());
        let steps = free.take(speed).count();
        let cell = from + steps;
        if steps > 0 {
            self.cells[lane].swap(from, cell);
            events.push(Event::Moved { id, cell });
        }
        if cell == WALL && steps < speed {
            let side = Side::defending(lane);
            let amount = (side.approaches().filter(|other| other.abs_diff(lane) == 1))
                .filter_map(|other| self.unit(other, WALL))
                .fold(stats.damage, |sum, friend| {
                    sum.saturating_add(friend.stats.aura)
                });
            let castle = &mut self.castles[side as usize];
            castle.health = castle.health.saturating_sub(amount);
            events.push(Event::Struck {
                id,
                side,
                amount,
                health: castle.health,
            });
            events.extend(self.wound(lane, WALL, 1));
        }
    }

    pub(crate) fn wound(&mut self, lane: usize, cell: usize, amount: u16) -> Option<Event> {
        let slot = &mut self.cells[lane][cell];
        let unit = slot.as_mut()?;
        unit.health = unit.health.saturating_sub(amount);
        let event = Event::Wounded {
            id: unit.id,
            amount,
            health: unit.health,
        };
        slot.take_if(|unit| unit.health == 0);
        Some(event)
    }
}
