//! Reads one of the project's sheets, with the options of the Import dock.

use godot::classes::{ConfigFile, ResourceLoader, ResourceSaver, ResourceUid};
use godot::global::Error;
use godot::prelude::*;

use crate::cards::CardSet;
use crate::cards::assets::locate;

fn read(source: &GString, options: &VarDictionary) -> Result<Gd<CardSet>, Vec<String>> {
    let mut columns = VarDictionary::new();
    for (option, heading) in options.iter_shared().filter(|it| it.1.booleanize()) {
        match option.to_string().strip_prefix("columns/") {
            Some("others") => {
                let others = heading.try_to::<AnyDictionary>();
                (others.iter().flat_map(|it| it.iter_shared()))
                    .for_each(|(field, heading)| columns.set(&field, &heading));
            }
            Some(field) => columns.set(field, &heading),
            None => {}
        }
    }
    CardSet::import(source, &columns)
}

/// A relative path is from the sheet's folder.
fn scene_path(source: &GString, options: &VarDictionary) -> Result<Option<GString>, Vec<String>> {
    let Some(named) = options.get("card_scene").filter(Variant::booleanize) else {
        return Ok(None);
    };
    let path = locate(Some(&source.get_base_dir()), &named.to_string());
    let path = ResourceUid::ensure_path(&path);
    let mut loader = ResourceLoader::singleton();
    match loader.exists_ex(&path).type_hint("PackedScene").done() {
        true => Ok(Some(path)),
        false => Err(vec![format!("Card Scene: there is no scene at {named}")]),
    }
}

pub(super) fn import(source: &GString, destination: &GString, options: &VarDictionary) -> Error {
    let set = read(source, options).and_then(|mut set| {
        // The file needs only its path. The scene may use a glossary that is yet to be imported.
        set.bind_mut().dealt_card_scene = scene_path(source, options)?.map(|path| {
            let mut stand_in = PackedScene::new_gd();
            stand_in.set_path_cache(&path);
            stand_in
        });
        Ok(set)
    });
    match set {
        Ok(set) => {
            for warning in set.bind().sheet_warnings.as_slice() {
                godot_warn!("{source}: {warning}");
            }
            let mut saver = ResourceSaver::singleton();
            saver.save_ex(&set).path(destination).done()
        }
        Err(errors) => {
            for error in errors {
                godot_error!("{source}: {error}");
            }
            Error::ERR_PARSE_ERROR
        }
    }
}

/// The sheet as it is now, or its errors. A failed import leaves neither behind.
pub(super) fn look_at(source: &GString) -> Variant {
    let (mut file, mut options) = (ConfigFile::new_gd(), VarDictionary::new());
    if file.load(&format!("{source}.import")) == Error::OK && file.has_section("params") {
        for key in file.get_section_keys("params").as_slice() {
            options.set(key, &file.get_value("params", key));
        }
    }
    let set = read(source, &options).and_then(|mut set| {
        let scene = scene_path(source, &options)?.and_then(|path| try_load(&path).ok());
        set.bind_mut().dealt_card_scene = scene;
        Ok(set)
    });
    match set {
        Ok(set) => set.to_variant(),
        Err(errors) => PackedStringArray::from_iter(errors.iter().map(GString::from)).to_variant(),
    }
}
