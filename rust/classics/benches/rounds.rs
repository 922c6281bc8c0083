//! On one core, by processor time: whole rounds of random cards a second, in Hearts beside Grid
//! Trumps, and how long the expert keeps a frame.

use std::hint::black_box;

use baize_classics::{Card, Classic, Hearts, Phase, Round, Thinker};
use baize_game::random::derive_seed;
use baize_game::{Chance, Level, Match};
use baize_tricks::{self as tricks, Deal, Move, Rules, Seat};
use cpu_time::ThreadTime;

const DEALS: u64 = 100;
const ROUNDS: usize = 500_000;

fn main() {
    let (hearts, grid_trumps) = (hearts(), grid_trumps());
    println!("hearts       {hearts:>9.0} rounds/s, passing included");
    println!("grid-trumps  {grid_trumps:>9.0} rounds/s");
    println!("ratio        {:>9.2}", hearts / grid_trumps);
    for name in Classic::NAMES {
        let mut slices = slices(name);
        slices.sort_by(f64::total_cmp);
        let [usual, longest] = [slices.len() / 2, slices.len() - 1].map(|at| 1e3 * slices[at]);
        println!("{name:<12} a slice takes {usual:.2} ms, and at most {longest:.2} ms");
    }
}

/// The seconds of each slice of the expert's thinking, its setting up included, over three rounds.
fn slices(name: &str) -> Vec<f64> {
    let rules = Classic::new(name, &Default::default()).expect("it is one of the games");
    let mut slices = Vec::new();
    for seed in 0..3 {
        let mut game = Match::new(rules.clone(), Some(seed)).expect("it deals");
        while let Some(seat) = game.to_move().iter().next() {
            let mut clock = ThreadTime::now();
            let mut thinker = Thinker::new(&game, seat, Level::Expert, 0).expect("it has a move");
            let decision = loop {
                let decision = thinker.think(Thinker::SLICE);
                slices.push(clock.elapsed().as_secs_f64());
                clock = ThreadTime::now();
                if let Some(decision) = decision {
                    break decision;
                }
            };
            game.play(seat, &decision.choice).expect("it is legal");
        }
    }
    slices
}

/// `play` gets a fresh copy of a start, and a source of 32 random bits.
fn rate<R: Copy>(starts: &[R], play: impl Fn(R, &mut dyn FnMut() -> u32)) -> f64 {
    let (clock, mut rolls) = (ThreadTime::now(), 0);
    for &start in starts.iter().cycle().take(ROUNDS) {
        play(start, &mut || {
            rolls += 1;
            (derive_seed(0, rolls) >> 32) as u32
        });
    }
    ROUNDS as f64 / clock.elapsed().as_secs_f64()
}

fn hearts() -> f64 {
    let start = |seed| {
        let mut round = Hearts::standard();
        let mut deck: Vec<Card> = round.deck().iter().collect();
        Chance::seeded(seed).shuffle(&mut deck);
        round.deal(seed as usize, &deck);
        round
    };
    rate(&Vec::from_iter((0..DEALS).map(start)), |mut round, roll| {
        while round.tricks().phase() != Phase::Over {
            let seat = round.tricks().turn();
            round.make(seat, round.legal(seat).pick(roll()));
        }
        black_box(round.scores());
    })
}

fn grid_trumps() -> f64 {
    let rules = Rules::default();
    let start = |seed| {
        let dealt = tricks::Round::new(&rules, Deal::from_seed(&rules, seed), Seat::Zero);
        let mut round = dealt.expect("the deal fits");
        round.play_unchecked(round.legal_moves()[0]);
        round
    };
    rate(&Vec::from_iter((0..DEALS).map(start)), |mut round, roll| {
        while !round.is_over() {
            let legal = round.legal_cards();
            let pick = (u64::from(roll()) * legal.len() as u64) >> 32;
            let card = legal.iter().nth(pick as usize);
            round.play_unchecked(Move::Card(card.expect("the pick is in range")));
        }
        black_box(round.scores());
    })
}
