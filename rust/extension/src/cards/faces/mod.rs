//! Faces that fill themselves in from a card's data.

mod card_face;
mod design;
mod dual;
mod dual_design;
mod painter;
mod rules_text;
mod subject;
mod tips;
mod typesetting;
mod watch;

pub use dual::DualCardFace;
pub use subject::plain_text;
