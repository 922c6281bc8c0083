//! `MatchReplay`: steps a manager through a recorded match.

use baize_presenter::Replay;
use baize_tricks::{Record, Seat};
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::link::Link;
use super::ticker::{Ticker, Ticking};
use super::{Manager, view};
use crate::save_store::system_path;
use crate::{plain_data, script};

/// Shows any step of a recorded match on a [Manager], while the expert looks for better moves.
///
/// Give it a manager of its own, with no [AiPlayer] and no [member Manager.autosave_path]. It takes both seats, so nobody can play. The review is of the manager's viewing seat, by what that seat could know, and never holds up a frame.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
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

    replay: Option<Replay>,
    /// A node can hold only one seat, so this child holds the other.
    deputy: Option<InstanceId>,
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
        let record = source.and_then(|source| Manager::record(&source));
        record.is_some_and(|record| Self::open(this, record).is_some())
    }

    /// Opens a record that [method Manager.save_match] wrote, and changes nothing on the disk. Returns false if it cannot: [member load_message] says what is wrong with the file, and a missing [member manager] is an error.
    #[func(gd_self)]
    fn open_file(mut this: Gd<Self>, path: GString) -> bool {
        let path = system_path(&path);
        let record = Record::format().read(&path).and_then(Record::try_from);
        let problem = record.as_ref().err();
        let mut fields = this.bind_mut();
        fields.load_message = view::text(problem.map(|problem| problem.kind));
        fields.load_details = problem.map_or_else(GString::new, |problem| {
            plain_data::text(&format!("Could not load {}: {problem}", path.display()))
        });
        drop(fields);
        record.is_ok_and(|record| Self::open(this, record).is_some())
    }

    /// One step before each move, and one at the end of each round. 0 until a match is open.
    #[func]
    fn get_step_count(&self) -> i64 {
        self.replay
            .as_ref()
            .map_or(0, |replay| replay.steps().len() as i64)
    }

    /// What happened at a step, or an empty Dictionary if there is no such step.
    ///
    /// Keys: `round` (from 0), and `seat` and `move` (-1 and empty at the end of a round). Where the expert would have done clearly better, `better` is its move, and `better_chance` and `chance` are the chances of winning the round after that and after the move made, from 0 to 1. Elsewhere `better` is empty and both chances are -1.
    #[func]
    fn get_step(&self, index: i64) -> VarDictionary {
        let step = self
            .replay
            .as_ref()
            .and_then(|replay| replay.steps().get(usize::try_from(index).ok()?));
        let Some(step) = step else {
            return VarDictionary::new();
        };
        let (seat, played) = step.played.unzip();
        vdict! {
            "round" => step.round as i64,
            "seat" => view::number(seat),
            "move" => &view::text(played),
            "better" => &view::text(step.better.map(|better| better.choice)),
            "better_chance" => step.better.map_or(-1.0, |better| better.chance),
            "chance" => step.better.map_or(-1.0, |better| better.played_chance),
        }
    }

    /// Goes to a step. Later moves of the same round are played out at the manager's pace, and anything else is a jump. Returns false if there is no such step.
    #[func(gd_self)]
    fn seek(mut this: Gd<Self>, index: i64) -> bool {
        let mut replay = this.bind_mut();
        let game = usize::try_from(index)
            .ok()
            .and_then(|index| replay.replay.as_ref()?.match_at(index));
        let Some((game, manager)) = game.zip(replay.manager.get()) else {
            return false;
        };
        replay.current_step = index;
        drop(replay);
        Manager::with_session(&manager, |session| session.resume(game, None));
        true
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
                .get()
                .is_none()
                .then_some("Assign the Manager to show the match on."),
        )
    }
}

impl Ticking for MatchReplay {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        let mut this = this.clone();
        let progress = this.bind_mut().replay.as_mut().and_then(|replay| {
            let before = replay.reviewed();
            replay.poll();
            (replay.reviewed() > before)
                .then(|| replay.reviewed() as f32 / replay.steps().len() as f32)
        });
        if let Some(progress) = progress {
            this.emit_signal("review_progressed", vslice![progress]);
        }
    }
}

impl MatchReplay {
    fn open(mut this: Gd<Self>, mut record: Record) -> Option<()> {
        let Some(mut manager) = this.bind().manager.get() else {
            godot_error!(
                "{} has no manager to show the match on.",
                script::describe(&this)
            );
            return None;
        };
        let deputy = this
            .bind()
            .deputy
            .unwrap_or_else(|| Node::new_alloc().instance_id());
        if this.bind_mut().deputy.replace(deputy).is_none() {
            let child = Gd::<Node>::from_instance_id(deputy);
            this.add_child_ex(&child)
                .internal(InternalMode::BACK)
                .done();
        }
        let mut table = manager.bind_mut();
        table.auto_advance = false;
        table.claim_seat(Some(Seat::Zero), this.instance_id());
        table.claim_seat(Some(Seat::One), deputy);
        let replay = Replay::new(record.game.clone(), table.near_seat());
        drop(table);
        let game = replay.match_at(0)?;
        let mut fields = this.bind_mut();
        (fields.replay, fields.current_step) = (Some(replay), 0);
        drop(fields);
        record.game = game;
        Manager::take_up(&manager, record);
        Some(())
    }
}
