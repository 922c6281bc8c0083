use std::time::Duration;

use baize_tricks::{Move, Record, Seat, Standing, View};
use rand::RngCore;

use crate::{Failure, Refusal, SavedEndpoint};

/// The transport's number for one connection.
pub type Peer = i32;

/// The only peer that a guest has.
pub const HOST: Peer = 1;

/// Where shuffles and tokens come from. Outside tests it must be the system's: a seeded generator
/// can be worked out from the cards that it has dealt.
pub type Entropy = Box<dyn RngCore>;

/// One machine's part in a match. `now` is the time since any fixed moment.
///
/// Each frame, report what the transport saw, call [`tick`](Endpoint::tick), write what
/// [`take_save`](Endpoint::take_save) gives, and carry out all that [`poll`](Endpoint::poll) gives.
pub trait Endpoint {
    /// A connection opened.
    fn connected(&mut self, peer: Peer, now: Duration);

    /// A connection closed.
    fn disconnected(&mut self, peer: Peer, now: Duration);

    /// A message arrived. It may hold anything.
    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration);

    /// Time passed.
    fn tick(&mut self, now: Duration);

    /// Makes a move for the player at this machine. [`Output::Show`] answers it, either way.
    fn play(&mut self, choice: Move);

    /// Agrees to the next round, or to a rematch. False unless a round is over.
    fn declare_ready(&mut self) -> bool;

    /// Gives the seat of an opponent who cannot be reached to the AI. False if there is none.
    fn let_ai_take_over(&mut self) -> bool;

    /// Gives up the table for good. Send what [`poll`](Endpoint::poll) still has, then hang up.
    fn leave(&mut self);

    /// What has to be written, if anything has changed and the last write is done.
    ///
    /// A host tells nobody of a move until [`saved`](Endpoint::saved), so a crash never takes back
    /// a card that somebody has seen.
    fn take_save(&mut self) -> Option<SavedEndpoint>;

    /// The write is done, or has failed and play is to go on without it.
    fn saved(&mut self);

    /// The next thing to do.
    fn poll(&mut self) -> Option<Output>;

    /// How things stand.
    fn report(&self, now: Duration) -> Report;

    /// The whole match, which only a host has. It holds every hidden card.
    fn record(&self) -> Option<Record>;
}

/// Something that an [`Endpoint`] needs done.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Send one message, reliably and in order. Skip it if that connection has closed.
    Send(Peer, Vec<u8>),
    /// Close a connection.
    Close(Peer),
    /// Drop any connection to the host, and open a new one.
    Dial,
    /// Show this to the player at this machine. Some round could have given it.
    Show(Box<View>),
    /// The referee refused the move of the player at this machine.
    MoveRefused(Refusal),
    /// This host refused something that a peer sent.
    PeerRefused(Refusal),
}

/// How things stand at one machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// What the player is waiting for.
    pub status: Status,
    /// The seat of the player at this machine. A server has none.
    pub seat: Option<Seat>,
    /// What players call the game. It may be empty.
    pub title: String,
    /// Each seat's name as plain text. It may be empty.
    pub names: [String; 2],
    /// Who has agreed to the next round or to a rematch.
    pub ready: [bool; 2],
    /// How the match stands, once there is one.
    pub standing: Option<Standing>,
    /// The time there and back on the slowest connection, which grows while that is silent.
    pub latency: Option<Duration>,
}

/// What the player at one machine is waiting for. For a server, either player is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The host has yet to give this guest a seat.
    Connecting,
    /// A seat is still empty.
    Waiting,
    /// Both players are here.
    Playing,
    /// This guest has lost its host, and keeps trying to get back.
    Reconnecting,
    /// The opponent's connection is lost. Their seat is kept.
    OpponentAway,
    /// The opponent, or the host, has left for good.
    OpponentLeft,
    /// The AI plays the opponent's seat.
    AgainstAi,
    /// This guest has given up.
    Failed(Failure),
}
