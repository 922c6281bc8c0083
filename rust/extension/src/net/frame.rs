//! Each frame: the player's move goes to the referee, and what comes back goes to the manager.
//!
//! The node is bound only to read or change its own fields. Any signal's handler may have freed it
//! or ended the session, and functions here return `None` if so.

use baize_game::{Seat, Seats};
use baize_net::Report;
use baize_presenter::Reason;
use baize_tricks::View;
use godot::prelude::*;

use super::session::{NetSession, SessionEvent};
use super::{NetworkTable, Status};
use crate::manager::{Manager, by_seat};
use crate::script;
use crate::ticker::{Ticker, Ticking};

/// What the manager has been given.
#[derive(Default)]
pub struct Showing {
    view: Option<View>,
    /// The manager, and its session's revision when it was last looked at.
    seen: Option<(InstanceId, u64)>,
    /// A full disk is reported once, not with every move.
    save_problem: GString,
}

impl Ticking for NetworkTable {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        if this.bind().session.is_some() {
            Self::run_frame(this);
        }
    }
}

impl NetworkTable {
    pub(super) fn begin(this: &Gd<Self>, session: NetSession) -> Option<()> {
        let mut handle = alive(this)?;
        let report = session.report();
        handle.bind_mut().session = Some(session);
        let number = this.bind().session_number;
        Self::clear_table(this);
        Self::still_at(this, number)?;
        Self::tell(this, Some(report))
    }

    /// Ends the session, if there is one, after its `last_words`.
    pub(super) fn end(this: &Gd<Self>, last_words: fn(&mut NetSession)) -> Option<()> {
        let mut handle = this.clone();
        let mut table = handle.bind_mut();
        table.session_number += 1;
        table.showing = Showing::default();
        let (session, was_open) = (table.session.take(), table.report.is_some());
        drop(table);
        let unsaved = session.map(|mut session| {
            last_words(&mut session);
            session.flush()
        });
        if was_open {
            alive(this).and_then(|this| Self::clear_table(&this));
            alive(this).and_then(|this| Self::tell(&this, None));
        }
        for (message, details) in unsaved.unwrap_or_default() {
            Self::report_save(this, &message, &details);
        }
        alive(this).map(drop)
    }

    pub(super) fn fail(this: &Gd<Self>, sentence: &str) -> Option<()> {
        let message = alive(this)?.tr(sentence);
        if !this.has_connections("failed") {
            godot_error!("{} is offline: {sentence}.", script::describe(this));
        }
        emit(this, "failed", vslice![message])
    }

    pub(super) fn report_save(this: &Gd<Self>, message: &GString, details: &GString) -> Option<()> {
        if alive(this).is_none_or(|this| !this.has_connections("save_failed")) {
            godot_error!("{details}");
        }
        emit(this, "save_failed", vslice![*message, *details])
    }

    fn run_frame(this: &Gd<Self>) -> Option<()> {
        let (mut handle, number) = (this.clone(), this.bind().session_number);
        Self::attend_manager(this);
        Self::still_at(this, number)?;
        let mut session = handle.bind_mut().session.take()?;
        let events = session.run();
        let report = session.report();
        Self::still_at(this, number)?;
        handle.bind_mut().session = Some(session);

        if let baize_net::Status::Failed(failure) = report.status {
            Self::end(this, |_| ())?;
            return Self::fail(this, &failure.to_string());
        }
        let title = report.title.clone();
        Self::tell(this, Some(report))?;
        for item in events {
            Self::still_at(this, number)?;
            Self::pass_on(this, item, &title);
        }
        Some(())
    }

    fn pass_on(this: &Gd<Self>, event: SessionEvent, title: &str) -> Option<()> {
        match event {
            SessionEvent::Show(view) => Self::show(this, *view, title),
            SessionEvent::MoveRefused(reason) => {
                let manager = this.bind().manager.get()?;
                Manager::refuse(&manager, None, Reason::Words(reason.to_string()));
                Some(())
            }
            SessionEvent::PeerRefused(reason) => {
                emit(this, "peer_refused", vslice![reason.to_string()])
            }
            SessionEvent::SaveFailed(message, details) => {
                let last = std::mem::replace(
                    &mut this.clone().bind_mut().showing.save_problem,
                    message.clone(),
                );
                (last != message).then(|| Self::report_save(this, &message, &details))?
            }
        }
    }

