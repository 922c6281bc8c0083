use super::Euchre;
use crate::ai::Bot;
use crate::ai::eye::Eye;
use crate::ai::features::{Features, flag, joined};
use crate::ai::policy::{Policy, stored_policy};
use crate::card::{ACE, JACK, NINE, same_colour};
use crate::round::{ALONE, DECLINE, PARTNER, partner};
use crate::{Card, CardSet, Phase};

/// By [`count_tricks`]: the hand that makes trump, and the one that goes alone.
const ENOUGH: usize = 21;
const ENOUGH_ALONE: usize = 32;

/// How many tricks a hand with its bowers is good for, in tenths.
fn count_tricks(hand: CardSet, trump: usize) -> usize {
    let trumps = hand.in_suit(trump);
    let worth = |card: Card| [4, 4, 0, 5, 5, 6, 8, 10][card.rank() - NINE];
    let aces = ((hand - trumps) & CardSet::from_rank(ACE)).len();
    let voids = (0..4).filter(|&suit| hand.in_suit(suit).is_empty()).count();
    trumps.iter().map(worth).sum::<usize>() + 5 * aces + 2 * voids * trumps.len() / 3
}

/// The card that a dealer can best do without.
fn worst(hand: CardSet, trump: usize) -> Card {
    let cost = |&card: &Card| {
        let is_kept = card.suit() == trump || card.rank() == ACE;
        let is_single = hand.in_suit(card.suit()).len() == 1;
        (card.suit() == trump, is_kept, !is_single, card.rank())
    };
    hand.iter().min_by_key(cost).unwrap_or_default()
}

impl Euchre {
    /// The hand that a seat would play with this trump.
    fn hand_with(&self, eye: &Eye, trump: usize) -> CardSet {
        let hand = eye.hand.with_bowers(trump);
        if eye.seat != self.tricks.dealer() || self.is_turned_down() {
            return hand;
        }
        (hand - worst(hand, trump)) | self.turned.with_bowers(trump)
    }

    fn call(&self, eye: &Eye) -> u8 {
        let to_dealer = self.tricks.distance(eye.seat, self.tricks.dealer());
        let gift = if self.turned.rank() == JACK { 4 } else { 2 };
        let strength = |&trump: &u8| {
            let own = count_tricks(self.hand_with(eye, trump.into()), trump.into());
            match to_dealer {
                2 if !self.is_turned_down() => own + gift,
                1 | 3 if !self.is_turned_down() => own.saturating_sub(gift),
                _ => own,
            }
        };
        let suits = eye.choices.without(DECLINE.into()).iter();
        let best = suits.max_by_key(strength);
        let best = best.filter(|best| self.is_stuck() || strength(best) >= ENOUGH);
        best.unwrap_or(DECLINE)
    }

    fn play(&self, eye: &Eye) -> Card {
        let mate = Some(partner(eye.seat)).filter(|&seat| self.tricks.sits_out() != Some(seat));
        let trumps = eye.hand & self.tricks.trumps;
        // The makers draw trumps with a winner, and a maker's partner leads one to help.
        let draws = match self.maker() {
            _ if !eye.unseen.meets(self.tricks.trumps) => false,
            Some(seat) if seat == eye.seat => trumps.meets(eye.masters()) || trumps.len() >= 3,
            maker => maker == mate && self.tricks.done == 0 && !trumps.is_empty(),
        };
        match self.tricks.is_lead() && draws {
            true => eye.dearest(trumps),
            false => eye.contest(mate),
        }
    }
}

/// A hand with its bowers.
#[inline(always)]
fn describe_holding(hand: CardSet, trump: usize, features: &mut Features) {
    let ranks = |suit: usize| (hand.in_suit(suit).0 >> (16 * suit + NINE)) as usize;
    let trumps = hand.in_suit(trump);
    features.each(trumps.iter().map(|card| card.rank() - NINE), 8);
    features.joint([(trumps.len(), 6), (ranks(trump) >> 5, 8)]);
    let plain = |suit: usize| {
        let is_next = flag(suit == same_colour(trump));
        let length = (hand.in_suit(suit).len(), 4);
        joined([is_next, length, (ranks(suit) >> 3, 8)]).0
    };
    features.each((0..4).filter(|&suit| suit != trump).map(plain), 64);
    features.count(count_tricks(hand, trump) / 2, 22);
}

impl Bot for Euchre {
    const SPREAD: f32 = 1.7;
    const PACE: f32 = 0.95;

