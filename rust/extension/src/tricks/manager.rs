//! `Manager`: what scripts and the inspector see of it.

use std::collections::HashSet;
use std::rc::Rc;

use baize_presenter::{Pondering, Session};
use baize_store::Pending;
use baize_tricks::{IllegalMove, Move, Rules, Seat, Thinker};
use godot::classes::notify::NodeNotification;
use godot::classes::{Control, Texture2D};
use godot::prelude::*;

use super::cards::Cards;
use super::link::Link;
use super::show::Hint;
use super::ticker::{Ticker, Ticking};
use super::zones::Zones;
use super::{State, TrickRules, handling, view};
use crate::item::{Card, ItemRef, Suit};
use crate::pool::Grid;
use crate::save_store::Status;
use crate::{news, script};

/// Runs a two-player trick game over the pools assigned to it, as seen from one seat.
///
/// It makes the cards, deals them, lets people play by drag, fling, double tap, keyboard or gamepad, and refuses illegal moves. A seat is a person's unless an [AiPlayer] takes it. A card that the viewing seat may not see has no suit or rank. A move takes effect at once, and the cards and the signals follow at the table's own pace.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct Manager {
    /// The game for the next [method start_match]. Empty plays Grid Trumps. A match that is loaded or joined puts its own rules here.
    #[export]
    pub(super) rules: Option<Gd<TrickRules>>,
    /// The seat that sits at the near pools, and whose hand shows. Seat 0 chooses trump first. If people play both seats, the hand that shows follows the turn.
    #[export(range = (0.0, 1.0, 1.0))]
    viewing_seat: i64,
    /// From 0 up, the number that decides the deals and the AIs' choices. At -1 every match is different.
    #[export(range = (-1.0, 9999.0, 1.0, or_greater))]
    #[init(val = -1)]
    pub(super) deal_seed: i64,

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
    auto_start: bool,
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
    back_texture: Option<Gd<Texture2D>>,
    /// The cards' `deck_texture`, from the next [method start_match].
    #[export]
    deck_texture: Option<Gd<Texture2D>>,
    /// The `modulate` of a responder's cards that may not be played.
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

    /// What the table is doing: `STATE_IDLE`, `STATE_SHUFFLING`, `STATE_DEALING` (also drawing from a stock), `STATE_CHOOSING_TRUMP`, `STATE_LEADING`, `STATE_RESPONDING`, `STATE_RESOLVING`, `STATE_COLLECTING`, `STATE_REVEALING`, `STATE_UNLOCKING`, `STATE_ROUND_OVER` or `STATE_MATCH_OVER`. Read-only.
    #[var(get, no_set)]
    pub(super) state: State,

    pub(super) session: Session,
    pub(super) cards: Rc<Cards>,
    /// The pools that it is in charge of.
    pub(super) zones: Option<Zones>,
    /// The play zones whose signals are connected.
    pub(super) heard: HashSet<InstanceId>,
    /// The nodes that play the seats which are not a person's.
    claims: [Option<InstanceId>; 2],
    pub(super) rules_in_play: Option<Rules>,
    pub(super) hint: Hint,
    /// Seconds until the next beat.
    pub(super) pause: f32,
    pub(super) started: bool,
    /// The nodes may differ from the session, though no beat is due.
    pub(super) stale: bool,
    /// A pool is missing, and that has been reported.
    pub(super) stalled: bool,
    /// The saves that may still be on their way to the disk.
    pub(super) saves: Vec<Pending>,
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
    /// The round with this number, counted from 0, is about to be dealt.
    #[signal]
    fn round_started(round_index: i64);
    /// A card set off from the deck or the stock for `zone`.
    #[signal]
    fn card_dealt(card: Option<Gd<Card>>, zone: Option<Gd<Control>>);
    /// A card in a grid, in a hand being dealt, or on the stock is turning face up.
    #[signal]
    fn card_revealed(card: Option<Gd<Card>>);
    /// The table waits for this seat's move.
    #[signal]
    fn turn_started(seat: i64);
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
    /// The round ended, with each seat's tricks or card points.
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
        this.bind_mut().started = true;
        let (checked, seed, cards) = (
            this.bind().check(),
            this.bind().seed(),
            this.bind().cards.clone(),
        );
        let rules = match checked {
            Ok(rules) if !script::in_editor() => rules,
            Ok(_) => return false,
            Err(problems) => {
                godot_error!(
                    "{} cannot start a match. {}",
                    script::describe(&this),
                    problems.join(" ")
                );
                return false;
            }
        };
        cards.all().iter().for_each(|card| this.bind().dress(card));
        this.bind_mut().pause = 0.0;
        // Cards that went with an earlier table are replaced without complaint.
        cards.forget_freed();
        Self::with_session(&this, |session| session.start(&rules, seed).is_ok())
    }

    /// Ends the match and takes the cards off the table. Call it before you free the pools of a manager that lives on.
    #[func(gd_self)]
    fn stop_match(mut this: Gd<Self>) {
        let zones = this.bind_mut().zones.take();
        let cards = this.bind().cards.clone();
        this.bind_mut().stalled = false;
        handling::take_charge(&this, zones.as_ref(), None);
        Self::with_session(&this, Session::stop);
        news::change(|| cards.put_all_away());
        Self::enter(&this, State::IDLE);
    }

    /// Deals the next round of the match. Returns false unless a round is over and another is to come.
    #[func(gd_self)]
    fn next_round(this: Gd<Self>) -> bool {
        Self::with_session(&this, Session::next_round)
    }

    /// The moves of the seat to move: cards such as `TS`, or `trump:C`, `trump:D`, `trump:H`, `trump:S`, `trump:none` and `trump:grand`.
    ///
    /// They are those of the match itself, which is ahead of [method get_view] while cards move. On an AI's turn they include its hidden cards, so show them only to their own seat.
    #[func]
    fn get_legal_moves(&self) -> PackedStringArray {
        let view = self
            .session
            .to_move()
            .and_then(|seat| self.session.view(seat));
        view::texts(view.map(|view| view.legal_moves()).unwrap_or_default())
    }

    /// Makes one of [method get_legal_moves] for the seat to move. An illegal move returns false, changes nothing and emits [signal move_refused].
    #[func(gd_self)]
    fn play(this: Gd<Self>, choice: GString) -> bool {
        let parsed = choice
            .to_string()
            .parse::<Move>()
            .map_err(|error| error.to_string());
        let running = this
            .bind()
            .session
            .view(this.bind().near_seat())
            .ok_or("no match is running".to_owned());
        let (choice, view) = match running.and_then(|view| Ok((parsed?, view))) {
            Ok(checked) => checked,
            Err(problem) => {
                godot_error!("{} cannot play that: {problem}.", script::describe(&this));
                return false;
            }
        };
        let piece = choice
            .card()
            .and_then(|card| this.bind().session.tableau().find(card));
        let card = piece.and_then(|piece| this.bind().cards.get(piece));
        let Some(seat) = view.to_move else {
            Self::refuse(&this, card.as_ref(), IllegalMove::RoundOver);
            return false;
        };
        Self::submit(&this, seat, choice, card.as_ref())
    }

    /// The seat whose move the table waits for, or -1 while cards are being dealt, played or collected.
    #[func]
    fn get_awaited_seat(&self) -> i64 {
        view::number(self.session.awaited())
    }

    /// The trump whose marker is out: `C`, `D`, `H`, `S`, `none` or `grand`, and empty before that.
    #[func]
    fn get_trump(&self) -> GString {
        view::text(self.session.trump())
    }

    /// All that the viewing seat knows of the position on the table, or an empty Dictionary before the first deal. Cards are strings, empty for none; seats are 0 and 1, and -1 for nobody.
    ///
    /// Keys: `seat`, `chooser`, `to_move`, `trump`, `led`, `played` (every card of the round, in order), `stock_count`, `stock_top`, `winner` (of a finished round; -1 for a draw too), `round`, `match_scores` and `match_tricks` (by seat, over finished rounds), `match_over`, and `sides`.
    ///
    /// Each of the two `sides` has `grid` (by slot from the front row, with `?` for a face-down card), `covered` (whether each slot still hides a bottom card), `hand` (if it may be seen), `hand_count`, `hand_locked`, `won`, `tricks`, `score` and `quota`.
    #[func]
    fn get_view(&self) -> VarDictionary {
        self.session
            .shown()
            .map(view::to_dictionary)
            .unwrap_or_default()
    }

    /// Whether [method undo] would do anything.
    #[func]
    fn can_undo(&self) -> bool {
        self.session.can_undo()
    }

    /// Goes back to just before the last move that a person made in this round. Returns false if there is none, or the round is over.
    #[func(gd_self)]
    fn undo(mut this: Gd<Self>) -> bool {
        this.bind_mut().pause = 0.0;
        Self::with_session(&this, Session::undo)
    }

    /// Asks the expert what the person to move should play. Its card then glows alone, and [signal hint_ready] follows, unless the position changes first. Returns false unless the table waits for a person.
    #[func]
    fn request_hint(&mut self) -> bool {
        let view = self
            .session
            .shown()
            .filter(|_| !self.session.offered().is_empty());
        let thinker = view.and_then(|view| Thinker::hint(view, self.seed().unwrap_or_default()));
        thinker
            .map(|thinker| self.hint = Hint::Coming(Pondering::threaded(thinker)))
            .is_some()
    }
}

