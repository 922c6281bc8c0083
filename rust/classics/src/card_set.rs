use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Card;
use crate::card::{JACK, LEFT_BOWER, RIGHT_BOWER, same_colour};

/// A set of cards, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(pub u64);

impl CardSet {
    /// No card.
    pub const NONE: CardSet = CardSet(0);
    /// The 52.
    pub const DECK: CardSet = CardSet::from_rank(0);
    /// Those, and every bower.
    pub(crate) const ANY: CardSet = CardSet(0x7fff_7fff_7fff_7fff);

    /// The printed cards of this rank or higher.
    pub(crate) const fn from_rank(rank: usize) -> CardSet {
        CardSet((0x1fff >> rank << rank) * 0x0001_0001_0001_0001)
    }

    pub(crate) const fn of(card: Card) -> CardSet {
        CardSet(1 << (card.0 & 63))
    }

    pub(crate) const fn suit(suit: usize) -> CardSet {
        CardSet(0x7fff << (16 * suit))
    }

    /// The higher cards of a card's suit.
    pub(crate) fn above(card: Card) -> CardSet {
        CardSet(!1 << card.0) & CardSet::suit(card.suit())
    }

    /// The lower ones.
    pub(crate) fn below(card: Card) -> CardSet {
        CardSet((1 << card.0) - 1) & CardSet::suit(card.suit())
    }

    /// Whether it has this card.
    pub const fn has(self, card: Card) -> bool {
        self.0 & CardSet::of(card).0 != 0
    }

    /// Whether it has none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many it has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its cards by suit, and then from the lowest.
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = self.first()?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }

    pub(crate) fn meets(self, other: CardSet) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn in_suit(self, suit: usize) -> CardSet {
        self & CardSet::suit(suit)
    }

    pub(crate) fn first(self) -> Option<Card> {
        (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn last(self) -> Option<Card> {
        self.0.checked_ilog2().map(|bit| Card(bit as u8))
    }

    /// These cards, or `others` if there are none.
    pub(crate) fn or(self, others: CardSet) -> CardSet {
        if self.is_empty() { others } else { self }
    }

    /// See [`Card::printed`].
    pub(crate) fn printed(self) -> CardSet {
        let bowers = self - CardSet::DECK;
        (self - bowers) | CardSet::from_iter(bowers.iter().map(Card::printed))
    }

    /// See [`Card::with_bowers`].
    pub(crate) fn with_bowers(self, trump: usize) -> CardSet {
        let promote = |set: CardSet, suit, rank| {
            let jack = Card::new(JACK, suit);
            CardSet((set - jack).0 | u64::from(set.has(jack)) << Card::new(rank, trump).0)
        };
        let right = promote(self, trump, RIGHT_BOWER);
        promote(right, same_colour(trump), LEFT_BOWER)
    }

    /// The lowest of each run of its cards that has none of `others` in between. Those play alike,
    /// unless they are `special`.
    pub(crate) fn lowest_of_equals(self, others: CardSet, special: CardSet) -> CardSet {
        let (plain, gaps) = (self - special, CardSet::ANY - self - others);
        // Adding carries each card's bit up through the gap above it.
        self - (CardSet((plain.0 << 1).wrapping_add(gaps.0)) & plain)
    }
}

impl From<Card> for CardSet {
    fn from(card: Card) -> CardSet {
        CardSet::of(card)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::NONE, BitOr::bitor)
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl<T: Into<CardSet>> BitOr<T> for CardSet {
    type Output = CardSet;

    fn bitor(self, other: T) -> CardSet {
        CardSet(self.0 | other.into().0)
    }
}

impl<T: Into<CardSet>> Sub<T> for CardSet {
    type Output = CardSet;

    fn sub(self, other: T) -> CardSet {
        CardSet(self.0 & !other.into().0)
    }
}

impl<T: Into<CardSet>> BitOrAssign<T> for CardSet {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<CardSet>> SubAssign<T> for CardSet {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(names: &str) -> CardSet {
        let cards = names.split(' ').map(|name| name.parse::<Card>().unwrap());
        cards.collect()
    }

    #[test]
    fn cards_with_nothing_between_them_are_equals() {
        let (hand, others) = (set("2C 5C 7C AC 2D JS QS KS AS"), set("6C 3D"));
        let lowest = hand.lowest_of_equals(others, set("QS"));
        assert_eq!(lowest, set("2C 7C 2D JS QS KS"));
    }

    #[test]
    fn the_bowers_join_the_trumps_and_come_back() {
        let hand = set("JC JD JH JS AH");
        let hearts = hand.with_bowers(2).in_suit(2);
        let names: Vec<String> = hearts.iter().map(|card| card.to_string()).collect();
        assert_eq!(names, ["AH", "JD", "JH"]);
        assert_eq!(hand.with_bowers(2).printed(), hand);
    }
}
