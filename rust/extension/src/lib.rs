//! Baize's Godot classes: thin nodes over the engine-free crates.

use godot::prelude::*;

struct Baize;

// SAFETY: this is the library's only entry point.
#[gdextension(entry_symbol = baize_init)]
unsafe impl ExtensionLibrary for Baize {}
