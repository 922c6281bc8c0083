//! A guest's connection to its host, in either protocol. It calls again whenever that is lost.

use std::time::Duration;

use crate::heartbeat::Heartbeat;
use crate::message::Request;
use crate::outbox::Outbox;
use crate::{Failure, HOST, Output, Peer};

/// How long a first call is tried, and how much longer once something has picked up.
const PATIENCE: Duration = Duration::from_secs(6);
const DIAL_TIME: Duration = Duration::from_secs(3);
const REDIAL_PAUSE: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) struct Line {
    stage: Stage,
    /// When to give up on a first seat, and what to blame.
    deadline: Option<(Duration, Failure)>,
}

#[derive(Debug)]
enum Stage {
    /// Not connected. It dials, or dials again, at this time.
    Down(Duration),
    Greeting(Heartbeat),
    Admitted(Heartbeat),
    Ended,
}

impl Line {
    /// Calls for as long as it takes.
    pub fn new(now: Duration) -> Line {
        Line {
            stage: Stage::Down(now),
            deadline: None,
        }
    }

    /// Fails within seconds unless it is admitted.
    pub fn limit_patience(&mut self, now: Duration) {
        self.deadline = Some((now + PATIENCE, Failure::Unreachable));
    }

    /// Whether to say hello.
    pub fn connected(&mut self, peer: Peer, now: Duration) -> bool {
        if peer != HOST || !matches!(self.stage, Stage::Down(_)) {
            return false;
        }
        if let Some((_, Failure::Unreachable)) = self.deadline {
            self.deadline = Some((now + PATIENCE, Failure::Nonsense));
        }
        self.stage = Stage::Greeting(Heartbeat::new(now));
        true
    }

    pub fn disconnected(&mut self, peer: Peer, now: Duration) {
        if peer == HOST && !matches!(self.stage, Stage::Ended) {
            self.stage = Stage::Down(now + REDIAL_PAUSE);
        }
    }

    /// The heartbeat, if what this peer sends is to be listened to.
    pub fn heartbeat(&mut self, peer: Peer) -> Option<&mut Heartbeat> {
        match (peer, &mut self.stage) {
            (HOST, Stage::Greeting(heartbeat) | Stage::Admitted(heartbeat)) => Some(heartbeat),
            _ => None,
        }
    }

    /// The host has let this guest in. True the first time on each connection.
    pub fn admit(&mut self) -> bool {
        let Stage::Greeting(heartbeat) = &self.stage else {
            return false;
        };
        (self.stage, self.deadline) = (Stage::Admitted(heartbeat.clone()), None);
        true
    }

    pub fn is_admitted(&self) -> bool {
        matches!(self.stage, Stage::Admitted(_))
    }

    pub fn call_again(&mut self, now: Duration, out: &mut Outbox) {
        out.push(Output::Close(HOST));
        self.stage = Stage::Down(now + REDIAL_PAUSE);
    }

    pub fn hang_up(&mut self, out: &mut Outbox) {
        out.push(Output::Close(HOST));
        (self.stage, self.deadline) = (Stage::Ended, None);
    }

    /// Says goodbye if it can, and leaves the connection open for that to get through.
    pub fn leave(&mut self, out: &mut Outbox) {
        out.release();
        if self.heartbeat(HOST).is_some() {
            out.send(HOST, &Request::Leave);
        }
        (self.stage, self.deadline) = (Stage::Ended, None);
    }

    /// Dials and pings, or says why it gives up.
    pub fn tick(&mut self, now: Duration, out: &mut Outbox) -> Result<(), Failure> {
        if let Some((_, failure)) = self.deadline.filter(|&(until, _)| now >= until) {
            return Err(failure);
        }
        match &mut self.stage {
            Stage::Down(dial_at) if now >= *dial_at => {
                *dial_at = now + DIAL_TIME;
                out.push(Output::Dial);
            }
            Stage::Greeting(heartbeat) | Stage::Admitted(heartbeat) if heartbeat.is_lost(now) => {
                out.push(Output::Close(HOST));
                self.stage = Stage::Down(now);
            }
            Stage::Admitted(heartbeat) => {
                if let Some(stamp) = heartbeat.ping(now) {
                    out.send(HOST, &Request::Ping { stamp });
                }
            }
            Stage::Down(_) | Stage::Greeting(_) | Stage::Ended => {}
        }
        Ok(())
    }

    pub fn latency(&self, now: Duration) -> Option<Duration> {
        match &self.stage {
            Stage::Admitted(heartbeat) => Some(heartbeat.latency(now)),
            _ => None,
        }
    }
}
