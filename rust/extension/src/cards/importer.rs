//! The editor's importer for card sheets.
//!
//! The editor questions importers and loaders from its worker threads, where a Rust class would
//! panic. So these two are small built-in scripts, and only the import itself, which runs on the
//! main thread, comes back to Rust.

use godot::classes::{
    EditorImportPlugin, EditorPlugin, GDScript, IEditorPlugin, ResourceFormatLoader,
    ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::set::CardSet;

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
    }

    fn exit_tree(&mut self) {
        if let Some((mut importer, finder)) = self.installed.take() {
            importer.set("convert", &Callable::invalid().to_variant());
            self.base_mut().remove_import_plugin(&importer);
            ResourceLoader::singleton().remove_resource_format_loader(&finder);
        }
    }
}

fn instantiate<T: GodotClass>(source: &str) -> Gd<T> {
    let mut script = GDScript::new_gd();
    script.set_source_code(source);
    script.reload();
    script.instantiate(&[]).to()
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
