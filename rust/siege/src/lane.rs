use std::ops::Range;

use serde::Serialize;

/// Lanes 0 to 2 lead to the enemy's castle, and lanes 3 to 5 to the player's.
pub const LANES: usize = 6;
/// Cells in a lane. Units enter at 0, and the last is at the wall.
pub const CELLS: usize = 8;

pub(crate) const WALL: usize = CELLS - 1;

/// The owner of a castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The person playing.
    Player,
    /// Their previous self.
    Enemy,
}

impl Side {
    /// Whose castle a lane leads to.
    pub(crate) fn defending(lane: usize) -> Self {
        if lane < LANES / 2 {
            Self::Enemy
        } else {
            Self::Player
        }
    }

    /// The lanes that lead to this side's castle.
    pub(crate) fn approaches(self) -> Range<usize> {
        match self {
            Self::Enemy => 0..LANES / 2,
            Self::Player => LANES / 2..LANES,
        }
    }
}

/// The lane that is to the enemy what `lane` is to the player.
pub fn mirror_lane(lane: usize) -> usize {
    (lane % LANES + LANES / 2) % LANES
}
