//! A `MultiplayerPeer` used for bare packets: no RPCs, no decoding of objects, and no relay.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use baize_net::{Endpoint, HOST, LARGEST_MESSAGE, Peer, Venue};
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{ENetMultiplayerPeer, MultiplayerPeer, WebSocketMultiplayerPeer};
use godot::global::Error;
use godot::prelude::*;

use super::session::real_time;
use crate::ticker::next_frame;

/// How long a peer stays open for its last words, which closing it would throw away.
const FAREWELL: Duration = Duration::from_secs(1);

/// WebSocket hangs up on what overflows this, so it is roomy enough to refuse with a reason.
const WEBSOCKET_BUFFER: i32 = 16 * LARGEST_MESSAGE as i32;

/// As many as ENet allows. A connection that stalls half open holds its slot for 30 s, and Godot
/// neither reports it nor lets it be timed out sooner.
const ENET_SLOTS: i32 = 4095;

thread_local! {
    static PARTING: RefCell<Vec<InstanceId>> = RefCell::default();
}

pub struct Wire {
    peer: Gd<MultiplayerPeer>,
    /// The connections that have opened (true) or closed since the last poll.
    changes: Rc<RefCell<Vec<(Peer, bool)>>>,
    open: HashSet<Peer>,
    hosting: bool,
}

impl Wire {
    /// Listens, or starts to connect.
    pub fn open(venue: &Venue, hosting: bool, factory: &Callable) -> Option<Wire> {
        // One of them may still hold the port.
        let parting = PARTING.take().into_iter();
        for mut peer in
            parting.filter_map(|id| Gd::<MultiplayerPeer>::try_from_instance_id(id).ok())
        {
            peer.close();
        }
        let mut peer = match factory.is_null() {
            true if venue.websocket => websocket(venue, hosting)?,
            true => enet(venue, hosting)?,
            false => custom(venue, hosting, factory)?,
        };
        peer.set_transfer_mode(TransferMode::RELIABLE);
        let changes: Rc<RefCell<Vec<_>>> = Rc::default();
        for (signal, opened) in [("peer_connected", true), ("peer_disconnected", false)] {
            let changes = Rc::downgrade(&changes);
            let note = Callable::from_fn(signal, move |arguments| {
                let id = arguments.first().and_then(|id| id.try_to::<Peer>().ok());
                if let (Some(changes), Some(id)) = (changes.upgrade(), id) {
                    changes.borrow_mut().push((id, opened));
                }
            });
            peer.connect(signal, &note);
        }
        if !hosting && peer.get_connection_status() == ConnectionStatus::CONNECTED {
            changes.borrow_mut().push((HOST, true));
        }
        Some(Wire {
            peer,
            changes,
            open: HashSet::new(),
            hosting,
        })
    }

    /// Tells the endpoint all that has happened. False once the peer is of no more use.
    pub fn poll(&mut self, endpoint: &mut dyn Endpoint, now: Duration) -> bool {
        if is_alive(&self.peer) {
            self.peer.poll();
        }
        let changes = self.changes.take();
        for &(id, _) in changes.iter().filter(|change| change.1) {
            if self.open.insert(id) {
                endpoint.connected(id, now);
            }
        }
        // Nothing can be sent to these any more, but what they said last still counts.
        let mut closed: Vec<Peer> = changes.iter().filter(|c| !c.1).map(|c| c.0).collect();
        let alive = is_alive(&self.peer);
        let waiting = if alive {
            self.peer.get_available_packet_count()
        } else {
            0
        };
        for _ in 0..waiting {
            let sender = self.peer.get_packet_peer();
            endpoint.receive(sender, self.peer.get_packet().as_slice(), now);
        }
        if !alive {
            closed.extend(self.open.iter().chain((!self.hosting).then_some(&HOST)));
        }
        for id in closed {
            self.open.remove(&id);
            endpoint.disconnected(id, now);
        }
        alive
    }

    pub fn send(&mut self, id: Peer, bytes: &[u8]) {
        if self.open.contains(&id) {
            self.peer.set_target_peer(id);
            // A connection that takes nothing falls silent, and is then found lost.
            let _ = self.peer.put_packet(&bytes.into());
        }
    }

    pub fn disconnect(&mut self, id: Peer) {
        if self.open.remove(&id) {
            self.peer.disconnect_peer_ex(id).force(true).done();
        }
    }

    /// Closes once the other side has had time to read what was sent.
    pub fn part(self) {
        PARTING.with_borrow_mut(|parting| parting.push(self.peer.instance_id()));
        self.linger(real_time() + FAREWELL);
    }

    fn linger(mut self, until: Duration) {
        if is_alive(&self.peer) && !self.open.is_empty() && real_time() < until {
            self.peer.poll();
            let mut wire = Some(self);
            next_frame(move || wire.take().map_or((), |wire| wire.linger(until)));
        }
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.peer.close();
    }
}

fn is_alive(peer: &Gd<MultiplayerPeer>) -> bool {
    peer.get_connection_status() != ConnectionStatus::DISCONNECTED
}

fn enet(venue: &Venue, hosting: bool) -> Option<Gd<MultiplayerPeer>> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let mut peer = ENetMultiplayerPeer::new_gd();
    let result = if hosting {
        peer.set_bind_ip(&venue.address);
        let server = peer.create_server_ex(venue.port.into());
        server.max_clients(ENET_SLOTS).done()
    } else {
        peer.create_client(&venue.address, venue.port.into())
    };
    (result == Error::OK).then(|| peer.upcast())
}

fn websocket(venue: &Venue, hosting: bool) -> Option<Gd<MultiplayerPeer>> {
    let Venue { address, port, .. } = venue;
    let mut peer = WebSocketMultiplayerPeer::new_gd();
    peer.set_inbound_buffer_size(WEBSOCKET_BUFFER);
    peer.set_outbound_buffer_size(WEBSOCKET_BUFFER);
    let result = if hosting {
        let server = peer.create_server_ex((*port).into());
        server.bind_address(address).done()
    } else if is_url(address) {
        peer.create_client(address)
    } else if address.contains(':') {
        peer.create_client(&format!("ws://[{address}]:{port}"))
    } else {
        peer.create_client(&format!("ws://{address}:{port}"))
    };
    (result == Error::OK).then(|| peer.upcast())
}

fn custom(venue: &Venue, hosting: bool, factory: &Callable) -> Option<Gd<MultiplayerPeer>> {
    if !factory.is_valid() {
        godot_error!(
            "A peer_factory cannot be called: its object is freed, or has no such method."
        );
        return None;
    }
    let answer = factory.call(vslice![GString::from(&venue.address), venue.port, hosting]);
    answer.try_to().unwrap_or_else(|_| {
        godot_error!("A peer_factory must return a MultiplayerPeer or null, not {answer}.");
        None
    })
}

pub fn is_url(address: &str) -> bool {
    address.starts_with("ws://") || address.starts_with("wss://")
}
