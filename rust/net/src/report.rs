use std::time::Duration;

use baize_game::Seat;
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::text::{self, plain};

/// How things stand at one machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// What the player is waiting for.
    pub status: Status,
    /// The seat of the player at this machine. A server and a spectator have none.
    pub seat: Option<Seat>,
    /// What players call the game. It may be empty.
    pub title: String,
    /// Who has each seat.
    pub players: Vec<Player>,
    /// How many only watch.
    pub spectators: usize,
    /// How the match stands, once there is one.
    pub score: Option<Score>,
    /// The time there and back on the slowest connection, which grows while that is silent.
    pub latency: Option<Duration>,
    /// The code of a table of protocol 2, once the host has named it.
    pub code: Option<String>,
    /// What is left on this player's turn clock.
    pub clock: Option<Duration>,
    /// The host's game, if that is why it refused.
    pub other_game: Option<GameName>,
}

/// How a match stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Whether it is over.
    pub over: bool,
    /// By seat.
    pub totals: Vec<i64>,
    /// By seat in a two-seat trick game, and otherwise empty.
    pub tricks: Vec<i64>,
}

impl From<baize_tricks::Standing> for Score {
    fn from(standing: baize_tricks::Standing) -> Score {
        Score {
            over: standing.over,
            totals: standing.scores.map(i64::from).into(),
            tricks: standing.tricks.map(i64::from).into(),
        }
    }
}

impl From<&baize_game::View> for Score {
    fn from(view: &baize_game::View) -> Score {
        let tricks = view
            .values
            .get("match_tricks")
            .and_then(|all| all.as_array());
        Score {
            over: view.standing.over,
            totals: view.standing.totals.clone(),
            tricks: tricks
                .into_iter()
                .flatten()
                .filter_map(|n| n.as_i64())
                .collect(),
        }
    }
}

/// One seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// As plain text. It may be empty.
    pub name: String,
    /// Who plays it now.
    pub presence: Presence,
    /// Whether they have agreed to go on.
    pub ready: bool,
}

/// Who plays a seat now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Nobody yet.
    Empty,
    /// A person.
    Here,
    /// A person whose connection is lost.
    Away,
    /// In protocol 1, a person who has left for good.
    Left,
    /// A bot, until its person is back.
    Ai,
    /// In protocol 2, a bot whose seat it is.
    Bot,
}

impl Presence {
    /// What this means to the player opposite.
    pub(crate) fn status(self) -> Status {
        match self {
            Presence::Empty => Status::Waiting,
            Presence::Here => Status::Playing,
            Presence::Away => Status::OpponentAway,
            Presence::Left => Status::OpponentLeft,
            Presence::Ai | Presence::Bot => Status::AgainstAi,
        }
    }
}

/// What the player at one machine is waiting for. For a server, either player is the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The host has yet to let this guest in.
    #[default]
    Connecting,
    /// The match has yet to begin.
    Waiting,
    /// It is being played.
    Playing,
    /// This guest has lost its host, and keeps trying to get back.
    Reconnecting,
    /// An opponent's connection is lost. Their seat is kept.
    OpponentAway,
    /// The host has left for good, or in protocol 1 the opponent.
    OpponentLeft,
    /// In protocol 1, the AI plays the opponent's seat.
    AgainstAi,
    /// This guest has given up.
    Failed(Failure),
}

/// Which game somebody has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameName {
    /// The name that its records carry, or [`GameName::TRICKS`].
    pub id: String,
    /// The version of its rules.
    pub version: u32,
    /// What players call it. It may be empty.
    #[serde(default)]
    pub title: String,
}

impl GameName {
    /// The id of all the two-seat trick games, whose rules travel with the match.
    pub const TRICKS: &str = "baize-tricks";

    /// One of those games.
    pub fn of_tricks(title: &str) -> GameName {
        GameName {
            id: GameName::TRICKS.to_owned(),
            version: 1,
            title: text::title(title),
        }
    }

    /// Whether one can play at a table of the other.
    pub fn fits(&self, other: &GameName) -> bool {
        (&self.id, self.version) == (&other.id, other.version)
    }

    /// Its title or else its id, as plain text, and its version if only that tells it from `other`.
    pub fn label(&self, other: &GameName) -> String {
        let name = match text::title(&self.title) {
            title if title.is_empty() => plain(&self.id, text::LONGEST_TITLE),
            title => title,
        };
        match self.id == other.id {
            true => format!("{name} v{}", self.version),
            false => name,
        }
    }
}
