//! `MatchReplay`: steps a manager through a recorded match.

use std::rc::Rc;

use baize_game::{Seat, Seats};
use baize_presenter::{AnyMatch, Replay};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::records::Reader;
use super::{Manager, view};
use crate::link::Link;
use crate::ticker::{Ticker, Ticking};
use crate::{plain_data, script};

/// Shows any step of a recorded match on a [Manager], while the expert looks for better moves.
///
/// Give it a manager of its own, with no [AiPlayer] and no [member Manager.autosave_path]. It takes every seat, so nobody can play. The review is of the manager's viewing seat, by what that seat could know, and never holds up a frame.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeMatchReplay))]
pub struct MatchReplay {
    /// The table to show the match on.
    #[export]
    manager: Link<Manager>,
    /// The step on show, from 0 to [method get_step_count] less one. Read-only: use [method seek].
    #[var(no_set)]
    current_step: i64,
    /// What was wrong with the last file that [method open_file] read, as in [member SaveStore.message]. Read-only.
    #[var(no_set)]
    load_message: GString,
    /// The same for a log, as in [member SaveStore.details]. Read-only.
    #[var(no_set)]
    load_details: GString,

    replay: Option<Rc<Replay>>,
    /// The manager and its session's revision, as the last seek left them.
    left_at: Option<(InstanceId, u64)>,
    ticker: Ticker,
    base: Base<Node>,
}

#[godot_api]
impl MatchReplay {
    /// The review has got further, and [method get_step] may have more to say. At 1 it is complete.
    #[signal]
    fn review_progressed(fraction: f32);

    /// Opens the match that another manager holds, at its first step. Returns false if it holds none.
    #[func(gd_self)]
    fn open_match(this: Gd<Self>, source: Option<Gd<Manager>>) -> bool {
        let held = source.and_then(|source| {
            let source = source.bind();
            Some((source.session.game()?.duplicate(), source.title()))
        });
        held.is_some_and(|(played, title)| Self::open(this, played, &title).is_some())
    }

    /// Opens a record that [method Manager.save_match] wrote, and changes nothing on the disk. A [BaizeGame]'s record needs that game in the manager's [member Manager.game]. Returns false if it cannot: [member load_message] says what is wrong with the file, and a missing [member manager] is an error.
    #[func(gd_self)]
    fn open_file(mut this: Gd<Self>, path: GString) -> bool {
        let manager = this.bind().manager.get();
        let reader = Reader(manager.and_then(|manager| manager.bind().game.clone()));
        let file = reader.file(&path);
        let document = reader.refuse_other_format(&path).and_then(|()| file.peek());
        let record = document.and_then(|document| reader.parse(document));
        if !this.is_instance_valid() {
            return false;
        }
        let problem = record.as_ref().err();
        let mut fields = this.bind_mut();
        fields.load_message = view::text(problem.map(|problem| problem.kind));
        fields.load_details = problem.map_or_else(GString::new, |problem| {
            plain_data::text(&format!(
                "Could not load {}: {problem}",
                file.store.path().display()
            ))
        });
        drop(fields);
        record.is_ok_and(|record| Self::open(this, record.played, &record.title).is_some())
    }

    /// One step before each move, and one at the end of each round. 0 until a match is open.
    #[func]
    fn get_step_count(&self) -> i64 {
        self.replay
            .as_ref()
            .map_or(0, |replay| replay.step_count() as i64)
    }

    /// What happened at a step, or an empty Dictionary if there is no such step.
    ///
    /// Keys: `round` (from 0), and `seat` and `move` (-1 and empty at the end of a round). Where the expert would have done clearly better, `better` is its move, and `better_chance` and `chance` are the chances of winning the round after that and after the move made, from 0 to 1. Elsewhere `better` is empty and both chances are -1.
    #[func]
    fn get_step(&self, index: i64) -> VarDictionary {
        let step = self
            .replay
            .as_ref()
            .and_then(|replay| replay.step(usize::try_from(index).ok()?));
        let Some(step) = step else {
            return VarDictionary::new();
        };
        let ((seat, played), better) = (step.played.clone().unzip(), step.better.as_ref());
        vdict! {
            "round" => step.round as i64,
            "seat" => view::number(seat),
            "move" => &view::text(played),
            "better" => &view::text(better.map(|better| &better.choice)),
            "better_chance" => better.map_or(-1.0, |better| better.chance),
            "chance" => better.map_or(-1.0, |better| better.played_chance),
        }
    }

    /// Goes to a step. Later moves of the same round are played out at the manager's pace, and anything else is a jump. Returns false if there is no such step.
    #[func(gd_self)]
    fn seek(mut this: Gd<Self>, index: i64) -> bool {
        let fields = this.bind();
        let (replay, manager) = (fields.replay.clone(), fields.manager.get());
        let (from, left_at) = (fields.current_step as usize, fields.left_at);
        drop(fields);
        let (Some(replay), Some(manager), Ok(to)) = (replay, manager, usize::try_from(index))
        else {
            return false;
        };
        let Some(round) = replay.step(to).map(|step| step.round) else {
            return false;
        };
        this.bind_mut().current_step = index;
        let id = manager.instance_id();
        Manager::change(&manager, |session| {
            let is_on_course = left_at == Some((id, session.revision()));
            if is_on_course
                && from <= to
                && replay.step(from).is_some_and(|step| step.round == round)
            {
                session.play_on(replay.log(), to - from);
            } else if let Some(played) = replay.match_at(to) {
                session.resume(played);
            }
            if this.is_instance_valid() {
                this.bind_mut().left_at = Some((id, session.revision()));
            }
        })
        .is_some()
    }
}

#[godot_api]
impl INode for MatchReplay {
    fn on_notification(&mut self, what: NodeNotification) {
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        view::texts(
            self.manager
                .in_scene()
                .is_none()
                .then_some("Assign the manager to show the match on."),
        )
    }
}

impl Ticking for MatchReplay {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        let Some(replay) = this.bind().replay.clone() else {
            return;
        };
        let before = replay.reviewed();
        replay.poll();
        if replay.reviewed() > before && this.is_instance_valid() {
            let progress = replay.reviewed() as f32 / replay.step_count() as f32;
            this.clone()
                .emit_signal("review_progressed", vslice![progress]);
        }
    }
}

impl MatchReplay {
    fn open(mut this: Gd<Self>, played: Box<dyn AnyMatch>, title: &str) -> Option<()> {
        let Some(mut manager) = this.bind().manager.get() else {
            godot_error!(
                "{} has no manager to show the match on.",
                script::describe(&this)
            );
            return None;
        };
        let mut table = manager.bind_mut();
        table.auto_advance = false;
        table.claim_seats(Seats::ALL, this.instance_id());
        let seat = Seat::new(table.viewing_seat).unwrap_or(Seat::FIRST);
        drop(table);
        let replay = Replay::new(played, seat);
        let first = replay
            .match_at(0)
            .filter(|_| this.is_instance_valid() && manager.is_instance_valid())?;
        let mut fields = this.bind_mut();
        (fields.replay, fields.current_step, fields.left_at) = (Some(replay.into()), 0, None);
        drop(fields);
        Manager::take_up(&manager, first, title).then_some(())?;
        if this.is_instance_valid() && manager.is_instance_valid() {
            this.bind_mut().left_at =
                Some((manager.instance_id(), manager.bind().session.revision()));
        }
        Some(())
    }
}
