//! A `MultiplayerPeer` used for bare packets: no RPCs, no decoding of objects, and no relay.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;

use baize_net::{Endpoint, HOST, LARGEST_MESSAGE, LARGEST_REPLY, LARGEST_REQUEST, Peer, Venue};
use godot::classes::enet_packet_peer::PeerState;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::web_socket_peer::State;
use godot::classes::{
    ClassDb, ENetMultiplayerPeer, ENetPacketPeer, MultiplayerPeer, TlsOptions,
    WebSocketMultiplayerPeer, WebSocketPeer, X509Certificate,
};
use godot::global::Error;
use godot::prelude::*;

use super::session::real_time;
use crate::ticker::next_frame;

/// How long a peer stays open for its last words, which closing it would throw away.
const FAREWELL: Duration = Duration::from_secs(1);

/// WebSocket hangs up on what overflows this, so it is roomy enough to refuse with a reason.
const WEBSOCKET_BUFFER: i32 = 16 * LARGEST_MESSAGE as i32;
/// A server has one for each of thousands of connections. Godot rounds it up to a power of two.
const SERVER_BUFFER: i32 = LARGEST_REQUEST.next_power_of_two() as i32 - 1;
const SERVER_QUEUE: i32 = 256;
/// For views, which may be many at once.
const REPLY_BUFFER: i32 = 2 * LARGEST_REPLY as i32 - 1;

/// Godot leaks about 10 KB for a WebSocket that is dropped before its closing handshake has ended,
/// as its own server drops them. So up to this many are polled until it has.
const MOST_CLOSING: usize = 256;

/// Both protocols have pings of their own.
const ENET_PING_MSEC: i32 = 3000;

/// As many as ENet allows. A connection that stalls half open holds its slot for 30 s, and Godot
/// neither reports it nor lets it be timed out sooner.
const ENET_SLOTS: i32 = 4095;
/// Godot's own two. A guest asks for 255, which take 20 KB.
const ENET_CHANNELS: i32 = 2;

thread_local! {
    static PARTING: RefCell<Vec<InstanceId>> = RefCell::default();
}

/// What a script has said of how to open a peer.
#[derive(Clone)]
pub struct Dialer {
    pub factory: Callable,
    pub certificate: Option<Gd<X509Certificate>>,
}

#[derive(Clone, Copy)]
pub struct Hosting {
    pub is_for_many: bool,
    /// Whether to believe the `from` that a proxy adds to a WebSocket's URL.
    pub behind_proxy: bool,
}

pub struct Wire {
    peer: Gd<MultiplayerPeer>,
    /// The connections that have opened (true) or closed since the last poll.
    changes: Rc<RefCell<Vec<(Peer, bool)>>>,
    /// With ENet's own end of each, which sends without going through every other connection.
    open: HashMap<Peer, Option<Gd<ENetPacketPeer>>>,
    closing: VecDeque<Gd<WebSocketPeer>>,
    hosting: Option<Hosting>,
    is_custom: bool,
    has_sent: bool,
}

impl Wire {
    pub fn listen(venue: &Venue, hosting: Hosting, dialer: &Dialer) -> Option<Wire> {
        Wire::open(venue, Some(hosting), None, dialer)
    }

    /// Starts to connect. `route` goes in a WebSocket's URL.
    pub fn call(venue: &Venue, route: Option<&str>, dialer: &Dialer) -> Option<Wire> {
        Wire::open(venue, None, route, dialer)
    }

