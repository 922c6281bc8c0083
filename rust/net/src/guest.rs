use std::time::Duration;

use baize_tricks::{Move, Record, View};
use serde::{Deserialize, Serialize};

use crate::heartbeat::Heartbeat;
use crate::message::{Presence, Reply, Request, State};
use crate::outbox::Outbox;
use crate::secret::Token;
use crate::solo::{self, Solo};
use crate::{
    Endpoint, Entropy, Failure, HOST, Output, PROTOCOL_VERSION, Peer, Refusal, Report,
    SavedEndpoint, Status,
};

/// How long a first call is tried, and how much longer once something has picked up.
const PATIENCE: Duration = Duration::from_secs(6);
const DIAL_TIME: Duration = Duration::from_secs(3);
const REDIAL_PAUSE: Duration = Duration::from_millis(500);

/// A guest's save: its token, and the last that it saw. It holds no hidden card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    token: Token,
    code: String,
    pub(crate) name: String,
    /// Whether the match goes on against the AI, without the host.
    pub(crate) alone: bool,
    pub(crate) state: Option<State>,
}

/// A player who has joined a [`Host`](crate::Host). It trusts nothing that the host sends, and
/// calls again by itself whenever the connection is lost.
pub struct Guest {
    ticket: Ticket,
    line: Line,
    /// When to give up on a first seat, and what to blame.
    deadline: Option<(Duration, Failure)>,
    /// A move or a consent that the host has yet to answer, sent again on each new connection.
    pending: Option<(u64, Wish)>,
    outbox: Outbox,
    entropy: Entropy,
}

#[derive(Clone, Copy, Debug)]
enum Wish {
    Move(Move),
    Ready,
}

#[derive(Debug)]
enum Line {
    /// Not connected. It dials, or dials again, at this time.
    Down(Duration),
    Greeting(Heartbeat),
    Seated(Heartbeat),
    HostLeft,
    Alone(Box<Solo>),
    Failed(Failure),
}

impl Guest {
    /// Asks for a seat, and fails within seconds if nobody gives it one. With the `earlier` ticket
    /// for this host it gets its old seat back, if that is still kept.
    pub fn new(
        code: &str,
        name: &str,
        earlier: Option<Ticket>,
        mut entropy: Entropy,
        now: Duration,
    ) -> Guest {
        let known = earlier.map(|ticket| ticket.token);
        let ticket = Ticket {
            token: known.unwrap_or_else(|| Token::random(&mut entropy)),
            code: code.to_owned(),
            name: crate::text::name(name),
            alone: false,
            state: None,
        };
        let mut guest = Guest::resume(ticket, entropy, now);
        guest.deadline = Some((now + PATIENCE, Failure::Unreachable));
        if known.is_none() {
            guest.outbox.save_first();
        }
        guest
    }

    /// Shows the saved position at once, and calls the host for as long as it takes.
    pub fn resume(ticket: Ticket, entropy: Entropy, now: Duration) -> Guest {
        let mut guest = Guest {
            ticket,
            line: Line::Down(now),
            deadline: None,
            pending: None,
            outbox: Outbox::default(),
            entropy,
        };
        if !(guest.ticket.alone && guest.go_alone()) {
            guest.show();
        }
        guest
    }

    fn view(&self) -> Option<&View> {
        self.ticket.view()
    }

    fn show(&mut self) {
        if let Some(view) = self.view().cloned() {
            self.outbox.push(Output::Show(view.into()));
        }
    }

    fn accept(&mut self, state: State) {
        let answered = |&mut (step, wish): &mut (u64, Wish)| {
            step != state.step
                || state.view.as_ref() != self.ticket.view()
                || matches!(wish, Wish::Ready) && state.players[state.seat].ready
        };
        let dropped = self.pending.take_if(answered);
        let is_new = state.view.as_ref() != self.view();
        self.ticket.state = Some(state);
        self.deadline = None;
        if is_new || matches!(dropped, Some((_, Wish::Move(_)))) {
            self.outbox.save();
            self.show();
        }
        if let Line::Greeting(heartbeat) = &self.line {
            self.line = Line::Seated(heartbeat.clone());
            self.send_pending();
        }
    }

