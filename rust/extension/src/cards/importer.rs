//! The editor's importer for card sheets.
//!
//! The editor questions importers and loaders from its worker threads, at any time, even while the
//! library is being reloaded. So these two are small built-in scripts, and only the import itself,
//! which runs on the main thread, comes back to Rust.

use godot::classes::object::ConnectFlags;
use godot::classes::{
    EditorImportPlugin, EditorInterface, EditorPlugin, IEditorPlugin, ResourceFormatLoader,
    ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::set::CardSet;
use crate::script::instantiate;

/// Installs the importer. The editor loads an extension's plugins by itself.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct CardSheetPlugin {
    installed: Option<(Gd<EditorImportPlugin>, Gd<ResourceFormatLoader>)>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CardSheetPlugin {
    fn enter_tree(&mut self) {
        let mut importer: Gd<EditorImportPlugin> = instantiate(include_str!("sheet_importer.gd"));
        let convert = Callable::from_fn("convert", |paths| {
            import(&paths[0].to(), &paths[1].to()).ord()
        });
        importer.set("convert", &convert.to_variant());
        let finder = instantiate(include_str!("tsv_finder.gd"));
        ResourceLoader::singleton().add_resource_format_loader(&finder);
        self.base_mut().add_import_plugin(&importer);
        self.installed = Some((importer, finder));
        if let Some(mut files) = EditorInterface::singleton().get_resource_filesystem() {
            let restore = self.base().callable("restore_finder");
            files.connect_flags("script_classes_updated", &restore, ConnectFlags::DEFERRED);
        }
    }

    fn exit_tree(&mut self) {
        if let Some((mut importer, finder)) = self.installed.take() {
            importer.set("convert", &Callable::invalid().to_variant());
            self.base_mut().remove_import_plugin(&importer);
            if is_registered(&finder) {
                ResourceLoader::singleton().remove_resource_format_loader(&finder);
            }
        }
        if let Some(mut files) = EditorInterface::singleton().get_resource_filesystem() {
            let restore = self.base().callable("restore_finder");
            if files.is_connected("script_classes_updated", &restore) {
                files.disconnect("script_classes_updated", &restore);
            }
        }
    }
}

#[godot_api]
impl CardSheetPlugin {
    /// The editor drops every loader that has a script whenever it updates its script classes.
    #[func]
    fn restore_finder(&self) {
        if let Some((_, finder)) = &self.installed
            && !is_registered(finder)
        {
            ResourceLoader::singleton().add_resource_format_loader(finder);
        }
    }
}

/// The engine cannot be asked, but only it and the plugin hold the finder.
fn is_registered(finder: &Gd<ResourceFormatLoader>) -> bool {
    finder.get_reference_count() > 1
}

fn import(source: &GString, destination: &GString) -> Error {
    match CardSet::import(source) {
        Ok(set) => ResourceSaver::singleton()
            .save_ex(&set)
            .path(destination)
            .done(),
        Err(errors) => {
            for error in errors {
                godot_error!("{source}: {error}");
            }
            Error::ERR_PARSE_ERROR
        }
    }
}
