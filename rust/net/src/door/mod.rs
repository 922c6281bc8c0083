//! A host's connections, in either protocol: who has yet to say hello, who is in, and who is being
//! sent away.

mod limits;

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::time::Duration;

use self::limits::{Locks, Meter};
use crate::heartbeat::{Heartbeat, LONGEST_SILENCE};
use crate::message::Reply;
use crate::outbox::Outbox;
use crate::{GameName, Output, Peer, Refusal};

/// How long a refused connection stays open, since closing it would lose the refusal.
const PARTING_TIME: Duration = Duration::from_secs(2);

/// Who is answerable for a connection: an IPv4 address, or an IPv6 network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin(Option<IpAddr>);

impl Origin {
    fn of(address: Option<IpAddr>) -> Origin {
        Origin(address.map(|address| match address.to_canonical() {
            IpAddr::V6(own) if !own.is_loopback() => IpAddr::V6((own.to_bits() >> 64 << 64).into()),
            whole => whole,
        }))
    }

    /// Whether it may stand for everybody, as a proxy on this machine does.
    pub fn is_shared(self) -> bool {
        self.0.is_none_or(|address| address.is_loopback())
    }
}

/// `M` is what a connection that has been let in belongs to.
#[derive(Debug)]
pub(crate) struct Door<M> {
    connections: BTreeMap<Peer, Connection<M>>,
    opened: u64,
    most_strangers: usize,
    /// Whether to measure every connection's delay. If not, only a quiet one is pinged.
    measures: bool,
    locks: Locks,
}

#[derive(Debug)]
struct Connection<M> {
    /// Later connections have higher ones.
    number: u64,
    origin: Origin,
    stage: Stage<M>,
    heartbeat: Heartbeat,
    meter: Meter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage<M> {
    /// It has until then to say hello.
    Stranger(Duration),
    Member(M),
    /// It is no longer listened to, and will be closed then.
    Parting(Duration),
}

impl<M: Copy> Connection<M> {
    fn member(&self) -> Option<M> {
        match self.stage {
            Stage::Member(member) => Some(member),
            Stage::Stranger(_) | Stage::Parting(_) => None,
        }
    }
}

impl<M: Copy> Door<M> {
    pub fn new(most_strangers: usize, measures: bool) -> Door<M> {
        Door {
            connections: BTreeMap::new(),
            opened: 0,
            most_strangers,
            measures,
            locks: Locks::default(),
        }
    }

    /// One stranger too many pushes out the oldest of the origin that has the most, so idle
    /// connections cannot keep a player from coming in.
    pub fn open(&mut self, peer: Peer, address: Option<IpAddr>, now: Duration, out: &mut Outbox) {
        let strangers = || self.connections.iter().filter(|c| c.1.member().is_none());
        if strangers().count() >= self.most_strangers {
            let mut crowds = HashMap::<Origin, usize>::new();
            strangers().for_each(|(_, c)| *crowds.entry(c.origin).or_default() += 1);
            let worst = strangers().max_by_key(|(_, c)| (crowds[&c.origin], !c.number));
            if let Some((&worst, _)) = worst {
                self.close(worst, out);
            }
        }
        self.opened += 1;
        let connection = Connection {
            number: self.opened,
            origin: Origin::of(address),
            stage: Stage::Stranger(now + LONGEST_SILENCE),
            heartbeat: Heartbeat::new(now),
            meter: Meter::default(),
        };
        self.connections.insert(peer, connection);
    }

    /// Notes a sign of life.
    pub fn hear(&mut self, peer: Peer, now: Duration) -> Option<Stage<M>> {
        let connection = self.connections.get_mut(&peer)?;
        connection.heartbeat.hear(now);
        Some(connection.stage)
    }

    /// Counts a message that does not advance a match, and says whether it is to be answered.
    pub fn admits(&mut self, peer: Peer, now: Duration, out: &mut Outbox) -> bool {
        let Some(Connection { meter, .. }) = self.connections.get_mut(&peer) else {
            return false;
        };
        let admitted = meter.admits(now);
        if !admitted && meter.may_complain(now) {
            refuse(peer, Refusal::TooFast, None, out);
        }
        admitted
    }

    pub fn pong(&mut self, peer: Peer, stamp: u64, now: Duration) {
        if let Some(connection) = self.connections.get_mut(&peer) {
            connection.heartbeat.pong(stamp, now);
        }
    }

