//! `BaizeGame`, `BaizeState` and `BaizeMove`: a script's rules as a [`baize_game::Game`].

mod any_game;
mod any_value;
mod call;
mod class;
mod fields;
mod hosting;
mod hosts_cards;
mod inspector;
mod library;
mod move_class;
mod offering;
mod options;
mod round;
mod script_errors;
mod script_game;
mod state_class;
mod state_moving;
mod state_offers;
mod state_reading;
mod state_setup;
mod trials;

pub use self::any_game::AnyGame;
pub use self::any_value::AnyValue;
pub use self::call::fail as fail_hook;
pub use self::class::BaizeGame;
pub use self::hosts_cards::HostsCards;
pub use self::library::Library;
pub use self::offering::GameOffering;
pub use self::script_errors::{stop_watching, unless_script_error};
pub use self::script_game::{ScriptGame, describe_fault};
pub use self::state_setup::{Layout, Seen};
pub use self::trials::describe_error;

pub fn register_enums() {
    state_setup::Seen::register::<state_class::BaizeState>();
    Layout::register::<state_class::BaizeState>();
}
