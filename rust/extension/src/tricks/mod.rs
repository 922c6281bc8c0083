//! `TrickRules` and `GameInventor`: the rules of the two-seat trick games.

mod inventor;
mod rules;

pub use self::rules::{TrickRules, register_enums};
