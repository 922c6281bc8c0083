//! The generator: it draws up rules, tests them by self-play, and keeps the good ones.

mod code;
mod inventor;
mod name;
mod rater;
mod rating;
mod recipe;

pub use code::{CodeError, GameCode};
pub use inventor::{Invention, Inventor};
pub use rater::Rater;
pub use rating::{Estimate, Figure, Rating};
