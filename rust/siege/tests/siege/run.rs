use baize_siege::*;

use crate::bot::{new_run, order, play};

/// Wins stage 1 unopposed with three plays on turn 2, and returns their halves.
fn win_stage_1(run: &mut Run) -> Vec<String> {
    run.end_turn().unwrap();
    let halves = run.hand()[..3]
        .iter()
        .map(|card| card.attack.clone())
        .collect();
    assert!((0..3).all(|lane| play(run, 0, lane)));
    while run.phase() == Phase::Battle {
        run.end_turn().unwrap();
        let _blocked = run.board_mut().apply(0, order("swordsman-3"));
    }
    halves
}

#[test]
fn the_hand_grows_from_three_to_five_and_discards_come_back() {
    let mut run = new_run(1);
    for size in [3, 4, 5, 5] {
        assert_eq!(run.hand().len(), size);
        run.end_turn().unwrap();
    }
    for _ in 0..20 {
        run.spend(0, 0).unwrap();
        run.end_turn().unwrap();
        assert_eq!(run.hand().len(), 5);
    }
}

#[test]
fn a_win_drafts_two_cards_of_the_stage_ranks() {
    let mut run = new_run(2);
    win_stage_1(&mut run);
    for rank in ["-1", "-2"] {
        let offers = run.offers();
        assert_eq!(offers.len(), 3);
        assert!(
            offers
                .iter()
                .all(|card| card.attack.ends_with(rank) && card.defense.ends_with(rank))
        );
        assert!(offers[0] != offers[1] && offers[1] != offers[2] && offers[0] != offers[2]);
        assert_eq!(run.pick(3), Err(RunError::NoSuchCard));
        run.pick(2).unwrap();
    }
    assert_eq!(
        (run.stage(), run.turn(), run.hand().len(), run.deck_len()),
        (2, 1, 3, 6)
    );
}

#[test]
fn the_log_becomes_a_script_that_loops_three_turns_after_its_last_move() {
    let mut run = new_run(3);
    let halves = win_stage_1(&mut run);
    run.pick(0).unwrap();
    run.pick(0).unwrap();
    for turn in 1..=10 {
        let plays: Vec<_> = run
            .enemy_plays()
            .map(|p| (p.half.clone(), mirror_lane(p.lane)))
            .collect();
        // The last move is on turn 2, so turn 5 is the script's turn 1 again.
        let due = if [2, 6, 10].contains(&turn) { 3 } else { 0 };
        assert_eq!(
            plays,
            halves
                .iter()
                .cloned()
                .zip(3..)
                .take(due)
                .collect::<Vec<_>>()
        );
        run.end_turn().unwrap();
    }
}

#[test]
fn bad_steps_change_nothing() {
    let mut run = new_run(4);
    assert_eq!(run.spend(3, 0), Err(RunError::NoSuchCard));
    assert_eq!(run.spend(0, 6), Err(RunError::NoSuchLane));
    assert_eq!(run.pick(0), Err(RunError::WrongPhase(Phase::Battle)));
    assert_eq!(run, new_run(4));
    assert_eq!(
        Run::new(run.hand().into(), &[], 0),
        Err(RunError::MissingHalves(1))
    );
}
