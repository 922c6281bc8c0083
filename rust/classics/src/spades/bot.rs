use super::{FULL, Spades};
use crate::ai::Bot;
use crate::ai::eye::Eye;
use crate::ai::features::{Features, difference, flag, joined};
use crate::ai::policy::{Policy, stored_policy};
use crate::card::{ACE, JACK, KING, QUEEN, SPADES};
use crate::round::partner;
use crate::{Card, CardSet, Phase};

/// How many tricks a hand is good for, in tenths.
fn count_tricks(hand: CardSet) -> usize {
    let spades = hand.in_suit(SPADES).len();
    let (mut tenths, mut spare) = (10 * spades.saturating_sub(3), spades.min(3));
    for (rank, least) in [(ACE, 1), (KING, 2), (QUEEN, 3)] {
        if hand.has(Card::new(rank, SPADES)) && spades >= least {
            (tenths, spare) = (tenths + 11 - least, spare - 1);
        }
    }
    for suit in 0..SPADES {
        let length = hand.in_suit(suit).len();
        let has = |rank| usize::from(hand.has(Card::new(rank, suit)));
        tenths += has(ACE) * if length <= 6 { 10 } else { 7 };
        tenths += has(KING) * [0, 2, 7, 7, 7, 5, 2][length.min(6)];
        tenths += has(QUEEN) * [0, 0, 1, 4, 3, 0][length.min(5)];
        // A short suit lets the small spades be made by trumping.
        for &ruff in [9, 7, 4].iter().skip(length).take(spare) {
            (tenths, spare) = (tenths + ruff, spare - 1);
        }
    }
    tenths
}

/// Whether a hand can hope to lose every trick.
fn suits_nil(hand: CardSet) -> bool {
    let is_low = |suit| {
        let lowest = hand.in_suit(suit).iter().zip([5, 8, 10]);
        lowest.into_iter().all(|(card, most)| card.rank() <= most)
    };
    let spades = hand.in_suit(SPADES);
    spades.len() <= 3 && !spades.meets(CardSet::from_rank(JACK)) && (0..4).all(is_low)
}

impl Spades {
    /// How many more tricks a seat's side needs.
    fn need(&self, seat: usize) -> usize {
        self.contract(seat % 2).saturating_sub(self.taken(seat % 2))
    }

    fn bid(&self, eye: &Eye) -> u8 {
        if suits_nil(eye.hand) && self.bids[partner(eye.seat)] != Some(0) {
            return 0;
        }
        let most = eye.choices.iter().last().unwrap_or(0);
        (((count_tricks(eye.hand) + 4) / 10).max(1) as u8).min(most)
    }

    /// Plays high, so that a partner who bid nil can stay under.
    fn cover(&self, eye: &Eye) -> Card {
        let (tricks, mate) = (&self.tricks, partner(eye.seat));
        let winners = eye.winners();
        if tricks.is_lead() {
            let is_void = |card: &Card| tricks.voids[mate] >> card.suit() & 1 != 0;
            let voids: CardSet = eye.legal().iter().filter(is_void).collect();
            let high = voids.or(eye.legal()).iter();
            return (high.min_by_key(|&card| (eye.above(card), tricks.trumps.has(card))))
                .unwrap_or_default();
        }
        match tricks.later().any(|seat| seat == mate) {
            true if winners.meets(tricks.led) && eye.above(tricks.best) > 1 => eye.dearest(winners),
            true if eye.above(tricks.best) > 1 => eye.cheapest(winners),
            false if tricks.winner() == mate => eye.cheapest(winners),
            _ if self.need(eye.seat) > 0 => eye.contest(Some(mate)),
            _ => eye.cheapest(eye.legal()),
        }
    }

    fn play(&self, eye: &Eye) -> Card {
        let (tricks, mate, foe) = (&self.tricks, partner(eye.seat), eye.seat ^ 1);
        let (left, need, foes_need) = (eye.hand.len(), self.need(eye.seat), self.need(foe));
        let can_set = foes_need > 0 && foes_need <= left && left - foes_need <= 2;
        let is_nil_winning = !tricks.is_lead() && self.is_clean_nil(tricks.winner());
        let can_duck = !(eye.legal() - eye.beating).is_empty();
        if self.is_clean_nil(eye.seat) {
            eye.duck()
        } else if self.is_clean_nil(mate) {
            self.cover(eye)
        } else if is_nil_winning && can_duck {
            eye.cheapest(eye.legal() - eye.beating)
        } else if need > 0 || can_set {
            eye.contest(Some(mate))
        } else {
            eye.duck()
        }
    }
}

impl Bot for Spades {
    const SPREAD: f32 = 90.0;
    const PACE: f32 = 60.0;

