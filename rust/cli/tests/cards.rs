use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn baize_cards(name: &str, content: Option<&str>) -> Output {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if let Some(content) = content {
        fs::write(&path, content).unwrap();
    }
    Command::new(env!("CARGO_BIN_EXE_baize"))
        .arg("cards")
        .arg(path)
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
