//! Rounds from another implementation, the conformance suite, records and views.

use baize_classics::Classic;
use baize_game::{Level, Match, Record, Seat, check};
use serde_json::{Value, json};

use crate::{dealt, mover, play, play_round, rules};

fn data(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_game_agrees_with_every_step_of_its_recorded_rounds() {
    for name in Classic::NAMES {
        let text = data(&format!("{name}.jsonl"));
        assert_eq!(text.lines().count(), 16);
        for line in text.lines() {
            let round: Value = serde_json::from_str(line).unwrap();
            let deal = round["deal"].as_str().unwrap();
            let mut game = rules(name, round["options"].clone())
                .match_of_deal(deal)
                .unwrap();
            for step in round["steps"].as_array().unwrap() {
                let mut legal = game.state().legal_names();
                legal.sort();
                let found = json!([mover(&game).unwrap().index(), legal.join(" ")]);
                assert_eq!(found, json!([step["to_move"], step["legal"]]), "{deal}");
                play(&mut game, step["played"].as_str().unwrap());
            }
            assert_eq!(mover(&game), None);
            assert_eq!(json!(game.standing().totals), round["scores"], "{deal}");
        }
    }
}

#[test]
fn each_game_passes_the_conformance_suite() {
    let tables = [
        ("hearts", json!({})),
        ("hearts", json!({"seats": 3, "jack_of_diamonds": true})),
        ("hearts", json!({"seats": 5})),
        ("spades", json!({})),
        ("euchre", json!({})),
        ("euchre", json!({"stick_the_dealer": false})),
        ("oh-hell", json!({})),
        ("oh-hell", json!({"seats": 3, "hand_size": 17})),
        ("oh-hell", json!({"seats": 7})),
    ];
    for (name, options) in tables {
        assert_eq!(
            check(rules(name, options.clone()), 20, 1),
            [],
            "{name} {options}"
        );
    }
}

#[test]
fn the_records_of_version_1_still_open() {
    let totals: [&[i64]; 4] = [
        &[31, 83, 107, 65],
        &[521, 606, 521, 606],
        &[4, 10, 4, 10],
        &[59, 37, 36, 62, 44],
    ];
    for (name, totals) in Classic::NAMES.into_iter().zip(totals) {
        let record = Record::from_json(data(&format!("{name}-v1.json"))).unwrap();
        let game = Classic::from_record(&record).unwrap();
        assert_eq!(game.standing().totals, totals, "{name}");
        assert_eq!(Classic::to_record(&game).log, record.log);
    }
}

#[test]
fn a_record_keeps_the_house_rules_and_a_later_version_is_refused() {
    let own = rules(
        "hearts",
        json!({"seats": 5, "pass": "right", "target_score": 30}),
    );
    let mut game = Match::new(own.clone(), Some(3)).unwrap();
    play_round(&mut game, Level::Classic);
    let mut record = Record::from_json(Classic::to_record(&game).to_json().unwrap()).unwrap();
    let again = Classic::from_record(&record).unwrap();
    assert!(*again.game() == own && again.state() == game.state());
    record.game_version += 1;
    assert!(
        Classic::from_record(&record)
            .err()
            .unwrap()
            .contains("version 2")
    );
}

#[test]
fn bad_options_and_deals_are_named() {
    let refusal =
        |name, options: Value| Classic::new(name, options.as_object().unwrap()).unwrap_err();
    for (name, options, words) in [
        (
            "hearts",
            json!({"seats": 6}),
            "seats must be a whole number from 3 to 5, not 6",
        ),
        (
            "hearts",
            json!({"seats": 3, "pass": "across"}),
            "only four seats",
        ),
        (
            "hearts",
            json!({"pass": 1}),
            "pass must be one of rotate, left",
        ),
        ("spades", json!({"seats": 3}), "seats must be 4, not 3"),
        ("euchre", json!({"stick": true}), "no option \"stick\""),
        (
            "oh-hell",
            json!({"hand_size": 13}),
            "with 4 seats, hand_size must be a whole number from 1 to 12",
        ),
    ] {
        assert!(refusal(name, options.clone()).contains(words), "{options}");
    }
    for (deal, words) in [
        ("9C 9C", "twice"),
        ("2C", "not in the deck"),
        ("9C", "lacks TC"),
        ("é", "not a card"),
    ] {
        let problem = rules("euchre", json!({}))
            .match_of_deal(deal)
            .err()
            .unwrap();
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn the_left_bower_is_sorted_among_the_trumps_and_must_follow_them() {
    let mut game = dealt(
        "euchre",
        json!({}),
        "H9 C9TQK | DJA HA SA CA | D9TQK S9 | STJQK CJ | HT",
    );
    let hand = |game: &crate::Played| {
        let view = game.view(Seat::new(1)).unwrap();
        let own = view
            .faces()
            .filter(|(zone, _)| &*view.zones[zone.index()].info.name == "hand");
        Vec::from_iter(own.map(|(_, face)| face.design.name.clone())).join(" ")
    };
    assert_eq!(hand(&game), "JD AD AC AH AS");
    play(&mut game, "trump:H discard:JC partner 9H");
    assert_eq!(hand(&game), "AS AD AC AH JD");
    assert_eq!(crate::legal(&game), "AH JD");
    assert_eq!(game.state().why_not("AD"), "You must follow hearts");
}

#[test]
fn a_pass_is_secret_until_it_arrives_and_may_be_made_in_any_order() {
    let mut game = dealt("hearts", json!({}), "");
    let seat = |number| Seat::new(number).unwrap();
    let seen = |game: &crate::Played, number| game.view(Seat::new(number)).unwrap().faces().count();
    game.play(seat(3), "pass:AS,KS,QS").unwrap();
    assert!(game.play(seat(3), "pass:2S").is_err());
    assert!(game.play(seat(0), "pass:2C,3C").is_err());
    play(&mut game, "pass:AC pass:KC,QC pass:2D,3D,4D");
    assert_eq!([0, 2].map(|number| seen(&game, number)), [10, 13]);
    play(&mut game, "pass:2H,3H,4H");
    let view = game.view(Seat::new(0)).unwrap();
    let news = format!("{:?}", view.events.last().unwrap().happening);
    assert!(news.contains("QS") && !news.contains("2H"), "{news}");
    assert_eq!((seen(&game, 0), crate::legal(&game)), (13, "2C".to_owned()));
}
