//! Trains a game's policy: `train GAME ROUNDS FILE`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, rounds, file] = &arguments[..] else {
        return Err("usage: train GAME ROUNDS FILE".into());
    };
    let report = |lead| println!("{lead:+.3} points a round against classic");
    let weights = baize_classics::train(game, rounds.parse()?, report)?;
    Ok(std::fs::write(file, weights)?)
}
