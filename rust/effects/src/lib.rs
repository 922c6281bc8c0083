//! The order and the limits of card effects, and the rules text that describes them.
//!
//! Internal to Baize: this API may change in any release.

mod agenda;
mod chain;
mod terms;
pub mod text;

pub use agenda::{Agenda, Call, Step};
pub use chain::{Chain, Endless};
pub use terms::{Terms, identifier};
