//! One trait for any card game, with hidden cards, a match log, bots and a conformance suite.
//!
//! Implement [`Game`], usually over a [`Table`], whose zones track what each seat knows. Then:
//!
//! - [`Match`] plays it round by round, and keeps the [`Log`] that undo and a [`Record`] replay.
//! - [`Match::view`] gives all that one seat may know as a [`View`].
//! - [`Search`] is a bot that sees only samples of what its seat knows.
//! - [`check`] names what is wrong with the rules, and [`Rater`] measures their balance.
//!
//! `tests/core/eights.rs` in this crate is a whole game.
//!
//! ```
//! use baize_game::{Chance, Design, Layout, Seat, Sight, Table};
//!
//! let mut table = Table::new(2);
//! let stock = table.add_zone("stock", Sight::Nobody, Layout::Pile)?;
//! let hands = table.add_seat_zone("hand", Sight::Owner, Layout::Fan)?;
//! table.add_cards(stock, Design::standard_deck(2..=14, 0))?;
//! table.shuffle(stock, &mut Chance::seeded(1));
//! table.deal(stock, hands.of(Seat::FIRST), 5);
//!
//! assert_eq!(table.view(Some(Seat::FIRST)).faces().count(), 5);
//! assert_eq!(table.view(Seat::new(1)).faces().count(), 0);
//! # Ok::<(), baize_game::Misuse>(())
//! ```
//!
//! Whatever these pages hide is internal, and may change in any release.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod card;
mod chance;
mod conformance;
mod event;
mod fault;
mod game;
mod log;
mod matches;
mod moves;
mod notation;
#[doc(hidden)]
pub mod random;
mod rating;
mod record;
mod search;
mod seat;
mod table;
mod terms;
mod view;
mod zone;

pub use baize_store::{Problem, ProblemKind};
pub use card::{Card, Design, Joker, Suit};
pub use chance::Chance;
pub use conformance::{Checker, Finding, Mistake, check};
pub use event::{Change, Event, Happening, Pick};
pub use fault::Fault;
pub use game::{Game, Outcome};
pub use log::{Log, RoundLog};
pub use matches::{Match, PlayError};
pub use moves::{Move, Object, Offer, Selection};
pub use rating::{CardRating, Rater, Rating};
pub use record::Record;
pub use search::{Budget, Decision, Level, Search};
pub use seat::{Seat, Seats};
pub use table::{Misuse, Table};
pub use terms::{Standing, Terms};
pub use view::{Awaited, Face, Offered, Place, View, ZoneView};
pub use zone::{Layout, Sight, Zone, ZoneInfo, Zones};

/// For serde, to leave out a field that says nothing.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
