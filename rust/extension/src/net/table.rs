//! `NetworkTable`: what scripts and the inspector see of it.

use baize_net::{Endpoint, Report, SaveSlots, random_code};
use baize_store::Store;
use baize_tricks::{Record, Seat};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::frame::Showing;
use super::opening::entropy;
use super::session::NetSession;
use crate::enums::script_enum;
use crate::link::Link;
use crate::manager::Manager;
use crate::save_file::{finish_save, system_path};
use crate::ticker::{Ticker, Ticking};
use crate::tricks::TrickRules;
use crate::{plain_data, script};

script_enum! {
    Status: Some("NetworkTable.Status"), "STATUS_" {
        OFFLINE = 0, "Offline";
        CONNECTING = 1, "Connecting";
        WAITING = 2, "Waiting";
        PLAYING = 3, "Playing";
        RECONNECTING = 4, "Reconnecting";
        OPPONENT_AWAY = 5, "Opponent Away";
        OPPONENT_LEFT = 6, "Opponent Left";
        AGAINST_AI = 7, "Against AI";
    }
}

script_enum! {
    Transport: Some("NetworkTable.Transport"), "TRANSPORT_" {
        ENET = 0, "ENet";
        WEBSOCKET = 1, "WebSocket";
    }
}

/// Plays a [Manager]'s trick game against somebody on another machine.
///
/// One side calls [method host] and the other [method join]; or both join a third that has called [method serve]. The host is the referee: it shuffles from the system's entropy, checks every move, and sends each seat only what that seat may see. A lost connection is mended by itself, and a match outlives a restart of either side.
///
/// It sets the manager's `viewing_seat` and `rules`, and runs the other seat, so take away any [AiPlayer] that is not meant to play for this side. It uses its own [MultiplayerPeer] and no RPCs, and leaves [member Node.multiplayer] alone. ENet traffic is not encrypted.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeNetworkTable))]
pub struct NetworkTable {
    /// The table that shows the match. A host plays by its `rules`. [method serve] needs none.
    #[export]
    pub(super) manager: Link<Manager>,
    /// What the opponent sees this player called. It is cut to one line of 20 characters.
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
    /// Where matches and tokens are saved. Empty saves nothing, so a restart loses the seat.
    #[export]
    #[init(val = "user://network".into())]
    pub(super) save_folder: GString,

    /// The code that a host asks for, or that a guest gives. It starts as one from [method make_join_code]. Case, spaces and hyphens do not count. A host with an empty one lets anyone join.
    #[var]
    #[init(val = Self::make_join_code())]
    pub(super) join_code: GString,
    /// Makes the peer for a transport of your own: `func(address: String, port: int, hosting: bool) -> MultiplayerPeer`. A guest calls it again for each attempt to connect. Return null if the peer cannot be opened. It takes the place of [member transport].
    #[var]
    #[init(val = Callable::invalid())]
    pub(super) peer_factory: Callable,

