//! Card sheets in the editor: their importer, their preview and their strings for translation.
//!
//! The editor questions importers and loaders from its worker threads, at any time, even while the
//! library is being reloaded. So these are small built-in scripts, and only the reading itself,
//! which runs on the main thread, comes back to Rust.

mod import;

use godot::classes::object::ConnectFlags;
use godot::classes::{
    EditorImportPlugin, EditorInterface, EditorPlugin, EditorTranslationParserPlugin,
    IEditorPlugin, ResourceFormatLoader, ResourceLoader,
};
use godot::prelude::*;

use crate::link::Link;
use crate::script::instantiate;

/// Installs them. The editor loads an extension's plugins by itself.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin, rename = BaizeSheetPlugin)]
struct CardSheetPlugin {
    installed: Option<(Gd<EditorImportPlugin>, Gd<ResourceFormatLoader>)>,
    strings: Option<Gd<EditorTranslationParserPlugin>>,
    preview: Link<Node>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CardSheetPlugin {
    fn enter_tree(&mut self) {
        let mut importer: Gd<EditorImportPlugin> = instantiate(include_str!("sheet_importer.gd"));
        let convert = Callable::from_fn("convert", |given| {
            import::import(&given[0].to(), &given[1].to(), &given[2].to()).ord()
        });
        importer.set("convert", &convert.to_variant());
        let finder = instantiate(include_str!("sheet_finder.gd"));
        ResourceLoader::singleton().add_resource_format_loader(&finder);
        self.base_mut().add_import_plugin(&importer);
        self.installed = Some((importer, finder));
        self.base_mut().call_deferred("add_readers", &[]);
        if let Some(mut files) = EditorInterface::singleton().get_resource_filesystem() {
            let restore = self.base().callable("restore_finder");
            files.connect_flags("script_classes_updated", &restore, ConnectFlags::DEFERRED);
        }
    }

    fn exit_tree(&mut self) {
        if let Some(mut strings) = self.strings.take() {
            strings.set("read", &Callable::invalid().to_variant());
            self.base_mut().remove_translation_parser_plugin(&strings);
        }
        if let Some(preview) = self.preview.get() {
            let _unbound = self.base_mut();
            preview.free();
        }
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
    /// Late, as the first parser of an extension gets all its files, and a project's own may need to.
    #[func]
    fn add_readers(&mut self) {
        if self.installed.is_none() || self.strings.is_some() {
            return;
        }
        let read = Callable::from_fn("read", |given| import::look_at(&given[0].to())).to_variant();
        let mut strings: Gd<EditorTranslationParserPlugin> =
            instantiate(include_str!("sheet_strings.gd"));
        strings.set("read", &read);
        self.base_mut().add_translation_parser_plugin(&strings);
        self.strings = Some(strings);
        let mut preview: Gd<Node> = instantiate(include_str!("sheet_preview.gd"));
        preview.set("read", &read);
        self.preview = Link::to(&preview);
        self.base_mut().add_child(&preview);
    }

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