    fn open(
        venue: &Venue,
        hosting: Option<Hosting>,
        route: Option<&str>,
        dialer: &Dialer,
    ) -> Option<Wire> {
        let factory = &dialer.factory;
        // One of them may still hold the port.
        let parting = PARTING.take().into_iter();
        for mut peer in
            parting.filter_map(|id| Gd::<MultiplayerPeer>::try_from_instance_id(id).ok())
        {
            peer.close();
        }
        let mut peer = match factory.is_null() {
            true if venue.websocket => websocket(venue, hosting, route, dialer)?,
            true => enet(venue, hosting.is_some())?,
            false => custom(venue, hosting.is_some(), factory)?,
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
        if hosting.is_none() && peer.get_connection_status() == ConnectionStatus::CONNECTED {
            changes.borrow_mut().push((HOST, true));
        }
        Some(Wire {
            peer,
            changes,
            open: HashMap::new(),
            closing: VecDeque::new(),
            hosting,
            is_custom: !factory.is_null(),
            has_sent: false,
        })
    }

    /// Tells the endpoint all that has happened. False once the peer is of no more use.
    pub fn poll(&mut self, endpoint: &mut dyn Endpoint, now: Duration) -> bool {
        if is_alive(&self.peer) {
            self.peer.poll();
        }
        self.closing.retain_mut(|socket| {
            socket.poll();
            socket.get_ready_state() != State::CLOSED
        });
        let changes = self.changes.take();
        for &(id, _) in changes.iter().filter(|change| change.1) {
            if !self.open.contains_key(&id) {
                let is_gone = changes.contains(&(id, false)) || !is_alive(&self.peer);
                let (own, address) = if is_gone { (None, None) } else { self.meet(id) };
                self.open.insert(id, own);
                endpoint.connected(id, address, now);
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
            closed.extend(
                self.open
                    .keys()
                    .chain(self.hosting.is_none().then_some(&HOST)),
            );
        }
        for id in closed {
            self.open.remove(&id);
            endpoint.disconnected(id, now);
        }
        alive
    }

    /// A new connection's end in ENet, and where it comes from.
    fn meet(&self, id: Peer) -> (Option<Gd<ENetPacketPeer>>, Option<IpAddr>) {
        let parse = |address: GString| address.to_string().parse().ok();
        if let Ok(enet) = self.peer.clone().try_cast::<ENetMultiplayerPeer>() {
            let mut own = enet.get_peer(id);
            let address = own.as_ref().and_then(|own| parse(own.get_remote_address()));
            own.take_if(|_| self.is_custom);
            own.iter_mut()
                .for_each(|it| it.ping_interval(ENET_PING_MSEC));
            return (own, address);
        }
        let server = self
            .peer
            .clone()
            .try_cast::<WebSocketMultiplayerPeer>()
            .ok();
        let address = server.zip(self.hosting).and_then(|(server, hosting)| {
            let own = server.get_peer(id)?;
            let url = own.get_requested_url().to_string();
            match url.rsplit_once("&from=").filter(|_| hosting.behind_proxy) {
                Some((_, address)) => address.parse().ok(),
                None => parse(own.get_connected_host()),
            }
        });
        (None, address)
    }

    /// A connection that takes nothing falls silent, and is then found lost.
    pub fn send(&mut self, id: Peer, bytes: &[u8]) {
        match self.open.get_mut(&id) {
            Some(Some(own)) if own.is_active() && own.get_state() == PeerState::CONNECTED => {
                let _ = own.send(0, &bytes.into(), ENetPacketPeer::FLAG_RELIABLE);
                self.has_sent = true;
            }
            Some(None) => {
                self.peer.set_target_peer(id);
                let _ = self.peer.put_packet(&bytes.into());
            }
            _ => {}
        }
    }

    pub fn flush(&mut self) {
        if std::mem::take(&mut self.has_sent)
            && is_alive(&self.peer)
            && let Ok(enet) = self.peer.clone().try_cast::<ENetMultiplayerPeer>()
            && let Some(mut host) = enet.get_host()
        {
            host.flush();
        }
    }

    pub fn disconnect(&mut self, id: Peer) {
        if self.open.remove(&id).is_none() {
            return;
        }
        self.flush();
        if let Ok(server) = self.peer.clone().try_cast::<WebSocketMultiplayerPeer>() {
            self.closing.extend(server.get_peer(id));
            self.closing
                .drain(..self.closing.len().saturating_sub(MOST_CLOSING));
        }
        self.peer.disconnect_peer_ex(id).force(true).done();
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

/// A small export template may have been built without either transport.
pub fn is_in_the_engine(venue: &Venue) -> bool {
    ClassDb::singleton().class_exists(match venue.websocket {
        true => "WebSocketMultiplayerPeer",
        false => "ENetMultiplayerPeer",
    })
}

fn enet(venue: &Venue, hosting: bool) -> Option<Gd<MultiplayerPeer>> {
    if cfg!(target_family = "wasm") || !is_in_the_engine(venue) {
        return None;
    }
    let mut peer = ENetMultiplayerPeer::new_gd();
    let result = if hosting {
        peer.set_bind_ip(&venue.address);
        let server = peer.create_server_ex(venue.port.into());
        let result = server.max_clients(ENET_SLOTS).done();
        if let Some(mut host) = (result == Error::OK).then(|| peer.get_host()).flatten() {
            host.channel_limit(ENET_CHANNELS);
        }
        result
    } else {
        peer.create_client(&venue.address, venue.port.into())
    };
    (result == Error::OK).then(|| peer.upcast())
}

fn websocket(
    venue: &Venue,
    hosting: Option<Hosting>,
    route: Option<&str>,
    dialer: &Dialer,
) -> Option<Gd<MultiplayerPeer>> {
    let mut peer = is_in_the_engine(venue).then(WebSocketMultiplayerPeer::new_gd)?;
    let result = if let Some(Hosting { is_for_many, .. }) = hosting {
        peer.set_inbound_buffer_size(WEBSOCKET_BUFFER);
        peer.set_outbound_buffer_size(REPLY_BUFFER);
        if is_for_many {
            peer.set_inbound_buffer_size(SERVER_BUFFER);
            peer.set_max_queued_packets(SERVER_QUEUE);
        }
        let server = peer.create_server_ex(venue.port.into());
        server.bind_address(&venue.address).done()
    } else {
        peer.set_inbound_buffer_size(route.map_or(WEBSOCKET_BUFFER, |_| REPLY_BUFFER));
        peer.set_outbound_buffer_size(WEBSOCKET_BUFFER);
        let tls = TlsOptions::client_ex()
            .trusted_chain(dialer.certificate.as_ref())
            .done();
        peer.create_client_ex(&url(venue, route))
            .tls_client_options(tls.as_ref())
            .done()
    };
    (result == Error::OK).then(|| peer.upcast())
}

fn url(Venue { address, port, .. }: &Venue, route: Option<&str>) -> String {
    let url = match address.contains(':') {
        _ if is_url(address) => address.clone(),
        true => format!("ws://[{address}]:{port}"),
        false => format!("ws://{address}:{port}"),
    };
    let Some(route) = route else { return url };
    let joint = match url.matches('/').count() {
        _ if url.contains('?') => "&",
        2 => "/?",
        _ => "?",
    };
    format!("{url}{joint}table={}", GString::from(route).uri_encode())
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
