//! `baize arena`: measures one AI against another on duplicate deals.

mod play;
mod player;
mod tally;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow, ensure};
use baize_classics::Classic;
use baize_game::Game;
use baize_game::random::derive_seed;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use self::player::Player;
use self::tally::Tally;
use crate::rules_arg;

/// Play two AIs against each other, each deal from every seat, and print A's score
///
/// An AI is random, classic, counter, expert or ismcts (the plain search that the expert is
/// measured against). Add a colon to give a search another budget of work: expert:50000.
#[derive(clap::Args)]
pub struct Args {
    /// The AI whose score is reported
    a: Player,
    /// Its opponent
    b: Player,
    /// How many deals to play, each twice
    #[arg(long, default_value_t = 100, allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    deals: u32,
    /// The same seed gives the same deals and the same play
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// hearts, spades, euchre, oh-hell, a preset, a rules file or a game code
    #[arg(long, default_value = "grid-trumps")]
    rules: String,
    /// House rules for one of those four, as a JSON object: {"seats":5}
    #[arg(long, value_parser = |text: &str| serde_json::from_str::<Map<String, Value>>(text))]
    options: Option<Map<String, Value>>,
    /// Play whole matches of one of those four, and not single rounds
    #[arg(long)]
    matches: bool,
    /// How many threads to use [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    players: [&'a str; 2],
    rules: &'a str,
    seed: u64,
    deals: u64,
    games: u64,
    score: f64,
    interval: [f64; 2],
    wins: u64,
    draws: u64,
    losses: u64,
    #[serde(flatten)]
    figures: Figures,
    ms_per_move: [f64; 2],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Figures {
    Tricks {
        mean_tricks: [f64; 2],
    },
    Points {
        mean_points: [f64; 2],
        /// By how much A did better.
        lead: f64,
        lead_interval: [f64; 2],
        feats: BTreeMap<&'static str, [[u64; 2]; 2]>,
        longest_ms: [f64; 2],
    },
}

pub fn run(args: Args) -> Result<()> {
    let players = [&args.a, &args.b];
    let (tally, figures) = if rules_arg::is_classic(&args.rules) {
        let options = args.options.clone().unwrap_or_default();
        let rules = Classic::new(&args.rules, &options).map_err(|cause| anyhow!(cause))?;
        let tally = play_all(&args, |seed| {
            play::classic(&rules, args.matches, players, seed)
        })?;
        let terms = rules.terms();
        let (mean_points, radius) = (
            tally.mean_points(terms.seats),
            tally.lead_radius(terms.seats),
        );
        let lead = match terms.lowest_wins {
            true => mean_points[1] - mean_points[0],
            false => mean_points[0] - mean_points[1],
        };
        let figures = Figures::Points {
            mean_points,
            lead,
            lead_interval: [lead - radius, lead + radius],
            feats: tally.feats.clone(),
            longest_ms: tally.longest.map(|time| 1e3 * time.as_secs_f64()),
        };
        (tally, figures)
    } else {
        let rules = rules_arg::load(&args.rules)?.rules;
        let names = Classic::NAMES.join(", ");
        let is_plain = args.options.is_none() && !args.matches;
        ensure!(is_plain, "--options and --matches are only for {names}");
        let tally = play_all(&args, |seed| play::two_seats(&rules, players, seed))?;
        let mean_tricks = tally.mean_points(2);
        (tally, Figures::Tricks { mean_tricks })
    };
    let report = Report {
        players: [&args.a.name, &args.b.name],
        rules: &args.rules,
        seed: args.seed,
        deals: tally.deals,
        games: 2 * tally.deals,
        score: tally.score(),
        interval: tally.interval(),
        wins: tally.games[0],
        draws: tally.games[1],
        losses: tally.games[2],
        figures,
        ms_per_move: tally.ms_per_move(),
    };
    let mut output = io::stdout().lock();
    if args.json {
        writeln!(output, "{}", serde_json::to_string(&report)?)?;
    } else {
        print(&mut output, &report)?;
    }
    Ok(())
}

fn play_all(args: &Args, play: impl Fn(u64) -> Result<Tally> + Sync) -> Result<Tally> {
    let threads = args
        .threads
        .map_or(0, NonZeroUsize::get)
        .min(args.deals as usize);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} deals, {eta} left")?;
    let bar = ProgressBar::new(args.deals.into()).with_style(style);
    let tally = pool.install(|| {
        (0..args.deals)
            .into_par_iter()
            .map(|deal| play(derive_seed(args.seed, deal.into())))
            .inspect(|_| bar.inc(1))
            .try_reduce(Tally::default, |a, b| Ok(a.merge(b)))
    });
    bar.finish_and_clear();
    tally
}

fn print(output: &mut impl Write, report: &Report) -> io::Result<()> {
    let Report {
        players: [a, b],
        rules,
        seed,
        deals,
        games,
        wins,
        draws,
        losses,
        ..
    } = *report;
    let [score, low, high] =
        [report.score, report.interval[0], report.interval[1]].map(|share| 100.0 * share);
    let [a_time, b_time] = report.ms_per_move;
    writeln!(
        output,
        "{a} against {b} at {rules}: {games} games on {deals} deals, seed {seed}"
    )?;
    writeln!(
        output,
        "score          {score:.1}% (95% interval {low:.1}% to {high:.1}%)"
    )?;
    writeln!(
        output,
        "games          {wins} won, {draws} drawn, {losses} lost"
    )?;
    match &report.figures {
        Figures::Tricks {
            mean_tricks: [a, b],
        } => writeln!(output, "mean tricks    {a:.2} against {b:.2}")?,
        Figures::Points {
            mean_points: [a, b],
            lead,
            lead_interval: [low, high],
            feats,
            longest_ms: [a_longest, b_longest],
        } => {
            writeln!(output, "mean points    {a:.2} against {b:.2}")?;
            writeln!(
                output,
                "lead           {lead:.2} (95% interval {low:.2} to {high:.2})"
            )?;
            for (name, [[a, a_tried], [b, b_tried]]) in feats {
                writeln!(
                    output,
                    "{name:<14} {a} made of {a_tried}, against {b} of {b_tried}"
                )?;
            }
            writeln!(
                output,
                "longest move   {a_longest:.3} ms against {b_longest:.3} ms"
            )?;
        }
    }
    writeln!(
        output,
        "time per move  {a_time:.3} ms against {b_time:.3} ms"
    )
}
