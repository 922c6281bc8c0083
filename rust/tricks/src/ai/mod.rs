//! The computer players. Nothing here can reach a `Round`: each starts from a `View`.

mod classic;
mod level;

pub use level::Level;
