use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Seat, Seats};

/// A place where cards lie, numbered as in [`View::zones`](crate::View::zones).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Zone(pub u16);

impl Zone {
    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The zones of one name: one for each seat, or one that all share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zones {
    pub(crate) first: Zone,
    pub(crate) per_seat: bool,
}

impl Zones {
    /// This seat's zone, or the shared one.
    pub const fn of(self, seat: Seat) -> Zone {
        Zone(self.first.0 + self.per_seat as u16 * seat.index() as u16)
    }

    /// The shared zone. `None` if each seat has its own.
    pub fn shared(self) -> Option<Zone> {
        (!self.per_seat).then_some(self.first)
    }
}

/// Who sees the faces of the cards that arrive in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sight {
    /// A stock.
    Nobody,
    /// A hand.
    Owner,
    /// A discard pile.
    All,
}

/// How a zone's cards lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    /// On top of one another.
    Pile,
    /// In a hand. Its order is its holder's business, so a view has it sorted.
    Fan,
    /// Side by side.
    Row,
    /// In rows and columns, where each card keeps its slot when others leave.
    Grid,
    /// One card in front of each seat, as in a trick.
    Seats,
}

/// What every seat knows about a zone, whatever lies in it. It is written `stock` or `hand/2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneInfo {
    /// The name that it shares with the other seats' zones of its kind.
    pub name: Arc<str>,
    /// `None` for a shared zone.
    pub owner: Option<Seat>,
    /// Who sees its cards.
    pub sight: Sight,
    /// How its cards lie.
    pub layout: Layout,
}

impl ZoneInfo {
    /// A zone of one seat, or a shared one.
    pub fn new(name: &str, owner: Option<Seat>, sight: Sight, layout: Layout) -> ZoneInfo {
        ZoneInfo {
            name: name.into(),
            owner,
            sight,
            layout,
        }
    }

    /// Whether its places are slots, which stay put when others empty.
    pub fn has_slots(&self) -> bool {
        self.layout == Layout::Grid
    }

    /// Whether everyone can tell its cards apart by where they lie, even face down. That is so in a
    /// grid, and in a row that is not its owner's secret.
    pub fn is_spread_out(&self) -> bool {
        match self.layout {
            Layout::Pile | Layout::Fan => false,
            Layout::Row | Layout::Seats => self.sight != Sight::Owner,
            Layout::Grid => true,
        }
    }

    pub(crate) fn audience(&self) -> Seats {
        match self.sight {
            Sight::Nobody => Seats::NONE,
            Sight::Owner => self.owner.into_iter().collect(),
            Sight::All => Seats::ALL,
        }
    }
}

impl fmt::Display for ZoneInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.owner {
            Some(seat) => write!(f, "{}/{seat}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
