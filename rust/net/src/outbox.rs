use std::collections::VecDeque;

use serde::Serialize;

use crate::message::encode;
use crate::{Output, Peer};

/// What is to be done, in order, each thing with the write that it has to wait for.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    queue: VecDeque<(u64, Output)>,
    unsaved: bool,
    /// Writes are numbered from 1.
    started: u64,
    finished: u64,
    awaited: u64,
}

impl Outbox {
    pub fn push(&mut self, output: Output) {
        self.queue.push_back((self.awaited, output));
    }

    pub fn send(&mut self, peer: Peer, message: &impl Serialize) {
        self.push(Output::Send(peer, encode(message)));
    }

    /// Asks for a save.
    pub fn save(&mut self) {
        self.unsaved = true;
    }

    /// Asks for a save, and lets nothing further out until it is written.
    pub fn save_first(&mut self) {
        (self.unsaved, self.awaited) = (true, self.started + 1);
    }

    /// The same for what is queued already, so that no view comes out that is already out of date.
    pub fn save_before_all(&mut self) {
        self.save_first();
        (self.queue.iter_mut()).for_each(|(write, _)| *write = self.awaited);
    }

    /// Stops waiting for the disk, and asks for no further save.
    pub fn release(&mut self) {
        (self.unsaved, self.awaited) = (false, 0);
        self.queue.iter_mut().for_each(|(write, _)| *write = 0);
    }

    pub fn start_save(&mut self) -> bool {
        let due = self.unsaved && self.started == self.finished;
        if due {
            (self.unsaved, self.started) = (false, self.started + 1);
        }
        due
    }

    pub fn saved(&mut self) {
        self.finished = self.started;
    }

    pub fn is_held(&self) -> bool {
        self.awaited > self.finished
    }

    pub fn pop(&mut self) -> Option<Output> {
        let due = self
            .queue
            .pop_front_if(|(write, _)| *write <= self.finished);
        due.map(|(_, output)| output)
    }
}
