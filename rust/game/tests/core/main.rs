mod broken;
mod eights;
mod knowledge;
mod matches;
mod search;

use baize_game::{Game, Level, Match, Search};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Makes a random move, or deals the next round. False once the match is over.
fn advance<G: Game>(played: &mut Match<G>, seed: u64) -> bool {
    let Some(seat) = played.to_move().iter().last() else {
        return played.next_round().is_ok();
    };
    let search = Search::new(played, seat, Level::Random, seed).unwrap();
    played.play(seat, &search.finish().unwrap().choice).unwrap();
    true
}
