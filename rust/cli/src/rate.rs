//! `baize rate`: says whether a game is any good.

use std::io::{self, Write};

use anyhow::Result;
use baize_tricks::{Rater, Rating};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::rules_arg;

/// Test rules by self-play: are they fair, rarely drawn, full of choices, and won by skill?
#[derive(clap::Args)]
pub struct Args {
    /// A preset, a rules file or a game code
    rules: String,
    /// Another seed plays other deals
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let file = rules_arg::load(&args.rules)?;
    let mut rater = Rater::new(&file.rules, args.seed)?;
    let rating = with_progress("rating", || rater.step().ok_or_else(|| rater.progress()))?;
    let mut out = io::stdout().lock();
    if args.json {
        let report = json!({
            "rules": args.rules,
            "seed": args.seed,
            "name": file.name,
            "good": rating.is_good(),
            "rating": rating,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    let name = if file.name.is_empty() {
        &args.rules
    } else {
        &file.name
    };
    writeln!(out, "{}\n", name.replace(char::is_control, " "))?;
    Ok(write_rating(&mut out, &rating)?)
}

/// Repeats `step` under a progress bar. It gives the result, or else its progress from 0 to 1.
pub fn with_progress<T>(
    doing: &'static str,
    mut step: impl FnMut() -> Result<T, f32>,
) -> Result<T> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
    let bar = ProgressBar::new(100).with_style(style).with_message(doing);
    loop {
        match step() {
            Ok(result) => {
                bar.finish_and_clear();
                return Ok(result);
            }
            Err(progress) => bar.set_position((100.0 * progress) as u64),
        }
    }
}

pub fn write_rating(out: &mut impl Write, rating: &Rating) -> io::Result<()> {
    for figure in rating.figures() {
        let estimate = figure.estimate;
        let [value, margin, low, high] = [
            estimate.value,
            estimate.margin,
            *figure.target.start(),
            *figure.target.end(),
        ]
        .map(|share| 100.0 * share);
        let target = match (low, high) {
            (0.0, _) => format!("under {high:.0}%"),
            (_, 100.0) => format!("over {low:.0}%"),
            _ => format!("{low:.0}% to {high:.0}%"),
        };
        let verdict = if figure.is_met() { "ok" } else { "MISSED" };
        let (label, rounds) = (figure.label, estimate.rounds);
        writeln!(
            out,
            "{label:24} {value:5.1}% ± {margin:.1}  {rounds:4} rounds  {verdict}: {target}"
        )?;
    }
    Ok(())
}
