use baize_game::{Layout, Sight, Zone, ZoneInfo};

use crate::Seat;

/// A place where the cards of a trick game lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrickZone {
    /// The undealt cards, and then the stock.
    Deck,
    /// The face-down layer of a seat's grid.
    Bottom(Seat),
    /// The open layer of a seat's grid.
    Open(Seat),
    /// A seat's hand.
    Hand(Seat),
    /// The tricks that a seat has taken.
    Won(Seat),
    /// The middle of the table.
    Trick,
}

impl TrickZone {
    /// Every zone by its number, with those that are dealt to in the order of dealing.
    pub const ALL: [TrickZone; 10] = [
        TrickZone::Deck,
        TrickZone::Bottom(Seat::Zero),
        TrickZone::Bottom(Seat::One),
        TrickZone::Open(Seat::Zero),
        TrickZone::Open(Seat::One),
        TrickZone::Hand(Seat::Zero),
        TrickZone::Hand(Seat::One),
        TrickZone::Won(Seat::Zero),
        TrickZone::Won(Seat::One),
        TrickZone::Trick,
    ];

    /// Its number in a view.
    pub const fn zone(self) -> Zone {
        Zone(match self {
            TrickZone::Deck => 0,
            TrickZone::Bottom(seat) => 1 + seat as u16,
            TrickZone::Open(seat) => 3 + seat as u16,
            TrickZone::Hand(seat) => 5 + seat as u16,
            TrickZone::Won(seat) => 7 + seat as u16,
            TrickZone::Trick => 9,
        })
    }

    pub(super) fn info(self) -> ZoneInfo {
        let (name, owner, sight, layout) = match self {
            TrickZone::Deck => ("deck", None, Sight::Nobody, Layout::Pile),
            TrickZone::Bottom(seat) => ("bottom_grid", Some(seat), Sight::Nobody, Layout::Grid),
            TrickZone::Open(seat) => ("grid", Some(seat), Sight::All, Layout::Grid),
            TrickZone::Hand(seat) => ("hand", Some(seat), Sight::Owner, Layout::Fan),
            TrickZone::Won(seat) => ("tricks", Some(seat), Sight::Nobody, Layout::Pile),
            TrickZone::Trick => ("trick", None, Sight::All, Layout::Seats),
        };
        ZoneInfo::new(name, owner.map(Into::into), sight, layout)
    }
}
