//! An AI as the command line names it.

use std::num::NonZeroU64;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use baize_classics::{self as classics, Classic};
use baize_game::{Match, Seat};
use baize_tricks::{Budget, Level, Move, Thinker, View};

use crate::rules_arg;

/// A baseline always spends its whole budget, while the expert often stops early. This much gives
/// it a little more than the expert's mean time in Grid Trumps.
const BASELINE_WORK: u64 = 200_000;
/// In the classics it gets about as long as the expert's whole budget takes.
const CLASSIC_BASELINE_WORK: u64 = 2_000_000;

#[derive(Clone)]
pub struct Player {
    pub name: String,
    /// `None` is the baseline search.
    level: Option<Level>,
    /// `None` is the usual budget.
    work: Option<u64>,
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
        ensure!(
            work.is_none() || matches!(level, None | Some(Level::Expert)),
            "{name} does not search, so it takes no budget"
        );
        let work = work.map(str::parse::<NonZeroU64>).transpose();
        let work = work.context("the budget must be a whole number above 0")?;
        Ok(Player {
            name: text.to_owned(),
            level,
            work: work.map(NonZeroU64::get),
        })
    }
}

impl Player {
    pub fn choose(&self, view: &View, seed: u64) -> Option<Move> {
        let (thinker, usual) = match self.level {
            Some(level) => (Thinker::new(level, view, seed), Budget::default().work),
            None => (Thinker::baseline(view, seed), BASELINE_WORK),
        };
        let budget = Budget::new(self.work.unwrap_or(usual));
        Some(thinker?.with_budget(budget).finish().choice)
    }

    pub fn choose_in(&self, game: &Match<Classic>, seat: Seat, seed: u64) -> Option<String> {
        let (thinker, usual) = match self.level.map(rules_arg::level) {
            Some(level) => (
                classics::Thinker::new(game, seat, level, seed),
                classics::Thinker::BUDGET,
            ),
            None => (
                classics::Thinker::baseline(game, seat, seed),
                CLASSIC_BASELINE_WORK,
            ),
        };
        let thinker = thinker?.with_budget(self.work.unwrap_or(usual));
        Some(thinker.finish().choice)
    }
}
