//! The manager's moves, views and hints.

use baize_game::{Seat, Seats};
use baize_presenter::{Purpose, Reason, Refusal, Session, Wish};
use godot::prelude::*;

use super::kit::Kit;
use super::show::Hint;
use super::{Manager, view};
use crate::game::AnyGame;
use crate::item::ItemRef;
use crate::{plain_data, script};

#[godot_api(secondary)]
impl Manager {
    /// The moves of the seat to move. When several may, that is the viewer if it is one of them, and otherwise the lowest.
    ///
    /// In a trick game they are cards such as `TS`, or `trump:C`, `trump:D`, `trump:H`, `trump:S`, `trump:none` and `trump:grand`. In a [member game] they are a verb and its object: `play:8H`, `pass:2C,KD`, `attack:wolf>bear`, `draw:stock`, `flip:grid@3`, `bid:3` or `knock`. A selection lists at most 2,000 of its moves.
    ///
    /// They are those of the match itself, which is ahead of [method get_view] while cards move. On an AI's turn they include its hidden cards, so show them only to their own seat.
    #[func]
    fn get_legal_moves(&self) -> PackedStringArray {
        self.get_seat_moves(view::number(self.session.foremost(self.session.to_move())))
    }

    /// Like [method get_legal_moves], for one seat. It is empty unless that seat may move.
    #[func]
    fn get_seat_moves(&self, seat: i64) -> PackedStringArray {
        let moves = Seat::new(seat).map(|seat| self.session.legal_moves(seat));
        view::texts(moves.unwrap_or_default())
    }

    /// Makes one of [method get_legal_moves] for the seat to move. An illegal move returns false, changes nothing and emits [signal move_refused].
    #[func(gd_self)]
    fn play(this: Gd<Self>, choice: GString) -> bool {
        let manager = this.bind();
        let (session, near) = (&manager.session, manager.near_seat());
        let waits_for = session.shown().map_or(Seats::NONE, |view| view.to_move);
        let seat = session.foremost(session.to_move());
        let seat = seat.or_else(|| session.foremost(waits_for)).unwrap_or(near);
        drop(manager);
        Self::submit(&this, seat, &choice.to_string())
    }

    /// Like [method play], for one seat of a turn that several take at once.
    #[func(gd_self)]
    fn play_for_seat(this: Gd<Self>, seat: i64, choice: GString) -> bool {
        let seats = this.bind().kit.seats();
        let Some(seat) = Seat::new(seat).filter(|seat| seat.index() < seats) else {
            godot_error!("{} has no seat {seat}.", script::describe(&this));
            return false;
        };
        Self::submit(&this, seat, &choice.to_string())
    }

    /// The seat whose move the table waits for, or -1 while cards are being dealt, played or collected. Of several it is the viewer, or else the lowest.
    #[func]
    fn get_awaited_seat(&self) -> i64 {
        view::number(self.session.foremost(self.session.awaited()))
    }

    /// Every seat whose move the table waits for.
    #[func]
    fn get_awaited_seats(&self) -> PackedInt32Array {
        view::seats(self.session.awaited())
    }

    /// The buttons that the person to move should have now, as [signal move_choices_changed] gives them.
    #[func]
    fn get_move_choices(&self) -> Array<VarDictionary> {
        view::choices(&self.session.choices())
    }

    /// The trump whose marker is out: `C`, `D`, `H`, `S`, `none` or `grand`, and empty before that.
    #[func]
    fn get_trump(&self) -> GString {
        view::text(self.trump())
    }