    /// Takes the player's move from the manager, and undoes any other change to its match.
    fn attend_manager(this: &Gd<Self>) -> Option<()> {
        let mut handle = this.clone();
        let mut manager = this.bind().manager.get()?;
        // An AiPlayer that had the far seat may have given it up since the last view.
        let far_seat = this.bind().showing.view.as_ref()?.seat.other();
        manager
            .bind_mut()
            .claim_seats(Seat::from(far_seat), this.instance_id());
        let following = manager.bind().following();

        let mut guard = handle.bind_mut();
        let NetworkTable {
            session, showing, ..
        } = &mut *guard;
        let (endpoint, view) = (&mut session.as_mut()?.endpoint, showing.view.as_ref()?);
        let seen = Some((manager.instance_id(), following.revision));
        if following.advances && view.standing.is_some_and(|standing| !standing.over) {
            endpoint.declare_ready();
        }
        match following.request {
            _ if std::mem::replace(&mut showing.seen, seen) == seen => {}
            Some(choice) => endpoint.play(choice),
            None => {
                let view = view.clone();
                drop(guard);
                Self::show(this, view, "");
            }
        }
        Some(())
    }

    fn show(this: &Gd<Self>, view: View, title: &str) -> Option<()> {
        let mut handle = this.clone();
        let last = handle.bind_mut().showing.view.replace(view.clone());
        let manager = this.bind().manager.get()?;
        let title = Some(title).filter(|_| last.is_none_or(|last| last.rules != view.rules));
        let (id, session) = (manager.instance_id(), this.bind().session_number);
        let revision = Manager::follow(&manager, view, title, this.instance_id())?;
        Self::still_at(this, session)?;
        handle.bind_mut().showing.seen = Some((id, revision));
        Some(())
    }

    fn clear_table(this: &Gd<Self>) -> Option<()> {
        let mut manager = this.bind().manager.get()?;
        manager
            .bind_mut()
            .claim_seats(Seats::NONE, this.instance_id());
        Manager::stop_match(manager);
        Some(())
    }

    /// Takes in how things stand, and emits what has changed.
    fn tell(this: &Gd<Self>, report: Option<Report>) -> Option<()> {
        let players = |r: &Report| (r.seat, r.names.clone(), r.ready);
        let result = |r: &Report| r.standing.filter(|standing| standing.over);
        let status = report
            .as_ref()
            .map_or(Status::OFFLINE, |r| Status::of(r.status));

        let mut handle = this.clone();
        let mut table = handle.bind_mut();
        let (number, last) = (table.session_number, table.report.take());
        let players_changed = last.as_ref().map(players) != report.as_ref().map(players);
        let decided = report.as_ref().and_then(result);
        let decided = decided.filter(|_| last.as_ref().and_then(result).is_none());
        let runs = |r: &Report| r.standing.is_some_and(|standing| !standing.over);
        let started = report.as_ref().is_some_and(runs) && !last.as_ref().is_some_and(runs);
        let status_changed = std::mem::replace(&mut table.status, status) != status;
        table.seat = report
            .as_ref()
            .and_then(|r| r.seat)
            .map_or(-1, |seat| u8::from(seat).into());
        table.report = report;
        drop(table);

        let totals = decided.map(|standing| [standing.scores, standing.tricks]);
        let totals = totals.map(|totals| totals.map(|total| by_seat(total).to_variant()));
        for (signal, arguments) in [
            ("players_changed", players_changed.then(Vec::new)),
            (
                "status_changed",
                status_changed.then(|| vec![status.to_variant()]),
            ),
            ("match_started", started.then(Vec::new)),
            ("match_decided", totals.map(Vec::from)),
        ] {
            if let Some(arguments) = arguments {
                emit(this, signal, &arguments)?;
                Self::still_at(this, number)?;
            }
        }
        Some(())
    }

    fn still_at(this: &Gd<Self>, session: u64) -> Option<()> {
        (alive(this)?.bind().session_number == session).then_some(())
    }
}

impl Status {
    fn of(status: baize_net::Status) -> Status {
        match status {
            baize_net::Status::Connecting => Status::CONNECTING,
            baize_net::Status::Waiting => Status::WAITING,
            baize_net::Status::Playing => Status::PLAYING,
            baize_net::Status::Reconnecting => Status::RECONNECTING,
            baize_net::Status::OpponentAway => Status::OPPONENT_AWAY,
            baize_net::Status::OpponentLeft => Status::OPPONENT_LEFT,
            baize_net::Status::AgainstAi => Status::AGAINST_AI,
            baize_net::Status::Failed(_) => Status::OFFLINE,
        }
    }
}

fn alive(this: &Gd<NetworkTable>) -> Option<Gd<NetworkTable>> {
    this.is_instance_valid().then(|| this.clone())
}

fn emit(this: &Gd<NetworkTable>, signal: &str, arguments: &[Variant]) -> Option<()> {
    alive(this)?.emit_signal(signal, arguments);
    alive(this).map(drop)
}
