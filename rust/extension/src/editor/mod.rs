//! What the editor does for the project as a whole: it names clashes with Baize's classes, previews
//! deck skins, and leaves unused starters out of exports. Each is a built-in script.

use godot::classes::{EditorExportPlugin, EditorInspectorPlugin, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::edition::IS_PREFIXED;
use crate::link::Link;
use crate::script::instantiate;

/// Installs them. The editor loads an extension's plugins by itself.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BaizeProjectPlugin {
    installed: Option<(Gd<EditorInspectorPlugin>, Gd<EditorExportPlugin>)>,
    clashes: Link<Node>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BaizeProjectPlugin {
    fn enter_tree(&mut self) {
        let preview = instantiate(include_str!("skin_preview.gd"));
        let filter = instantiate(include_str!("export_filter.gd"));
        self.base_mut().add_inspector_plugin(&preview);
        self.base_mut().add_export_plugin(&filter);
        self.installed = Some((preview, filter));
        if !IS_PREFIXED {
            let mut clashes: Gd<Node> = instantiate(include_str!("clashes.gd"));
            clashes.set("classes", &baize_editions::RENAMED.join("|").to_variant());
            self.clashes = Link::to(&clashes);
            self.base_mut().add_child(&clashes);
        }
    }

    fn exit_tree(&mut self) {
        if let Some((preview, filter)) = self.installed.take() {
            self.base_mut().remove_inspector_plugin(&preview);
            self.base_mut().remove_export_plugin(&filter);
        }
        if let Some(clashes) = self.clashes.get() {
            let _unbound = self.base_mut();
            clashes.free();
        }
    }
}
