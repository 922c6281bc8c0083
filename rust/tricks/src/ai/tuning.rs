//! Tunes the playout policy by self-play. It never meets another AI.
//!
//! This is the REINFORCE policy gradient. Each deal is played several times, and the choices of
//! the plays that scored above that deal's mean become likelier, which cancels the luck of the
//! cards. A fading bonus for variety keeps it exploring.

use rand::RngCore;

use super::features::{ROWS, Rows, describe};
use super::policy::{SCALE, WIDTH};
use super::world::{State, World};
use crate::bits::{count, lowest};
use crate::compiled_rules::{CompiledRules, Id};
use crate::random::{below, seeded};
use crate::{Deal, Round, Rules, Seat};

const PLAYS_PER_DEAL: usize = 8;
const DEALS_PER_STEP: usize = 64;
const LEARNING_RATE: f32 = 0.006;
/// The bonus for variety at the start and at the end, in tricks for each nat of entropy.
const VARIETY: [f32; 2] = [0.05, 0.015];
const LARGEST_WEIGHT: f32 = 127.0 / SCALE;

type Row = [f32; WIDTH];

#[derive(Clone, Copy, Default)]
struct RowList {
    rows: [u16; 15],
    len: u16,
}

impl Rows for RowList {
    fn add(&mut self, row: usize) {
        self.rows[usize::from(self.len)] = row as u16;
        self.len += 1;
    }
}

impl RowList {
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len.into()].iter().map(|&row| row.into())
    }
}

/// One card that could have been played.
struct Candidate {
    id: Id,
    rows: RowList,
    /// How the score changes with each lane of a row.
    slope: Row,
    score: f32,
    /// How the log-likelihood of the card played changes with this card's score.
    pull: f32,
    /// How the entropy of the choice changes with this card's score.
    spread: f32,
    seat: Seat,
    play: usize,
}

/// Plays `rounds` rounds and returns the contents of a weights file. `report` hears the share of
/// the work that is done.
pub fn tune(rules: &Rules, rounds: usize, seed: u64, mut report: impl FnMut(f32)) -> Vec<u8> {
    let mut rng = seeded(seed);
    let mut weights: Vec<Row> = (0..ROWS)
        .map(|_| std::array::from_fn(|_| 0.1 * (unit(&mut rng) - 0.45)))
        .collect();
    let [mut gradient, mut momentum, mut energy] = [(); 3].map(|()| vec![[0.0; WIDTH]; ROWS]);
    let mut candidates = Vec::new();
    let steps = rounds / (PLAYS_PER_DEAL * DEALS_PER_STEP);
    let tricks_per_point = rules.tricks() as f32 / f32::from(rules.total_score());
    for step in 0..steps {
        let progress = step as f32 / steps as f32;
        let variety = VARIETY[0] + (VARIETY[1] - VARIETY[0]) * progress;
        for _ in 0..DEALS_PER_STEP {
            let round = start(rules, &mut rng);
            let (world, state) = World::of(&round);
            candidates.clear();
            let results: [f32; PLAYS_PER_DEAL] = std::array::from_fn(|play| {
                let end = play_round(
                    &weights,
                    &round.compiled,
                    &world,
                    state,
                    play,
                    &mut candidates,
                    &mut rng,
                );
                f32::from(end.position.scores[0]) * tricks_per_point
            });
            let mean = results.iter().sum::<f32>() / PLAYS_PER_DEAL as f32;
            for candidate in &candidates {
                let gain = (results[candidate.play] - mean) * [1.0, -1.0][candidate.seat];
                let push = gain * candidate.pull + variety * candidate.spread;
                let change = candidate.slope.map(|slope| slope * push);
                candidate
                    .rows
                    .iter()
                    .for_each(|row| add(&mut gradient[row], &change));
            }
        }
        // Adam, with a rate that warms up and then falls to nothing.
        let rate = LEARNING_RATE * (1.0 - progress) * (step as f32 / 100.0).min(1.0);
        let moments = momentum
            .as_flattened_mut()
            .iter_mut()
            .zip(energy.as_flattened_mut());
        let pairs = weights
            .as_flattened_mut()
            .iter_mut()
            .zip(gradient.as_flattened_mut());
        for ((weight, gradient), (momentum, energy)) in pairs.zip(moments) {
            // The small terms keep rows that are never used out of slow subnormal numbers.
            *momentum += 0.1 * (*gradient + 1e-12 - *momentum);
            *energy += 0.005 * (*gradient * *gradient + 1e-12 - *energy);
            *weight = (*weight * (1.0 - 0.005 * rate) + rate * *momentum / (energy.sqrt() + 0.1))
                .clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *gradient = 0.0;
        }
        report(progress);
    }
    weights
        .as_flattened()
        .iter()
        .map(|weight| ((weight * SCALE).round() as i8).cast_unsigned())
        .collect()
}

