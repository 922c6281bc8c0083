//! The signal for each of the presenter's cues.

use baize_game::Zone;
use baize_presenter::Cue;
use godot::prelude::*;

use super::{Manager, State, view};
use crate::item::Suit;
use crate::plain_data;

impl Manager {
    pub(super) fn announce(this: &Gd<Self>, cue: Cue) -> Option<()> {
        let nodes = this.bind().nodes.clone();
        let card = |piece| {
            nodes
                .cards
                .get(piece)
                .map(|card| card.to_variant())
                .unwrap_or_default()
        };
        let pool = |zone: Zone| {
            nodes
                .pool(zone)
                .map(|pool| pool.to_variant())
                .unwrap_or_default()
        };
        let number = |seat| view::number(Some(seat)).to_variant();
        let text = |text: String| plain_data::text(&text).to_variant();
        let (signal, arguments) = match cue {
            Cue::RoundStarted(round) => ("round_started", vec![(round as i64).to_variant()]),
            Cue::Dealt(piece, zone) => ("card_dealt", vec![card(piece), pool(zone)]),
            Cue::Revealed(piece) => ("card_revealed", vec![card(piece)]),
            Cue::Turn(seat) => {
                nodes.guide_focus();
                ("turn_started", vec![number(seat)])
            }
            Cue::Acted(seat, verb) => ("seat_moved", vec![number(seat), text(verb)]),
            Cue::Trump(_) => {
                let suit = this.bind().trump().and_then(|trump| trump.suit());
                ("trump_chosen", vec![Suit::of_tricks(suit).to_variant()])
            }
            Cue::Played(piece, zone) => ("card_played", vec![card(piece), pool(zone)]),
            Cue::Moved(piece, from, to) => {
                ("card_changed_zone", vec![card(piece), pool(from), pool(to)])
            }
            Cue::Shuffled(zone) => ("zone_shuffled", vec![pool(zone)]),
            Cue::TrickWon(seat) => ("trick_won", vec![number(seat)]),
            Cue::HandUnlocked(seat) => ("hand_unlocked", vec![number(seat)]),
            Cue::Announced(name, value) => (
                "game_announced",
                vec![text(name), plain_data::from_json(&value)],
            ),
            Cue::Jumped => ("table_reset", vec![]),
            Cue::RoundOver(scores) => ("round_over", vec![view::by_seat(scores).to_variant()]),
            Cue::MatchOver(scores) => ("match_over", vec![view::by_seat(scores).to_variant()]),
        };
        Self::emit(this, signal, &arguments)
    }

    pub(super) fn enter(this: &Gd<Self>, state: State) -> Option<()> {
        let mut handle = this.is_instance_valid().then(|| this.clone())?;
        let from = std::mem::replace(&mut handle.bind_mut().state, state);
        match from == state {
            true => Some(()),
            false => Self::emit(this, "state_changed", vslice![from, state]),
        }
    }

    /// `None` if the manager has been freed, before or by a handler.
    pub(super) fn emit(this: &Gd<Self>, signal: &str, arguments: &[Variant]) -> Option<()> {
        this.is_instance_valid()
            .then(|| this.clone().emit_signal(signal, arguments))?;
        this.is_instance_valid().then_some(())
    }
}
