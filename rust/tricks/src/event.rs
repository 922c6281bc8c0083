use serde::{Deserialize, Serialize};

use crate::{Card, CardSet, Seat, Trump};

/// Something that happened at the table. A move gives a list of them in the order to show them.
///
/// `play` returns events with nothing hidden. Pass each through [`Event::seen_by`] before it
/// reaches a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The chooser picked trump.
    TrumpChosen {
        /// The chooser.
        seat: Seat,
        /// The choice.
        trump: Trump,
    },
    /// An open card that lay face down while trump was being chosen is now face up.
    OpenCardShown {
        /// Whose grid it is in.
        seat: Seat,
        /// Its slot.
        slot: u8,
        /// The card.
        card: Card,
    },
    /// A card went to the middle of the table.
    Played {
        /// Who played it.
        seat: Seat,
        /// The card.
        card: Card,
        /// The grid slot it left, or `None` if it came from the hand.
        slot: Option<u8>,
    },
    /// The two cards in the middle went to a seat's pile.
    TrickWon {
        /// The winner, who leads next.
        seat: Seat,
        /// The card led, then the answer.
        cards: [Card; 2],
        /// What the trick added to the winner's score.
        worth: u16,
    },
    /// A bottom card turned up, and is now the open card of its slot.
    TurnedUp {
        /// Whose grid it is in.
        seat: Seat,
        /// Its slot.
        slot: u8,
        /// The card.
        card: Card,
    },
    /// A seat picked up its hand, and may now see and play it.
    HandUnlocked {
        /// Whose hand it is.
        seat: Seat,
        /// Its cards, for that seat alone.
        cards: Option<CardSet>,
    },
    /// The top card of the stock went to a hand.
    Drew {
        /// Whose hand it joined.
        seat: Seat,
        /// The card, if it was face up or for the seat that drew it.
        card: Option<Card>,
        /// Whether both seats saw it.
        face_up: bool,
    },
    /// The top card of the stock turned up.
    StockTurned {
        /// The card.
        card: Card,
    },
    /// The last trick of the round has been played.
    RoundOver {
        /// Each seat's score in the round.
        scores: [u16; 2],
        /// `None` for a draw.
        winner: Option<Seat>,
    },
    /// The last round of the match is over.
    MatchOver {
        /// Each seat's total score or rounds won, whichever decides the match.
        scores: [u32; 2],
        /// `None` for a draw.
        winner: Option<Seat>,
    },
}
