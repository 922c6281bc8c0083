//! `BaizeMove`: a move as a script reads it.

use godot::prelude::*;

/// A move that [method BaizeGame._offer_moves] offered. Which members are set depends on the offer.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BaizeMove {
    /// The offer's verb. Read-only.
    #[var(get, no_set)]
    verb: PhantomVar<GString>,
    /// The card of [method BaizeState.offer_card] or [method BaizeState.offer_target], or else `BaizeState.NO_CARD`. Read-only.
    #[var(get, no_set)]
    card: PhantomVar<i64>,
    /// The cards that were selected, in the order that [method BaizeState.offer_cards] had them. Read-only.
    #[var(get, no_set)]
    cards: PhantomVar<PackedInt32Array>,
    /// The card that [member card] was aimed at, or else `BaizeState.NO_CARD`. Read-only.
    #[var(get, no_set)]
    target: PhantomVar<i64>,
    /// The zone of [method BaizeState.offer_card], [method BaizeState.offer_zone] or [method BaizeState.offer_slot]. Read-only.
    #[var(get, no_set)]
    zone: PhantomVar<GString>,
    /// The seat that [member zone] belongs to. For a shared zone it is `BaizeState.OWN_SEAT`, so it can always be passed on with the zone. Read-only.
    #[var(get, no_set)]
    zone_seat: PhantomVar<i64>,
    /// The slot of [method BaizeState.offer_slot], or else -1. Read-only.
    #[var(get, no_set)]
    slot: PhantomVar<i64>,
    /// The value of [method BaizeState.offer_choice]. Read-only.
    #[var(get, no_set)]
    value: PhantomVar<Variant>,
    base: Base<RefCounted>,
}

#[godot_api]
impl BaizeMove {
    #[func]
    fn get_verb(&self) -> GString {
        self.field("verb")
    }

    #[func]
    fn get_card(&self) -> i64 {
        self.field("card")
    }

    #[func]
    fn get_cards(&self) -> PackedInt32Array {
        self.field("cards")
    }

    #[func]
    fn get_target(&self) -> i64 {
        self.field("target")
    }

    #[func]
    fn get_zone(&self) -> GString {
        self.field("zone")
    }

    #[func]
    fn get_zone_seat(&self) -> i64 {
        self.field("zone_seat")
    }

    #[func]
    fn get_slot(&self) -> i64 {
        self.field("slot")
    }

    #[func]
    fn get_value(&self) -> Variant {
        self.field("value")
    }
}

impl BaizeMove {
    /// See [`super::fields`]. A move that no hook was given has none.
    fn field<T: FromGodot + Default>(&self, name: &str) -> T {
        let has_it = self.base().has_method("_fill");
        let value = has_it.then(|| self.base().get(name).try_to().ok());
        value.flatten().unwrap_or_default()
    }
}
