use std::{fmt, ops::Deref, str::FromStr};

use crate::text::{ParseError, serde_as_text, write_spaced};
use crate::{Card, Rank};

/// Up to `N` cards or ranks in order, stored inline so that its holder stays `Copy`.
///
/// It reads as a slice, and is written with spaces between: `JC JS JH JD`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u8,
}

/// Ranks from the highest to the lowest.
pub type RankOrder = List<Rank, 13>;

/// Up to eight permanent trumps, from the highest to the lowest.
pub type PermanentTrumps = List<Card, 8>;

impl<T: Copy + Default, const N: usize> List<T, N> {
    /// The list of these items, if there are at most `N`.
    pub fn new(items: &[T]) -> Option<Self> {
        let mut list = Self::default();
        list.items.get_mut(..items.len())?.copy_from_slice(items);
        list.len = items.len() as u8;
        Some(list)
    }

    /// Panics if the list is full.
    pub(crate) fn push(&mut self, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }
}

impl<T: Copy + Default, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self {
            items: [T::default(); N],
            len: 0,
        }
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T: fmt::Display, const N: usize> fmt::Display for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.iter())
    }
}

impl<T: fmt::Display, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl<T: Copy + Default + FromStr<Err = ParseError>, const N: usize> FromStr for List<T, N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let items: Vec<T> = text
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        Self::new(&items).ok_or_else(|| ParseError::new(text, format!("a list of at most {N}")))
    }
}

serde_as_text!(RankOrder);
serde_as_text!(PermanentTrumps);
