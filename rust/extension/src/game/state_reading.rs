//! The methods of `BaizeState` that read zones and cards.

use baize_game::{Card, Design};
use godot::prelude::*;

use super::Library;
use super::call::{self, OWN_SEAT, card, on_table};
use super::state_class::BaizeState;
use crate::item::Suit;
use crate::plain_data;

#[godot_api(secondary)]
impl BaizeState {
    /// A copy of a zone's cards, with the top one last. A grid's come by slot, without its gaps.
    #[func(gd_self)]
    fn get_cards(
        _this: Gd<Self>,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> PackedInt32Array {
        read_zone("get_cards", &zone, seat, |cards| {
            call::numbers(cards.iter().copied())
        })
    }

    /// A zone's top card, or `NO_CARD`.
    #[func(gd_self)]
    fn get_top_card(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) -> i64 {
        read_zone("get_top_card", &zone, seat, |cards| {
            cards.last().map_or(Self::NO_CARD, |card| card.0.into())
        })
    }

    /// The card in a slot of a zone, or `NO_CARD`. See [method get_slot].
    #[func(gd_self)]
    fn get_card_at(
        _this: Gd<Self>,
        zone: GString,
        slot: i64,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> i64 {
        on_table("get_card_at", |call, round| {
            let zone = call.zone(&round.table, &zone, seat)?;
            let card = round.table.card_at(zone, call::count("slot", slot)?);
            Ok(card.map_or(Self::NO_CARD, |card| card.0.into()))
        })
    }

    /// How many cards a zone holds.
    #[func(gd_self)]
    fn get_card_count(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) -> i64 {
        read_zone("get_card_count", &zone, seat, |cards| cards.len() as i64)
    }

    /// Every card of the round, wherever it lies, in the order that they were added.
    #[func(gd_self)]
    fn get_all_cards(_this: Gd<Self>) -> PackedInt32Array {
        on_table("get_all_cards", |_, round| {
            Ok(call::numbers(
                (0..round.table.card_count() as u16).map(Card),
            ))
        })
    }

    /// A card's suit. It is `Card.SUIT_NONE` for a joker, and for a card of your own.
    #[func(gd_self)]
    fn get_suit(_this: Gd<Self>, card: i64) -> Suit {
        Suit(read_card("get_suit", card, |design| {
            Suit::of(design.suit).0
        }))
    }

    /// From 2 to 14 with the ace as 14, 0 for a joker, and the `rank` of a card's data.
    #[func(gd_self)]
    fn get_rank(_this: Gd<Self>, card: i64) -> i64 {
        read_card("get_rank", card, |design| design.rank.into())
    }

    /// Whether a card is one of the standard deck's jokers.
    #[func(gd_self)]
    fn is_joker(_this: Gd<Self>, card: i64) -> bool {
        read_card("is_joker", card, |design| design.joker.is_some())
    }

    /// How moves name a card: `TS`, `BJ` or `RJ` for the black or the red joker, or its data's id.
    #[func(gd_self)]
    fn get_card_name(_this: Gd<Self>, card: i64) -> GString {
        read_card("get_card_name", card, |design| {
            plain_data::text(&design.name)
        })
    }

    /// The [CardData] or other resource that a card stands for, or null for a standard card. All copies share it, so never change it.
    #[func(gd_self)]
    fn get_data(_this: Gd<Self>, card: i64) -> Option<Gd<Resource>> {
        let (data, is_new) = on_table("get_data", |call, round| {
            let design = round.table.design(call::card(&round.table, card)?);
            let data = design.data.and_then(|data| call.rules.library.get(data));
            Ok(data.map(|data| {
                let read = call.data_read.as_ref();
                let is_new = read.is_some_and(|read| read.iter().all(|old| old.0 != data));
                (data, is_new)
            }))
        })?;
        if is_new {
            // A resource may run a script as it is read, so the table is not borrowed meanwhile.
            let entry = (data.clone(), Library::fingerprint(&data));
            on_table("get_data", |call, _| {
                call.data_read.get_or_insert_default().push(entry);
                Ok(())
            });
        }
        Some(data)
    }

    /// A card's own plain data, such as its damage, to read and to change. It is shown with the card's face, as [member Card.values]. Bots know it even while the card is hidden.
    #[func(gd_self)]
    fn get_card_values(_this: Gd<Self>, card: i64) -> VarDictionary {
        on_table("get_card_values", |call, round| {
            let card = call::card(&round.table, card)?;
            if call.chance.is_some() && !round.values.handed_out.contains(&card) {
                round.values.handed_out.push(card);
            }
            Ok(round.values.by_card.entry(card).or_default().clone())
        })
    }

    /// The name of the zone that a card lies in.
    #[func(gd_self)]
    fn get_zone(_this: Gd<Self>, card: i64) -> GString {
        on_table("get_zone", |call, round| {
            let zone = round.table.zone_of(call::card(&round.table, card)?);
            Ok(call
                .rules
                .word(&round.table.zone_info(zone).name)
                .stringify())
        })
    }

    /// Where a card lies in its zone, from 0. In a `LAYOUT_GRID` zone it keeps that slot when others leave. In any other it is its index in [method get_cards].
    #[func(gd_self)]
    fn get_slot(_this: Gd<Self>, card: i64) -> i64 {
        on_table("get_slot", |_, round| {
            Ok(round.table.slot_of(call::card(&round.table, card)?) as i64)
        })
    }

    /// The seat whose zone a card lies in, or -1 in a shared zone.
    #[func(gd_self)]
    fn get_holder(_this: Gd<Self>, card: i64) -> i64 {
        on_table("get_holder", |_, round| {
            let zone = round.table.zone_of(call::card(&round.table, card)?);
            let owner = round.table.zone_info(zone).owner;
            Ok(owner.map_or(-1, |seat| seat.index() as i64))
        })
    }
}

fn read_zone<R: call::Fallback>(
    method: &str,
    zone: &GString,
    seat: i64,
    read: impl FnOnce(&[Card]) -> R,
) -> R {
    on_table(method, |call, round| {
        Ok(read(round.table.cards(call.zone(
            &round.table,
            zone,
            seat,
        )?)))
    })
}

fn read_card<R: call::Fallback>(method: &str, number: i64, read: impl FnOnce(&Design) -> R) -> R {
    on_table(method, |_, round| {
        Ok(read(round.table.design(card(&round.table, number)?)))
    })
}
