//! Joining, leaving, coming back, the stand-in and the rematch.

use std::time::Duration;

use baize_net::{Action, Failure, Refusal, Status};
use baize_tricks::{Rules, Seat};

use crate::world::{CODE, PRESETS, World, rules};

/// A hosted match that has stopped with a card led.
fn mid_trick(rules: Rules) -> World {
    let mut world = World::seated(rules, false, 3);
    world.all_play(true);
    world.run_until(|world| world.view(0).history.len() > 12 && world.view(0).led.is_some());
    world.all_play(false);
    world.wait(0.2);
    world
}

fn readiness(world: &World, machine: usize) -> [bool; 2] {
    [0, 1].map(|seat| world.report(machine).players[seat].ready)
}

#[test]
fn a_host_waits_and_then_both_know_names_seats_and_delay() {
    let mut world = World::new(Rules::default(), false, 1);
    world.wait(1.0);
    assert_eq!(world.status(0), Status::Waiting);
    world.join(CODE, "Ben");
    assert_eq!(world.status(1), Status::Connecting);
    world.longest_delay = Duration::from_millis(300);
    world.wait(3.0);
    for (machine, seat) in [(0, Seat::Zero), (1, Seat::One)] {
        let report = world.report(machine);
        assert_eq!(
            (report.status, report.seat),
            (Status::Playing, Some(seat.into()))
        );
        assert_eq!(
            (
                [0, 1].map(|seat| report.players[seat].name.clone()),
                &*report.title
            ),
            (["Ada", "Ben"].map(String::from), "A game")
        );
        assert!((20..1000).contains(&report.latency.unwrap().as_millis()));
    }
}

#[test]
fn an_unreachable_host_and_a_wrong_code_fail_with_their_reasons() {
    let mut world = World::new(Rules::default(), false, 1);
    world.join("NOPE", "Ben");
    world.wait(0.2);
    assert_eq!(
        world.status(1),
        Status::Failed(Failure::Refused(Refusal::WrongCode))
    );
    world.kill(0);
    world.join(CODE, "Ben");
    world.wait(6.1);
    assert_eq!(world.status(2), Status::Failed(Failure::Unreachable));
}

#[test]
fn a_host_shows_and_sends_nothing_that_is_not_on_its_disk() {
    let mut world = World::seated(Rules::default(), false, 1);
    world.longest_write = Duration::from_secs(3600);
    let choice = world.view(0).legal_moves()[0];
    world.program(0).act(Action::Play(&choice.to_string()));
    world.wait(1.0);
    assert!(world.view(0).history.is_empty() && world.view(1).history.is_empty());
}

#[test]
fn a_move_made_while_the_host_is_down_is_played_when_it_is_back() {
    let mut world = mid_trick(Rules::default());
    world.machines[0].plays = true;
    world.run_until(|world| world.view(1).to_move == Some(Seat::One));
    world.machines[0].plays = false;
    let moves = world.game().round().moves().count();
    world.kill(0);
    world.wait(6.0);
    assert_eq!(world.status(1), Status::Reconnecting);
    let choice = world.view(1).legal_moves()[0];
    world.program(1).act(Action::Play(&choice.to_string()));
    world.restart(0);
    assert_eq!(world.status(0), Status::OpponentAway);
    world.wait(3.5);
    assert_eq!(
        world.game().round().moves().skip(moves).collect::<Vec<_>>(),
        [choice]
    );
}

#[test]
fn the_ai_stands_in_until_the_player_is_back() {
    let mut world = mid_trick(rules("grid-trumps", 2));
    assert!(!world.program(0).act(Action::LetAiTakeOver));
    world.kill(1);
    world.wait(5.1);
    assert_eq!(world.status(0), Status::OpponentAway);
    assert!(world.program(0).act(Action::LetAiTakeOver));
    assert_eq!(world.status(0), Status::AgainstAi);
    world.all_play(true);
    world.run_until(|world| world.view(0).standing.unwrap().round == 1);

    world.restart(1);
    world.machines[1].plays = false;
    world.wait(2.0);
    assert_eq!(world.status(0), Status::Playing);
    assert_eq!(world.view(1).to_move, Some(Seat::One));
    world.finish();
}

