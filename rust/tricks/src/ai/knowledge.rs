//! Everything that a view implies about the deal, and the sampling of deals that fit it.

use rand::RngCore;

use super::world::{State, World};
use crate::bits::{bit, count, members};
use crate::compiled_rules::{CompiledRules, Id, NO_CARD, trump_ids};
use crate::random::{below, seeded};
use crate::{Card, Deal, Event, Face, Move, Round, Rules, Seat, View};

/// A deal with gaps.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub rules: Rules,
    pub compiled: CompiledRules,
    /// One deal that fits, to read public facts from.
    pub world: World,
    /// The present in that deal.
    pub state: State,
    deal: PartialDeal,
    /// The places in the deal of the unknown cards that each seat has available, then locked.
    held: [[u64; 2]; 2],
}

#[derive(Clone, Debug)]
struct PartialDeal {
    /// Ids in the order of the notation, with `NO_CARD` where the card is unknown.
    ids: Vec<Id>,
    /// Each unknown place with the cards that cannot be there, the tightest first.
    gaps: Vec<(usize, u64)>,
    /// The cards that fill the gaps.
    unknown: u64,
}

impl View {
    /// A random round that looks exactly like this view from its seat, history included.
    ///
    /// `None` means that no round does: the view did not come from [`Round::view`].
    pub fn sample_round(&self, seed: u64) -> Option<Round> {
        let compiled = CompiledRules::new(&self.rules);
        let deal = PartialDeal::read(self, &compiled)?;
        replay(self, &compiled, &deal.fill(&mut seeded(seed)))
    }
}

impl Knowledge {
    /// `None` if no round could have given the view.
    pub fn new(view: &View) -> Option<Knowledge> {
        let compiled = CompiledRules::new(&view.rules);
        let deal = PartialDeal::read(view, &compiled)?;
        let example = deal.fill(&mut seeded(0));
        let (world, state) = World::of(&replay(view, &compiled, &example)?);
        let places = |set: u64| {
            let held = deal
                .gaps
                .iter()
                .filter(|&&(place, _)| set & bit(example[place]) != 0);
            held.fold(0, |places, &(place, _)| places | 1 << place)
        };
        let held = [
            state.position.available.map(places),
            state.position.locked.map(places),
        ];
        Some(Knowledge {
            rules: view.rules,
            compiled,
            world,
            state,
            deal,
            held,
        })
    }

    /// A random deal that fits, and the present in it. It does not allocate.
    pub fn sample(&self, rng: &mut impl RngCore) -> (World, State) {
        let ids = self.deal.fill(rng);
        let mut state = self.state;
        let sets = [&mut state.position.available, &mut state.position.locked];
        for (set, places) in sets
            .into_iter()
            .flatten()
            .zip(self.held.into_iter().flatten())
        {
            let known = *set & !self.deal.unknown;
            *set = members(places).fold(known, |set, place| set | bit(ids[usize::from(place)]));
        }
        (World::new(&self.rules, &ids[..self.deal.ids.len()]), state)
    }
}

/// Plays the view's history on a deal, and keeps the round only if it gives the same view.
fn replay(view: &View, compiled: &CompiledRules, ids: &[Id; 52]) -> Option<Round> {
    let cards: Vec<Card> = ids[..view.rules.deck.len()]
        .iter()
        .map(|&id| compiled.card(id))
        .collect();
    let mut round = Round::new(&view.rules, Deal::new(&cards)?, view.chooser).ok()?;
    for event in &view.history {
        match *event {
            Event::TrumpChosen { trump, .. } => drop(round.play(Move::Trump(trump)).ok()?),
            Event::Played { card, .. } if round.legal_cards().contains(card) => {
                round.play_unchecked(Move::Card(card))
            }
            _ => {}
        }
    }
    (View {
        standing: view.standing,
        ..round.view(view.seat)
    } == *view)
        .then_some(round)
}

impl PartialDeal {
    fn read(view: &View, compiled: &CompiledRules) -> Option<PartialDeal> {
        view.rules.validate().ok()?;
        let mut reader = Reader::new(view, compiled);
        view.history
            .iter()
            .try_for_each(|&event| reader.event(event))?;
        reader.table()?;

        let Reader { ids, ruled_out, .. } = reader;
        let known = ids.iter().fold(0, |set, &id| set | bit(id));
        let unknown = compiled.ids(view.rules.deck.iter()) & !known;
        let places = (0..ids.len()).filter(|&place| ids[place] == NO_CARD);
        let mut gaps: Vec<(usize, u64)> = places
            .map(|place| (place, ruled_out[place] & unknown))
            .collect();
        gaps.sort_by_key(|&(_, ruled_out)| count(unknown & !ruled_out));
        // With this much room, filling the gaps in order can never get stuck.
        let has_room = gaps
            .iter()
            .enumerate()
            .all(|(taken, &(_, ruled_out))| count(unknown & !ruled_out) > taken);
        (has_room && gaps.len() == count(unknown)).then_some(PartialDeal { ids, gaps, unknown })
    }

