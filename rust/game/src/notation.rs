//! Moves as text: `play:8H`, `play:8H>pile/1`, `pass:2C,KD`, `attack:wolf>bear`, `draw:stock`,
//! `flip:grid@3`, `bid:3` and `knock`.

use serde_json::Value;

use crate::{Card, Game, Move, Object, Offer};

/// See [`Game::move_name`].
pub(crate) fn name<G: Game>(game: &G, state: &G::State, offers: &[Offer], choice: &Move) -> String {
    let (verb, card) = (&choice.verb, |card| game.card_name(state, card));
    match &choice.object {
        &Object::Card(played, zone) => {
            let is_rival = |offer: &Offer| match offer {
                Offer::Move(other) => {
                    other.cards() == [played] && other.verb == *verb && other != choice
                }
                Offer::Selection(other) => other.verb() == &**verb,
            };
            match offers.iter().any(is_rival) {
                true => format!("{verb}:{}>{}", card(played), game.zone_name(state, zone)),
                false => format!("{verb}:{}", card(played)),
            }
        }
        Object::Cards(cards) => {
            let names: Vec<String> = cards.iter().map(|&each| card(each)).collect();
            format!("{verb}:{}", names.join(","))
        }
        &Object::Target(played, target) => format!("{verb}:{}>{}", card(played), card(target)),
        &Object::Zone(zone) => format!("{verb}:{}", game.zone_name(state, zone)),
        &Object::Slot(zone, slot) => format!("{verb}:{}@{slot}", game.zone_name(state, zone)),
        Object::Choice(Value::Null) => verb.to_string(),
        Object::Choice(Value::String(text)) => format!("{verb}:{text}"),
        Object::Choice(value) => format!("{verb}:{value}"),
    }
}

/// The offered move with this name. A selection may name its cards in any order.
pub(crate) fn read<G: Game>(
    game: &G,
    state: &G::State,
    offers: &[Offer],
    text: &str,
) -> Option<Move> {
    offers.iter().find_map(|offer| match offer {
        Offer::Move(choice) => {
            (game.move_name(state, offers, choice) == text).then(|| choice.clone())
        }
        Offer::Selection(selection) => {
            let names = text.strip_prefix(selection.verb())?.strip_prefix(':')?;
            let find = |name: &str| {
                let mut cards = selection.cards().iter().copied();
                cards.find(|&card| game.card_name(state, card) == name)
            };
            let picked: Option<Vec<Card>> = names.split_terminator(',').map(find).collect();
            selection.select(&picked?)
        }
    })
}
