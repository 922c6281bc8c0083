//! The computer players. Each starts from a `View`, so none can see a hidden card.

mod baseline;
mod classic;
mod counter;
mod endgame;
mod expert;
mod features;
mod goal;
mod knowledge;
mod level;
mod policy;
mod race;
mod rehearsal;
mod thinker;
#[cfg(feature = "tuning")]
mod tuning;
mod world;

pub use level::Level;
pub(crate) use rehearsal::rehearse;
pub use thinker::{Budget, Decision, Thinker};
#[cfg(feature = "tuning")]
pub use tuning::tune;
