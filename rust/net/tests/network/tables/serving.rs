//! Many tables on one server.

use baize_net::{
    Action, Closing, Failure, Offering, Refusal, Server, ServerSettings, Status, TableNews, Want,
};
use serde_json::Value;

use super::games::{AUCTION, Auction, Hearts};
use super::{hello, one_table, quick, serve};
use crate::world::{CODE, World, entropy};

fn code(world: &World, machine: usize) -> String {
    world.report(machine).code.unwrap()
}

fn refused(reason: Refusal) -> Status {
    Status::Failed(Failure::Refused(reason))
}

#[test]
fn a_made_table_is_joined_by_its_code_and_an_open_one_by_anyone() {
    let settings = ServerSettings {
        code_prefix: "b".to_owned(),
        ..quick()
    };
    let mut world = serve(vec![Box::new(Hearts), Box::new(AUCTION)], settings);
    let maker = world.enter(&AUCTION, "", Want::New);
    let made = code(&world, maker);
    assert!(made.starts_with('B') && made.len() == 6);
    assert_eq!(world.program(maker).route(), Some(&*made));
    let friend = world.enter(&AUCTION, &made.to_lowercase(), Want::Seat);
    let strangers = [(); 4].map(|()| world.enter(&AUCTION, "", Want::Seat));
    let other_game = world.enter(&Hearts, "", Want::Seat);

    assert_eq!(code(&world, friend), made);
    let codes = strangers.map(|machine| code(&world, machine));
    assert!(codes[0] != made && codes[0] == codes[2] && codes[0] != codes[3]);
    assert_eq!((world.counts().tables, world.counts().connections), (4, 7));
    (1..=other_game).for_each(|machine| world.does(machine, Action::Ready));
    assert_eq!(world.counts().playing, 4);
    for table in [
        &[maker, friend][..],
        &strangers[..3],
        &strangers[3..],
        &[other_game],
    ] {
        world.finish_at(table);
    }
    assert_eq!(world.counts().matches, 4);
}

#[test]
fn a_table_may_be_made_for_any_seats_that_its_game_allows() {
    let mut world = serve(vec![Box::new(AUCTION)], quick());
    for (seats, token) in [(8, 1), (9, 2)] {
        let (wire, mut hello) = (world.call(), hello("auction", "", token));
        hello["seats"] = seats.into();
        let answer = world.say(wire, &hello);
        match seats {
            8 => assert_eq!(answer["players"].as_array().unwrap().len(), 8),
            _ => assert_eq!(answer["reason"], "seat_count"),
        }
    }
}

#[test]
fn another_game_or_version_is_refused_with_both_names() {
    let mut world = serve(vec![Box::new(Hearts), Box::new(AUCTION)], quick());
    let maker = world.enter(&AUCTION, "", Want::New);
    let made = code(&world, maker);
    let later = Auction {
        version: 2,
        ..AUCTION
    };
    for (game, code, words) in [
        (
            &Hearts as &dyn Offering,
            &*made,
            "The table plays AUCTION, and the guest has HEARTS",
        ),
        (
            &later,
            &made,
            "The table plays AUCTION v1, and the guest has AUCTION v2",
        ),
        (
            &later,
            "",
            "The table plays AUCTION v1, and the guest has AUCTION v2",
        ),
    ] {
        let guest = world.enter(game, code, Want::Seat);
        assert_eq!(world.status(guest), refused(Refusal::OtherGame));
        assert_eq!(world.report(guest).other_game.unwrap().id, "auction");
        let answer: Value = serde_json::from_slice(&world.machines[guest].heard[0]).unwrap();
        assert_eq!(answer["text"], words);
    }
    let released = world.join(&made, "Ben");
    world.wait(0.2);
    assert_eq!(world.status(released), refused(Refusal::WrongVersion));
    assert_eq!(world.report(released).other_game.unwrap().id, "hearts");
    assert_eq!(world.counts().tables, 1);
}

#[test]
fn going_over_a_limit_is_refused_but_a_player_always_gets_back() {
    let settings = ServerSettings {
        most_tables: 3,
        most_connections: 4,
        most_per_address: 2,
        ..quick()
    };
    let mut world = serve(vec![Box::new(AUCTION)], settings);
    let mut enter = |address: &str, want| {
        world.address = address.parse().ok();
        let guest = world.enter(&AUCTION, "", want);
        world.status(guest)
    };
    assert_eq!(
        [enter("192.0.2.1", Want::New), enter("192.0.2.1", Want::New)],
        [Status::Waiting; 2]
    );
    assert_eq!(
        enter("192.0.2.1", Want::Seat),
        refused(Refusal::TooManyConnections)
    );
    assert_eq!(enter("192.0.2.2", Want::Seat), Status::Waiting);
    assert_eq!(
        enter("192.0.2.3", Want::New),
        refused(Refusal::TooManyTables)
    );
    assert_eq!(enter("192.0.2.3", Want::Seat), Status::Waiting);
    assert_eq!(
        enter("192.0.2.4", Want::Seat),
        refused(Refusal::TooManyConnections)
    );
    world.kill(1);
    world.come_back(1, &AUCTION);
    world.wait(0.2);
    assert_eq!(world.status(1), Status::Waiting);
}

