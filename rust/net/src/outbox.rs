use std::collections::VecDeque;

use serde::Serialize;

use crate::message::encode;
use crate::{Output, Peer};

/// What is to be done, and whether it has to wait for the disk.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    queue: VecDeque<Output>,
    unsaved: bool,
    writing: bool,
    held: bool,
}

impl Outbox {
    pub fn push(&mut self, output: Output) {
        self.queue.push_back(output);
    }

    pub fn send(&mut self, peer: Peer, message: &impl Serialize) {
        self.push(Output::Send(peer, encode(message)));
    }

    /// Asks for a save.
    pub fn save(&mut self) {
        self.unsaved = true;
    }

    /// Asks for a save, and lets nothing out until it is written.
    pub fn save_first(&mut self) {
        (self.unsaved, self.held) = (true, true);
    }

    /// Stops waiting for the disk, and asks for no further save.
    pub fn release(&mut self) {
        (self.unsaved, self.held) = (false, false);
    }

    pub fn start_save(&mut self) -> bool {
        let due = self.unsaved && !self.writing;
        if due {
            (self.unsaved, self.writing) = (false, true);
        }
        due
    }

    pub fn saved(&mut self) {
        self.writing = false;
        self.held &= self.unsaved;
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    pub fn pop(&mut self) -> Option<Output> {
        if self.held {
            return None;
        }
        self.queue.pop_front()
    }
}
