//! The rules of Mirror Siege, a lane battle against your own previous attack.
//!
//! Internal to Baize: this API may change in any release.
//!
//! A [`Run`] holds the cards, the stages and the mirror, and its [`Board`] holds the combat.
//! What a card does is not here: its effect gives the board an [`Order`].
//!
//! ```
//! use baize_siege::{Board, Order, Side, Stats};
//!
//! let mut board = Board::new(20, 30);
//! let stats = Stats { health: 5, damage: 4, speed: 2, aura: 0 };
//! board.apply(0, Order::Summon { kind: "swordsman".into(), stats })?;
//! for _ in 0..4 {
//!     board.fight();
//! }
//! assert_eq!(board.castle(Side::Enemy).health, 26);
//! # Ok::<(), baize_siege::Refusal>(())
//! ```

mod board;
mod card;
mod combat;
mod event;
mod lane;
mod mirror;
mod order;
mod run;
mod save;

pub use board::{Archer, Board, Castle, Stats, Unit};
pub use card::{Card, Half};
pub use event::Event;
pub use lane::{CELLS, LANES, Side, mirror_lane};
pub use mirror::Play;
pub use order::{Order, Refusal};
pub use run::{HAND_LIMIT, Phase, Run, RunError, STAGES};
pub use save::{LoadError, SAVE_VERSION};
