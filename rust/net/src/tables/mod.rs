//! Protocol 2: any game, up to eight seats, spectators, and any number of tables on one server.

mod bots;
mod client;
mod clocks;
mod joining;
mod limits;
mod message;
mod offering;
mod play;
mod playing_server;
mod saving;
mod server;
mod settings;
mod table;
mod telling;
mod ticket;

pub use self::client::Client;
pub use self::message::{Closing, Emote, LARGEST_REPLY, LARGEST_REQUEST, Want};
pub use self::offering::{Offering, Setting, TrickOffering};
pub use self::playing_server::PlayingServer;
pub use self::server::{Counts, Server, TableNews};
pub use self::settings::ServerSettings;
pub use self::ticket::SeatTicket;
