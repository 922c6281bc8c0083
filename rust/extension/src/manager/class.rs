//! `Manager`: what scripts and the inspector see of it.

use std::rc::Rc;

use baize_game::{PlayError, Seat};
use baize_presenter::Session;
use godot::classes::notify::NodeNotification;
use godot::classes::{Control, Texture2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::kit::Kit;
use super::saving::Saves;
use super::seating::Seating;
use super::show::{Hint, Pace};
use super::table::TableNodes;
use super::zone_pools::ZonePools;
use super::{State, view};
use crate::game::BaizeGame;
use crate::item::{Card, Suit};
use crate::link::Link;
use crate::pool::Grid;
use crate::save_store::Status;
use crate::script;
use crate::skin::{BaizeDeckSkin, deck_texture_warning};
use crate::ticker::{Ticker, Ticking};
use crate::tricks::TrickRules;

/// The properties that the inspector shows only without a `game`, and only with one.
const FOR_TRICKS: [&str; 13] = [
    "rules",
    "deck",
    "play_zone",
    "trump_zone",
    "choice_zone",
    "near_grid",
    "near_bottom_grid",
    "near_hand",
    "near_tricks",
    "far_grid",
    "far_bottom_grid",
    "far_hand",
    "far_tricks",
];
const FOR_GAMES: [&str; 3] = ["seats", "choice_button_box", "card_face_scene"];

/// Runs a card game over the pools assigned to it, as seen from one seat: a [BaizeGame], or a two-seat trick game.
///
/// It makes the cards, deals them, lets people play by drag, fling, tap, keyboard or gamepad, and refuses illegal moves. A seat is a person's unless an [AiPlayer] takes it. A card that the viewing seat may not see has no suit, rank, data or values. A move takes effect at once, and the cards and the signals follow at the table's own pace.
///
/// With a [member game], the inspector lists its zones under Pools, as properties such as `pools/stock` and `pools/hand/1`; to learn them, the editor runs the game's `_setup`. A zone with no pool is not drawn, so a manager with none plays a match with no nodes.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeManager))]
pub struct Manager {
    /// The game for the next [method start_match]. Empty leaves it to [member rules]. Loading a match puts a copy with that match's options here.
    #[export]
    pub(super) game: Option<Gd<BaizeGame>>,
    /// How many seats play the [member game], within its range. Loading a match sets it.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = 2)]
    pub(super) seats: i64,
    /// The trick game for the next [method start_match], if there is no [member game]. Empty plays Grid Trumps. A match that is loaded or joined puts its own rules here.
    #[export]
    pub(super) rules: Option<Gd<TrickRules>>,
    /// The seat that sits at the near pools, and whose hand shows. Seat 0 chooses trump first. If people play several seats, the hand that shows follows the turn.
    #[export(range = (0.0, 7.0, 1.0))]
    pub(super) viewing_seat: i64,
    /// From 0 up, the number that decides the deals and the AIs' choices. At -1 every match is different.
    #[export(range = (-1.0, 9999.0, 1.0, or_greater))]
    #[init(val = -1)]
    pub(super) deal_seed: i64,
    /// A container, such as an HBoxContainer, that it fills with a Button for each choice of the person to move, in order, just before [signal move_choices_changed]. A hint fades the others. Without one, make your own from that signal.
    #[export]
    pub(super) choice_button_box: Link<Control>,
    /// Whether one tap plays a card to a trick, as well as two. In a [member game] one tap always plays a card that has only one use.
    #[export]
    pub(super) plays_on_single_tap: bool,

    /// The cards before they are dealt, and the stock.
    #[export_group(name = "Zones")]
    #[export]
    pub(super) deck: Link<Control>,
    /// Where cards are played. Turn on its `accepts_flings` to let players flick them there.
    #[export]
    pub(super) play_zone: Link<Control>,
    /// Where the trump marker goes. Optional.
    #[export]
    pub(super) trump_zone: Link<Control>,
    /// Where the markers are laid out when a player is to name trump. Empty uses [member play_zone].
    #[export]
    pub(super) choice_zone: Link<Control>,
    /// The viewing seat's open cards. Its rows and columns are set from the rules.
    #[export_subgroup(name = "Near Seat", prefix = "near_")]
    #[export]
    pub(super) near_grid: Link<Grid>,
    /// The face-down cards under [member near_grid]. Put it before that in the tree, and a little to one side.
    #[export]
    pub(super) near_bottom_grid: Link<Grid>,
    /// The viewing seat's hand.
    #[export]
    pub(super) near_hand: Link<Control>,
    /// The tricks that the viewing seat has won.
    #[export]
    pub(super) near_tricks: Link<Control>,
    /// The other seat's open cards, with its front row at the bottom.
    #[export_subgroup(name = "Far Seat", prefix = "far_")]
    #[export]
    pub(super) far_grid: Link<Grid>,
    /// The face-down cards under [member far_grid].
    #[export]
    pub(super) far_bottom_grid: Link<Grid>,
    /// The other seat's hand.
    #[export]
    pub(super) far_hand: Link<Control>,
    /// The tricks that the other seat has won.
    #[export]
    pub(super) far_tricks: Link<Control>,

    /// Whether it starts a match on its first frame, unless one has been started already.
    #[export_group(name = "Pace")]
    #[export]
    #[init(val = true)]
    pub(super) auto_start: bool,
    /// Whether the next round follows after a pause. If not, call [method next_round].
    #[export]
    #[init(val = true)]
    pub(super) auto_advance: bool,
    /// Multiplies every pause of the table and of its AIs. 0 skips them.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub(super) wait_scale: f32,

    /// The cards' `back_texture`, from the next [method start_match].
    #[export_group(name = "Cards")]
    #[export]
    pub(super) back_texture: Option<Gd<Texture2D>>,
    /// The cards' `deck_skin`. They and a [Grid]'s cells take its size, unless they have been given another.
    #[export]
    pub(super) deck_skin: Option<Gd<BaizeDeckSkin>>,
    /// The cards' `deck_texture`, from the next [method start_match].
    #[export]
    pub(super) deck_texture: Option<Gd<Texture2D>>,
    /// The cards' `size`, from the next [method start_match].
    #[export]
    #[init(val = Vector2::new(100.0, 140.0))]
    pub(super) card_size: Vector2,
    /// The `face_scene` of the cards that have data. Its root's `initialize(data)` gets that, and `show_values(values)` gets the card's own values whenever they change. Empty uses a [DualCardFace].
    #[export]
    pub(super) card_face_scene: Option<Gd<PackedScene>>,
    /// The `modulate` of the cards in a person's hand that may not be played, while others may.
    #[export]
    #[init(val = Color::from_rgb(0.74, 0.79, 0.76))]
    pub(super) unplayable_color: Color,

    /// Where the match is saved after every move, such as `user://match.json`. Empty saves nothing. [method load_match] takes it up again.
    #[export_group(name = "Saving")]
    #[export]
    pub(super) autosave_path: GString,
    /// Plain data of your own that is saved and loaded with the match, such as the opponent's level.
    #[var]
    pub(super) save_notes: VarDictionary,
    /// What the last [method load_match] found, as in [member SaveStore.status]. Read-only.
    #[var(get, no_set)]
    pub(super) load_status: Status,
    /// What went wrong in the last [method load_match], as in [member SaveStore.message]. Read-only.
    #[var(no_set)]
    pub(super) load_message: GString,
    /// The same for a log, as in [member SaveStore.details]. Read-only.
    #[var(no_set)]
    pub(super) load_details: GString,

    /// What the table is doing: `STATE_IDLE`, `STATE_SHUFFLING`, `STATE_DEALING` (also drawing from a stock), `STATE_CHOOSING_TRUMP`, `STATE_LEADING`, `STATE_RESPONDING`, `STATE_RESOLVING`, `STATE_COLLECTING`, `STATE_REVEALING`, `STATE_UNLOCKING`, `STATE_ROUND_OVER` or `STATE_MATCH_OVER`. A [member game] has `STATE_TAKING_TURN` in place of choosing trump, leading and responding. Read-only.
    #[var(get, no_set)]
    pub(super) state: State,

    /// Empty while it is lent: see [`Manager::lend`].
    pub(super) session: Session,
    pub(super) is_lent: bool,
    pub(super) kit: Kit,
    pub(super) seating: Seating,
    pub(super) zone_pools: ZonePools,
    pub(super) nodes: Rc<TableNodes>,
    pub(super) pace: Pace,
    pub(super) hint: Hint,
    pub(super) saves: Saves,
    pub(super) ticker: Ticker,
    base: Base<Node>,
}

#[godot_api]
impl Manager {
    /// [member state] changed.
    #[signal]
    fn state_changed(from: State, to: State);
    /// The match itself changed, by a move, a deal, an undo or a load. The cards have yet to follow.
    #[signal]
    fn match_changed();
    /// [method get_view] has something new, so scores and prompts should be drawn again.
    #[signal]
    fn game_view_changed();
    /// The round with this number, counted from 0, is about to be dealt.
    #[signal]
    fn round_started(round_index: i64);
    /// A card set off from the deck or the stock for `zone`.
    #[signal]
    fn card_dealt(card: Option<Gd<Card>>, zone: Option<Gd<Control>>);
    /// A card is turning face up where it lies.
    #[signal]
    fn card_revealed(card: Option<Gd<Card>>);
    /// The table waits for this seat's move.
    #[signal]
    fn turn_started(seat: i64);
    /// The person to move has other buttons now, or none. Each Dictionary has a `label` to translate and show, its `verb`, whether it is `enabled`, and the `move` to give to [method play]. A button that confirms a selection is enabled once the selected cards fit.
    #[signal]
    fn move_choices_changed(choices: Array<VarDictionary>);
    /// A seat's move in a [member game] is about to be shown.
    #[signal]
    fn seat_moved(seat: i64, verb: GString);
    /// A [member game]'s rules moved a card that was not dealt or played. Here as in the other signals, a zone with no pool is null, and so may its cards be.
    #[signal]
    fn card_changed_zone(
        card: Option<Gd<Card>>,
        from: Option<Gd<Control>>,
        to: Option<Gd<Control>>,
    );
    /// A [member game] shuffled a zone after its deal had begun.
    #[signal]
    fn zone_shuffled(zone: Option<Gd<Control>>);
    /// The show has reached a call of [method BaizeState.announce].
    #[signal]
    fn game_announced(name: GString, value: Variant);
    /// The [member game]'s rules went wrong, and the match has stopped. `message` names the hook and the seat, and is also logged as an error. The save is as it was before.
    #[signal]
    fn rules_failed(message: GString);
    /// Trump is settled. It is `Card.SUIT_NONE` for no trump and for a Grand.
    #[signal]
    fn trump_chosen(suit: Suit);
    /// A card was played from `zone`.
    #[signal]
    fn card_played(card: Option<Gd<Card>>, zone: Option<Gd<Control>>);
    /// A move was refused. `reason` is a translated sentence for the player, such as "You must follow hearts". `card` is null if none on the table stands for the move.
    #[signal]
    fn move_refused(card: Option<Gd<Card>>, reason: GString);
    /// This seat won the trick that lies in the play zone.
    #[signal]
    fn trick_won(seat: i64);
    /// This seat picks up its hand.
    #[signal]
    fn hand_unlocked(seat: i64);
    /// The cards went straight to another position, as after an undo or a load.
    #[signal]
    fn table_reset();
    /// The answer to [method request_hint]: the expert's move, and its chance of winning the round from 0 to 1, with a draw as half.
    #[signal]
    fn hint_ready(choice: GString, chance: f32);
    /// The round ended, with each seat's points or tricks.
    #[signal]
    fn round_over(scores: PackedInt32Array);
    /// The match ended, with each seat's total score or rounds won. It follows the last [signal round_over].
    #[signal]
    fn match_over(scores: PackedInt32Array);
    /// A save did not reach the disk, and play goes on. `message` is a fixed sentence for the player, such as "The disk is full", and `details` is for a log. With nothing connected, the failure is logged as an error.
    #[signal]
    fn save_failed(message: GString, details: GString);

    #[func]
    fn get_state(&self) -> State {
        self.state
    }

    #[func]
    fn get_load_status(&self) -> Status {
        self.load_status
    }

    /// Starts a new match, in place of any other. Returns false, with an error, if the rules cannot be played or a pool is missing.
    #[func(gd_self)]
    pub(super) fn start_match(mut this: Gd<Self>) -> bool {
        this.bind_mut().pace.started = true;
        if script::in_editor() {
            return false;
        }
        let name = script::describe(&this);
        let played = match Self::new_match(&this) {
            Ok(Ok(played)) if this.is_instance_valid() => played,
            Ok(Err(PlayError::Fault(fault))) => {
                Self::halt(&this, fault);
                return false;
            }
            Ok(_) => return false,
            Err(problems) => {
                godot_error!("{name} cannot start a match. {}", problems.join(" "));
                return false;
            }
        };
        let nodes = this.bind().nodes.clone();
        nodes.begin(&this);
        let started = Self::put_on_table(&this, played, false);
        if started && this.is_instance_valid() {
            this.bind().warn_of_strays(&name);
        }
        started
    }

    /// Ends the match and takes the cards off the table. Call it before you free the pools of a manager that lives on.
    #[func(gd_self)]
    pub fn stop_match(this: Gd<Self>) {
        let nodes = this.bind().nodes.clone();
        if Self::change(&this, Session::stop).is_some() && this.is_instance_valid() {
            nodes.clear(&this);
            Self::show_choices(&this);
            Self::enter(&this, State::IDLE);
        }
    }

    /// Deals the next round of the match. Returns false unless a round is over and another is to come.
    #[func(gd_self)]
    fn next_round(this: Gd<Self>) -> bool {
        Self::change(&this, Session::next_round) == Some(true)
    }
}

#[godot_api]
impl INode for Manager {
    fn on_notification(&mut self, what: NodeNotification) {
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let art = deck_texture_warning(self.deck_texture.clone()).map(str::to_owned);
        view::texts(
            [
                self.problems(),
                self.zone_pools.editor_warnings(),
                Vec::from_iter(art),
            ]
            .concat(),
        )
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.zone_pools.get(&property, || self.base().clone())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_pool = self.zone_pools.set(&property, &value);
        self.nodes.stale.update(|stale| stale || is_pool);
        is_pool
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.zone_pools.properties()
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        ZonePools::default().get(&property, || self.base().clone())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let hidden = if self.game.is_some() {
            &FOR_TRICKS[..]
        } else {
            &FOR_GAMES
        };
        if hidden.iter().any(|&name| property.property_name == name) {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }
}

impl Manager {
    pub(super) fn near_seat(&self) -> Seat {
        let seat = Seat::new(self.viewing_seat);
        seat.filter(|seat| seat.index() < self.kit.seats())
            .unwrap_or(Seat::FIRST)
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.deal_seed.try_into().ok()
    }

    fn warn_of_strays(&self, name: &str) {
        if let Some(view) = self.session.latest().filter(|_| self.game.is_some()) {
            for stray in self
                .zone_pools
                .strays(view.zones.iter().map(|zone| &zone.info))
            {
                godot_warn!("{name} has a pool too many. {stray}");
            }
        }
    }
}
