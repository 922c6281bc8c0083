//! All that travels in protocol 2. Pings, refusals and `leave` are as in protocol 1.

use baize_game::{Card, Seat, View};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Setting;
use crate::message::decode_object;
use crate::secret::Token;
use crate::{GameName, Player, Refusal};

pub(super) const VERSION: u64 = 2;

/// The most bytes that a guest may send at once. A server has a buffer for each connection.
pub const LARGEST_REQUEST: usize = 4_000;

/// The most bytes that a host may send at once.
pub const LARGEST_REPLY: usize = 1024 * 1024;

/// From a guest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Request {
    Hello(Hello),
    Move {
        step: u64,
        seat: Seat,
        #[serde(rename = "move")]
        choice: String,
    },
    Ready {
        step: u64,
    },
    Sit {
        seat: Option<Seat>,
    },
    Back,
    Emote {
        emote: Emote,
    },
    Leave,
    Ping {
        stamp: u64,
    },
    Pong {
        stamp: u64,
    },
}

/// Protocol 1's has only the first four.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub version: u64,
    pub code: String,
    pub name: String,
    pub token: Token,
    #[serde(default)]
    pub game: GameName,
    #[serde(default)]
    pub want: Want,
    /// For a new table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<usize>,
}

/// What a guest asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Want {
    /// A seat at the table with its code, or with no code at any open one.
    #[default]
    Seat,
    /// To watch the table with its code.
    Watch,
    /// A seat at a new table, which only those who have its code can join.
    New,
    /// The seat that its token holds, and no other.
    Back,
}

/// All that players can say to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Emote {
    Hello,
    WellPlayed,
    Oops,
    Thanks,
    OneMoment,
    GoodGame,
}

impl Emote {
    /// In order.
    pub const ALL: [Emote; 6] = {
        use Emote::{GoodGame, Hello, OneMoment, Oops, Thanks, WellPlayed};
        [Hello, WellPlayed, Oops, Thanks, OneMoment, GoodGame]
    };
}

/// Why a table closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closing {
    /// Its match is over.
    Finished,
    /// Its players have left, or do nothing.
    Abandoned,
    /// Its game's rules went wrong.
    RulesFailed,
    /// The host has left.
    #[default]
    #[serde(other)]
    HostLeft,
}

/// From a host.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Reply {
    /// The first answer to a hello.
    Table {
        code: String,
        setting: Setting,
    },
    Players(Room),
    View(Box<Shown>),
    Emote {
        seat: Seat,
        emote: Emote,
    },
    Closed {
        #[serde(default)]
        reason: Closing,
    },
    Refused {
        reason: Refusal,
        step: Option<u64>,
        game: Option<GameName>,
    },
    Ping {
        stamp: u64,
    },
    Pong {
        stamp: u64,
    },
}

/// Who is at the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Room {
    /// Counts the table's moves and deals.
    pub step: u64,
    pub seat: Option<Seat>,
    /// False in the waiting room.
    pub dealt: bool,
    pub players: Vec<Player>,
    pub spectators: usize,
}

/// All that one seat may know of the match at one step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shown {
    pub step: u64,
    /// The step at which this seat's turn began, while it is to move.
    pub turn: Option<u64>,
    /// The milliseconds left of that turn, if there is a clock.
    pub clock: Option<u64>,
    /// Whether no move has been made since the deal.
    pub opening: bool,
    pub view: View,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<(String, Vec<Card>)>,
    /// Those of the game's own cards in the view that this connection has not been told of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(u32, Value)>,
}

impl Request {
    pub fn decode(bytes: &[u8]) -> Result<Request, Refusal> {
        if bytes.len() > LARGEST_REQUEST {
            return Err(Refusal::RequestTooLarge);
        }
        // A later version's hello may have other fields.
        decode_object(bytes).map_err(|garbage| match decode_object::<Value>(bytes) {
            Ok(any) if any["type"] == "hello" && any["version"].as_u64() > Some(VERSION) => {
                Refusal::WrongVersion
            }
            _ => garbage,
        })
    }
}

impl Reply {
    pub fn decode(bytes: &[u8]) -> Option<Reply> {
        (bytes.len() <= LARGEST_REPLY).then(|| decode_object(bytes).ok())?
    }
}
