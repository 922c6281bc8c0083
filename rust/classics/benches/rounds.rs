//! Whole rounds of random cards a second on one core, by processor time: Hearts beside Grid Trumps.

use std::hint::black_box;

use baize_classics::{Card, Hearts, Phase, Round};
use baize_game::Chance;
use baize_game::random::derive_seed;
use baize_tricks::{self as tricks, Deal, Move, Rules, Seat};
use cpu_time::ThreadTime;

const DEALS: u64 = 100;
const ROUNDS: usize = 500_000;

fn main() {
    let (hearts, grid_trumps) = (hearts(), grid_trumps());
    println!("hearts       {hearts:>9.0} rounds/s, passing included");
    println!("grid-trumps  {grid_trumps:>9.0} rounds/s");
    println!("ratio        {:>9.2}", hearts / grid_trumps);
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
