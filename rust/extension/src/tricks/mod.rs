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
mod ticker;
mod view;
mod zones;

use self::ai_player::{AiPlayer, Level};
use self::manager::{Manager, State};
use self::rules::TrickRules;

pub fn register_enums() {
    State::register::<Manager>();
    Level::register::<AiPlayer>();
    rules::register_enums();
}
