//! Rules, seat views and AIs for two-player trick-taking games.
//!
//! Play a move, or learn why you may not:
//!
//! ```
//! use baize_tricks::{Deal, Round, Rules, Seat};
//!
//! let rules = Rules::default();
//! let mut round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero)?;
//! let refusal = round.play("AS".parse()?).unwrap_err();
//! assert_eq!(refusal.to_string(), "You must choose trump first");
//!
//! let events = round.play(round.legal_moves()[0])?;
//! assert_eq!(events.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Let an AI play, from what each seat may see:
//!
//! ```
//! use baize_tricks::{Deal, Level, Round, Rules, Seat};
//!
//! let rules = Rules::preset("officers-skat").unwrap();
//! let mut round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero)?;
//! while let Some(seat) = round.to_move() {
//!     round.play(Level::Classic.choose(&round.view(seat), 0).unwrap())?;
//! }
//! assert_eq!(round.scores().iter().sum::<u16>(), 120);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Make a variant:
//!
//! ```
//! use baize_tricks::Rules;
//!
//! let mut rules = Rules::default();
//! rules.must_overtake = true;
//! assert!(rules.validate().is_ok());
//!
//! rules.chooser_quota = 30;
//! assert_eq!(rules.validate().unwrap_err().field, "chooser_quota");
//! ```
//!
//! The `tuning` feature and whatever these pages hide are internal, and may change in any release.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod ai;
mod bits;
mod card;
mod card_set;
mod compiled_rules;
mod deal;
mod event;
mod game;
mod invent;
mod list;
mod matches;
mod moves;
mod position;
mod presets;
mod rank;
mod record;
mod round;
mod rules;
mod rules_file;
mod seat;
mod suit;
mod text;
mod trump;
mod validate;
mod view;

use baize_game::random;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use ai::tune;
pub use ai::{Budget, Decision, Level, Thinker};
#[doc(inline)]
pub use baize_game::random::derive_seed;
pub use baize_store::{Problem, ProblemKind};
pub use card::Card;
pub use card_set::CardSet;
pub use deal::{Deal, DealError};
pub use event::Event;
pub use game::TrickGame;
#[doc(hidden)]
pub use game::TrickZone;
pub use invent::{CodeError, Estimate, Figure, GameCode, Invention, Inventor, Rater, Rating};
pub use list::{List, PermanentTrumps, RankOrder};
pub use matches::{Match, Standing};
pub use moves::{IllegalMove, Move};
pub use rank::Rank;
pub use record::Record;
pub use round::Round;
pub use rules::{CardPoints, MatchScoring, Rules, Scoring, Sight, TrumpRule, TurnUp};
pub use rules_file::RulesFile;
pub use seat::Seat;
pub use suit::Suit;
pub use text::ParseError;
pub use trump::Trump;
pub use validate::RulesError;
pub use view::{Face, Side, Slot, View};
