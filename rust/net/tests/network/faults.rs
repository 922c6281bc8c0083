//! Whole matches under random delays, repeats, cuts and crashes.

use std::time::Duration;

use baize_tricks::View;
use rand::Rng;

use crate::world::{PRESETS, World, positions, rules};

const MATCHES: u64 = 50;

#[test]
fn no_match_with_random_faults_gets_out_of_step() {
    let faults: usize = (0..MATCHES).map(play_with_faults).sum();
    assert!(faults > MATCHES as usize * 3, "only {faults} faults");
}

fn play_with_faults(seed: u64) -> usize {
    let rules = rules(
        PRESETS[seed as usize % 4],
        1 + u8::from(seed.is_multiple_of(5)),
    );
    let mut world = World::seated(rules, seed.is_multiple_of(3), seed);
    world.longest_delay = Duration::from_millis(400);
    world.longest_write = Duration::from_millis(150);
    world.chance_of_twice = 0.1;
    world.all_play(true);

    let (count, mut faults) = (world.machines.len(), 0);
    while !(0..count).all(|machine| world.is_over_at(machine)) {
        assert!(faults < 500, "match {seed} makes no progress");
        let calm = world.dice.random_range(0.0..5.0);
        world.wait(calm);
        faults += 1;
        if world.dice.random_bool(0.3) {
            let wire = world.wires.len() - world.dice.random_range(1..count);
            world.wires[wire].cut = true;
            world.wait(5.0);
        } else {
            let (victim, pause) = (
                world.dice.random_range(..count),
                world.dice.random_range(0.0..7.0),
            );
            world.kill(victim);
            world.wait(pause);
            world.restart(victim);
        }
    }
    world.wait(1.0);

    let truth = positions(&world.game());
    for machine in world
        .machines
        .iter()
        .filter(|machine| !machine.shown.is_empty())
    {
        let seat = machine.shown[0].seat;
        let true_views: Vec<View> = truth.iter().map(|game| game.view(seat)).collect();
        // Nothing that a player was ever shown has been taken back by a crash.
        assert!(
            machine.shown.iter().all(|view| true_views.contains(view)),
            "match {seed}"
        );
        assert_eq!(machine.shown.last(), true_views.last(), "match {seed}");
        assert_eq!(machine.refused, [], "match {seed}");
    }
    faults
}
