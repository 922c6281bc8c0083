//! Reading and writing rules files, and refusing rules that cannot be played.

use baize_tricks::{Rules, RulesFile};
use serde_json::{Value, json};

const VERSION_1: &str = include_str!("data/rules-v1.json");

/// The field blamed when these fields of a preset's file are changed.
fn blamed(preset: &str, changes: Value) -> String {
    let file = RulesFile::new("", Rules::preset(preset).unwrap());
    let mut json: Value = serde_json::from_str(&file.to_json()).unwrap();
    json.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    RulesFile::from_json(json.to_string()).unwrap_err().field
}

#[test]
fn version_1_is_read_and_written_unchanged() {
    let file = RulesFile::from_json(VERSION_1).unwrap();
    assert_eq!(file.name, "Officers' Skat");
    assert_eq!(Some(file.rules), Rules::preset("officers-skat"));
    assert_eq!(file.to_json(), VERSION_1.replace('\r', ""));
}

#[test]
fn every_preset_survives_its_file() {
    for &name in Rules::PRESETS {
        let file = RulesFile::new(name, Rules::preset(name).unwrap());
        assert_eq!(RulesFile::from_json(file.to_json()), Ok(file));
    }
}

#[test]
fn bytes_read_as_text_does() {
    let marked = format!("\u{feff}{VERSION_1}").into_bytes();
    assert_eq!(
        RulesFile::from_json(marked),
        RulesFile::from_json(VERSION_1)
    );
    let not_utf8 = RulesFile::from_json(b"{\"name\": \"\xff\"}");
    assert_eq!(not_utf8.unwrap_err().field, "rules");
}

#[test]
fn a_malformed_file_names_the_field() {
    for (field, value) in [
        ("version", json!(2)),
        ("version", json!(null)),
        ("name", json!(5)),
        ("hand_size", json!(-1)),
        ("deck", json!("AS AS")),
        ("trump_rule", json!("auction")),
        ("card_points", json!({"Z": 1})),
        ("must_trumps", json!(true)),
    ] {
        assert_eq!(blamed("grid-trumps", json!({ field: value })), field);
    }
    let missing = RulesFile::from_json(VERSION_1.replace("\"rounds\": 2,", "")).unwrap_err();
    assert!(missing.reason.contains("`rounds`"), "{missing}");
    assert!(RulesFile::from_json(&VERSION_1[..90]).is_err());
}

#[test]
fn unplayable_rules_name_the_field() {
    for (preset, changes, field) in [
        ("grid-trumps", json!({"deck": ""}), "deck"),
        ("grid-trumps", json!({"hand_size": 7}), "deck"),
        (
            "grid-trumps",
            json!({"grid_rows": 255, "grid_columns": 255}),
            "deck",
        ),
        ("grid-trumps", json!({"grid_columns": 0}), "grid_columns"),
        ("grid-trumps", json!({"rank_order": "A K Q"}), "rank_order"),
        (
            "grid-trumps",
            json!({"hand_size": 5, "stock_size": 2}),
            "hand_lock",
        ),
        ("grid-trumps", json!({"trump_rule": "turned"}), "trump_rule"),
        (
            "grid-trumps",
            json!({"chooser_sees": "hand"}),
            "chooser_sees",
        ),
        (
            "grid-trumps",
            json!({"scoring": "card_points"}),
            "card_points",
        ),
        ("grid-trumps", json!({"chooser_quota": 27}), "chooser_quota"),
        ("grid-trumps", json!({"dealer_quota": 12}), "dealer_quota"),
        ("grid-trumps", json!({"rounds": 0}), "rounds"),
        ("german-whist", json!({"stock_size": 25}), "stock_size"),
        (
            "german-whist",
            json!({"trump_rule": "candidates"}),
            "trump_rule",
        ),
        (
            "german-whist",
            json!({"allow_no_trump": true}),
            "allow_no_trump",
        ),
        (
            "saat-aath",
            json!({"permanent_trumps": "7H 7C"}),
            "permanent_trumps",
        ),
        ("officers-skat", json!({"hand_lock": true}), "hand_lock"),
    ] {
        assert_eq!(blamed(preset, changes.clone()), field, "{changes}");
    }
}

#[test]
fn a_text_over_a_megabyte_is_refused_unread() {
    let text = RulesFile::new("", Rules::default()).to_json() + &" ".repeat(1 << 20);
    assert_eq!(
        RulesFile::from_json(text).unwrap_err().reason,
        "the file is over 1 MB"
    );
}
