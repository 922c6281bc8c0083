//! `NetworkTable`: what scripts and the inspector see of it.

use baize_net::{Action, Player, Report, SaveSlots, Want, random_code};
use baize_store::Store;
use godot::classes::X509Certificate;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::opening::entropy;
use super::opening_tables::Chosen;
use super::session::NetSession;
use super::showing::Showing;
use super::{Status, TableEmote, Transport};
use crate::link::Link;
use crate::manager::{Level, Manager};
use crate::save_file::{finish_save, system_path};
use crate::ticker::{Ticker, Ticking};
use crate::tricks::TrickRules;
use crate::{plain_data, script};

/// Plays a [Manager]'s game with people on other machines, or serves many tables.
///
/// One side calls [method host] and the others [method join]; or all join a server, which has called [method serve], [method serve_one_table] or [method serve_many_tables]. The host is the referee: it shuffles from the system's entropy, checks every move, and sends each seat only what that seat may see. A lost connection is mended by itself, and a match outlives a restart of any side.
///
/// A [BaizeGame] has a waiting room, in which people [method choose_seat] and [method declare_ready], and bots take the seats that are left. A two-seat trick game begins as soon as both are there, unless it [member uses_waiting_room].
///
/// It sets the manager's `viewing_seat`, and its `rules` or its game's options and `seats`, and runs the other seats, so take away any [AiPlayer] that is not meant to play for this side. It uses its own [MultiplayerPeer] and no RPCs, and leaves [member Node.multiplayer] alone. ENet traffic is not encrypted.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeNetworkTable))]
pub struct NetworkTable {
    /// The table that shows the match. A host plays its `game` or its `rules`. A server needs none.
    #[export]
    pub(super) manager: Link<Manager>,
    /// What the others see this player called. It is cut to one line of 20 characters.
    #[export]
    pub(super) player_name: GString,
    /// `TRANSPORT_ENET` runs over UDP and `TRANSPORT_WEBSOCKET` over TCP. A browser always uses WebSocket, and cannot host.
    #[export]
    #[var(get)]
    pub(super) transport: Transport,
    /// The IP address that a host listens on. `*` is all of this machine's.
    #[export]
    #[init(val = "*".into())]
    pub(super) bind_address: GString,
    /// For a `wss://` server with a certificate of your own making: that certificate, or its issuer's. Empty trusts the usual authorities. A browser decides by itself.
    #[export]
    pub(super) trusted_tls_certificate: Option<Gd<X509Certificate>>,
    /// Where matches and tokens are saved. Empty saves nothing, so a restart loses the seat.
    #[export]
    #[init(val = "user://network".into())]
    pub(super) save_folder: GString,

    /// Whether a two-seat trick game is played as a [BaizeGame] always is: with a waiting room, spectators, a turn clock and emotes. Host and guests must agree on it, and a guest made with Baize 0.1.0 cannot join such a table.
    #[export_group(name = "Waiting Room")]
    #[export]
    pub(super) uses_waiting_room: bool,
    /// So many of a table's last seats are kept for bots. Any other that is empty when the match begins gets one too. Like all the settings below, it counts on the side that referees, from when it opens its port.
    #[export(range = (0.0, 7.0, 1.0))]
    pub(super) table_bot_count: i64,
    /// How well those bots play, as in [member AiPlayer.level].
    #[export]
    #[var(get)]
    #[init(val = Level::CLASSIC)]
    pub(super) table_bot_level: Level,
    /// The least time that one takes over a move.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 0.6)]
    pub(super) table_bot_delay: f32,
    /// How long a person may take over a move, before a bot has their seat until they [method reclaim_seat]. It also ends the wait for the next round. 0 is no limit.
    #[export(range = (0.0, 300.0, 1.0, or_greater, suffix = "s"))]
    pub(super) turn_clock_seconds: f32,
    /// How long a lost connection is waited for, before a bot has the seat until its player is back.
    #[export(range = (0.0, 300.0, 1.0, or_greater, suffix = "s"))]
    #[init(val = 15.0)]
    pub(super) reconnect_grace_seconds: f32,

