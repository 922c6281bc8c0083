use serde::{Deserialize, Serialize};

use crate::{CELLS, LANES, Side};

/// What a unit is summoned with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Its full health.
    pub health: u16,
    /// What one of its blows takes from a castle.
    pub damage: u16,
    /// Cells a turn.
    pub speed: u16,
    /// Extra damage for friends on the same cell of the next lanes.
    pub aura: u16,
}

/// An attacker in a lane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// Unique within a stage.
    pub id: u32,
    /// Names its looks; the rules ignore it.
    pub kind: String,
    /// Its health now, above 0.
    pub health: u16,
    /// What it was summoned with.
    pub stats: Stats,
}

/// A defender on the wall at a lane's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Archer {
    /// What one arrow takes.
    pub damage: u16,
    /// How many cells from the wall it covers.
    pub range: u16,
}

/// A side loses when its castle's health is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Castle {
    /// Its health now.
    pub health: u16,
    /// Its full health.
    pub max_health: u16,
}

/// The field of one stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(crate) cells: [[Option<Unit>; CELLS]; LANES],
    pub(crate) archers: [Option<Archer>; LANES],
    pub(crate) castles: [Castle; 2],
    pub(crate) summoned: u32,
}

impl Board {
    /// An empty field between two castles at full health.
    pub fn new(player_health: u16, enemy_health: u16) -> Self {
        Self {
            cells: Default::default(),
            archers: Default::default(),
            castles: [player_health, enemy_health].map(|health| Castle {
                health,
                max_health: health,
            }),
            summoned: 0,
        }
    }

    /// One side's castle.
    pub fn castle(&self, side: Side) -> Castle {
        self.castles[side as usize]
    }

    /// The unit on a cell, if the cell exists and has one.
    pub fn unit(&self, lane: usize, cell: usize) -> Option<&Unit> {
        self.cells.get(lane)?.get(cell)?.as_ref()
    }

    /// The archer at a lane's end, if the lane exists and has one.
    pub fn archer(&self, lane: usize) -> Option<Archer> {
        *self.archers.get(lane)?
    }

    /// The side whose castle has fallen.
    pub fn loser(&self) -> Option<Side> {
        [Side::Enemy, Side::Player]
            .into_iter()
            .find(|&side| self.castle(side).health == 0)
    }
}