#[godot_api]
impl INode for Manager {
    fn on_notification(&mut self, what: NodeNotification) {
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        view::texts(self.check().err().unwrap_or_default())
    }
}

impl Manager {
    /// Gives a seat to a node, for as long as that is in the tree. With `None` the node gives up
    /// whatever seat it has.
    pub fn claim_seat(&mut self, seat: Option<Seat>, node: InstanceId) -> bool {
        for other in Seat::ALL {
            let vacant = !self.claims[other].is_some_and(is_in_tree);
            if vacant || self.claims[other] == Some(node) {
                self.claims[other] = (Some(other) == seat).then_some(node);
            }
        }
        seat.is_some_and(|seat| self.claims[seat] == Some(node))
    }

    pub(super) fn seat_people(&mut self) {
        let people = self.claims.map(|claim| !claim.is_some_and(is_in_tree));
        self.session.seat(self.near_seat(), people);
    }

    pub(super) fn near_seat(&self) -> Seat {
        view::seat(self.viewing_seat).unwrap_or(Seat::Zero)
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.deal_seed.try_into().ok()
    }

    pub(super) fn is_due_to_start(&self) -> bool {
        self.auto_start && !self.started
    }

    pub(super) fn chosen_rules(&self) -> Result<Rules, String> {
        self.rules
            .as_ref()
            .map_or(Ok(Rules::default()), |rules| rules.bind().to_rules())
    }

    pub(super) fn dress(&self, card: &ItemRef) {
        let Some(face) = card.face() else { return };
        for (own, texture) in [
            (&face.back_texture, &self.back_texture),
            (&face.deck_texture, &self.deck_texture),
        ] {
            if texture.is_some() {
                own.set(texture.clone());
                card.redraw();
            }
        }
    }

    /// The rules of a match that could start now, or all that stands in its way.
    fn check(&self) -> Result<Rules, Vec<String>> {
        if view::seat(self.viewing_seat).is_none() {
            return Err(vec![format!(
                "viewing_seat must be 0 or 1, not {}.",
                self.viewing_seat
            )]);
        }
        let rules = self
            .chosen_rules()
            .map_err(|problem| vec![format!("The rules cannot be played. {problem}.")])?;
        Zones::of(self, &rules).map(|_| rules)
    }
}

fn is_in_tree(node: InstanceId) -> bool {
    Gd::<Node>::try_from_instance_id(node).is_ok_and(|node| node.is_inside_tree())
}
