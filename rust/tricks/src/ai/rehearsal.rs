//! Whole rounds between good players at a tiny cost, for rating rules.

use super::policy::Policy;
use super::world::World;
use crate::Round;

/// The final scores if the playout policy takes over both seats, each seeing only its own cards.
/// Trump must be settled.
pub(crate) fn rehearse(round: &Round) -> [u16; 2] {
    let (world, mut state) = World::of(round);
    Policy::nearest(round.rules()).play_out(&round.compiled, &world, &mut state);
    state.position.scores
}
