//! What leaves the checkout: the addon, the exported games and the libraries in both.

mod android;
mod apple;
mod binary;
mod build;
mod cross;
mod edition;
mod export;
mod loading;
mod needs;
mod notices;
mod package;
mod platform;
mod preset;
mod stand_ins;
mod toolchain;

pub use binary::Binary;
pub use build::{Contents, FOR_SPEED, build};
pub use cross::cross;
pub use edition::Edition;
pub use export::{doctor, export, run_exporter};
pub use needs::Needs;
pub use package::{ADDON, TEMPLATES, merge, package};
pub use platform::{Library, Platform, WINDOWS};
pub use preset::Preset;
pub use toolchain::{Toolchain, target_variable};
