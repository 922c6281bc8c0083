mod admission;
mod limits;
mod table;

use std::time::Duration;

use baize_tricks::{Move, Record, Rules, RulesError, Seat};

use self::admission::{Connection, Stage};
use self::limits::Lock;
use self::table::Place;
pub use self::table::Table;
use crate::message::{self, Player, Presence, Reply, Request, State};
use crate::outbox::Outbox;
use crate::{
    Endpoint, Entropy, Output, Peer, Refusal, Report, SavedEndpoint, Status, solo, tidy_code,
};

/// The referee. It shuffles, checks every move, and tells each seat only what that seat may see.
///
/// A player at the host's own machine has seat 0, and is shown views just as a guest is.
pub struct Host {
    table: Table,
    /// The oldest first.
    connections: Vec<Connection>,
    lock: Lock,
    outbox: Outbox,
    entropy: Entropy,
    /// When a player was last here.
    attended: Option<Duration>,
    /// The step that the local player was last shown.
    shown: Option<u64>,
}

impl Host {
    /// Opens a table. An empty `code` lets anyone join. Without a `player` it is a server, with
    /// two seats for guests.
    pub fn new(
        rules: Rules,
        title: &str,
        code: &str,
        player: Option<&str>,
        entropy: Entropy,
    ) -> Result<Host, RulesError> {
        rules.validate()?;
        let table = Table {
            code: tidy_code(code),
            title: message::title(title),
            rules,
            step: 0,
            places: [player.map(|name| Place::new(name, None)), None],
            record: None,
        };
        Ok(Host::resume(table, entropy))
    }

    /// Takes up a saved table. Its guests are away until they show their tokens.
    pub fn resume(table: Table, entropy: Entropy) -> Host {
        let mut host = Host {
            table,
            connections: Vec::new(),
            lock: Lock::default(),
            outbox: Outbox::default(),
            entropy,
            attended: None,
            shown: None,
        };
        host.announce();
        host
    }

    /// Carries out a seated player's request.
    fn obey(&mut self, sender: Seat, request: &Request) -> Result<(), Refusal> {
        match *request {
            Request::Move { seat, .. } if seat != sender => return Err(Refusal::OtherSeat),
            Request::Move { step, choice, .. } => self.table.play(sender, step, choice)?,
            Request::Ready { step } => self.table.declare_ready(sender, step)?,
            Request::TakeOver => {
                let absent = !self.is_here(sender.other());
                let place = self.table.places[sender.other()].as_mut();
                let place = place.filter(|place| absent && !place.ai);
                place.ok_or(Refusal::NotNow)?.ai = true;
            }
            Request::Leave => {
                self.table.places[sender]
                    .as_mut()
                    .ok_or(Refusal::NotNow)?
                    .left = true;
                self.outbox.save_first();
                self.peer_at(sender).inspect(|&peer| self.close(peer));
                return Ok(());
            }
            Request::Hello { .. } | Request::Ping { .. } | Request::Pong { .. } => {
                return Err(Refusal::NotNow);
            }
        }
        self.commit();
        Ok(())
    }

    fn obey_local(&mut self, request: impl FnOnce(Seat, u64) -> Request) -> Result<(), Refusal> {
        let seat = self.table.local_seat().ok_or(Refusal::NotSeated)?;
        self.obey(seat, &request(seat, self.table.step))
    }

    fn commit(&mut self) {
        self.outbox.save_first();
        self.announce();
    }

    /// The one place where anything about the match leaves the referee.
    fn announce(&mut self) {
        for seat in Seat::ALL {
            let view = || self.table.game().map(|game| game.view(seat));
            if let Some(peer) = self.peer_at(seat) {
                let state = State {
                    step: self.table.step,
                    seat,
                    title: self.table.title.clone(),
                    players: Seat::ALL.map(|seat| self.player(seat)),
                    view: view(),
                };
                self.outbox.send(peer, &Reply::State(state.into()));
            } else if self.table.local_seat() == Some(seat)
                && self.shown != Some(self.table.step)
                && let Some(view) = view()
            {
                self.shown = Some(self.table.step);
                self.outbox.push(Output::Show(view.into()));
            }
        }
    }

    fn player(&self, seat: Seat) -> Player {
        let place = self.table.places[seat].as_ref();
        let presence = match place {
            None => Presence::Empty,
            Some(_) if self.is_here(seat) => Presence::Here,
            Some(place) if place.ai => Presence::Ai,
            Some(place) if place.left => Presence::Left,
            Some(_) => Presence::Away,
        };
        Player {
            name: place.map(|place| place.name.clone()).unwrap_or_default(),
            presence,
            ready: place.is_some_and(|place| place.ready),
        }
    }

