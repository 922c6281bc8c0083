use baize_tricks::{Decision, Match, Move, Seat, Thinker};

use crate::Pondering;

/// The expert's move must raise the chance of winning the round by this much to be worth a mark.
/// That is several times the noise of the estimate.
const CLEARLY_BETTER: f32 = 0.15;

/// A match laid out as a row of positions, with the expert's second opinion on one seat's moves.
///
/// Each round has a position before each of its moves, and one after the last.
#[derive(Debug)]
pub struct Replay {
    game: Match,
    steps: Vec<Step>,
    /// The seat under review, and the first step that has not been looked at.
    review: (Seat, usize),
    pondering: Option<Pondering>,
}

/// One position of a [`Replay`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Counted from 0.
    pub round: usize,
    /// The moves already made in this round.
    pub moves_made: usize,
    /// The move made here and its seat, unless the round or the record ends here.
    pub played: Option<(Seat, Move)>,
    /// What the expert would have done, if that was clearly better.
    pub better: Option<Better>,
}

/// A clearly better move, judged only by what the seat could know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Better {
    /// The expert's move.
    pub choice: Move,
    /// The chance of winning the round after it, with a draw as half.
    pub chance: f32,
    /// The same after the move that was made.
    pub played_chance: f32,
}

impl Replay {
    /// Lays out a match, whose moves by `reviewed` are to be judged.
    pub fn new(game: Match, reviewed: Seat) -> Replay {
        let mut steps = Vec::new();
        for (round, whole) in game.rounds().iter().enumerate() {
            let mut so_far = whole.restarted();
            for (moves_made, choice) in whole.moves().map(Some).chain([None]).enumerate() {
                let played = so_far.to_move().zip(choice);
                steps.push(Step {
                    round,
                    moves_made,
                    played,
                    better: None,
                });
                choice.inspect(|&choice| so_far.play_unchecked(choice));
            }
        }
        Replay {
            game,
            steps,
            review: (reviewed, 0),
            pondering: None,
        }
    }

    /// Every position in order. There is at least one.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The match as it stood at a position.
    pub fn match_at(&self, position: usize) -> Option<Match> {
        let rounds = self.game.rounds();
        let mut game = Match::new(self.game.rules(), rounds[0].deal()).ok()?;
        for step in self.steps.get(..=position)?.split_last()?.1 {
            match step.played {
                Some((_, choice)) => drop(game.play(choice).ok()?),
                None => game.next_round(rounds[step.round + 1].deal()).ok()?,
            }
        }
        Some(game)
    }

    /// How many positions the review is done with.
    pub fn reviewed(&self) -> usize {
        self.review.1
    }

    /// Takes the review further without holding up the frame. Call it once a frame until
    /// [`Replay::reviewed`] has reached the end.
    pub fn poll(&mut self) {
        if let Some(pondering) = &mut self.pondering {
            let Some(decision) = pondering.poll() else {
                return;
            };
            self.steps[self.review.1].better = verdict(decision);
            self.pondering = None;
            self.review.1 += 1;
        }
        while self.review.1 < self.steps.len() {
            if let Some(thinker) = self.thinker(self.review.1) {
                self.pondering = Some(Pondering::threaded(thinker));
                return;
            }
            self.review.1 += 1;
        }
    }

    /// `None` unless the seat under review had a choice here.
    fn thinker(&self, position: usize) -> Option<Thinker> {
        let step = self.steps[position];
        let (seat, played) = step.played.filter(|&(seat, _)| seat == self.review.0)?;
        let whole = &self.game.rounds()[step.round];
        let mut round = whole.restarted();
        whole
            .moves()
            .take(step.moves_made)
            .for_each(|choice| round.play_unchecked(choice));
        // A round on its own, so that the expert plays for the chance that is reported.
        let view = round.view(seat);
        (view.legal_moves().len() > 1).then(|| Thinker::review(&view, played, 0))?
    }
}

fn verdict(decision: Decision) -> Option<Better> {
    let (chance, played_chance) = (decision.chance?, decision.reviewed_chance?);
    let better = Better {
        choice: decision.choice,
        chance,
        played_chance,
    };
    (chance - played_chance >= CLEARLY_BETTER).then_some(better)
}

#[cfg(test)]
mod tests {
    use baize_tricks::{Deal, Level, Rules};

    use super::*;

    /// Two short rounds, and the match before each step.
    fn play(seed: u64, level: Level) -> Vec<Match> {
        let rules = Rules::preset("saat-aath").unwrap();
        let mut game = Match::new(&rules, Deal::from_seed(&rules, seed)).unwrap();
        let mut history = vec![game.clone()];
        while !game.is_over() {
            match game.round().to_move() {
                Some(seat) => {
                    let level = [level, Level::Classic][seat];
                    game.play(level.choose(&game.view(seat), 1).unwrap())
                        .unwrap();
                }
                None => game.next_round(Deal::from_seed(&rules, !seed)).unwrap(),
            }
            history.push(game.clone());
        }
        history
    }

    fn marks(seed: u64, level: Level) -> Vec<Step> {
        let mut replay = Replay::new(play(seed, level).pop().unwrap(), Seat::Zero);
        while replay.reviewed() < replay.steps().len() {
            replay.poll();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        replay
            .steps
            .into_iter()
            .filter(|step| step.better.is_some())
            .collect()
    }

    #[test]
    fn each_position_is_the_match_as_it_stood() {
        let history = play(1, Level::Random);
        let replay = Replay::new(history.last().unwrap().clone(), Seat::Zero);
        let positions: Vec<Match> = (0..)
            .map_while(|position| replay.match_at(position))
            .collect();
        assert_eq!(positions, history);
    }

    #[test]
    fn random_play_is_marked_and_the_experts_own_is_not() {
        assert_eq!(marks(1, Level::Expert), []);
        let random: Vec<Step> = (1..=2)
            .flat_map(|seed| marks(seed, Level::Random))
            .collect();
        assert!(!random.is_empty());
        for step in random {
            let (seat, played) = step.played.unwrap();
            assert!(seat == Seat::Zero && played != step.better.unwrap().choice);
        }
    }
}
