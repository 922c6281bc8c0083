use std::path::PathBuf;

use baize_store::{Document, Format, Loaded, Pending, Problem, ProblemKind, Store};
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use serde_json::{Value, json};

use crate::enums::script_enum;
use crate::plain_data;

script_enum! {
    Status: Some("SaveStore.Status"), "STATUS_" {
        MISSING = 0, "Missing";
        LOADED = 1, "Loaded";
        RECOVERED = 2, "Recovered";
        FAILED = 3, "Failed";
    }
}

/// A Dictionary kept on disk as versioned JSON, safe from crashes, full disks and damage.
///
/// [method save] returns at once, and the file is written, synced and renamed on another thread.
/// What is still on its way when the game quits is finished first. [method load] never destroys a
/// bad file: it renames it, and falls back on the good copy before it.
///
/// ```gdscript
/// var file := SaveStore.create("user://scores.json", "my-scores", 1)
/// file.save({"best": 12})
/// var best: int = file.load().get("best", 0)
/// ```
///
/// Only plain data is stored, so a file cannot run code: null, bool, int, float, String, and
/// Arrays and Dictionaries of them with String keys. An int comes back as an int, a packed array
/// as an Array, and keys in alphabetical order.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SaveStore {
    /// Where the file lies. Its folder is made when needed.
    #[var]
    #[init(val = "user://save.json".into())]
    path: GString,
    /// What kind of file this is. A file that names another format counts as damaged, and
    /// [method load] renames it.
    #[var]
    #[init(val = "save".into())]
    format: GString,
    /// The version of your data, from 1 up. Older files load, and newer ones are kept aside.
    #[var]
    #[init(val = 1)]
    version: i64,
    /// What the last [method load] found: `STATUS_MISSING` (nothing has been saved),
    /// `STATUS_LOADED`, `STATUS_RECOVERED` (the latest save is bad and was kept aside, and the good
    /// copy before it was loaded) or `STATUS_FAILED` (the same, with no good copy).
    #[var(get, no_set)]
    status: Status,
    /// The version that wrote what [method load] last returned, or 0 if it returned nothing.
    #[var(no_set)]
    loaded_version: i64,
    /// What went wrong in the last load or save, or an empty string. It is one of a few fixed
    /// sentences for players, such as "The disk is full", so `tr()` can translate it.
    #[var(no_set)]
    message: GString,
    /// The same for a log: the file, the exact cause, and where a bad file was kept.
    #[var(no_set)]
    details: GString,
    pending: Option<Pending>,
    base: Base<RefCounted>,
}

#[godot_api]
impl SaveStore {
    /// Every save and erase asked for so far has reached the disk.
    #[signal]
    fn saved();

    /// A save or an erase did not reach the disk, which still holds the save before it. The
    /// arguments are [member message] and [member details]. With nothing connected, the failure is
    /// logged as an error.
    #[signal]
    fn save_failed(message: GString, details: GString);

    #[func]
    fn get_status(&self) -> Status {
        self.status
    }

    /// Makes a SaveStore with this [member path], [member format] and [member version].
    #[func]
    fn create(path: GString, format: GString, #[opt(default = 1)] version: i64) -> Gd<SaveStore> {
        let mut file = SaveStore::new_gd();
        let mut fields = file.bind_mut();
        (fields.path, fields.format, fields.version) = (path, format, version);
        drop(fields);
        file
    }

    /// Starts saving a copy of `data`; [signal saved] or [signal save_failed] follows. Returns
    /// false, with an error that names the place, if `data` holds anything but plain data.
    #[func(gd_self)]
    fn save(this: Gd<Self>, data: AnyDictionary) -> bool {
        let store = this.bind().store();
        match plain_data::to_json(&data.to_variant()) {
            Ok(data) => {
                Self::watch(this, store.save(&json!({ "data": data })));
                true
            }
            Err(reason) => {
                godot_error!("SaveStore cannot save {}: {reason}", store.path().display());
                false
            }
        }
    }

