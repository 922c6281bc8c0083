//! An endpoint joined to its wire and its save.

use std::time::Duration;

use baize_net::{Endpoint, HOST, Output, Refusal, Report, Slot, Venue};
use baize_store::Pending;
use baize_tricks::View;
use godot::classes::Time;
use godot::prelude::*;

use super::wire::Wire;
use crate::save_file::finish_save;

/// A frame counts for no more than this, so that a stall here is not blamed on the other side.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// What the node has to pass on.
pub enum SessionEvent {
    Show(Box<View>),
    MoveRefused(Refusal),
    PeerRefused(Refusal),
    SaveFailed(GString, GString),
}

pub struct NetSession {
    pub endpoint: Box<dyn Endpoint>,
    venue: Venue,
    factory: Callable,
    /// A host has one from the start, and a guest whenever it has dialled.
    wire: Option<Wire>,
    hosting: bool,
    slot: Option<Slot>,
    writing: Option<Pending>,
    erasing: Option<Pending>,
    /// The endpoint's time, from zero.
    clock: Duration,
    last_frame: Duration,
}

/// Real time, which neither pausing nor `Engine.time_scale` changes.
pub fn real_time() -> Duration {
    Duration::from_micros(Time::singleton().get_ticks_usec())
}

impl NetSession {
    pub fn new(
        endpoint: Box<dyn Endpoint>,
        venue: Venue,
        factory: Callable,
        listening: Option<Wire>,
        slot: Option<Slot>,
    ) -> NetSession {
        NetSession {
            endpoint,
            venue,
            factory,
            hosting: listening.is_some(),
            wire: listening,
            slot,
            writing: None,
            erasing: None,
            clock: Duration::ZERO,
            last_frame: real_time(),
        }
    }

    /// One frame's work.
    pub fn run(&mut self) -> Vec<SessionEvent> {
        let last_frame = std::mem::replace(&mut self.last_frame, real_time());
        self.clock += (self.last_frame - last_frame).min(LONGEST_FRAME);
        let (now, mut events) = (self.clock, Vec::new());
        // What the last write held back goes first, before anything new can hold it again.
        events.extend(self.finish_write());
        self.carry_out(&mut events);
        self.wire
            .take_if(|wire| !wire.poll(self.endpoint.as_mut(), now));
        self.endpoint.tick(now);
        if let Some(role) = self.endpoint.take_save() {
            match &self.slot {
                Some(slot) => self.writing = Some(slot.save(&self.venue, role)),
                None => self.endpoint.saved(),
            }
        }
        self.carry_out(&mut events);
        events
    }

    pub fn report(&self) -> Report {
        self.endpoint.report(self.clock)
    }

    /// Says goodbye, and erases the save.
    pub fn leave(&mut self) {
        self.endpoint.leave();
        self.carry_out(&mut Vec::new());
        if let Some(wire) = self.wire.take() {
            wire.part();
        }
        if let Some(slot) = &self.slot {
            self.erasing = Some(slot.store().erase());
        }
    }

    /// Waits for the disk, and gives the message and the details of each write that failed.
    pub fn flush(&mut self) -> Vec<(GString, GString)> {
        let writes = [self.writing.take(), self.erasing.take()].into_iter();
        let reports = writes
            .filter_map(|write| Some(finish_save(self.slot.as_ref()?.store(), write?.wait())));
        reports.filter(|(message, _)| !message.is_empty()).collect()
    }

    fn finish_write(&mut self) -> Option<SessionEvent> {
        let outcome = self.writing.as_ref()?.outcome()?;
        self.writing = None;
        self.endpoint.saved();
        let (message, details) = finish_save(self.slot.as_ref()?.store(), outcome);
        (!message.is_empty()).then_some(SessionEvent::SaveFailed(message, details))
    }

    fn carry_out(&mut self, events: &mut Vec<SessionEvent>) {
        while let Some(output) = self.endpoint.poll() {
            match (output, &mut self.wire) {
                (Output::Send(peer, bytes), Some(wire)) => wire.send(peer, &bytes),
                (Output::Close(peer), Some(wire)) if self.hosting => wire.disconnect(peer),
                (Output::Send(..) | Output::Close(_), None) => {}
                (Output::Close(_), wire) => *wire = None,
                (Output::Dial, wire) => {
                    *wire = None;
                    *wire = Wire::open(&self.venue, false, &self.factory);
                    if wire.is_none() {
                        self.endpoint.disconnected(HOST, self.clock);
                    }
                }
                (Output::Show(view), _) => events.push(SessionEvent::Show(view)),
                (Output::MoveRefused(reason), _) => events.push(SessionEvent::MoveRefused(reason)),
                (Output::PeerRefused(reason), _) => events.push(SessionEvent::PeerRefused(reason)),
            }
        }
    }
}

impl Drop for NetSession {
    /// The slot is not given up while its file is still being written.
    fn drop(&mut self) {
        for (_, details) in self.flush() {
            godot_error!("{details}");
        }
    }
}
