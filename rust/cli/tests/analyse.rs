//! `baize analyse`, driven through its pipes as a bot would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use baize_tricks::{Deal, Rules};
use serde_json::{Value, json};

const DEAL: &str = "TC QH JS 6C 5D 9C 7H 4H 6H 4S KD 2D 8C 8S 3C 5S 3H 2C 7S 6D 3D 7D 5C 9H QC TH \
                    2H AD 9D 8H KS AC 2S 3S TD TS 9S QD 4D 6S AS 5H 7C JH KC 8D AH 4C JD KH JC QS";

struct Analyser {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Analyser {
    fn start() -> Analyser {
        let mut command = Command::new(env!("CARGO_BIN_EXE_baize"));
        let mut child = command
            .arg("analyse")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Analyser {
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }

    /// Waits for the reply with the input still open, so it must have been flushed.
    fn send(&mut self, line: &[u8]) -> String {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&[line, b"\n"].concat())
            .unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        reply
    }

    fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.send(request.to_string().as_bytes())).unwrap()
    }

    fn finish(mut self) {
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn answers_the_documented_request() {
    let mut analyser = Analyser::start();
    let request = json!({"rules": "grid-trumps", "deal": DEAL, "moves": ["trump:H", "JS"], "ai": "classic", "seed": 1});
    assert_eq!(
        analyser.send(request.to_string().as_bytes()),
        "{\"to_move\":1,\"legal\":[\"2S\",\"3S\",\"TS\",\"KS\"],\"tricks\":[0,0],\"move\":\"KS\"}\n"
    );
    assert_eq!(analyser.ask(json!({"deal": DEAL})).get("move"), None);
    analyser.finish();
}

#[test]
fn a_bot_plays_a_round_from_a_rules_file() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tricks/tests/data/rules-v1.json"
    );
    let deal = Deal::from_seed(&Rules::preset("officers-skat").unwrap(), 1);
    let mut analyser = Analyser::start();
    let mut moves = Vec::new();
    let end = loop {
        let reply =
            analyser.ask(json!({"rules": file, "deal": deal, "moves": moves, "ai": "counter"}));
        match reply.get("move") {
            Some(choice) => moves.push(choice.clone()),
            None => break reply,
        }
    };
    assert_eq!(moves.len(), 33);
    assert_eq!(
        (end.get("to_move"), &end["legal"]),
        (Some(&Value::Null), &json!([]))
    );
    analyser.finish();
}

#[test]
fn a_bad_line_gets_its_cause_and_the_next_is_served() {
    let request = |fields: Value| {
        let mut request = json!({"rules": "grid-trumps", "deal": DEAL});
        request
            .as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        request.to_string().into_bytes()
    };
    let mut analyser = Analyser::start();
    for (line, cause) in [
        (b"".to_vec(), "not a JSON object"),
        (b"\xff\xfe{".to_vec(), "not UTF-8"),
        (b"{\"deal\":".to_vec(), "EOF"),
        (b"{}".to_vec(), "missing field `deal`"),
        (vec![b'{'; 3 << 20], "over 1 MB"),
        (request(json!({"rules": "bridge"})), "neither a preset"),
        (request(json!({"deal": "AS KS"})), "the deal has 2 cards"),
        (request(json!({"moves": ["1X"]})), "is not a move"),
        (
            request(json!({"moves": ["trump:H", "JS", "AC"]})),
            "move 3 (AC): You must follow spades",
        ),
        (request(json!({"ai": "oracle"})), "is not an AI level"),
    ] {
        let reply: Value = serde_json::from_str(&analyser.send(&line)).unwrap();
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(analyser.ask(json!({"deal": DEAL}))["to_move"], 0);
    }
    analyser.finish();
}

#[test]
fn the_classics_follow_their_recorded_rounds_and_end_with_the_scores() {
    let mut analyser = Analyser::start();
    for rules in ["hearts", "spades", "euchre", "oh-hell"] {
        let path = format!(
            "{}/../classics/tests/data/{rules}.jsonl",
            env!("CARGO_MANIFEST_DIR")
        );
        let text = std::fs::read_to_string(path).unwrap();
        let round: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        let mut request = json!({"rules": rules, "options": round["options"], "deal": round["deal"], "moves": [], "ai": "classic"});
        for step in round["steps"].as_array().unwrap() {
            let reply = analyser.ask(request.clone());
            let mut legal: Vec<String> = serde_json::from_value(reply["legal"].clone()).unwrap();
            legal.sort();
            assert_eq!(
                json!([reply["to_move"], legal.join(" ")]),
                json!([step["to_move"], step["legal"]])
            );
            assert!(
                legal.iter().any(|name| reply["move"] == *name) && reply.get("scores").is_none()
            );
            request["moves"]
                .as_array_mut()
                .unwrap()
                .push(step["played"].clone());
        }
        let last = json!({"to_move": null, "legal": [], "scores": round["scores"]});
        assert_eq!(analyser.ask(request), last);
    }
    analyser.finish();
}

#[test]
fn a_bad_request_about_a_classic_gets_its_cause() {
    let mut analyser = Analyser::start();
    for (rules, key, value, cause) in [
        ("hearts", "options", json!({"seats": 9}), "seats must be"),
        ("hearts", "options", json!([]), "invalid type"),
        (
            "hearts",
            "moves",
            json!(["pass:AS"]),
            "move 1 (pass:AS): The legal moves are pass:",
        ),
        ("spades", "moves", json!(["JS"]), "Make your bid first"),
        (
            "spades",
            "moves",
            json!(["bid:1", "bid:1", "bid:1", "bid:1", "JS"]),
            "move 5 (JS): Spades have not been broken",
        ),
        ("euchre", "seed", json!(1), "6C is not in the deck"),
    ] {
        let reply = analyser.ask(json!({"rules": rules, "deal": DEAL, key: value}));
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    analyser.finish();
}
