//! What a final score is worth to the seat that is thinking.

use crate::{MatchScoring, Seat, View};

/// What winning is worth, where taking every point is worth 1.
const RESULT_WEIGHT: f64 = 0.2;

/// Both seats' scores always add up to the same total, so the seat's own says everything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub seat: Seat,
    total: f64,
    /// The least scores that avoid defeat and that win the round.
    round: [f64; 2],
    /// The same for what is at stake. `None` if only the margin counts.
    stake: Option<[f64; 2]>,
}

impl Goal {
    pub fn new(view: &View) -> Goal {
        let (rules, seat) = (&view.rules, view.seat);
        let total = f64::from(rules.total_score());
        let quota = |seat| f64::from(rules.quota(seat, view.chooser));
        let round = [total + 1.0 - quota(seat.other()), quota(seat)];
        let stake = match view.standing {
            Some(standing) if rules.match_scoring == MatchScoring::TotalScore => {
                let behind =
                    f64::from(standing.scores[seat.other()]) - f64::from(standing.scores[seat]);
                let level = (total + behind) / 2.0;
                (standing.round == rules.rounds - 1).then(|| [level.ceil(), level.floor() + 1.0])
            }
            _ => Some(round),
        };
        Goal {
            seat,
            total,
            round,
            stake,
        }
    }

    /// 1 for winning the round, ½ for a draw and 0 for losing it.
    pub fn result(&self, score: u16) -> f64 {
        result(self.round, score)
    }

    /// What the expert maximises. The margin counts beside the result: it is the less noisy of
    /// the two, and it keeps play sensible once the result is settled.
    pub fn utility(&self, score: u16) -> f64 {
        let share = f64::from(score) / self.total;
        self.stake
            .map_or(share, |stake| share + RESULT_WEIGHT * result(stake, score))
    }
}

fn result([draw, win]: [f64; 2], score: u16) -> f64 {
    let score = f64::from(score);
    f64::from(u8::from(score >= draw) + u8::from(score >= win)) / 2.0
}
