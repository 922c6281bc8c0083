//! What a view says should lie in each zone.

use std::iter::repeat_n;

use baize_tricks::{Card, CardSet, Face, Rules, Seat, Suit, View};

use crate::Zone;

/// The faces in a zone: by slot for a grid, from the bottom for a pile, from the left for a hand.
pub(crate) fn faces(view: &View, zone: Zone) -> Vec<Face> {
    let down = |count: usize| repeat_n(Face::Down, count);
    let slots = |seat: Seat| view.sides[seat].grid.iter().take(view.rules.slots());
    match zone {
        Zone::Deck => {
            let under = usize::from(view.stock_count).saturating_sub(view.stock_top.iter().len());
            down(under).chain(view.stock_top.map(Face::Up)).collect()
        }
        Zone::Bottom(seat) => slots(seat)
            .map(|slot| if slot.bottom { Face::Down } else { Face::Empty })
            .collect(),
        Zone::Open(seat) => slots(seat).map(|slot| slot.open).collect(),
        Zone::Hand(seat) => {
            let side = &view.sides[seat];
            let unseen = usize::from(side.hand_count).saturating_sub(side.hand.len());
            let seen = sorted(&view.rules, side.hand).into_iter().map(Face::Up);
            seen.chain(down(unseen)).collect()
        }
        Zone::Won(seat) => down(view.sides[seat].won.len()).collect(),
        Zone::Trick => view.led.map(Face::Up).into_iter().collect(),
    }
}

/// Cards in the order of a tidy hand.
pub(crate) fn sorted(rules: &Rules, cards: CardSet) -> Vec<Card> {
    let mut cards: Vec<Card> = cards.iter().collect();
    cards.sort_by_key(|&card| hand_order(rules, card));
    cards
}

/// Suits in alternating colours, each from weak to strong, and then the permanent trumps.
pub(crate) fn hand_order(rules: &Rules, card: Card) -> impl Ord + use<> {
    const SUITS: [Suit; 4] = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];
    (
        rules
            .permanent_trumps
            .iter()
            .rev()
            .position(|&other| other == card),
        SUITS.iter().position(|&suit| suit == card.suit()),
        rules
            .rank_order
            .iter()
            .rev()
            .position(|&rank| rank == card.rank()),
    )
}
