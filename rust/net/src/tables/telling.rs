//! The one place where anything about a table leaves the server.

use std::time::Duration;

use baize_game::{Card, Fault, Seat, View};
use baize_presenter::AnyMatch;

use super::limits::faces;
use super::message::{LARGEST_REPLY, Reply, Room, Shown};
use super::server::{Desk, TableNews};
use super::table::{Table, Trouble, broken};
use crate::message::encode;
use crate::{Output, Player, Presence, Score};

impl Table {
    pub fn tell_all(&self, reply: &Reply, desk: &mut Desk) {
        for viewer in &self.viewers {
            desk.outbox.send(viewer.peer, reply);
        }
    }

    /// All that a new connection needs.
    pub fn tell_newcomer(&mut self, desk: &mut Desk, now: Duration) -> Result<(), Trouble> {
        let (code, setting) = (self.code.clone(), self.setting.clone());
        let newest = self.viewers.len() - 1;
        (desk.outbox).send(self.viewers[newest].peer, &Reply::Table { code, setting });
        self.tell_players(desk);
        self.tell_view(newest, desk, now)
    }

    pub fn tell_players(&self, desk: &mut Desk) {
        let players = self.players(desk);
        for viewer in &self.viewers {
            let room = Room {
                step: self.step,
                seat: self.seat_of(viewer.token),
                dealt: self.play.is_some(),
                players: players.clone(),
                spectators: self.spectators(),
            };
            desk.outbox.send(viewer.peer, &Reply::Players(room));
        }
    }

    pub fn players(&self, desk: &Desk) -> Vec<Player> {
        let player = |seat: Seat| {
            let person = self.people[seat.index()].as_ref();
            let presence = match person {
                None if self.play.is_some() || self.is_for_bot(seat, &desk.settings) => {
                    Presence::Bot
                }
                None => Presence::Empty,
                Some(person) if person.replaced => Presence::Ai,
                Some(person) if person.away.is_some() => Presence::Away,
                Some(_) => Presence::Here,
            };
            Player {
                name: person.map(|person| person.name.clone()).unwrap_or_default(),
                presence,
                ready: person.is_some_and(|person| person.ready.is_some()),
            }
        };
        self.seats().map(player).collect()
    }

    pub fn spectators(&self) -> usize {
        let seats = self.viewers.iter().map(|it| self.seat_of(it.token));
        seats.filter(Option::is_none).count()
    }

    /// Tells of a move or a deal.
    pub fn tell_views(&mut self, desk: &mut Desk, now: Duration) -> Result<(), Trouble> {
        (0..self.viewers.len()).try_for_each(|viewer| self.tell_view(viewer, desk, now))?;
        self.report_result(desk)
    }

    pub fn report_result(&self, desk: &mut Desk) -> Result<(), Trouble> {
        if let Some(play) = self.play.as_ref().filter(|play| play.is_over()) {
            let score = Score::from(&play.view(None).map_err(broken)?);
            desk.decided = Some(self.record(play));
            desk.report(self, TableNews::Decided(score));
        }
        Ok(())
    }

    pub fn tell_view(
        &mut self,
        viewer: usize,
        desk: &mut Desk,
        now: Duration,
    ) -> Result<(), Trouble> {
        let Some(play) = &self.play else {
            return Ok(());
        };
        let seat = self.seat_of(self.viewers[viewer].token);
        let (game, view) = (play.game(), play.view(seat).map_err(broken)?);
        let turn = seat.and_then(|seat| play.turn(seat));
        let left = turn.zip(desk.settings.turn_clock);
        let left = left.map(|(turn, clock)| (turn.began + clock).saturating_sub(now));

        let viewer = &mut self.viewers[viewer];
        let numbers = faces(&view).filter_map(|face| face.design.data);
        let new = numbers.filter(|&number| viewer.described.insert(number));
        let offering = &desk.games[self.offering].0;
        let shown = Shown {
            step: self.step,
            turn: turn.map(|turn| turn.step),
            clock: left.map(|left| left.as_millis() as u64),
            opening: (game.log().rounds.last()).is_some_and(|round| round.moves.is_empty()),
            reasons: reasons(seat.map_or(game, |seat| play.known_to(seat)), &view)
                .map_err(broken)?,
            cards: new.map(|it| (it, offering.describe(game, it))).collect(),
            view,
        };
        let bytes = encode(&Reply::View(shown.into()));
        if bytes.len() > LARGEST_REPLY {
            return Err(broken("a view is over the limit of 1 MB"));
        }
        desk.outbox.push(Output::Send(viewer.peer, bytes));
        Ok(())
    }
}

/// Why a seat that is to move may not play each of its other cards, where the game says.
fn reasons(game: &dyn AnyMatch, view: &View) -> Result<Vec<(String, Vec<Card>)>, Fault> {
    let mut reasons: Vec<(String, Vec<Card>)> = Vec::new();
    let Some(seat) = view.seat.filter(|&seat| view.to_move.contains(seat)) else {
        return Ok(reasons);
    };
    let offered = Vec::from_iter(view.offers.iter().flat_map(|it| it.offer.cards()));
    for (zone, face) in view.faces() {
        if view.zones[zone.index()].info.owner == Some(seat)
            && !offered.contains(&face.card)
            && let Some(words) = game.explain(seat, face.card)?.map(|it| it.into_words())
        {
            match reasons.iter_mut().find(|(known, _)| *known == words) {
                Some((_, cards)) => cards.push(face.card),
                None => reasons.push((words, vec![face.card])),
            }
        }
    }
    Ok(reasons)
}
