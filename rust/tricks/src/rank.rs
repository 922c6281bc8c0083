use std::{fmt, str::FromStr};

use crate::text::{ParseError, serde_as_text};

const SIGNS: &str = "23456789TJQKA";

/// A printed rank, from 2 to 14 (the ace). Which rank beats which is up to the [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The rank with this number, if it is from 2 to 14.
    pub const fn new(number: u8) -> Option<Rank> {
        if matches!(number, 2..=14) {
            Some(Rank(number - 2))
        } else {
            None
        }
    }

    /// The thirteen ranks from the two to the ace.
    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + Clone {
        (0..13).map(Rank)
    }

    /// From 2 to 14: the jack is 11 and the ace 14.
    pub const fn number(self) -> u8 {
        self.0 + 2
    }

    /// The English name in lower case, such as `queen`.
    pub const fn name(self) -> &'static str {
        [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack",
            "queen", "king", "ace",
        ][self.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn wrapping(index: u8) -> Rank {
        Rank(index % 13)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&SIGNS[self.index()..=self.index()])
    }
}

impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let sign = if text == "10" {
            Some('T')
        } else {
            text.parse::<char>().ok()
        };
        sign.and_then(|sign| SIGNS.find(sign.to_ascii_uppercase()))
            .map(|index| Rank(index as u8))
            .ok_or_else(|| ParseError::new(text, "a rank (2 to 9, T, J, Q, K or A)"))
    }
}

serde_as_text!(Rank);
