//! The manager's saves.

use std::path::PathBuf;

use baize_store::{Loaded, Pending, Store};
use godot::prelude::*;
use serde_json::{Map, Value};

use super::Manager;
use super::records::Reader;
use crate::save_file::{LoadReport, finish_save, system_path};
use crate::ticker::next_frame;
use crate::{plain_data, script};

#[derive(Default)]
pub struct Saves {
    /// Those that may still be on their way to the disk.
    pending: Vec<Pending>,
    /// Good records of another game that were left where they lie, and must not be saved over.
    refused: Vec<PathBuf>,
}

impl Saves {
    /// Whether the last move has yet to reach the disk. An AI waits for it, so that a slow disk
    /// never falls more than one move behind.
    pub fn are_pending(&self) -> bool {
        self.pending.iter().any(|save| save.outcome().is_none())
    }
}

#[godot_api(secondary)]
impl Manager {
    /// Whether there is a match here to save or replay: one is running or over, and no other machine is its referee.
    #[func]
    fn can_save(&self) -> bool {
        self.session.game().is_some()
    }

    /// Starts saving the match as a JSON record of its rules or options, its deals and its moves, with [member save_notes]. The file is written, synced and renamed on another thread, and [signal save_failed] follows if that fails. With `keep_previous`, the good copy that it replaces is kept beside it for [method load_match] to fall back on.
    ///
    /// Returns false unless [method can_save].
    #[func(gd_self)]
    fn save_match(
        mut this: Gd<Self>,
        path: GString,
        #[opt(default = true)] keep_previous: bool,
    ) -> bool {
        if !this.bind().can_save() {
            return false;
        }
        let notes = Self::notes(&this);
        let manager = this.bind();
        let Some(record) = manager
            .session
            .game()
            .map(|it| it.save(manager.title(), notes))
        else {
            return false;
        };
        drop(manager);
        let store = Store::new(system_path(&path), record.format());
        let was_refused = |refused: &mut PathBuf| refused == store.path();
        if this
            .bind_mut()
            .saves
            .refused
            .extract_if(.., was_refused)
            .count()
            > 0
        {
            // It may have gone since, and a folder that refuses this refuses the save too.
            store.keep_aside().ok();
        }
        let pending = if keep_previous {
            store.save(&record)
        } else {
            store.export(&record)
        };
        let mut manager = this.bind_mut();
        manager
            .saves
            .pending
            .retain(|save| save.outcome().is_none());
        manager.saves.pending.push(pending.clone());
        drop(manager);
        watch(this.instance_id(), store, pending);
        true
    }

    /// Takes up a saved match by playing its moves through its rules, and sets [member rules] or the options of [member game], [member seats], [member deal_seed] and [member save_notes] as they were.
    ///
    /// Returns whether a match was loaded; if not, nothing at the table changes. Either way it sets [member load_status], [member load_message] and [member load_details]. A file that is cut, garbled or over 1 MB is renamed and kept, and the good copy before it is loaded if there is one. A record under `res://` also loads in an exported game.
    ///
    /// A record never loads a script, so [member game] must be set first. One of another game, or one that the game's rules now refuse, stays untouched, and is renamed and kept only if you then save to the same path. One from a later version of Baize or of the game is never changed: this version saves beside it.
    #[func(gd_self)]
    fn load_match(mut this: Gd<Self>, path: GString) -> bool {
        let reader = Reader(this.bind().game.clone());
        let file = reader.file(&path);
        let loaded = match reader.refuse_other_format(&path) {
            Ok(()) => file.load(|document| reader.parse(document)),
            Err(problem) => file.left_in_place(problem),
        };
        let store = file.store;
        if !this.is_instance_valid() {
            return false;
        }
        let is_refused =
            matches!(&loaded, Loaded::Bad { problem, .. } if problem.kind.is_mismatch());
        let report = LoadReport::of(&store, loaded);
        let mut manager = this.bind_mut();
        manager.saves.refused.retain(|path| path != store.path());
        (manager.saves.refused).extend(is_refused.then(|| store.path().to_owned()));
        manager.load_status = report.status;
        (manager.load_message, manager.load_details) = (report.message, report.details);
        let Some(record) = report.value else {
            return false;
        };
        manager.deal_seed = record
            .seed
            .and_then(|seed| seed.try_into().ok())
            .unwrap_or(-1);
        manager.save_notes = plain_data::dictionary(&record.notes);
        drop(manager);
        Self::take_up(&this, record.played, &record.title)
    }
}

impl Manager {
    /// To be called after every change to the match.
    pub(super) fn autosave(this: &Gd<Self>) {
        let path = this.bind().autosave_path.clone();
        if !path.is_empty() {
            Self::save_match(this.clone(), path, true);
        }
    }

    fn notes(this: &Gd<Self>) -> Map<String, Value> {
        let notes = plain_data::to_json(&this.bind().save_notes.to_variant());
        let name = || script::describe(this);
        match notes.inspect_err(|reason| {
            godot_error!("{} saves without its save_notes: {reason}.", name())
        }) {
            Ok(Value::Object(notes)) => notes,
            _ => Map::new(),
        }
    }
}

/// Reports a save that fails, even if its manager has gone by then.
fn watch(manager: InstanceId, store: Store, pending: Pending) {
    next_frame(move || {
        let Some(outcome) = pending.outcome() else {
            return watch(manager, store.clone(), pending.clone());
        };
        let (message, details) = finish_save(&store, outcome);
        let manager = Gd::<Manager>::try_from_instance_id(manager).ok();
        match manager.filter(|manager| manager.has_connections("save_failed")) {
            _ if message.is_empty() => {}
            Some(mut manager) => {
                manager.emit_signal("save_failed", vslice![message, details]);
            }
            None => godot_error!("{details}"),
        }
    });
}
