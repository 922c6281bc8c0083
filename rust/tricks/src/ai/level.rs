use std::{fmt, str::FromStr};

use crate::text::{ParseError, serde_as_text};
use crate::{Move, Thinker, View};

/// A computer player, written by its name in lower case. Every level sees only a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Random,
    /// A few fixed rules of thumb.
    Classic,
    /// Remembers the cards played, infers voids, and can give its reason.
    Counter,
    /// Searches over deals that fit what its seat knows.
    Expert,
}

impl Level {
    /// The levels from the weakest to the strongest.
    pub const ALL: &'static [Level] =
        &[Level::Random, Level::Classic, Level::Counter, Level::Expert];

    /// The name that parses back to this level.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Classic => "classic",
            Level::Counter => "counter",
            Level::Expert => "expert",
        }
    }

    /// The move for the view's seat, or `None` if it is not to move.
    ///
    /// The same view and seed give the same move. One seed may serve a whole round.
    /// This waits for the answer: to think in slices or on a budget, use [`Thinker`].
    pub fn choose(self, view: &View, seed: u64) -> Option<Move> {
        Some(Thinker::new(self, view, seed)?.finish().choice)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let levels = Level::ALL.iter().copied();
        let found = levels
            .clone()
            .find(|level| level.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            let names: Vec<&str> = levels.map(Level::name).collect();
            ParseError::new(text, format!("an AI level ({})", names.join(", ")))
        })
    }
}

serde_as_text!(Level);