#[test]
fn one_address_cannot_fill_the_server_with_tables_that_it_has_left() {
    let settings = ServerSettings {
        most_per_address: 2,
        ..quick()
    };
    let mut world = serve(vec![Box::new(AUCTION)], settings);
    world.address = "192.0.2.1".parse().ok();
    for _ in 0..2 {
        let maker = world.enter(&AUCTION, "", Want::New);
        world.does(maker, Action::Ready);
        world.kill(maker);
    }
    world.wait(6.0);
    let again = world.enter(&AUCTION, "", Want::New);
    assert_eq!(world.status(again), refused(Refusal::TooManyTables));
}

#[test]
fn finished_and_abandoned_tables_are_cleared_away() {
    let mut world = serve(vec![Box::new(AUCTION)], quick());
    let [left, finished, deserted, idle] = [(); 4].map(|()| world.enter(&AUCTION, "", Want::New));
    (1..=4).for_each(|machine| world.does(machine, Action::Ready));
    world.finish_at(&[finished]);
    world.program(left).leave();
    [finished, deserted]
        .into_iter()
        .for_each(|machine| world.kill(machine));
    for (seconds, tables, reason) in [
        (1.0, 3, Closing::Abandoned),
        (60.0, 2, Closing::Finished),
        (600.0, 1, Closing::Abandoned),
        (1200.0, 0, Closing::Abandoned),
    ] {
        world.wait(seconds);
        assert_eq!(
            [world.counts().tables, world.machines[0].journal.saves.len()],
            [tables; 2]
        );
        assert_eq!(
            world.news().last(),
            Some(&&TableNews::Closed(reason, String::new()))
        );
    }
    assert_eq!(world.status(idle), Status::OpponentLeft);
    world.come_back(deserted, &AUCTION);
    world.wait(0.2);
    assert_eq!(world.status(deserted), refused(Refusal::TableGone));
}

#[test]
fn broken_rules_stop_only_their_table() {
    let broken = Auction {
        breaks: true,
        ..AUCTION
    };
    let mut world = serve(vec![Box::new(AUCTION), Box::new(broken)], quick());
    let [sound, unlucky] = [AUCTION, broken].map(|game| world.enter(&game, "", Want::New));
    [sound, unlucky]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Ready));
    assert_eq!(world.status(unlucky), Status::Failed(Failure::RulesFailed));
    let words = "play for seat 1: it is broken".to_owned();
    assert!(
        world
            .news()
            .contains(&&TableNews::Closed(Closing::RulesFailed, words))
    );
    world.finish_at(&[sound]);
}

#[test]
fn the_one_table_is_laid_again_for_the_next_players() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(2));
    for machine in 1..=3 {
        world.begin(&AUCTION, 1);
        if machine != 2 {
            world.finish_at(&[machine]);
        }
        world.program(machine).leave();
        world.wait(0.2);
    }
    assert_eq!((world.counts().tables, world.counts().matches), (1, 2));
    let stranger = world.enter(&AUCTION, "", Want::New);
    assert_eq!(world.status(stranger), refused(Refusal::WrongCode));
    assert_eq!(code(&world, 3), CODE);
}

#[test]
fn a_bot_that_never_decides_holds_up_no_other_table() {
    let slow = Auction {
        ponders: true,
        ..AUCTION
    };
    let mut world = serve(vec![Box::new(Hearts), Box::new(slow)], quick());
    let stuck = world.enter(&slow, "", Want::New);
    let other = world.enter(&Hearts, "", Want::New);
    [stuck, other]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Ready));
    world.does(stuck, Action::Play("low"));
    world.finish_at(&[other]);
    assert_eq!(world.table(stuck).to_move.len(), 2);
}

#[test]
fn a_server_needs_a_game_and_a_seat_for_a_person() {
    let problem =
        |games, bots| Server::new(games, one_table(bots), Default::default(), entropy(1)).err();
    assert!(problem(Vec::new(), 0).unwrap().contains("no game"));
    assert!(
        problem(vec![Box::new(Hearts)], 4)
            .unwrap()
            .contains("4 bots leave no seat")
    );
}
