//! What `bad_guests` and `bad_hosts` try, in protocol 2.

use std::time::Duration;

use baize_net::{
    Client, Endpoint, Failure, HOST, LARGEST_REQUEST, LONGEST_NAME, Offering, Output, SeatTicket,
    Status, Want,
};
use baize_presenter::{Gesture, Session};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::games::{AUCTION, Hearts};
use super::{hello, one_table, quick, serve};
use crate::bad_guests::{bytes, with};
use crate::bad_hosts::corrupt;
use crate::world::{CODE, World, entropy};

/// A match in which a hand-worked guest at seat 0 is to move, and its legal move.
fn guest_to_move() -> (World, usize, Value) {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    let wire = world.call();
    world.say(wire, &hello("auction", CODE, 1));
    world.begin(&AUCTION, 2);
    world.say(wire, &json!({"type": "ready", "step": 0}));
    let legal = json!({"type": "move", "step": 1, "seat": 0, "move": "low"});
    (world, wire, legal)
}

#[test]
fn a_seated_guests_bad_messages_are_refused_and_the_match_goes_on() {
    let (mut world, wire, legal) = guest_to_move();
    let padded = with(&legal, "padding", " ".repeat(LARGEST_REQUEST).into());
    for (message, reason) in [
        (bytes(&with(&legal, "seat", 1.into())), "other_seat"),
        (bytes(&with(&legal, "seat", 7.into())), "other_seat"),
        (bytes(&with(&legal, "seat", 8.into())), "garbage"),
        (
            bytes(&with(&legal, "move", "play:AS".into())),
            "illegal_move",
        ),
        (bytes(&with(&legal, "move", 3.into())), "garbage"),
        (bytes(&with(&legal, "step", 0.into())), "stale"),
        (bytes(&with(&legal, "step", u64::MAX.into())), "stale"),
        (bytes(&with(&legal, "type", "ready".into())), "not_now"),
        (bytes(&json!({"type": "sit", "seat": 7})), "not_now"),
        (bytes(&json!({"type": "back"})), "not_now"),
        (
            bytes(&json!({"type": "emote", "emote": "free text"})),
            "garbage",
        ),
        (bytes(&json!({"type": "take_over"})), "garbage"),
        (bytes(&json!(["leave"])), "garbage"),
        (bytes(&hello("auction", CODE, 2)), "not_now"),
        (bytes(&padded), "too_large"),
        (vec![], "garbage"),
        (vec![0xff, 0, 24, 0], "garbage"),
        (br#"{"a":"#.repeat(700), "garbage"),
    ] {
        let answers = world.say_all(wire, &[message]);
        assert_eq!((answers.len(), &answers[0]["reason"]), (1, &json!(reason)));
        assert!(answers[0]["text"].as_str().unwrap().len() > 10);
        assert_eq!(world.counts().moves, 0);
    }
    assert_eq!(world.say(wire, &legal)["type"], "view");
    assert_eq!(
        world.say(wire, &with(&legal, "step", 2.into()))["reason"],
        "out_of_turn"
    );
    assert_eq!(world.counts().moves, 1);
}

#[test]
fn a_move_sent_twice_is_applied_once_even_if_its_seat_is_to_move_again() {
    let (mut world, wire, legal) = guest_to_move();
    [1, 2]
        .into_iter()
        .for_each(|machine| world.does(machine, baize_net::Action::Play("low")));
    world.say_all(wire, &[]);
    let answers = world.say_all(wire, &[bytes(&legal), bytes(&legal)]);
    assert_eq!(
        [&answers[0]["type"], &answers[1]["reason"]],
        ["view", "stale"]
    );
    assert_eq!(world.counts().moves, 3);
}

#[test]
fn the_fifty_first_message_in_a_second_is_refused_but_a_legal_move_never() {
    let (mut world, wire, legal) = guest_to_move();
    world.wait(1.0);
    let mut flood = vec![bytes(&json!({"type": "ping", "stamp": 1})); 500];
    flood.push(bytes(&legal));
    let answers = world.say_all(wire, &flood);
    assert!(answers[..50].iter().all(|answer| answer["type"] == "pong"));
    assert_eq!(
        [&answers[50]["reason"], &answers[51]["type"]],
        ["too_fast", "view"]
    );
    assert_eq!(answers.len(), 52);
}

#[test]
fn strangers_get_one_reason_and_are_cut_off() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    let hello = |code| hello("auction", code, 9);
    for (message, reason) in [
        (hello("WRONG"), "wrong_code"),
        (with(&hello("WRONG"), "want", "watch".into()), "wrong_code"),
        (hello(CODE), "table_full"),
        (with(&hello(CODE), "want", "back".into()), "table_gone"),
        (
            json!({"type": "hello", "version": 3, "new": true}),
            "wrong_version",
        ),
        (with(&hello(CODE), "version", 3.into()), "wrong_version"),
        (with(&hello(CODE), "token", "short".into()), "garbage"),
        (
            json!({"type": "move", "step": 1, "seat": 0, "move": "low"}),
            "not_seated",
        ),
        (json!({"type": "leave"}), "not_seated"),
    ] {
        let wire = world.call();
        let answers = world.say_all(wire, &[bytes(&message), bytes(&message)]);
        assert_eq!((answers.len(), &answers[0]["reason"]), (1, &json!(reason)));
        world.wait(2.1);
        assert!(!world.wires[wire].open_at_host);
    }
    world.finish_at(&[1, 2, 3]);
}

