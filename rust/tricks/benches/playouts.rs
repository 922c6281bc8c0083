//! How fast each preset is played on one core, by processor time.

use std::hint::black_box;

use baize_tricks::{Deal, Level, Move, Round, Rules, Seat, Thinker, derive_seed};
use cpu_time::ThreadTime;

fn main() {
    println!(
        "{:<14} {:>16} {:>18} {:>16}",
        "", "random rounds/s", "expert's work/s", "slice (99%)"
    );
    for &name in Rules::PRESETS {
        let rules = Rules::preset(name).expect("it is a preset");
        let start = |seed| {
            Round::new(&rules, Deal::from_seed(&rules, seed), Seat::Zero).expect("the deal fits")
        };
        let starts: Vec<Round> = (0..100).map(start).collect();
        let (work_rate, slice_ms) = search(&starts[..2]);
        println!(
            "{name:<14} {:>16.0} {work_rate:>18.0} {slice_ms:>13.2} ms",
            random_rounds(&starts)
        );
    }
}

/// Whole rounds a second, of random legal cards through the public `play_unchecked`.
fn random_rounds(starts: &[Round]) -> f64 {
    const ROUNDS: usize = 300_000;
    let trumps: Vec<Move> = starts.iter().map(|round| round.legal_moves()[0]).collect();
    let mut rolls = 0;
    let clock = ThreadTime::now();
    for (start, &first) in starts.iter().zip(&trumps).cycle().take(ROUNDS) {
        let mut round = *start;
        round.play_unchecked(first);
        while !round.is_over() {
            let legal = round.legal_cards();
            rolls += 1;
            let pick = ((derive_seed(0, rolls) >> 32) * legal.len() as u64) >> 32;
            let card = legal
                .iter()
                .nth(pick as usize)
                .expect("the pick is in range");
            round.play_unchecked(Move::Card(card));
        }
        black_box(round.scores());
    }
    ROUNDS as f64 / clock.elapsed().as_secs_f64()
}

/// The expert's units of work a second, and the milliseconds within which 99% of its slices end.
fn search(starts: &[Round]) -> (f64, f64) {
    let mut slices = Vec::new();
    for mut round in starts.iter().copied() {
        while let Some(seat) = round.to_move() {
            let mut thinker =
                Thinker::new(Level::Expert, &round.view(seat), 0).expect("the seat has a move");
            let decision = loop {
                let clock = ThreadTime::now();
                let decision = thinker.think(Thinker::SLICE);
                let taken = clock.elapsed().as_secs_f64();
                match decision {
                    Some(decision) => break decision,
                    None => slices.push(taken),
                }
            };
            round.play_unchecked(decision.choice);
        }
    }
    slices.sort_by(f64::total_cmp);
    let work = slices.len() as f64 * Thinker::SLICE as f64;
    (
        work / slices.iter().sum::<f64>(),
        1e3 * slices[slices.len() * 99 / 100],
    )
}
