//! Learns a policy by self-play.
//!
//! It first copies `classic`. Then, at positions from its own games, it plays each choice out on the
//! true deal, and shifts its odds towards those that did better. A small bonus for agreeing with
//! `classic` keeps its habits those that a human partner expects.

use baize_game::{Chance, Terms};
use serde_json::{Value, json};

use super::Bot;
use super::eye::Eye;
use super::features::{self, HEADS, ROWS};
use super::goal::margin;
use super::policy::{HEAD_SCALE, Policy, ROW_SCALE, WIDTH};
use crate::euchre::Euchre;
use crate::oh_hell::OhHell;
use crate::options::Options;
use crate::spades::Spades;
use crate::{Card, Choices, Hearts, Phase};

const BATCH: usize = 1024;
/// The share of the rounds in which it copies `classic`.
const COPYING: f32 = 0.01;
/// In units of [`Bot::SPREAD`]: the worth of agreeing with `classic`, and at the start and the end
/// how much better a choice must be to be `e` times as likely.
const CUSTOM: f32 = 0.003;
const TEMPERATURES: [f32; 2] = [0.04, 0.012];
/// A choice that is less likely than this is not played out.
const UNLIKELY: f32 = 0.004;

type Row = [f32; WIDTH];
type Read<B> = fn(&mut Options) -> Result<(B, Terms), String>;

/// Trains a game's policy for so many rounds, and gives its file. `report` hears of the lead over
/// `classic` now and then, in points a round.
pub fn train(game: &str, rounds: usize, report: fn(f32)) -> Result<Vec<u8>, String> {
    let usual = [json!({})];
    match game {
        "hearts" => {
            let other = [json!({"seats": 3}), json!({"seats": 5})];
            let jack = [json!({"jack_of_diamonds": true})];
            let tables = [&vec![json!({}); 9][..], &other, &jack].concat();
            run(Hearts::read, &tables, rounds, report)
        }
        "spades" => run(Spades::read, &usual, rounds, report),
        "euchre" => run(Euchre::read, &usual, rounds, report),
        "oh-hell" => {
            let sizes = [
                (4, 7),
                (4, 7),
                (4, 7),
                (4, 12),
                (3, 12),
                (5, 9),
                (6, 7),
                (7, 7),
            ];
            let tables = sizes.map(|(seats, size)| json!({"seats": seats, "hand_size": size}));
            run(OhHell::read, &tables, rounds, report)
        }
        _ => Err(format!("there is no game {game:?}")),
    }
}

fn run<B: Bot>(
    read: Read<B>,
    tables: &[Value],
    rounds: usize,
    report: fn(f32),
) -> Result<Vec<u8>, String> {
    let tables = tables.iter().filter_map(Value::as_object);
    let tables = tables.map(|options| read(&mut Options::new(options)));
    let tables: Vec<(B, Terms)> = tables.collect::<Result<_, _>>()?;
    let chance = &mut Chance::seeded(1);
    let mut learner = Learner::new(chance);
    for number in 0..rounds {
        let (blank, terms) = &tables[number % tables.len()];
        let progress = number as f32 / rounds as f32;
        learner.learn_from(dealt(blank, chance), terms, progress, chance);
        if (number + 1) % (rounds / 10).max(1) == 0 {
            report(lead(&learner.policy, &tables[0]));
        }
    }
    Ok(learner.to_bytes())
}

fn dealt<B: Bot>(blank: &B, chance: &mut Chance) -> B {
    let (mut round, mut deck) = (*blank, blank.deck().iter().collect::<Vec<Card>>());
    chance.shuffle(&mut deck);
    round.deal(chance.below(5040) as usize, &deck);
    round
}

fn lead<B: Bot>(policy: &Policy, (blank, terms): &(B, Terms)) -> f32 {
    const DEALS: usize = 5_000;
    let (chance, mut sum) = (&mut Chance::seeded(2), 0.0);
    for start in (0..DEALS).map(|_| dealt(blank, chance)) {
        for side in 0..2 {
            let mut round = start;
            while round.tricks().phase != Phase::Over {
                let seat = round.tricks().turn();
                let choice = match seat % 2 == side {
                    true => policy.choose(&round, seat, &mut 0),
                    false => round.classic(&Eye::new(&round, seat)),
                };
                round.make(seat, choice);
            }
            sum += margin(&round, terms, side) + margin(&round, terms, side + 2);
        }
    }
    sum / (4 * DEALS) as f32
}

/// The rows of one choice.
#[derive(Clone, Copy)]
struct Listed([u16; 64], usize);

impl Listed {
    fn with(&self, rows: &[u16]) -> Listed {
        let mut longer = Listed(self.0, self.1 + rows.len());
        longer.0[self.1..longer.1].copy_from_slice(rows);
        longer
    }
}

struct Learner {
    /// The rows and then the heads, with their gradients and Adam's two averages of those.
    weights: Vec<Row>,
    gradients: Vec<Row>,
    means: Vec<Row>,
    squares: Vec<Row>,
    /// The weights as they play.
    policy: Policy,
    positions: usize,
}

impl Learner {
    fn new(chance: &mut Chance) -> Learner {
        let zeros = vec![[0.0; WIDTH]; ROWS + HEADS];
        let mut weights = zeros.clone();
        for (row, weights) in weights.iter_mut().enumerate() {
            let size = if row < ROWS { 0.15 } else { 0.4 };
            weights.fill_with(|| size * (2.0 * unit(chance) - 1.0));
        }
        Learner {
            weights,
            gradients: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            policy: Policy::from_bytes(&[]),
            positions: 0,
        }
    }

