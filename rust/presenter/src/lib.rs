//! Runs any card game at a table, and turns a seat's views into card movements, beat by beat.
//!
//! Internal to Baize: this API may change in any release.
//!
//! A [`Session`] has two halves. Its authority is the real match, or a host elsewhere. Its
//! presenter knows only the views that the authority hands it, so what it shows cannot give a
//! secret away, and it works the same on a guest that has no deal.
//!
//! ```
//! use baize_game::{Match, Seat};
//! use baize_presenter::{Cue, Session};
//! use baize_tricks::{Rules, TrickGame};
//!
//! let mut session = Session::default();
//! session.start(Box::new(Match::new(TrickGame(Rules::default()), Some(1))?));
//! let last = std::iter::from_fn(|| session.next_beat()).last().unwrap();
//! assert_eq!(last.cue, Some(Cue::Turn(Seat::FIRST)));
//! assert_eq!(session.tableau().piece_count(), 52);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod authority;
mod background_task;
mod beat;
mod choosing;
mod classics;
mod controls;
mod following;
mod presenter;
mod remote;
mod replay;
mod session;
mod tableau;
mod thought;
mod tricks;

pub use authority::{AnyMatch, Authority, Hosted, Reason, Refusal, SavedMatch};
pub use background_task::{BackgroundTask, Task};
pub use beat::{Beat, Cue, Phase};
pub use choosing::Choice;
pub use controls::{Gesture, Intent, Look};
pub use presenter::Way;
pub use remote::{HOSTS_BOT, RemoteView};
pub use replay::{Better, Replay, ReplayStep};
pub use session::Session;
pub use tableau::{Piece, Tableau};
pub use thought::{Advice, Purpose, Thought, Wish};
