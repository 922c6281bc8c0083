//! Whatever a guest sends, it gets a reason and the match stays as it was.

use baize_net::{Failure, LARGEST_MESSAGE, LONGEST_NAME, Refusal, Status};
use baize_tricks::{Rules, Seat};
use serde_json::{Value, json};

use crate::world::{CODE, World, hello};

/// A hosted match in which a hand-worked guest is to answer the host's lead, and its legal move.
fn guest_to_move() -> (World, usize, Value) {
    let mut world = World::new(Rules::default(), false, 1);
    let wire = world.call();
    world.say(wire, &hello(CODE, 1));
    world.machines[0].plays = true;
    world.wait(0.2);
    world.machines[0].plays = false;
    let step = world.say_all(wire, &[]).last().unwrap()["step"].clone();
    let choice = world.game().view(Seat::One).legal_moves()[0];
    (
        world,
        wire,
        json!({"type": "move", "step": step, "seat": 1, "move": choice}),
    )
}

pub fn with(message: &Value, key: &str, value: Value) -> Value {
    let mut message = message.clone();
    message[key] = value;
    message
}

pub fn bytes(message: &Value) -> Vec<u8> {
    message.to_string().into_bytes()
}

#[test]
fn a_seated_guests_bad_messages_are_refused_and_the_match_goes_on() {
    let (mut world, wire, legal) = guest_to_move();
    let before = world.game();
    let hosts_card = before.view(Seat::One).sides[0]
        .visible()
        .iter()
        .next()
        .unwrap();
    let padded = with(&legal, "padding", " ".repeat(LARGEST_MESSAGE).into());
    for (message, reason) in [
        (bytes(&with(&legal, "seat", 0.into())), "other_seat"),
        (
            bytes(&with(&legal, "move", json!(hosts_card))),
            "illegal_move",
        ),
        (
            bytes(&with(&legal, "move", "trump:S".into())),
            "illegal_move",
        ),
        (bytes(&with(&legal, "step", 1.into())), "stale"),
        (bytes(&with(&legal, "seat", 7.into())), "garbage"),
        (bytes(&with(&legal, "move", "1X".into())), "garbage"),
        (bytes(&with(&legal, "type", "ready".into())), "not_now"),
        (bytes(&json!({"type": "take_over"})), "not_now"),
        (bytes(&json!(["leave"])), "garbage"),
        (bytes(&hello(CODE, 2)), "not_now"),
        (bytes(&padded), "too_large"),
        (vec![], "garbage"),
        (vec![0xff, 0, 24, 0], "garbage"),
        (br#"{"a":"#.repeat(3000), "garbage"),
    ] {
        let answers = world.say_all(wire, &[message]);
        assert_eq!(answers.len(), 1);
        assert_eq!(answers[0]["reason"], reason);
        assert!(answers[0]["text"].as_str().unwrap().len() > 10);
        assert_eq!(world.game(), before);
    }
    assert_eq!(world.say(wire, &legal)["type"], "state");
    assert_ne!(world.game(), before);
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let mut world = World::new(Rules::default(), false, 1);
    let wire = world.call();
    let step = world.say(wire, &hello(CODE, 1))["step"].clone();
    let choice = world.view(0).legal_moves()[0];
    let early = json!({"type": "move", "step": step, "seat": 1, "move": choice});
    assert_eq!(world.say(wire, &early)["reason"], "out_of_turn");
    assert_eq!(world.game().round().moves().count(), 0);
}

#[test]
fn a_move_sent_twice_is_applied_once() {
    let (mut world, wire, legal) = guest_to_move();
    let answers = world.say_all(wire, &[bytes(&legal), bytes(&legal)]);
    assert_eq!(answers[0]["type"], "state");
    assert_eq!(answers[1]["reason"], "stale");
    assert_eq!(world.game().round().moves().count(), 3);
}

#[test]
fn the_fifty_first_message_in_a_second_is_refused_but_a_legal_move_never() {
    let (mut world, wire, legal) = guest_to_move();
    let mut flood = vec![bytes(&json!({"type": "ping", "stamp": 1})); 500];
    flood.push(bytes(&legal));
    let answers = world.say_all(wire, &flood);
    assert!(answers[..50].iter().all(|answer| answer["type"] == "pong"));
    assert_eq!(answers[50]["reason"], "too_fast");
    assert_eq!(answers[51]["type"], "state");
    assert_eq!(answers.len(), 52);
    world.wait(1.0);
    assert_eq!(world.say_all(wire, &flood[..1])[0]["type"], "pong");
}

#[test]
fn strangers_get_one_reason_and_are_cut_off() {
    let mut world = World::seated(Rules::default(), false, 1);
    let before = world.game();
    for (message, reason) in [
        (hello("WRONG", 9), "wrong_code"),
        (hello(CODE, 9), "table_full"),
        (
            json!({"type": "hello", "version": 2, "new": true}),
            "wrong_version",
        ),
        (with(&hello(CODE, 9), "token", "short".into()), "garbage"),
        (
            json!({"type": "move", "step": 1, "seat": 0, "move": "trump:S"}),
            "not_seated",
        ),
        (json!({"type": "leave"}), "not_seated"),
    ] {
        let wire = world.call();
        let answers = world.say_all(wire, &[bytes(&message), bytes(&message)]);
        assert_eq!(answers.len(), 1);
        assert_eq!(answers[0]["reason"], reason);
        world.wait(2.1);
        assert!(!world.wires[wire].open_at_host);
    }
    assert_eq!(world.game(), before);
    assert_eq!(world.status(1), Status::Playing);
    world.finish();
}

#[test]
fn an_absent_players_seat_is_not_given_to_a_third() {
    let mut world = World::seated(Rules::default(), false, 1);
    world.kill(1);
    world.wait(700.0);
    let third = world.join(CODE, "Ben");
    world.wait(0.2);
    assert_eq!(
        world.status(third),
        Status::Failed(Failure::Refused(Refusal::TableFull))
    );
}

#[test]
fn guessing_is_slowed_to_a_few_codes_a_minute_and_a_token_still_gets_in() {
    let mut world = World::seated(Rules::default(), false, 1);
    let mut judged = 0;
    while world.now.as_secs() < 60 {
        let wire = world.call();
        match world.say(wire, &hello(&format!("WRONG{}", world.wires.len()), 9))["reason"]
            .as_str()
            .unwrap()
        {
            "wrong_code" => judged += 1,
            reason => assert_eq!(reason, "too_many_tries"),
        }
    }
    assert_eq!(judged, 8);
    let wire = world.call();
    assert_eq!(world.say(wire, &hello(CODE, 9))["reason"], "too_many_tries");
    world.kill(1);
    world.restart(1);
    world.wait(0.2);
    assert_eq!(world.status(1), Status::Playing);
}

#[test]
fn a_guesser_keeps_nobody_out_but_itself() {
    let [guesser, friend] = ["192.0.2.1", "192.0.2.2"].map(|text| text.parse().ok());
    // One that repeats a code does not even keep out those at its own address.
    for (is_repeated, address) in [(false, friend), (true, guesser)] {
        let mut world = World::new(Rules::default(), false, 1);
        world.address = guesser;
        let mut last = Value::Null;
        for number in 0..50 {
            let code = format!("WRONG{}", if is_repeated { 0 } else { number });
            let wire = world.call();
            last = world.say(wire, &hello(&code, number));
        }
        assert_eq!(last["reason"], "too_many_tries");
        world.address = address;
        let wire = world.call();
        assert_eq!(world.say(wire, &hello(CODE, 99))["type"], "state");
    }
}

#[test]
fn a_flood_of_connections_pushes_out_only_its_own() {
    let mut world = World::new(Rules::default(), false, 1);
    world.address = "192.0.2.2".parse().ok();
    let slow = world.call();
    for number in 0..100 {
        world.address = format!("2001:db8::{number}").parse().ok();
        world.call();
    }
    assert_eq!(world.say(slow, &hello(CODE, 1))["type"], "state");
}

#[test]
fn idle_connections_neither_stay_nor_keep_a_player_out() {
    let mut world = World::new(Rules::default(), false, 1);
    for _ in 0..100 {
        world.call();
    }
    let guest = world.join(CODE, "Ben");
    world.wait(0.2);
    assert_eq!(world.status(guest), Status::Playing);
    let open = |world: &World| world.wires.iter().filter(|wire| wire.open_at_host).count();
    assert_eq!(open(&world), 16);
    world.wait(7.1);
    assert_eq!(open(&world), 1);
}

#[test]
fn a_name_becomes_one_short_line_of_plain_text() {
    let mut world = World::new(Rules::default(), false, 1);
    let wire = world.call();
    let name = format!(" [b]Zoë\n\t\u{1b}\u{202e}\0é {}", "x".repeat(500));
    world.say(wire, &with(&hello(" k7m-2q", 1), "name", name.into()));
    let name = &world.report(0).players[1].name;
    assert!(name.starts_with("[b]Zoë é xx"), "{name}");
    assert_eq!(name.chars().count(), LONGEST_NAME);
}
