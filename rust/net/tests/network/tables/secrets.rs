//! What a capture of all that a seat or a spectator received gives away.

use std::collections::BTreeSet;

use baize_game::{Log, Match, Place, Seat};
use baize_net::{Action, Want};
use baize_presenter::SavedMatch;
use serde_json::Value;

use super::games::{AUCTION, Hearts};
use super::{one_table, serve};
use crate::world::{CODE, World};

fn views(world: &World, machine: usize) -> Vec<Value> {
    let heard = world.machines[machine].heard.iter();
    let messages = heard.map(|bytes| serde_json::from_slice::<Value>(bytes).unwrap());
    messages.filter(|it| it["type"] == "view").collect()
}

fn is_card(word: &str) -> bool {
    matches!(word.as_bytes(), [rank, suit] if b"23456789TJQKA".contains(rank) && b"CDHS".contains(suit))
}

fn cards_in(text: &str) -> BTreeSet<String> {
    let words = text.split(|sign: char| !sign.is_ascii_alphanumeric());
    words
        .filter(|word| is_card(word))
        .map(str::to_owned)
        .collect()
}

/// Every card that a message gives by its number, which counts up through each suit.
fn numbered(value: &Value, found: &mut BTreeSet<String>) {
    for (key, part) in value.as_object().into_iter().flatten() {
        let own = if part.is_array() { &part[0] } else { part };
        if let ("card", Some(number)) = (&**key, own.as_u64()) {
            let [rank, suit] = [
                b"23456789TJQKA"[number as usize % 13],
                b"CDHS"[number as usize / 13],
            ];
            found.insert([rank, suit].map(char::from).iter().collect());
        }
        numbered(part, found);
    }
    (value.as_array().into_iter().flatten()).for_each(|part| numbered(part, found));
}

/// After each deal and move: the cards that a seat has held or seen played in that round.
fn known(log: &Log, seat: Option<Seat>) -> Vec<BTreeSet<String>> {
    let mut all = Vec::new();
    let mut replay = Match::begin(Hearts::rules(), log, None).unwrap();
    for round in &log.rounds {
        let view = replay.view(seat).unwrap();
        let hand = view
            .zones
            .iter()
            .filter(|it| seat.is_some() && it.info.owner == seat);
        let hand = hand.flat_map(|zone| zone.places.iter().filter_map(Place::face));
        let mut seen = BTreeSet::from_iter(hand.map(|face| face.design.name.clone()));
        assert_eq!(seen.len(), if seat.is_some() { 13 } else { 0 });
        all.push(seen.clone());
        let passes = round
            .moves
            .iter()
            .take_while(|it| it.1.starts_with("pass:"))
            .count();
        for (number, (_, name)) in round.moves.iter().enumerate() {
            if number + 1 == passes {
                let passed = round.moves[..passes].iter().flat_map(|it| cards_in(&it.1));
                let own = round.moves[passes..].iter().filter(|it| Some(it.0) == seat);
                let own = BTreeSet::from_iter(own.map(|it| it.1.clone()));
                seen.extend(passed.filter(|card| own.contains(card)));
            } else if number >= passes {
                seen.insert(name.clone());
            }
            all.push(seen.clone());
        }
        replay.follow(log, round.moves.len() + 1).unwrap();
    }
    all
}

#[test]
fn nobody_is_sent_a_card_of_hearts_that_they_have_not_seen() {
    let mut world = serve(vec![Box::new(Hearts)], one_table(0));
    world.enter(&Hearts, CODE, Want::Watch);
    world.begin(&Hearts, 4);
    world.finish_at(&[1, 2, 3, 4, 5]);
    let Some(SavedMatch::Game(record)) = world.program(0).record() else {
        panic!("there is no record");
    };
    for machine in 1..=5 {
        let (known, views) = (
            known(&record.log, world.report(machine).seat),
            views(&world, machine),
        );
        assert_eq!(views.len(), known.len());
        for (view, known) in views.iter().zip(known) {
            let mut sent = cards_in(&view.to_string());
            numbered(view, &mut sent);
            assert!(sent.is_subset(&known), "{:?}", sent.difference(&known));
        }
        let heard = world.machines[machine]
            .heard
            .iter()
            .map(|it| String::from_utf8_lossy(it));
        let mut others = heard.filter(|text| !text.starts_with(r#"{"type":"view""#));
        assert!(others.all(|text| cards_in(&text).is_empty() && !text.contains("token")));
    }
}

fn auction(bids: &[&str]) -> World {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    world.enter(&AUCTION, CODE, Want::Watch);
    for (machine, bid) in (1..=3).cycle().zip(bids) {
        world.does(machine, Action::Play(bid));
    }
    world
}

#[test]
fn nothing_follows_a_card_through_a_shuffle() {
    let worlds = [(); 20].map(|()| auction(&["low"; 3]));
    let hand = |world: &World, machine| world.table(machine).faces().last().unwrap().1.card;
    let mut alike = 0;
    for (index, one) in worlds.iter().enumerate() {
        for other in worlds[..index]
            .iter()
            .filter(|other| hand(one, 2) != hand(other, 2))
        {
            // The others hold other cards, and a capture cannot tell.
            assert_eq!(views(one, 4), views(other, 4));
            if hand(one, 1) == hand(other, 1) {
                assert_eq!(views(one, 1), views(other, 1));
                alike += 1;
            }
        }
    }
    assert!(alike > 0);
}

#[test]
fn a_turn_that_all_take_at_once_is_secret_until_it_resolves() {
    let [mut one, other] = [["high", "low"], ["low", "low"]].map(|bids| auction(&bids));
    for machine in 2..=4 {
        assert_eq!(views(&one, machine), views(&other, machine));
    }
    assert_ne!(views(&one, 1), views(&other, 1));

    let before = views(&one, 3).pop();
    one.kill(0);
    one.serve_again(vec![Box::new(AUCTION)], one_table(0));
    one.wait(6.0);
    assert_eq!((views(&one, 3).len(), views(&one, 3).pop()), (4, before));

    one.does(3, Action::Play("high"));
    let resolved = views(&one, 4).pop().unwrap();
    assert_eq!(resolved["view"]["values"]["0"], "high");
    assert_eq!(one.table(4).scores, [1, 0, 1]);
    assert_eq!(resolved.to_string().matches("announced").count(), 3);
}

#[test]
fn a_bot_does_not_see_the_sealed_moves_either() {
    let mut world = auction(&["high", "low", baize_presenter::HOSTS_BOT]);
    world.wait(0.2);
    assert_eq!(world.table(4).scores, [1, 0, 0]);
}