    fn refused(&mut self, reason: Refusal, step: Option<u64>, now: Duration) {
        let in_match = self.view().is_some();
        match (&self.line, reason) {
            (_, Refusal::Replaced) => self.hang_up(Line::Failed(Failure::Refused(reason))),
            (Line::Seated(_), _) => {
                let is_mine = |&mut (sent, _): &mut (u64, Wish)| Some(sent) == step;
                if let Some((_, Wish::Move(_))) = self.pending.take_if(is_mine) {
                    self.outbox.push(Output::MoveRefused(reason));
                    self.show();
                }
            }
            // The hello was held up on the way.
            (_, Refusal::NotSeated) => self.hang_up(Line::Down(now + REDIAL_PAUSE)),
            // The token means nothing there any more, so it is another table.
            (_, Refusal::WrongCode | Refusal::TooManyTries | Refusal::TableFull) if in_match => {
                self.hang_up(Line::HostLeft);
            }
            _ => self.hang_up(Line::Failed(Failure::Refused(reason))),
        }
    }

    fn hang_up(&mut self, line: Line) {
        self.outbox.push(Output::Close(HOST));
        if !matches!(line, Line::Down(_)) {
            self.deadline = None;
        }
        self.line = line;
    }

    fn wish(&mut self, wish: Wish) {
        self.pending = self.ticket.state.as_ref().map(|state| (state.step, wish));
        self.send_pending();
    }

    fn send_pending(&mut self) {
        if let (Line::Seated(_), Some((step, wish)), Some(state)) =
            (&self.line, self.pending, &self.ticket.state)
        {
            let seat = state.seat;
            let request = match wish {
                Wish::Move(choice) => Request::Move { step, seat, choice },
                Wish::Ready => Request::Ready { step },
            };
            self.outbox.send(HOST, &request);
        }
    }

    fn go_alone(&mut self) -> bool {
        let view = self.ticket.view();
        let Some(solo) = view.and_then(|view| Solo::from_view(view, &mut self.entropy)) else {
            return false;
        };
        self.hang_up(Line::Alone(solo.into()));
        self.ticket.alone = true;
        match self.pending.take() {
            Some((_, Wish::Move(choice))) => self.play(choice),
            Some((_, Wish::Ready)) => drop(self.declare_ready()),
            None => self.show_solo(),
        }
        true
    }

    fn show_solo(&mut self) {
        if let (Line::Alone(solo), Some(state)) = (&self.line, &mut self.ticket.state) {
            state.view = Some(solo.view(state.seat));
            state.players.iter_mut().for_each(|p| p.ready = false);
            self.outbox.save();
            self.show();
        }
    }
}

impl Ticket {
    /// The join code that it was made with.
    pub fn code(&self) -> &str {
        &self.code
    }

    pub(crate) fn view(&self) -> Option<&View> {
        self.state.as_ref()?.view.as_ref()
    }
}

impl Endpoint for Guest {
    fn connected(&mut self, peer: Peer, now: Duration) {
        if peer != HOST || !matches!(self.line, Line::Down(_)) {
            return;
        }
        if let Some((_, Failure::Unreachable)) = self.deadline {
            self.deadline = Some((now + PATIENCE, Failure::Nonsense));
        }
        self.line = Line::Greeting(Heartbeat::new(now));
        let hello = Request::Hello {
            version: PROTOCOL_VERSION,
            code: self.ticket.code.clone(),
            name: self.ticket.name.clone(),
            token: self.ticket.token,
        };
        self.outbox.send(HOST, &hello);
    }

    fn disconnected(&mut self, peer: Peer, now: Duration) {
        if peer == HOST
            && matches!(
                self.line,
                Line::Down(_) | Line::Greeting(_) | Line::Seated(_)
            )
        {
            self.line = Line::Down(now + REDIAL_PAUSE);
        }
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        let (HOST, Line::Greeting(heartbeat) | Line::Seated(heartbeat)) = (peer, &mut self.line)
        else {
            return;
        };
        // Nonsense is no sign of life, so a host that sends nothing else is soon lost.
        let Some(reply) = Reply::decode(bytes) else {
            return;
        };
        heartbeat.hear(now);
        match reply {
            Reply::State(state) => self.accept(*state),
            Reply::Refused { reason, step, .. } => self.refused(reason, step, now),
            Reply::Closed if self.ticket.view().is_some() => self.hang_up(Line::HostLeft),
            Reply::Closed => self.hang_up(Line::Failed(Failure::Closed)),
            Reply::Ping { stamp } => self.outbox.send(HOST, &Request::Pong { stamp }),
            Reply::Pong { stamp } => heartbeat.pong(stamp, now),
        }
    }

