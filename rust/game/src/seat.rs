use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's place at the table, from 0 to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a game may have.
    pub const MOST: usize = 8;
    /// Seat 0.
    pub const FIRST: Seat = Seat(0);

    /// The seat with this number, if it is below [`Seat::MOST`].
    pub fn new(number: impl TryInto<u8>) -> Option<Seat> {
        let number = number.try_into().ok()?;
        (usize::from(number) < Seat::MOST).then_some(Seat(number))
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat `steps` further round a table of `seats`.
    pub fn after(self, steps: usize, seats: usize) -> Seat {
        Seat(((self.index() + steps) % seats.clamp(1, Seat::MOST)) as u8)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Seat, Self::Error> {
        Seat::new(number).ok_or("a seat is a number from 0 to 7")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Seats = Seats(0);
    /// Every seat that a table could have.
    pub const ALL: Seats = Seats(u8::MAX);

    /// The seats of a table of `count`.
    pub fn first(count: usize) -> Seats {
        Seats(((1u16 << count.min(Seat::MOST)) - 1) as u8)
    }

    /// Whether it has this seat.
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 & 1 << seat.0 != 0
    }

    /// Whether it has no seat.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many seats it has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its seats, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let all = (0..Seat::MOST as u8).map(Seat);
        all.filter(move |&seat| self.contains(seat))
    }

    /// The seats that are in either.
    #[must_use]
    pub fn with(self, other: impl Into<Seats>) -> Seats {
        Seats(self.0 | other.into().0)
    }

    /// The seats that are not in `other`.
    #[must_use]
    pub fn without(self, other: impl Into<Seats>) -> Seats {
        Seats(self.0 & !other.into().0)
    }

    /// The seats that are in both.
    #[must_use]
    pub const fn among(self, other: Seats) -> Seats {
        Seats(self.0 & other.0)
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Seats {
        Seats(1 << seat.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().fold(Seats::NONE, Seats::with)
    }
}
