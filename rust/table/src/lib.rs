//! Gestures, motion, layouts and drop geometry for card tables, with no engine in sight.
//!
//! Internal to Baize: this API may change in any release.
//!
//! Distances are pixels, times are seconds, angles are radians and y points down.
//!
//! ```
//! use baize_table::{Pose, blend};
//! use glam::Vec2;
//!
//! let mut card = Pose::at(Vec2::ZERO);
//! let slot = Pose::at(Vec2::new(300.0, 0.0));
//! while !card.approach(slot, blend(13.4, 1.0 / 60.0)) {}
//! assert_eq!(card, slot);
//! ```

mod contents;
mod gesture;
mod layout;
mod navigate;
mod pose;
mod trail;
mod zone;

pub use contents::{Contents, stable_sort};
pub use gesture::{Press, Release};
pub use layout::{Depth, Fan, Lattice, Stack};
pub use navigate::next_in_direction;
pub use pose::{Pose, blend, ease, shear, tilt};
pub use zone::{Contact, Zone};
