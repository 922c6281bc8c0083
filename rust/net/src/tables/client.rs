use std::net::IpAddr;
use std::time::Duration;

use baize_game::Seat;
use baize_presenter::{RemoteView, Way};

use super::message::{Closing, Hello, Reply, Request, Room, Shown, VERSION, Want};
use super::{SeatTicket, Setting, limits};
use crate::line::Line;
use crate::outbox::Outbox;
use crate::{
    Action, Endpoint, Failure, GameName, HOST, Output, Peer, Presence, Refusal, Report, Score,
    Status, Unsaved, text, tidy_code,
};

const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 3600);

/// A player or a spectator at a [`Server`](super::Server). It calls again by itself whenever the
/// connection is lost, and shows nothing that a table could not hold.
pub struct Client {
    ticket: SeatTicket,
    game: GameName,
    want: Want,
    seats: Option<usize>,
    line: Line,
    end: Option<Status>,
    other_game: Option<GameName>,
    setting: Option<Setting>,
    room: Option<Room>,
    shown: Option<Shown>,
    /// When the turn clock runs out.
    deadline: Option<Duration>,
    /// A move that the host has yet to answer, and its turn. It is sent again on each connection.
    pending: Option<(u64, String)>,
    /// The step at which this player agreed to go on.
    agreed: Option<u64>,
    /// Whether this connection has yet to be sent those two.
    has_to_repeat: bool,
    outbox: Outbox,
}

impl Client {
    /// Asks for what it `want`s, with so many `seats` if that makes a table. It fails within seconds
    /// if nobody answers, unless it wants its seat [back](Want::Back).
    pub fn new(
        ticket: SeatTicket,
        game: GameName,
        want: Want,
        seats: Option<usize>,
        now: Duration,
    ) -> Client {
        let (mut line, mut outbox) = (Line::new(now), Outbox::default());
        if want != Want::Back {
            line.limit_patience(now);
            // No crash may leave a seat held by a token that nobody has.
            outbox.save_first();
        }
        Client {
            ticket,
            game,
            want,
            seats,
            line,
            end: None,
            other_game: None,
            setting: None,
            room: None,
            shown: None,
            deadline: None,
            pending: None,
            agreed: None,
            has_to_repeat: false,
            outbox,
        }
    }

    /// `None` for what no honest host would send now.
    fn accept(&mut self, reply: Reply, now: Duration) -> Option<()> {
        match reply {
            Reply::Table { code, setting } => self.accept_table(&code, setting)?,
            Reply::Players(room) => self.accept_room(room)?,
            Reply::View(shown) => self.accept_view(*shown, now)?,
            Reply::Emote { seat, emote } => {
                self.room.as_ref()?.players.get(seat.index())?;
                self.outbox.push(Output::Emoted(seat, emote));
            }
            Reply::Closed { reason } => self.close(match (reason, &self.shown) {
                (Closing::RulesFailed, _) => Status::Failed(Failure::RulesFailed),
                (_, Some(_)) => Status::OpponentLeft,
                (_, None) => Status::Failed(Failure::Closed),
            }),
            Reply::Refused { reason, step, game } => {
                self.other_game = game;
                self.refused(reason, step, now);
            }
            Reply::Ping { stamp } => self.outbox.send(HOST, &Request::Pong { stamp }),
            Reply::Pong { stamp } => self.line.heartbeat(HOST)?.pong(stamp, now),
        }
        Some(())
    }

    fn accept_table(&mut self, code: &str, mut setting: Setting) -> Option<()> {
        setting.game.title = text::title(&setting.game.title);
        let is_possible =
            setting.game.fits(&self.game) && (1..=Seat::MOST).contains(&setting.seats);
        (is_possible && self.line.admit()).then_some(())?;
        (self.has_to_repeat, self.ticket.takes_any) = (true, false);
        self.edit_ticket(|ticket| ticket.code = tidy_code(&text::title(code)));
        if self.setting.as_ref() != Some(&setting) {
            self.clear();
            self.room = None;
            self.outbox.push(Output::Adopt(setting.clone().into()));
            self.setting = Some(setting);
        }
        Some(())
    }

    fn accept_room(&mut self, mut room: Room) -> Option<()> {
        let seats = self
            .setting
            .as_ref()
            .filter(|_| self.line.is_admitted())?
            .seats;
        let is_seat = room.seat.is_none_or(|seat| seat.index() < seats);
        (room.players.len() == seats && is_seat).then_some(())?;
        (room.players.iter_mut()).for_each(|player| player.name = text::name(&player.name));
        let last = self.room.replace(room.clone());
        let has_moved = last.is_some_and(|last| last.seat != room.seat);
        if has_moved || !room.dealt {
            self.clear();
        }
        self.agreed.take_if(|step| has_moved || *step != room.step);
        self.want = match (room.seat, room.dealt) {
            (None, _) => Want::Watch,
            (_, true) => Want::Back,
            (_, false) => Want::Seat,
        };
        if !room.dealt {
            self.edit_ticket(|ticket| ticket.in_match = false);
            self.repeat();
        }
        Some(())
    }

