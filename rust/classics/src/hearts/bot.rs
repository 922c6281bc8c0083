use super::{ALL_HEARTS, BLACK_QUEEN, Hearts, RED_JACK, points_in};
use crate::ai::Bot;
use crate::ai::eye::Eye;
use crate::ai::features::{Features, flag, joined};
use crate::ai::policy::{Policy, stored_policy};
use crate::card::{DIAMONDS, HEARTS, JACK, SPADES};
use crate::{Card, CardSet, Phase, Round};

/// A seat that alone has taken points may be shooting the moon, once it has so many hearts: without
/// the queen, and with her.
const ALARMS: [u8; 2] = [5, 2];

impl Hearts {
    /// The only seat that has taken points, if there is one.
    fn sole_taker(&self) -> Option<usize> {
        let mut takers = (0..self.tricks.seats()).filter(|&seat| self.points[seat] > 0);
        takers.next().filter(|_| takers.next().is_none())
    }

    /// How glad a seat is to be rid of a card.
    fn danger(&self, eye: &Eye, card: Card) -> usize {
        let own = eye.hand.in_suit(card.suit());
        let is_queen_loose = self.tricks.live.has(BLACK_QUEEN);
        let is_guarded = (own & CardSet::below(BLACK_QUEEN)).len() >= 4;
        let is_passing = self.tricks.phase == Phase::Pass;
        let low = own.iter().filter(|low| low.rank() < 4).count();
        let usual = (4 * card.rank() + 20).saturating_sub(2 * own.len() + 3 * low);
        match card.suit() {
            SPADES if is_passing && is_guarded => 0,
            SPADES if card == BLACK_QUEEN => 300,
            SPADES if card > BLACK_QUEEN && is_queen_loose => 200 + card.rank(),
            SPADES if is_queen_loose => 1,
            DIAMONDS if self.is_jack_loose() && card.rank() >= JACK => 0,
            HEARTS => usual + 8,
            _ => usual,
        }
    }

    fn is_jack_loose(&self) -> bool {
        self.jack_counts && self.tricks.live.has(RED_JACK)
    }

    fn most_dangerous(&self, eye: &Eye, cards: CardSet) -> Card {
        let cards = cards.or(eye.legal()).iter();
        let found = cards.max_by_key(|&card| self.danger(eye, card));
        found.unwrap_or_default()
    }

    fn lead(&self, eye: &Eye) -> Card {
        let (legal, spades) = (eye.legal(), CardSet::suit(SPADES));
        let high_spades = eye.hand & (CardSet::above(BLACK_QUEEN) | BLACK_QUEEN);
        let is_hunting = eye.unseen.has(BLACK_QUEEN) && high_spades.is_empty();
        match self.tricks.live.has(BLACK_QUEEN) {
            true if is_hunting && legal.meets(spades) => eye.dearest(legal & spades),
            true => eye.safest_lead((legal - spades).or(legal - high_spades)),
            false => eye.safest_lead(legal),
        }
    }

    fn follow(&self, eye: &Eye) -> Card {
        let prize = self.special() & CardSet::of(RED_JACK);
        let (tricks, legal) = (&self.tricks, (eye.legal() - prize).or(eye.legal()));
        let losing = legal - eye.beating;
        let harmless = match eye.unseen.has(BLACK_QUEEN) && !eye.is_last() {
            true => legal - CardSet::above(BLACK_QUEEN),
            false => legal - BLACK_QUEEN,
        };
        let can_all_follow = tricks.later().all(|seat| tricks.voids[seat] == 0)
            && (eye.unseen & tricks.led).len() >= 7;
        let is_free = points_in(tricks.trick) == 0
            && !tricks.led.meets(ALL_HEARTS)
            && (eye.is_last() || tricks.done == 0 || can_all_follow);
        let catches_jack =
            eye.winners().meets(prize) && (eye.is_last() || eye.above(RED_JACK) == 0);
        match harmless.is_empty() {
            _ if losing.has(BLACK_QUEEN) => BLACK_QUEEN,
            _ if catches_jack && !tricks.trick.has(BLACK_QUEEN) => RED_JACK,
            false if is_free || (self.jack_counts && tricks.trick.has(RED_JACK)) => {
                eye.dearest(harmless)
            }
            _ if !losing.is_empty() => eye.dearest(losing),
            _ if eye.is_last() => eye.dearest(harmless),
            _ => eye.cheapest(harmless.or(legal - BLACK_QUEEN)),
        }
    }
}

impl Bot for Hearts {
    const SPREAD: f32 = 9.0;
    const PACE: f32 = 8.5;

