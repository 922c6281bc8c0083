//! What happens at a table as time passes: bots stand in, cards are dealt, and it is cleared away.

use std::time::Duration;

use baize_game::Seat;

use super::ServerSettings;
use super::play::Play;
use super::server::{Desk, TableNews};
use super::table::{Kind, Person, Table, Trouble, broken};

/// How long a seat in the waiting room outlasts its connection, and a finished table its last.
const SHORT_STAY: Duration = Duration::from_secs(45);
/// How long strangers wait for one another, once one of them is ready.
const OPEN_WAIT: Duration = Duration::from_secs(30);
/// A table at which people do nothing is kept so many times as long as one that nobody attends.
const IDLE_STAYS: u32 = 3;

impl Table {
    /// Runs the clocks, and deals when it is time to.
    pub fn keep_time(&mut self, desk: &mut Desk, now: Duration) -> Result<(), Trouble> {
        let settings = &desk.settings;
        let is_here = |person: &Person| person.away.is_none();
        let is_attended = self.people.iter().flatten().any(is_here);
        if is_attended || (!self.is_running() && !self.viewers.is_empty()) {
            self.attended = now;
        }
        let stay = match self.is_running() {
            true => settings.kept_for,
            false => settings.kept_for.min(SHORT_STAY),
        };
        let is_idle = now >= self.active + settings.kept_for * IDLE_STAYS;
        match self.kind {
            Kind::Only if self.is_running() && now >= self.attended + stay => Err(self.closing())?,
            Kind::Only => {}
            _ if is_idle || now >= self.attended + stay => Err(self.closing())?,
            _ => {}
        }
        if self.hand_over_seats(is_attended, desk, now) {
            self.tell_players(desk);
        }
        match self.is_agreed(&desk.settings, now) {
            true => self.deal(desk, now),
            false => Ok(()),
        }
    }

    /// Whether any seat changed hands. A match stands still while nobody attends it.
    fn hand_over_seats(&mut self, is_attended: bool, desk: &mut Desk, now: Duration) -> bool {
        let mut changed = false;
        for seat in self.seats() {
            let Some(person) = &mut self.people[seat.index()] else {
                continue;
            };
            let is_away_for = |time| person.away.is_some_and(|since| now >= since + time);
            match &mut self.play {
                None if is_away_for(SHORT_STAY) => {
                    (self.people[seat.index()], changed) = (None, true);
                    self.save(desk);
                }
                Some(play) if !is_attended => {
                    (person.away, play.turn_mut(seat).began) = (Some(now), now);
                }
                Some(play) if !person.replaced => {
                    let clock = play.turn(seat).zip(desk.settings.turn_clock);
                    let is_late = clock.is_some_and(|(turn, clock)| now >= turn.began + clock);
                    person.replaced = is_late || is_away_for(desk.settings.grace);
                    changed |= person.replaced;
                }
                _ => {}
            }
        }
        changed
    }

    /// The turn clock also ends the wait for the next round, and for a full table to begin.
    fn is_agreed(&self, settings: &ServerSettings, now: Duration) -> bool {
        let people = || self.people.iter().flatten();
        let Some(first) = people().filter_map(|person| person.ready).min() else {
            return false;
        };
        let is_timed =
            self.is_running() || (self.play.is_none() && self.free_seat(settings).is_none());
        let is_late = (settings.turn_clock).is_some_and(|clock| is_timed && now >= first + clock);
        let is_open = self.kind == Kind::Open && self.play.is_none();
        is_late
            || (is_open && now >= first + OPEN_WAIT)
            || people().all(|person| person.ready.is_some() || person.replaced)
    }

    fn deal(&mut self, desk: &mut Desk, now: Duration) -> Result<(), Trouble> {
        let running = self.play.take().filter(|play| !play.is_over());
        let is_new = running.is_none();
        let game = match running.map(Play::into_game) {
            Some(mut game) => game.next_round().map(|()| game).map_err(broken)?,
            None => (desk.games[self.offering].0.open(&self.setting, None)).map_err(broken)?,
        };
        self.next_step();
        self.play = Some(Play::dealt(game, self.step, now));
        self.save(desk);
        if is_new {
            (self.viewers.iter_mut()).for_each(|viewer| viewer.described.clear());
            desk.report(self, TableNews::Started);
        }
        self.tell_players(desk);
        self.tell_views(desk, now)
    }

    /// The first seat that a bot is to move for now.
    pub fn due_bot(&self, settings: &ServerSettings, now: Duration) -> Option<Seat> {
        let play = self.play.as_ref().filter(|_| self.attended == now)?;
        play.game().to_move().iter().find(|&seat| {
            let is_bots = self.people[seat.index()].is_none() || self.is_replaced(seat);
            let is_due = |began| is_bots && now >= began + settings.bot_delay;
            (play.turn(seat)).is_some_and(|turn| turn.delegated || is_due(turn.began))
        })
    }
}
