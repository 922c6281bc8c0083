//! Finds the icons and scripts that a sheet names.

use std::collections::HashMap;

use baize_sheets::MAX_BYTES;
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, Image, ImageTexture, ResourceLoader, Script, Texture2D};
use godot::prelude::*;

/// Anything else could be a resource with a script inside, which loading would run.
const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

pub(super) enum Trust {
    /// The sheet is the project's own, and may name any of its resources.
    Project,
    /// The sheet may be anyone's. It may name pictures, and these scripts.
    Registered(HashMap<String, Gd<Script>>),
}

pub(super) struct Assets {
    /// The sheet's folder, if it is a file.
    folder: Option<GString>,
    trust: Trust,
    icons: HashMap<GString, Gd<Texture2D>>,
}

impl Assets {
    pub fn new(folder: Option<GString>, trust: Trust) -> Self {
        Self {
            folder,
            trust,
            icons: HashMap::new(),
        }
    }

    pub fn script(&self, name: &str) -> Result<Option<Gd<Script>>, String> {
        if name.is_empty() {
            return Ok(None);
        }
        match &self.trust {
            Trust::Project => {
                load_resource(&locate(self.folder.as_ref(), name), "script").map(Some)
            }
            Trust::Registered(scripts) => match scripts.get(name) {
                Some(script) => Ok(Some(script.clone())),
                None => Err(format!(
                    "{name:.100} is not an effect that this game has registered"
                )),
            },
        }
    }

    pub fn icon(&mut self, name: &str) -> Result<Option<Gd<Texture2D>>, String> {
        if name.is_empty() {
            return Ok(None);
        }
        let path = locate(self.folder.as_ref(), name);
        let is_project = matches!(self.trust, Trust::Project);
        if !is_project {
            self.check_picture(name, &path)?;
        }
        if let Some(icon) = self.icons.get(&path) {
            return Ok(Some(icon.clone()));
        }
        let icon = if is_project || path.begins_with("res://") {
            load_resource(&path, "texture")?
        } else {
            load_picture(&path).ok_or_else(|| format!("there is no readable picture at {path}"))?
        };
        self.icons.insert(path, icon.clone());
        Ok(Some(icon))
    }

    fn check_picture(&self, name: &str, path: &GString) -> Result<(), String> {
        let extension = path.get_extension().to_lower().to_string();
        if !IMAGE_EXTENSIONS.contains(&extension.as_str()) {
            return Err(format!(
                "{name:.100} is not a PNG, JPEG, WebP or SVG picture"
            ));
        }
        let is_nearby = self.folder.is_some() && !GString::from(name).is_absolute_path();
        let climbs = name.split(['/', '\\']).any(|part| part == "..");
        if climbs || !(is_nearby || name.starts_with("res://")) {
            return Err(format!(
                "{name:.100} is neither in the sheet's folder nor in res://"
            ));
        }
        Ok(())
    }
}

/// A path as a sheet in `folder` means it.
pub(super) fn locate(folder: Option<&GString>, name: &str) -> GString {
    let path = GString::from(&name.replace('\\', "/"));
    match folder {
        Some(folder) if path.is_relative_path() => folder.path_join(&path).simplify_path(),
        _ => path,
    }
}

fn load_resource<T: Inherits<Resource>>(path: &GString, kind: &str) -> Result<Gd<T>, String> {
    if !ResourceLoader::singleton().exists(path) {
        return Err(format!("there is no {kind} at {path}"));
    }
    try_load(path).map_err(|_| format!("{path} cannot be loaded as a {kind}"))
}

fn load_picture(path: &GString) -> Option<Gd<Texture2D>> {
    FileAccess::open(path, ModeFlags::READ).filter(|file| file.get_length() <= MAX_BYTES as u64)?;
    let mut image = Image::load_from_file(path)?;
    image.generate_mipmaps();
    Some(ImageTexture::create_from_image(&image)?.upcast())
}
