//! A seat's view as a Dictionary for scripts.

use baize_tricks::{Card, Event, Face, Seat, View};
use godot::prelude::*;

/// `Manager.get_view` documents the keys.
pub fn to_dictionary(view: &View) -> VarDictionary {
    let played = view.history.iter().filter_map(|event| match event {
        Event::Played { card, .. } => Some(card),
        _ => None,
    });
    let winner = view.history.last().and_then(|event| match event {
        Event::RoundOver { winner, .. } => *winner,
        _ => None,
    });
    let standing = view.standing;
    let sides: VarArray = Seat::ALL
        .iter()
        .map(|&seat| side(view, seat).to_variant())
        .collect();
    vdict! {
        "seat" => number(Some(view.seat)),
        "chooser" => number(Some(view.chooser)),
        "to_move" => number(view.to_move),
        "trump" => &text(view.trump),
        "led" => &text(view.led),
        "played" => &texts(played),
        "stock_count" => view.stock_count,
        "stock_top" => &text(view.stock_top),
        "sides" => &sides,
        "winner" => number(winner),
        "round" => standing.map_or(0, |standing| standing.round),
        "match_scores" => &by_seat(standing.map_or([0; 2], |standing| standing.scores)),
        "match_tricks" => &by_seat(standing.map_or([0; 2], |standing| standing.tricks)),
        "match_over" => standing.is_some_and(|standing| standing.over),
    }
}

fn side(view: &View, seat: Seat) -> VarDictionary {
    let side = &view.sides[seat];
    let open = side.grid.iter().map(|slot| match slot.open {
        Face::Down => "?".to_owned(),
        face => face
            .card()
            .as_ref()
            .map(Card::to_string)
            .unwrap_or_default(),
    });
    let rules = &view.rules;
    vdict! {
        "grid" => &texts(open),
        "covered" => &side.grid.iter().map(|slot| slot.bottom).collect::<Array<bool>>(),
        "hand" => &texts(side.hand.iter()),
        "hand_count" => side.hand_count,
        "hand_locked" => side.hand_locked,
        "won" => &texts(side.won.iter()),
        "tricks" => side.tricks,
        "score" => side.score,
        "quota" => if seat == view.chooser { rules.chooser_quota } else { rules.dealer_quota },
    }
}

/// 0 or 1, and -1 for nobody.
pub fn number(seat: Option<Seat>) -> i64 {
    seat.map_or(-1, |seat| u8::from(seat).into())
}

/// The seat with a script's number.
pub fn seat(number: i64) -> Option<Seat> {
    u8::try_from(number).ok()?.try_into().ok()
}

/// The notation of something, and "" for nothing.
pub fn text(value: Option<impl ToString>) -> GString {
    value
        .map(|value| GString::from(&value.to_string()))
        .unwrap_or_default()
}

pub fn texts(values: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    values.into_iter().map(|value| text(Some(value))).collect()
}

pub fn by_seat(values: [impl Into<u32>; 2]) -> PackedInt32Array {
    values
        .map(|value| i32::try_from(value.into()).unwrap_or(i32::MAX))
        .into_iter()
        .collect()
}
