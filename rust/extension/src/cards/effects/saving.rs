//! Lasting effects as plain data, and back. A save names cards by their ids, and never a script.

use baize_effects::Terms;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::action::CardAction;
use super::lasting::Life;
use super::performer::{CardPerformer, dispose};
use super::place::Place;
use super::play::Play;
use crate::cards::{CardData, CardSet};
use crate::edition::PREFIX;
use crate::item::Card;
use crate::link::Link;
use crate::plain_data::{self, Format, is_default, whole};

const FORMAT: Format = Format {
    name: "baize-effects",
    version: 1,
    title: "a list of lasting effects",
};

#[derive(Serialize, Deserialize)]
struct Saved {
    /// Oldest first.
    effects: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    id: String,
    #[serde(skip_serializing_if = "Place::is_null")]
    card: Place,
    #[serde(skip_serializing_if = "is_default")]
    ends_with_card: bool,
    #[serde(skip_serializing_if = "Place::is_null")]
    player: Place,
    #[serde(skip_serializing_if = "Place::is_null")]
    target: Place,
    #[serde(skip_serializing_if = "is_default")]
    is_enemy: bool,
    #[serde(skip_serializing_if = "is_default")]
    values: Map<String, Value>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    order: i64,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    count: i64,
    #[serde(skip_serializing_if = "is_default")]
    count_event: String,
}

impl Entry {
    fn of(effect: &CardAction, performer: &Gd<Node>) -> Result<Self, String> {
        let id = effect
            .played_data
            .as_ref()
            .map(|it| it.bind().id.to_string());
        let (terms, ends_with_card) = (effect.terms(), effect.life != Life::Own);
        let card = effect.played_card.get().to_variant();
        let card = match Place::of("played_card", &card, performer) {
            // An effect that outlives its card can do without it.
            Err(_) if !ends_with_card => Place::default(),
            card => card?,
        };
        let values = effect.lasting_values.to_variant();
        let values = plain_data::named_to_json("lasting_values", &values)?;
        Ok(Self {
            id: id.filter(|id| !id.is_empty()).ok_or("its data has no id")?,
            card,
            ends_with_card,
            player: Place::of("played_by", &effect.played_by, performer)?,
            target: Place::of("played_target", &effect.played_target, performer)?,
            is_enemy: effect.is_enemy,
            values: values.as_object().cloned().unwrap_or_default(),
            order: terms.order,
            count: terms.count,
            count_event: terms.counted,
        })
    }

    fn play(&self, cards: &mut Gd<CardSet>, performer: &Gd<Node>) -> Result<(Play, Life), String> {
        let data = cards.bind_mut().get_card_data(plain_data::text(&self.id));
        let data = data.and_then(|data| data.try_cast::<CardData>().ok());
        let data = data.ok_or("the set has no such card")?;
        let card = self.card.find(performer);
        let card = card.and_then(|card| card.try_to::<Gd<Card>>().ok());
        let card = card.filter(|card| {
            card.get("data")
                .try_to::<Gd<CardData>>()
                .is_ok_and(|it| it.bind().id == data.bind().id)
        });
        let life = match (&card, self.ends_with_card) {
            (_, false) => Life::Own,
            (Some(card), true) => Life::with(card),
            (None, true) => {
                return Err("its card is not in its place; restore the pools first".into());
            }
        };
        let play = Play {
            data,
            target: (self.target.find(performer)).ok_or("its target is not there")?,
            is_enemy: self.is_enemy,
            card: card.as_ref().map(Link::to).unwrap_or_default(),
            player: (self.player.find(performer)).ok_or("its player is not there")?,
        };
        Ok((play, life))
    }

    fn blame(&self, cause: String) -> String {
        format!("the effect of \"{:.100}\": {cause}", self.id)
    }
}

#[godot_api(secondary)]
impl CardPerformer {
    /// The lasting effects as plain data for a [SaveStore]. Take it between plays: a hook that is running is not part of it. A player or a target must be plain data, an item in a pool, or a node with a name. After an error it is empty.
    #[func(gd_self)]
    fn capture_lasting_effects(this: Gd<Self>) -> VarDictionary {
        let (node, effects) = (this.clone().upcast(), this.bind());
        let effects = effects.lasting.oldest_first().map(|effect| {
            let effect = effect.bind();
            Entry::of(&effect, &node).map_err(|cause| format!("{}: {cause}", effect.label()))
        });
        (effects.collect::<Result<_, _>>())
            .and_then(|effects| FORMAT.write(&Saved { effects }))
            .inspect_err(|cause| {
                godot_error!("{PREFIX}CardPerformer cannot capture the effect of {cause}.")
            })
            .unwrap_or_default()
    }

    /// Replaces the lasting effects with those that [method capture_lasting_effects] found, taking their scripts from [param cards]. Restore the pools first. Events under way are given up, as by [method clear_lasting_effects]. It returns an empty String, or else changes nothing and says what is wrong.
    #[func(gd_self)]
    fn restore_lasting_effects(
        this: Gd<Self>,
        saved: VarDictionary,
        cards: Option<Gd<CardSet>>,
    ) -> GString {
        let mut made = Vec::new();
        if let Err(problem) = Self::remake(&this, &saved, cards, &mut made) {
            made.into_iter().for_each(|(action, _)| dispose(action));
            return plain_data::text(&problem);
        }
        let old = this.bind().lasting.oldest_first().collect();
        Self::abandon_events(&this);
        Self::dismiss(&this, old);
        for (action, life) in made {
            Self::enlist(&this, action, life);
        }
        Self::announce_change(&this);
        GString::new()
    }
}

impl CardPerformer {
    fn remake(
        this: &Gd<Self>,
        saved: &VarDictionary,
        cards: Option<Gd<CardSet>>,
        made: &mut Vec<(Gd<CardAction>, Life)>,
    ) -> Result<(), String> {
        if !Self::may_change(this, "restore_lasting_effects") {
            return Err("a number is being asked for".to_owned());
        }
        let mut cards = cards.ok_or_else(|| format!("no {PREFIX}CardSet was given"))?;
        let Saved { effects } = FORMAT.read("saved", saved)?;
        let node = this.clone().upcast();
        let plays = effects.iter().map(|entry| {
            let play = entry.play(&mut cards, &node);
            play.map_err(|cause| entry.blame(cause))
        });
        for ((play, life), entry) in plays.collect::<Result<Vec<_>, _>>()?.iter().zip(&effects) {
            let action =
                CardAction::to_last(play, *life, this).map_err(|cause| entry.blame(cause))?;
            let mut action = Some(action)
                .filter(Gd::is_instance_valid)
                .ok_or_else(|| entry.blame("its script has freed it".to_owned()))?;
            action.bind_mut().lasting_values = plain_data::dictionary(&entry.values);
            action.bind_mut().set_terms(&Terms {
                order: entry.order,
                count: entry.count,
                counted: entry.count_event.clone(),
            });
            made.push((action, *life));
        }
        Ok(())
    }
}