#[test]
fn a_guest_of_a_server_can_have_the_ai_replace_one_who_left() {
    let mut world = World::seated(rules("saat-aath", 2), true, 1);
    world.program(1).leave();
    world.wait(0.2);
    assert_eq!(world.status(2), Status::OpponentLeft);
    assert!(world.program(2).act(Action::LetAiTakeOver));
    world.machines[2].plays = true;
    world.run_until(|world| world.is_over_at(2));
    assert_eq!(world.status(2), Status::AgainstAi);
}

#[test]
fn a_guest_without_its_host_plays_on_against_the_ai_from_what_it_saw() {
    for preset in PRESETS {
        let mut world = mid_trick(rules(preset, 3));
        let before = world.view(1).clone();
        world.program(0).leave();
        world.wait(0.2);
        world.kill(0);
        assert_eq!(world.status(1), Status::OpponentLeft);
        assert!(world.program(1).act(Action::LetAiTakeOver));
        world.wait(0.2);
        world.kill(1);
        world.restart(1);
        world.wait(0.1);
        assert_eq!(world.status(1), Status::AgainstAi);
        assert!(world.view(1).history.starts_with(&before.history));

        world.all_play(true);
        world.run_until(|world| world.is_over_at(1));
        world.wait(0.1);
        let standing = world.view(1).standing.unwrap();
        let tricks = 3 * before.rules.deck.len() as u32 / 2;
        assert_eq!((standing.round, standing.tricks.iter().sum()), (2, tricks));
        assert!(!world.save(1).unwrap().is_unfinished());
        assert!(world.program(1).act(Action::Ready));
        assert_eq!(world.report(1).score.unwrap().tricks, [0, 0]);
    }
}

#[test]
fn a_rematch_needs_both_and_is_a_new_deal() {
    let mut world = World::seated(rules("saat-aath", 1), false, 1);
    assert!(!world.program(1).act(Action::Ready));
    world.finish();
    world.all_play(false);
    let first = world.game();
    assert!(world.program(1).act(Action::Ready));
    world.wait(1.0);
    assert_eq!(
        (readiness(&world, 0), world.game()),
        ([false, true], first.clone())
    );
    assert!(world.program(0).act(Action::Ready));
    world.wait(0.2);
    assert_ne!(world.game().round().deal(), first.round().deal());
    assert!(world.view(1).history.is_empty());
    assert_eq!(readiness(&world, 1), [false; 2]);
}

#[test]
fn a_second_copy_with_the_same_token_takes_the_seat_and_the_first_stops() {
    let mut world = mid_trick(Rules::default());
    let copy = world.join(CODE, "Ben");
    world.machines[copy].disk = world.machines[1].disk.clone();
    world.restart(copy);
    world.wait(10.0);
    assert_eq!(
        world.status(1),
        Status::Failed(Failure::Refused(Refusal::Replaced))
    );
    assert_eq!(world.status(copy), Status::Playing);
}

#[test]
fn a_server_takes_new_players_after_a_match_or_ten_deserted_minutes() {
    for (finished, wait, expected) in [
        (true, 6.0, Status::Waiting),
        (
            false,
            590.0,
            Status::Failed(Failure::Refused(Refusal::TableFull)),
        ),
        (false, 610.0, Status::Waiting),
    ] {
        let mut world = World::seated(rules("saat-aath", 1), true, 1);
        if finished {
            world.finish();
        }
        (1..3).for_each(|guest| world.kill(guest));
        world.wait(wait);
        let newcomer = world.join(CODE, "Cy");
        world.wait(0.2);
        assert_eq!(world.status(newcomer), expected);
    }
}
