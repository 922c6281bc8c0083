//! `baize arena`, run as its users run it.

use std::process::{Command, Output};

use serde_json::Value;

fn arena(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_baize"))
        .arg("arena")
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

/// The JSON report, less the times.
fn report(arguments: &str) -> Value {
    let mut report: Value =
        serde_json::from_slice(&arena(&format!("{arguments} --json")).stdout).unwrap();
    report
        .as_object_mut()
        .unwrap()
        .remove("ms_per_move")
        .unwrap();
    report
}

#[test]
fn duplicate_deals_give_equal_players_exactly_half() {
    let report = report("classic classic --deals 25 --rules saat-aath");
    assert_eq!(
        (&report["score"], &report["games"]),
        (&0.5.into(), &50.into())
    );
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let run = |seed, threads| {
        report(&format!(
            "expert:500 ismcts:500 --deals 12 --seed {seed} --threads {threads}"
        ))
    };
    assert_eq!(run(1, 1), run(1, 3));
    assert_ne!(run(1, 1)["mean_tricks"], run(2, 1)["mean_tricks"]);
}

#[test]
fn the_score_is_the_first_players_and_lies_in_its_interval() {
    let report = report("classic random --deals 200");
    let [low, score, high] = [
        &report["interval"][0],
        &report["score"],
        &report["interval"][1],
    ]
    .map(|number| number.as_f64().unwrap());
    assert!(
        0.6 < low && low < score && score < high && high < 0.9,
        "{report}"
    );
    let text = String::from_utf8(arena("classic random --deals 200").stdout).unwrap();
    assert!(text.contains(&format!("{:.1}%", 100.0 * score)), "{text}");
}

#[test]
fn bad_arguments_fail_with_their_cause() {
    for (arguments, cause) in [
        (
            "oracle classic",
            "the AIs are random, classic, counter, expert and ismcts",
        ),
        ("expert:0 classic", "whole number above 0"),
        ("classic:5 classic", "takes no budget"),
        ("random classic --deals 0", "--deals"),
        ("random classic --deals -3", "--deals"),
        ("random classic --seed x", "--seed"),
        ("random classic --matches", "only for hearts"),
        (
            r#"random classic --rules spades --options {"x":1}"#,
            "no option",
        ),
        ("random classic --rules bridge", "neither a preset"),
    ] {
        let output = arena(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && error.contains(cause),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn rotated_seats_leave_equal_players_level_in_the_classics() {
    for game in [
        "hearts",
        "spades --matches",
        "euchre",
        r#"oh-hell --options {"seats":5}"#,
    ] {
        let report = report(&format!("classic classic --deals 6 --rules {game}"));
        assert_eq!(
            (&report["score"], &report["lead"]),
            (&0.5.into(), &0.0.into()),
            "{game}"
        );
    }
}

#[test]
fn a_lead_is_above_zero_for_the_better_player_even_where_low_wins() {
    let report = report("classic random --deals 100 --rules hearts");
    let number = |value: &Value| value.as_f64().unwrap();
    assert!(
        number(&report["lead_interval"][0]) > 0.0 && number(&report["score"]) > 0.6,
        "{report}"
    );
    assert!(number(&report["mean_points"][0]) < number(&report["mean_points"][1]));
    assert_eq!(report["feats"]["moons"][0][1], 400);
}
