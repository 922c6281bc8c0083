use serde::{Deserialize, Serialize};

use crate::{Outcome, Seat, Seats};

/// Who plays, for how long, and who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// From 1 to 8.
    pub seats: usize,
    /// How many teams there are, or 0 if each seat plays for itself. Seat `n` is in team
    /// `n % teams`, and a team's score is the sum of its seats'.
    pub teams: usize,
    /// Whether each partner's points are the whole team's, and so are not added together.
    pub partners_share_score: bool,
    /// The length of a match that has no target.
    pub rounds: usize,
    /// The match ends after the round in which a side reaches this total.
    pub target: Option<i64>,
    /// Whether the lowest total wins, and not the highest.
    pub lowest_wins: bool,
}

impl Terms {
    /// One round, with each seat for itself and the highest score winning.
    pub const fn new(seats: usize) -> Terms {
        Terms {
            seats,
            teams: 0,
            partners_share_score: false,
            rounds: 1,
            target: None,
            lowest_wins: false,
        }
    }

    /// How many teams or single seats compete.
    pub fn sides(&self) -> usize {
        match self.teams {
            0 => self.seats,
            teams => teams.min(self.seats),
        }
    }

    /// A seat and its partners.
    pub fn side_of(&self, seat: Seat) -> Seats {
        let sides = self.sides().max(1);
        let seats = Seats::first(self.seats).iter();
        seats
            .filter(|other| other.index() % sides == seat.index() % sides)
            .collect()
    }

    /// Each side's sum of its seats' numbers, negated if the lowest wins.
    pub(crate) fn merits(&self, by_seat: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut merits = vec![0.0; self.sides()];
        let sign = if self.lowest_wins { -1.0 } else { 1.0 };
        let counted = match self.partners_share_score {
            true => self.sides(),
            false => self.seats,
        };
        for (seat, number) in by_seat.into_iter().enumerate().take(counted) {
            merits[seat % self.sides()] += sign * number;
        }
        merits
    }

    /// The seats of the best sides. A side that plays alone wins by a total above 0, or by one of
    /// at most 0 if the lowest wins.
    pub(crate) fn best(&self, merits: &[f64]) -> Seats {
        let top = merits.iter().copied().fold(f64::MIN, f64::max);
        let beaten = merits.len() == 1 && (top < 0.0 || (top == 0.0 && !self.lowest_wins));
        let seats = Seats::first(self.seats).iter();
        seats
            .filter(|seat| !beaten && merits[seat.index() % merits.len()] == top)
            .collect()
    }

    /// The seats of the best sides, at these totals by seat.
    pub fn leaders(&self, totals: &[i64]) -> Seats {
        self.best(&self.merits(totals.iter().map(|&total| total as f64)))
    }

    /// A seat's share of a win: 1 if its side alone won, and less if several sides tied.
    pub fn win_share(&self, winners: Seats, seat: Seat) -> f64 {
        let sides = winners.among(Seats::first(self.sides())).len();
        match winners.contains(seat) {
            true => 1.0 / sides.max(1) as f64,
            false => 0.0,
        }
    }

    /// How a match stands once the round that began at `before` has ended so.
    pub(crate) fn settle(&self, before: &Standing, outcome: &Outcome) -> Standing {
        let totals = before.totals.iter().zip(outcome.points);
        let totals: Vec<i64> = totals.map(|(all, new)| all.saturating_add(new)).collect();
        let merits = self.merits(totals.iter().map(|&total| total as f64));
        let sign = if self.lowest_wins { -1.0 } else { 1.0 };
        let over = outcome.ends_match
            || match self.target {
                Some(target) => merits.iter().any(|merit| sign * merit >= target as f64),
                None => before.round + 1 >= self.rounds,
            };
        Standing {
            round: before.round,
            winners: if over {
                self.best(&merits)
            } else {
                Seats::NONE
            },
            totals,
            over,
        }
    }
}

/// How a match stands. Every seat may know all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The round on the table, counted from 0.
    pub round: usize,
    /// Each seat's points over the finished rounds.
    pub totals: Vec<i64>,
    /// Whether the match is over.
    pub over: bool,
    /// The seats that won or tied for the win, once it is over.
    pub winners: Seats,
}