    /// `STATUS_OFFLINE`; `STATUS_CONNECTING`, before a guest has a seat; `STATUS_WAITING`, while a seat is empty; `STATUS_PLAYING`; `STATUS_RECONNECTING`, while a guest has lost its host; `STATUS_OPPONENT_AWAY`, while the opponent's seat is kept for them; `STATUS_OPPONENT_LEFT`, for good; or `STATUS_AGAINST_AI`. Read-only.
    #[var(get, no_set)]
    pub(super) status: Status,
    /// This player's seat, or -1 for a server and before there is one. A hosting player has seat 0. Read-only.
    #[var(no_set)]
    #[init(val = -1)]
    pub(super) seat: i64,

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
    /// [member seat], a player's name, or who is ready changed.
    #[signal]
    fn players_changed();
    /// The table could not be opened or joined, or its seat was taken up elsewhere, and it is now offline. `message` is a translated sentence for the player.
    #[signal]
    fn failed(message: GString);
    /// A match began or was taken up, as after a rematch or a restart.
    #[signal]
    fn match_started();
    /// The match has been decided, with the `scores` that [signal Manager.match_over] gives and each seat's `tricks`. The cards may have yet to follow, so tell the player with that signal. This one also comes on a server.
    #[signal]
    fn match_decided(scores: PackedInt32Array, tricks: PackedInt32Array);
    /// This host refused a peer's message. `details` is an English sentence for a log.
    #[signal]
    fn peer_refused(details: GString);
    /// The save could not be written, or a damaged one was kept aside. Play goes on. `message` and `details` are as in [SaveStore].
    #[signal]
    fn save_failed(message: GString, details: GString);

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
        let rules = manager.bind().trick_rules();
        Self::open_host(&this, port, rules, false)
    }

    /// Like [method host], but only referees, for two players who both join. Null `rules` are Grid Trumps.
    #[func(gd_self)]
    fn serve(this: Gd<Self>, port: i64, rules: Option<Gd<TrickRules>>) -> bool {
        Self::open_host(&this, port, rules, true)
    }

    /// Asks the host for a seat, or for this player's old one. `address` is a name, an IP address, or a whole `ws://` or `wss://` URL. [signal failed] follows within seconds if there is no seat to be had. Returns false if that is clear at once.
    #[func(gd_self)]
    fn join(this: Gd<Self>, address: GString, port: i64) -> bool {
        Self::needed_manager(&this).is_some() && Self::open_guest(&this, &address, port)
    }

    /// Five random letters and digits, for [member join_code].
    #[func]
    fn make_join_code() -> GString {
        GString::from(&random_code(&mut entropy()))
    }

    /// Whether [method resume] has a match to take up in [member save_folder]. The node need not be in the tree.
    #[func]
    fn can_resume(&self) -> bool {
        save_slots(&self.save_folder).is_some_and(|slots| slots.unfinished().is_some())
    }

    /// Takes up this player's latest unfinished match, as its host or its guest, with its address and transport. Returns false, after [signal failed], if it cannot.
    #[func(gd_self)]
    fn resume(this: Gd<Self>) -> bool {
        Self::needed_manager(&this).is_some() && Self::open_save(&this)
    }

    /// Agrees to the next round or, after the match, to a rematch. It is dealt once both players have. With the manager's `auto_advance`, rounds need no call. Returns false unless a round is over and this player had yet to agree.
    #[func]
    fn declare_ready(&mut self) -> bool {
        self.endpoint()
            .is_some_and(|endpoint| endpoint.declare_ready())
    }

    /// Has the AI play for an opponent who is away or has left. One who comes back gets the seat again. If it is the host that is lost, the match goes on at this machine alone, and the cards that this player has not seen are dealt afresh. Returns false while the opponent is here.
    #[func]
    fn let_ai_take_over(&mut self) -> bool {
        self.endpoint()
            .is_some_and(|endpoint| endpoint.let_ai_take_over())
    }

    /// Gives up the match for good: it tells the other side, erases the save and clears the table.
    #[func(gd_self)]
    fn leave(this: Gd<Self>) {
        Self::end(&this, NetSession::leave);
    }

    /// Drops the connection and clears the table, but keeps the save for [method resume]. Freeing this node does the same.
    #[func(gd_self)]
    fn close(this: Gd<Self>) {
        Self::end(&this, |_| ());
    }

    /// The name of the player in `seat`, which may be empty. It is the other side's text: never use it as BBCode or a path.
    #[func]
    fn get_seat_name(&self, seat: i64) -> GString {
        self.about(seat, |report, seat| plain_data::text(&report.names[seat]))
    }

    /// Whether the player in `seat` has agreed to the next round or to a rematch.
    #[func]
    fn is_seat_ready(&self, seat: i64) -> bool {
        self.about(seat, |report, seat| report.ready[seat])
    }

    /// The seconds that a message takes there and back, which grow while the other side is silent, or -1 with no connection.
    #[func]
    fn get_latency(&self) -> f64 {
        let latency = self.report.as_ref().and_then(|report| report.latency);
        latency.map_or(-1.0, |latency| latency.as_secs_f64())
    }

    /// Writes the match as a record that `baize replay` reads, and waits for the disk. It holds every hidden card. Returns false on a guest, before the first deal, and after [signal save_failed].
    #[func(gd_self)]
    fn save_match(mut this: Gd<Self>, path: GString) -> bool {
        let Some(record) = this.bind_mut().endpoint().and_then(|host| host.record()) else {
            return false;
        };
        let store = Store::new(system_path(&path), Record::format());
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
    fn endpoint(&mut self) -> Option<&mut dyn Endpoint> {
        Some(self.session.as_mut()?.endpoint.as_mut())
    }

    fn about<T: Default>(&self, seat: i64, read: impl FnOnce(&Report, Seat) -> T) -> T {
        let seat = u8::try_from(seat)
            .ok()
            .and_then(|seat| seat.try_into().ok());
        let known = self.report.as_ref().zip(seat);
        known
            .map(|(report, seat)| read(report, seat))
            .unwrap_or_default()
    }

    fn needed_manager(this: &Gd<Self>) -> Option<Gd<Manager>> {
        let manager = this.bind().manager.get();
        let problem = match &manager {
            None => "has no manager to play at",
            Some(manager) if manager.bind().has_game() => {
                "plays only the two-seat trick games, and its manager has a game of its own"
            }
            Some(_) => return manager,
        };
        godot_error!("{} {problem}.", script::describe(this));
        None
    }
}

pub(super) fn save_slots(folder: &GString) -> Option<SaveSlots> {
    (!folder.is_empty()).then(|| SaveSlots::new(system_path(folder)))
}
