use std::fmt;
use std::str::FromStr;

/// Suits are numbered in alphabetical order.
pub const CLUBS: usize = 0;
pub const DIAMONDS: usize = 1;
pub const HEARTS: usize = 2;
pub const SPADES: usize = 3;
pub const SUIT_LETTERS: [&str; 4] = ["C", "D", "H", "S"];

/// Ranks count from the two.
pub const NINE: usize = 7;
pub const JACK: usize = 9;
pub const QUEEN: usize = 10;
pub const KING: usize = 11;
pub const ACE: usize = 12;
pub const LEFT_BOWER: usize = 13;
pub const RIGHT_BOWER: usize = 14;
const RANK_LETTERS: &str = "23456789TJQKA";

/// A card as it plays: 16 times its suit, plus its rank.
///
/// Once Euchre has a trump, the two bowers are trumps that rank above the ace. So nothing else needs
/// to know of them, but for [`Card::printed`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(pub u8);

impl Card {
    pub(crate) const fn new(rank: usize, suit: usize) -> Card {
        Card((suit * 16 + rank) as u8)
    }

    /// From 0 for clubs to 3 for spades.
    pub const fn suit(self) -> usize {
        (self.0 >> 4 & 3) as usize
    }

    /// From 0 for a two.
    pub const fn rank(self) -> usize {
        (self.0 & 15) as usize
    }

    /// The card that a player sees: a bower is a jack.
    #[must_use]
    pub const fn printed(self) -> Card {
        match self.rank() {
            RIGHT_BOWER => Card::new(JACK, self.suit()),
            LEFT_BOWER => Card::new(JACK, same_colour(self.suit())),
            _ => self,
        }
    }

    /// What a printed card is in Euchre with this trump.
    pub(crate) const fn with_bowers(self, trump: usize) -> Card {
        match self.rank() {
            JACK if self.suit() == trump => Card::new(RIGHT_BOWER, trump),
            JACK if self.suit() == same_colour(trump) => Card::new(LEFT_BOWER, trump),
            _ => self,
        }
    }
}

pub const fn same_colour(suit: usize) -> usize {
    3 - suit
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let card = self.printed();
        let rank = RANK_LETTERS.get(card.rank()..=card.rank()).unwrap_or("?");
        write!(f, "{rank}{}", SUIT_LETTERS[card.suit()])
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Card, String> {
        let read = || {
            let (rank, suit) = text.split_at_checked(1)?;
            let suit = SUIT_LETTERS.iter().position(|&letter| letter == suit)?;
            Some(Card::new(RANK_LETTERS.find(rank)?, suit))
        };
        read().ok_or_else(|| format!("{text:?} is not a card"))
    }
}
