//! A small network that rates choices. It counts in whole numbers, and so alike on every platform.
//! The vectors are spelled out, since a library that is built for size gets none from the compiler.

use wide::{i16x8, i32x4};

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
struct Row([i16x8; WIDTH / 8]);

const EMPTY: Row = Row([i16x8::ZERO; WIDTH / 8]);

/// The chance of each choice, by its number.
pub type Odds = [f32; 64];

impl Policy {
    pub fn from_bytes(bytes: &[u8]) -> Policy {
        let mut rows = Box::new([EMPTY; ROWS + HEADS]);
        let parts = rows.iter_mut().flat_map(|row| &mut row.0);
        for (part, eight) in parts.zip(bytes.as_chunks::<8>().0) {
            *part = i16x8::from_array(eight.map(|byte| byte.cast_signed().into()));
        }
        Policy(rows)
    }

    #[inline]
    fn add(&self, sum: &Row, rows: &[u16]) -> Row {
        let mut sum = *sum;
        for &row in rows {
            let weights = &self.0[usize::from(row) % ROWS].0;
            sum.0 = std::array::from_fn(|part| sum.0[part] + weights[part]);
        }
        sum
    }

    #[inline]
    fn weigh(sum: &Row, head: &Row) -> i32 {
        let add =
            |total: i32x4, part: usize| total + sum.0[part].max(i16x8::ZERO).dot(head.0[part]);
        (0..WIDTH / 8).fold(i32x4::ZERO, add).reduce_add()
    }

    /// One copy of this serves every use, which keeps the library small.
    #[inline(never)]
    fn rate<B: Bot>(&self, round: &B, eye: &Eye, choices: Choices, take: &mut dyn FnMut(u8, i32)) {
        let adder = (EMPTY, |sum: &Row, rows: &[u16]| self.add(sum, rows));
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