/// A random deal, with a random trump if there is a choice.
fn start(rules: &Rules, rng: &mut impl RngCore) -> Round {
    let mut round = Round::new(rules, Deal::shuffled(rules, || rng.next_u64()), Seat::Zero)
        .expect("the rules are valid");
    if round.trump().is_none() {
        let trumps = round.legal_moves();
        round.play_unchecked(trumps[below(rng, trumps.len())]);
    }
    round
}

/// Plays to the end, drawing each card by the softmax of the scores, and logs the candidates.
fn play_round(
    weights: &[Row],
    compiled: &CompiledRules,
    world: &World,
    mut state: State,
    play: usize,
    log: &mut Vec<Candidate>,
    rng: &mut impl RngCore,
) -> State {
    while !state.position.is_over() {
        let legal = state.position.legal(compiled);
        let mut id = lowest(legal);
        if count(legal) > 1 {
            let (first, seat) = (log.len(), state.position.turn);
            describe(
                compiled,
                &state.outlook(world),
                legal,
                RowList::default(),
                |id, rows| {
                    let mut total = [0.0; WIDTH];
                    rows.iter().for_each(|row| add(&mut total, &weights[row]));
                    let sign = |lane: usize| if lane < WIDTH / 2 { 1.0 } else { -1.0 };
                    let slope: Row =
                        std::array::from_fn(
                            |lane| if total[lane] > 0.0 { sign(lane) } else { 0.0 },
                        );
                    let score = sum(std::array::from_fn(|lane| total[lane] * slope[lane]));
                    log.push(Candidate {
                        id,
                        rows,
                        slope,
                        score,
                        pull: 0.0,
                        spread: 0.0,
                        seat,
                        play,
                    });
                },
            );
            id = draw(&mut log[first..], unit(rng));
        }
        state.play(compiled, world, id);
    }
    state
}

/// Draws one candidate with the random number `roll`, and fills in the derivatives of all.
fn draw(candidates: &mut [Candidate], mut roll: f32) -> Id {
    let best = candidates
        .iter()
        .map(|candidate| candidate.score)
        .fold(f32::MIN, f32::max);
    let (mut total, mut weighted) = (0.0, 0.0);
    for candidate in candidates.iter_mut() {
        candidate.pull = (candidate.score - best).max(-30.0).exp();
        total += candidate.pull;
        weighted += candidate.pull * candidate.score;
    }
    let mut drawn = 0;
    for (index, candidate) in candidates.iter_mut().enumerate() {
        let chance = candidate.pull / total;
        if roll >= 0.0 {
            drawn = index;
        }
        roll -= chance;
        candidate.pull = -chance;
        candidate.spread = chance * (weighted / total - candidate.score);
    }
    candidates[drawn].pull += 1.0;
    candidates[drawn].id
}

#[inline(always)]
fn add(total: &mut Row, row: &Row) {
    *total = std::array::from_fn(|lane| total[lane] + row[lane]);
}

/// Adds the lanes pairwise, which the compiler can do several at a time.
#[inline(always)]
fn sum(row: Row) -> f32 {
    let mut lanes = [0.0; 4];
    for chunk in row.as_chunks::<4>().0 {
        lanes = std::array::from_fn(|lane| lanes[lane] + chunk[lane]);
    }
    lanes.iter().sum()
}

/// A number in `0..1`.
fn unit(rng: &mut impl RngCore) -> f32 {
    (rng.next_u32() >> 8) as f32 / (1 << 24) as f32
}
