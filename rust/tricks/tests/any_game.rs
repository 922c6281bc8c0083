//! The trick games as a `baize_game::Game`.

use baize_game::{Level, Match, Search, check};
use baize_tricks::{Deal, Record, Rules, TrickGame, derive_seed};

fn presets() -> impl Iterator<Item = Rules> {
    Rules::PRESETS.iter().copied().filter_map(Rules::preset)
}

#[test]
fn every_preset_passes_the_conformance_suite() {
    for rules in presets() {
        assert_eq!(check(TrickGame(rules), 4, 0), []);
    }
}

#[test]
fn a_seed_gives_the_released_deals_and_both_kinds_of_match_agree() {
    for rules in presets() {
        let mut played = Match::new(TrickGame(rules), Some(9)).unwrap();
        while !played.standing().over {
            let Some(seat) = played.to_move().iter().next() else {
                played.next_round().unwrap();
                continue;
            };
            let search = Search::new(&played, seat, Level::Random, 1).unwrap();
            played.play(seat, &search.finish().unwrap().choice).unwrap();
        }
        let own = played.state();
        for (number, round) in (0..).zip(own.rounds()) {
            assert_eq!(
                round.deal(),
                Deal::from_seed(&rules, derive_seed(9, number))
            );
        }
        assert_eq!(
            played.standing().totals,
            own.standing().scores.map(i64::from)
        );
        assert_eq!(&TrickGame::log(own), played.log());
    }
}

#[test]
fn the_released_record_replays_as_a_log() {
    let record = Record::from_json(include_str!("data/match-v1.json")).unwrap();
    let (game, log) = (
        TrickGame(*record.game.rules()),
        TrickGame::log(&record.game),
    );
    assert_eq!(
        Match::replay(game, &log, None).unwrap().state(),
        &record.game
    );
}
