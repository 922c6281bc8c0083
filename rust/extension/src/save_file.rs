//! What every class that saves has in common: Godot's paths, and reports in a script's terms.

use std::path::PathBuf;

use baize_store::{Document, Format, Loaded, Problem, ProblemKind, Store};
use godot::classes::{Engine, FileAccess, ProjectSettings};
use godot::prelude::*;

use crate::plain_data;
use crate::save_store::Status;

/// A save by its Godot path. It may be packed into an exported game, and is then only read.
pub struct SaveFile {
    path: GString,
    pub store: Store,
}

impl SaveFile {
    pub fn new(path: &GString, format: Format) -> SaveFile {
        SaveFile {
            path: path.clone(),
            store: Store::new(system_path(path), format),
        }
    }

    pub fn exists(&self) -> bool {
        self.store.exists() || self.is_packed()
    }

    /// Reads it, and changes nothing on the disk.
    pub fn peek(&self) -> Result<Document, Problem> {
        if !self.is_packed() {
            return self.store.peek();
        }
        let size = FileAccess::get_size(&self.path);
        baize_store::check_size(size.try_into().unwrap_or(0))?;
        let bytes = FileAccess::get_file_as_bytes(&self.path);
        self.store.format().decode(bytes.as_slice())
    }

    /// See [`Store::load`].
    pub fn load<T>(&self, parse: impl FnMut(Document) -> Result<T, Problem>) -> Loaded<T> {
        if !self.is_packed() {
            return self.store.load(parse);
        }
        let loaded = self.peek().and_then(parse);
        loaded.map_or_else(|problem| self.left_in_place(problem), Loaded::Good)
    }

    pub fn left_in_place<T>(&self, problem: Problem) -> Loaded<T> {
        Loaded::Bad {
            problem,
            kept: self.store.path().to_owned(),
            previous: None,
        }
    }

    /// Whether the engine has the file and the system does not.
    fn is_packed(&self) -> bool {
        !self.store.exists() && !self.store.path().exists() && FileAccess::file_exists(&self.path)
    }
}

/// What a load found, in the terms that scripts see.
pub struct LoadReport<T> {
    pub value: Option<T>,
    pub status: Status,
    pub message: GString,
    pub details: GString,
}

impl<T> LoadReport<T> {
    pub fn of(store: &Store, loaded: Loaded<T>) -> Self {
        let fine = |value, status| LoadReport {
            value,
            status,
            message: GString::new(),
            details: GString::new(),
        };
        match loaded {
            Loaded::Missing => fine(None, Status::MISSING),
            Loaded::Good(value) => fine(Some(value), Status::LOADED),
            Loaded::Bad {
                problem,
                kept,
                previous,
            } => LoadReport {
                status: match previous {
                    Some(_) => Status::RECOVERED,
                    None => Status::FAILED,
                },
                value: previous,
                message: sentence(problem.kind),
                details: plain_data::text(&format!(
                    "Could not load {}: {problem}. It is kept as {}",
                    store.path().display(),
                    kept.display()
                )),
            },
        }
    }
}

/// The message and the details of a finished save, which are empty if it went well.
pub fn finish_save(store: &Store, outcome: Result<(), Problem>) -> (GString, GString) {
    let Err(problem) = outcome else {
        // A browser holds files in memory until it is told to store them.
        if cfg!(target_family = "wasm")
            && let Some(mut bridge) = Engine::singleton().get_singleton("JavaScriptBridge")
        {
            bridge.call("force_fs_sync", &[]);
        }
        return Default::default();
    };
    let details = format!("Could not save {}: {problem}", store.path().display());
    (sentence(problem.kind), plain_data::text(&details))
}

fn sentence(kind: ProblemKind) -> GString {
    GString::from(&kind.to_string())
}

/// The operating system's name for a path that may start with `user://`.
pub fn system_path(path: &GString) -> PathBuf {
    ProjectSettings::singleton()
        .globalize_path(path)
        .to_string()
        .into()
}