    /// Deals, or moves for the AI. Each step is shown before the next is taken.
    fn advance(&mut self) -> Option<()> {
        let game = self.table.game().filter(|_| !self.outbox.is_held())?;
        match game.round().to_move() {
            None if self.table.is_agreed() => self.table.deal(&mut self.entropy),
            Some(seat) if self.table.places[seat].as_ref()?.ai => {
                let choice = solo::choose(&game.view(seat))?;
                self.table.play(seat, self.table.step, choice).ok()?;
            }
            _ => return None,
        }
        self.commit();
        Some(())
    }
}

impl Endpoint for Host {
    fn connected(&mut self, peer: Peer, now: Duration) {
        self.open(peer, now);
    }

    fn disconnected(&mut self, peer: Peer, _: Duration) {
        self.forget(peer);
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        let Some(index) = self.index_of(peer) else {
            return;
        };
        self.connections[index].heartbeat.hear(now);
        let seat = match self.connections[index].stage {
            Stage::Parting(_) => return,
            Stage::Stranger(_) => return self.greet(peer, Request::decode(bytes), now),
            Stage::Seated(seat) => seat,
        };
        let request = Request::decode(bytes);
        let outcome = request.as_ref().map_err(|&reason| reason);
        let Err(reason) = outcome.and_then(|request| self.obey(seat, request)) else {
            return;
        };
        // Only what does not advance the match counts towards the limit.
        let Connection {
            meter, heartbeat, ..
        } = &mut self.connections[index];
        match request {
            _ if !meter.admits(now) => {
                if meter.may_complain(now) {
                    self.refuse(peer, Refusal::TooFast, None);
                }
            }
            Ok(Request::Ping { stamp }) => self.outbox.send(peer, &Reply::Pong { stamp }),
            Ok(Request::Pong { stamp }) => heartbeat.pong(stamp, now),
            Ok(Request::Move { step, .. }) => self.refuse(peer, reason, Some(step)),
            _ => self.refuse(peer, reason, None),
        }
    }

    fn tick(&mut self, now: Duration) {
        self.advance();
        self.watch(now);
    }

    fn play(&mut self, choice: Move) {
        if let Err(reason) = self.obey_local(|seat, step| Request::Move { step, seat, choice }) {
            self.outbox.push(Output::MoveRefused(reason));
            self.shown = None;
            self.announce();
        }
    }

    fn declare_ready(&mut self) -> bool {
        self.obey_local(|_, step| Request::Ready { step }).is_ok()
    }

    fn let_ai_take_over(&mut self) -> bool {
        self.obey_local(|_, _| Request::TakeOver).is_ok()
    }

    fn leave(&mut self) {
        // There will be nothing to resume, so what waited for the disk may go.
        self.outbox.release();
        for connection in self.connections.drain(..) {
            self.outbox.send(connection.peer, &Reply::Closed);
        }
    }

    fn take_save(&mut self) -> Option<SavedEndpoint> {
        let due = self.outbox.start_save();
        due.then(|| SavedEndpoint::Host(self.table.clone().into()))
    }

    fn saved(&mut self) {
        self.outbox.saved();
    }

    fn poll(&mut self) -> Option<Output> {
        self.outbox.pop()
    }

    fn report(&self, now: Duration) -> Report {
        let players = Seat::ALL.map(|seat| self.player(seat));
        let mut most_pressing = [Presence::Away, Presence::Left, Presence::Ai].into_iter();
        let presence =
            most_pressing.find(|&presence| players.iter().any(|p| p.presence == presence));
        let seated = |c: &&Connection| matches!(c.stage, Stage::Seated(_));
        let seated = self.connections.iter().filter(seated);
        Report {
            status: match self.table.game() {
                Some(_) => presence.map_or(Status::Playing, Presence::status),
                None => Status::Waiting,
            },
            seat: self.table.local_seat(),
            title: self.table.title.clone(),
            ready: players.each_ref().map(|player| player.ready),
            names: players.map(|player| player.name),
            standing: self.table.game().map(|game| game.standing()),
            latency: seated.map(|c| c.heartbeat.latency(now)).max(),
        }
    }

    fn record(&self) -> Option<Record> {
        self.table.record.clone()
    }
}
