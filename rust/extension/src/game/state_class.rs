//! `BaizeState`: the table as a game's hooks see it.

use baize_game::{Seat, Seats};
use godot::prelude::*;

use super::any_value::{AnyValue, AnyValues};
use super::call::{ALL_SEATS, OWN_SEAT, change, on_table};
use crate::plain_data;

/// The table that a [BaizeGame]'s hooks get: its zones, cards, turn and scores. It works only while a hook runs.
///
/// A card is an int. A zone is named by a String, and by a `seat` if each seat has one. That argument is optional, and `OWN_SEAT` means the seat that the hook was called for. The zones track what each seat has seen, so bots remember what a good player would and can never peek. Whatever is secret must be a card: [member values] are public.
///
/// An illegal call, such as with an unknown zone or a seat out of range, stops the match with an error. A round has at most 1,024 cards.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BaizeState {
    /// How many seats play. Read-only.
    #[var(get, no_set)]
    seats: PhantomVar<i64>,
    /// The seat to move: 0 at first. With `ALL_SEATS`, every seat that is offered a move may make one, in any order.
    #[var(get, set)]
    turn: PhantomVar<i64>,
    /// The round on the table, counted from 0. Read-only.
    #[var(get, no_set)]
    round_index: PhantomVar<i64>,
    /// The game's own state, which every seat sees. It starts each round empty, and holds plain data: null, bool, int, float, String, and Arrays and Dictionaries of them with String keys. They are copied after each move, so two names never share one Array. Never keep a hidden card here.
    #[var(get, set)]
    values: PhantomVar<AnyValues>,
    base: Base<RefCounted>,
}

#[godot_api]
impl BaizeState {
    /// For [member turn], [method deal] and [method reveal]: every seat.
    #[constant]
    const ALL_SEATS: i64 = ALL_SEATS;
    /// The seat that the running hook was called for. `_setup` has none.
    #[constant]
    const OWN_SEAT: i64 = OWN_SEAT;
    /// What stands for a card where there is none.
    #[constant]
    pub const NO_CARD: i64 = -1;

    #[func]
    fn get_seats(&self) -> i64 {
        on_table("seats", |_, round| Ok(round.table.seats() as i64))
    }

    #[func]
    fn get_turn(&self) -> i64 {
        on_table("turn", |_, round| {
            let seat = round.table.turn().iter().next();
            let seat = seat.filter(|_| round.table.turn() != Seats::ALL);
            Ok(seat.map_or(ALL_SEATS, |seat| seat.index() as i64))
        })
    }

    #[func]
    fn set_turn(&mut self, seat: i64) {
        change("turn", |call, table| {
            call.seats(seat).map(|seats| table.set_turn(seats))
        });
    }

    #[func]
    fn get_round_index(&self) -> i64 {
        on_table("round_index", |_, round| {
            Ok(round.before.standing.round as i64)
        })
    }

    #[func]
    fn get_values(&self) -> AnyValues {
        let rules = on_table("values", |call, _| Ok(Some(call.rules.clone())));
        let values = rules.filter(|rules| rules.fields.is_intact());
        let values = values.and_then(|rules| rules.fields.values().try_to().ok());
        AnyValues(values.unwrap_or_else(|| VarDictionary::new().upcast_any_dictionary()))
    }

    #[func]
    fn set_values(&mut self, values: AnyValues) {
        let rules = on_table("values", |call, _| Ok(Some(call.rules.clone())));
        if let Some(rules) = rules.filter(|rules| rules.fields.is_intact()) {
            rules.fields.set_values(&values.0.to_variant());
        }
    }

    /// Emits [signal Manager.game_announced] at this point of the move, and lets the table rest there for a moment. `value` is public plain data.
    #[func(gd_self)]
    fn announce(
        _this: Gd<Self>,
        name: GString,
        #[opt(default = AnyValue::default())] value: AnyValue,
    ) {
        change("announce", |_, table| {
            if !table.is_sample() {
                table.announce(
                    &name.to_string(),
                    plain_data::named_to_json("value", &value.0)?,
                );
            }
            Ok(())
        });
    }

    /// Passes the turn to the next seat. From `ALL_SEATS` it goes to the one after the seat that moved.
    #[func(gd_self)]
    fn next_turn(_this: Gd<Self>) {
        change("next_turn", |call, table| {
            let holder = table
                .turn()
                .iter()
                .next()
                .filter(|_| table.turn() != Seats::ALL);
            let seat = holder.or(call.seat).unwrap_or(Seat::FIRST);
            table.set_turn(seat.after(1, table.seats()));
            Ok(())
        });
    }

    /// Adds to a seat's points in this round. Every seat sees them.
    #[func(gd_self)]
    fn add_score(_this: Gd<Self>, seat: i64, points: i64) {
        change("add_score", |call, table| {
            call.seat(seat).map(|seat| table.add_score(seat, points))
        });
    }

    /// A seat's points in this round.
    #[func(gd_self)]
    fn get_score(_this: Gd<Self>, seat: i64) -> i64 {
        on_table("get_score", |call, round| {
            Ok(round.table.score(call.seat(seat)?))
        })
    }

    /// A seat's points over the rounds before this one.
    #[func(gd_self)]
    fn get_total(_this: Gd<Self>, seat: i64) -> i64 {
        on_table("get_total", |call, round| {
            Ok(round.before.standing.totals[call.seat(seat)?.index()])
        })
    }

    /// A copy of [member values] as the round before this one left them, for whatever carries over. It is empty in the first round.
    #[func(gd_self)]
    fn get_previous_values(_this: Gd<Self>) -> VarDictionary {
        on_table("get_previous_values", |_, round| {
            Ok(round.before.values.duplicate_deep())
        })
    }

    /// Ends the round once this hook returns. The match goes on until [member BaizeGame.match_rounds] or [member BaizeGame.target_score] is reached.
    #[func(gd_self)]
    fn end_round(_this: Gd<Self>) {
        change("end_round", |_, table| {
            table.end_round();
            Ok(())
        });
    }

    /// Ends the round, and the match with it.
    #[func(gd_self)]
    fn end_match(_this: Gd<Self>) {
        change("end_match", |_, table| {
            table.end_match();
            Ok(())
        });
    }
}
