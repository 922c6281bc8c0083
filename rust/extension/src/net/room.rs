//! What a player can do at a table with a waiting room.

use baize_game::Seat;
use baize_net::{Action, Emote, Want};
use godot::prelude::*;

use super::opening_tables::Chosen;
use super::{NetworkTable, SeatPresence, TableEmote};

#[godot_api(secondary)]
impl NetworkTable {
    /// Like [method join], but only to watch the table with [member join_code]. A spectator sees what is public, from the manager's `viewing_seat`.
    #[func(gd_self)]
    fn join_as_spectator(this: Gd<Self>, address: GString, port: i64) -> bool {
        Self::call_server(&this, &address, port, Want::Watch)
    }

    /// Like [method join], but has a server of many tables open a new one, with the manager's `seats`. Once [member status] is `STATUS_WAITING`, [member join_code] is the code to pass on. Nobody can join without it.
    #[func(gd_self)]
    fn join_new_table(this: Gd<Self>, address: GString, port: i64) -> bool {
        Self::call_server(&this, &address, port, Want::New)
    }

    /// Asks for an empty seat, or with -1 to only watch. Returns false during a match. If somebody else was quicker, the manager emits `move_refused`.
    #[func]
    fn choose_seat(&mut self, seat: i64) -> bool {
        (seat == -1 || Seat::new(seat).is_some()) && self.act(Action::Sit(Seat::new(seat)))
    }

    /// Takes this player's seat back from the bot that the turn clock gave it to. Returns false unless a bot has it.
    #[func]
    fn reclaim_seat(&mut self) -> bool {
        self.act(Action::Return)
    }

    /// Shows the table one of `TABLE_EMOTE_HELLO`, `TABLE_EMOTE_WELL_PLAYED`, `TABLE_EMOTE_OOPS`, `TABLE_EMOTE_THANKS`, `TABLE_EMOTE_ONE_MOMENT` and `TABLE_EMOTE_GOOD_GAME`, through [signal emote_shown]. The host drops one that comes within two seconds of the last. Returns false without a seat or a connection.
    #[func]
    fn send_emote(&mut self, emote: TableEmote) -> bool {
        let emote = usize::try_from(emote.0)
            .ok()
            .and_then(|at| Emote::ALL.get(at));
        emote.is_some_and(|&emote| self.act(Action::Emote(emote)))
    }

    /// How many seats the table has, or 0 before that is known.
    #[func]
    fn get_seat_count(&self) -> i64 {
        self.report.as_ref().map_or(0, |it| it.players.len() as i64)
    }

    /// Who plays a seat now: `SEAT_PRESENCE_EMPTY`; `SEAT_PRESENCE_HERE`; `SEAT_PRESENCE_AWAY`, while its player's connection is lost; `SEAT_PRESENCE_STAND_IN`, while a bot plays for them; `SEAT_PRESENCE_BOT`, if it is a bot's own; or, without a waiting room, `SEAT_PRESENCE_LEFT`.
    #[func]
    fn get_seat_presence(&self, seat: i64) -> SeatPresence {
        SeatPresence(self.player(seat).map_or(0, |it| it.presence as i64))
    }

    /// How many are watching.
    #[func]
    fn get_spectator_count(&self) -> i64 {
        self.report
            .as_ref()
            .map_or(0, |it| it.spectators.min(999) as i64)
    }

    /// The seconds left on this player's turn clock, or -1 if it is not running.
    #[func]
    fn get_turn_time_left(&self) -> f64 {
        let left = self.report.as_ref().and_then(|report| report.clock);
        left.map_or(-1.0, |left| left.as_secs_f64())
    }
}

impl NetworkTable {
    fn call_server(this: &Gd<Self>, address: &GString, port: i64, want: Want) -> bool {
        let game = Self::needed_manager(this).map(|manager| Chosen::by(&manager));
        game.is_some_and(|game| Self::open_client(this, address, port, &game, want))
    }
}