#[test]
fn guessing_is_slowed_and_idle_connections_keep_nobody_out() {
    let mut world = serve(vec![Box::new(AUCTION)], quick());
    world.address = "192.0.2.1".parse().ok();
    let mut judged = 0;
    while world.now.as_secs() < 60 {
        let wire = world.call();
        let answer = world.say(wire, &hello("auction", &format!("GUESS{wire}"), 9));
        judged += usize::from(answer["reason"] == "wrong_code");
    }
    assert_eq!(judged, 8);
    (0..600).for_each(|_| _ = world.call());
    world.address = "192.0.2.2".parse().ok();
    let maker = world.enter(&AUCTION, "", Want::New);
    let friend = world.enter(&AUCTION, &world.report(maker).code.unwrap(), Want::Seat);
    assert_eq!(world.status(friend), Status::Waiting);
    world.wait(7.1);
    assert_eq!(
        world.wires.iter().filter(|wire| wire.open_at_host).count(),
        2
    );
}

#[test]
fn a_name_becomes_one_short_line_and_a_token_ousts_its_older_connection() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    let name = format!(" [b]Zoë\n\t\u{1b}\u{202e}\0é {}", "x".repeat(500));
    let hello = with(&hello("auction", " k7m-2q", 1), "name", name.into());
    let [old, new] = [(); 2].map(|()| world.call());
    [old, new]
        .into_iter()
        .for_each(|wire| _ = world.say(wire, &hello));
    assert_eq!(world.say_all(old, &[])[0]["reason"], "replaced");
    let name = &world.report(0).players[0].name;
    assert!(name.starts_with("[b]Zoë é xx") && name.chars().count() == LONGEST_NAME);
    assert_eq!(world.counts().connections, 1);
}

fn connected_client(game: &dyn Offering) -> Client {
    let game = game.setting(None).unwrap().game;
    let ticket = SeatTicket::new(&game.id, CODE, "Ben", None, &mut entropy(0));
    let mut client = Client::new(ticket, game, Want::Seat, None, Duration::ZERO);
    client.connected(HOST, None, Duration::ZERO);
    client.take_save();
    client.saved(true);
    client
}

#[test]
fn corrupted_messages_never_panic_a_guest_or_its_table() {
    let mut dice = Pcg64Mcg::seed_from_u64(1);
    let mut world = serve(vec![Box::new(Hearts)], one_table(3));
    world.begin(&Hearts, 1);
    world.finish_at(&[1]);
    let heard = world.machines[1].heard.iter();
    let honest = Vec::from_iter(heard.map(|it| serde_json::from_slice::<Value>(it).unwrap()));
    let of = |kind: &str| Vec::from_iter(honest.iter().filter(|it| it["type"] == kind));
    let (views, mut session) = (of("view"), Session::default());
    let (mut shown, mut ignored) = (0, 0);
    for _ in 0..2500 {
        let first = dice.random_range(..views.len() - 1);
        let messages = [
            of("table")[0],
            of("players").pop().unwrap(),
            views[first],
            views[first + 1],
        ];
        let mut messages = messages.map(Value::clone);
        corrupt(
            &mut messages[*[0, 1, 2, 2, 3, 3, 3, 3].choose(&mut dice).unwrap()],
            &mut dice,
        );
        let mut client = connected_client(&Hearts);
        messages
            .iter()
            .for_each(|it| client.receive(HOST, &bytes(it), Duration::ZERO));
        client.report(Duration::ZERO);
        ignored += 2;
        while let Some(output) = client.poll() {
            if let Output::Present(view) = output {
                (shown, ignored) = (shown + 1, ignored - 1);
                session.follow_view(*view);
                while session.next_beat().is_some() {}
                session.looks(None);
                session.choices();
                session.respond(Gesture::DoubleTap(dice.random_range(0..52)));
            }
        }
    }
    assert!(
        shown > 1000 && ignored > 1000,
        "{shown} shown, {ignored} ignored"
    );
}

#[test]
fn a_host_that_talks_only_nonsense_is_given_up() {
    let mut client = connected_client(&Hearts);
    let other = json!({"type": "table", "code": CODE, "setting": AUCTION.setting(None).unwrap()});
    for second in 0..=6 {
        client.receive(HOST, &bytes(&other), Duration::from_secs(second));
        client.tick(Duration::from_secs(second));
    }
    assert_eq!(
        client.report(Duration::ZERO).status,
        Status::Failed(Failure::Nonsense)
    );
}
