use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn baize_cards(name: &str, content: Option<&str>) -> Output {
    baize_cards_with(name, content, &[])
}

fn baize_cards_with(name: &str, content: Option<&str>, args: &[&str]) -> Output {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if let Some(content) = content {
        fs::write(&path, content).unwrap();
    }
    Command::new(env!("CARGO_BIN_EXE_baize"))
        .arg("cards")
        .arg(path)
        .args(args)
        .output()
        .unwrap()
}

#[test]
fn prints_the_cards_as_json() {
    let output = baize_cards("good.csv", Some("Name;Rank\nOgre;2\n"));
    assert!(output.status.success());
    let cards: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(cards[0]["id"], "ogre-2");
}

#[test]
fn lists_every_error_and_exits_1() {
    let output = baize_cards("bad.csv", Some("name,rank\nOgre,x\n,2\n"));
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.is_empty());
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.contains("row 2, column 2") && errors.contains("row 3, column 1"),
        "{errors}"
    );
}

#[test]
fn names_a_missing_file() {
    let output = baize_cards("missing.csv", None);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("missing.csv")
    );
}

#[test]
fn warns_on_standard_error_until_the_column_is_mapped() {
    let text = Some("title,qty,mana\nOgre,3,2\n");
    let output = baize_cards("qty.csv", text);
    assert!(output.status.success());
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(warning.starts_with("warning: ") && warning.contains("--map count=qty"));

    let output = baize_cards_with(
        "qty.csv",
        text,
        &["--map", "count=qty", "--map", "cost=mana"],
    );
    assert!(output.stderr.is_empty());
    let cards: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(cards[0]["count"], 3);
    assert_eq!(cards[0]["properties"]["cost"], 2);

    for (mapping, code) in [("count", 2), ("count=", 2), ("count=copies", 1)] {
        let output = baize_cards_with("qty.csv", text, &["--map", mapping]);
        assert_eq!(output.status.code(), Some(code));
    }
}

#[test]
fn reads_a_folders_json_files_in_the_order_of_their_names() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("set");
    fs::create_dir_all(folder.join("inner.json")).unwrap();
    for (name, text) in [
        ("b.JSON", r#"{"name":"Imp"}"#),
        ("a.json", r#"{"name":"Ogre"}"#),
        ("._a.json", "hidden"),
        ("a.png", "a picture"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let cards: Vec<serde_json::Value> =
        serde_json::from_slice(&baize_cards("set", None).stdout).unwrap();
    let ids: Vec<_> = cards.iter().map(|card| &card["id"]).collect();
    assert_eq!(ids, ["ogre", "imp"]);
}

#[test]
fn opens_workbooks() {
    let output = baize_cards("text.xlsx", Some("name\nOgre\n"));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("not an .xlsx or .ods workbook"), "{error}");
}
