//! Names that are used once for each card. Making a `StringName` takes a lock and a search.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::prelude::*;

thread_local! {
    // Never dropped with its thread, which may outlive the engine.
    static NAMES: ManuallyDrop<RefCell<Vec<(&'static str, StringName)>>> = ManuallyDrop::default();
}

pub fn name(text: &'static str) -> StringName {
    NAMES.with(|names| {
        let mut names = names.borrow_mut();
        let known = names.iter().position(|(known, _)| *known == text);
        let index = known.unwrap_or_else(|| {
            names.push((text, StringName::from(text)));
            names.len() - 1
        });
        names[index].1.clone()
    })
}

/// Lets go of the names before the engine shuts down.
pub fn release() {
    NAMES.with(|names| names.borrow_mut().clear());
}
