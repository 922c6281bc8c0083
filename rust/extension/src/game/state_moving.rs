//! The methods of `BaizeState` that move, shuffle and show cards.

use baize_game::{Card, Seats, Table, Zone, Zones};
use godot::prelude::*;

use super::call::{self, ALL_SEATS, OWN_SEAT, card, change, count, text};
use super::state_class::BaizeState;

#[godot_api(secondary)]
impl BaizeState {
    /// Moves a card to the top of a zone, or to `index` there, where 0 is the bottom. In a `LAYOUT_GRID` zone it takes the first free slot, or the slot `index`, which must be free.
    ///
    /// Out of a pile or a hand, those who cannot see the card take it for a secret choice, so use [method deal] to take from the top.
    #[func(gd_self)]
    fn move_card(
        _this: Gd<Self>,
        card: i64,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
        #[opt(default = -1)] index: i64,
    ) {
        change("move_card", |call, table| {
            let (card, zone) = (call::card(table, card)?, call.zone(table, &zone, seat)?);
            let index = (index != -1).then(|| count("index", index)).transpose()?;
            if let Some(slot) = index.filter(|_| table.zone_info(zone).has_slots()) {
                check_slot(table, card, zone, slot)?;
            }
            table.move_card(card, zone, index);
            Ok(())
        });
    }

    /// Moves `count` cards one by one from the top of a zone to another, or fewer if it runs out, and returns how many. With `ALL_SEATS`, each seat gets `count`, a card at a time.
    #[func(gd_self)]
    fn deal(
        _this: Gd<Self>,
        from: GString,
        to: GString,
        count: i64,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> i64 {
        change("deal", |call, table| {
            let count = call::count("count", count)?.min(table.card_count());
            if seat != ALL_SEATS {
                let (from, to) = (call.zone(table, &from, seat)?, call.zone(table, &to, seat)?);
                return Ok(table.deal(from, to, count) as i64);
            }
            let (from, to) = (call::zones(table, &from)?, call::zones(table, &to)?);
            let all = Seats::first(table.seats());
            let turns = (0..count).flat_map(|_| all.iter());
            Ok(turns
                .map(|seat| table.deal(from.of(seat), to.of(seat), 1) as i64)
                .sum())
        })
    }

    /// Every seat hands all the cards of its `zone` to the seat `steps` further on, all at once, as in a draft. A negative number passes the other way. Bots keep track of what they passed.
    #[func(gd_self)]
    fn pass_zones(_this: Gd<Self>, zone: GString, #[opt(default = 1)] steps: i64) {
        change("pass_zones", |_, table| {
            let zones = seat_zones(table, &zone)?;
            table.pass(zones, steps.rem_euclid(table.seats() as i64) as usize);
            Ok(())
        });
    }

    /// Two seats trade all the cards of their `zone`, as when they swap hands. Bots keep track of them.
    #[func(gd_self)]
    fn swap_zones(_this: Gd<Self>, zone: GString, seat: i64, other_seat: i64) {
        change("swap_zones", |call, table| {
            let zones = seat_zones(table, &zone)?;
            table.swap(zones, call.seat(seat)?, call.seat(other_seat)?);
            Ok(())
        });
    }

    /// Shuffles a zone.
    #[func(gd_self)]
    fn shuffle(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) {
        change("shuffle", |call, table| {
            table.shuffle(call.zone(table, &zone, seat)?, call.chance()?);
            Ok(())
        });
    }

    /// A random number from 1 to `sides`. Use it in place of `randi()`, which a save could not replay.
    #[func(gd_self)]
    fn roll(_this: Gd<Self>, sides: i64) -> i64 {
        change("roll", |call, _| {
            let limit = u32::try_from(sides).ok().filter(|&sides| sides > 0);
            let limit = limit.ok_or_else(|| format!("a die cannot have {sides} sides"))?;
            Ok(i64::from(call.chance()?.below(limit)) + 1)
        })
    }

    /// Shows a card to all seats or to one, until it moves or is shuffled.
    #[func(gd_self)]
    fn reveal(_this: Gd<Self>, card: i64, #[opt(default = ALL_SEATS)] seat: i64) {
        change("reveal", |call, table| {
            table.reveal(call::card(table, card)?, call.seats(seat)?);
            Ok(())
        });
    }

    /// Turns a card up or down for everyone, where it lies, until it moves or is shuffled.
    #[func(gd_self)]
    fn turn_card(_this: Gd<Self>, card: i64, face_up: bool) {
        change("turn_card", |_, table| {
            call::card(table, card).map(|card| table.turn_card(card, face_up))
        });
    }

    /// Tells everyone that none of these cards is in a zone now, as when a seat cannot follow suit. Only bots make use of it, and it must be true.
    #[func(gd_self)]
    fn rule_out(_this: Gd<Self>, zone: GString, seat: i64, cards: PackedInt32Array) {
        change("rule_out", |call, table| {
            let cards = cards.as_slice().iter().map(|&number| card(table, number));
            let cards = cards.collect::<Result<Vec<Card>, String>>()?;
            (table.rule_out(call.zone(table, &zone, seat)?, &cards)).map_err(text)
        });
    }
}

fn seat_zones(table: &Table, name: &GString) -> Result<Zones, String> {
    let zones = Some(call::zones(table, name)?).filter(|zones| zones.shared().is_none());
    zones.ok_or_else(|| format!("the zone \"{name}\" is shared"))
}

fn check_slot(table: &Table, card: Card, zone: Zone, slot: usize) -> Result<(), String> {
    if slot >= Table::MOST_CARDS {
        Err(format!("a grid has at most {} slots", Table::MOST_CARDS))
    } else if table.card_at(zone, slot).is_some_and(|other| other != card) {
        Err(format!("slot {slot} of {} is taken", table.zone_info(zone)))
    } else {
        Ok(())
    }
}
