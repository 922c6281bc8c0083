//! Keeps a wire open: a guest's when it dials, and a host's whenever the network lets it.

use std::net::IpAddr;
use std::time::Duration;

use baize_net::{Endpoint, HOST, Peer, Venue};

use super::lookup::Lookup;
use super::wire::{Dialer, Hosting, Wire};

/// Godot closes an ENet server on any socket error, as when the network drops for a moment.
const LISTEN_AGAIN_AFTER: Duration = Duration::from_secs(1);

pub struct Link {
    pub venue: Venue,
    dialer: Dialer,
    hosting: Option<Hosting>,
    wire: Option<Wire>,
    lookup: Option<Lookup>,
    next_listen: Duration,
}

impl Link {
    /// A guest's, which has yet to dial.
    pub fn new(venue: Venue, dialer: Dialer) -> Link {
        Link {
            venue,
            dialer,
            hosting: None,
            wire: None,
            lookup: None,
            next_listen: Duration::ZERO,
        }
    }

    pub fn listen(mut self, hosting: Hosting) -> Option<Link> {
        self.hosting = Some(hosting);
        self.wire = Some(Wire::listen(&self.venue, hosting, &self.dialer)?);
        Some(self)
    }

    /// Tells the endpoint all that has happened.
    pub fn poll(&mut self, endpoint: &mut dyn Endpoint, now: Duration) {
        if self
            .wire
            .take_if(|wire| !wire.poll(endpoint, now))
            .is_some()
        {
            self.next_listen = now + LISTEN_AGAIN_AFTER;
        }
        if let Some(hosting) = self
            .hosting
            .filter(|_| self.wire.is_none() && now >= self.next_listen)
        {
            self.wire = Wire::listen(&self.venue, hosting, &self.dialer);
            self.next_listen = now + LISTEN_AGAIN_AFTER;
        }
        if let Some(found) = self.lookup.as_ref().and_then(Lookup::poll) {
            self.lookup = None;
            let venue = found.map(|address| Venue {
                address,
                ..self.venue.clone()
            });
            self.call(venue, endpoint, now);
        }
    }

    pub fn dial(&mut self, endpoint: &mut dyn Endpoint, now: Duration) {
        self.wire = None;
        // A WebSocket looks names up in the background by itself.
        let is_name = self.venue.address.parse::<IpAddr>().is_err();
        if !is_name || self.venue.websocket || !self.dialer.factory.is_null() {
            self.call(Some(self.venue.clone()), endpoint, now);
        } else if self.lookup.is_none() {
            self.lookup = Lookup::start(&self.venue.address);
        }
    }

    fn call(&mut self, venue: Option<Venue>, endpoint: &mut dyn Endpoint, now: Duration) {
        self.wire = venue.and_then(|venue| Wire::call(&venue, endpoint.route(), &self.dialer));
        if self.wire.is_none() {
            endpoint.disconnected(HOST, now);
        }
    }

    pub fn send(&mut self, peer: Peer, bytes: &[u8]) {
        self.wire.iter_mut().for_each(|wire| wire.send(peer, bytes));
    }

    /// Puts what has been sent on its way.
    pub fn flush(&mut self) {
        self.wire.iter_mut().for_each(Wire::flush);
    }

    pub fn close(&mut self, peer: Peer) {
        match (&mut self.wire, self.hosting) {
            (Some(wire), Some(_)) => wire.disconnect(peer),
            _ => (self.wire, self.lookup) = (None, None),
        }
    }

    /// Closes once the other side has had time to read what was sent.
    pub fn part(&mut self) {
        self.wire.take().into_iter().for_each(Wire::part);
    }
}
