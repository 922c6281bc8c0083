//! What a finished round is worth to a seat: mostly its side's chance of winning the match.

use baize_game::{Standing, Terms};

use super::{Bot, exp};
use crate::tricks::BySeat;

/// What a lead of one [`Bot::SPREAD`] is worth beside the match, so that a seat plays on properly
/// when that is all but decided.
const PRIDE: f32 = 0.025;
/// Where there is no match to go by, it is taken to have so many rounds to come.
const LONG: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Goal {
    terms: Terms,
    totals: BySeat<f32>,
    /// How many rounds follow this one, if the match has no target.
    rounds_left: usize,
    losing_score: Option<i64>,
    side: usize,
}

/// How a round came out for a seat.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub worth: f32,
    /// Its side's share of winning the round.
    pub win: f32,
}

/// A side's points less the others' average, with higher as better and what it has stored up.
pub fn margin<B: Bot>(round: &B, terms: &Terms, seat: usize) -> f32 {
    let (scores, sign) = (round.scores(), sign(terms));
    let merit = |side: usize| sign * scores[side] as f32 - round.burden(side, LONG);
    lead(merit, seat % terms.sides(), terms.sides())
}

fn sign(terms: &Terms) -> f32 {
    if terms.lowest_wins { -1.0 } else { 1.0 }
}

fn lead(merit: impl Fn(usize) -> f32, side: usize, sides: usize) -> f32 {
    let others = (0..sides).filter(|&other| other != side).map(&merit);
    merit(side) - others.sum::<f32>() / (sides - 1) as f32
}

/// A side's chance, where each `scale` of lead makes it `e` times as likely as another.
fn share(merits: &[f32], side: usize, scale: f32) -> f32 {
    let top = merits.iter().copied().fold(f32::MIN, f32::max);
    let weight = |merit: &f32| exp((merit - top) / scale);
    weight(&merits[side]) / merits.iter().map(weight).sum::<f32>()
}

impl Goal {
    pub fn new(terms: Terms, standing: &Standing, losing_score: Option<i64>, seat: usize) -> Goal {
        let total = |seat| standing.totals.get(seat).map_or(0.0, |&total| total as f32);
        Goal {
            totals: std::array::from_fn(total),
            rounds_left: terms.rounds.saturating_sub(standing.round + 1),
            losing_score,
            side: seat % terms.sides(),
            terms,
        }
    }

    pub fn judge<B: Bot>(&self, round: &B) -> Verdict {
        const SURE: f32 = 1e-3;
        let (scores, sign, sides) = (round.scores(), sign(&self.terms), self.terms.sides());
        let totals: BySeat<f32> =
            std::array::from_fn(|side| self.totals[side] + scores[side] as f32);
        let rounds = self.rounds_after::<B>(&totals[..sides]);
        let (mut merits, mut gains) = (BySeat::default(), BySeat::default());
        for side in 0..sides {
            let burden = round.burden(side, rounds);
            merits[side] = sign * totals[side] - burden;
            gains[side] = sign * scores[side] as f32;
        }
        let scale = (0.6 * B::SPREAD * rounds.sqrt()).max(SURE);
        let gain = |side: usize| merits[side] - sign * self.totals[side];
        Verdict {
            worth: share(&merits[..sides], self.side, scale)
                + PRIDE * lead(gain, self.side, sides) / B::SPREAD,
            win: share(&gains[..sides], self.side, SURE),
        }
    }

    /// About how many rounds the match has left at these totals.
    fn rounds_after<B: Bot>(&self, totals: &[f32]) -> f32 {
        let Some(target) = self.terms.target else {
            return self.rounds_left as f32;
        };
        let gap = target as f32 - totals.iter().copied().fold(f32::MIN, f32::max);
        let has_lost = |&total: &f32| self.losing_score.is_some_and(|low| total <= low as f32);
        match gap <= 0.0 || totals.iter().any(has_lost) {
            true => 0.0,
            false => 0.7 + gap / B::PACE,
        }
    }
}