    fn fill(&self, rng: &mut impl RngCore) -> [Id; 52] {
        let mut ids = [NO_CARD; 52];
        ids[..self.ids.len()].copy_from_slice(&self.ids);
        let mut pool = [NO_CARD; 52];
        pool.iter_mut()
            .zip(members(self.unknown))
            .for_each(|(place, id)| *place = id);
        let mut left = self.gaps.len();
        for &(place, ruled_out) in &self.gaps {
            let mut pick = below(rng, left);
            while ruled_out & bit(pool[pick]) != 0 {
                pick = below(rng, left);
            }
            ids[place] = pool[pick];
            left -= 1;
            pool[pick] = pool[left];
        }
        ids
    }
}

/// Goes through a view, noting where each card was dealt. Its methods give `None` on nonsense.
struct Reader<'a> {
    view: &'a View,
    compiled: &'a CompiledRules,
    ids: Vec<Id>,
    ruled_out: [u64; 52],
    /// The places of the unknown cards in each hand, the longest held first.
    hands: [Vec<usize>; 2],
    locked: [bool; 2],
    next_draw: usize,
    led: Option<Id>,
}

impl<'a> Reader<'a> {
    fn new(view: &'a View, compiled: &'a CompiledRules) -> Self {
        let rules = &view.rules;
        let mut reader = Reader {
            view,
            compiled,
            ids: vec![NO_CARD; rules.deck.len()],
            ruled_out: [0; 52],
            hands: Default::default(),
            locked: [rules.hand_lock; 2],
            next_draw: 2 * rules.cards_per_seat(),
            led: None,
        };
        for seat in Seat::ALL {
            let share = reader.share(seat);
            reader.hands[seat].extend(share + 2 * rules.slots()..share + rules.cards_per_seat());
        }
        reader
    }

    /// Where a seat's cards start in the deal.
    fn share(&self, seat: Seat) -> usize {
        if seat == self.view.chooser {
            0
        } else {
            self.view.rules.cards_per_seat()
        }
    }

    /// Notes the place of a card, unless it has one.
    fn place(&mut self, place: usize, card: Card) -> Option<()> {
        if !self.ids.contains(&self.compiled.id(card)) {
            *self.ids.get_mut(place)? = self.compiled.id(card);
        }
        Some(())
    }

    /// Notes that a card is or was in a hand. It takes the longest-held place that it fits, which
    /// is the tightest, and so leaves the most room for the cards still unknown.
    fn place_in_hand(&mut self, seat: Seat, card: Card) -> Option<()> {
        let id = self.compiled.id(card);
        if !self.ids.contains(&id) {
            let index = self.hands[seat]
                .iter()
                .position(|&place| self.ruled_out[place] & bit(id) == 0)?;
            self.ids[self.hands[seat].remove(index)] = id;
        }
        Some(())
    }

    fn event(&mut self, event: Event) -> Option<()> {
        match event {
            Event::Played { seat, card, slot } => {
                match slot {
                    Some(slot) => self.place(self.share(seat) + usize::from(slot), card)?,
                    None => self.place_in_hand(seat, card)?,
                }
                let id = self.compiled.id(card);
                match self.led.take() {
                    None => self.led = Some(id),
                    Some(_) if self.locked[seat] => {}
                    Some(led) => {
                        let ruled_out =
                            self.compiled
                                .ruled_out(led, id, trump_ids(self.view.trump?));
                        self.hands[seat]
                            .iter()
                            .for_each(|&place| self.ruled_out[place] |= ruled_out);
                    }
                }
            }
            Event::TurnedUp { seat, slot, card } => {
                self.place(
                    self.share(seat) + self.view.rules.slots() + usize::from(slot),
                    card,
                )?;
            }
            Event::HandUnlocked { seat, .. } => self.locked[seat] = false,
            Event::Drew { seat, card, .. } => {
                self.ids.get(self.next_draw)?;
                match card {
                    Some(card) => self.place(self.next_draw, card)?,
                    None => self.hands[seat].push(self.next_draw),
                }
                self.next_draw += 1;
            }
            // What these show is still on the table, or has been played or drawn since.
            Event::OpenCardShown { .. } | Event::StockTurned { .. } => {}
            Event::TrumpChosen { .. }
            | Event::TrickWon { .. }
            | Event::RoundOver { .. }
            | Event::MatchOver { .. } => {}
        }
        Some(())
    }

    fn table(&mut self) -> Option<()> {
        let view = self.view;
        for seat in Seat::ALL {
            for (index, slot) in view.sides[seat].grid.iter().enumerate() {
                if let Face::Up(card) = slot.open {
                    self.place(self.share(seat) + index, card)?;
                }
            }
            view.sides[seat]
                .hand
                .iter()
                .try_for_each(|card| self.place_in_hand(seat, card))?;
        }
        view.stock_top
            .map_or(Some(()), |card| self.place(self.next_draw, card))
    }
}
