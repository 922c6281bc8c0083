//! Trick games between two machines: the protocol, the [`Host`] that referees and the [`Guest`].
//!
//! Internal to Baize: this API may change in any release.
//!
//! Neither opens a socket or reads a clock. Both are an [`Endpoint`]: it is told what arrived and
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
//! host.connected(2, now);
//! guest.connected(HOST, now);
//!
//! let deliver = |from: &mut dyn Endpoint, to: &mut dyn Endpoint, sender| {
//!     if from.take_save().is_some() {
//!         from.saved(); // Once it is on the disk.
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

mod endpoint;
mod guest;
mod heartbeat;
mod host;
mod message;
mod outbox;
mod refusal;
mod save;
mod save_slots;
mod secret;
mod solo;
mod text;

pub use endpoint::{Endpoint, Entropy, HOST, Output, Peer, Report, Status};
pub use guest::{Guest, Ticket};
pub use host::{Host, Table};
pub use message::{LARGEST_MESSAGE, PROTOCOL_VERSION};
pub use refusal::{Failure, Refusal};
pub use save::{Save, SavedEndpoint, Venue};
pub use save_slots::{SaveSlots, Slot};
pub use secret::{random_code, tidy_code};
pub use text::LONGEST_NAME;
