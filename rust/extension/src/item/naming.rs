//! What screen readers are told of a card. Nothing of a face-down one ever reaches them.

use godot::classes::DisplayServer;
use godot::prelude::*;

use super::ItemRef;

const FACE_DOWN: &str = "Face-down card";

impl ItemRef {
    /// Overwrites what the control has just said of itself, which may be a name that its user gave
    /// it a moment ago.
    pub fn hide_secrets(&self, element: Rid) {
        if self.face().is_some_and(|face| !face.is_up()) {
            let mut server = DisplayServer::singleton();
            server.accessibility_update_set_name(element, &self.node.tr(FACE_DOWN));
            server.accessibility_update_set_description(element, "");
        }
    }

    /// Whether its `accessibility_name` is ours, and not its user's.
    pub(super) fn has_given_name(&self) -> bool {
        let names = self.face().map(|face| face.names.get());
        names.is_some_and(|(given, theirs)| given != theirs)
    }

    /// Names a card for screen readers. A name from its user wins, but not while it is face down.
    pub fn update_accessible_name(&self) {
        let Some(face) = self.face().filter(|_| self.animator().is_some()) else {
            return;
        };
        let mut node = self.node();
        let (ours, mut theirs) = face.names.get();
        let current = node.get_accessibility_name();
        if !current.is_empty() && current != node.tr(&StringName::from(&ours)) {
            theirs = current.clone();
        }
        let name = match face.is_up() {
            false => GString::from(FACE_DOWN),
            true if theirs.is_empty() => face.name(),
            true => theirs.clone(),
        };
        if name != current {
            node.set_accessibility_name(&name);
        }
        face.names.set((name, theirs));
    }
}
