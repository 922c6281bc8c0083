//! Bots that stand in.

use std::time::Duration;

use baize_net::Presence::{Ai, Away, Empty, Here};
use baize_net::{Action, ServerSettings, Status, Want};

use super::games::{AUCTION, Hearts};
use super::{one_table, serve};
use crate::world::CODE;

fn timed(bots: usize) -> ServerSettings {
    ServerSettings {
        turn_clock: Some(Duration::from_secs(20)),
        ..one_table(bots)
    }
}

#[test]
fn a_bot_has_a_lost_players_seat_until_they_are_back() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    world.kill(2);
    world.wait(6.0);
    assert_eq!(
        (world.status(1), world.presences(1)),
        (Status::OpponentAway, vec![Here, Away, Here])
    );
    assert_eq!(world.counts().moves, 0);
    world.wait(15.0);
    assert_eq!(
        (world.presences(1), world.counts().moves),
        (vec![Here, Ai, Here], 1)
    );

    world.come_back(2, &AUCTION);
    world.wait(0.2);
    assert_eq!(world.presences(1), [Here; 3]);
    [1, 3]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Play("low")));
    world.wait(30.0);
    assert_eq!(world.counts().moves, 3);
    world.finish_at(&[1, 2, 3]);
}

#[test]
fn the_turn_clock_hands_a_seat_to_a_bot_until_its_player_returns() {
    let mut world = serve(vec![Box::new(AUCTION)], timed(0));
    world.begin(&AUCTION, 3);
    [1, 3]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Play("low")));
    world.wait(10.0);
    assert_eq!(world.report(2).clock.unwrap().as_secs(), 9);
    assert_eq!(world.report(1).clock, None);
    assert!(!world.program(2).act(Action::Return));
    world.wait(10.0);
    assert_eq!(
        (world.presences(1), world.counts().moves),
        (vec![Here, Ai, Here], 4)
    );

    world.does(2, Action::Return);
    [1, 3]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Play("low")));
    assert_eq!(
        (world.presences(1), world.counts().moves),
        (vec![Here; 3], 6)
    );
    assert_eq!(world.report(2).clock.unwrap().as_secs(), 19);
}

#[test]
fn the_clock_ends_the_wait_for_a_full_table_but_not_for_an_empty_seat() {
    let mut world = serve(vec![Box::new(AUCTION)], timed(0));
    (0..2).for_each(|_| _ = world.enter(&AUCTION, CODE, Want::Seat));
    world.does(1, Action::Ready);
    world.wait(25.0);
    assert_eq!(world.status(1), Status::Waiting);
    world.enter(&AUCTION, CODE, Want::Seat);
    assert_eq!(world.status(1), Status::Playing);
}

#[test]
fn a_match_stands_still_while_nobody_attends_it() {
    let mut world = serve(vec![Box::new(Hearts)], timed(2));
    world.begin(&Hearts, 2);
    let moves = world.counts().moves;
    [1, 2].into_iter().for_each(|machine| world.kill(machine));
    world.wait(300.0);
    assert_eq!(world.counts().moves, moves);
    world.come_back(1, &Hearts);
    world.wait(5.0);
    assert_eq!(world.presences(1)[..2], [Here, Away]);
}

#[test]
fn a_seat_in_the_waiting_room_is_kept_only_for_a_while() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    (0..2).for_each(|_| _ = world.enter(&AUCTION, CODE, Want::Seat));
    world.kill(2);
    world.wait(30.0);
    assert_eq!(world.presences(1), [Here, Away, Empty]);
    world.wait(30.0);
    assert_eq!(world.presences(1), [Here, Empty, Empty]);
}

#[test]
fn a_stranger_who_is_never_ready_does_not_hold_up_an_open_table() {
    let mut world = serve(vec![Box::new(AUCTION)], super::quick());
    (0..2).for_each(|_| _ = world.enter(&AUCTION, "", Want::Seat));
    world.does(2, Action::Ready);
    world.wait(29.0);
    assert_eq!(world.status(2), Status::Waiting);
    world.wait(2.0);
    assert_eq!(world.status(2), Status::Playing);
}
