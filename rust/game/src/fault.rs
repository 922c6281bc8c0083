use std::fmt;

use crate::Seat;

/// A mistake in a game's rules. It stops the match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The method of [`Game`](crate::Game) that went wrong, such as `play`.
    pub hook: &'static str,
    /// The seat that it was called for, if any.
    pub seat: Option<Seat>,
    /// What went wrong, as the end of a sentence.
    pub cause: String,
}

impl Fault {
    /// A fault in `hook`.
    pub fn new(hook: &'static str, seat: Option<Seat>, cause: impl fmt::Display) -> Fault {
        let cause = cause.to_string();
        Fault { hook, seat, cause }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seat {
            Some(seat) => write!(f, "{} for seat {seat}: {}", self.hook, self.cause),
            None => write!(f, "{}: {}", self.hook, self.cause),
        }
    }
}

impl std::error::Error for Fault {}
