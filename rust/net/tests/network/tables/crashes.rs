//! Kills, cuts and full disks.

use std::time::Duration;

use baize_net::{Action, Offering, Status, TableNews, Want};
use rand::Rng;
use serde_json::Value;

use super::games::{AUCTION, Auction, Hearts};
use super::{one_table, quick, serve};
use crate::world::World;

fn both() -> Vec<Box<dyn Offering>> {
    vec![Box::new(Hearts), Box::new(AUCTION)]
}

#[test]
fn no_view_is_ever_taken_back_whatever_is_killed_cut_or_sent_twice() {
    for seed in 0..6 {
        let mut world = serve(both(), quick());
        let games: [&dyn Offering; 4] = [&Hearts, &Hearts, &AUCTION, &AUCTION];
        games
            .into_iter()
            .for_each(|game| _ = world.enter(game, "", Want::Seat));
        (1..=4).for_each(|machine| world.does(machine, Action::Ready));
        world.dice = rand::SeedableRng::seed_from_u64(seed);
        world.longest_delay = Duration::from_millis(80);
        world.longest_write = Duration::from_millis(150);
        world.chance_of_twice = 0.1;
        world.all_play(true);
        for _ in 0..8 {
            let pause = world.dice.random_range(0.05..1.0);
            world.wait(pause);
            match world.dice.random_range(0..=5) {
                0 | 5 => {
                    world.kill(0);
                    world.serve_again(both(), quick());
                }
                machine if world.dice.random() => {
                    world.kill(machine);
                    world.come_back(machine, games[machine - 1]);
                }
                _ => world.wires.last_mut().unwrap().cut = true,
            }
            world.wait(5.5);
        }
        world.finish_at(&[1, 2]);
        world.finish_at(&[3, 4]);
        for machine in &world.machines[1..] {
            let messages = machine
                .heard
                .iter()
                .map(|it| serde_json::from_slice::<Value>(it).unwrap());
            let views = Vec::from_iter(messages.filter(|message| message["type"] == "view"));
            assert!(views.len() > 5);
            for pair in views.windows(2) {
                let steps = [0, 1].map(|at| pair[at]["step"].as_u64());
                assert!(
                    steps[0] < steps[1] || pair[0]["view"] == pair[1]["view"],
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn nobody_hears_of_a_move_before_the_disk_has_it() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    world.longest_write = Duration::from_secs(2);
    world.all_play(true);
    while !world.is_over_at(1) {
        world.frame();
        let saved = world.machines[0]
            .journal
            .saves
            .values()
            .next()
            .unwrap()
            .len();
        assert!(
            world.machines[1..]
                .iter()
                .all(|machine| machine.views.len() <= saved)
        );
    }
}

#[test]
fn play_goes_on_over_a_full_disk_and_is_saved_whole_afterwards() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    world.machines[0].is_full = true;
    world.does(1, Action::Play("high"));
    assert!(!world.counts().saving);
    world.machines[0].is_full = false;
    world.does(2, Action::Play("low"));
    assert!(world.counts().saving);

    let before = world.table(3).clone();
    world.kill(0);
    world.serve_again(vec![Box::new(AUCTION)], one_table(0));
    world.kill(3);
    world.come_back(3, &AUCTION);
    world.wait(0.2);
    assert_eq!(
        (world.status(3), world.table(3)),
        (Status::OpponentAway, &before)
    );
}

#[test]
fn a_table_that_cannot_go_on_is_left_in_the_journal() {
    let later = Auction {
        version: 2,
        ..AUCTION
    };
    let all = || -> Vec<Box<dyn Offering>> { vec![Box::new(Hearts), Box::new(later)] };
    let mut world = serve(all(), quick());
    for game in all() {
        let maker = world.enter(&*game, "", Want::New);
        world.does(maker, Action::Ready);
    }
    world.kill(0);
    world.machines[0]
        .journal
        .saves
        .insert(7, vec!["{}".to_owned()]);
    world.machines[0].news.clear();
    world.serve_again(vec![Box::new(AUCTION)], quick());
    world.wait(0.2);
    let causes = [
        "\"hearts\" is not served",
        "from version 2",
        "cannot be read",
    ];
    assert_eq!(world.news().len(), causes.len());
    for (news, cause) in world.news().into_iter().zip(causes) {
        assert!(
            matches!(news, TableNews::NotResumed(why) if why.contains(cause)),
            "{news:?}"
        );
    }

    world.kill(0);
    world.serve_again(all(), quick());
    world.wait(6.0);
    world.finish_at(&[1]);
    world.finish_at(&[2]);
}

#[test]
fn one_tables_server_keeps_another_games_match_and_takes_new_settings_between_matches() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 1);
    let larger = Auction {
        seats: 5,
        ..AUCTION
    };
    let restart = |world: &mut World, game: Box<dyn Offering>| {
        world.kill(0);
        world.serve_again(vec![game], one_table(0));
        world.wait(0.1);
        world.report(0).players.len()
    };
    assert_eq!(restart(&mut world, Box::new(Hearts)), 4);
    assert_eq!(restart(&mut world, Box::new(larger)), 3);
    world.finish_at(&[1]);
    assert_eq!(restart(&mut world, Box::new(larger)), 5);
}
