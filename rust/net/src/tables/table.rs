//! One table: who sits at it, and what they may do there.

use std::collections::BTreeSet;
use std::time::Duration;

use baize_game::{Seat, Seats};
use baize_presenter::HOSTS_BOT;
use serde::{Deserialize, Serialize};

use super::message::{Closing, Reply, Request};
use super::play::Play;
use super::server::Desk;
use super::{Emote, ServerSettings, Setting};
use crate::door::Origin;
use crate::secret::Token;
use crate::{Peer, Refusal};

const EMOTE_PAUSE: Duration = Duration::from_secs(2);

pub(super) struct Table {
    pub id: u64,
    pub code: String,
    pub kind: Kind,
    /// Which of the server's games it plays.
    pub offering: usize,
    pub setting: Setting,
    pub maker: Origin,
    /// By seat. During a match, bots play the others.
    pub people: Vec<Option<Person>>,
    pub viewers: Vec<Viewer>,
    /// Counts its moves and deals.
    pub step: u64,
    /// `None` in the waiting room.
    pub play: Option<Play>,
    /// When a player was last connected, and when one last did something.
    pub attended: Duration,
    pub active: Duration,
    /// A write has failed, so the journal may lack some of its moves.
    pub is_unsaved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    /// For those who have its code.
    Private,
    /// Also for whoever asks for any table.
    Open,
    /// A server's one table, which is emptied and never cleared away.
    Only,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Person {
    pub name: String,
    pub token: Token,
    /// When they agreed to go on.
    #[serde(skip)]
    pub ready: Option<Duration>,
    /// When their connection was lost.
    #[serde(skip, default = "since_the_start")]
    pub away: Option<Duration>,
    /// Whether a bot plays for them.
    #[serde(skip)]
    pub replaced: bool,
}

fn since_the_start() -> Option<Duration> {
    Some(Duration::ZERO)
}

/// A connection, with or without a seat.
pub(super) struct Viewer {
    pub peer: Peer,
    pub name: String,
    pub token: Token,
    /// The game's own cards that it has been told of in this match.
    pub described: BTreeSet<u32>,
    pub next_emote: Duration,
}

/// Why something was not done.
pub(super) enum Trouble {
    Refused(Refusal),
    /// The table has to close. The words are for the log.
    Closes(Closing, String),
}

impl From<Refusal> for Trouble {
    fn from(reason: Refusal) -> Trouble {
        Trouble::Refused(reason)
    }
}

pub(super) fn broken(cause: impl ToString) -> Trouble {
    Trouble::Closes(Closing::RulesFailed, cause.to_string())
}

impl Table {
    pub fn new(id: u64, code: String, kind: Kind, offering: usize, setting: Setting) -> Table {
        Table {
            id,
            code,
            kind,
            offering,
            people: vec![None; setting.seats],
            setting,
            maker: Origin::default(),
            viewers: Vec::new(),
            step: 0,
            play: None,
            attended: Duration::ZERO,
            active: Duration::ZERO,
            is_unsaved: false,
        }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seats::first(self.people.len()).iter()
    }

    pub fn seat_of(&self, token: Token) -> Option<Seat> {
        let is_it = |person: &Option<Person>| person.as_ref().is_some_and(|it| it.token == token);
        Seat::new(self.people.iter().position(is_it)?)
    }

    /// A table always leaves seat 0 to a person.
    pub fn is_for_bot(&self, seat: Seat, settings: &ServerSettings) -> bool {
        seat.index() >= self.people.len().saturating_sub(settings.bots).max(1)
    }

    pub fn is_running(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !play.is_over())
    }

    /// A seat for a newcomer. Once a match is over, that of somebody who is gone will do.
    pub fn free_seat(&self, settings: &ServerSettings) -> Option<Seat> {
        let seats = || {
            self.seats()
                .filter(|&seat| !self.is_for_bot(seat, settings))
        };
        let person = |seat: &Seat| self.people[seat.index()].as_ref();
        let is_gone =
            |seat: &Seat| self.play.is_some() && person(seat).is_some_and(|p| p.away.is_some());
        let free = seats().find(|seat| person(seat).is_none());
        free.or_else(|| seats().find(is_gone))
            .filter(|_| !self.is_running())
    }

    /// Moves a viewer to a seat or to none, which takes a finished table back to the waiting room.
    pub fn seat(&mut self, viewer: usize, seat: Option<Seat>, desk: &mut Desk) {
        let Viewer { name, token, .. } = &self.viewers[viewer];
        let person = Person {
            name: name.clone(),
            token: *token,
            ready: None,
            away: None,
            replaced: false,
        };
        if let Some(left) = self.seat_of(*token) {
            self.people[left.index()] = None;
        }
        if let Some(seat) = seat {
            self.people[seat.index()] = Some(person);
        }
        if self.play.take().is_some() {
            self.next_step();
            (self.people.iter_mut().flatten()).for_each(|person| person.replaced = false);
        }
        self.save(desk);
    }

    /// Gives a person their seat back from the bot, and a fresh clock.
    pub fn welcome_back(&mut self, seat: Seat, now: Duration) {
        if let Some(person) = &mut self.people[seat.index()] {
            let was_replaced = std::mem::take(&mut person.replaced);
            person.away = None;
            if let Some(play) = self.play.as_mut().filter(|_| was_replaced) {
                play.turn_mut(seat).began = now;
            }
        }
    }

    pub fn miss(&mut self, peer: Peer, desk: &mut Desk, now: Duration) {
        let gone = self.viewers.extract_if(.., |it| it.peer == peer).next();
        if let Some(seat) = gone.and_then(|viewer| self.seat_of(viewer.token)) {
            (self.people[seat.index()].iter_mut()).for_each(|person| person.away = Some(now));
        }
        self.tell_players(desk);
    }

