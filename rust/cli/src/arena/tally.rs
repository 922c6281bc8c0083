//! Totals over deals that are each played twice.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;

/// One win, which up to seven seats can share evenly.
pub const WIN: u64 = 420;

/// A is first in each pair. All but the time are whole numbers, so the order in which threads add
/// them up cannot matter.
#[derive(Clone, Default)]
pub struct Tally {
    pub deals: u64,
    /// How many games A won, drew and lost.
    pub games: [u64; 3],
    /// A's part of the wins, and the sum over deals of its square.
    shares: u64,
    squared_shares: u64,
    /// Tricks or points, over all of an AI's seats, and the sum over deals of A's lead squared.
    pub points: [i64; 2],
    squared_leads: u64,
    /// By name, how many each AI made and how many it tried.
    pub feats: BTreeMap<&'static str, [[u64; 2]; 2]>,
    /// Turns with more than one legal move.
    choices: [u64; 2],
    time: [Duration; 2],
    pub longest: [Duration; 2],
}

impl Tally {
    /// Counts the processor time of a choice, so that a busy machine does not make an AI look slow.
    pub fn time<T>(&mut self, player: usize, choose: impl FnOnce() -> T) -> Result<T> {
        let clock = ThreadTime::try_now()?;
        let choice = choose();
        let taken = clock.try_elapsed()?;
        self.time[player] += taken;
        self.longest[player] = self.longest[player].max(taken);
        self.choices[player] += 1;
        Ok(choice)
    }

    /// Counts a game in which A had this part of a [`WIN`].
    pub fn add_game(&mut self, share: u64) {
        self.shares += share;
        self.games[usize::from(share < WIN) + usize::from(share == 0)] += 1;
    }

    /// Makes its two games one deal.
    pub fn into_deal(self) -> Tally {
        Tally {
            deals: 1,
            squared_shares: self.shares.pow(2),
            squared_leads: self.points[0].abs_diff(self.points[1]).pow(2),
            ..self
        }
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.deals += other.deals;
        self.shares += other.shares;
        self.squared_shares += other.squared_shares;
        self.squared_leads += other.squared_leads;
        (0..3).for_each(|kind| self.games[kind] += other.games[kind]);
        for player in 0..2 {
            self.points[player] += other.points[player];
            self.choices[player] += other.choices[player];
            self.time[player] += other.time[player];
            self.longest[player] = self.longest[player].max(other.longest[player]);
        }
        for (name, counts) in other.feats {
            let own = self.feats.entry(name).or_default().as_flattened_mut();
            let pairs = own.iter_mut().zip(counts.as_flattened());
            pairs.for_each(|(own, more)| *own += more);
        }
        self
    }

    pub fn score(&self) -> f64 {
        self.shares as f64 / (2 * WIN * self.deals) as f64
    }

    /// The 95% interval of the score. A deal's two games count as one observation. One made-up
    /// deal won twice and one lost twice keep a short or one-sided run from claiming certainty.
    pub fn interval(&self) -> [f64; 2] {
        let both = (2 * WIN) as f64;
        let sum = self.shares as f64 / both + 1.0;
        let radius = radius(
            self.deals + 2,
            sum,
            self.squared_shares as f64 / both.powi(2) + 1.0,
        );
        [
            (self.score() - radius).max(0.0),
            (self.score() + radius).min(1.0),
        ]
    }

    /// Each AI's mean at one of so many seats.
    pub fn mean_points(&self, seats: usize) -> [f64; 2] {
        (self.points).map(|points| points as f64 / (seats as u64 * self.deals) as f64)
    }

    /// Half the width of the 95% interval of the difference between those.
    pub fn lead_radius(&self, seats: usize) -> f64 {
        let sum = (self.points[0] - self.points[1]) as f64;
        radius(self.deals, sum, self.squared_leads as f64) / seats as f64
    }

    pub fn ms_per_move(&self) -> [f64; 2] {
        [0, 1].map(|it| 1e3 * self.time[it].as_secs_f64() / self.choices[it].max(1) as f64)
    }
}

/// Half the width of the 95% interval of a mean. One observation has none, and gives infinity.
fn radius(count: u64, sum: f64, squares: f64) -> f64 {
    let count = count as f64;
    let variance = (squares - sum * sum / count).max(f64::MIN_POSITIVE) / (count - 1.0);
    1.96 * (variance / count).sqrt()
}
