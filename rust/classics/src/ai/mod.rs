//! The AIs. Each game's `bot` module gives them its rules of thumb and its features.

mod baseline;
mod dealer;
mod expert;
pub mod eye;
pub mod features;
mod goal;
pub mod policy;
mod thinker;
#[cfg(feature = "training")]
pub mod training;

pub use self::dealer::Heard;
pub(crate) use self::thinker::classic;
pub use self::thinker::{Decision, Thinker};

use self::eye::Eye;
use self::features::Features;
use self::policy::Policy;
use crate::{Card, CardSet, Round};

/// What the AIs need of a game. Whatever takes an [`Eye`] may read only what its seat knows.
pub trait Bot: Round + Copy + Send + 'static {
    /// About the standard deviation of a side's lead from one round.
    const SPREAD: f32;
    /// About how many points nearer to the target a round takes the side that is nearest.
    const PACE: f32;

    /// The policy that it has learned.
    fn policy() -> &'static Policy;

    /// The choice of a sensible club player.
    fn classic(&self, eye: &Eye) -> u8;

    /// The cards that do not play like their neighbours.
    fn special(&self) -> CardSet {
        CardSet::NONE
    }

    /// The points that a finished round will cost a seat in so many rounds still to come.
    fn burden(&self, _seat: usize, _rounds: f32) -> f32 {
        0.0
    }

    /// How the seat stands in the play, beside what [`features`] says of any trick.
    fn describe_play(&self, eye: &Eye, features: &mut Features);

    /// The same for playing one card.
    fn describe_card(&self, eye: &Eye, card: Card, features: &mut Features);

    /// How the seat stands before the play.
    fn describe_hand(&self, eye: &Eye, features: &mut Features);

    /// The same for one of its choices there.
    fn describe_call(&self, eye: &Eye, choice: u8, features: &mut Features);
}

/// `e` to the power of a number that is at most 0, alike on every platform.
fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-60.0) / 256.0, |base, _| base * base)
}