    /// The most tables that [method serve_many_tables] has at once.
    #[export_group(name = "Server", prefix = "server_")]
    #[export(range = (1.0, 1000.0, 1.0, or_greater))]
    #[init(val = 500)]
    pub(super) server_table_limit: i64,
    /// The most players and spectators. One who has a seat always gets back in. ENet cannot carry more than 4,095.
    #[export(range = (1.0, 4000.0, 1.0, or_greater))]
    #[init(val = 3000)]
    pub(super) server_connection_limit: i64,
    /// The most connections from one IP address, and the most tables that it may have opened. The machine's own address has no such limit.
    #[export(range = (1.0, 1000.0, 1.0, or_greater))]
    #[init(val = 32)]
    pub(super) server_address_limit: i64,
    /// How long an unfinished match is kept once none of its players is connected. A table at which nobody does anything is kept three times as long.
    #[export(range = (1.0, 3600.0, 1.0, or_greater, suffix = "s"))]
    #[init(val = 600.0)]
    pub(super) server_keep_seconds: f32,
    /// Up to eight letters or digits that its tables' codes begin with, so that a proxy can tell which server has one.
    #[export]
    pub(super) server_code_prefix: GString,
    /// Whether a guest's address is taken from the `from` that a proxy adds to the WebSocket's URL. Turn it on only if nobody but the proxy can reach the port.
    #[export]
    pub(super) server_behind_proxy: bool,
    /// Whether SIGTERM and Ctrl+C make it emit [signal server_stopping], write what is unsaved, [method close], and quit the scene tree.
    #[export]
    pub(super) server_quits_on_signal: bool,

    /// The code that a host asks for, or that a guest gives. It starts as one from [method make_join_code]. Case, spaces and hyphens do not count. A host with an empty one lets anyone join, and a guest with an empty one asks a server for any open table. With a waiting room it becomes the code of the table that was joined.
    #[var]
    #[init(val = Self::make_join_code())]
    pub(super) join_code: GString,
    /// Makes the peer for a transport of your own: `func(address: String, port: int, hosting: bool) -> MultiplayerPeer`. A guest calls it again for each attempt to connect, and a host whose peer has closed once a second. Return null if the peer cannot be opened. It takes the place of [member transport].
    #[var]
    #[init(val = Callable::invalid())]
    pub(super) peer_factory: Callable,

    /// `STATUS_OFFLINE`; `STATUS_CONNECTING`, before a guest has a seat; `STATUS_WAITING`, until the match begins; `STATUS_PLAYING`; `STATUS_RECONNECTING`, while a guest has lost its host; `STATUS_OPPONENT_AWAY`, while an opponent's seat is kept for them; `STATUS_OPPONENT_LEFT`, for good; or `STATUS_AGAINST_AI`. With a waiting room, `STATUS_OPPONENT_LEFT` means that the table has closed, and `STATUS_AGAINST_AI` does not occur. Read-only.
    #[var(get, no_set)]
    pub(super) status: Status,
    /// This player's seat, or -1 for a server, for a spectator and before there is one. A hosting player starts in seat 0. Read-only.
    #[var(no_set)]
    #[init(val = -1)]
    pub(super) seat: i64,

    /// After [signal failed], if the host has another game or version: its [member BaizeGame.game_id], the name of its built-in rules, or `baize-tricks` for a trick game. Otherwise empty. It is the other side's text. Read-only.
    #[var(no_set)]
    pub(super) host_game_id: GString,

    /// It is taken out while it works, as a peer may call scripts.
    pub(super) session: Option<NetSession>,
    /// Counts the sessions, so that one which a handler has ended is not put back.
    pub(super) session_number: u64,
    pub(super) report: Option<Report>,
    pub(super) showing: Showing,
    pub(super) ticker: Ticker,
    base: Base<Node>,
}

