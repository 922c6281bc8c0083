use std::ops::RangeInclusive;

use serde::Serialize;

/// What self-play says of some rules. A [`Rater`](crate::Rater) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The first seat's score when both seats are the classic AI. A win is 1 and a draw is ½.
    pub first_seat: Estimate,
    /// The same when both seats play the expert's first instinct, with no search.
    pub first_seat_skilled: Estimate,
    /// The share of rounds drawn, by whichever of those two pairs draws more.
    pub draws: Estimate,
    /// The share of turns with more than one legal move, between classic AIs.
    pub choice: Estimate,
    /// The score of the expert, on a small budget, against random play.
    pub skill: Estimate,
}

/// A share from 0 to 1, measured over some rounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the rounds.
    pub value: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// How many rounds were played.
    pub rounds: u32,
}

/// One line of a [`Rating`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// What was measured, in English.
    pub label: &'static str,
    /// The measurement.
    pub estimate: Estimate,
    /// Where a good game has it.
    pub target: RangeInclusive<f64>,
}

impl Rating {
    /// Each measurement with its target.
    pub fn figures(&self) -> Vec<Figure> {
        self.figure_array().into()
    }

    pub(super) fn figure_array(&self) -> [Figure; 5] {
        [
            ("first seat, classic AIs", self.first_seat, 0.45..=0.55),
            (
                "first seat, skilled AIs",
                self.first_seat_skilled,
                0.45..=0.55,
            ),
            ("rounds drawn", self.draws, 0.0..=0.25),
            ("turns with a choice", self.choice, 0.5..=1.0),
            ("search against random", self.skill, 0.7..=1.0),
        ]
        .map(|(label, estimate, target)| Figure {
            label,
            estimate,
            target,
        })
    }

    /// Whether every figure meets its target.
    pub fn is_good(&self) -> bool {
        self.figures().iter().all(Figure::is_met)
    }
}

impl Figure {
    /// Whether the measured value meets the target.
    pub fn is_met(&self) -> bool {
        self.target.contains(&self.estimate.value)
    }

    /// Whether it would still be met with the value `margins` margins further either way.
    pub(super) fn is_met_by(&self, margins: f64) -> bool {
        let Estimate { value, margin, .. } = self.estimate;
        [value - margins * margin, value + margins * margin]
            .iter()
            .all(|edge| self.target.contains(&edge.clamp(0.0, 1.0)))
    }
}

/// Running totals of one share a round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub rounds: u32,
    sum: f64,
    squares: f64,
}

impl Tally {
    pub fn add(&mut self, share: f64) {
        self.rounds += 1;
        self.sum += share;
        self.squares += share * share;
    }

    /// A made-up 0 and 1 join the spread, so that a one-sided run cannot claim certainty.
    pub fn estimate(&self) -> Estimate {
        let (count, sum, squares) = (
            f64::from(self.rounds) + 2.0,
            self.sum + 1.0,
            self.squares + 1.0,
        );
        let variance = (squares - sum * sum / count) / (count - 1.0);
        Estimate {
            value: self.sum / f64::from(self.rounds.max(1)),
            margin: 1.96 * (variance / count).sqrt(),
            rounds: self.rounds,
        }
    }
}
