//! A seat's view, and other things of a match, as scripts get them.

use baize_game::{Place, Seat, Seats, View};
use baize_presenter::Choice;
use godot::prelude::*;
use serde_json::{Map, Value};

use super::kit::Kit;
use crate::game::{Layout, Seen};
use crate::plain_data;

/// `Manager.get_view` documents the keys.
pub fn to_dictionary(view: &View, kit: &Kit) -> VarDictionary {
    let Kit::Game { terms, .. } = kit else {
        return with_packed_lists(&view.values);
    };
    let [mut zones, mut layouts, mut seen, mut values] = [(); 4].map(|()| vdict! {});
    for zone in &view.zones {
        let name = text(Some(&zone.info));
        let names = zone.places.iter().map(|place| match place {
            Place::Empty => "",
            Place::Down => "?",
            Place::Up(face) => &face.design.name,
        });
        zones.set(&name, &texts(names));
        layouts.set(&name, Layout::of(zone.info.layout).0);
        seen.set(&name, Seen::of(zone.info.sight).0);
    }
    for (_, face) in view.faces().filter(|(_, face)| !face.values.is_empty()) {
        values.set(
            &text(Some(&face.design.name)),
            &plain_data::dictionary(&face.values),
        );
    }
    let own_turn = view.seat.filter(|&seat| view.to_move.contains(seat));
    vdict! {
        "seat" => number(view.seat),
        "seats" => view.scores.len() as i64,
        "to_move" => number(own_turn.or(view.to_move.iter().next())),
        "seats_to_move" => &seats(view.to_move),
        "prompt" => &text(Some(&view.prompt).filter(|_| own_turn.is_some())),
        "values" => &plain_data::dictionary(&view.values),
        "scores" => &by_seat(view.scores.iter().copied()),
        "round" => view.standing.round as i64,
        "match_scores" => &by_seat(view.standing.totals.iter().copied()),
        "match_over" => view.standing.over,
        "winners" => &seats(view.standing.winners),
        "partners_share_score" => terms.partners_share_score,
        "zones" => &zones,
        "layouts" => &layouts,
        "seen_by" => &seen,
        "has_secrets" => view.has_secrets,
        "card_values" => &values,
    }
}

/// A trick game's values are its whole view, whose lists have types.
fn with_packed_lists(values: &Map<String, Value>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in values {
        let items = value.as_array().into_iter().flatten();
        let value = match key.as_str() {
            _ if !value.is_array() => plain_data::from_json(value),
            "sides" => {
                let sides = items.filter_map(Value::as_object).map(with_packed_lists);
                VarArray::from_iter(sides.map(|side| side.to_variant())).to_variant()
            }
            "covered" => Array::<bool>::from_iter(items.filter_map(Value::as_bool)).to_variant(),
            "match_scores" | "match_tricks" => {
                by_seat(items.filter_map(Value::as_i64)).to_variant()
            }
            _ => texts(items.filter_map(Value::as_str)).to_variant(),
        };
        dictionary.set(key.as_str(), &value);
    }
    dictionary
}

pub fn choices(choices: &[Choice]) -> Array<VarDictionary> {
    let entry = |choice: &Choice| {
        vdict! {
            "move" => &text(choice.name.as_ref()),
            "verb" => &text(Some(&choice.verb)),
            "label" => &text(Some(&choice.label)),
            "enabled" => choice.name.is_some(),
        }
    };
    choices.iter().map(entry).collect()
}

/// A seat's number, and -1 for nobody.
pub fn number(seat: Option<Seat>) -> i64 {
    seat.map_or(-1, |seat| seat.index() as i64)
}

pub fn seats(seats: Seats) -> PackedInt32Array {
    seats.iter().map(|seat| seat.index() as i32).collect()
}

/// The notation of something, and "" for nothing.
pub fn text(value: Option<impl ToString>) -> GString {
    let text = value.map(|value| plain_data::text(&value.to_string()));
    text.unwrap_or_default()
}

pub fn texts(values: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    values.into_iter().map(|value| text(Some(value))).collect()
}

pub fn by_seat(values: impl IntoIterator<Item = impl Into<i64>>) -> PackedInt32Array {
    let fit = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    values.into_iter().map(|value| fit(value.into())).collect()
}
