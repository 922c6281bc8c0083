use baize_game::{
    Card, Match, Offer, PlayError, ProblemKind, Record, Seat, Seats, Selection, Terms, check,
};
use proptest::prelude::*;

use crate::advance;
use crate::eights::Eights;

fn eights(seats: usize, rounds: usize) -> Eights {
    let mut terms = Terms::new(seats);
    terms.rounds = rounds;
    Eights(terms)
}

proptest! {
    #![proptest_config(crate::config(40))]

    #[test]
    fn a_log_replays_to_the_same_state(seats in 1..=8usize, steps in 0..120, seed: u64) {
        let mut played = Match::new(eights(seats, 3), Some(seed)).unwrap();
        (0..steps).for_each(|_| _ = advance(&mut played, seed));
        let mut record = Record::default();
        record.log = played.log().clone();
        let read = Record::from_json(record.to_json().unwrap()).unwrap();
        let replayed = Match::replay(eights(seats, 3), &read.log, None).unwrap();
        prop_assert_eq!(replayed.state(), played.state());
        prop_assert_eq!(replayed.standing(), played.standing());
    }

    #[test]
    fn taking_moves_back_gives_the_earlier_match(kept in 0..8usize, seed: u64) {
        let mut played = Match::new(eights(4, 1), Some(seed)).unwrap();
        (0..kept).for_each(|_| _ = advance(&mut played, seed));
        let earlier = played.clone();
        while advance(&mut played, seed) {}
        played.take_back(kept).unwrap();
        prop_assert_eq!(played.state(), earlier.state());
        prop_assert_eq!(played.log(), earlier.log());
    }
}

#[test]
fn crazy_eights_conforms_at_every_size_of_table() {
    for seats in 1..=8 {
        assert_eq!(check(eights(seats, 2), 6, 0), []);
    }
}

#[test]
fn an_unseeded_match_replays_from_its_outcomes() {
    let mut played = Match::new(eights(3, 2), None).unwrap();
    while advance(&mut played, 1) {}
    let replayed = Match::replay(eights(3, 2), played.log(), None).unwrap();
    assert_eq!(replayed.state(), played.state());
}

#[test]
fn a_log_that_the_rules_refuse_is_named_by_round_and_move() {
    let mut played = Match::new(eights(2, 1), Some(1)).unwrap();
    (0..4).for_each(|_| _ = advance(&mut played, 1));
    let refusal = |change: fn(&mut baize_game::RoundLog)| {
        let mut log = played.log().clone();
        change(&mut log.rounds[0]);
        Match::replay(eights(2, 1), &log, None).err().unwrap()
    };
    assert!(refusal(|round| round.moves[2].1 = "fly".into()).starts_with("round 1, move 3: "));
    assert!(refusal(|round| round.chance[0] = 52).contains("shuffles"));
    assert!(refusal(|round| round.chance.push(0)).contains("shuffles"));
    assert!(refusal(|round| round.chance.clear()).contains("shuffles"));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut played = Match::new(eights(2, 1), Some(1)).unwrap();
    let (before, name) = (played.clone(), played.offered(Seat::FIRST)[0].name.clone());
    let other = Seat::new(1).unwrap();
    assert_eq!(
        played.play(other, &name),
        Err(PlayError::NotOffered(other, name))
    );
    assert_eq!(played.next_round(), Err(PlayError::NoRoundDue));
    assert_eq!(
        (played.state(), played.log()),
        (before.state(), before.log())
    );
}

#[test]
fn teams_add_their_scores_up_to_a_target() {
    for lowest_wins in [false, true] {
        let mut terms = Terms::new(4);
        (terms.teams, terms.target, terms.lowest_wins) = (2, Some(3), lowest_wins);
        let mut played = Match::new(Eights(terms), Some(2)).unwrap();
        while advance(&mut played, 2) {}
        let standing = played.standing();
        let totals = [0, 1].map(|team| standing.totals[team] + standing.totals[team + 2]);
        assert_eq!(totals.iter().max(), Some(&3));
        let team = usize::from((totals[1] == 3) != lowest_wins);
        let partners: Seats = [team, team + 2].into_iter().filter_map(Seat::new).collect();
        assert_eq!(standing.winners, partners);
    }
}

#[test]
fn a_selection_lists_each_of_its_moves_once() {
    let cards = Vec::from_iter((0..5).map(Card));
    let selection = Selection::new("pass", cards, 0, 3).unwrap();
    let moves: std::collections::HashSet<_> = Offer::Selection(selection.clone()).moves().collect();
    assert_eq!(moves.len(), 1 + 5 + 10 + 10);
    assert!(moves.contains(&selection.select(&[Card(4), Card(1)]).unwrap()));
    assert_eq!(selection.select(&[Card(1), Card(1)]), None);
    assert_eq!(selection.select(&[Card(7)]), None);
}

#[test]
fn a_garbled_record_is_refused() {
    let mut record = Record::default();
    record.log = Match::new(eights(2, 1), Some(1)).unwrap().log().clone();
    let json = record.to_json().unwrap();
    for garbled in [
        json.replace("\"moves\": []", "\"moves\": [\"9 pass\"]"),
        json.replace("seats", "chairs"),
    ] {
        assert_eq!(
            Record::from_json(garbled).unwrap_err().kind,
            ProblemKind::Garbled
        );
    }
}
