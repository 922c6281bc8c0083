//! A small network that rates choices. It counts in whole numbers, and so alike on every platform.

use super::eye::Eye;
use super::features::{self, HEADS, ROWS};
use super::{Bot, exp};
use crate::{Choices, Phase};

pub const WIDTH: usize = 48;
/// A stored weight is the true one times this: in a row, and in a head.
pub const ROW_SCALE: f32 = 64.0;
pub const HEAD_SCALE: f32 = 32.0;

/// Its file has a signed byte for each weight: the rows, and then the heads.
pub struct Policy(Box<[Row; ROWS + HEADS]>);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row([i16; WIDTH]);

/// The chance of each choice, by its number.
pub type Odds = [f32; 64];

impl Policy {
    pub fn from_bytes(bytes: &[u8]) -> Policy {
        let mut rows = Box::new([Row([0; WIDTH]); ROWS + HEADS]);
        for (weight, &byte) in rows.iter_mut().flat_map(|row| &mut row.0).zip(bytes) {
            *weight = byte.cast_signed().into();
        }
        Policy(rows)
    }

    // Inlined, these two are no longer compiled to whole vectors.
    #[inline(never)]
    fn add(&self, sum: &Row, rows: &[u16]) -> Row {
        let mut sum = *sum;
        for &row in rows {
            let weights = &self.0[usize::from(row) % ROWS].0;
            sum.0 = std::array::from_fn(|unit| sum.0[unit].wrapping_add(weights[unit]));
        }
        sum
    }

    #[inline(never)]
    fn weigh(sum: &Row, head: &Row) -> i32 {
        let product = |(&sum, &weight): (&i16, &i16)| i32::from(sum.max(0)) * i32::from(weight);
        sum.0
            .iter()
            .zip(&head.0)
            .map(product)
            .fold(0, i32::wrapping_add)
    }

    /// One copy of this serves every use, which keeps the library small.
    #[inline(never)]
    fn rate<B: Bot>(&self, round: &B, eye: &Eye, choices: Choices, take: &mut dyn FnMut(u8, i32)) {
        let adder = (Row([0; WIDTH]), |sum: &Row, rows: &[u16]| {
            self.add(sum, rows)
        });
        features::describe(round, eye, choices, adder, |choice, head, sum| {
            take(choice, Policy::weigh(sum, &self.0[ROWS + head]));
        });
    }

    /// The choice that it rates highest. It adds the choices that it rated to `work`.
    #[inline]
    pub fn choose<B: Bot>(&self, round: &B, seat: usize, work: &mut u64) -> u8 {
        let eye = Eye::new(round, seat);
        let choices = features::distinct(round, &eye);
        *work += 1;
        choices.only().unwrap_or_else(|| {
            let mut best = (i32::MIN, 0);
            *work += 3;
            self.rate(round, &eye, choices, &mut |choice, rating| {
                *work += 1;
                best = best.max((rating, choice));
            });
            best.1
        })
    }

    /// How likely it is to make each of `choices`.
    pub fn odds<B: Bot>(&self, round: &B, eye: &Eye, choices: Choices) -> Odds {
        let (mut odds, mut top) = ([0.0; 64], f32::MIN);
        self.rate(round, eye, choices, &mut |choice, rating| {
            odds[usize::from(choice)] = rating as f32 / (ROW_SCALE * HEAD_SCALE);
            top = top.max(odds[usize::from(choice)]);
        });
        let mut sum = 0.0;
        for choice in choices.iter().map(usize::from) {
            odds[choice] = exp(odds[choice] - top);
            sum += odds[choice];
        }
        (choices.iter()).for_each(|choice| odds[usize::from(choice)] /= sum);
        odds
    }

    /// Plays a round to its end, with each seat seeing only its own cards.
    pub fn play_out<B: Bot>(&self, round: &mut B, work: &mut u64) {
        while round.tricks().phase != Phase::Over {
            let seat = round.tricks().turn();
            let choice = self.choose(round, seat, work);
            round.make(seat, choice);
        }
    }
}

/// A game's policy, read from its file at the first use.
macro_rules! stored_policy {
    ($name:literal) => {{
        use std::sync::LazyLock;
        static POLICY: LazyLock<Policy> = LazyLock::new(|| {
            Policy::from_bytes(include_bytes!(concat!("../ai/weights/", $name, ".bin")))
        });
        &POLICY
    }};
}
pub(crate) use stored_policy;
