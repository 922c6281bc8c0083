//! `BaizeMove`: a move as a script reads it.

use baize_game::{Move, Object, Table, Zone};
use godot::prelude::*;

use super::call;
use crate::plain_data;

/// A move that [method BaizeGame._offer_moves] offered. Which members are set depends on the offer.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BaizeMove {
    /// The offer's verb. Read-only.
    #[var(no_set)]
    verb: GString,
    /// The card of [method BaizeState.offer_card] or [method BaizeState.offer_target], or else `BaizeState.NO_CARD`. Read-only.
    #[var(no_set)]
    #[init(val = -1)]
    card: i64,
    /// The cards that were selected, in the order that [method BaizeState.offer_cards] had them. Read-only.
    #[var(no_set)]
    cards: PackedInt32Array,
    /// The card that [member card] was aimed at, or else `BaizeState.NO_CARD`. Read-only.
    #[var(no_set)]
    #[init(val = -1)]
    target: i64,
    /// The zone of [method BaizeState.offer_card] or [method BaizeState.offer_zone]. Read-only.
    #[var(no_set)]
    zone: GString,
    /// The seat that [member zone] belongs to. For a shared zone it is `BaizeState.OWN_SEAT`, so it can always be passed on with the zone. Read-only.
    #[var(no_set)]
    #[init(val = call::OWN_SEAT)]
    zone_seat: i64,
    /// The value of [method BaizeState.offer_choice]. Read-only.
    #[var(no_set)]
    value: Variant,
    base: Base<RefCounted>,
}

impl BaizeMove {
    pub(super) fn fill(&mut self, choice: &Move, table: &Table, word: impl Fn(&str) -> GString) {
        (self.card, self.target, self.zone_seat) = (-1, -1, call::OWN_SEAT);
        (self.verb, self.value) = (word(&choice.verb), Variant::nil());
        if !self.cards.is_empty() {
            self.cards.clear();
        }
        let mut zone: Option<Zone> = None;
        match &choice.object {
            &Object::Card(card, to) => (self.card, zone) = (card.0.into(), Some(to)),
            Object::Cards(cards) => self.cards = call::numbers(cards.iter().copied()),
            Object::Target(card, at) => (self.card, self.target) = (card.0.into(), at.0.into()),
            &Object::Zone(tapped) => zone = Some(tapped),
            Object::Choice(value) => self.value = plain_data::from_json(value),
            _ => {}
        }
        let info = zone.map(|zone| table.zone_info(zone));
        self.zone = info.map(|info| word(&info.name)).unwrap_or_default();
        if let Some(owner) = info.and_then(|info| info.owner) {
            self.zone_seat = owner.index() as i64;
        }
    }
}
