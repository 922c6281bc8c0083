//! `Manager`, `AiPlayer` and `MatchReplay`: any game on the table's nodes.
//!
//! A `Manager` is a thin node over a [`baize_presenter::Session`]. It is bound only to read or
//! change its own fields: never while the rules run, a card moves or a signal is emitted, and any
//! of those may have freed it.

mod ai_player;
mod class;
mod cues;
mod following;
mod kit;
mod lending;
mod moves;
mod records;
mod replay;
mod saving;
mod seating;
mod show;
mod state;
mod table;
mod view;
mod zone_pools;

use self::ai_player::AiPlayer;
pub use self::ai_player::Level;
pub use self::class::Manager;
use self::state::State;
pub use self::view::{by_seat, text, texts};

pub fn register_enums() {
    State::register::<Manager>();
    Level::register::<AiPlayer>();
}
