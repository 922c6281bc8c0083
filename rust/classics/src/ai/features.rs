//! What the policy is told of a choice: a row of weights for each answer to a list of questions.
//!
//! A change here, or in a game's `describe_` methods, needs that game's policy trained again.

use super::Bot;
use super::eye::Eye;
use crate::{Card, CardSet, Choices, Phase};

/// How many rows a policy has. Those of the moves before the play start at the second.
pub const ROWS: usize = 1024;
const FIRST_CALL_ROW: usize = 600;
/// How many kinds of choice there are. Each weighs the sum of the rows in its own way.
pub const HEADS: usize = 6;
const MOST_ANSWERS: usize = 40;

/// The rows of the answers to some of the questions.
pub struct Features {
    rows: [u16; MOST_ANSWERS],
    count: usize,
    /// The first row of the next question.
    next: usize,
}

impl Features {
    #[inline(always)]
    fn from_row(next: usize) -> Features {
        Features {
            rows: [0; MOST_ANSWERS],
            count: 0,
            next,
        }
    }

    #[inline(always)]
    fn rows(&self) -> &[u16] {
        &self.rows[..self.count]
    }

    /// A count, which stops at the last of so many answers.
    #[inline(always)]
    pub fn count(&mut self, count: usize, answers: usize) {
        self.each([count], answers);
    }

    /// Several answers to one question.
    #[inline(always)]
    pub fn each(&mut self, counts: impl IntoIterator<Item = usize>, answers: usize) {
        for count in counts {
            self.rows[self.count] = (self.next + count.min(answers - 1)) as u16;
            self.count += 1;
        }
        self.next += answers;
    }

    /// Some counts together, each with its number of answers.
    #[inline(always)]
    pub fn joint<const N: usize>(&mut self, counts: [(usize, usize); N]) {
        let (answer, answers) = joined(counts);
        self.count(answer, answers);
    }
}

#[inline(always)]
pub fn joined<const N: usize>(counts: [(usize, usize); N]) -> (usize, usize) {
    let join = |(answer, answers), (count, limit): (usize, usize)| {
        (answer * limit + count.min(limit - 1), answers * limit)
    };
    counts.into_iter().fold((0, 1), join)
}

#[inline(always)]
pub fn flag(is_so: bool) -> (usize, usize) {
    (usize::from(is_so), 2)
}

/// The difference of two counts, as far as `reach` either way.
#[inline(always)]
pub fn difference(count: usize, other: usize, reach: usize) -> (usize, usize) {
    ((count + reach).saturating_sub(other), 2 * reach + 1)
}

/// A seat's choices, with only the lowest of the cards that play alike.
#[inline]
pub fn distinct<B: Bot>(round: &B, eye: &Eye) -> Choices {
    let tricks = eye.tricks;
    match tricks.phase {
        Phase::Play => {
            let others = eye.unseen | tricks.trick;
            eye.legal().lowest_of_equals(others, round.special()).into()
        }
        _ => eye.choices,
    }
}

/// Gives `take` each choice with its head and the sum of its rows. What choices have in common is
/// added to `empty` only once.
#[inline]
pub fn describe<B: Bot, S>(
    round: &B,
    eye: &Eye,
    choices: Choices,
    (empty, add): (S, impl Fn(&S, &[u16]) -> S),
    mut take: impl FnMut(u8, usize, &S),
) {
    let tricks = eye.tricks;
    if tricks.phase != Phase::Play {
        let head = match tricks.phase {
            Phase::Discard => 4,
            Phase::Alone => 5,
            _ => 3,
        };
        let mut common = Features::from_row(FIRST_CALL_ROW);
        round.describe_hand(eye, &mut common);
        let sum = add(&empty, common.rows());
        for choice in choices.iter() {
            let mut own = Features::from_row(common.next);
            round.describe_call(eye, choice, &mut own);
            debug_assert!(own.next <= ROWS, "{} rows", own.next);
            take(choice, head, &add(&sum, own.rows()));
        }
        return;
    }
    let head = usize::from(!tricks.is_lead()) + usize::from(eye.hand.meets(tricks.led));
    let mut common = Features::from_row(0);
    describe_trick(eye, &mut common);
    round.describe_play(eye, &mut common);
    let (sum, mut rest) = (add(&empty, common.rows()), choices.cards());
    while let Some(suit) = rest.first().map(Card::suit) {
        let mut of_suit = Features::from_row(common.next);
        describe_suit(eye, suit, &mut of_suit);
        let sum = add(&sum, of_suit.rows());
        for card in rest.in_suit(suit).iter() {
            let mut own = Features::from_row(of_suit.next);
            describe_card(eye, card, &mut own);
            round.describe_card(eye, card, &mut own);
            debug_assert!(own.next <= FIRST_CALL_ROW, "{} rows", own.next);
            take(card.0, head, &add(&sum, own.rows()));
        }
        rest -= CardSet::suit(suit);
    }
}

#[inline(always)]
fn describe_trick(eye: &Eye, features: &mut Features) {
    let (tricks, masters) = (eye.tricks, eye.masters());
    features.count(eye.hand.len() - 1, 13);
    features.joint([flag(tricks.is_lead()), (tricks.count_later(), 5)]);
    let (own, unseen) = (eye.hand & tricks.trumps, eye.unseen & tricks.trumps);
    features.joint([(own.len(), 5), ((masters & own).len(), 3)]);
    features.count(unseen.len(), 10);
    features.count((masters - own).len(), 6);
    features.count(eye.losers().len(), 5);
    let best = joined([
        flag(tricks.trumps.has(tricks.best)),
        (eye.above(tricks.best), 5),
    ]);
    features.each((!tricks.is_lead()).then_some(best.0), best.1);
    features.count((eye.unseen & tricks.led).len(), 10);
}

#[inline(always)]
fn describe_suit(eye: &Eye, suit: usize, features: &mut Features) {
    let own = eye.hand.in_suit(suit);
    let is_trump = flag(eye.tricks.trumps.meets(own));
    features.joint([is_trump, (own.len() - 1, 6)]);
    features.joint([is_trump, (eye.unseen.in_suit(suit).len(), 11)]);
    let (top, bottom) = (
        own.last().unwrap_or_default(),
        own.first().unwrap_or_default(),
    );
    let second = (own - top).last().map_or(4, |card| eye.above(card).min(3));
    features.joint([(eye.above(top), 4), (second, 5)]);
    let second = (own - bottom)
        .first()
        .map_or(5, |card| eye.below(card).min(4));
    features.joint([(eye.below(bottom), 4), (second, 6)]);
}

#[inline(always)]
fn describe_card(eye: &Eye, card: Card, features: &mut Features) {
    let (is_trump, wins) = (flag(eye.tricks.trumps.has(card)), eye.beating.has(card));
    let (higher, lower) = (
        eye.hand & CardSet::above(card),
        eye.hand & CardSet::below(card),
    );
    features.joint([is_trump, flag(wins), (eye.above(card), 8)]);
    features.joint([flag(wins), (eye.below(card), 9)]);
    // Whether it is the cheapest winner or the dearest loser, and whether the hand has any other.
    let outdone = match wins {
        true => lower.meets(eye.beating),
        false => !(higher - eye.beating).is_empty(),
    };
    features.joint([
        flag(wins),
        flag(outdone),
        flag(higher.is_empty()),
        flag(lower.is_empty()),
        flag(eye.is_last()),
    ]);
}
