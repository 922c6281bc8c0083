//! `Manager`, `AiPlayer` and `TrickRules`: trick games on the table's nodes.

mod ai_player;
mod cards;
mod handling;
mod inventor;
mod link;
mod manager;
mod replay;
mod rules;
mod saving;
mod show;
mod state;
mod ticker;
mod view;
mod zones;

use self::ai_player::{AiPlayer, Level};
pub use self::link::Link;
pub use self::manager::Manager;
pub use self::rules::TrickRules;
use self::state::State;
pub use self::ticker::{Ticker, Ticking};
pub use self::view::by_seat;

pub fn register_enums() {
    State::register::<Manager>();
    Level::register::<AiPlayer>();
    rules::register_enums();
}