    /// A row that has never been used is left empty.
    fn to_bytes(&self) -> Vec<u8> {
        let rows = self.weights.iter().zip(&self.squares).enumerate();
        let bytes = rows.map(|(row, (weights, squares))| {
            let is_used = f32::from(squares.iter().any(|&square| square > 0.0));
            let scale = scale_of(row) * is_used;
            weights.map(|weight| ((weight * scale + 128.5) as u8) ^ 128)
        });
        bytes.flatten().collect()
    }

    fn learn_from<B: Bot>(
        &mut self,
        mut round: B,
        terms: &Terms,
        progress: f32,
        chance: &mut Chance,
    ) {
        while round.tricks().phase != Phase::Over {
            let seat = round.tricks().turn();
            let eye = Eye::new(&round, seat);
            let choices = features::distinct(&round, &eye);
            let choice = choices.only().unwrap_or_else(|| {
                let odds = self.policy.odds(&round, &eye, choices);
                // Later positions of one round teach much the same, so most are passed over.
                if !matches!(round.tricks().phase, Phase::Play | Phase::Pass)
                    || chance.below(3) == 0
                {
                    self.study(&round, &eye, choices, terms, progress);
                }
                let mut roll = unit(chance);
                let drawn = choices.iter().find(|&choice| {
                    roll -= odds[usize::from(choice)];
                    roll < 0.0
                });
                let drawn = drawn.filter(|_| chance.below(60) > 0);
                drawn.unwrap_or_else(|| choices.pick(chance.below(u32::MAX)))
            });
            round.make(seat, choice);
        }
    }

    fn study<B: Bot>(
        &mut self,
        round: &B,
        eye: &Eye,
        choices: Choices,
        terms: &Terms,
        progress: f32,
    ) {
        let odds = self.policy.odds(round, eye, choices);
        let odds = |choice: u8| odds[usize::from(choice)];
        let usual = round.classic(eye);
        let usual = choices.iter().take_while(|&choice| choice <= usual).last();
        let temperature = TEMPERATURES[0] + (TEMPERATURES[1] - TEMPERATURES[0]) * progress;
        let is_tried = |&choice: &u8| odds(choice) > UNLIKELY;
        let mut worths = [0.0; 64];
        if progress >= COPYING && choices.iter().filter(is_tried).nth(1).is_some() {
            for choice in choices.iter().filter(is_tried) {
                let mut trial = *round;
                trial.make(eye.seat, choice);
                self.policy.play_out(&mut trial, &mut 0);
                worths[usize::from(choice)] = margin(&trial, terms, eye.seat) / B::SPREAD;
            }
        }
        let tried = || choices.iter().filter(is_tried);
        let average = tried().map(|choice| odds(choice) * worths[usize::from(choice)]);
        let average = average.sum::<f32>() / tried().map(odds).sum::<f32>();
        let gain = |choice: u8| {
            let gain = f32::from(is_tried(&choice)) * (worths[usize::from(choice)] - average);
            gain + CUSTOM * f32::from(Some(choice) == usual) - temperature * odds(choice).ln()
        };
        let mean: f32 = choices
            .iter()
            .map(|choice| odds(choice) * gain(choice))
            .sum();
        let wanted =
            |choice| 0.8 * f32::from(Some(choice) == usual) + 0.2 / choices.cards().len() as f32;
        let adder = (Listed([0; 64], 0), Listed::with);
        features::describe(round, eye, choices, adder, |choice, head, rows| {
            let push = match progress < COPYING {
                true => 0.2 * (wanted(choice) - odds(choice)),
                false => odds(choice) * (gain(choice) - mean),
            };
            if push.abs() > 1e-5 {
                self.push(&rows.0[..rows.1], head, push);
            }
        });
        self.positions += 1;
        if self.positions.is_multiple_of(BATCH) {
            self.step(0.005 * (1.02 - progress));
        }
    }

    /// Adds the gradient of one choice's rating, times `push`.
    fn push(&mut self, rows: &[u16], head: usize, push: f32) {
        let mut sum = [0.0; WIDTH];
        for &row in rows {
            add(&mut sum, &self.weights[usize::from(row)]);
        }
        add(
            &mut self.gradients[ROWS + head],
            &sum.map(|sum| push * sum.max(0.0)),
        );
        let head = &self.weights[ROWS + head];
        let back = std::array::from_fn(|unit| push * head[unit] * f32::from(sum[unit] > 0.0));
        for &row in rows {
            add(&mut self.gradients[usize::from(row)], &back);
        }
    }

    /// One step of Adam.
    fn step(&mut self, rate: f32) {
        let age = (self.positions / BATCH) as f32;
        let rate = rate * (1.0 - 0.998_f32.powf(age)).sqrt();
        for row in 0..ROWS + HEADS {
            let limit = 127.0 / scale_of(row);
            let gradients = std::mem::replace(&mut self.gradients[row], [0.0; WIDTH]);
            let averages = self.means[row].iter_mut().zip(&mut self.squares[row]);
            for ((weight, gradient), (mean, square)) in
                self.weights[row].iter_mut().zip(gradients).zip(averages)
            {
                // Averages that sink towards zero for ever would make the processor crawl.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
                *square = (0.998 * *square).max(square.min(1e-20)) + 0.002 * gradient * gradient;
                let moved = *weight * (1.0 - 0.01 * rate) + rate * *mean / (square.sqrt() + 1e-3);
                *weight = moved.clamp(-limit, limit);
            }
        }
        self.policy = Policy::from_bytes(&self.to_bytes());
    }
}

fn scale_of(row: usize) -> f32 {
    if row < ROWS { ROW_SCALE } else { HEAD_SCALE }
}

fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
}

fn unit(chance: &mut Chance) -> f32 {
    chance.below(1 << 24) as f32 / (1 << 24) as f32
}
