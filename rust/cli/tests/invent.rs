use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn baize(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_baize"))
        .args(arguments)
        .output()
        .unwrap()
}

fn report(arguments: &[&str]) -> Value {
    let output = baize(&[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_seed_gives_one_game_whose_figures_hold_on_other_deals() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("invented.json");
    let path = path.to_str().unwrap();
    let game = report(&["invent", "--seed", "1", "--out", path]);
    assert_eq!(report(&["invent", "--seed", "1"]), game);
    assert_eq!(report(&["rate", path])["rating"], game["rating"]);

    let fresh = report(&["rate", game["code"].as_str().unwrap(), "--seed", "99"]);
    assert_ne!(fresh["rating"], game["rating"]);
    assert_eq!(fresh["name"], game["name"]);
    assert_eq!(fresh["rules"], game["code"]);
    assert_eq!(fresh["seed"], 99);
    assert!(game["definition"]["deck"].is_string(), "{game}");
    assert_eq!(game.get("rules"), None);
    let value = |figure: &str| fresh["rating"][figure]["value"].as_f64().unwrap();
    for pair in ["first_seat", "first_seat_skilled"] {
        assert!((0.45..=0.55).contains(&value(pair)), "{fresh}");
    }
    assert!(
        value("draws") < 0.25 && value("choice") > 0.5 && value("skill") >= 0.7,
        "{fresh}"
    );
}

#[test]
fn a_code_shows_its_game() {
    let text = String::from_utf8(baize(&["invent", "--code", "3jr8 yhk8"]).stdout).unwrap();
    assert!(
        text.starts_with("Heron Bounty\ncode: 3JR8-YHK8\n"),
        "{text}"
    );
    assert!(
        text.contains("9 in hand; a stock of 22") && text.contains("search against random"),
        "{text}"
    );
}

#[test]
fn a_lopsided_game_is_rated_as_one() {
    let mut file =
        baize_tricks::RulesFile::from("3JR8-YHK8".parse::<baize_tricks::GameCode>().unwrap());
    (file.rules.chooser_quota, file.rules.dealer_quota) = (10, 31);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lopsided.json");
    std::fs::write(&path, file.to_json()).unwrap();
    let text = String::from_utf8(baize(&["rate", path.to_str().unwrap()]).stdout).unwrap();
    assert_eq!(text.matches("MISSED: 45% to 55%").count(), 2, "{text}");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, message) in [
        (&["invent"][..], "--seed"),
        (&["invent", "--seed", "-1"], "--seed"),
        (&["invent", "--code", "3JR8-YHK9"], "mistake"),
        (&["rate", "3JR8-YHK9"], "mistake"),
        (&["rate", "bridge"], "neither a preset"),
    ] {
        let output = baize(arguments);
        assert!(!output.status.success());
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}
