//! Connections: who gets a seat, who keeps it, and who is sent away.

use std::time::Duration;

use baize_tricks::Seat;

use super::Host;
use super::limits::Meter;
use super::table::Place;
use crate::heartbeat::{Heartbeat, LONGEST_SILENCE};
use crate::message::{Reply, Request};
use crate::secret::Token;
use crate::{Output, Peer, Refusal, tidy_code};

/// Connections without a seat that may be open at once. A further one pushes out the oldest, so
/// idle ones cannot keep a player from coming back.
const MOST_STRANGERS: usize = 16;

/// How long a refused connection stays open, since closing it would lose the refusal.
const PARTING_TIME: Duration = Duration::from_secs(2);

/// How long a server keeps a match that nobody attends from others who want the table.
const KEPT_FOR: Duration = Duration::from_secs(600);

#[derive(Debug)]
pub(super) struct Connection {
    pub peer: Peer,
    pub stage: Stage,
    pub heartbeat: Heartbeat,
    pub meter: Meter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// It has until then to say hello.
    Stranger(Duration),
    Seated(Seat),
    /// It is no longer listened to, and will be closed then.
    Parting(Duration),
}

impl Host {
    pub(super) fn open(&mut self, peer: Peer, now: Duration) {
        self.forget(peer);
        let unseated = |c: &&Connection| !matches!(c.stage, Stage::Seated(_));
        let strangers: Vec<Peer> = self
            .connections
            .iter()
            .filter(unseated)
            .map(|c| c.peer)
            .collect();
        if strangers.len() >= MOST_STRANGERS {
            self.close(strangers[0]);
        }
        self.connections.push(Connection {
            peer,
            stage: Stage::Stranger(now + LONGEST_SILENCE),
            heartbeat: Heartbeat::new(now),
            meter: Meter::default(),
        });
    }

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
                None => self.admit(&code, &name, token, now),
            },
            _ => Err(Refusal::NotSeated),
        });
        match seat {
            Ok(seat) => {
                self.set_stage(peer, Stage::Seated(seat));
                self.commit();
            }
            Err(reason) => self.send_away(peer, reason, now),
        }
    }

    fn readmit(&mut self, peer: Peer, seat: Seat, now: Duration) -> Result<Seat, Refusal> {
        if let Some(holder) = self.peer_at(seat) {
            // A hello that was held up on an abandoned connection must not oust the one after it.
            if self.index_of(holder) > self.index_of(peer) {
                return Err(Refusal::Replaced);
            }
            self.send_away(holder, Refusal::Replaced, now);
        }
        if let Some(place) = &mut self.table.places[seat] {
            place.ai = false;
        }
        Ok(seat)
    }

    fn admit(
        &mut self,
        code: &str,
        name: &str,
        token: Token,
        now: Duration,
    ) -> Result<Seat, Refusal> {
        let is_right = self.table.code.is_empty() || self.table.code == tidy_code(code);
        self.lock.try_code(is_right, now)?;
        let finished = self.table.game().is_none_or(|game| game.is_over());
        let given_up = self.table.places.iter().flatten().all(|place| place.left);
        let deserted = self.attended.is_some_and(|last| now >= last + KEPT_FOR);
        if finished || given_up || deserted {
            self.free_absent_seats();
        }
        let seat = self
            .table
            .seat(Place::new(name, Some(token)), &mut self.entropy);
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

    /// Pings the players, and closes the connections whose time is up.
    pub(super) fn watch(&mut self, now: Duration) {
        if self.attended.is_none() || Seat::ALL.into_iter().any(|seat| self.is_here(seat)) {
            self.attended = Some(now);
        }
        let (mut late, mut gone) = (Vec::new(), Vec::new());
        for Connection {
            peer,
            stage,
            heartbeat,
            ..
        } in &mut self.connections
        {
            match *stage {
                Stage::Stranger(until) if now >= until => late.push(*peer),
                Stage::Parting(until) if now >= until => gone.push(*peer),
                Stage::Seated(_) if heartbeat.is_lost(now) => gone.push(*peer),
                Stage::Seated(_) => {
                    if let Some(stamp) = heartbeat.ping(now) {
                        self.outbox.send(*peer, &Reply::Ping { stamp });
                    }
                }
                Stage::Stranger(_) | Stage::Parting(_) => {}
            }
        }
        for peer in late {
            self.send_away(peer, Refusal::NotSeated, now);
        }
        gone.into_iter().for_each(|peer| self.close(peer));
    }

    pub(super) fn refuse(&mut self, peer: Peer, reason: Refusal, step: Option<u64>) {
        let text = reason.to_string();
        self.outbox
            .send(peer, &Reply::Refused { reason, text, step });
        self.outbox.push(Output::PeerRefused(reason));
    }

    fn send_away(&mut self, peer: Peer, reason: Refusal, now: Duration) {
        self.refuse(peer, reason, None);
        self.set_stage(peer, Stage::Parting(now + PARTING_TIME));
    }

    pub(super) fn close(&mut self, peer: Peer) {
        self.outbox.push(Output::Close(peer));
        self.forget(peer);
    }

    pub(super) fn forget(&mut self, peer: Peer) {
        let Some(index) = self.index_of(peer) else {
            return;
        };
        if let Stage::Seated(_) = self.connections.remove(index).stage {
            if self.table.record.is_none() {
                self.free_absent_seats();
            }
            self.announce();
        }
    }

    pub(super) fn is_here(&self, seat: Seat) -> bool {
        self.table.local_seat() == Some(seat) || self.peer_at(seat).is_some()
    }

    pub(super) fn peer_at(&self, seat: Seat) -> Option<Peer> {
        let mut connections = self.connections.iter();
        Some(connections.find(|c| c.stage == Stage::Seated(seat))?.peer)
    }

    pub(super) fn index_of(&self, peer: Peer) -> Option<usize> {
        self.connections.iter().position(|c| c.peer == peer)
    }

    fn set_stage(&mut self, peer: Peer, stage: Stage) {
        if let Some(index) = self.index_of(peer) {
            self.connections[index].stage = stage;
        }
    }
}