#[godot_api]
impl NetworkTable {
    /// [member status] changed.
    #[signal]
    fn status_changed(status: Status);
    /// [member seat], a player's name or presence, who is ready, or the number of spectators changed.
    #[signal]
    fn players_changed();
    /// The table could not be opened or joined, or its seat was taken up elsewhere, and it is now offline. `message` is a translated sentence for the player.
    #[signal]
    fn failed(message: GString);
    /// A match began or was taken up, as after a rematch or a restart.
    #[signal]
    fn match_started();
    /// The match has been decided, with the `scores` that [signal Manager.match_over] gives and, in a two-seat trick game, each seat's `tricks`. The cards may have yet to follow, so tell the player with that signal. This one also comes on a server, for each of its tables.
    #[signal]
    fn match_decided(scores: PackedInt32Array, tricks: PackedInt32Array);
    /// This host refused a peer's message. `details` is an English sentence for a log.
    #[signal]
    fn peer_refused(details: GString);
    /// The save could not be written, or a damaged one was kept aside. Play goes on. `message` and `details` are as in [SaveStore].
    #[signal]
    fn save_failed(message: GString, details: GString);
    /// A player at this table, who may be this one, has called [method send_emote].
    #[signal]
    fn emote_shown(seat: i64, emote: TableEmote);
    /// This referee has a new table with a waiting room, or has `resumed` one from its save.
    #[signal]
    fn table_opened(code: GString, game_id: GString, resumed: bool);
    /// It has cleared one away. `reason` is `finished`, `abandoned`, `host_left` or `rules_failed`. For the last, `details` names the hook, and is logged as an error if nothing is connected.
    #[signal]
    fn table_closed(code: GString, reason: GString, details: GString);
    /// See [member server_quits_on_signal].
    #[signal]
    fn server_stopping();

    #[func]
    fn get_table_bot_level(&self) -> Level {
        self.table_bot_level
    }

    #[func]
    fn get_status(&self) -> Status {
        self.status
    }

    #[func]
    fn get_transport(&self) -> Transport {
        self.transport
    }

    /// Opens a table on `port`, with this player in seat 0. If a match was saved on that port under the same [member join_code], it goes on. Returns false, after [signal failed], if the port cannot be opened.
    #[func(gd_self)]
    fn host(this: Gd<Self>, port: i64) -> bool {
        let Some(manager) = Self::needed_manager(&this) else {
            return false;
        };
        let (game, rules) = (this.bind().room_game(), manager.bind().trick_rules());
        match game {
            Some(game) => Self::open_table(&this, port, &game),
            None => Self::open_host(&this, port, rules, false),
        }
    }

    /// Like [method host], but only referees, for two players of a trick game who both join. It has no waiting room. Null `rules` are Grid Trumps.
    #[func(gd_self)]
    fn serve(this: Gd<Self>, port: i64, rules: Option<Gd<TrickRules>>) -> bool {
        Self::open_host(&this, port, rules, true)
    }

    /// Asks the host for a seat, or for this player's old one. `address` is a name, an IP address, or a whole `ws://` or `wss://` URL. [signal failed] follows within seconds if there is no seat to be had. Returns false if that is clear at once.
    #[func(gd_self)]
    fn join(this: Gd<Self>, address: GString, port: i64) -> bool {
        let game = Self::needed_manager(&this).map(|_| this.bind().room_game());
        game.is_some_and(|game| match game {
            Some(game) => Self::open_client(&this, &address, port, &game, Want::Seat),
            None => Self::open_guest(&this, &address, port),
        })
    }

    /// Five random letters and digits, for [member join_code].
    #[func]
    fn make_join_code() -> GString {
        GString::from(&random_code(&mut entropy()))
    }

    /// Whether [method resume] has a match to take up in [member save_folder]: with a waiting room, one of the manager's game. The node need not be in the tree.
    #[func(gd_self)]
    fn can_resume(this: Gd<Self>) -> bool {
        let (game, slots) = (
            this.bind().room_game(),
            save_slots(&this.bind().save_folder),
        );
        let slot = slots.and_then(|slots| match game {
            Some(game) => slots.unfinished_seat(&game.name().id),
            None => slots.unfinished(),
        });
        slot.is_some()
    }

    /// Takes up this player's latest unfinished match, as its host or its guest, with its address and transport. Returns false, after [signal failed], if it cannot.
    #[func(gd_self)]
    fn resume(this: Gd<Self>) -> bool {
        let game = Self::needed_manager(&this).map(|_| this.bind().room_game());
        game.is_some_and(|game| match game {
            Some(game) => Self::open_seat(&this, &game),
            None => Self::open_save(&this),
        })
    }

