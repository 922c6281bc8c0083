//! Agreement with twelve rounds of Grid Trumps recorded from a separate implementation.

use baize_tricks::{Deal, Level, Move, Round, Rules, Seat};
use serde::Deserialize;

#[derive(Deserialize)]
struct Recorded {
    deal: Deal,
    steps: Vec<RecordedMove>,
}

#[derive(Deserialize)]
struct RecordedMove {
    to_move: Seat,
    legal: String,
    classic: Move,
    played: Move,
}

#[test]
fn every_recorded_step_agrees() {
    let mut steps = 0;
    for line in include_str!("data/grid-trumps.jsonl").lines() {
        let recorded: Recorded = serde_json::from_str(line).unwrap();
        let mut round = Round::new(&Rules::default(), recorded.deal, Seat::Zero).unwrap();
        for step in recorded.steps {
            let legal: Vec<Move> = step
                .legal
                .split(' ')
                .map(|word| word.parse().unwrap())
                .collect();
            let view = round.view(step.to_move);
            assert_eq!(round.to_move(), Some(step.to_move));
            assert_eq!(round.legal_moves(), legal);
            assert_eq!(view.legal_moves(), legal);
            assert_eq!(Level::Classic.choose(&view, 0), Some(step.classic));
            round.play(step.played).unwrap();
            steps += 1;
        }
        assert!(round.is_over());
    }
    assert_eq!(steps, 12 * 53);
}
