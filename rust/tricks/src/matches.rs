use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Deal, DealError, Event, IllegalMove, MatchScoring, Move, Round, Rules, Seat, View};

/// Several rounds with a running score. Seat 0 chooses first, and the chooser then alternates.
///
/// The caller supplies each deal, so that it can come from a seed, a record or the system's
/// entropy. A finished round stays on the table until [`Match::next_round`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// Never empty.
    rounds: Vec<Round>,
}

/// How a match stands. Both seats may know all of it. The default is a match that has just begun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The round on the table, counted from 0.
    pub round: u8,
    /// Each seat's total score or rounds won, whichever decides the match, over finished rounds.
    pub scores: [u32; 2],
    /// Each seat's tricks over finished rounds.
    pub tricks: [u32; 2],
    /// Whether the last round is over.
    pub over: bool,
}

impl Standing {
    /// The seat that is ahead. `None` in a finished match is a draw.
    pub fn leader(&self) -> Option<Seat> {
        match self.scores[0].cmp(&self.scores[1]) {
            Ordering::Greater => Some(Seat::Zero),
            Ordering::Less => Some(Seat::One),
            Ordering::Equal => None,
        }
    }

    /// Adds a finished round to the scores and the tricks.
    #[doc(hidden)]
    pub fn add_totals(&mut self, round: &Round) {
        for seat in Seat::ALL {
            self.tricks[seat] += u32::from(round.tricks()[seat]);
            self.scores[seat] += match round.rules().match_scoring {
                MatchScoring::TotalScore => u32::from(round.scores()[seat]),
                MatchScoring::RoundsWon => u32::from(round.winner() == Some(seat)),
            };
        }
    }
}

impl Match {
    /// Starts a match with the deal of its first round.
    pub fn new(rules: &Rules, deal: Deal) -> Result<Match, DealError> {
        Ok(Match {
            rounds: vec![Round::new(rules, deal, Seat::Zero)?],
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.round().rules()
    }

    /// The round on the table.
    pub fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    /// Every round so far, ending with the one on the table.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether the last round is over.
    pub fn is_over(&self) -> bool {
        self.round().is_over() && self.rounds.len() == usize::from(self.rules().rounds)
    }

    /// The totals over the finished rounds.
    pub fn standing(&self) -> Standing {
        let mut standing = Standing {
            round: self.rounds.len() as u8 - 1,
            over: self.is_over(),
            ..Standing::default()
        };
        for round in self.rounds.iter().filter(|round| round.is_over()) {
            standing.add_totals(round);
        }
        standing
    }

    /// All that `seat` may know, with the standing.
    pub fn view(&self, seat: Seat) -> View {
        View {
            standing: Some(self.standing()),
            ..self.round().view(seat)
        }
    }

    /// Makes a move for the seat to move and says what happened, or refuses it and changes nothing.
    pub fn play(&mut self, choice: Move) -> Result<Vec<Event>, IllegalMove> {
        let last = self.rounds.len() - 1;
        let mut events = self.rounds[last].play(choice)?;
        if self.is_over() {
            let standing = self.standing();
            events.push(Event::MatchOver {
                scores: standing.scores,
                winner: standing.leader(),
            });
        }
        Ok(events)
    }

    /// Like [`Match::play`], but refuses the move unless `seat` is to move.
    pub fn play_as(&mut self, seat: Seat, choice: Move) -> Result<Vec<Event>, IllegalMove> {
        if self.round().to_move() == Some(seat.other()) {
            return Err(IllegalMove::NotYourTurn);
        }
        self.play(choice)
    }

    /// Deals the next round, once the one on the table is over.
    pub fn next_round(&mut self, deal: Deal) -> Result<(), DealError> {
        if self.is_over() {
            return Err(DealError::MatchOver);
        }
        if !self.round().is_over() {
            return Err(DealError::RoundNotOver);
        }
        self.rounds.push(Round::new(
            self.rules(),
            deal,
            self.round().chooser().other(),
        )?);
        Ok(())
    }

    /// The same match with another round on the table.
    pub(crate) fn with_round(&self, round: Round) -> Match {
        let earlier = &self.rounds[..self.rounds.len() - 1];
        Match {
            rounds: [earlier, &[round]].concat(),
        }
    }

    /// Takes back the last move of the round on the table, and returns it with the seat that made
    /// it. `None` if that round has had no move.
    pub fn undo(&mut self) -> Option<(Seat, Move)> {
        let round = self.rounds.last_mut()?;
        let mut moves: Vec<Move> = round.moves().collect();
        let undone = moves.pop()?;
        *round = round.restarted();
        moves
            .into_iter()
            .for_each(|choice| round.play_unchecked(choice));
        Some((round.to_move()?, undone))
    }
}