    /// Carries out a viewer's request.
    pub fn obey(
        &mut self,
        peer: Peer,
        request: &Request,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Trouble> {
        let viewer = self.viewers.iter().position(|viewer| viewer.peer == peer);
        let viewer = viewer.ok_or(Refusal::NotSeated)?;
        let own = self.seat_of(self.viewers[viewer].token);
        match (request, own) {
            (Request::Move { seat, .. }, _) if Some(*seat) != own => Err(Refusal::OtherSeat)?,
            (Request::Move { step, choice, .. }, Some(own)) => {
                self.take_move(own, *step, choice, desk, now)?;
            }
            (&Request::Ready { step }, Some(own)) => self.take_consent(own, step, desk, now)?,
            (&Request::Sit { seat }, _) => self.change_seat(viewer, seat, desk)?,
            (Request::Back, Some(own)) if self.is_replaced(own) => {
                self.welcome_back(own, now);
                self.tell_players(desk);
                self.tell_view(viewer, desk, now)?;
            }
            (&Request::Emote { emote }, Some(own)) => self.emote(viewer, own, emote, desk, now)?,
            (Request::Leave, _) => return self.let_go(viewer, desk),
            _ => Err(Refusal::NotNow)?,
        }
        self.active = now;
        Ok(())
    }

    fn take_move(
        &mut self,
        seat: Seat,
        step: u64,
        choice: &str,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Trouble> {
        let play = self.play.as_mut().ok_or(Refusal::NotNow)?;
        let turn = play.turn(seat);
        if !(turn.map_or(self.step, |turn| turn.step)..=self.step).contains(&step) {
            Err(Refusal::Stale)?;
        }
        turn.ok_or(Refusal::OutOfTurn)?;
        if choice == HOSTS_BOT {
            play.turn_mut(seat).delegated = true;
            return Ok(());
        }
        let name = play.game().check(seat, choice);
        self.make_move(seat, &name.map_err(|_| Refusal::IllegalMove)?, desk, now)?;
        if self.is_replaced(seat) {
            self.welcome_back(seat, now);
            self.tell_players(desk);
        }
        Ok(())
    }

    /// Makes a legal move, saves it and tells everyone.
    pub fn make_move(
        &mut self,
        seat: Seat,
        name: &str,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Trouble> {
        let play = self.play.as_mut().ok_or(Refusal::NotNow)?;
        let drawn = play
            .game()
            .log()
            .rounds
            .last()
            .map_or(0, |it| it.chance.len());
        let made = play.make(seat, self.step + 1, now, &|game| {
            game.play(seat, name).map_err(|error| error.to_string())
        });
        made.map_err(broken)?;
        self.step += 1;
        desk.count_move();
        self.save_move(drawn, desk);
        self.tell_views(desk, now)
    }

    fn take_consent(
        &mut self,
        seat: Seat,
        step: u64,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Refusal> {
        if step != self.step {
            return Err(Refusal::Stale);
        }
        let is_due = self.is_between_rounds();
        let person = self.people[seat.index()].as_mut();
        let person = person.filter(|person| is_due && person.ready.is_none());
        person.ok_or(Refusal::NotNow)?.ready = Some(now);
        self.welcome_back(seat, now);
        self.tell_players(desk);
        Ok(())
    }

    fn change_seat(
        &mut self,
        viewer: usize,
        seat: Option<Seat>,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        if self.is_running() || seat == self.seat_of(self.viewers[viewer].token) {
            return Err(Refusal::NotNow);
        }
        let is_free = |seat: Seat| {
            self.people.get(seat.index()).is_some_and(Option::is_none)
                && !self.is_for_bot(seat, &desk.settings)
        };
        if !seat.is_none_or(is_free) {
            return Err(Refusal::SeatTaken);
        }
        self.seat(viewer, seat, desk);
        self.tell_players(desk);
        Ok(())
    }

    fn emote(
        &mut self,
        viewer: usize,
        seat: Seat,
        emote: Emote,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Refusal> {
        if now < self.viewers[viewer].next_emote {
            return Err(Refusal::NotNow);
        }
        self.viewers[viewer].next_emote = now + EMOTE_PAUSE;
        self.tell_all(&Reply::Emote { seat, emote }, desk);
        Ok(())
    }

    /// A bot has a leaver's seat for the rest of the match.
    fn let_go(&mut self, viewer: usize, desk: &mut Desk) -> Result<(), Trouble> {
        let token = self.viewers.remove(viewer).token;
        if let Some(seat) = self.seat_of(token) {
            self.people[seat.index()] = None;
            let is_empty = self.people.iter().all(Option::is_none);
            if is_empty && (self.is_running() || self.kind != Kind::Only) {
                return Err(self.closing());
            }
            self.save(desk);
        }
        self.tell_players(desk);
        Ok(())
    }

    pub fn is_replaced(&self, seat: Seat) -> bool {
        (self.people[seat.index()].as_ref()).is_some_and(|person| person.replaced)
    }

    fn is_between_rounds(&self) -> bool {
        (self.play.as_ref()).is_none_or(|play| play.game().to_move().is_empty())
    }

    pub fn closing(&self) -> Trouble {
        let reason = match self.play.as_ref().is_some_and(Play::is_over) {
            true => Closing::Finished,
            false => Closing::Abandoned,
        };
        Trouble::Closes(reason, String::new())
    }

    pub fn next_step(&mut self) {
        self.step += 1;
        (self.people.iter_mut().flatten()).for_each(|person| person.ready = None);
    }
}
