//! Who gets a seat, and who keeps it.

use std::time::Duration;

use baize_tricks::Seat;

use super::Host;
use super::table::Place;
use crate::message::Request;
use crate::{GameName, Peer, Refusal, tidy_code};

/// How long a server keeps a match that nobody attends from others who want the table.
const KEPT_FOR: Duration = Duration::from_secs(600);

impl Host {
    /// Answers a stranger's one message.
    pub(super) fn greet(&mut self, peer: Peer, request: Result<Request, Refusal>, now: Duration) {
        let seat = request.and_then(|request| match request {
            Request::Hello {
                code, name, token, ..
            } => match self
                .table
                .find(|place| place.token == Some(token) && !place.left)
            {
                Some(seat) => self.readmit(peer, seat, now),
                None => self.admit(peer, &code, Place::new(&name, Some(token)), now),
            },
            _ => Err(Refusal::NotSeated),
        });
        match seat {
            Ok(seat) => {
                self.door.let_in(peer, seat);
                self.commit();
            }
            Err(reason @ Refusal::WrongVersion) => {
                let (words, game) = (reason.to_string(), GameName::of_tricks(&self.table.title));
                (self.door).name_game(peer, (reason, words), game, now, &mut self.outbox);
            }
            Err(reason) => self.door.send_away(peer, reason, now, &mut self.outbox),
        }
    }

    fn readmit(&mut self, peer: Peer, seat: Seat, now: Duration) -> Result<Seat, Refusal> {
        if let Some(holder) = self.peer_at(seat) {
            if self.door.is_newer(holder, peer) {
                return Err(Refusal::Replaced);
            }
            (self.door).send_away(holder, Refusal::Replaced, now, &mut self.outbox);
        }
        if let Some(place) = &mut self.table.places[seat] {
            place.ai = false;
        }
        Ok(seat)
    }

    fn admit(
        &mut self,
        peer: Peer,
        code: &str,
        place: Place,
        now: Duration,
    ) -> Result<Seat, Refusal> {
        let code = tidy_code(code);
        let is_right = self.table.code.is_empty() || self.table.code == code;
        self.door.try_code(peer, &code, is_right, now)?;
        let finished = self.table.game().is_none_or(|game| game.is_over());
        let given_up = self.table.places.iter().flatten().all(|place| place.left);
        let deserted = self.attended.is_some_and(|last| now >= last + KEPT_FOR);
        if finished || given_up || deserted {
            self.free_absent_seats();
        }
        let seat = self.table.seat(place, &mut self.entropy);
        seat.ok_or(Refusal::TableFull)
    }

    fn free_absent_seats(&mut self) {
        for seat in Seat::ALL {
            if !self.is_here(seat) {
                self.table.places[seat] = None;
                self.table.record = None;
            }
        }
    }

    pub(super) fn watch(&mut self, now: Duration) {
        if self.attended.is_none() || Seat::ALL.into_iter().any(|seat| self.is_here(seat)) {
            self.attended = Some(now);
        }
        if !self.door.watch(now, &mut self.outbox).is_empty() {
            self.miss_player();
        }
    }

    pub(super) fn miss_player(&mut self) {
        if self.table.record.is_none() {
            self.free_absent_seats();
        }
        self.announce();
    }

    pub(super) fn is_here(&self, seat: Seat) -> bool {
        self.table.local_seat() == Some(seat) || self.peer_at(seat).is_some()
    }

    pub(super) fn peer_at(&self, seat: Seat) -> Option<Peer> {
        Some(self.door.members().find(|member| member.1 == seat)?.0)
    }
}
