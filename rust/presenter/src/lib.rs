//! Turns a seat's view of a trick game into card movements, beat by beat.
//!
//! Internal to Baize: this API may change in any release.
//!
//! A [`Session`] has two halves. Its authority is the real match, or a referee elsewhere. Its
//! presenter knows only the views that the authority hands it, so what it shows cannot give a
//! secret away, and it works the same on a client that has no deal.
//!
//! ```
//! use baize_presenter::{Cue, Session, Zone};
//! use baize_tricks::{Rules, Seat};
//!
//! let mut session = Session::default();
//! session.start(&Rules::default(), Some(1))?;
//! let last = std::iter::from_fn(|| session.next_beat()).last().unwrap();
//! assert_eq!(last.cue, Some(Cue::Turn(Seat::Zero)));
//! assert_eq!(session.tableau().pieces(Zone::Hand(Seat::Zero)).count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod beat;
mod picture;
mod pondering;
mod presenter;
mod replay;
mod session;
mod tableau;
mod zone;

pub use beat::{Beat, Cue, Phase};
pub use pondering::{Pondering, Task};
pub use replay::{Better, Replay, Step};
pub use session::Session;
pub use tableau::{Piece, Tableau};
pub use zone::Zone;
