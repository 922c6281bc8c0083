//! Where in its zone a card lies. A grid's cards keep their slots, and any other zone's close up.

use super::Table;
use crate::{Card, Zone};

impl Table {
    /// A card's slot in a grid, or else how many cards of its zone come before it.
    pub fn slot_of(&self, card: Card) -> usize {
        let spot = self.spots[card.index()];
        match self.zone_info(spot.zone).has_slots() {
            true => spot.slot.into(),
            false => (self.cards(spot.zone).iter().rposition(|&at| at == card)).unwrap_or(0),
        }
    }

    /// The card whose [`Table::slot_of`] this is.
    pub fn card_at(&self, zone: Zone, slot: usize) -> Option<Card> {
        let index = match self.zone_info(zone).has_slots() {
            true => self.find_slot(zone, slot).ok()?,
            false => slot,
        };
        self.cards(zone).get(index).copied()
    }

    /// Where a slot's card is in a grid's list, or else where it would go.
    fn find_slot(&self, zone: Zone, slot: usize) -> Result<usize, usize> {
        let slot_of = |card: &Card| usize::from(self.spots[card.index()].slot);
        self.cards(zone).binary_search_by_key(&slot, slot_of)
    }

    /// Takes a card out of its zone's list, until it is laid again.
    pub(super) fn lift(&mut self, card: Card) {
        let pile = &mut self.piles[self.spots[card.index()].zone.index()];
        if let Some(index) = pile.iter().rposition(|&other| other == card) {
            pile.remove(index);
        }
    }

    /// Lays a card at `wanted` if it can, and gives its slot unless that is simply the top.
    pub(super) fn lay(&mut self, card: Card, zone: Zone, wanted: Option<usize>) -> Option<usize> {
        let count = self.cards(zone).len();
        let (slot, index, kept) = if self.zone_info(zone).has_slots() {
            let slots = wanted.filter(|&slot| slot < Table::MOST_CARDS).into_iter();
            let free = |slot| Some((slot, self.find_slot(zone, slot).err()?));
            let (slot, index) = (slots.chain(0..count).find_map(free)).unwrap_or((count, count));
            (Some(slot), index, slot as u16)
        } else {
            let index = wanted.filter(|&index| index < count);
            (index, index.unwrap_or(count), 0)
        };
        self.piles[zone.index()].insert(index, card);
        let spot = &mut self.spots[card.index()];
        (spot.zone, spot.slot) = (zone, kept);
        slot
    }

    /// Puts a zone's cards in another order. The same slots stay taken.
    pub(super) fn reorder(&mut self, zone: Zone, order: impl FnOnce(&mut [Card])) {
        let slotted = self.zone_info(zone).has_slots();
        let pile = &mut self.piles[zone.index()];
        let taken = pile.iter().filter(|_| slotted);
        let slots: Vec<u16> = taken.map(|card| self.spots[card.index()].slot).collect();
        order(pile);
        for (card, slot) in pile.iter().zip(slots) {
            self.spots[card.index()].slot = slot;
        }
    }
}
