//! The model of a card table, with its gestures, motion and layouts, and no engine in sight.
//!
//! A [`Model`] is given [`Event`]s, asks a [`Scene`] about things by their ids, and answers with
//! the [`Change`]s that the scene is to carry out.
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
pub mod deck;
mod event;
mod gesture;
mod hand;
mod layout;
mod model;
mod navigate;
mod pose;
mod scene;
mod sight;
mod trail;
mod zone;

pub use contents::{Contents, stable_sort};
pub use event::{Change, Event, Key, Outcome, Parting, Phase, Source, Spot};
pub use hand::{Rows, make_way};
pub use layout::{Depth, Fan, Lattice, Stack};
pub use model::{Drag, Model};
pub use pose::{Pose, blend, ease, inverse, shear, tilt};
pub use scene::{
    Dragging, Handling, ItemFacts, ItemGeometry, ItemId, PoolFacts, PoolId, Scene, Thing,
};
pub use sight::{Clip, Cover, DrawOrder, Placing, item_in_the_clear, item_under};
pub use zone::Zone;
