//! The manager's saves.

use baize_store::{Pending, Store};
use baize_tricks::Record;
use godot::prelude::*;
use serde_json::Value;

use super::{Manager, TrickRules};
use crate::save_store::{LoadReport, finish_save, next_frame, system_path};
use crate::{plain_data, script};

#[godot_api(secondary)]
impl Manager {
    /// Whether there is a match here to save or replay: one is running or over, and no other machine is its referee.
    #[func]
    fn can_save(&self) -> bool {
        self.session.game().is_some()
    }

    /// Starts saving the match as a JSON record of its rules, deals and moves, with [member save_notes]. The file is written, synced and renamed on another thread, and [signal save_failed] follows if that fails. With `keep_previous`, the good copy that it replaces is kept beside it for [method load_match] to fall back on.
    ///
    /// Returns false unless [method can_save].
    #[func(gd_self)]
    fn save_match(
        mut this: Gd<Self>,
        path: GString,
        #[opt(default = true)] keep_previous: bool,
    ) -> bool {
        let Some(record) = Self::record(&this) else {
            return false;
        };
        let store = Store::new(system_path(&path), Record::format());
        let pending = if keep_previous {
            store.save(&record)
        } else {
            store.export(&record)
        };
        let mut manager = this.bind_mut();
        manager.saves.retain(|save| save.outcome().is_none());
        manager.saves.push(pending.clone());
        drop(manager);
        watch(this.instance_id(), store, pending);
        true
    }

    /// Takes up a saved match by playing its moves through its rules, and sets [member rules], [member deal_seed] and [member save_notes] as they were.
    ///
    /// Returns whether a match was loaded; if not, nothing at the table changes. Either way it sets [member load_status], [member load_message] and [member load_details]. A file that is cut, garbled, over 1 MB, of another kind or from a newer version is renamed and kept, and the good copy before it is loaded if there is one.
    #[func(gd_self)]
    fn load_match(mut this: Gd<Self>, path: GString) -> bool {
        let store = Store::new(system_path(&path), Record::format());
        let report = LoadReport::of(&store, store.load(Record::try_from));
        let mut manager = this.bind_mut();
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
        Self::take_up(&this, record);
        true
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

    /// Whether the last move has yet to reach the disk. An AI waits for it, so that a slow disk
    /// never falls more than one move behind.
    pub(super) fn is_saving(&self) -> bool {
        self.saves.iter().any(|save| save.outcome().is_none())
    }

    /// The real match with all that a save holds, if it is here.
    pub(super) fn record(this: &Gd<Self>) -> Option<Record> {
        let manager = this.bind();
        let mut record = Record::from(manager.session.game()?.clone());
        record.seed = manager.seed();
        // `rules` may already be those of the next match.
        let in_play =
            |_: &&Gd<TrickRules>| manager.chosen_rules().as_ref() == Ok(record.game.rules());
        let title = manager
            .rules
            .as_ref()
            .filter(in_play)
            .map(|rules| rules.bind().title.to_string());
        record.name = title.unwrap_or_default();
        match plain_data::to_json(&manager.save_notes.to_variant()) {
            Ok(Value::Object(notes)) => record.notes = notes,
            Ok(_) => {}
            Err(reason) => godot_error!(
                "{} saves without its save_notes: {reason}.",
                script::describe(this)
            ),
        }
        Some(record)
    }

    /// Puts a record's match on the table in place of any other.
    pub(super) fn take_up(this: &Gd<Self>, record: Record) {
        let mut handle = this.clone();
        let mut manager = handle.bind_mut();
        let title = plain_data::text(&record.name).to_string();
        manager.rules = Some(TrickRules::of(record.game.rules(), &title));
        manager.pause = 0.0;
        drop(manager);
        Self::with_session(this, |session| {
            session.stop();
            session.resume(record.game, record.seed);
        });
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
