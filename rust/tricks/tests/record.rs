use baize_tricks::{Problem, ProblemKind, Record};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const FIXTURE: &str = include_str!("data/match-v1.json");

fn fixture() -> Value {
    serde_json::from_str(FIXTURE).unwrap()
}

fn read(value: &Value) -> Result<Record, Problem> {
    Record::from_json(value.to_string())
}

#[test]
fn version_1_still_reads_and_writes() {
    let record = Record::from_json(FIXTURE).unwrap();
    assert_eq!((&*record.name, record.seed), ("grid-trumps", Some(7)));
    assert!(record.game.is_over());
    // The rounds went 9-17 and 15-11 for the chooser, who is seat 1 in the second.
    assert_eq!(record.game.standing().tricks, [9 + 11, 17 + 15]);
    let written: Value = serde_json::from_str(&record.to_json().unwrap()).unwrap();
    assert_eq!(written, fixture());
}

#[test]
fn what_is_wrong_is_named_with_its_place() {
    let cases = [
        (
            "/rounds/0/moves/2",
            json!("AD"),
            "round 1, move 3, AD, is illegal: You must follow spades",
        ),
        ("/rounds/1/moves/4", json!("1X"), "rounds[1].moves[4]"),
        (
            "/rounds/0/moves",
            json!([]),
            "round 2 cannot start: the current round is not over",
        ),
        (
            "/rounds/0/deal",
            json!("AS"),
            "round 1: the deal has 1 cards",
        ),
        ("/rounds", json!([]), "no rounds"),
        (
            "/rules/rounds",
            json!(1),
            "round 2 cannot start: the match is over",
        ),
        ("/rules/chooser_quota", json!(40), "rules.chooser_quota"),
        (
            "/format",
            json!("baize-settings"),
            "its format is not \"baize-match\"",
        ),
        ("/version", json!(2), "newer version"),
    ];
    for (place, wrong, message) in cases {
        let mut value = fixture();
        *value.pointer_mut(place).unwrap() = wrong;
        let problem = read(&value).unwrap_err().to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn a_record_cut_anywhere_is_called_cut() {
    for length in 0..FIXTURE.trim_end().len() {
        let problem = Record::from_json(&FIXTURE.as_bytes()[..length]).unwrap_err();
        assert_eq!(problem.kind, ProblemKind::Cut, "after {length} bytes");
    }
}

/// The JSON pointer of every value, without the middle of long lists.
fn places(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, v)| places(v, format!("{here}/{key}"), found)),
        Value::Array(items) => (0..3)
            .zip(items)
            .for_each(|(i, v)| places(v, format!("{here}/{i}"), found)),
        _ => {}
    }
    found.push(here);
}

/// A record that reads must be safe to play on and to write again.
fn check_usable(record: Record) {
    assert_eq!(
        Record::from_json(record.to_json().unwrap()).unwrap(),
        record
    );
    let mut game = record.game;
    while let Some(&choice) = game.round().legal_moves().first() {
        game.play(choice).unwrap();
    }
    assert!(game.round().is_over());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_bytes_never_panic(edits in prop::collection::vec((any::<Index>(), any::<u8>(), 0..3), 1..4)) {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        for (place, byte, edit) in edits {
            let place = place.index(bytes.len());
            match edit {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, byte),
                _ => drop(bytes.drain(place..bytes.len().min(place + usize::from(byte)))),
            }
        }
        Record::from_json(&bytes).into_iter().for_each(check_usable);
    }

    #[test]
    fn wrong_values_never_panic(
        place in any::<Index>(),
        wrong in prop_oneof![
            (0..300).prop_map(Value::from),
            prop::sample::select(vec![json!(-1), json!(65535), json!(u64::MAX), json!(0.5), json!(null), json!([]), json!({})]),
            any::<bool>().prop_map(Value::from),
            "([2-9TJQKA][CDHS]? ?){0,60}|turned|named|no_trump|hand|card_points|trump:none".prop_map(Value::from),
        ],
    ) {
        let (mut value, mut all) = (fixture(), Vec::new());
        value["rounds"][1]["moves"].as_array_mut().unwrap().truncate(9);
        places(&value, String::new(), &mut all);
        *value.pointer_mut(place.get::<String>(&all)).unwrap() = wrong;
        read(&value).into_iter().for_each(check_usable);
    }
}
