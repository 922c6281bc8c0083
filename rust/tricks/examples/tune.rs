//! Tunes the expert's playout policy for one preset: `tune PRESET ROUNDS OUT`.

use std::error::Error;

use baize_tricks::{Rules, tune};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [preset, rounds, out] = arguments.as_slice() else {
        return Err("usage: tune PRESET ROUNDS OUT".into());
    };
    let rules = Rules::preset(preset).ok_or("no such preset")?;
    let mut shown = 0;
    let weights = tune(&rules, rounds.parse()?, 0, |done| {
        let percent = (done * 100.0) as u32;
        if std::mem::replace(&mut shown, percent) != percent {
            eprint!("\r{percent}%");
        }
    });
    eprintln!("\rdone");
    Ok(std::fs::write(out, weights)?)
}