    fn accept_view(&mut self, mut shown: Shown, now: Duration) -> Option<()> {
        let room = self
            .room
            .as_ref()
            .filter(|room| room.dealt && self.line.is_admitted())?;
        let (view, seat) = (&shown.view, room.seat);
        let is_to_move = seat.is_some_and(|seat| view.to_move.contains(seat));
        let is_own = view.seat == seat && shown.turn.is_some() == is_to_move;
        (is_own && limits::fits(view, room.players.len())).then_some(())?;

        let in_match = seat.is_some() && !view.standing.over;
        self.edit_ticket(|ticket| ticket.in_match = in_match);
        self.deadline = shown
            .clock
            .map(|left| now + Duration::from_millis(left).min(LONGEST_CLOCK));
        self.pending.take_if(|(turn, _)| Some(*turn) != shown.turn);
        self.agreed.take_if(|step| *step != shown.step);
        for (number, printed) in std::mem::take(&mut shown.cards) {
            self.outbox.push(Output::Describe(number, printed));
        }
        let last = self.shown.as_ref().map(|last| last.step);
        if last != Some(shown.step) {
            let way = match last.and_then(|last| last.checked_add(1)) {
                _ if shown.opening => Way::Opening,
                Some(next) if next == shown.step => Way::Next,
                _ => Way::Elsewhere,
            };
            self.shown = Some(shown);
            self.present(way, false);
        }
        self.repeat();
        Some(())
    }

    fn present(&mut self, way: Way, refuses_request: bool) {
        if let Some(shown) = &mut self.shown {
            let remote = RemoteView {
                view: shown.view.clone(),
                way,
                turn: shown.turn,
                refuses_request,
                reasons: shown.reasons.clone(),
            };
            // They are shown once.
            shown.view.events = Vec::new();
            self.outbox.push(Output::Present(remote.into()));
        }
    }

    fn clear(&mut self) {
        (self.pending, self.deadline) = (None, None);
        if self.shown.take().is_some() {
            self.outbox.push(Output::Clear);
        }
    }

    fn refused(&mut self, reason: Refusal, step: Option<u64>, now: Duration) {
        let reason = match reason {
            Refusal::TableFull => Refusal::NoSeat,
            reason => reason,
        };
        match reason {
            Refusal::Replaced => self.hang_up(Status::Failed(Failure::Refused(reason))),
            Refusal::SeatTaken if self.line.is_admitted() => {
                self.outbox.push(Output::MoveRefused(reason))
            }
            _ if self.line.is_admitted() => {
                if self
                    .pending
                    .take_if(|(turn, _)| Some(*turn) == step)
                    .is_some()
                {
                    self.outbox.push(Output::MoveRefused(reason));
                    self.present(Way::Next, true);
                }
            }
            // The hello was held up on the way.
            Refusal::NotSeated => self.line.call_again(now, &mut self.outbox),
            Refusal::TableGone | Refusal::WrongCode if self.shown.is_some() => {
                self.close(Status::OpponentLeft)
            }
            Refusal::TableGone => self.close(Status::Failed(Failure::Refused(reason))),
            _ => self.hang_up(Status::Failed(Failure::Refused(reason))),
        }
    }

    /// The table is gone, so there is nothing to come back to.
    fn close(&mut self, status: Status) {
        self.edit_ticket(|ticket| ticket.in_match = false);
        self.hang_up(status);
    }

    fn hang_up(&mut self, status: Status) {
        self.line.hang_up(&mut self.outbox);
        (self.end, self.deadline) = (Some(status), None);
    }

    fn edit_ticket(&mut self, edit: impl FnOnce(&mut SeatTicket)) {
        let before = self.ticket.clone();
        edit(&mut self.ticket);
        if self.ticket != before {
            self.outbox.save();
        }
    }

    fn repeat(&mut self) {
        if std::mem::take(&mut self.has_to_repeat) {
            self.send_move();
            self.agreed.map(|step| self.send(&Request::Ready { step }));
        }
    }

    fn send_move(&mut self) {
        if let (Some((step, choice)), Some(seat)) = (self.pending.clone(), self.seat()) {
            self.send(&Request::Move { step, seat, choice });
        }
    }

    fn send(&mut self, request: &Request) -> bool {
        let is_open = self.line.is_admitted() && !self.has_to_repeat;
        if is_open {
            self.outbox.send(HOST, request);
        }
        is_open
    }

    fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.seat
    }

    fn try_to(&mut self, action: Action<'_>) -> Option<bool> {
        let room = self.room.as_ref().filter(|_| self.end.is_none())?;
        let view = self.shown.as_ref().map(|shown| &shown.view);
        let own = room.seat.map(|seat| &room.players[seat.index()]);
        Some(match action {
            Action::Play(name) => {
                self.pending = Some((self.shown.as_ref()?.turn?, name.to_owned()));
                self.send_move();
                true
            }
            Action::Ready => {
                let is_due = !room.dealt || view?.to_move.is_empty();
                (is_due && !own?.ready && self.agreed.is_none()).then_some(())?;
                let step = room.step.max(self.shown.as_ref().map_or(0, |it| it.step));
                self.agreed = Some(step);
                self.send(&Request::Ready { step });
                true
            }
            Action::Sit(seat) => {
                let is_due = !room.dealt || view?.standing.over;
                let is_seat = seat.is_none_or(|seat| seat.index() < room.players.len());
                is_due && is_seat && seat != room.seat && self.send(&Request::Sit { seat })
            }
            Action::Return => own?.presence == Presence::Ai && self.send(&Request::Back),
            Action::Emote(emote) => own.is_some() && self.send(&Request::Emote { emote }),
            Action::LetAiTakeOver => false,
        })
    }
}

impl Endpoint for Client {
    fn connected(&mut self, peer: Peer, _: Option<IpAddr>, now: Duration) {
        if self.line.connected(peer, now) {
            let hello = Hello {
                version: VERSION,
                code: Some(self.ticket.code.clone())
                    .filter(|_| !self.ticket.takes_any)
                    .unwrap_or_default(),
                name: self.ticket.name.clone(),
                token: self.ticket.token,
                game: self.game.clone(),
                want: self.want,
                seats: self.seats,
            };
            self.outbox.send(HOST, &Request::Hello(hello));
        }
    }

    fn disconnected(&mut self, peer: Peer, now: Duration) {
        self.line.disconnected(peer, now);
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        // Nonsense is no sign of life, so a host that sends nothing else is soon lost.
        if self.line.heartbeat(peer).is_some()
            && Reply::decode(bytes)
                .and_then(|reply| self.accept(reply, now))
                .is_some()
            && let Some(heartbeat) = self.line.heartbeat(peer)
        {
            heartbeat.hear(now);
        }
    }

    fn tick(&mut self, now: Duration) {
        if let Err(failure) = self.line.tick(now, &mut self.outbox) {
            self.hang_up(Status::Failed(failure));
        }
    }

    fn act(&mut self, action: Action<'_>) -> bool {
        self.try_to(action) == Some(true)
    }

    fn leave(&mut self) {
        self.line.leave(&mut self.outbox);
        self.end = Some(Status::OpponentLeft);
    }

    fn take_save(&mut self) -> Option<Unsaved> {
        let due = self.outbox.start_save();
        due.then(|| Unsaved::Seat(self.ticket.clone()))
    }

    fn saved(&mut self, _: bool) {
        self.outbox.saved();
    }

    fn poll(&mut self) -> Option<Output> {
        self.outbox.pop()
    }

    fn report(&self, now: Duration) -> Report {
        let mut players = self
            .room
            .as_ref()
            .map_or_else(Vec::new, |room| room.players.clone());
        let is_away = players.iter().any(|it| it.presence == Presence::Away);
        let room = self.room.as_ref().filter(|_| self.line.is_admitted());
        let status = match (room, &self.shown) {
            (Some(_), None) => Status::Waiting,
            (Some(_), Some(_)) if is_away => Status::OpponentAway,
            (Some(_), Some(_)) => Status::Playing,
            (None, Some(_)) => Status::Reconnecting,
            (None, None) => Status::Connecting,
        };
        let own = self.seat().map(|seat| &mut players[seat.index()]);
        let is_timed = own
            .as_ref()
            .is_some_and(|own| own.presence == Presence::Here);
        own.into_iter()
            .for_each(|own| own.ready |= self.agreed.is_some());
        let left = self.deadline.map(|deadline| deadline.saturating_sub(now));
        Report {
            status: self.end.unwrap_or(status),
            seat: self.seat(),
            title: self
                .setting
                .as_ref()
                .map(|it| it.game.title.clone())
                .unwrap_or_default(),
            players,
            spectators: self.room.as_ref().map_or(0, |room| room.spectators),
            score: self.shown.as_ref().map(|shown| Score::from(&shown.view)),
            latency: self.line.latency(now),
            code: self.setting.as_ref().map(|_| self.ticket.code.clone()),
            clock: left.filter(|_| is_timed && self.pending.is_none()),
            other_game: self.other_game.clone(),
        }
    }

    fn route(&self) -> Option<&str> {
        Some(match (self.want, &*self.ticket.code) {
            (Want::New, _) => "new",
            (_, "") => "any",
            (_, code) => code,
        })
    }
}
