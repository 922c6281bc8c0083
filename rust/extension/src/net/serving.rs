//! `NetworkTable` as a server of any game.

use std::time::Duration;

use baize_game::Level;
use baize_net::ServerSettings;
use godot::prelude::*;

use super::NetworkTable;
use super::opening_tables::Chosen;
use crate::{plain_data, script};

/// No wait is longer, so that none overflows.
const LONGEST_SECONDS: f32 = 1e8;

#[godot_api(secondary)]
impl NetworkTable {
    /// Referees one table of a [BaizeGame] or of [TrickRules], with a waiting room and the code [member join_code]. It has the nearest number of `seats` that the game allows, and is laid again whenever its players have gone. Returns false, after [signal failed], if it cannot.
    #[func(gd_self)]
    fn serve_one_table(
        this: Gd<Self>,
        port: i64,
        game: Option<Gd<Resource>>,
        #[opt(default = 4)] seats: i64,
    ) -> bool {
        Self::serve_games(&this, port, vec![game], seats, false)
    }

    /// Like [method serve_one_table], but players open as many tables as they need, of any of the `games`. Those that were saved on this port go on. Headless, it needs no manager and no other node.
    #[func(gd_self)]
    fn serve_many_tables(
        this: Gd<Self>,
        port: i64,
        games: VarArray,
        #[opt(default = 4)] seats: i64,
    ) -> bool {
        let games = games.iter_shared().map(|game| game.try_to().ok());
        Self::serve_games(&this, port, games.collect(), seats, true)
    }

    /// How busy this referee is, if its tables have waiting rooms, and otherwise nothing: its `tables`, those `playing` a match, its `connections` and the `spectators` among them, the `moves` and `matches` since it opened, and whether it is `saving`.
    #[func]
    fn get_server_counts(&self) -> VarDictionary {
        let counts = self.session.as_ref().and_then(|it| it.endpoint.counts());
        let counts = serde_json::to_value(counts).unwrap_or_default();
        counts
            .as_object()
            .map(plain_data::dictionary)
            .unwrap_or_default()
    }
}

impl NetworkTable {
    fn serve_games(
        this: &Gd<Self>,
        port: i64,
        games: Vec<Option<Gd<Resource>>>,
        seats: i64,
        is_for_many: bool,
    ) -> bool {
        let chosen = |game: Option<Gd<Resource>>| match game?.try_cast() {
            Ok(game) => Some(Chosen::Game(game, seats)),
            Err(other) => Some(Chosen::Tricks(Some(other.try_cast().ok()?))),
        };
        let Some(games) = games.into_iter().map(chosen).collect::<Option<Vec<_>>>() else {
            godot_error!(
                "{} can serve only a BaizeGame or TrickRules.",
                script::describe(this)
            );
            return false;
        };
        Self::open_server(this, port, &games, is_for_many)
    }

    pub(super) fn server_settings(&self) -> ServerSettings {
        let time = |seconds: f32| {
            Duration::try_from_secs_f32(seconds.min(LONGEST_SECONDS)).unwrap_or_default()
        };
        let count = |count: i64| count.try_into().unwrap_or(0);
        let prefix = self.server_code_prefix.to_string();
        ServerSettings {
            only_table: None,
            code_prefix: prefix
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .take(8)
                .collect(),
            bots: count(self.table_bot_count),
            bot_level: self.table_bot_level.to_game().unwrap_or(Level::Classic),
            bot_delay: time(self.table_bot_delay),
            turn_clock: Some(time(self.turn_clock_seconds)).filter(|it| !it.is_zero()),
            grace: time(self.reconnect_grace_seconds),
            kept_for: time(self.server_keep_seconds.max(1.0)),
            most_tables: count(self.server_table_limit),
            most_connections: count(self.server_connection_limit),
            most_per_address: count(self.server_address_limit),
        }
    }
}
