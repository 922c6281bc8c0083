//! One card, played by someone on something.

use godot::prelude::*;

use super::performer::CardPerformer;
use crate::cards::CardData;
use crate::edition::PREFIX;
use crate::item::Card;
use crate::link::Link;

#[derive(Clone)]
pub(super) struct Play {
    pub data: Gd<CardData>,
    pub target: Variant,
    pub is_enemy: bool,
    pub card: Link<Card>,
    pub player: Variant,
}

impl Play {
    pub fn of(data: Option<Gd<CardData>>, target: Variant, is_enemy: bool) -> Option<Self> {
        if data.is_none() {
            godot_error!("{PREFIX}CardPerformer was given a null card.");
        }
        Some(Self {
            data: data?,
            target,
            is_enemy,
            card: Link::default(),
            player: Variant::nil(),
        })
    }

    pub fn of_node(card: Option<Gd<Card>>, target: Variant, is_enemy: bool) -> Option<Self> {
        let Some(card) = card else {
            return Self::of(None, target, is_enemy);
        };
        let Ok(data) = card.get("data").try_to::<Gd<CardData>>() else {
            let card = crate::script::describe(&card);
            godot_error!("{card} has no effect: its data is not a {PREFIX}CardData.");
            return None;
        };
        Some(Self {
            card: Link::to(&card),
            ..Self::of(Some(data), target, is_enemy)?
        })
    }

    pub fn by(self, player: Variant) -> Self {
        Self { player, ..self }
    }

    pub fn announce(&self, performer: &Gd<CardPerformer>, signal: &str) {
        if performer.is_instance_valid() {
            let arguments = [
                self.data.to_variant(),
                self.target.clone(),
                self.is_enemy.to_variant(),
            ];
            performer.clone().emit_signal(signal, &arguments);
        }
    }

    pub fn report(&self, cause: impl std::fmt::Display) {
        godot_error!(
            "Card {} cannot be played: {cause}.",
            self.data.bind().label()
        );
    }
}
