//! What is particular to the two-seat trick games: `TrickRules`, `GameInventor`, and their words.

pub mod cards;
mod inventor;
mod rules;

pub use self::rules::{TrickRules, register_enums};
