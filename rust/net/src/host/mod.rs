mod admission;
mod table;

use std::net::IpAddr;
use std::time::Duration;

use baize_presenter::SavedMatch;
use baize_tricks::{Rules, RulesError, Seat};

use self::table::Place;
pub use self::table::Table;
use crate::door::{Door, Stage, refuse};
use crate::message::{Reply, Request, State};
use crate::outbox::Outbox;
use crate::{
    Action, Endpoint, Entropy, Output, Peer, Player, Presence, Refusal, Report, SavedEndpoint,
    Status, Unsaved, solo, text, tidy_code,
};

/// Connections without a seat that may be open at once.
const MOST_STRANGERS: usize = 16;

/// The referee of protocol 1. It shuffles, checks every move, and tells each seat only what that seat may see.
///
/// A player at the host's own machine has seat 0, and is shown views just as a guest is.
pub struct Host {
    table: Table,
    door: Door<Seat>,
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
            title: text::title(title),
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
            door: Door::new(MOST_STRANGERS, true),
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
                if let Some(peer) = self.peer_at(sender) {
                    self.door.close(peer, &mut self.outbox);
                    self.miss_player();
                }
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

    fn play_local(&mut self, name: &str) -> Result<(), Refusal> {
        let choice = name.parse().map_err(|_| Refusal::IllegalMove);
        let played = choice
            .and_then(|choice| self.obey_local(|seat, step| Request::Move { step, seat, choice }));
        played.inspect_err(|&reason| {
            self.outbox.push(Output::MoveRefused(reason));
            self.shown = None;
            self.announce();
        })
    }

    fn commit(&mut self) {
        self.outbox.save_before_all();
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
    fn connected(&mut self, peer: Peer, address: Option<IpAddr>, now: Duration) {
        self.disconnected(peer, now);
        self.door.open(peer, address, now, &mut self.outbox);
    }

    fn disconnected(&mut self, peer: Peer, _: Duration) {
        if self.door.forget(peer).is_some() {
            self.miss_player();
        }
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        let seat = match self.door.hear(peer, now) {
            None | Some(Stage::Parting(_)) => return,
            Some(Stage::Stranger(_)) => return self.greet(peer, Request::decode(bytes), now),
            Some(Stage::Member(seat)) => seat,
        };
        let request = Request::decode(bytes);
        let outcome = request.as_ref().map_err(|&reason| reason);
        let Err(reason) = outcome.and_then(|request| self.obey(seat, request)) else {
            return;
        };
        // Only what does not advance the match counts towards the limit.
        let outbox = &mut self.outbox;
        match request {
            _ if !self.door.admits(peer, now, outbox) => {}
            Ok(Request::Ping { stamp }) => outbox.send(peer, &Reply::Pong { stamp }),
            Ok(Request::Pong { stamp }) => self.door.pong(peer, stamp, now),
            Ok(Request::Move { step, .. }) => refuse(peer, reason, Some(step), outbox),
            _ => refuse(peer, reason, None, outbox),
        }
    }

    fn tick(&mut self, now: Duration) {
        self.advance();
        self.watch(now);
    }

    fn act(&mut self, action: Action<'_>) -> bool {
        let done = match action {
            Action::Play(name) => self.play_local(name),
            Action::Ready => self.obey_local(|_, step| Request::Ready { step }),
            Action::LetAiTakeOver => self.obey_local(|_, _| Request::TakeOver),
            Action::Sit(_) | Action::Return | Action::Emote(_) => Err(Refusal::NotNow),
        };
        done.is_ok()
    }

    fn leave(&mut self) {
        // There will be nothing to resume, so what waited for the disk may go.
        self.outbox.release();
        for peer in self.door.clear() {
            self.outbox.send(peer, &Reply::Closed);
        }
    }

    fn take_save(&mut self) -> Option<Unsaved> {
        let due = self.outbox.start_save();
        due.then(|| Unsaved::Tricks(SavedEndpoint::Host(self.table.clone().into())))
    }

    fn saved(&mut self, _: bool) {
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
        Report {
            status: match self.table.game() {
                Some(_) => presence.map_or(Status::Playing, Presence::status),
                None => Status::Waiting,
            },
            seat: self.table.local_seat().map(Into::into),
            title: self.table.title.clone(),
            players: players.into(),
            score: self.table.game().map(|game| game.standing().into()),
            latency: self.door.latency(now, |_| true),
            ..Report::default()
        }
    }

    fn record(&self) -> Option<SavedMatch> {
        self.table.record.clone().map(SavedMatch::Tricks)
    }
}