    fn tick(&mut self, now: Duration) {
        if let Some((_, failure)) = self.deadline.filter(|&(until, _)| now >= until) {
            return self.hang_up(Line::Failed(failure));
        }
        match &mut self.line {
            Line::Down(dial_at) if now >= *dial_at => {
                *dial_at = now + DIAL_TIME;
                self.outbox.push(Output::Dial);
            }
            Line::Greeting(heartbeat) | Line::Seated(heartbeat) if heartbeat.is_lost(now) => {
                self.hang_up(Line::Down(now));
            }
            Line::Seated(heartbeat) => {
                if let Some(stamp) = heartbeat.ping(now) {
                    self.outbox.send(HOST, &Request::Ping { stamp });
                }
            }
            Line::Alone(solo) => {
                let own = self.ticket.view().map(|view| view.seat);
                if let Some(seat) = solo.to_move().filter(|&seat| Some(seat) != own)
                    && solo::choose(&solo.view(seat)).is_some_and(|choice| solo.play(seat, choice))
                {
                    self.show_solo();
                }
            }
            Line::Down(_) | Line::Greeting(_) | Line::HostLeft | Line::Failed(_) => {}
        }
    }

    fn play(&mut self, choice: Move) {
        match (&mut self.line, self.ticket.view()) {
            (Line::Alone(solo), Some(view)) => {
                if !solo.play(view.seat, choice) {
                    self.outbox.push(Output::MoveRefused(Refusal::IllegalMove));
                }
                self.show_solo();
            }
            _ => self.wish(Wish::Move(choice)),
        }
    }

    fn declare_ready(&mut self) -> bool {
        let (Some(state), Some(view)) = (&self.ticket.state, self.ticket.view()) else {
            return false;
        };
        let has_asked = self.pending.is_some() || state.players[state.seat].ready;
        match &mut self.line {
            _ if view.to_move.is_some() => return false,
            Line::Alone(solo) => {
                solo.deal(&mut self.entropy);
                self.show_solo();
            }
            _ if has_asked => return false,
            _ => self.wish(Wish::Ready),
        }
        true
    }

    fn let_ai_take_over(&mut self) -> bool {
        match (&self.line, &self.ticket.state) {
            (Line::Seated(_), Some(state)) => {
                let presence = state.players[state.seat.other()].presence;
                let is_absent = matches!(presence, Presence::Away | Presence::Left);
                if is_absent {
                    self.outbox.send(HOST, &Request::TakeOver);
                }
                is_absent
            }
            (Line::Down(_) | Line::Greeting(_) | Line::HostLeft, _) => self.go_alone(),
            (Line::Seated(_) | Line::Alone(_) | Line::Failed(_), _) => false,
        }
    }

    fn leave(&mut self) {
        self.outbox.release();
        if let Line::Greeting(_) | Line::Seated(_) = self.line {
            self.outbox.send(HOST, &Request::Leave);
        }
        (self.line, self.deadline) = (Line::HostLeft, None);
    }

    fn take_save(&mut self) -> Option<SavedEndpoint> {
        let due = self.outbox.start_save();
        due.then(|| SavedEndpoint::Guest(self.ticket.clone().into()))
    }

    fn saved(&mut self) {
        self.outbox.saved();
    }

    fn poll(&mut self) -> Option<Output> {
        self.outbox.pop()
    }

    fn report(&self, now: Duration) -> Report {
        let state = self.ticket.state.as_ref();
        let status = match (&self.line, state.filter(|state| state.view.is_some())) {
            (Line::Failed(failure), _) => Status::Failed(*failure),
            (Line::Alone(_), _) => Status::AgainstAi,
            (Line::HostLeft, _) => Status::OpponentLeft,
            (Line::Seated(_), Some(state)) => state.players[state.seat.other()].presence.status(),
            (Line::Seated(_), None) => Status::Waiting,
            (Line::Down(_) | Line::Greeting(_), Some(_)) => Status::Reconnecting,
            (Line::Down(_) | Line::Greeting(_), None) => Status::Connecting,
        };
        let players = state.map(|state| state.players.each_ref());
        let mut ready = players.map_or([false; 2], |players| players.map(|p| p.ready));
        if let (Some(state), Some((_, Wish::Ready))) = (state, self.pending) {
            ready[state.seat] = true;
        }
        Report {
            status,
            seat: state.map(|state| state.seat),
            title: state.map(|state| state.title.clone()).unwrap_or_default(),
            names: players.map_or_else(Default::default, |players| players.map(|p| p.name.clone())),
            ready,
            standing: self.view().and_then(|view| view.standing),
            latency: match &self.line {
                Line::Seated(heartbeat) => Some(heartbeat.latency(now)),
                _ => None,
            },
        }
    }

    fn record(&self) -> Option<Record> {
        None
    }
}
