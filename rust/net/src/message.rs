//! All that travels in protocol 1: one JSON object a message, told apart by its `type`.

use baize_tricks::{Move, Seat, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::secret::Token;
use crate::{GameName, Player, Refusal, text};

/// That of the two-seat trick games, as they were released.
pub const PROTOCOL_VERSION: u32 = 1;

/// The most bytes that a message may have.
pub const LARGEST_MESSAGE: usize = 16 * 1024;

/// From a guest.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    Hello {
        version: u32,
        code: String,
        name: String,
        token: Token,
    },
    Move {
        step: u64,
        seat: Seat,
        #[serde(rename = "move")]
        choice: Move,
    },
    Ready {
        step: u64,
    },
    TakeOver,
    Leave,
    Ping {
        stamp: u64,
    },
    Pong {
        stamp: u64,
    },
}

/// From a host.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Reply {
    State(Box<State>),
    Refused {
        reason: Refusal,
        /// For whoever reads a capture. A guest shows its own words, never the host's.
        text: String,
        /// The step of the move that was refused.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<u64>,
        /// The table's game, for a guest that has another game or protocol.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<GameName>,
    },
    Closed,
    Ping {
        stamp: u64,
    },
    Pong {
        stamp: u64,
    },
}

/// All that one seat may know. Each is complete, so none depends on an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    /// Counts the table's moves and deals.
    pub step: u64,
    pub seat: Seat,
    pub title: String,
    pub players: [Player; 2],
    /// `None` until both seats are taken.
    pub view: Option<View>,
}

impl Request {
    pub fn decode(bytes: &[u8]) -> Result<Request, Refusal> {
        /// The part of a greeting that every version keeps.
        #[derive(Deserialize)]
        #[serde(tag = "type", rename_all = "snake_case")]
        enum AnyVersion {
            Hello { version: u64 },
        }
        match decode(bytes) {
            Ok(AnyVersion::Hello { version }) if version != u64::from(PROTOCOL_VERSION) => {
                Err(Refusal::WrongVersion)
            }
            _ => decode(bytes),
        }
    }
}

impl Reply {
    pub fn decode(bytes: &[u8]) -> Option<Reply> {
        match decode(bytes).ok()? {
            Reply::State(state) => Some(Reply::State(state.checked()?.into())),
            reply => Some(reply),
        }
    }
}

impl State {
    /// The state with its text made plain, if an honest referee could have sent it.
    pub fn checked(mut self) -> Option<State> {
        self.title = text::title(&self.title);
        for player in &mut self.players {
            player.name = text::name(&player.name);
        }
        let possible = |view: &View| view.seat == self.seat && is_possible(view);
        self.view.as_ref().is_none_or(possible).then_some(self)
    }
}

/// Whether some deal, played by the rules, gives exactly this view.
fn is_possible(view: &View) -> bool {
    let Some(standing) = view.standing else {
        return false;
    };
    let finished = u32::from(standing.round) + u32::from(view.to_move.is_none());
    let mut totals = standing.scores.iter().chain(&standing.tricks);
    view.rules.validate().is_ok()
        && standing.round < view.rules.rounds
        && standing.over == (finished == u32::from(view.rules.rounds))
        && usize::from(standing.round % 2) == view.chooser.index()
        && totals.all(|&total| total <= finished * u32::from(u16::MAX))
        && view.sample_round(0).is_some()
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("messages have no maps with keys that are not text")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    if bytes.len() > LARGEST_MESSAGE {
        return Err(Refusal::TooLarge);
    }
    decode_object(bytes)
}

pub(crate) fn decode_object<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    // Serde would also take a list of the fields.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(Refusal::Garbage);
    }
    serde_json::from_slice(bytes).map_err(|_| Refusal::Garbage)
}
