//! What one seat knows: for each place on the table, the set of cards that it may hold.
//!
//! A set is stored under the card that truly lies in its place, so it travels with that card. Read
//! in the order of the places, the sets depend only on what the seat has seen.

use crate::Card;

const BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Knowledge {
    cards: usize,
    /// One row of bits for each card.
    rows: Vec<u64>,
}

impl Knowledge {
    fn width(&self) -> usize {
        self.cards.div_ceil(BITS)
    }

    fn row(&self, place: Card) -> &[u64] {
        &self.rows[place.index() * self.width()..][..self.width()]
    }

    fn row_mut(&mut self, place: Card) -> &mut [u64] {
        let width = self.width();
        &mut self.rows[place.index() * width..][..width]
    }

    /// Makes room for new cards, each known to be itself.
    pub fn grow(&mut self, cards: usize) {
        let rows = vec![0; cards * cards.div_ceil(BITS)];
        let old = std::mem::replace(self, Knowledge { cards, rows });
        for place in (0..cards as u16).map(Card) {
            match place.index() < old.cards {
                true => self.row_mut(place)[..old.width()].copy_from_slice(old.row(place)),
                false => self.allow(place, place),
            }
        }
    }

    /// Whether, for all that the seat knows, `card` could lie where `place` does.
    pub fn may_be(&self, place: Card, card: Card) -> bool {
        self.row(place)[card.index() / BITS] & 1 << (card.index() % BITS) != 0
    }

    fn allow(&mut self, place: Card, card: Card) {
        self.row_mut(place)[card.index() / BITS] |= 1 << (card.index() % BITS);
    }

    pub fn rule_out(&mut self, place: Card, card: Card) {
        self.row_mut(place)[card.index() / BITS] &= !(1 << (card.index() % BITS));
    }

    /// The seat sees a card, which therefore is nowhere else.
    pub fn see(&mut self, card: Card) {
        (0..self.cards as u16).for_each(|place| self.rule_out(Card(place), card));
        self.row_mut(card).fill(0);
        self.allow(card, card);
    }

    /// The seat can no longer tell these places apart.
    pub fn merge(&mut self, places: &[Card]) {
        let mut union = vec![0; self.width()];
        for &place in places {
            let bits = union.iter_mut().zip(self.row(place));
            bits.for_each(|(all, own)| *all |= own);
        }
        for &place in places {
            self.row_mut(place).copy_from_slice(&union);
        }
    }

    /// The seat learns that `card` was among the `hidden` places, but not which of them. Places that
    /// could not have held it keep what is known of them, unless their position is now in doubt.
    pub fn single_out(&mut self, hidden: &[Card], card: Card) {
        let could = |&place: &Card| self.may_be(place, card);
        if let Some((first, last)) = hidden
            .iter()
            .position(could)
            .zip(hidden.iter().rposition(could))
        {
            self.merge(&hidden[first..=last]);
        }
    }
}
