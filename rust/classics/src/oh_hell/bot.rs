use super::OhHell;
use crate::ai::Bot;
use crate::ai::eye::Eye;
use crate::ai::features::{Features, difference, flag, joined};
use crate::ai::policy::{Policy, stored_policy};
use crate::{Card, Phase};

impl OhHell {
    /// The share of the unseen cards that the other seats hold.
    fn density(&self, eye: &Eye) -> f32 {
        let held = (self.tricks.seats() - 1) * eye.hand.len() - self.tricks.trick.len();
        held as f32 / eye.unseen.len().max(1) as f32
    }

    /// About the chance that a card takes a trick, if its holder wants it to.
    fn chance(&self, eye: &Eye, card: Card, density: f32) -> f32 {
        let is_trump = self.tricks.trumps.has(card);
        let threat = if is_trump { 0.45 } else { 0.9 } * density;
        let is_top = (0..eye.above(card)).fold(1.0, |chance, _| chance * (1.0 - threat));
        let is_not_trumped = [0.3, 0.4, 0.5, 0.6, 0.7, 0.75][eye.hand.len().min(6) - 1];
        is_top * if is_trump { 1.0 } else { is_not_trumped }
    }

    /// How many tricks a hand is good for.
    fn count_tricks(&self, eye: &Eye) -> f32 {
        let density = self.density(eye);
        let chances = eye.hand.iter().map(|card| self.chance(eye, card, density));
        chances.sum()
    }

    /// How many more tricks a seat wants. One that has too many wants all that it can get.
    fn need(&self, seat: usize) -> Option<usize> {
        let bid = self.bids[seat].unwrap_or(0);
        bid.checked_sub(self.tricks.taken[seat]).map(usize::from)
    }
}

impl Bot for OhHell {
    const SPREAD: f32 = 6.5;
    const PACE: f32 = 7.5;

    fn policy() -> &'static Policy {
        stored_policy!("oh-hell")
    }

    fn classic(&self, eye: &Eye) -> u8 {
        if self.tricks.phase == Phase::Bid {
            let tenths = (10.0 * self.count_tricks(eye)) as u32;
            let miss = |&bid: &u8| tenths.abs_diff(10 * u32::from(bid));
            return eye.choices.iter().min_by_key(miss).unwrap_or(0);
        }
        match self.need(eye.seat) {
            Some(0) => eye.duck().0,
            _ => eye.contest(None).0,
        }
    }

    #[inline(always)]
    fn describe_play(&self, eye: &Eye, features: &mut Features) {
        let (tricks, left) = (&self.tricks, eye.hand.len());
        let need = self.need(eye.seat).filter(|&need| need <= left);
        features.joint([
            (need.map_or(0, |need| need + 1), 5),
            (left.saturating_sub(2), 6),
        ]);
        let thirds = (3.0 * self.count_tricks(eye)) as usize;
        features.joint([difference(thirds, 3 * need.unwrap_or(left), 6)]);
        features.count(tricks.seats() - 3, 5);
        let needs = (0..tricks.seats()).filter_map(|seat| self.need(seat));
        features.joint([difference(needs.sum(), left, 3)]);
        let is_full = |&seat: &usize| self.need(seat) == Some(0);
        let full = tricks.later().filter(is_full).count();
        features.joint([(full, 4), (tricks.count_later() - full, 4)]);
        let winner = self.need(tricks.winner()).map_or(0, |need| need + 1);
        features.each((!tricks.is_lead()).then_some(winner), 4);
        let top = (eye.hand & tricks.trumps).last();
        features.count(top.map_or(0, |top| 1 + eye.above(top)), 12);
    }

    #[inline(always)]
    fn describe_card(&self, eye: &Eye, card: Card, features: &mut Features) {
        let (tricks, wins) = (&self.tricks, flag(eye.beating.has(card)));
        let need = (self.need(eye.seat).map_or(0, |need| need + 1), 4);
        let chance = self.chance(eye, card, self.density(eye));
        features.joint([need, wins, ((7.0 * chance) as usize, 7)]);
        features.joint([flag(tricks.trumps.has(card)), (eye.above(card), 13)]);
        let suit = tricks.led.first().unwrap_or(card).suit();
        let void = |wants: bool| {
            let is_void = |&seat: &usize| tricks.voids[seat] >> suit & 1 != 0;
            let mut voids = tricks.later().filter(is_void);
            flag(voids.any(|seat| (self.need(seat) != Some(0)) == wants))
        };
        features.joint([wins, void(true), void(false)]);
    }

    #[inline(always)]
    fn describe_hand(&self, eye: &Eye, features: &mut Features) {
        let tricks = &self.tricks;
        let kind = |card| flag(tricks.trumps.has(card));
        let rank = |card: Card| joined([kind(card), (eye.above(card), 13)]).0;
        features.each(eye.hand.iter().map(rank), 26);
        let suit = |suit| {
            let own = eye.hand.in_suit(suit);
            let lowest = own.first().map_or(0, |card| eye.below(card) / 3);
            joined([
                flag(tricks.trump() == Some(suit)),
                (own.len(), 5),
                (lowest, 4),
            ])
            .0
        };
        features.each((0..4).map(suit), 40);
        features.joint([(eye.hand.len() - 1, 10), (tricks.seats() - 3, 5)]);
        let place = self.bids.iter().flatten().count();
        let later = tricks.seats() - 1 - place;
        features.joint([flag(place == 0), (later, 4), (eye.hand.len() - 1, 4)]);
        // How far the earlier bids are from their fair share.
        let share = 2 * place * eye.hand.len() / tricks.seats();
        features.joint([difference(2 * self.all_bids(), share, 6)]);
    }

    #[inline(always)]
    fn describe_call(&self, eye: &Eye, choice: u8, features: &mut Features) {
        let (bid, size) = (usize::from(choice), eye.hand.len());
        features.joint([(bid, 6), (size - 1, 8)]);
        let fifths = (5.0 * self.count_tricks(eye)) as usize;
        features.joint([(bid, 3), difference(5 * bid, fifths, 10)]);
        let later = self.tricks.seats() - 1 - self.bids.iter().flatten().count();
        features.joint([(later, 4), difference(self.all_bids() + bid, size, 5)]);
    }
}
