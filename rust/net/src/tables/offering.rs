//! The games that a server has.

use baize_game::{Log, Match};
use baize_presenter::AnyMatch;
use baize_tricks::{Rules, RulesFile, TrickGame};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::GameName;

/// What a table plays. A guest's own copy of the game takes these options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// Which game it is.
    pub game: GameName,
    /// From 1 to 8.
    pub seats: usize,
    /// As in the game's records. A two-seat trick game has those of its rules file.
    pub options: Map<String, Value>,
}

/// A game that a server opens tables for. Errors are sentences for its log.
pub trait Offering {
    /// What a new table plays, with so many seats or else the usual number.
    fn setting(&self, seats: Option<usize>) -> Result<Setting, String>;

    /// Deals a match from the system's entropy, or replays a log.
    fn open(&self, setting: &Setting, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String>;

    /// What is printed on the game's own card with this number, as plain data.
    fn describe(&self, _: &dyn AnyMatch, _: u32) -> Value {
        Value::Null
    }
}

/// A two-seat trick game.
pub struct TrickOffering(pub RulesFile);

impl Setting {
    /// The rules of a two-seat trick game's table.
    pub fn trick_rules(&self) -> Result<Rules, String> {
        let file = RulesFile::from_json(crate::message::encode(&self.options));
        file.map(|file| file.rules)
            .map_err(|error| error.to_string())
    }
}

impl Offering for TrickOffering {
    fn setting(&self, seats: Option<usize>) -> Result<Setting, String> {
        if let Some(seats) = seats.filter(|&seats| seats != 2) {
            return Err(format!("A trick game needs 2 seats, not {seats}."));
        }
        let setting = Setting {
            game: GameName::of_tricks(&self.0.name),
            seats: 2,
            options: serde_json::from_str(&self.0.to_json()).unwrap_or_default(),
        };
        setting.trick_rules().map(|_| setting)
    }

    fn open(&self, setting: &Setting, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String> {
        let game = TrickGame(setting.trick_rules()?);
        Ok(Box::new(match log {
            Some(log) => Match::replay(game, log, None)?,
            None => Match::new(game, None).map_err(|error| error.to_string())?,
        }))
    }
}