    fn policy() -> &'static Policy {
        stored_policy!("hearts")
    }

    fn classic(&self, eye: &Eye) -> u8 {
        let tricks = &self.tricks;
        let is_alarming = |&seat: &usize| {
            let has_queen = !(tricks.live | tricks.trick).has(BLACK_QUEEN);
            let hearts = self.points[seat] - 13 * u8::from(has_queen);
            seat != eye.seat && hearts >= ALARMS[usize::from(has_queen)]
        };
        let shooter = self.sole_taker().filter(is_alarming);
        let has_points = points_in(tricks.trick) > 0 || tricks.led.meets(ALL_HEARTS);
        let stoppers = eye.winners() - BLACK_QUEEN;
        let can_stop = !stoppers.is_empty() && !tricks.trick.has(BLACK_QUEEN);
        let may_win = |seat| seat == tricks.winner() || tricks.later().any(|later| later == seat);
        let card = match shooter {
            _ if tricks.phase == Phase::Pass => self.most_dangerous(eye, eye.legal()),
            _ if tricks.is_lead() => self.lead(eye),
            Some(seat) if has_points && can_stop && may_win(seat) => eye.dearest(stoppers),
            // The high cards are kept for stopping the moon.
            Some(seat) if seat == tricks.winner() => eye.cheapest(eye.legal() - BLACK_QUEEN),
            _ if eye.hand.meets(tricks.led) => self.follow(eye),
            _ => self.most_dangerous(eye, eye.legal()),
        };
        card.0
    }

    fn special(&self) -> CardSet {
        CardSet::of(BLACK_QUEEN) | CardSet(u64::from(self.jack_counts) << RED_JACK.0)
    }

    #[inline(always)]
    fn describe_play(&self, eye: &Eye, features: &mut Features) {
        let tricks = &self.tricks;
        let place = |card| match (eye.hand.has(card), eye.unseen.has(card)) {
            (true, _) => 0,
            (_, true) => 1,
            _ => 2 + usize::from(tricks.trick.has(card)),
        };
        let guards = (eye.hand & CardSet::below(BLACK_QUEEN)).len();
        let has_high = flag(eye.hand.meets(CardSet::above(BLACK_QUEEN)));
        features.joint([(place(BLACK_QUEEN), 4), has_high, (guards, 5)]);
        let on_table = tricks.trick.in_suit(HEARTS).len();
        features.joint([flag(tricks.done == 0), (on_table, 4)]);
        // Who could still shoot the moon, and how far they have got.
        let gone = 26 - points_in(tricks.live | tricks.trick);
        let shooter = match self.sole_taker() {
            None => usize::from(gone > 0),
            Some(seat) if seat == eye.seat => 2,
            Some(seat) if !tricks.is_lead() && seat == tricks.winner() => 3,
            Some(seat) => 4 + usize::from(tricks.distance(eye.seat, seat) <= tricks.count_later()),
        };
        features.joint([(shooter, 6), (gone.div_ceil(4), 7)]);
        let (hearts, masters) = (eye.hand.in_suit(HEARTS), eye.masters());
        features.joint([((hearts & masters).len(), 4), ((hearts - masters).len(), 5)]);
        features.count(eye.unseen.in_suit(HEARTS).len() / 2, 7);
        features.count((eye.hand - masters).len(), 10);
        features.count((eye.hand - CardSet::from_rank(8)).len(), 9);
        features.each(self.jack_counts.then(|| place(RED_JACK)), 4);
    }

    #[inline(always)]
    fn describe_card(&self, eye: &Eye, card: Card, features: &mut Features) {
        let kind = match card.suit() {
            HEARTS => 1,
            SPADES if self.tricks.live.has(BLACK_QUEEN) => {
                2 + usize::from(card >= BLACK_QUEEN) + usize::from(card > BLACK_QUEEN)
            }
            DIAMONDS if self.is_jack_loose() && card >= RED_JACK => {
                5 + usize::from(card > RED_JACK)
            }
            _ => 0,
        };
        let wins = flag(eye.beating.has(card));
        features.joint([(kind, 7), wins, flag(eye.is_last())]);
        let suit = self.tricks.led.first().unwrap_or(card).suit();
        let is_void = |&seat: &usize| self.tricks.voids[seat] >> suit & 1 != 0;
        let voids = self.tricks.later().filter(is_void).count();
        features.joint([wins, (voids, 4), flag(eye.unseen.has(BLACK_QUEEN))]);
    }

    #[inline(always)]
    fn describe_hand(&self, eye: &Eye, features: &mut Features) {
        let kept = eye.legal();
        let towards = ["left", "right"]
            .iter()
            .position(|&way| way == self.direction());
        features.joint([(towards.unwrap_or(2), 3), (self.picks(eye.seat) - 1, 3)]);
        features.each(kept.iter().map(|card| card_row(card).0), 39);
        let length = |suit: usize| joined([(suit.max(1) - 1, 3), (kept.in_suit(suit).len(), 7)]).0;
        features.each((0..4).map(length), 21);
        features.joint([flag(self.jack_counts)]);
    }

    #[inline(always)]
    fn describe_call(&self, eye: &Eye, choice: u8, features: &mut Features) {
        let card = Card(choice);
        let own = eye.legal().in_suit(card.suit());
        let kind = (card.suit().max(1) - 1, 3);
        features.joint([card_row(card)]);
        features.joint([kind, (own.len() - 1, 6), (self.picks(eye.seat) - 1, 3)]);
        let (higher, lower) = (own & CardSet::above(card), own & CardSet::below(card));
        features.joint([kind, (higher.len(), 3), (lower.len(), 6)]);
        let lowest = own.first().unwrap_or(card);
        let second = (own - lowest)
            .first()
            .map_or(4, |next| (next.rank() / 3).min(3));
        features.joint([kind, (lowest.rank() / 2, 4), (second, 5)]);
        let is_prize = self.jack_counts && card.suit() == DIAMONDS && card >= RED_JACK;
        features.joint([flag(is_prize), flag(card == RED_JACK), flag(card.0 == 0)]);
    }
}

/// Clubs and diamonds count alike.
fn card_row(card: Card) -> (usize, usize) {
    joined([(card.suit().max(1) - 1, 3), (card.rank(), 13)])
}
