//! Bought card art: which file or which cell of a sheet is which card, and how they share one texture.
//!
//! Internal to Baize: this API may change in any release.
//!
//! Cards are numbered as in [`baize_table::deck`].

mod atlas;
mod deck;
mod names;
mod order;
mod pattern;

pub use atlas::Atlas;
pub use deck::{Deck, title};
