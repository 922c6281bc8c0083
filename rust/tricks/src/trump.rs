use std::{fmt, str::FromStr};

use crate::Suit;
use crate::text::{ParseError, serde_as_text};

/// What is trump in a round, written `C`, `D`, `H`, `S`, `none` or `grand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trump {
    /// This suit, below any permanent trumps.
    Suit(Suit),
    /// Nothing, in rules without permanent trumps.
    None,
    /// Only the permanent trumps.
    Grand,
}

impl Trump {
    /// The trump suit, if there is one.
    pub const fn suit(self) -> Option<Suit> {
        match self {
            Trump::Suit(suit) => Some(suit),
            Trump::None | Trump::Grand => None,
        }
    }

    /// The English name in lower case, such as `hearts` or `no trump`.
    pub const fn name(self) -> &'static str {
        match self {
            Trump::Suit(suit) => suit.name(),
            Trump::None => "no trump",
            Trump::Grand => "grand",
        }
    }
}

impl fmt::Display for Trump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trump::Suit(suit) => suit.fmt(f),
            Trump::None => f.write_str("none"),
            Trump::Grand => f.write_str("grand"),
        }
    }
}

impl FromStr for Trump {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "none" => Ok(Trump::None),
            "grand" => Ok(Trump::Grand),
            suit => suit
                .parse()
                .map(Trump::Suit)
                .map_err(|_| ParseError::new(text, "a trump (C, D, H, S, none or grand)")),
        }
    }
}

serde_as_text!(Trump);
