//! `baize arena`: measures one AI against another on duplicate deals.

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use baize_tricks::{Budget, Deal, Level, Move, Round, Rules, Seat, Thinker, View, derive_seed};
use cpu_time::ThreadTime;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use crate::rules_arg;

/// The baseline always spends its whole budget, while the expert mostly stops early. This much
/// gives it a little more than the expert's mean time in Grid Trumps.
const BASELINE_WORK: u64 = 200_000;

/// Play two AIs against each other, each deal from both seats, and print A's score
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
    /// A preset, a rules file or a game code
    #[arg(long, default_value = "grid-trumps")]
    rules: String,
    /// How many threads to use [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Player {
    name: String,
    /// `None` is the baseline search.
    level: Option<Level>,
    budget: Budget,
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Player> {
        let (name, work) = text
            .split_once(':')
            .map_or((text, None), |(name, work)| (name, Some(work)));
        let level = match name.parse() {
            Ok(level) => Some(level),
            Err(_) if name.eq_ignore_ascii_case("ismcts") => None,
            Err(_) => {
                let names: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
                return Err(anyhow!("the AIs are {} and ismcts", names.join(", ")));
            }
        };
        let mut budget = Budget::default();
        if level.is_none() {
            budget.work = BASELINE_WORK;
        }
        if let Some(work) = work {
            anyhow::ensure!(
                matches!(level, None | Some(Level::Expert)),
                "{name} does not search, so it takes no budget"
            );
            budget.work = work
                .parse::<NonZeroU64>()
                .context("the budget must be a whole number above 0")?
                .get();
        }
        Ok(Player {
            name: text.to_owned(),
            level,
            budget,
        })
    }
}

impl Player {
    fn choose(&self, view: &View, seed: u64) -> Option<Move> {
        let thinker = match self.level {
            Some(level) => Thinker::new(level, view, seed),
            None => Thinker::baseline(view, seed),
        };
        Some(thinker?.with_budget(self.budget).finish().choice)
    }
}

/// Totals over some deals, with A first in each pair. All but the time are whole numbers, so the
/// order in which threads add them up cannot matter.
#[derive(Clone, Copy, Default)]
struct Tally {
    deals: u64,
    wins: [u64; 2],
    /// The sum over deals of the square of A's wins less B's.
    squares: u64,
    tricks: [u64; 2],
    /// Turns with more than one legal move.
    choices: [u64; 2],
    time: [Duration; 2],
}

impl Tally {
    fn merge(mut self, other: Tally) -> Tally {
        self.deals += other.deals;
        self.squares += other.squares;
        for player in 0..2 {
            self.wins[player] += other.wins[player];
            self.tricks[player] += other.tricks[player];
            self.choices[player] += other.choices[player];
            self.time[player] += other.time[player];
        }
        self
    }

    fn score(&self) -> f64 {
        (2 * self.deals + self.wins[0] - self.wins[1]) as f64 / (4 * self.deals) as f64
    }

    /// The 95% interval of the score. A deal's two games count as one observation. One made-up
    /// deal won twice and one lost twice keep a short or one-sided run from claiming certainty.
    fn interval(&self) -> [f64; 2] {
        let deals = self.deals as f64 + 2.0;
        let mean = (self.wins[0] as f64 - self.wins[1] as f64) / deals;
        let variance = (self.squares as f64 + 8.0 - deals * mean * mean) / (deals - 1.0);
        let radius = 1.96 * (variance / deals).sqrt() / 4.0;
        [
            (self.score() - radius).max(0.0),
            (self.score() + radius).min(1.0),
        ]
    }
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
    mean_tricks: [f64; 2],
    ms_per_move: [f64; 2],
}

pub fn run(args: Args) -> Result<()> {
    let rules = rules_arg::load(&args.rules)?.rules;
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
            .map(|deal| {
                play_deal(
                    &rules,
                    [&args.a, &args.b],
                    derive_seed(args.seed, deal.into()),
                )
            })
            .inspect(|_| bar.inc(1))
            .try_reduce(Tally::default, |a, b| Ok(a.merge(b)))
    })?;
    bar.finish_and_clear();

    let games = 2 * tally.deals;
    let report = Report {
        players: [&args.a.name, &args.b.name],
        rules: &args.rules,
        seed: args.seed,
        deals: tally.deals,
        games,
        score: tally.score(),
        interval: tally.interval(),
        wins: tally.wins[0],
        draws: games - tally.wins[0] - tally.wins[1],
        losses: tally.wins[1],
        mean_tricks: tally.tricks.map(|tricks| tricks as f64 / games as f64),
        ms_per_move: [0, 1].map(|player| {
            1e3 * tally.time[player].as_secs_f64() / tally.choices[player].max(1) as f64
        }),
    };
    let mut output = io::stdout().lock();
    if args.json {
        writeln!(output, "{}", serde_json::to_string(&report)?)?;
    } else {
        print(&mut output, &report)?;
    }
    Ok(())
}

/// Plays one deal twice, with A as the chooser and then as the dealer.
fn play_deal(rules: &Rules, players: [&Player; 2], seed: u64) -> Result<Tally> {
    let start = Round::new(rules, Deal::from_seed(rules, seed), Seat::Zero)?;
    let mut tally = Tally {
        deals: 1,
        ..Tally::default()
    };
    for player_at in [[0, 1], [1, 0]] {
        let mut round = start;
        while let Some(seat) = round.to_move() {
            let player: usize = player_at[seat];
            if let [forced] = round.legal_moves()[..] {
                round.play_unchecked(forced);
                continue;
            }
            let view = round.view(seat);
            // Processor time, so that a busy machine does not make an AI look slow.
            let clock = ThreadTime::try_now()?;
            let choice = players[player].choose(&view, derive_seed(seed, 2 + seat.index() as u64));
            tally.time[player] += clock.try_elapsed()?;
            tally.choices[player] += 1;
            round.play(choice.context("an AI found no move")?)?;
        }
        for seat in Seat::ALL {
            tally.tricks[player_at[seat]] += u64::from(round.tricks()[seat]);
            tally.wins[player_at[seat]] += u64::from(round.winner() == Some(seat));
        }
    }
    tally.squares = tally.wins[0].abs_diff(tally.wins[1]).pow(2);
    Ok(tally)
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
    let ([a_tricks, b_tricks], [a_time, b_time]) = (report.mean_tricks, report.ms_per_move);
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
    writeln!(output, "mean tricks    {a_tricks:.2} against {b_tricks:.2}")?;
    writeln!(
        output,
        "time per move  {a_time:.3} ms against {b_time:.3} ms"
    )
}
