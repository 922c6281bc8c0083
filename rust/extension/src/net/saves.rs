//! Where a session saves, and the write that is under way.

use baize_net::{Save, SavedSeat, Slot, Unsaved, Venue};
use baize_store::{Journal, Pending, Store};
use godot::prelude::*;

use crate::save_file::finish_save;

/// The message and the details of a write, which are empty if it went well.
pub type Outcome = (GString, GString);

pub struct Saves {
    /// A host's of protocol 1, or a player's.
    slot: Option<Slot>,
    /// A server's, with its claim.
    journal: Option<(Slot, Journal)>,
    writing: Vec<(Store, Pending)>,
}

impl Saves {
    pub fn new(slot: Option<Slot>, journal: Option<(Slot, Journal)>) -> Saves {
        Saves {
            slot,
            journal,
            writing: Vec::new(),
        }
    }

    pub fn of(slot: Option<Slot>) -> Saves {
        Saves::new(slot, None)
    }

    /// Starts a write. `None` if there is nowhere to write to.
    pub fn start(&mut self, venue: &Venue, unsaved: Unsaved) -> Option<()> {
        let (own, venue) = (self.slot.as_ref().map(Slot::store), venue.clone());
        let (store, pending) = match unsaved {
            Unsaved::Tricks(role) => (own?, own?.save(&Save { venue, role })),
            Unsaved::Seat(ticket) => (own?, own?.save(&SavedSeat { venue, ticket })),
            Unsaved::Tables(entries) => {
                let (slot, journal) = self.journal.as_ref()?;
                (slot.store(), journal.append(&entries))
            }
        };
        self.writing.push((store.clone(), pending));
        Some(())
    }

    /// How a write went, once it is done.
    pub fn poll(&mut self) -> Option<Outcome> {
        let is_done = self.writing.last()?.1.outcome().is_some();
        is_done.then(|| self.wait())?
    }

    /// The same, waiting for it. `None` if none is under way.
    pub fn wait(&mut self) -> Option<Outcome> {
        let (store, pending) = self.writing.pop()?;
        Some(finish_save(&store, pending.wait()))
    }

    /// Starts to remove what is of no more use once the table has been left.
    pub fn erase(&mut self) {
        let own = self
            .slot
            .iter()
            .map(|slot| (slot.store().clone(), slot.store().erase()));
        let tables = (self.journal.iter()).map(|(slot, it)| (slot.store().clone(), it.tidy()));
        self.writing.extend(own.chain(tables));
    }
}
