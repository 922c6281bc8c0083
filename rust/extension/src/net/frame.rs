//! Each frame: the player's move goes to the referee, and what comes back goes to the manager.
//!
//! The node is bound only to read or change its own fields. Any signal's handler may have freed it
//! or ended the session, and functions here return `None` if so.

use baize_net::{Closing, Failure, Output, Report, Score, TableNews};
use baize_presenter::Reason;
use godot::prelude::*;

use super::obstacle::OTHER_GAME;
use super::opening_tables::Chosen;
use super::session::{NetSession, SessionEvent};
use super::showing::{Showing, Shown};
use super::termination::Termination;
use super::{NetworkTable, Status, TableEmote};
use crate::manager::{Manager, by_seat};
use crate::ticker::{Ticker, Ticking};
use crate::{plain_data, script};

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
    pub(super) fn begin(this: &Gd<Self>, mut session: NetSession) -> Option<()> {
        let mut handle = alive(this)?;
        let report = session.report();
        session.termination = this.bind().server_quits_on_signal.then(Termination::listen);
        handle.bind_mut().session = Some(session);
        handle.bind_mut().host_game_id = GString::new();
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
        Self::pass_on_last(this, unsaved.unwrap_or_default());
        alive(this).map(drop)
    }

    /// Of a session that is ending, only what belongs in a log.
    fn pass_on_last(this: &Gd<Self>, events: Vec<SessionEvent>) {
        for event in events {
            match event {
                SessionEvent::SaveFailed(message, details) => {
                    Self::report_save(this, &message, &details)
                }
                SessionEvent::Output(Output::News(code, news)) => {
                    alive(this).and_then(|this| Self::pass_on_news(&this, &code, news))
                }
                SessionEvent::Output(_) => None,
            };
        }
    }

    pub(super) fn fail(this: &Gd<Self>, sentence: &str) -> Option<()> {
        let message = alive(this)?.tr(&StringName::from(&plain_data::text(sentence)));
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
        let mut events = session.run();
        let report = session.report();
        let is_to_stop = session
            .termination
            .as_ref()
            .is_some_and(Termination::is_asked);
        Self::still_at(this, number)?;
        handle.bind_mut().session = Some(session);

        if let baize_net::Status::Failed(failure) = report.status {
            Self::pass_on_last(this, events);
            Self::still_at(this, number)?;
            return Self::give_up(this, failure, &report);
        }
        // The manager has the host's game and seats before a script hears of any player.
        let is_adoption = |it: &SessionEvent| matches!(it, SessionEvent::Output(Output::Adopt(_)));
        let later = events.split_off(events.iter().rposition(is_adoption).map_or(0, |at| at + 1));
        let title = report.title.clone();
        let pass_on = |events: Vec<SessionEvent>| {
            events.into_iter().try_for_each(|event| {
                Self::pass_on(this, event, &title);
                Self::still_at(this, number)
            })
        };
        pass_on(events)?;
        Self::tell(this, Some(report))?;
        pass_on(later)?;
        if is_to_stop {
            let mut tree = this.get_tree_or_null()?;
            emit(this, "server_stopping", &[]).and_then(|()| Self::end(this, NetSession::settle));
            tree.quit();
        }
        Some(())
    }

    fn give_up(this: &Gd<Self>, failure: Failure, report: &Report) -> Option<()> {
        let manager = this.bind().manager.get();
        let own = manager.map(|manager| Chosen::by(&manager).name());
        alive(this).and_then(|this| Self::end(&this, NetSession::part))?;
        let Some((theirs, own)) = report.other_game.as_ref().zip(own) else {
            return Self::fail(this, &failure.to_string());
        };
        this.clone().bind_mut().host_game_id = plain_data::text(&theirs.id);
        if theirs.fits(&own) {
            return Self::fail(this, &failure.to_string());
        }
        let names = [theirs.label(&own), own.label(theirs)];
        let names = names.map(|name| {
            this.tr(&StringName::from(&plain_data::text(&name)))
                .to_string()
        });
        let sentence = this.tr(OTHER_GAME).to_string();
        let parts = sentence
            .split("%s")
            .zip(names.iter().map(String::as_str).chain([""]));
        Self::fail(this, &parts.flat_map(<[&str; 2]>::from).collect::<String>())
    }

    fn pass_on(this: &Gd<Self>, event: SessionEvent, title: &str) -> Option<()> {
        let output = match event {
            SessionEvent::Output(output) => output,
            SessionEvent::SaveFailed(message, details) => {
                let last = std::mem::replace(
                    &mut this.clone().bind_mut().showing.save_problem,
                    message.clone(),
                );
                return (last != message).then(|| Self::report_save(this, &message, &details))?;
            }
        };
        match output {
            Output::Show(view) => Self::show(this, Shown::Tricks(view), title),
            Output::Present(view) => Self::show(this, Shown::AnyGame(view), title),
            Output::Adopt(setting) => Self::adopt(this, *setting, None),
            Output::Describe(number, printed) => {
                let cards = this.bind().showing.cards.clone();
                cards.learn(number, &printed);
                Some(())
            }
            Output::Clear => Self::clear_table(this),
            Output::Emoted(seat, emote) => emit(
                this,
                "emote_shown",
                vslice![seat.index() as i64, TableEmote(emote as i64)],
            ),
            Output::News(code, news) => Self::pass_on_news(this, &code, news),
            Output::MoveRefused(reason) => {
                let manager = this.bind().manager.get()?;
                Manager::refuse(&manager, None, Reason::Words(reason.to_string()));
                Some(())
            }
            Output::PeerRefused(reason) => emit(this, "peer_refused", vslice![reason.to_string()]),
            Output::Send(..) | Output::Close(_) | Output::Dial => None,
        }
    }

    fn pass_on_news(this: &Gd<Self>, code: &str, news: TableNews) -> Option<()> {
        let own_code = plain_data::text(code);
        match news {
            TableNews::Opened(ref game) | TableNews::Resumed(ref game) => {
                let is_resumed = matches!(news, TableNews::Resumed(_));
                emit(
                    this,
                    "table_opened",
                    vslice![own_code, plain_data::text(&game.id), is_resumed],
                )
            }
            TableNews::NotResumed(cause) => {
                let details = format!("Table {code} is left in the journal: {cause}");
                let message = baize_store::ProblemKind::OtherRules.to_string();
                Self::report_save(
                    this,
                    &plain_data::text(&message),
                    &plain_data::text(&details),
                )
            }
            TableNews::Started => emit(this, "match_started", &[]),
            TableNews::Decided(score) => emit(this, "match_decided", &totals(&score)),
            TableNews::Closed(reason, cause) => {
                let reason = match reason {
                    Closing::Finished => "finished",
                    Closing::Abandoned => "abandoned",
                    Closing::RulesFailed => "rules_failed",
                    Closing::HostLeft => "host_left",
                };
                if !cause.is_empty() && !this.has_connections("table_closed") {
                    godot_error!("{} closed table {code}: {cause}", script::describe(this));
                }
                emit(
                    this,
                    "table_closed",
                    vslice![own_code, reason, plain_data::text(&cause)],
                )
            }
        }
    }

    /// Takes in how things stand, and emits what has changed.
    fn tell(this: &Gd<Self>, report: Option<Report>) -> Option<()> {
        let players = |r: &Report| (r.seat, r.players.clone(), r.spectators);
        let result = |r: &Report| r.score.clone().filter(|score| score.over);
        let status = report
            .as_ref()
            .map_or(Status::OFFLINE, |r| Status::of(r.status));

        let mut handle = this.clone();
        let mut table = handle.bind_mut();
        let (number, last) = (table.session_number, table.report.take());
        let players_changed = last.as_ref().map(players) != report.as_ref().map(players);
        let decided = report.as_ref().and_then(result);
        let decided = decided.filter(|_| last.as_ref().and_then(result).is_none());
        let runs = |r: &Report| r.score.as_ref().is_some_and(|score| !score.over);
        let started = report.as_ref().is_some_and(runs) && !last.as_ref().is_some_and(runs);
        let status_changed = std::mem::replace(&mut table.status, status) != status;
        table.seat = report
            .as_ref()
            .and_then(|r| r.seat)
            .map_or(-1, |seat| seat.index() as i64);
        if let Some(code) = report.as_ref().and_then(|report| report.code.as_ref()) {
            table.join_code = plain_data::text(code);
        }
        table.report = report;
        drop(table);

        for (signal, arguments) in [
            ("players_changed", players_changed.then(Vec::new)),
            (
                "status_changed",
                status_changed.then(|| vec![status.to_variant()]),
            ),
            ("match_started", started.then(Vec::new)),
            ("match_decided", decided.as_ref().map(totals)),
        ] {
            if let Some(arguments) = arguments {
                emit(this, signal, &arguments)?;
                Self::still_at(this, number)?;
            }
        }
        Some(())
    }

    pub(super) fn still_at(this: &Gd<Self>, session: u64) -> Option<()> {
        (alive(this)?.bind().session_number == session).then_some(())
    }
}

fn totals(score: &Score) -> Vec<Variant> {
    let totals = [&score.totals, &score.tricks];
    totals
        .map(|it| by_seat(it.iter().copied()).to_variant())
        .into()
}

fn alive(this: &Gd<NetworkTable>) -> Option<Gd<NetworkTable>> {
    this.is_instance_valid().then(|| this.clone())
}

fn emit(this: &Gd<NetworkTable>, signal: &str, arguments: &[Variant]) -> Option<()> {
    alive(this)?.emit_signal(signal, arguments);
    alive(this).map(drop)
}
