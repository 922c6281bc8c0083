//! An endpoint joined to its wire and its saves.

use std::time::Duration;

use baize_net::{Endpoint, Output, Report};
use godot::classes::Time;
use godot::prelude::*;

use super::link::Link;
use super::saves::{Outcome, Saves};
use super::termination::Termination;

/// A frame counts for no more than this, so that a stall here is not blamed on the other side.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// What the node has to pass on.
pub enum SessionEvent {
    /// Any but those for the wire.
    Output(Output),
    SaveFailed(GString, GString),
}

pub struct NetSession {
    pub endpoint: Box<dyn Endpoint>,
    pub termination: Option<Termination>,
    link: Link,
    saves: Saves,
    events: Vec<SessionEvent>,
    /// The endpoint's time, from zero.
    clock: Duration,
    last_frame: Duration,
}

/// Real time, which neither pausing nor `Engine.time_scale` changes.
pub fn real_time() -> Duration {
    Duration::from_micros(Time::singleton().get_ticks_usec())
}

impl NetSession {
    pub fn new(endpoint: Box<dyn Endpoint>, link: Link, saves: Saves) -> NetSession {
        NetSession {
            endpoint,
            termination: None,
            link,
            saves,
            events: Vec::new(),
            clock: Duration::ZERO,
            last_frame: real_time(),
        }
    }

    /// One frame's work.
    pub fn run(&mut self) -> Vec<SessionEvent> {
        let last_frame = std::mem::replace(&mut self.last_frame, real_time());
        self.clock += (self.last_frame - last_frame).min(LONGEST_FRAME);
        // What the last write held back goes first, before anything new can hold it again.
        if let Some(outcome) = self.saves.poll() {
            self.finish_write(outcome);
        }
        self.carry_out();
        self.link.poll(self.endpoint.as_mut(), self.clock);
        self.start_write();
        self.endpoint.tick(self.clock);
        self.start_write();
        self.carry_out();
        std::mem::take(&mut self.events)
    }

    pub fn report(&self) -> Report {
        self.endpoint.report(self.clock)
    }

    /// Says goodbye, and erases the save.
    pub fn leave(&mut self) {
        self.endpoint.leave();
        self.part();
        self.saves.erase();
    }

    /// Leaves time for what it has said to get through.
    pub fn part(&mut self) {
        self.settle();
        self.link.part();
    }

    /// Writes all that is unsaved, and sends what waited for that.
    pub fn settle(&mut self) {
        self.start_write();
        while let Some(outcome) = self.saves.wait() {
            self.finish_write(outcome);
            self.start_write();
        }
        self.carry_out();
    }

    /// Waits for the disk, and gives what is left to pass on.
    pub fn flush(&mut self) -> Vec<SessionEvent> {
        while let Some(outcome) = self.saves.wait() {
            self.finish_write(outcome);
        }
        std::mem::take(&mut self.events)
    }

    fn start_write(&mut self) {
        while let Some(unsaved) = self.endpoint.take_save() {
            if self.saves.start(&self.link.venue, unsaved).is_none() {
                self.endpoint.saved(false);
            }
        }
    }

    fn finish_write(&mut self, (message, details): Outcome) {
        self.endpoint.saved(message.is_empty());
        if !message.is_empty() {
            self.events.push(SessionEvent::SaveFailed(message, details));
        }
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.endpoint.poll() {
            match output {
                Output::Send(peer, bytes) => self.link.send(peer, &bytes),
                Output::Close(peer) => self.link.close(peer),
                Output::Dial => self.link.dial(self.endpoint.as_mut(), self.clock),
                other => self.events.push(SessionEvent::Output(other)),
            }
        }
        self.link.flush();
    }
}

impl Drop for NetSession {
    /// A slot is not given up while its file is still being written.
    fn drop(&mut self) {
        for event in self.flush() {
            if let SessionEvent::SaveFailed(_, details) = event {
                godot_error!("{details}");
            }
        }
    }
}
