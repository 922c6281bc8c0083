//! Card games between machines.
//!
//! Protocol 1 is for one two-seat trick game, with a [`Host`] and a [`Guest`]. Protocol 2 is for any
//! game, with a [`Server`] of one table or many and its [`Client`]s.
//!
//! Internal to Baize: this API may change in any release.
//!
//! None opens a socket or keeps time. Each is an [`Endpoint`]: it is told what arrived and
//! when, and answers with what to send and to show. Any reliable, ordered channel of whole
//! messages can carry them.
//!
//! ```
//! use std::time::Duration;
//!
//! use baize_net::{Endpoint, Guest, HOST, Host, Output, Status};
//! use baize_tricks::Rules;
//! use rand::{TryRngCore, rngs::OsRng};
//!
//! let (now, entropy) = (Duration::ZERO, || Box::new(OsRng.unwrap_err()));
//! let mut host = Host::new(Rules::default(), "", "K7M2Q", Some("Ada"), entropy())?;
//! let mut guest = Guest::new("k7m2q", "Ben", None, entropy(), now);
//! host.connected(2, None, now);
//! guest.connected(HOST, None, now);
//!
//! let deliver = |from: &mut dyn Endpoint, to: &mut dyn Endpoint, sender| {
//!     if from.take_save().is_some() {
//!         from.saved(true); // Once it is on the disk.
//!     }
//!     while let Some(output) = from.poll() {
//!         if let Output::Send(_, bytes) = output {
//!             to.receive(sender, &bytes, now);
//!         }
//!     }
//! };
//! deliver(&mut guest, &mut host, 2);
//! deliver(&mut host, &mut guest, HOST);
//! assert_eq!(guest.report(now).status, Status::Playing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod door;
mod endpoint;
mod guest;
mod heartbeat;
mod host;
mod line;
mod message;
mod outbox;
mod refusal;
mod report;
mod save;
mod save_slots;
mod secret;
mod solo;
mod tables;
mod text;

pub use endpoint::{Action, Endpoint, Entropy, HOST, Output, Peer, Unsaved};
pub use guest::{Guest, Ticket};
pub use host::{Host, Table};
pub use message::{LARGEST_MESSAGE, PROTOCOL_VERSION};
pub use refusal::{Failure, Refusal};
pub use report::{GameName, Player, Presence, Report, Score, Status};
pub use save::{Save, SavedEndpoint, SavedSeat, Venue};
pub use save_slots::{SaveSlots, Slot};
pub use secret::{random_code, tidy_code};
pub use tables::{
    Client, Closing, Counts, Emote, LARGEST_REPLY, LARGEST_REQUEST, Offering, PlayingServer,
    SeatTicket, Server, ServerSettings, Setting, TableNews, TrickOffering, Want,
};
pub use text::LONGEST_NAME;
