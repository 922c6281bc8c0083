//! The enemy's script.

use serde::{Deserialize, Serialize};

/// The script starts again this many turns after its last move.
const LOOP_GAP: u32 = 3;

/// What the enemy does in the first stage, as if a player had done it: turn, half, lane.
const OPENING: [(u32, &str, usize); 4] = [
    (1, "swordsman-1", 1),
    (3, "archer-1", 4),
    (4, "cavalier-1", 0),
    (7, "cavalier-1", 2),
];

/// One successful play, with the lane as the player saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    /// Counted from 1.
    pub turn: u32,
    /// The id of the half performed.
    pub half: String,
    /// The enemy plays it on [`mirror_lane`](crate::mirror_lane) of this.
    pub lane: usize,
}

pub(crate) fn opening() -> Vec<Play> {
    OPENING
        .map(|(turn, half, lane)| Play {
            turn,
            half: half.into(),
            lane,
        })
        .into()
}

/// The plays of a looping script that fall on `turn`.
pub(crate) fn due(script: &[Play], turn: u32) -> impl Iterator<Item = &Play> {
    let period = script
        .last()
        .map_or(0, |play| play.turn)
        .saturating_add(LOOP_GAP - 1);
    let turn = turn.saturating_sub(1) % period + 1;
    script.iter().filter(move |play| play.turn == turn)
}
