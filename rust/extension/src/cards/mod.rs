//! Data-driven cards: their data, faces, effects and sheets.

mod action;
mod assets;
mod awaits;
mod data;
mod dual_data;
mod face;
mod face_parts;
mod ids;
mod importer;
mod performer;
mod set;

pub use data::{CardData, Role};
#[cfg(feature = "siege")]
pub use dual_data::DualCardData;
pub use face::DualCardFace;
pub use set::CardSet;
