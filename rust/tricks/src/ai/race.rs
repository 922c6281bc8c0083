//! Finds the best of several moves from noisy trials, dropping those that fall clearly behind.
//!
//! Every move still running is tried on the same deal, so two moves are compared by their
//! differences deal by deal, and the luck of the cards cancels.

use crate::bits::{bit, count, members};

/// The squared difference that two moves are assumed to have shown already, so that a few equal
/// trials prove nothing.
const NOISE: f64 = 0.02;
/// A difference in mean result too small to chase: a hundredth of a trick in Grid Trumps.
const NEGLIGIBLE: f64 = 0.0004;

#[derive(Clone, Debug)]
pub(super) struct Race {
    /// The indices of the moves still running.
    pub running: u64,
    pub trials: u32,
    /// Each move's head start, plus its results.
    totals: Vec<f64>,
    /// For each pair, the sum of the squared differences of their results.
    squares: Vec<f64>,
}

impl Race {
    /// Starts with a head start for each move, which its results soon outweigh.
    pub fn new(head_starts: Vec<f64>) -> Race {
        let moves = head_starts.len();
        Race {
            running: (1 << moves) - 1,
            trials: 0,
            totals: head_starts,
            squares: vec![0.0; moves * moves],
        }
    }

    /// Records one trial. `results` has a place for every move, running or not.
    pub fn record(&mut self, results: &[f64]) {
        self.trials += 1;
        for index in members(self.running).map(usize::from) {
            self.totals[index] += results[index];
            let row = self.squares[index * results.len()..]
                .iter_mut()
                .zip(results);
            row.for_each(|(square, other)| {
                *square += (results[index] - other) * (results[index] - other)
            });
        }
    }

    /// The running move with the best total. A tie goes to the later one.
    pub fn leader(&self) -> usize {
        let running = members(self.running).map(usize::from);
        running
            .max_by(|&a, &b| self.totals[a].total_cmp(&self.totals[b]))
            .unwrap_or(0)
    }

    pub fn is_decided(&self) -> bool {
        count(self.running) <= 1
    }

    /// Drops each move, except those `kept`, that is `margin` standard errors short of beating the
    /// leader by enough to matter.
    pub fn thin(&mut self, margin: f64, kept: u64) {
        let leader = self.leader();
        for index in members(self.running & !kept & !(1 << leader)) {
            let gap = self.totals[leader] - self.totals[usize::from(index)];
            let squares = self.squares[leader * self.totals.len() + usize::from(index)];
            if gap + NEGLIGIBLE * f64::from(self.trials) > margin * (squares + NOISE).sqrt() {
                self.running ^= bit(index);
            }
        }
    }
}