    /// All that the viewing seat knows of the position on the table, or an empty Dictionary before the first deal. Cards are strings, empty for none; seats are numbers from 0, and -1 for nobody.
    ///
    /// In a [member game] it is there as soon as a match has started or loaded. The keys are `seat`, `seats`, `to_move` (as [method get_awaited_seat] picks it), `seats_to_move`, `prompt`, `values`, `scores` (by seat, in this round), `round`, `match_scores` (over finished rounds), `match_over`, `winners`, `partners_share_score` (whether each partner's score is the whole team's, as in Spades and Euchre), `zones`, `layouts`, `seen_by`, `has_secrets` (whether the seat sees a card that is not public) and `card_values`. `zones` has the names of each zone's cards, with `?` for a hidden one and an empty String for a gap in a grid, under `stock` for a shared zone or `hand/2` for seat 2's. `layouts` has each zone's `BaizeState.LAYOUT_` constant, `seen_by` its `BaizeState.SEEN_BY_` constant, and `card_values` the values of the cards in sight, by name.
    ///
    /// In a trick game they are `seat`, `chooser`, `to_move`, `trump`, `led`, `played` (every card of the round, in order), `stock_count`, `stock_top`, `winner` (of a finished round; -1 for a draw too), `round`, `match_scores` and `match_tricks` (by seat, over finished rounds), `match_over`, and `sides`.
    ///
    /// Each of the two `sides` has `grid` (by slot from the front row, with `?` for a face-down card), `covered` (whether each slot still hides a bottom card), `hand` (if it may be seen), `hand_count`, `hand_locked`, `won`, `tricks`, `score` and `quota`.
    #[func]
    fn get_view(&self) -> VarDictionary {
        let loaded = self
            .session
            .latest()
            .filter(|_| matches!(self.kit, Kit::Game { .. }));
        let shown = self.session.shown().map(|shown| &**shown).or(loaded);
        shown
            .map(|shown| view::to_dictionary(shown, &self.kit))
            .unwrap_or_default()
    }

    /// Deals a round of the [member game] that nobody plays, and returns seat 0's view of it as [method get_view] would, with [member seats] brought into the game's range. It also works in the editor, for a preview. If the rules go wrong, the one key is `problem`.
    #[func(gd_self)]
    fn deal_trial_view(this: Gd<Self>) -> VarDictionary {
        let (game, seats) = (this.bind().game.clone(), this.bind().seats);
        let game = game.ok_or_else(|| "The manager has no game.".to_owned());
        let game = game.and_then(|game| AnyGame::with_about(&game, seats));
        match game.and_then(Kit::trial) {
            Ok((kit, view)) => view::to_dictionary(&view, &kit),
            Err(problem) => vdict! { "problem" => &plain_data::text(&problem) },
        }
    }

    /// Whether [method undo] would do anything.
    #[func]
    fn can_undo(&self) -> bool {
        self.session.can_undo()
    }

    /// Goes back to just before the last move that a person made in this round. Returns false if there is none, or the round is over.
    #[func(gd_self)]
    fn undo(mut this: Gd<Self>) -> bool {
        this.bind_mut().pace.pause = 0.0;
        Self::change(&this, Session::undo) == Some(true)
    }

    /// Asks the expert what the person to move should play. Its cards then glow alone, and [signal hint_ready] follows, unless the position changes first. Another seat's move in a turn that several take at once does not count, if the person's offers stay the same. Returns false unless the table waits for a person, and in a [member game] that is played online.
    #[func]
    fn request_hint(&mut self) -> bool {
        let wish = Wish::opinion(Purpose::Hint, self.seed());
        let seat = self.session.awaited_person();
        let thought = seat.and_then(|seat| self.session.think(seat, &wish));
        thought
            .map(|thought| self.hint = Hint::Coming(thought))
            .is_some()
    }
}

impl Manager {
    /// Makes a move, or says why not.
    pub(super) fn submit(this: &Gd<Self>, seat: Seat, choice: &str) -> bool {
        match Self::change(this, |session| session.play(seat, choice)) {
            Some(Ok(())) => return true,
            Some(Err(Refusal::Illegal(reason, card))) => {
                let piece = card.and_then(|card| this.bind().session.tableau().find(card));
                let card = piece.and_then(|piece| this.bind().nodes.cards.get(piece));
                Self::refuse(this, card.as_ref(), reason);
            }
            Some(Err(Refusal::Unreadable(problem))) => {
                godot_error!("{} cannot play that: {problem}.", script::describe(this));
            }
            Some(Err(Refusal::Fault(_))) | None => {}
        }
        false
    }

    /// Tells the player why a move was refused.
    pub fn refuse(this: &Gd<Self>, card: Option<&ItemRef>, reason: Reason) {
        let words = reason.into_words();
        let card = card.map_or_else(Variant::nil, ItemRef::to_variant);
        let reason = this.tr(&StringName::from(&plain_data::text(&words)));
        Self::emit(this, "move_refused", vslice![card, reason]);
    }

    /// Another game may have a value of that name, but has no marker.
    pub(super) fn trump(&self) -> Option<baize_tricks::Trump> {
        let trump = self.session.trump()?.parse().ok();
        trump.filter(|_| matches!(self.kit, Kit::Tricks(_)))
    }
}