    /// Passes the verdict on a code, unless its sender has to wait for one.
    pub fn try_code(
        &mut self,
        peer: Peer,
        code: &str,
        is_right: bool,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.locks.try_code(self.origin(peer), code, is_right, now)
    }

    pub fn let_in(&mut self, peer: Peer, member: M) {
        self.set_stage(peer, Stage::Member(member));
    }

    pub fn send_away(&mut self, peer: Peer, reason: Refusal, now: Duration, out: &mut Outbox) {
        refuse(peer, reason, None, out);
        self.show_out(peer, now);
    }

    /// Sends away a guest that has another game or protocol, and names the table's.
    pub fn name_game(
        &mut self,
        peer: Peer,
        refusal: (Refusal, String),
        game: GameName,
        now: Duration,
        out: &mut Outbox,
    ) {
        send_refusal(peer, refusal, None, Some(game), out);
        self.show_out(peer, now);
    }

    /// Closes a connection once it has had time to read what it was last sent.
    pub fn show_out(&mut self, peer: Peer, now: Duration) {
        self.set_stage(peer, Stage::Parting(now + PARTING_TIME));
    }

    /// Pings, and closes the connections whose time is up. Gives the members that were lost.
    pub fn watch(&mut self, now: Duration, out: &mut Outbox) -> Vec<(Peer, M)> {
        let (mut late, mut gone) = (Vec::new(), Vec::new());
        for (&peer, connection) in &mut self.connections {
            let heartbeat = &mut connection.heartbeat;
            match connection.stage {
                Stage::Stranger(until) if now >= until => late.push(peer),
                Stage::Parting(until) if now >= until => gone.push(peer),
                Stage::Member(_) if heartbeat.is_lost(now) => gone.push(peer),
                Stage::Member(_) if self.measures || heartbeat.is_quiet(now) => {
                    if let Some(stamp) = heartbeat.ping(now) {
                        out.send(peer, &Reply::Ping { stamp });
                    }
                }
                _ => {}
            }
        }
        for peer in late {
            self.send_away(peer, Refusal::NotSeated, now, out);
        }
        let lost = |peer| Some((peer, self.close(peer, out)?));
        gone.into_iter().filter_map(lost).collect()
    }

    pub fn close(&mut self, peer: Peer, out: &mut Outbox) -> Option<M> {
        out.push(Output::Close(peer));
        self.forget(peer)
    }

    pub fn forget(&mut self, peer: Peer) -> Option<M> {
        self.connections.remove(&peer)?.member()
    }

    /// Forgets every connection, and gives their peers.
    pub fn clear(&mut self) -> impl Iterator<Item = Peer> + use<M> {
        std::mem::take(&mut self.connections).into_keys()
    }

    pub fn members(&self) -> impl Iterator<Item = (Peer, M)> {
        (self.connections.iter()).filter_map(|(&peer, c)| Some((peer, c.member()?)))
    }

    pub fn origin(&self, peer: Peer) -> Origin {
        self.connections
            .get(&peer)
            .map_or_else(Origin::default, |c| c.origin)
    }

    /// A hello that was held up on an abandoned connection must not oust the one after it.
    pub fn is_newer(&self, peer: Peer, than: Peer) -> bool {
        let number = |peer| self.connections.get(&peer).map(|c| c.number);
        number(peer) > number(than)
    }

    /// The delay of the slowest member.
    pub fn latency(&self, now: Duration, is_counted: impl Fn(Peer) -> bool) -> Option<Duration> {
        let counted =
            (self.connections.iter()).filter(|c| c.1.member().is_some() && is_counted(*c.0));
        counted.map(|(_, c)| c.heartbeat.latency(now)).max()
    }

    fn set_stage(&mut self, peer: Peer, stage: Stage<M>) {
        if let Some(connection) = self.connections.get_mut(&peer) {
            connection.stage = stage;
        }
    }
}

/// `step` is that of a move that is refused.
pub(crate) fn refuse(peer: Peer, reason: Refusal, step: Option<u64>, out: &mut Outbox) {
    send_refusal(peer, (reason, reason.to_string()), step, None, out);
}

fn send_refusal(
    peer: Peer,
    (reason, text): (Refusal, String),
    step: Option<u64>,
    game: Option<GameName>,
    out: &mut Outbox,
) {
    let refused = Reply::Refused {
        reason,
        text,
        step,
        game,
    };
    out.send(peer, &refused);
    out.push(Output::PeerRefused(reason));
}
