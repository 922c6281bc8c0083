//! Hands the editor's help to `cargo xtask api`, which makes the class reference from it.

use std::path::PathBuf;
use std::{env, fs};

use godot::prelude::*;

/// Writes one XML file for each class, if `BAIZE_WRITE_HELP` names a folder.
pub fn write_if_asked() {
    let Some(folder) = env::var_os("BAIZE_WRITE_HELP").map(PathBuf::from) else {
        return;
    };
    for xml in godot::docs::__gather_xml_docs() {
        let after_tag = xml.split("<class name=\"").nth(1).unwrap_or_default();
        let class = after_tag.split('"').next().unwrap_or_default();
        if let Err(error) = fs::write(folder.join(format!("{class}.xml")), &xml) {
            godot_error!("The help of {class} could not be written: {error}");
        }
    }
}
