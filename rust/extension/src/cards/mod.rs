//! Data-driven cards: their data, faces, effects and sheets.

mod assets;
mod data;
mod dual_data;
mod editor;
mod effects;
mod faces;
mod ids;
mod reading;
mod set;

pub use data::{CardData, Role};
#[cfg(feature = "siege")]
pub use dual_data::DualCardData;
pub use faces::DualCardFace;
pub use set::CardSet;
