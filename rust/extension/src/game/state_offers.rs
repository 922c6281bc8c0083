//! The methods of `BaizeState` that offer moves.

use std::sync::Arc;

use baize_game::{Card, Move, Object, Offer, Selection, Table};
use godot::prelude::*;

use super::AnyValue;
use super::call::{self, Call, OWN_SEAT, count, on_table};
use super::state_class::BaizeState;
use crate::plain_data;

const MOST_OFFERS: usize = 10_000;

#[godot_api(secondary)]
impl BaizeState {
    /// Offers to take a card to a zone, by a drag, a fling or a tap. The move has `card` and `zone`, and `_play` still has to move the card. The seat must see every card that an offer names.
    #[func(gd_self)]
    fn offer_card(
        _this: Gd<Self>,
        verb: GString,
        card: i64,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) {
        offer_move("offer_card", &verb, |call, table| {
            Ok(Object::Card(
                seen(call, table, card)?,
                call.zone(table, &zone, seat)?,
            ))
        });
    }

    /// Offers to select from `least` to `most` of these cards and confirm. The move has `cards`. With fewer than `least` cards it offers nothing.
    ///
    /// Where only some sets are legal, as for melds, offer each set with `least` and `most` at its size. Offers with the same verb share one button.
    #[func(gd_self)]
    fn offer_cards(_this: Gd<Self>, verb: GString, cards: PackedInt32Array, least: i64, most: i64) {
        offer("offer_cards", &verb, |call, table, verb| {
            let (least, most) = (count("least", least)?, count("most", most)?);
            let cards = cards
                .as_slice()
                .iter()
                .map(|&n| seen(call, table, n.into()));
            let cards = cards.collect::<Result<Vec<Card>, String>>()?;
            if cards.len() < least {
                return Ok(None);
            }
            let selection = Selection::new(verb, cards, least, most);
            let selection = selection.ok_or("least is above most, or a card is there twice")?;
            Ok(Some(Offer::Selection(selection)))
        });
    }

    /// Offers to aim a card at another, by tapping one and then the other. The move has `card` and `target`.
    #[func(gd_self)]
    fn offer_target(_this: Gd<Self>, verb: GString, card: i64, target: i64) {
        offer_move("offer_target", &verb, |call, table| {
            Ok(Object::Target(
                seen(call, table, card)?,
                seen(call, table, target)?,
            ))
        });
    }

    /// Offers to tap a zone, even an empty one. The move has `zone`.
    #[func(gd_self)]
    fn offer_zone(
        _this: Gd<Self>,
        verb: GString,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) {
        offer_move("offer_zone", &verb, |call, table| {
            call.zone(table, &zone, seat).map(Object::Zone)
        });
    }

    /// Offers to tap the card in a slot, even a face-down one, as in Memory. The move has `zone` and `slot`, for [method get_card_at]. The zone must be a `LAYOUT_GRID`, or a `LAYOUT_ROW` or `LAYOUT_SEATS` that is not `SEEN_BY_OWNER`.
    #[func(gd_self)]
    fn offer_slot(
        _this: Gd<Self>,
        verb: GString,
        zone: GString,
        slot: i64,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) {
        offer_move("offer_slot", &verb, |call, table| {
            let (zone, slot) = (call.zone(table, &zone, seat)?, count("slot", slot)?);
            let info = table.zone_info(zone);
            if !info.is_spread_out() {
                Err(format!("{info} has no slots to tap: make it a LAYOUT_GRID"))
            } else if table.card_at(zone, slot).is_none() {
                Err(format!("slot {slot} of {info} is empty"))
            } else {
                Ok(Object::Slot(zone, slot))
            }
        });
    }

    /// Offers a button: see [member Manager.choice_button_box]. The move has `value`, which is plain data.
    #[func(gd_self)]
    fn offer_choice(
        _this: Gd<Self>,
        verb: GString,
        #[opt(default = AnyValue::default())] value: AnyValue,
    ) {
        offer_move("offer_choice", &verb, |_, _| {
            plain_data::named_to_json("value", &value.0).map(Object::Choice)
        });
    }

    /// How many offers [method BaizeGame._offer_moves] has made so far.
    #[func(gd_self)]
    fn get_offer_count(_this: Gd<Self>) -> i64 {
        on_table("get_offer_count", |call, _| {
            Ok(call.offers.as_ref().map_or(0, Vec::len) as i64)
        })
    }
}

fn offer(
    method: &str,
    verb: &GString,
    make: impl FnOnce(&Call, &Table, Arc<str>) -> Result<Option<Offer>, String>,
) {
    on_table(method, |call, round| {
        let offer = make(call, &round.table, call.rules.verb(verb)?)?;
        let offers = call.offers.as_mut();
        let offers = offers.ok_or("only _offer_moves may offer moves")?;
        if offers.len() == MOST_OFFERS {
            return Err(format!("a seat may have at most {MOST_OFFERS} offers"));
        }
        offers.extend(offer);
        Ok(())
    });
}

fn offer_move(
    method: &str,
    verb: &GString,
    object: impl FnOnce(&Call, &Table) -> Result<Object, String>,
) {
    offer(method, verb, |call, table, verb| {
        Ok(Some(Move::new(verb, object(call, table)?).into()))
    });
}

/// A move's name tells which card it is about.
fn seen(call: &Call, table: &Table, number: i64) -> Result<Card, String> {
    let card = call::card(table, number)?;
    match call.seat.is_none_or(|seat| table.sees(seat, card)) {
        true => Ok(card),
        false => Err(format!(
            "the offer names a card in {} that the seat cannot see",
            table.zone_info(table.zone_of(card))
        )),
    }
}
