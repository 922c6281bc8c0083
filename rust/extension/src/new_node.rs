//! Keeps the size of an item or a pool that a designer has just created.

use godot::classes::{Control, EditorInterface};
use godot::prelude::*;

use crate::script;

/// What the editor makes of a new control that has no minimum size, right after adding it.
const SHRUNK: Vector2 = Vector2::new(40.0, 40.0);

/// To be called as a control enters the tree.
pub fn keep_size(node: &Gd<Control>) {
    if !script::in_editor() || node.get_size() == SHRUNK {
        return;
    }
    let (id, size) = (node.instance_id(), node.get_size());
    let restore = move |_: &[&Variant]| {
        if let Ok(mut node) = Gd::<Control>::try_from_instance_id(id)
            && node.get_size() == SHRUNK
            && is_selected(&node)
        {
            node.set_size(size);
        }
    };
    Callable::from_fn("keep_size", restore).call_deferred(&[]);
}

/// The editor selects what it creates. A tool script's own nodes keep the size that it gives them.
fn is_selected(node: &Gd<Control>) -> bool {
    let selection = EditorInterface::singleton().get_selection();
    selection.is_some_and(|selection| selection.get_selected_nodes().contains(node))
}
