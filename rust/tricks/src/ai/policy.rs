//! The playout policy: a tiny network that picks a card in well under a microsecond.
//!
//! A card's rows (see `features`) are added up, negative sums are cut to zero, and the first half
//! less the second is its score. It is all integers, so every platform picks the same card.
//! The vectors are spelled out, since a library that is built for size gets none from the compiler.

use std::sync::OnceLock;

use wide::i16x8;

use super::features::{ROWS, Rows, describe};
use super::world::{Outlook, State, World};
use crate::bits::lowest;
use crate::compiled_rules::{CompiledRules, Id};
use crate::{Rules, Scoring};

/// Numbers in a row.
pub(super) const WIDTH: usize = 32;
/// A score of this much is one unit of log-odds.
pub(super) const SCALE: f32 = 32.0;

/// One signed byte a weight, row by row, for each of [`Rules::PRESETS`].
const WEIGHTS: [&[u8; ROWS * WIDTH]; 4] = [
    include_bytes!("weights/grid-trumps.bin"),
    include_bytes!("weights/german-whist.bin"),
    include_bytes!("weights/saat-aath.bin"),
    include_bytes!("weights/officers-skat.bin"),
];

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16x8; WIDTH / 8]);

#[derive(Debug)]
pub(super) struct Policy(Box<[Row; ROWS]>);

#[derive(Clone, Copy)]
struct Sum<'a> {
    table: &'a [Row; ROWS],
    total: [i16x8; WIDTH / 8],
}

impl Rows for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        let row = &self.table[row].0;
        self.total = std::array::from_fn(|part| self.total[part] + row[part]);
    }
}

impl Sum<'_> {
    #[inline(always)]
    fn score(&self) -> i16 {
        let cut = |part: usize| self.total[part].max(i16x8::ZERO);
        (cut(0) + cut(1) - cut(2) - cut(3)).reduce_add()
    }
}

impl Policy {
    /// The policy that was tuned on the preset nearest to `rules`.
    pub fn nearest(rules: &Rules) -> &'static Policy {
        static POLICIES: [OnceLock<Policy>; 4] = [const { OnceLock::new() }; 4];
        let preset = match rules {
            Rules {
                scoring: Scoring::CardPoints,
                ..
            } => 3,
            Rules {
                stock_size: 1..,
                stock_tricks_count: false,
                ..
            } => 1,
            Rules {
                must_trump: false, ..
            } => 2,
            _ => 0,
        };
        POLICIES[preset].get_or_init(|| Policy::from_bytes(WEIGHTS[preset]))
    }

    pub fn from_bytes(bytes: &[u8]) -> Policy {
        let widen = |eight: [u8; 8]| i16x8::from_array(eight.map(|byte| byte.cast_signed().into()));
        let row = |parts: &[[u8; 8]]| Row(std::array::from_fn(|part| widen(parts[part])));
        let rows: Box<[Row]> = bytes.as_chunks().0.chunks(WIDTH / 8).map(row).collect();
        Policy(
            rows.try_into()
                .expect("the weights have a row for each feature"),
        )
    }

    /// Calls `visit` with each card of `legal` and its score.
    #[inline(always)]
    pub fn score(
        &self,
        compiled: &CompiledRules,
        outlook: &Outlook,
        legal: u64,
        mut visit: impl FnMut(Id, i16),
    ) {
        let empty = Sum {
            table: &self.0,
            total: [i16x8::ZERO; WIDTH / 8],
        };
        describe(
            compiled,
            outlook,
            legal,
            empty,
            #[inline(always)]
            |id, sum| visit(id, sum.score()),
        );
    }

    /// The card with the best score.
    #[inline]
    pub fn choose(&self, compiled: &CompiledRules, world: &World, state: &State) -> Id {
        let legal = state.position.legal(compiled);
        if legal & legal.wrapping_sub(1) == 0 {
            return lowest(legal);
        }
        // The id rides in the low byte, so that the best is found without a branch.
        let mut best = i32::MIN;
        self.score(compiled, &state.outlook(world), legal, |id, score| {
            best = best.max(i32::from(score) << 8 | i32::from(id));
        });
        best as Id
    }

    /// Plays both seats to the end of the round.
    pub fn play_out(&self, compiled: &CompiledRules, world: &World, state: &mut State) {
        while !state.position.is_over() {
            state.play(compiled, world, self.choose(compiled, world, state));
        }
    }
}
