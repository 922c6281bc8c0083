//! Messages and saves that real programs wrote. They are never written again.
//!
//! `protocol-1-released-host.txt` and `-guest.txt` are each a match between Baize 0.1.0 and a later
//! build. Each line is a message after the side that sent it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use baize_net::{
    Client, Endpoint, GameName, Guest, HOST, Output, SavedSeat, SeatTicket, Server, ServerSettings,
    Status, Want,
};
use baize_store::Journal;
use serde_json::{Value, json};

use crate::tables::games::Hearts;
use crate::world::{Machine, World, entropy, rules};

const NOW: Duration = Duration::ZERO;
const RELEASED_HOST: &str = include_str!("../data/protocol-1-released-host.txt");
const RELEASED_GUEST: &str = include_str!("../data/protocol-1-released-guest.txt");
const PROTOCOL_2: &str = include_str!("../data/protocol-2.txt");

fn sent_by(side: &str, capture: &str) -> Vec<Value> {
    let lines = capture.lines().filter_map(|line| line.strip_prefix(side));
    lines.map(|it| serde_json::from_str(it).unwrap()).collect()
}

/// Gives a guest all that a host sent, and returns its outputs.
fn replay(guest: &mut dyn Endpoint, capture: &str) -> Vec<Output> {
    guest.connected(HOST, None, NOW);
    guest.take_save();
    guest.saved(true);
    for message in sent_by("host ", capture) {
        guest.receive(HOST, message.to_string().as_bytes(), NOW);
    }
    std::iter::from_fn(|| guest.poll()).collect()
}

fn keys(message: &Value) -> BTreeSet<&String> {
    message.as_object().unwrap().keys().collect()
}

#[test]
fn a_released_host_is_understood_and_greeted_as_it_expects() {
    let mut guest = Guest::new("PLUM", "Ben", None, entropy(0), NOW);
    let outputs = replay(&mut guest, RELEASED_HOST);
    let shown = outputs.iter().filter(|it| matches!(it, Output::Show(_)));
    let score = guest.report(NOW).score.unwrap();
    assert_eq!(
        (shown.count(), score.over, score.tricks.iter().sum()),
        (14, true, 6)
    );
    let Output::Send(_, hello) = &outputs[0] else {
        panic!()
    };
    let mut hello: Value = serde_json::from_slice(hello).unwrap();
    let released = &sent_by("guest ", RELEASED_GUEST)[0];
    hello["token"] = released["token"].clone();
    assert_eq!(&hello, released);
}

#[test]
fn a_released_guest_is_understood_and_sent_nothing_that_it_would_refuse() {
    let mut world = World::new(rules("grid-trumps", 1), false, 1);
    let (wire, mut sent) = (world.call(), sent_by("guest ", RELEASED_GUEST));
    sent[0]["code"] = crate::world::CODE.into();
    let state = world.say(wire, &sent[0]);
    let released = sent_by("host ", RELEASED_HOST);
    let released = released.iter().find(|it| it["view"].is_object()).unwrap();
    for part in ["", "/players/0", "/view", "/view/rules", "/view/sides/0"] {
        assert_eq!(
            keys(state.pointer(part).unwrap()),
            keys(released.pointer(part).unwrap())
        );
    }
    for message in &sent[1..] {
        assert_ne!(world.say(wire, message)["reason"], "garbage", "{message}");
    }
    assert_eq!(world.status(0), Status::OpponentLeft);
}

#[test]
fn protocol_2_is_read_and_written_as_it_first_was() {
    let hello = sent_by("guest ", PROTOCOL_2).swap_remove(0);
    let game: GameName = serde_json::from_value(hello["game"].clone()).unwrap();
    let ticket = SeatTicket::new(&game.id, "PLUM", "Ada", None, &mut entropy(0));
    let mut client = Client::new(ticket, game, Want::Seat, None, NOW);
    let shown = replay(&mut client, PROTOCOL_2)
        .into_iter()
        .filter_map(|it| match it {
            Output::Present(shown) => Some(json!(shown.view)),
            _ => None,
        });
    let sent = sent_by("host ", PROTOCOL_2)
        .into_iter()
        .filter(|it| it["type"] == "view");
    assert!(shown.eq(sent.map(|it| it["view"].clone())));
    assert_eq!(client.report(NOW).score.unwrap().totals, [1, 0, 21, 4]);

    let settings = ServerSettings {
        only_table: Some("PLUM".to_owned()),
        ..ServerSettings::default()
    };
    let server = Server::new(
        vec![Box::new(Hearts)],
        settings,
        Default::default(),
        entropy(0),
    );
    let mut world = World::hosted_by(server.unwrap(), 0);
    let wire = world.call();
    for message in sent_by("guest ", PROTOCOL_2) {
        assert_ne!(world.say(wire, &message)["reason"], "garbage", "{message}");
    }
    assert_eq!(world.counts().connections, 0);
}

#[test]
fn a_journal_and_a_seat_of_version_1_take_up_their_match() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables-v1.journal");
    std::fs::write(&path, include_bytes!("../data/tables-v1.journal")).unwrap();
    let saved = Journal::open(&path, Server::format()).unwrap().1.saves;
    let server = Server::new(
        vec![Box::new(Hearts)],
        ServerSettings::default(),
        saved,
        entropy(0),
    );
    let mut world = World::hosted_by(server.unwrap(), 0);

    let document = SavedSeat::format().decode(include_bytes!("../data/seat-v1.json"));
    let seat = SavedSeat::try_from(document.unwrap()).unwrap();
    world.machines.push(Machine::default());
    world.machines[1].ticket = Some(seat.ticket);
    world.come_back(1, &Hearts);
    world.wait(0.2);
    assert_eq!(
        (world.status(1), &*world.report(1).players[0].name),
        (Status::Playing, "Ada")
    );
    assert_eq!(world.machines[1].views[0].values["phase"], "playing");
    world.finish_at(&[1]);
}
