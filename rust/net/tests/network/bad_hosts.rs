//! Whatever a host sends, a guest shows only what could be true, and never panics.

use std::time::Duration;

use baize_net::{Action, Endpoint, Failure, Guest, HOST, Output, Status};
use baize_presenter::Session;
use baize_tricks::{Budget, Level, Thinker};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::world::{CODE, PRESETS, World, entropy, rules};

const NOW: Duration = Duration::ZERO;

fn connected_guest() -> Guest {
    let mut guest = Guest::new(CODE, "Ben", None, entropy(0), NOW);
    guest.connected(HOST, None, NOW);
    drain(&mut guest);
    guest
}

fn drain(guest: &mut Guest) -> Vec<Output> {
    guest.take_save();
    guest.saved(true);
    std::iter::from_fn(|| guest.poll()).collect()
}

fn honest_states(preset: &str) -> Vec<Value> {
    let mut world = World::seated(rules(preset, 2), false, 5);
    world.finish();
    let heard = world.machines[1].heard.iter();
    let messages = heard.map(|bytes| serde_json::from_slice::<Value>(bytes).unwrap());
    messages
        .filter(|message| message["type"] == "state")
        .collect()
}

/// Changes, removes or repeats one value somewhere inside.
pub fn corrupt(value: &mut Value, dice: &mut Pcg64Mcg) {
    let deeper = dice.random_bool(0.93);
    match value {
        Value::Object(fields) if deeper && !fields.is_empty() => {
            let index = dice.random_range(..fields.len());
            corrupt(fields.values_mut().nth(index).unwrap(), dice);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = dice.random_range(..items.len());
            match dice.random_range(0..5) {
                0 => drop(items.remove(index)),
                1 => items.extend(vec![items[index].clone(); dice.random_range(1..60)]),
                _ => corrupt(&mut items[index], dice),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if deeper => {
            *value = json!([0, 1, 2, 9, 26, 52, 98, 255, 65535, u32::MAX].choose(dice));
        }
        _ => {
            let others = json!([
                null,
                1,
                "AS",
                "7H",
                "",
                "S",
                "grand",
                "down",
                "AS KS 2C",
                [],
                {}
            ]);
            *value = others.as_array().unwrap().choose(dice).unwrap().clone();
        }
    }
}

#[test]
fn corrupted_states_never_panic_the_guest_its_table_or_its_ai() {
    let mut dice = Pcg64Mcg::seed_from_u64(1);
    let (mut shown, mut ignored) = (0, 0);
    for preset in PRESETS {
        let (states, mut session) = (honest_states(preset), Session::default());
        for _ in 0..700 {
            let mut state = states.choose(&mut dice).unwrap().clone();
            let part = if dice.random_bool(0.9) {
                &mut state["view"]
            } else {
                &mut state
            };
            corrupt(part, &mut dice);
            let mut guest = connected_guest();
            guest.receive(HOST, state.to_string().as_bytes(), NOW);
            let Some(Output::Show(view)) = drain(&mut guest).pop() else {
                ignored += 1;
                continue;
            };
            shown += 1;
            let budget = Budget::new(300);
            Thinker::new(Level::Expert, &view, 1).map(|ai| ai.with_budget(budget).finish());
            session.follow(*view).unwrap();
            while session.next_beat().is_some() {}
            guest.disconnected(HOST, NOW);
            assert!(guest.act(Action::LetAiTakeOver));
            guest.act(Action::Ready);
            guest.tick(NOW);
        }
    }
    assert!(
        shown > 100 && ignored > 1000,
        "{shown} shown, {ignored} ignored"
    );
}

#[test]
fn a_view_that_no_deal_could_give_is_not_shown() {
    let honest = honest_states("grid-trumps").swap_remove(20);
    for (place, lie) in [
        ("/view/sides/0/score", json!(20)),
        ("/view/seat", json!(0)),
        ("/view/stock_count", json!(255)),
        ("/view/rules/grid_rows", json!(200)),
        ("/view/standing", json!(null)),
        ("/view/standing/over", json!(true)),
        ("/view/standing/round", json!(254)),
        ("/view/standing/scores/0", json!(u32::MAX)),
    ] {
        let (mut guest, mut state) = (connected_guest(), honest.clone());
        *state.pointer_mut(place).unwrap() = lie;
        guest.receive(HOST, state.to_string().as_bytes(), NOW);
        assert_eq!(drain(&mut guest), [], "{place}");
        guest.receive(HOST, honest.to_string().as_bytes(), NOW);
        assert!(matches!(drain(&mut guest)[..], [Output::Show(_)]));
    }
}

#[test]
fn a_hosts_names_and_title_are_made_plain() {
    let mut state = honest_states("grid-trumps").swap_remove(0);
    state["players"][0]["name"] = "\u{1b}[2J\nAda".into();
    state["title"] = "t".repeat(5000).into();
    let mut guest = connected_guest();
    guest.receive(HOST, state.to_string().as_bytes(), NOW);
    assert_eq!(guest.report(NOW).players[0].name, "[2J Ada");
    assert_eq!(guest.report(NOW).title.len(), 60);
}

#[test]
fn a_host_that_never_gives_a_seat_is_given_up_within_seconds() {
    for chatter in [&b"<html>"[..], br#"{"type":"ping","stamp":1}"#] {
        let mut guest = connected_guest();
        for second in (1..=6).map(Duration::from_secs) {
            guest.receive(HOST, chatter, second);
            guest.tick(second);
        }
        assert_eq!(guest.report(NOW).status, Status::Failed(Failure::Nonsense));
    }
}
