//! `baize invent`: makes up a new game.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use baize_tricks::{
    GameCode, Inventor, Rater, Rules, RulesFile, Scoring, Sight, TrumpRule, TurnUp,
};
use serde_json::json;

use crate::rate::{with_progress, write_rating};

/// Invent a trick game that is fair, rarely drawn, full of choices, and won by skill
///
/// The game gets a name and a code. The code works wherever a preset's name does, and means the
/// same game in every version.
#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same game
    #[arg(long, allow_negative_numbers = true, required_unless_present = "code")]
    seed: Option<u64>,
    /// Instead of inventing a game, show the one with this code
    #[arg(long, conflicts_with = "seed")]
    code: Option<GameCode>,
    /// Write the game's rules file here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (code, rating) = if let Some(code) = args.code {
        let mut rater = Rater::new(&code.rules(), 0)?;
        (
            code,
            with_progress("rating", || rater.step().ok_or_else(|| rater.progress()))?,
        )
    } else {
        let mut inventor = Inventor::new(args.seed.unwrap_or_default());
        let invention = with_progress("inventing", || {
            inventor.step().ok_or_else(|| inventor.progress())
        })?;
        (invention.code, invention.rating)
    };
    let file = RulesFile::from(code);
    if let Some(path) = &args.out {
        fs::write(path, file.to_json())
            .with_context(|| format!("could not write game {code} to {}", path.display()))?;
    }
    let mut out = io::stdout().lock();
    if args.json {
        let report = json!({
            "name": file.name,
            "code": code.to_string(),
            "definition": file.rules,
            "good": rating.is_good(),
            "rating": rating,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{}\ncode: {code}\n", file.name)?;
    for (topic, facts) in summary(&file.rules) {
        writeln!(out, "{topic:8}{}", facts.join("; "))?;
    }
    writeln!(out)?;
    Ok(write_rating(&mut out, &rating)?)
}

/// The rules in a few words, by topic.
fn summary(rules: &Rules) -> [(&'static str, Vec<String>); 5] {
    let facts = |facts: &[(bool, &str)]| {
        facts
            .iter()
            .filter(|fact| fact.0)
            .map(|fact| fact.1.to_owned())
            .collect()
    };
    let Rules {
        grid_rows,
        grid_columns,
        hand_size,
        stock_size,
        rank_order,
        permanent_trumps,
        ..
    } = *rules;
    let points = rank_order.iter().copied().chain(
        permanent_trumps
            .first()
            .map(|card| card.rank())
            .filter(|rank| !rank_order.contains(rank)),
    );
    let points = points
        .map(|rank| (rank, rules.card_points.get(rank)))
        .filter(|&(_, worth)| worth > 0);
    let points: Vec<String> = points
        .map(|(rank, worth)| format!("{rank} {worth}"))
        .collect();
    let by_points = rules.scoring == Scoring::CardPoints;
    let (chooser, dealer, total) = (rules.chooser_quota, rules.dealer_quota, rules.total_score());
    [
        (
            "deck",
            facts(&[
                (
                    true,
                    &format!("{} cards, ranked {rank_order}", rules.deck.len()),
                ),
                (
                    !permanent_trumps.is_empty(),
                    &format!("always trump: {permanent_trumps}"),
                ),
            ]),
        ),
        (
            "deal",
            facts(&[
                (
                    grid_rows > 0,
                    &format!("a {grid_rows}×{grid_columns} grid of open cards on hidden ones"),
                ),
                (hand_size > 0, &format!("{hand_size} in hand")),
                (
                    rules.hand_lock,
                    "the hand is locked until its seat wins a trick",
                ),
                (stock_size > 0, &format!("a stock of {stock_size}")),
            ]),
        ),
        (
            "trump",
            facts(&[
                (
                    true,
                    match rules.trump_rule {
                        TrumpRule::Candidates => "the suit of a card in the first seat's front row",
                        TrumpRule::Named => "named by the first seat",
                        TrumpRule::Turned => "the suit of the first stock card",
                        TrumpRule::NoTrump => "no suit",
                        _ => "settled another way",
                    },
                ),
                (rules.chooser_sees == Sight::Hand, "seeing only the hand"),
                (
                    rules.chooser_sees == Sight::FrontRow,
                    "seeing only the front row",
                ),
                (rules.allow_no_trump, "it may be no suit"),
            ]),
        ),
        (
            "play",
            facts(&[
                (true, "follow suit"),
                (rules.must_trump, "failing that, trump"),
                (rules.must_overtake, "win the trick if you can"),
                (
                    rules.turn_up == TurnUp::AtOnce,
                    "uncovered cards turn up at once",
                ),
            ]),
        ),
        (
            "score",
            facts(&[
                (by_points, &format!("card points ({})", points.join(", "))),
                (!by_points && rules.stock_tricks_count, "tricks"),
                (!rules.stock_tricks_count, "tricks after the stock is gone"),
                (
                    true,
                    &format!("of {total}, the first seat needs {chooser} and the dealer {dealer}"),
                ),
                (true, &format!("{} rounds", rules.rounds)),
            ]),
        ),
    ]
}
