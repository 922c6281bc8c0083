//! Hearts, Spades, Euchre and Oh Hell, with their AIs.
//!
//! Internal to Baize: this API may change in any release.
//!
//! Each game is a module whose [`Round`] is a small `Copy` value over the shared [`Tricks`].
//! [`Classic`] is any of them as a [`baize_game::Game`], and a [`Thinker`] chooses its moves.
//!
//! ```
//! use baize_classics::{Classic, Thinker};
//! use baize_game::{Level, Match};
//!
//! let mut game = Match::new(Classic::new("euchre", &Default::default())?, Some(1))?;
//! while let Some(seat) = game.to_move().iter().next() {
//!     let thinker = Thinker::new(&game, seat, Level::Classic, 0).unwrap();
//!     game.play(seat, &thinker.finish().choice)?;
//! }
//! assert!(game.standing().totals.iter().any(|&total| total > 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod ai;
mod card;
mod card_set;
mod euchre;
mod game;
mod hearts;
mod oh_hell;
mod options;
mod round;
mod spades;
mod tricks;

#[cfg(feature = "training")]
pub use ai::training::train;
pub use ai::{Decision, Thinker};
pub use card::Card;
pub use card_set::CardSet;
pub use game::{Classic, State};
pub use hearts::Hearts;
pub use round::{Choices, Feat, Phase, Round};
pub use tricks::Tricks;
