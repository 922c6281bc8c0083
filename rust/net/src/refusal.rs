use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Why a host refused a message. The sentences are fixed, so that they can be translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The join code is not the table's.
    #[error("That is not the join code")]
    WrongCode,
    /// The code was not looked at, as too many wrong ones came before it.
    #[error("Too many wrong codes were tried. Wait a little, then try again")]
    TooManyTries,
    /// The guest speaks another [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    #[error("The host has another version of the game")]
    WrongVersion,
    /// Both seats belong to others.
    #[error("The table already has two players")]
    TableFull,
    /// The connection has no seat, and did not ask for one first or in time.
    #[error("Join the table first")]
    NotSeated,
    /// A newer connection has shown this seat's token.
    #[error("Your seat was taken up from somewhere else")]
    Replaced,
    /// The move is for the seat that is not the sender's.
    #[error("That is not your seat")]
    OtherSeat,
    /// The other seat is to move.
    #[error("It is not your turn")]
    OutOfTurn,
    /// The rules do not allow the move.
    #[error("The rules do not allow that move")]
    IllegalMove,
    /// The message answers another position than the present one, as a repeated move does.
    #[error("The table has moved on")]
    Stale,
    /// The message makes no sense at this point.
    #[error("That cannot be done now")]
    NotNow,
    /// The message is not one of the protocol's.
    #[error("The message cannot be understood")]
    Garbage,
    /// The message is over [`LARGEST_MESSAGE`](crate::LARGEST_MESSAGE).
    #[error("The message is over the limit of 16 KB")]
    TooLarge,
    /// More than 50 messages came within a second, apart from those that advance the match.
    #[error("More than 50 messages came in one second")]
    TooFast,
    /// The guest has another game than the table, or another version of it.
    #[error("The table plays another game")]
    OtherGame,
    /// As [`Refusal::TableFull`], at a table of any size.
    #[error("The table has no free seat")]
    #[serde(rename(serialize = "table_full"))]
    NoSeat,
    /// Somebody else has that seat.
    #[error("That seat is taken")]
    SeatTaken,
    /// The game cannot be played by as many as were asked for.
    #[error("The game is not for that many players")]
    SeatCount,
    /// The table that a guest comes back to has been cleared away.
    #[error("That table has closed")]
    TableGone,
    /// The server has all the tables that it may, in all or for this address.
    #[error("The server has no room for another table")]
    TooManyTables,
    /// The same for connections, or for one table's spectators.
    #[error("The server has no room for another player")]
    TooManyConnections,
    /// As [`Refusal::TooLarge`], for [`LARGEST_REQUEST`](crate::LARGEST_REQUEST).
    #[error("The message is over the limit of 4 KB")]
    #[serde(rename(serialize = "too_large"))]
    RequestTooLarge,
    /// A reason that this version does not know.
    #[error("The host refused")]
    #[serde(other)]
    Unknown,
}

/// Why a guest gave up, in fixed sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Failure {
    /// Nothing answered.
    #[error("No host answers at that address")]
    Unreachable,
    /// Something answered, but not as a host does.
    #[error("The host's answers make no sense")]
    Nonsense,
    /// The host closed the table before a match began.
    #[error("The host closed the table")]
    Closed,
    /// The game's rules went wrong at the host.
    #[error("The game has stopped, because its rules went wrong")]
    RulesFailed,
    /// The host said no.
    #[error(transparent)]
    Refused(Refusal),
}
