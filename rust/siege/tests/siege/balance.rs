use baize_siege::{Phase, STAGES};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::bot::{Bot, new_run};

const SEEDS: u32 = 100;

/// How many runs the bot wins. Run with `--nocapture` to see where it loses the others.
fn wins(bot: Bot) -> u32 {
    let (mut won, mut lost, mut turns) = (0, [0; STAGES], 0);
    for seed in 0..SEEDS {
        let mut run = new_run(seed);
        let mut rng = Pcg64Mcg::seed_from_u64(seed.into());
        while matches!(run.phase(), Phase::Battle | Phase::Draft) {
            assert!(
                run.turn() < 500,
                "{bot:?} is in a stalemate with seed {seed}"
            );
            turns += u32::from(run.phase() == Phase::Battle);
            bot.step(&mut run, &mut rng);
        }
        match run.phase() {
            Phase::Won => won += 1,
            _ => lost[run.stage() - 1] += 1,
        }
    }
    println!(
        "{bot:?}: won {won} of {SEEDS}, lost by stage {lost:?}, {} turns a run",
        turns / SEEDS
    );
    won
}

#[test]
fn a_run_can_be_won_and_lost_and_care_pays() {
    let [random, rush, careful] = [Bot::Random, Bot::Rush, Bot::Careful].map(wins);
    assert!((SEEDS / 5..SEEDS * 9 / 10).contains(&careful));
    assert!(careful > 2 * rush && careful > 2 * random);
}