    fn policy() -> &'static Policy {
        stored_policy!("euchre")
    }

    fn classic(&self, eye: &Eye) -> u8 {
        let trump = self.tricks.trump().unwrap_or_default();
        match self.tricks.phase {
            Phase::Call => self.call(eye),
            Phase::Discard => worst(eye.hand, trump).0,
            Phase::Alone if count_tricks(eye.hand, trump) >= ENOUGH_ALONE => ALONE,
            Phase::Alone => PARTNER,
            _ => self.play(eye).0,
        }
    }

    #[inline(always)]
    fn describe_play(&self, eye: &Eye, features: &mut Features) {
        let tricks = &self.tricks;
        let place = |seat| tricks.distance(eye.seat, seat);
        let maker = (self.maker().map_or(0, place), 4);
        features.joint([
            maker,
            flag(tricks.sits_out().is_some()),
            (tricks.count_later(), 4),
        ]);
        let is_making = flag(maker.0 % 2 == 0);
        features.joint([
            is_making,
            (self.taken(eye.seat), 5),
            (self.taken(eye.seat ^ 1), 4),
        ]);
        let winner = if tricks.is_lead() {
            0
        } else {
            place(tricks.winner())
        };
        features.joint([(winner, 4), (tricks.count_later(), 3)]);
        let is_held = !self.is_turned_down() && eye.unseen.has(self.turned);
        let holder = joined([(place(tricks.dealer()), 4), (eye.above(self.turned), 3)]);
        features.each(is_held.then_some(holder.0), holder.1);
        let trump = tricks.trump().unwrap_or_default();
        let has_none = |steps: usize| flag(tricks.voids[(eye.seat + steps) % 4] >> trump & 1 != 0);
        features.joint([has_none(1), has_none(2), has_none(3)]);
        let top = (eye.hand & tricks.trumps).last();
        features.count(top.map_or(0, |top| 1 + eye.above(top)), 7);
    }

    #[inline(always)]
    fn describe_card(&self, eye: &Eye, card: Card, features: &mut Features) {
        let tricks = &self.tricks;
        let suit = tricks.led.first().unwrap_or(card).suit();
        let is_void = |steps: usize| flag(tricks.voids[(eye.seat + steps) % 4] >> suit & 1 != 0);
        let wins = flag(eye.beating.has(card));
        features.joint([wins, is_void(1), is_void(2), is_void(3)]);
        let is_partners = flag(!tricks.is_lead() && tricks.winner() == partner(eye.seat));
        let is_trump = flag(tricks.trumps.has(card));
        features.joint([wins, is_partners, is_trump, (eye.above(card), 3)]);
        let is_next = tricks.trump() == Some(same_colour(card.suit()));
        features.joint([flag(is_next), flag(card.suit() == self.turned.suit())]);
    }

    #[inline(always)]
    fn describe_hand(&self, eye: &Eye, features: &mut Features) {
        let tricks = &self.tricks;
        let place = (tricks.distance(tricks.dealer(), eye.seat), 4);
        let turned = (self.turned.printed().rank() - NINE, 6);
        features.joint([flag(self.is_turned_down()), place, turned]);
        let maker = self.maker().map(|seat| tricks.distance(eye.seat, seat));
        features.each(maker, 4);
        // A hand that is good against any trump can afford to pass.
        let jacks = eye.hand.printed() & (CardSet::from_rank(JACK) - CardSet::from_rank(JACK + 1));
        let aces = eye.hand.printed() & CardSet::from_rank(ACE);
        features.joint([(jacks.len(), 4), (aces.len(), 4)]);
        let others = (0..4).filter(|&suit| suit != self.turned.suit());
        let other = |suit| count_tricks(eye.hand.printed().with_bowers(suit), suit) / 3;
        features.each(
            (self.passes < 4 && maker.is_none()).then(|| others.map(other).max().unwrap_or(0)),
            12,
        );
    }

    #[inline(always)]
    fn describe_call(&self, eye: &Eye, choice: u8, features: &mut Features) {
        let trump = self.tricks.trump().unwrap_or(choice.into());
        let (kind, hand) = match self.tricks.phase {
            Phase::Discard => (0, Some((eye.hand - Card(choice)) | self.turned)),
            Phase::Alone => (1, (choice == ALONE).then_some(eye.hand)),
            _ => (2, (choice != DECLINE).then(|| self.hand_with(eye, trump))),
        };
        let place = (self.tricks.distance(self.tricks.dealer(), eye.seat), 4);
        let suit = match hand {
            None => 0,
            Some(_) if trump == self.turned.suit() => 1,
            Some(_) => 2 + usize::from(trump == same_colour(self.turned.suit())),
        };
        features.joint([(kind, 3), (suit, 4), place]);
        if let Some(hand) = hand {
            describe_holding(hand, trump, features);
        }
    }
}
