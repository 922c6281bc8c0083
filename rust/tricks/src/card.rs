use std::{fmt, str::FromStr};

use crate::text::{ParseError, serde_as_text};
use crate::{Rank, Suit};

/// One of the 52 cards, written as rank then suit: `TS`. Cards sort by suit, then rank.
///
/// Parsing also takes lower case, `10` and `♣♦♥♠`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card((suit.index() * 13 + rank.index()) as u8)
    }

    /// The printed rank.
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self.0)
    }

    /// The printed suit. A permanent trump does not follow it.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() / 13]
    }

    /// From 0 (the two of clubs) to 51 (the ace of spades).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The English name, such as `queen of hearts`.
    pub fn name(self) -> String {
        format!("{} of {}", self.rank().name(), self.suit().name())
    }

    pub(crate) const fn from_index(index: u8) -> Card {
        debug_assert!(index < 52);
        Card(index)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank(), self.suit())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut signs = text.chars();
        let suit = signs.next_back().and_then(Suit::from_char);
        match (signs.as_str().parse(), suit) {
            (Ok(rank), Some(suit)) => Ok(Card::new(rank, suit)),
            _ => Err(ParseError::new(text, "a card (rank then suit, such as TS)")),
        }
    }
}

serde_as_text!(Card);
