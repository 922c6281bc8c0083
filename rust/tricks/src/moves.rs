use std::{fmt, str::FromStr};

use thiserror::Error;

use crate::text::{ParseError, serde_as_text};
use crate::{Card, Suit, Trump};

/// What a seat does on its turn, written `TS` or `trump:S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chooses trump.
    Trump(Trump),
    /// Plays a card.
    Card(Card),
}

impl Move {
    /// The card played, unless this chooses trump.
    pub const fn card(self) -> Option<Card> {
        match self {
            Move::Card(card) => Some(card),
            Move::Trump(_) => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Trump(trump) => write!(f, "trump:{trump}"),
            Move::Card(card) => card.fmt(f),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.split_once(':') {
            Some((word, trump)) if word.eq_ignore_ascii_case("trump") => {
                trump.parse().map(Move::Trump)
            }
            _ => text
                .parse()
                .map(Move::Card)
                .map_err(|_| ParseError::new(text, "a move (a card such as TS, or trump:S)")),
        }
    }
}

serde_as_text!(Move);

/// Why a move was refused, in words for the player. It never gives away a hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No move is left in the round.
    #[error("The round is over")]
    RoundOver,
    /// The other seat is to move.
    #[error("It is not your turn")]
    NotYourTurn,
    /// A card was played before trump was chosen.
    #[error("You must choose trump first")]
    ChooseTrumpFirst,
    /// Trump was chosen when it was already settled.
    #[error("Trump is already settled")]
    TrumpSettled,
    /// The rules, or the candidate cards, do not offer this trump.
    #[error("You cannot choose {}", .0.name())]
    TrumpNotOffered(Trump),
    /// The card is the opponent's, hidden, already played or not in the deck.
    #[error("The {} is not one of your available cards", .0.name())]
    NotAvailable(Card),
    /// The seat has a card of the suit led.
    #[error("You must follow {}", .0.name())]
    MustFollow(Suit),
    /// The seat has a trump, and must play one.
    #[error("You must play a trump")]
    MustTrump,
    /// The seat can beat the card led, and must.
    #[error("You must beat the {}", .0.name())]
    MustOvertake(Card),
}
