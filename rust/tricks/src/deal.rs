use std::{fmt, str::FromStr};

use rand::RngCore;
use thiserror::Error;

use crate::random::{seeded, shuffle};
use crate::text::{ParseError, serde_as_text};
use crate::{Card, CardSet, List, Rules, RulesError};

/// The order of the cards in a round, written with spaces between.
///
/// First come the chooser's open cards (front row first), the bottom cards under the same slots
/// and the hand; then the same for the dealer; then the stock from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal(List<Card, 52>);

/// Why a round could not start.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum DealError {
    /// The rules cannot be played.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The deal is too long or too short.
    #[error("the deal has {found} cards, but the deck has {expected}")]
    Count {
        /// Cards in the deal.
        found: usize,
        /// Cards in the deck.
        expected: usize,
    },
    /// A card is dealt twice.
    #[error("the deal has {0} twice")]
    Twice(Card),
    /// A card is not in the deck of these rules.
    #[error("the deal has {0}, which is not in the deck")]
    NotInDeck(Card),
    /// A match was asked for its next round too early.
    #[error("the current round is not over")]
    RoundNotOver,
    /// A match was asked for a round after its last.
    #[error("the match is over")]
    MatchOver,
}

impl Deal {
    /// The deal of these cards, if there are at most 52.
    pub fn new(cards: &[Card]) -> Option<Deal> {
        List::new(cards).map(Deal)
    }

    /// The deal with this number. It is the same on every platform and in every version.
    pub fn from_seed(rules: &Rules, seed: u64) -> Deal {
        let mut rng = seeded(seed);
        Deal::shuffled(rules, || rng.next_u64())
    }

    /// A deal from any source of randomness, such as the system's for a network game.
    ///
    /// Each call of `random` must give 64 random bits.
    pub fn shuffled(rules: &Rules, random: impl FnMut() -> u64) -> Deal {
        let mut cards: Vec<Card> = rules.deck.iter().collect();
        shuffle(random, &mut cards);
        Deal::new(&cards).expect("a deck has at most 52 cards")
    }

    /// The cards in the order of the notation.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<(), DealError> {
        let (found, expected) = (self.0.len(), rules.deck.len());
        if found != expected {
            return Err(DealError::Count { found, expected });
        }
        let mut seen = CardSet::EMPTY;
        for &card in self.cards() {
            if !rules.deck.contains(card) {
                return Err(DealError::NotInDeck(card));
            }
            if !seen.insert(card) {
                return Err(DealError::Twice(card));
            }
        }
        Ok(())
    }

    /// The open, bottom and hand cards of the chooser or the dealer.
    pub(crate) fn share(&self, rules: &Rules, of_chooser: bool) -> [&[Card]; 3] {
        let size = rules.cards_per_seat();
        let share = &self.0[if of_chooser { 0 } else { size }..][..size];
        let (open, rest) = share.split_at(rules.slots());
        let (bottom, hand) = rest.split_at(rules.slots());
        [open, bottom, hand]
    }

    pub(crate) fn stock(&self, rules: &Rules) -> &[Card] {
        &self.0[2 * rules.cards_per_seat()..]
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Deal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Deal)
    }
}

serde_as_text!(Deal);
