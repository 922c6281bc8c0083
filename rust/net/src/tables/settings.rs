use std::time::Duration;

use baize_game::Level;

/// How a [`Server`](super::Server) runs its tables.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerSettings {
    /// With a code, it has only that table, of its first game, and keeps it open. An empty one lets
    /// anyone join.
    pub only_table: Option<String>,
    /// What the codes that it makes begin with.
    pub code_prefix: String,
    /// So many of each table's last seats are kept for bots.
    pub bots: usize,
    /// How well the bots play.
    pub bot_level: Level,
    /// The least time that a bot takes over a move.
    pub bot_delay: Duration,
    /// How long a person may take over a move before a bot has their seat.
    pub turn_clock: Option<Duration>,
    /// How long a lost connection is waited for before a bot has the seat.
    pub grace: Duration,
    /// How long a match that nobody attends is kept.
    pub kept_for: Duration,
    /// The most tables.
    pub most_tables: usize,
    /// The most players and spectators.
    pub most_connections: usize,
    /// The most connections from one address, and the most tables that it may have opened. It does
    /// not apply to this machine's own.
    pub most_per_address: usize,
}

impl Default for ServerSettings {
    fn default() -> ServerSettings {
        ServerSettings {
            only_table: None,
            code_prefix: String::new(),
            bots: 0,
            bot_level: Level::Classic,
            bot_delay: Duration::from_millis(600),
            turn_clock: None,
            grace: Duration::from_secs(15),
            kept_for: Duration::from_secs(600),
            most_tables: 500,
            most_connections: 3000,
            most_per_address: 32,
        }
    }
}
