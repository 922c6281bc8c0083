use std::net::IpAddr;
use std::time::Duration;

use baize_tricks::{Move, View};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::message::{Reply, Request, State};
use crate::outbox::Outbox;
use crate::secret::Token;
use crate::solo::{self, Solo};
use crate::{
    Action, Endpoint, Entropy, Failure, GameName, HOST, Output, PROTOCOL_VERSION, Peer, Presence,
    Refusal, Report, SavedEndpoint, Status, Unsaved,
};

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
    end: Option<End>,
    other_game: Option<GameName>,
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

/// Why it no longer calls its host.
#[derive(Debug)]
enum End {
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
        guest.line.limit_patience(now);
        if known.is_none() {
            guest.outbox.save_first();
        }
        guest
    }

    /// Shows the saved position at once, and calls the host for as long as it takes.
    pub fn resume(ticket: Ticket, entropy: Entropy, now: Duration) -> Guest {
        let mut guest = Guest {
            ticket,
            line: Line::new(now),
            end: None,
            other_game: None,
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
        if is_new || matches!(dropped, Some((_, Wish::Move(_)))) {
            self.outbox.save();
            self.show();
        }
        if self.line.admit() {
            self.send_pending();
        }
    }

    fn refused(&mut self, reason: Refusal, step: Option<u64>, now: Duration) {
        let in_match = self.view().is_some();
        match reason {
            Refusal::Replaced => self.hang_up(End::Failed(Failure::Refused(reason))),
            _ if self.line.is_admitted() => {
                let is_mine = |&mut (sent, _): &mut (u64, Wish)| Some(sent) == step;
                if let Some((_, Wish::Move(_))) = self.pending.take_if(is_mine) {
                    self.outbox.push(Output::MoveRefused(reason));
                    self.show();
                }
            }
            // The hello was held up on the way.
            Refusal::NotSeated => self.line.call_again(now, &mut self.outbox),
            // The token means nothing there any more, so it is another table.
            Refusal::WrongCode | Refusal::TooManyTries | Refusal::TableFull if in_match => {
                self.hang_up(End::HostLeft);
            }
            _ => self.hang_up(End::Failed(Failure::Refused(reason))),
        }
    }

    fn hang_up(&mut self, end: End) {
        self.line.hang_up(&mut self.outbox);
        self.end = Some(end);
    }

    fn wish(&mut self, wish: Wish) {
        self.pending = self.ticket.state.as_ref().map(|state| (state.step, wish));
        self.send_pending();
    }

    fn send_pending(&mut self) {
        if let (true, Some((step, wish)), Some(state)) =
            (self.line.is_admitted(), self.pending, &self.ticket.state)
        {
            let seat = state.seat;
            let request = match wish {
                Wish::Move(choice) => Request::Move { step, seat, choice },
                Wish::Ready => Request::Ready { step },
            };
            self.outbox.send(HOST, &request);
        }
    }

    fn play(&mut self, choice: Move) {
        match (&mut self.end, self.ticket.view()) {
            (Some(End::Alone(solo)), Some(view)) => {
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
        match &mut self.end {
            _ if view.to_move.is_some() => return false,
            Some(End::Alone(solo)) => {
                solo.deal(&mut self.entropy);
                self.show_solo();
            }
            _ if has_asked => return false,
            _ => self.wish(Wish::Ready),
        }
        true
    }

    fn let_ai_take_over(&mut self) -> bool {
        match (&self.end, &self.ticket.state) {
            (None, Some(state)) if self.line.is_admitted() => {
                let presence = state.players[state.seat.other()].presence;
                let is_absent = matches!(presence, Presence::Away | Presence::Left);
                if is_absent {
                    self.outbox.send(HOST, &Request::TakeOver);
                }
                is_absent
            }
            (None | Some(End::HostLeft), _) => self.go_alone(),
            (Some(End::Alone(_) | End::Failed(_)), _) => false,
        }
    }

    fn go_alone(&mut self) -> bool {
        let view = self.ticket.view();
        let Some(solo) = view.and_then(|view| Solo::from_view(view, &mut self.entropy)) else {
            return false;
        };
        self.hang_up(End::Alone(solo.into()));
        self.ticket.alone = true;
        match self.pending.take() {
            Some((_, Wish::Move(choice))) => self.play(choice),
            Some((_, Wish::Ready)) => drop(self.declare_ready()),
            None => self.show_solo(),
        }
        true
    }

    fn show_solo(&mut self) {
        if let (Some(End::Alone(solo)), Some(state)) = (&self.end, &mut self.ticket.state) {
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
    fn connected(&mut self, peer: Peer, _: Option<IpAddr>, now: Duration) {
        if self.line.connected(peer, now) {
            let hello = Request::Hello {
                version: PROTOCOL_VERSION,
                code: self.ticket.code.clone(),
                name: self.ticket.name.clone(),
                token: self.ticket.token,
            };
            self.outbox.send(HOST, &hello);
        }
    }

    fn disconnected(&mut self, peer: Peer, now: Duration) {
        self.line.disconnected(peer, now);
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        // Nonsense is no sign of life, so a host that sends nothing else is soon lost.
        let (Some(heartbeat), Some(reply)) = (self.line.heartbeat(peer), Reply::decode(bytes))
        else {
            return;
        };
        heartbeat.hear(now);
        match reply {
            Reply::State(state) => self.accept(*state),
            Reply::Refused {
                reason, step, game, ..
            } => {
                self.other_game = game;
                self.refused(reason, step, now);
            }
            Reply::Closed if self.ticket.view().is_some() => self.hang_up(End::HostLeft),
            Reply::Closed => self.hang_up(End::Failed(Failure::Closed)),
            Reply::Ping { stamp } => self.outbox.send(HOST, &Request::Pong { stamp }),
            Reply::Pong { stamp } => heartbeat.pong(stamp, now),
        }
    }

    fn tick(&mut self, now: Duration) {
        if let Err(failure) = self.line.tick(now, &mut self.outbox) {
            self.hang_up(End::Failed(failure));
        }
        let own = self.ticket.view().map(|view| view.seat);
        if let Some(End::Alone(solo)) = &mut self.end
            && let Some(seat) = solo.to_move().filter(|&seat| Some(seat) != own)
            && solo::choose(&solo.view(seat)).is_some_and(|choice| solo.play(seat, choice))
        {
            self.show_solo();
        }
    }

    fn act(&mut self, action: Action<'_>) -> bool {
        match action {
            Action::Play(name) => name.parse().map(|choice| self.play(choice)).is_ok(),
            Action::Ready => self.declare_ready(),
            Action::LetAiTakeOver => self.let_ai_take_over(),
            Action::Sit(_) | Action::Return | Action::Emote(_) => false,
        }
    }

    fn leave(&mut self) {
        self.line.leave(&mut self.outbox);
        self.end = Some(End::HostLeft);
    }

    fn take_save(&mut self) -> Option<Unsaved> {
        let due = self.outbox.start_save();
        due.then(|| Unsaved::Tricks(SavedEndpoint::Guest(self.ticket.clone().into())))
    }

    fn saved(&mut self, _: bool) {
        self.outbox.saved();
    }

    fn poll(&mut self) -> Option<Output> {
        self.outbox.pop()
    }

    fn report(&self, now: Duration) -> Report {
        let state = self.ticket.state.as_ref();
        let dealt = state.filter(|state| state.view.is_some());
        let status = match (&self.end, self.line.is_admitted(), dealt) {
            (Some(End::Failed(failure)), ..) => Status::Failed(*failure),
            (Some(End::Alone(_)), ..) => Status::AgainstAi,
            (Some(End::HostLeft), ..) => Status::OpponentLeft,
            (None, true, Some(state)) => state.players[state.seat.other()].presence.status(),
            (None, true, None) => Status::Waiting,
            (None, false, Some(_)) => Status::Reconnecting,
            (None, false, None) => Status::Connecting,
        };
        let mut players = state.map_or_else(Vec::new, |state| state.players.to_vec());
        if let (Some(state), Some((_, Wish::Ready))) = (state, self.pending) {
            players[state.seat.index()].ready = true;
        }
        Report {
            status,
            seat: state.map(|state| state.seat.into()),
            title: state.map(|state| state.title.clone()).unwrap_or_default(),
            players,
            score: self.view().and_then(|view| view.standing).map(Into::into),
            latency: self.line.latency(now),
            other_game: self.other_game.clone(),
            ..Report::default()
        }
    }
}