    fn policy() -> &'static Policy {
        stored_policy!("spades")
    }

    fn classic(&self, eye: &Eye) -> u8 {
        match self.tricks.phase {
            Phase::Bid => self.bid(eye),
            _ => self.play(eye).0,
        }
    }

    /// The share of a penalty that the side's bags bring nearer before the match is over.
    fn burden(&self, seat: usize, rounds: f32) -> f32 {
        let bags = (self.all_bags(seat % 2) % FULL) as f32;
        let reach = (2.5 * rounds).min(FULL as f32);
        let share = (bags + reach - FULL as f32).max(0.0) / reach.max(2.5);
        share * f32::from(self.bag_penalty)
    }

    #[inline(always)]
    fn describe_play(&self, eye: &Eye, features: &mut Features) {
        let (tricks, mate) = (&self.tricks, partner(eye.seat));
        let (side, left) = (eye.seat % 2, eye.hand.len());
        for side in [side, side ^ 1] {
            features.joint([difference(self.contract(side), self.taken(side), 6)]);
            // How many tricks it can spare.
            features.count((left + 1).saturating_sub(self.need(side)), 9);
        }
        features.joint([difference(self.need(0) + self.need(1), left, 4)]);
        for seat in [eye.seat, mate] {
            let bid = self.bids[seat].unwrap_or(0);
            features.joint([difference(bid.into(), tricks.taken[seat].into(), 3)]);
        }
        let is_nil = |steps: usize| flag(self.is_clean_nil((eye.seat + steps) % 4));
        let nils = joined([is_nil(0), is_nil(2), is_nil(1), is_nil(3)]);
        features.joint([nils]);
        let winner = match tricks.is_lead() {
            true => 0,
            false => tricks.distance(eye.seat, tricks.winner()),
        };
        let is_nil_winning = flag(self.is_clean_nil(tricks.winner()) && winner > 0);
        features.joint([(winner, 4), is_nil_winning, (tricks.count_later(), 3)]);
    }

    #[inline(always)]
    fn describe_card(&self, eye: &Eye, card: Card, features: &mut Features) {
        let (tricks, mate) = (&self.tricks, partner(eye.seat));
        let suit = tricks.led.first().unwrap_or(card).suit();
        // For each later seat: 1 if it cannot follow, and 2 if it may trump.
        let threat = |steps: usize| {
            let voids = tricks.voids[(eye.seat + steps) % 4];
            let is_void = steps <= tricks.count_later() && voids >> suit & 1 != 0;
            usize::from(is_void) * (2 - usize::from(voids >> SPADES))
        };
        let wins = flag(eye.beating.has(card));
        features.joint([wins, (threat(1), 3), (threat(2), 3), (threat(3), 3)]);
        let aim = [eye.seat, mate]
            .iter()
            .position(|&seat| self.is_clean_nil(seat));
        let aim = aim.unwrap_or(2 + usize::from(self.need(eye.seat) > 0));
        let is_partners = flag(!tricks.is_lead() && tricks.winner() == mate);
        features.joint([(aim, 4), wins, is_partners, (eye.above(card), 3)]);
    }

    #[inline(always)]
    fn describe_hand(&self, eye: &Eye, features: &mut Features) {
        let kind = |suit| flag(suit == SPADES);
        let rank = |card: Card| joined([kind(card.suit()), (card.rank(), 13)]).0;
        features.each(eye.hand.iter().map(rank), 26);
        let suits = || (0..4).map(|suit| (kind(suit), eye.hand.in_suit(suit)));
        let honours = |(kind, own): (_, CardSet)| {
            let top = own
                .first()
                .map_or(0, |low| own.0 >> (16 * low.suit() + QUEEN));
            joined([kind, (own.len(), 7), (top as usize, 8)]).0
        };
        features.each(suits().map(honours), 112);
        let lows = suits().flat_map(|(kind, own)| {
            let low =
                move |(place, card): (_, Card)| joined([kind, (place, 3), (card.rank(), 13)]).0;
            own.iter().take(3).enumerate().map(low)
        });
        features.each(lows, 78);
        let bid = |steps: usize| self.bids[(eye.seat + steps) % 4].map_or(0, |bid| bid + 1);
        features.count(bid(2).into(), 9);
        features.each([bid(1), bid(3)].map(usize::from), 9);
        features.count(count_tricks(eye.hand) / 4, 18);
    }

    #[inline(always)]
    fn describe_call(&self, eye: &Eye, choice: u8, features: &mut Features) {
        let bid = usize::from(choice);
        features.count(bid, 14);
        let over = difference(10 * bid / 3, count_tricks(eye.hand) / 3, 9);
        features.joint([flag(bid == 0), over]);
        let place = self.bids.iter().flatten().count();
        features.joint([(place, 4), (self.contract(0) + self.contract(1) + bid, 15)]);
        features.count(self.contract(eye.seat % 2) + bid, 14);
        let is_partner_nil = self.bids[partner(eye.seat)] == Some(0);
        features.joint([(bid, 3), flag(is_partner_nil), flag(suits_nil(eye.hand))]);
    }
}
