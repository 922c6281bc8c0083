//! Deals that fit all that a seat has seen and heard.
//!
//! It is a Metropolis chain. It swaps unseen cards between the hands, never against a suit that a seat
//! has failed to follow or a card that is known, and keeps each swap as often as the new hands would
//! have made the bids, passes and plays that were made.

use baize_game::Chance;

use super::eye::Eye;
use super::{Bot, features};
use crate::game::Variant;
use crate::tricks::{BySeat, MOST_SEATS};
use crate::{Card, CardSet, Phase};

/// The hands, and last the cards that nobody holds.
const STOCK: usize = MOST_SEATS;
/// In a game with a discard, this hand is no seat's, and holds that card.
const DISCARD: usize = MOST_SEATS - 1;
/// How likely a seat is taken to be to choose at random: in its calls, and in its cards. This keeps
/// a player with other habits from being misread.
const WHIMS: [f32; 2] = [0.04, 0.25];
/// How many units of work the chain does between two deals, and before the first.
pub const STRIDE: u64 = 220;
pub const WARM_UP: u64 = 8_000;

/// A choice that everyone saw, with the round as it stood and no hand in it. Of a discard, they saw
/// only that there was one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard<B> {
    pub round: B,
    pub seat: usize,
    pub choice: u8,
}

impl Heard<Variant> {
    /// The same in the one game that they are all of.
    pub fn narrow<B: TryFrom<Variant>>(past: &[Heard<Variant>]) -> Vec<Heard<B>> {
        let narrow = |&Heard {
                          round,
                          seat,
                          choice,
                      }| {
            let round = B::try_from(round).ok()?;
            Some(Heard {
                round,
                seat,
                choice,
            })
        };
        past.iter().filter_map(narrow).collect()
    }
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
    /// Another seat that has put a card away.
    discarder: Option<usize>,
    /// How likely each hand is to have done what it did, once that has been worked out.
    fits: BySeat<Option<f32>>,
}

impl<B: Bot> Dealer<B> {
    /// `round` is a sample for `seat`. Unless it `listens`, it goes only by what is certain.
    pub fn new(mut round: B, seat: usize, past: &[Heard<B>], listens: bool) -> Dealer<B> {
        let tricks = round.tricks();
        let unknown = tricks.live - tricks.hands[seat] - round.known(seat);
        let mut held = tricks
            .hands
            .iter()
            .fold(CardSet::NONE, |all, &hand| all | hand);
        let is_discard = |heard: &&Heard<B>| heard.round.tricks().phase == Phase::Discard;
        let discarder = past.iter().find(is_discard).map(|heard| heard.seat);
        let discarder = discarder.filter(|&other| other != seat);
        if let Some(card) = discarder.and((unknown - held).first()) {
            round.tricks_mut().hands[DISCARD] = card.into();
            held |= card;
        }
        let tricks = round.tricks();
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
            discarder,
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
        let owner = |holder| {
            self.discarder
                .filter(|_| holder == DISCARD)
                .unwrap_or(holder)
        };
        let is_changed = |&seat: &usize| ring.iter().any(|&holder| owner(holder) == seat);
        for seat in (0..self.round.tricks().seats()).filter(is_changed) {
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
        let hands = &self.round.tricks().hands;
        let discard = self.discarder.filter(|&discarder| discarder == seat);
        let (hand, discard) = (
            hands[seat],
            discard.map_or(CardSet::NONE, |_| hands[DISCARD]),
        );
        let likelihood = |Clue(heard, played): &Clue<B>| {
            let mut round = heard.round;
            let phase = round.tricks().phase;
            let dealt = (hand | *played | discard) - CardSet::from_iter(round.turned());
            round.tricks_mut().hands[seat] = match phase {
                // Before there is a trump, there are no bowers.
                Phase::Call => dealt.printed() - CardSet::from_iter(round.turned()),
                Phase::Discard => dealt,
                _ => hand | *played,
            };
            let choice = discard.first().filter(|_| phase == Phase::Discard);
            let choice = choice.map_or(heard.choice, |card| card.0);
            let eye = Eye::new(&round, seat);
            let choices = features::distinct(&round, &eye);
            *work += 1;
            if choices.only().is_some() {
                return 1.0;
            }
            let count = choices.cards().len();
            *work += 5 + count as u64;
            let made = choices.iter().take_while(|&other| other <= choice).last();
            let odds = B::policy().odds(&round, &eye, choices)[usize::from(made.unwrap_or(0))];
            let whim = WHIMS[usize::from(phase == Phase::Play)];
            (1.0 - whim) * odds + whim / count as f32
        };
        self.clues[seat].iter().map(likelihood).product()
    }
}

#[cfg(test)]
mod tests {
    use baize_game::{Match, Seat};

    use super::*;
    use crate::euchre::Euchre;
    use crate::{Classic, Round};

    #[test]
    fn its_deals_fit_the_calls_the_discard_and_the_voids() {
        let deal = "9C TC QC KC AC 9D TD QD KD AD 9S TS QS KS AS JH AH KH JS JC 9H TH QH JD";
        let rules = Classic::new("euchre", &Default::default()).unwrap();
        let mut game = rules.match_of_deal(deal).unwrap();
        let play = |game: &mut Match<Classic>, moves: &str| {
            for name in moves.split(' ') {
                game.play(game.to_move().iter().next().unwrap(), name)
                    .unwrap();
            }
        };
        // How many trumps the dealer holds on average. It is never dealt a card of `barred`.
        let trumps = |game: &Match<Classic>, listens, barred: CardSet| {
            let chance = &mut Chance::seeded(1);
            let round = game.state().sample_round(Seat::new(1).unwrap(), chance);
            let past = Heard::narrow(game.state().heard());
            let mut dealer = Dealer::new(Euchre::try_from(round).unwrap(), 1, &past, listens);
            let counts = (0..500).map(|_| {
                dealer.shuffle(STRIDE, chance, &mut 0);
                let (tricks, turned) = (dealer.round.tricks(), "9H".parse().unwrap());
                assert!(!tricks.hands[3].meets(barred));
                assert_eq!(tricks.hands[3].has(turned), tricks.live.has(turned));
                (tricks.hands[3] & tricks.trumps).len() as f32 / 500.0
            });
            counts.sum::<f32>()
        };
        play(&mut game, "pass pass pass trump:H discard:JC partner");
        let [deaf, heard] = [false, true].map(|listens| trumps(&game, listens, CardSet::NONE));
        assert!(heard > deaf + 0.5, "{heard} {deaf}");
        play(&mut game, "9C 9D 9S KH");
        trumps(&game, true, CardSet::suit(0));
    }
}
