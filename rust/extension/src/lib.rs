//! Baize's Godot classes: thin nodes over the engine-free crates.

mod cards;
mod plain_data;
mod save_file;
#[cfg(feature = "siege")]
mod siege;

use godot::prelude::*;

struct Baize;

// SAFETY: this is the library's only entry point.
#[gdextension(entry_symbol = baize_init)]
unsafe impl ExtensionLibrary for Baize {
    fn on_stage_deinit(_stage: InitStage) {
        baize_store::flush();
    }
}
