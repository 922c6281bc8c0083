use std::collections::VecDeque;

use baize_store::{Document, Format, Pending, Problem, ProblemKind, Store};
use godot::prelude::*;
use serde_json::{Value, json};

use crate::edition::PREFIX;
use crate::enums::script_enum;
use crate::game::unless_script_error;
use crate::guard::callable_fault;
use crate::plain_data;
use crate::save_file::{LoadReport, SaveFile, finish_save};
use crate::ticker::next_frame;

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
/// damaged file: it renames it, and falls back on the good copy before it.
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
#[cfg_attr(not(feature = "prefixed"), class(init, base = RefCounted))]
#[cfg_attr(feature = "prefixed", class(init, base = RefCounted, rename = BaizeSaveStore))]
pub struct SaveStore {
    /// Where the file lies. Its folder is made when needed. One under `res://` also loads in an
    /// exported game.
    #[var]
    #[init(val = "user://save.json".into())]
    path: GString,
    /// What kind of file this is. [method load] refuses a file that names another format, and
    /// leaves it where it is.
    #[var]
    #[init(val = "save".into())]
    format: GString,
    /// The version of your data, from 1 up. Older files load. A newer one is refused and never
    /// changed: this version then saves beside it.
    #[var]
    #[init(val = 1)]
    version: i64,
    /// What the last [method load] found: `STATUS_MISSING` (nothing has been saved),
    /// `STATUS_LOADED`, `STATUS_RECOVERED` (the latest save cannot be used, and the good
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
    /// The saves and erases whose outcome has yet to be taken in, each with its own file.
    pending: VecDeque<(Store, Pending)>,
    /// How many have succeeded, and wait for the rest before `saved` says so.
    unannounced: usize,
    is_watched: bool,
    base: Base<RefCounted>,
}

#[godot_api]
impl SaveStore {
    /// A save or an erase has reached the disk. It comes once for each, and only when no other is
    /// still on its way.
    #[signal]
    fn saved();

    /// A save or an erase did not reach the disk, which still holds the save before it. The
    /// arguments are [member message] and [member details], which names the file. With nothing connected, the failure is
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
    /// false, with an error that names the place and no signal, if `data` holds anything but plain data.
    #[func(gd_self)]
    fn save(this: Gd<Self>, data: AnyDictionary) -> bool {
        let store = this.bind().file().store;
        match plain_data::to_json(&data.to_variant()) {
            Ok(data) => {
                let pending = store.save(&json!({ "data": data }));
                Self::watch(this, store, pending);
                true
            }
            Err(reason) => {
                godot_error!(
                    "{PREFIX}SaveStore cannot save {}: {reason}",
                    store.path().display()
                );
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
    ///
    /// If `check` cannot be called, has a script error or returns no String, that is an error, and
    /// the load fails with every file left as it is.
    #[func(gd_self)]
    fn load_checked(this: Gd<Self>, check: Callable) -> VarDictionary {
        let path = this.bind().path.clone();
        let mistake = |what: &str| {
            godot_error!(
                "{PREFIX}SaveStore.load_checked leaves {path} as it is: its check {what}."
            );
            Problem::new(ProblemKind::Unreadable, format_args!("the check {what}"))
        };
        if !this.bind().exists()
            && let Err(what) = can_call(&check)
        {
            mistake(&what);
        }
        Self::load_with(this, |data| {
            match ask(&check, data).map_err(|what| mistake(&what))? {
                reason if reason.is_empty() => Ok(()),
                reason => Err(Problem::garbled(reason)),
            }
        })
    }

    /// Whether there is a save, good or bad.
    #[func]
    fn exists(&self) -> bool {
        self.file().exists()
    }

    /// Starts removing the save and its previous copy. Files that were kept aside stay, and so does
    /// a newer version's save.
    #[func(gd_self)]
    fn erase(this: Gd<Self>) {
        let store = this.bind().file().store;
        let pending = store.erase();
        Self::watch(this, store, pending);
    }

    /// Waits for the disk, and returns whether every save that was on its way got there.
    #[func(gd_self)]
    fn flush(this: Gd<Self>) -> bool {
        let pending = this.bind().pending.clone();
        let failures = pending.iter().filter(|(_, save)| save.wait().is_err());
        let succeeded = failures.count() == 0;
        Self::report(this);
        succeeded
    }
}

impl SaveStore {
    fn file(&self) -> SaveFile {
        let version = self.version.clamp(1, u32::MAX.into()) as u32;
        SaveFile::new(&self.path, Format::new(&self.format.to_string(), version))
    }

    fn load_with(
        mut this: Gd<Self>,
        check: impl Fn(&VarDictionary) -> Result<(), Problem>,
    ) -> VarDictionary {
        let file = this.bind().file();
        let loaded = file.load(|Document { version, fields }| {
            let Some(Value::Object(data)) = fields.get("data") else {
                return Err(Problem::garbled("it has no data"));
            };
            let data = plain_data::dictionary(data);
            this.bind_mut().loaded_version = version.into();
            check(&data).map(|()| data)
        });
        let report = LoadReport::of(&file.store, loaded);
        let mut file = this.bind_mut();
        (file.status, file.message, file.details) = (report.status, report.message, report.details);
        if report.value.is_none() {
            file.loaded_version = 0;
        }
        report.value.unwrap_or_default()
    }

    fn watch(mut this: Gd<Self>, store: Store, pending: Pending) {
        this.bind_mut().pending.push_back((store, pending));
        Self::report_next_frame(this);
    }

    fn report_next_frame(mut this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind_mut().is_watched, true) {
            next_frame(move || {
                this.bind_mut().is_watched = false;
                Self::report(this.clone());
            });
        }
    }

    /// Signals the outcomes that are in. What a handler saves meanwhile waits for another frame.
    fn report(mut this: Gd<Self>) {
        let waiting = this.bind().pending.len();
        for _ in 0..waiting {
            let Some((message, details)) = this.bind_mut().take_outcome() else {
                break;
            };
            if message.is_empty() {
                this.bind_mut().unannounced += 1;
            } else if this.has_connections("save_failed") {
                this.signals().save_failed().emit(&message, &details);
            } else {
                godot_error!("{details}");
            }
        }
        while this.bind().pending.is_empty() && this.bind().unannounced > 0 {
            this.bind_mut().unannounced -= 1;
            this.signals().saved().emit();
        }
        if !this.bind().pending.is_empty() {
            Self::report_next_frame(this);
        }
    }

    /// The message and the details of the oldest save, once it is done.
    fn take_outcome(&mut self) -> Option<(GString, GString)> {
        let outcome = self.pending.front()?.1.outcome()?;
        let (store, _) = self.pending.pop_front()?;
        (self.message, self.details) = finish_save(&store, outcome);
        Some((self.message.clone(), self.details.clone()))
    }
}

/// A check's answer, or its mistake.
fn ask(check: &Callable, data: &VarDictionary) -> Result<String, String> {
    can_call(check)?;
    let answer = unless_script_error(|| check.callv(&varray![data]));
    let answer = answer.ok_or("had a script error")?;
    match answer.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => Ok(answer.to_string()),
        other => {
            let found = crate::guard::type_name(other);
            Err(format!("must return a String, not {found}"))
        }
    }
}

fn can_call(check: &Callable) -> Result<(), String> {
    callable_fault(check).map_or(Ok(()), |fault| Err(format!("cannot be called, as {fault}")))
}
