//! Deals that fit all that a seat has seen and heard.
//!
//! It is a Metropolis chain. It swaps unseen cards between the hands, never against a suit that a seat
//! has failed to follow or a card that is known, and keeps each swap as often as the new hands would
//! have made the bids, passes and plays that were made.

use baize_game::Chance;

use super::eye::Eye;
use super::{Bot, features};
use crate::tricks::{BySeat, MOST_SEATS};
use crate::{Card, CardSet, Phase};

/// The hands, and last the cards that nobody holds.
const STOCK: usize = MOST_SEATS;
/// How likely a seat is taken to be to choose at random: in its calls, and in its cards. This keeps
/// a player with other habits from being misread.
const WHIMS: [f32; 2] = [0.04, 0.25];
/// How many units of work the chain does between two deals, and before the first.
pub const STRIDE: u64 = 220;
pub const WARM_UP: u64 = 8_000;

/// A choice that everyone saw, with the round as it stood and no hand in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard<B> {
    pub round: B,
    pub seat: usize,
    pub choice: u8,
}

/// Something that another seat did, with the cards that it has played since and including that.
struct Clue<B>(Heard<B>, CardSet);

pub struct Dealer<B> {
    /// The deal that the chain is at.
    pub round: B,
    /// By holder: the cards that may be swapped, and those that it cannot have.
    loose: [Vec<Card>; STOCK + 1],
    lacks: [CardSet; STOCK + 1],
    /// Those that have loose cards.
    holders: Vec<usize>,
    clues: BySeat<Vec<Clue<B>>>,
    /// How likely each hand is to have done what it did, once that has been worked out.
    fits: BySeat<Option<f32>>,
}

impl<B: Bot> Dealer<B> {
    /// `round` is a sample for `seat`. Unless it `listens`, it goes only by what is certain.
    pub fn new(round: B, seat: usize, past: &[Heard<B>], listens: bool) -> Dealer<B> {
        let tricks = round.tricks();
        let unknown = tricks.live - tricks.hands[seat] - round.known(seat);
        let held = tricks
            .hands
            .iter()
            .fold(CardSet::NONE, |all, &hand| all | hand);
        let cards = |holder| {
            tricks
                .hands
                .get(holder)
                .map_or(unknown - held, |&hand| hand & unknown)
        };
        let loose: [Vec<Card>; STOCK + 1] =
            std::array::from_fn(|holder| cards(holder).iter().collect());
        let mut dealer = Dealer {
            holders: (0..=STOCK)
                .filter(|&holder| !loose[holder].is_empty())
                .collect(),
            loose,
            lacks: Default::default(),
            clues: Default::default(),
            fits: Default::default(),
            round,
        };
        let mut played = BySeat::<CardSet>::default();
        for heard in past.iter().rev().filter(|heard| heard.seat != seat) {
            if heard.round.tricks().phase == Phase::Play {
                played[heard.seat] |= Card(heard.choice);
                dealer.lacks[heard.seat] |= heard.round.denied_by(Card(heard.choice));
            }
            if listens {
                dealer.clues[heard.seat].push(Clue(*heard, played[heard.seat]));
            }
        }
        dealer
    }

    /// Moves the chain on until `work` has grown by about `stride`.
    pub fn shuffle(&mut self, stride: u64, chance: &mut Chance, work: &mut u64) {
        let until = *work + stride;
        while *work < until {
            *work += 3;
            if self.holders.len() > 1 {
                self.try_swaps(chance, work);
            }
        }
    }

    /// A few swaps between two holders, or now and then one card each round three of them, which
    /// reaches the deals that voids keep swaps from reaching.
    fn try_swaps(&mut self, chance: &mut Chance, work: &mut u64) {
        let count = self.holders.len();
        let size = if count > 2 && chance.below(8) == 0 {
            3
        } else {
            2
        };
        for place in 0..size {
            let other = place + chance.below((count - place) as u32) as usize;
            self.holders.swap(place, other);
        }
        let ring = &[0, 1, 2].map(|place| self.holders[place.min(size - 1)])[..size];
        let (mut made, mut swaps) = ([[0; 3]; 4], 0);
        for _ in 0..if size == 2 { 1 + chance.below(4) } else { 1 } {
            let places = &mut made[swaps];
            for (place, &holder) in places.iter_mut().zip(ring) {
                *place = chance.below(self.loose[holder].len() as u32) as usize;
            }
            let card = |from: usize| self.loose[ring[from]][places[from]];
            if (0..size).all(|from| !self.lacks[ring[(from + 1) % size]].has(card(from))) {
                self.rotate(ring, places);
                swaps += 1;
            }
        }
        if swaps > 0 && !self.accepts(ring, chance, work) {
            for places in made[..swaps].iter().rev() {
                (1..size).for_each(|_| self.rotate(ring, places));
            }
        }
    }

    /// Each holder hands the card at its place to the next.
    fn rotate(&mut self, ring: &[usize], places: &[usize; 3]) {
        let mut card = self.loose[ring[ring.len() - 1]][places[ring.len() - 1]];
        for (&holder, &place) in ring.iter().zip(places) {
            let given = std::mem::replace(&mut self.loose[holder][place], card);
            if let Some(hand) = self.round.tricks_mut().hands.get_mut(holder) {
                *hand = (*hand - given) | card;
            }
            card = given;
        }
    }

    fn accepts(&mut self, ring: &[usize], chance: &mut Chance, work: &mut u64) -> bool {
        let (mut fits, mut ratio) = (self.fits, 1.0);
        for &seat in ring.iter().filter(|&&holder| holder != STOCK) {
            let fit = self.fit(seat, work);
            ratio *= fits[seat].replace(fit).map_or(1e9, |old| fit / old);
        }
        let is_kept = ratio >= 1.0 || (chance.below(1 << 24) as f32) < ratio * (1 << 24) as f32;
        if is_kept {
            self.fits = fits;
        }
        is_kept
    }

    fn fit(&self, seat: usize, work: &mut u64) -> f32 {
        let hand = self.round.tricks().hands[seat];
        let likelihood = |Clue(heard, played): &Clue<B>| {
            let mut round = heard.round;
            let is_play = round.tricks().phase == Phase::Play;
            round.tricks_mut().hands[seat] = match round.tricks().phase {
                // Before there is a trump, there are no bowers, and the turned card is on the table.
                Phase::Call => (hand | *played).printed() - CardSet::from_iter(round.turned()),
                _ => hand | *played,
            };
            let eye = Eye::new(&round, seat);
            let choices = features::distinct(&round, &eye);
            *work += 1;
            if choices.only().is_some() {
                return 1.0;
            }
            let count = choices.cards().len();
            *work += 5 + count as u64;
            let made = choices
                .iter()
                .take_while(|&choice| choice <= heard.choice)
                .last();
            let odds = B::policy().odds(&round, &eye, choices)[usize::from(made.unwrap_or(0))];
            let whim = WHIMS[usize::from(is_play)];
            (1.0 - whim) * odds + whim / count as f32
        };
        self.clues[seat].iter().map(likelihood).product()
    }
}