    /// Returns the saved data, or an empty Dictionary, and sets [member status].
    #[func(gd_self)]
    fn load(this: Gd<Self>) -> VarDictionary {
        Self::load_with(this, |_| Ok(()))
    }

    /// Like [method load], but `check` has a say. It gets the data, with [member loaded_version]
    /// set, and returns an empty String to accept it or says what is wrong. A file that it refuses
    /// is treated as damaged, and the previous copy is checked next.
    #[func(gd_self)]
    fn load_checked(this: Gd<Self>, check: Callable) -> VarDictionary {
        if !check.is_valid() {
            godot_error!("SaveStore.load_checked needs a Callable that can be called");
            return VarDictionary::new();
        }
        Self::load_with(this, |data| {
            match check.call(&[data.to_variant()]).try_to::<GString>() {
                Ok(reason) if reason.is_empty() => Ok(()),
                Ok(reason) => Err(Problem::garbled(reason)),
                Err(_) => Err(Problem::garbled("the check did not return a String")),
            }
        })
    }

    /// Whether there is a save, good or bad.
    #[func]
    fn exists(&self) -> bool {
        self.store().exists()
    }

    /// Starts removing the save and its previous copy. Files that were kept aside stay.
    #[func(gd_self)]
    fn erase(this: Gd<Self>) {
        let pending = this.bind().store().erase();
        Self::watch(this, pending);
    }

    /// Waits for the disk, and returns whether the save that was on its way, if any, got there.
    #[func(gd_self)]
    fn flush(this: Gd<Self>) -> bool {
        let pending = this.bind().pending.clone();
        let succeeded = pending.is_none_or(|pending| pending.wait().is_ok());
        Self::poll(this);
        succeeded
    }
}

impl SaveStore {
    fn store(&self) -> Store {
        let version = self.version.clamp(1, u32::MAX.into()) as u32;
        Store::new(
            system_path(&self.path),
            Format::new(&self.format.to_string(), version),
        )
    }

    fn load_with(
        mut this: Gd<Self>,
        check: impl Fn(&VarDictionary) -> Result<(), Problem>,
    ) -> VarDictionary {
        let store = this.bind().store();
        let loaded = store.load(|Document { version, fields }| {
            let Some(Value::Object(data)) = fields.get("data") else {
                return Err(Problem::garbled("it has no data"));
            };
            let data = plain_data::dictionary(data);
            this.bind_mut().loaded_version = version.into();
            check(&data).map(|()| data)
        });
        let report = LoadReport::of(&store, loaded);
        let mut file = this.bind_mut();
        (file.status, file.message, file.details) = (report.status, report.message, report.details);
        if report.value.is_none() {
            file.loaded_version = 0;
        }
        report.value.unwrap_or_default()
    }

    fn watch(mut this: Gd<Self>, pending: Pending) {
        if this.bind_mut().pending.replace(pending).is_none() {
            next_frame(move || Self::poll(this.clone()));
        }
    }

    fn poll(mut this: Gd<Self>) {
        let Some(outcome) = this.bind().pending.as_ref().map(Pending::outcome) else {
            return;
        };
        let Some(outcome) = outcome else {
            return next_frame(move || Self::poll(this.clone()));
        };
        let (message, details) = finish_save(&this.bind().store(), outcome);
        let mut file = this.bind_mut();
        (file.pending, file.message, file.details) = (None, message.clone(), details.clone());
        drop(file);
        if message.is_empty() {
            this.signals().saved().emit();
        } else if this.has_connections("save_failed") {
            this.signals().save_failed().emit(&message, &details);
        } else {
            godot_error!("{details}");
        }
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

/// Runs `work` at the start of the next frame, paused or not. Without a scene tree it never runs.
pub fn next_frame(mut work: impl FnMut() + 'static) {
    let tree = Engine::singleton().get_main_loop();
    if let Some(mut tree) = tree.filter(|tree| tree.has_signal("process_frame")) {
        let callable = Callable::from_fn("next_frame", move |_| work());
        tree.connect_flags("process_frame", &callable, ConnectFlags::ONE_SHOT);
    }
}
