//! A random table that fits what one seat knows: a matching of its unseen cards to their places.

use super::Table;
use super::knowledge::Knowledge;
use crate::{Card, Chance, Layout, Seat};

impl Table {
    /// A table that `seat` could not tell from this one. It depends on nothing else.
    ///
    /// The sample keeps no knowledge or events, so it is quick to copy and to play on. A sample of
    /// it is the same table again.
    #[must_use]
    pub fn sample(&self, seat: Seat, chance: &mut Chance) -> Table {
        let mut sample = Table {
            plan: self.plan.clone(),
            piles: self.piles.clone(),
            spots: self.spots.clone(),
            memory: None,
            ..*self
        };
        let Some(knowledge) = (self.memory.as_ref()).and_then(|m| m.knowledge.get(seat.index()))
        else {
            return sample;
        };
        let is_hidden = |card: &Card| !self.sees(seat, *card);
        for (pile, info) in sample.piles.iter_mut().zip(&self.plan.zones) {
            if info.layout == Layout::Fan && pile.iter().any(is_hidden) {
                // Where a shown card lies among the hidden ones is itself a secret.
                pile.sort_by_key(|card| Some(*card).filter(|card| !is_hidden(card)));
            }
        }
        let places: Vec<Card> = self.piles.concat().into_iter().filter(is_hidden).collect();
        let mut cards = Matching::find(knowledge, &places, chance).into_iter();
        for place in sample.piles.iter_mut().flatten() {
            if let Some(card) = is_hidden(place).then(|| cards.next()).flatten() {
                sample.spots[card.index()] = self.spots[place.index()];
                *place = card;
            }
        }
        sample
    }
}

struct Matching<'a> {
    knowledge: &'a Knowledge,
    places: &'a [Card],
    /// By place.
    cards: Vec<Option<Card>>,
    /// The empty places, in a random order.
    free: Vec<usize>,
}

impl Matching<'_> {
    /// A card for each place. Every matching that fits can come out.
    fn find(knowledge: &Knowledge, places: &[Card], chance: &mut Chance) -> Vec<Card> {
        // Sorted first, because their true order is the secret.
        let mut unseen = places.to_vec();
        unseen.sort_unstable();
        chance.shuffle(&mut unseen);
        let mut matching = Matching {
            knowledge,
            places,
            cards: vec![None; places.len()],
            free: (0..places.len()).collect(),
        };
        chance.shuffle(&mut matching.free);
        let mut was_forced = false;
        for card in unseen {
            was_forced |= matching
                .free
                .last()
                .is_some_and(|&at| !matching.fits(at, card));
            matching.place(card);
        }
        // The true deal is a matching, so every place has found a card.
        let mut cards: Vec<Card> = matching.cards.iter().flatten().copied().collect();
        // Placing cards one by one favours some matchings, and random swaps even that out.
        for _ in 0..usize::from(was_forced) * 4 * cards.len() {
            let (one, other) = (chance.index(cards.len()), chance.index(cards.len()));
            if matching.fits(one, cards[other]) && matching.fits(other, cards[one]) {
                cards.swap(one, other);
            }
        }
        cards
    }

    fn fits(&self, place: usize, card: Card) -> bool {
        self.knowledge.may_be(self.places[place], card)
    }

    /// Puts a card in a free place, or else at the start of the shortest chain of cards that can
    /// each move on to make room.
    fn place(&mut self, card: Card) {
        // Each link has a card, the place that it would leave, and the link that wants that place.
        let mut links = vec![(card, None::<(usize, usize)>)];
        let mut taken: Vec<usize> = Vec::new();
        for link in 0.. {
            let Some(&(mover, _)) = links.get(link) else {
                return;
            };
            if let Some(found) = self.free.iter().rposition(|&at| self.fits(at, mover)) {
                let mut step = Some((self.free.swap_remove(found), link));
                while let Some((place, link)) = step {
                    self.cards[place] = Some(links[link].0);
                    step = links[link].1;
                }
                return;
            }
            if link == 0 {
                taken.extend((0..self.cards.len()).filter(|&at| self.cards[at].is_some()));
            }
            for place in taken.extract_if(.., |&mut at| self.fits(at, mover)) {
                links.extend(self.cards[place].map(|holder| (holder, Some((place, link)))));
            }
        }
    }
}