    /// Agrees to begin, to the next round or, after the match, to a rematch. It is dealt once every person has. With the manager's `auto_advance`, rounds need no call, and nor does a waiting room whose seats are all taken. Returns false during a round, and if this player has agreed already.
    #[func]
    fn declare_ready(&mut self) -> bool {
        self.act(Action::Ready)
    }

    /// Has the AI play for an opponent who is away or has left. One who comes back gets the seat again. If it is the host that is lost, the match goes on at this machine alone, and the cards that this player has not seen are dealt afresh. Returns false while the opponent is here, and with a waiting room, where bots stand in by themselves.
    #[func]
    fn let_ai_take_over(&mut self) -> bool {
        self.act(Action::LetAiTakeOver)
    }

    /// Gives up the match for good: it tells the other side, erases the save and clears the table. A server closes all its tables.
    #[func(gd_self)]
    fn leave(this: Gd<Self>) {
        Self::end(&this, NetSession::leave);
    }

    /// Drops the connection and clears the table, but keeps the save for [method resume]. Freeing this node does the same.
    #[func(gd_self)]
    fn close(this: Gd<Self>) {
        Self::end(&this, NetSession::settle);
    }

    /// The name of the player in `seat`, which may be empty. It is the other side's text: never use it as BBCode or a path.
    #[func]
    fn get_seat_name(&self, seat: i64) -> GString {
        plain_data::text(self.player(seat).map_or("", |player| &player.name))
    }

    /// Whether the player in `seat` has agreed to begin, to the next round or to a rematch.
    #[func]
    fn is_seat_ready(&self, seat: i64) -> bool {
        self.player(seat).is_some_and(|player| player.ready)
    }

    /// The seconds that a message takes there and back, which grow while the other side is silent, or -1 with no connection.
    #[func]
    fn get_latency(&self) -> f64 {
        let latency = self.report.as_ref().and_then(|report| report.latency);
        latency.map_or(-1.0, |latency| latency.as_secs_f64())
    }

    /// Writes the match as a record that `baize replay` reads, and waits for the disk. It holds every hidden card. A server of many tables writes the one that was last decided. Returns false on a guest, before the first deal, and after [signal save_failed].
    #[func(gd_self)]
    fn save_match(this: Gd<Self>, path: GString) -> bool {
        let Some(record) = (this.bind().session.as_ref()).and_then(|it| it.endpoint.record())
        else {
            return false;
        };
        let store = Store::new(system_path(&path), record.format());
        let (message, details) = finish_save(&store, store.export(&record).wait());
        if !message.is_empty() {
            Self::report_save(&this, &message, &details);
        }
        message.is_empty()
    }
}

#[godot_api]
impl INode for NetworkTable {
    fn on_notification(&mut self, what: NodeNotification) {
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unset = self.manager.in_scene().is_none();
        let warning = unset.then_some("Assign the manager to play at, unless this only serves.");
        warning.into_iter().map(GString::from).collect()
    }
}

impl NetworkTable {
    pub(super) fn act(&mut self, action: Action<'_>) -> bool {
        (self.session.as_mut()).is_some_and(|session| session.endpoint.act(action))
    }

    pub(super) fn player(&self, seat: i64) -> Option<&Player> {
        self.report
            .as_ref()?
            .players
            .get(usize::try_from(seat).ok()?)
    }

    /// The manager's game, if it is played with a waiting room.
    fn room_game(&self) -> Option<Chosen> {
        let game = Chosen::by(&self.manager.get()?);
        (self.uses_waiting_room || matches!(game, Chosen::Game(..))).then_some(game)
    }

    pub(super) fn needed_manager(this: &Gd<Self>) -> Option<Gd<Manager>> {
        let manager = this.bind().manager.get();
        if manager.is_none() {
            godot_error!("{} has no manager to play at.", script::describe(this));
        }
        manager
    }
}

pub(super) fn save_slots(folder: &GString) -> Option<SaveSlots> {
    (!folder.is_empty()).then(|| SaveSlots::new(system_path(folder)))
}
