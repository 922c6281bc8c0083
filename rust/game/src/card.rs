use serde::{Deserialize, Serialize};

use crate::is_default;

/// One physical card of a round, numbered from 0 in the order that the cards were added.
///
/// The number tells which card it is, so a [`View`](crate::View) has it only for cards in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(pub u16);

impl Card {
    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A suit of the standard deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// The suits in alphabetical order.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
}

/// One of the standard deck's two jokers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Joker {
    Black,
    Red,
}

/// What is printed on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Design {
    /// How moves name it, such as `TS`. A table adds `#2`, `#3` and so on to further copies.
    pub name: String,
    /// `None` for a joker, and for a card of the game's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suit: Option<Suit>,
    /// 2 to 14 in the standard deck, and 0 for a joker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: i32,
    /// Which joker it is, if it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joker: Option<Joker>,
    /// For a card of the game's own, its number in the game's list of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Option<u32>,
}

impl Design {
    /// A card of the standard deck, with the ace as 14. `None` for a rank outside 2 to 14.
    pub fn standard(rank: i32, suit: Suit) -> Option<Design> {
        let letter = *b"23456789TJQKA".get(usize::try_from(rank.checked_sub(2)?).ok()?)?;
        let letters = [letter, b"CDHS"[suit as usize]];
        Some(Design {
            name: letters.map(char::from).iter().collect(),
            suit: Some(suit),
            rank,
            ..Design::default()
        })
    }

    /// A joker, named `BJ` or `RJ`.
    pub fn joker(joker: Joker) -> Design {
        Design {
            name: ["BJ", "RJ"][joker as usize].to_owned(),
            joker: Some(joker),
            ..Design::default()
        }
    }

    /// A card of the game's own.
    pub fn custom(name: &str, rank: i32, data: u32) -> Design {
        Design {
            name: name.to_owned(),
            rank,
            data: Some(data),
            ..Design::default()
        }
    }

    /// Those of `ranks` that exist in each suit, and then black and red jokers by turns.
    pub fn standard_deck(
        ranks: impl IntoIterator<Item = i32> + Clone,
        jokers: usize,
    ) -> impl Iterator<Item = Design> {
        let suited = Suit::ALL.into_iter().flat_map(move |suit| {
            let ranks = ranks.clone().into_iter();
            ranks.filter_map(move |rank| Design::standard(rank, suit))
        });
        let colours = [Joker::Black, Joker::Red].into_iter().cycle();
        suited.chain(colours.take(jokers).map(Design::joker))
    }

    /// Its place in a tidy hand: the game's own cards in their order, the suits in alternating
    /// colours from low to high, and the jokers.
    pub(crate) fn hand_order(&self) -> u32 {
        const GROUP: u32 = 1 << 24;
        match (self.data, self.suit) {
            (Some(data), _) => data % GROUP,
            (_, Some(suit)) => [2, 1, 3, 4][suit as usize] * GROUP + self.rank as u32 % GROUP,
            _ => 5 * GROUP,
        }
    }
}
