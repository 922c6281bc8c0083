//! The AI that stands in for a player, and the match that a guest finishes without its host.

use baize_tricks::{Deal, Level, Move, Round, Seat, Standing, View};
use rand::RngCore;

use crate::Entropy;

/// The stand-in's move. The counter decides at once, so a referee never stalls.
pub(crate) fn choose(view: &View) -> Option<Move> {
    Level::Counter.choose(view, 0)
}

/// A guest never had the deal, so the cards that it has not seen are dealt afresh, in a way that
/// fits all that it has. Of the earlier rounds it needs only the totals.
#[derive(Debug)]
pub(crate) struct Solo {
    round: Round,
    standing: Standing,
}

impl Solo {
    pub fn from_view(view: &View, entropy: &mut Entropy) -> Option<Solo> {
        Some(Solo {
            round: view.sample_round(entropy.next_u64())?,
            standing: view.standing?,
        })
    }

    pub fn view(&self, seat: Seat) -> View {
        let mut view = self.round.view(seat);
        view.standing = Some(self.standing);
        view
    }

    pub fn to_move(&self) -> Option<Seat> {
        self.round.to_move()
    }

    /// Whether the move was legal.
    pub fn play(&mut self, seat: Seat, choice: Move) -> bool {
        let Solo { round, standing } = self;
        let played = round.to_move() == Some(seat) && round.play(choice).is_ok();
        if played && round.is_over() {
            standing.over = standing.round + 1 == round.rules().rounds;
            standing.add_totals(round);
        }
        played
    }

    /// Deals the next round, or the first of a rematch.
    pub fn deal(&mut self, entropy: &mut Entropy) {
        match self.standing.over {
            true => self.standing = Standing::default(),
            false => self.standing.round += 1,
        }
        let rules = *self.round.rules();
        let chooser = Seat::ALL[usize::from(self.standing.round % 2)];
        let deal = Deal::shuffled(&rules, || entropy.next_u64());
        if let Ok(round) = Round::new(&rules, deal, chooser) {
            self.round = round;
        }
    }
}
