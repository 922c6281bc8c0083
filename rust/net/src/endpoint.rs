use std::net::IpAddr;
use std::time::Duration;

use baize_game::Seat;
use baize_presenter::{RemoteView, SavedMatch};
use baize_store::Entry;
use rand::RngCore;
use serde_json::Value;

use crate::{Counts, Emote, Refusal, Report, SavedEndpoint, SeatTicket, Setting, TableNews};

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
    /// A connection opened, from this address if the transport knows it.
    fn connected(&mut self, peer: Peer, address: Option<IpAddr>, now: Duration);

    /// A connection closed.
    fn disconnected(&mut self, peer: Peer, now: Duration);

    /// A message arrived. It may hold anything.
    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration);

    /// Time passed.
    fn tick(&mut self, now: Duration);

    /// Acts for the player at this machine. False if that cannot be done now.
    fn act(&mut self, action: Action<'_>) -> bool;

    /// Gives up the table for good. Send what [`poll`](Endpoint::poll) still has, then hang up.
    fn leave(&mut self);

    /// What has to be written, if anything has changed and the last write is done.
    ///
    /// A host tells nobody of a move until [`saved`](Endpoint::saved), so a crash never takes back
    /// a card that somebody has seen.
    fn take_save(&mut self) -> Option<Unsaved>;

    /// The write is done, or has failed and play is to go on without it.
    fn saved(&mut self, succeeded: bool);

    /// The next thing to do.
    fn poll(&mut self) -> Option<Output>;

    /// How things stand.
    fn report(&self, now: Duration) -> Report;

    /// The whole match, which only a host has. It holds every hidden card. A server of many tables
    /// gives the one that was last decided.
    fn record(&self) -> Option<SavedMatch> {
        None
    }

    /// How busy a host of protocol 2 is.
    fn counts(&self) -> Option<Counts> {
        None
    }

    /// For a guest of protocol 2, what a proxy needs to find its server: the table's code, or else
    /// `new` or `any`.
    fn route(&self) -> Option<&str> {
        None
    }
}

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<'a> {
    /// Makes the move with this name. A view answers it, either way.
    Play(&'a str),
    /// Agrees to begin, to the next round, or to a rematch.
    Ready,
    /// In protocol 1, gives the seat of an opponent who cannot be reached to the AI.
    LetAiTakeOver,
    /// Takes a free seat between matches, or with none only watches.
    Sit(Option<Seat>),
    /// Takes the seat back from the bot that the turn clock gave it to.
    Return,
    /// Shows an emote to the table.
    Emote(Emote),
}

/// What an [`Endpoint`] has to write.
#[derive(Clone, Debug, PartialEq)]
pub enum Unsaved {
    /// Either side of protocol 1.
    Tricks(SavedEndpoint),
    /// A player's hold on a seat in protocol 2.
    Seat(SeatTicket),
    /// Changes to a server's tables, for its journal.
    Tables(Vec<Entry>),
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
    /// Show this trick game to the player at this machine. Some round could have given it.
    Show(Box<baize_tricks::View>),
    /// The views to come are of this game.
    Adopt(Box<Setting>),
    /// What is printed on the game's own card with this number.
    Describe(u32, Value),
    /// Show this to the player at this machine. It is within the limits of a table.
    Present(Box<RemoteView>),
    /// There is no match to show any more.
    Clear,
    /// A seat has shown an emote.
    Emoted(Seat, Emote),
    /// Something has become of the table with this code.
    News(String, TableNews),
    /// The referee refused what the player at this machine asked for.
    MoveRefused(Refusal),
    /// This host refused something that a peer sent.
    PeerRefused(Refusal),
}
