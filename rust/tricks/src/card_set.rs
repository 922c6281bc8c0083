use std::ops::{BitAnd, BitOr, Sub};
use std::{fmt, str::FromStr};

use crate::Card;
use crate::bits::{bit, members};
use crate::text::{ParseError, serde_as_text, write_spaced};

/// A set of cards in one machine word, written with spaces between: `2C TS`.
///
/// `|` is the union, `&` the intersection and `-` the difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    /// No card.
    pub const EMPTY: CardSet = CardSet(0);
    /// All 52 cards.
    pub const FULL: CardSet = CardSet((1 << 52) - 1);

    /// Whether `card` is in the set.
    pub const fn contains(self, card: Card) -> bool {
        self.0 & bit(card.index() as u8) != 0
    }

    /// Adds `card`, and says whether it was new.
    pub const fn insert(&mut self, card: Card) -> bool {
        let new = !self.contains(card);
        self.0 |= bit(card.index() as u8);
        new
    }

    /// Takes `card` out, and says whether it was there.
    pub const fn remove(&mut self, card: Card) -> bool {
        let held = self.contains(card);
        self.0 &= !bit(card.index() as u8);
        held
    }

    /// The number of cards.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards by suit, then rank.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        members(self.0).map(Card::from_index)
    }

    pub(crate) const fn from_indices(indices: u64) -> CardSet {
        CardSet(indices & CardSet::FULL.0)
    }
}

impl BitOr for CardSet {
    type Output = CardSet;

    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = CardSet;

    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        CardSet(
            cards
                .into_iter()
                .fold(0, |set, card| set | bit(card.index() as u8)),
        )
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.iter())
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

impl FromStr for CardSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut set = CardSet::EMPTY;
        for word in text.split_whitespace() {
            if !set.insert(word.parse()?) {
                return Err(ParseError::new(word, "allowed twice"));
            }
        }
        Ok(set)
    }
}

serde_as_text!(CardSet);
