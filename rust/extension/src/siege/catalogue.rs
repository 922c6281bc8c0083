//! Between the rules' card ids and a `CardSet`'s resources.

use baize_siege::{Card, Half};
use godot::prelude::*;

use crate::cards::{CardData, CardSet, DualCardData, Role};

pub(super) struct Catalogue(pub Gd<CardSet>);

impl Catalogue {
    /// The dual cards, each as often as its count says.
    pub fn first_deck(&self) -> Vec<Card> {
        let deck = self.0.bind().get_deck();
        let ids = |card: Gd<Resource>| {
            let dual = card.try_cast::<DualCardData>().ok()?;
            let dual = dual.bind();
            let id = |half: &Option<Gd<CardData>>| Some(half.as_ref()?.bind().id.to_string());
            Some(Card {
                attack: id(&dual.attack)?,
                defense: id(&dual.defense)?,
            })
        };
        deck.iter_shared().filter_map(ids).collect()
    }

    pub fn halves(&self) -> Vec<Half> {
        let cards = self.0.bind().cards.clone();
        let half = |card: Gd<Resource>| {
            let card = card.try_cast::<CardData>().ok()?;
            let card = card.bind();
            (card.card_role != Role::NONE).then(|| Half {
                id: card.id.to_string(),
                rank: card.rank,
                is_attack: card.card_role == Role::ATTACK,
            })
        };
        cards.iter_shared().flatten().filter_map(half).collect()
    }

    pub fn half(&self, id: &str) -> Option<Gd<CardData>> {
        let id = crate::plain_data::text(id);
        self.0.clone().bind_mut().get_card_data(id)?.try_cast().ok()
    }

    pub fn duals(&self, cards: &[Card]) -> Array<Gd<DualCardData>> {
        let dual =
            |card: &Card| DualCardData::create(self.half(&card.attack), self.half(&card.defense));
        cards.iter().map(dual).collect()
    }
}
