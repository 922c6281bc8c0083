//! Versioned JSON files that survive crashes, full disks and damage.
//!
//! Internal to Baize: all but what `baize-game` and `baize-tricks` re-export may change in any release.
//!
//! ```
//! use baize_store::{Format, Loaded, Store};
//! use serde_json::json;
//!
//! # let folder = std::env::temp_dir().join(format!("baize-store-{}", std::process::id()));
//! let store = Store::new(folder.join("scores.json"), Format::new("my-scores", 1));
//! let pending = store.save(&json!({ "best": 12 })); // Returns at once.
//! pending.wait()?;
//!
//! let Loaded::Good(best) = store.load(|saved| Ok(saved.fields["best"].clone())) else { panic!() };
//! assert_eq!(best, 12);
//! # std::fs::remove_dir_all(folder)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Call [`flush`] before the program ends.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod files;
mod format;
mod journal;
mod problem;
mod store;
mod versions;
mod worker;

pub use format::{Document, Format, LARGEST_FILE, check_size};
pub use journal::{Entry, Journal, Replayed};
pub use problem::{Problem, ProblemKind};
pub use store::{Loaded, Store};
pub use worker::{Pending, flush};
