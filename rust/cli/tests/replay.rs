use std::fs;
use std::path::Path;
use std::process::Command;

const FIXTURE: &str = include_str!("../../tricks/tests/data/match-v1.json");

/// The exit code, the output and the errors.
fn replay(name: &str, content: &str) -> (Option<i32>, String, String) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, content).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_baize"))
        .arg("replay")
        .arg(&path)
        .output()
        .unwrap();
    assert!(
        fs::read_to_string(path).unwrap() == content,
        "the file changed"
    );
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn prints_every_trick_and_ends_with_the_result() {
    let (code, output, _) = replay("whole.json", FIXTURE);
    assert_eq!(code, Some(0));
    assert_eq!(output.matches("answered by").count(), 52);
    assert!(
        output.contains("trump: hearts\n   1. seat 0 leads JS"),
        "{output}"
    );
    assert!(
        output.ends_with("seat 1 wins the match, 20-32\nresult: 20-32\n"),
        "{output}"
    );
}

#[test]
fn says_when_the_match_is_unfinished() {
    let mut record: serde_json::Value = serde_json::from_str(FIXTURE).unwrap();
    record["rounds"][1]["moves"]
        .as_array_mut()
        .unwrap()
        .truncate(2);
    let (code, output, _) = replay("part.json", &record.to_string());
    assert_eq!(code, Some(0));
    assert!(
        output.ends_with("unfinished: seat 0 is to move\nresult: 9-17\n"),
        "{output}"
    );
}

#[test]
fn says_what_is_wrong_and_exits_1() {
    for (content, message) in [
        (FIXTURE[..900].to_owned(), "cut short"),
        (
            FIXTURE.replace("\"version\": 1", "\"version\": 9"),
            "newer version",
        ),
        (
            FIXTURE.replacen("\"JS\"", "\"AS\"", 1),
            "round 1, move 2, AS, is illegal",
        ),
        (FIXTURE.to_owned() + &" ".repeat(1 << 20), "1 MB"),
    ] {
        let (code, output, errors) = replay("bad.json", &content);
        assert_eq!((code, &*output), (Some(1), ""));
        assert!(
            errors.contains("bad.json") && errors.contains(message),
            "{errors}"
        );
    }
}

#[test]
fn a_classic_ends_with_each_seats_score() {
    let euchre = include_str!("../../classics/tests/data/euchre-v1.json");
    let (code, output, _) = replay("euchre.json", euchre);
    assert_eq!(code, Some(0));
    assert!(
        output.ends_with("seats 1 and 3 win the match\nresult: 4 10 4 10\n"),
        "{output}"
    );
    assert_eq!(
        output.matches(": to seat").count(),
        5 * output.matches("  deal: ").count()
    );

    let mut record: serde_json::Value = serde_json::from_str(euchre).unwrap();
    record["rounds"].as_array_mut().unwrap().truncate(2);
    record["rounds"][1]["moves"].as_array_mut().unwrap().pop();
    let (_, output, _) = replay("euchre-part.json", &record.to_string());
    assert!(
        output.ends_with("is to move\nresult: 0 1 0 1\n"),
        "{output}"
    );

    record["rounds"][1]["moves"][0] = "1 alone".into();
    let (code, output, errors) = replay("euchre-bad.json", &record.to_string());
    assert!(
        code == Some(1) && output.is_empty() && errors.contains("round 2, move 1"),
        "{errors}"
    );

    record["game"] = "whist".into();
    assert!(
        replay("whist.json", &record.to_string())
            .2
            .contains("a script")
    );
}
