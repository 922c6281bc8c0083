//! What card effects can do to the board.

use serde::Serialize;

use crate::lane::WALL;
use crate::{Archer, Board, Event, LANES, Side, Stats, Unit};

/// An effect on a lane. The lane also says for which side: each has one attacker and one defender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Puts a unit on the lane's first cell.
    Summon { kind: String, stats: Stats },
    /// Puts an archer on the wall at the lane's end.
    Post(Archer),
    /// Wounds every attacker at the wall that the lane leads to.
    Oil(u16),
    /// Restores the castle that the lane leads to, up to full health.
    Repair(u16),
}

/// Why an order cannot be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("there is no such lane")]
    NoSuchLane,
    #[error("the battle is over")]
    BattleOver,
    #[error("the lane's first cell is taken")]
    EntranceTaken,
    #[error("a unit needs some health")]
    NoHealth,
    #[error("an archer at least as good stands there")]
    WallTaken,
    #[error("the castle is at full health")]
    FullHealth,
}

impl Board {
    /// Whether [`apply`](Self::apply) would succeed.
    pub fn check(&self, lane: usize, order: &Order) -> Result<(), Refusal> {
        if lane >= LANES {
            return Err(Refusal::NoSuchLane);
        }
        if self.loser().is_some() {
            return Err(Refusal::BattleOver);
        }
        let castle = self.castle(Side::defending(lane));
        let outclasses = |new: &Archer| {
            self.archer(lane)
                .is_none_or(|old| (new.damage, new.range) > (old.damage, old.range))
        };
        match order {
            Order::Summon { stats, .. } if stats.health == 0 => Err(Refusal::NoHealth),
            Order::Summon { .. } if self.unit(lane, 0).is_some() => Err(Refusal::EntranceTaken),
            Order::Post(archer) if !outclasses(archer) => Err(Refusal::WallTaken),
            Order::Repair(_) if castle.health >= castle.max_health => Err(Refusal::FullHealth),
            _ => Ok(()),
        }
    }

    /// Carries out an order, or changes nothing.
    pub fn apply(&mut self, lane: usize, order: Order) -> Result<Vec<Event>, Refusal> {
        self.check(lane, &order)?;
        let side = Side::defending(lane);
        Ok(match order {
            Order::Summon { kind, stats } => {
                self.summoned = self.summoned.wrapping_add(1);
                let unit = Unit {
                    id: self.summoned,
                    kind,
                    health: stats.health,
                    stats,
                };
                self.cells[lane][0] = Some(unit.clone());
                vec![Event::Summoned { lane, unit }]
            }
            Order::Post(archer) => {
                self.archers[lane] = Some(archer);
                vec![Event::Posted { lane, archer }]
            }
            Order::Oil(damage) => {
                let wounds = side
                    .approaches()
                    .filter_map(|lane| self.wound(lane, WALL, damage));
                [Event::Poured { side }].into_iter().chain(wounds).collect()
            }
            Order::Repair(amount) => {
                let castle = &mut self.castles[side as usize];
                let amount = amount.min(castle.max_health - castle.health);
                castle.health += amount;
                vec![Event::Repaired {
                    side,
                    amount,
                    health: castle.health,
                }]
            }
        })
    }
}
