use std::cell::{Cell, RefCell};

use baize_game::{Log, Seat};

use crate::{Advice, AnyMatch, Purpose, Thought, Wish};

/// The expert's move must raise the chance of winning the round by this much to be worth a mark.
/// That is several times the noise of the estimate.
const CLEARLY_BETTER: f32 = 0.15;
/// How many positions the review passes over in one poll.
const STRIDE: usize = 16;

/// A match laid out as a row of positions, with the expert's second opinion on one seat's moves.
///
/// Each round has a position before each of its moves, and one after the last.
pub struct Replay {
    game: Box<dyn AnyMatch>,
    steps: RefCell<Vec<ReplayStep>>,
    seat: Seat,
    /// The first step that the review has not looked at.
    reviewed: Cell<usize>,
    /// Taken out while it works, since the rules may run a script that calls back.
    review: Cell<Option<Review>>,
}

struct Review {
    /// The match at the step under review, unless the rules have gone wrong.
    cursor: Option<Box<dyn AnyMatch>>,
    thought: Option<Thought>,
}

/// One position of a [`Replay`].
#[derive(Clone, Debug, PartialEq)]
pub struct ReplayStep {
    /// Counted from 0.
    pub round: usize,
    /// The move made here and its seat, unless the round or the record ends here.
    pub played: Option<(Seat, String)>,
    /// What the expert would have done, if that was clearly better.
    pub better: Option<Better>,
}

/// A clearly better move, judged only by what the seat could know.
#[derive(Clone, Debug, PartialEq)]
pub struct Better {
    /// The expert's move.
    pub choice: String,
    /// The chance of winning the round after it, with a draw as half.
    pub chance: f32,
    /// The same after the move that was made.
    pub played_chance: f32,
}

impl Replay {
    /// Lays out a match, whose moves by `reviewed` are to be judged.
    pub fn new(game: Box<dyn AnyMatch>, reviewed: Seat) -> Replay {
        let rounds = game.log().rounds.iter().enumerate();
        let steps = rounds.flat_map(|(round, log)| {
            let moves = log.moves.iter().cloned().map(Some).chain([None]);
            moves.map(move |played| ReplayStep {
                round,
                played,
                better: None,
            })
        });
        Replay {
            steps: RefCell::new(steps.collect()),
            review: Cell::new(Some(Review {
                cursor: game.restarted().ok(),
                thought: None,
            })),
            game,
            seat: reviewed,
            reviewed: Cell::new(0),
        }
    }

    /// How many positions there are: at least one.
    pub fn step_count(&self) -> usize {
        self.steps.borrow().len()
    }

    /// One of them.
    pub fn step(&self, position: usize) -> Option<ReplayStep> {
        self.steps.borrow().get(position).cloned()
    }

    /// The whole match's log.
    pub fn log(&self) -> &Log {
        self.game.log()
    }

    /// The match as it stood at a position.
    pub fn match_at(&self, position: usize) -> Option<Box<dyn AnyMatch>> {
        self.step(position)?;
        let mut game = self.game.restarted().ok()?;
        game.follow(self.log(), position).ok()?;
        Some(game)
    }

    /// How many positions the review is done with.
    pub fn reviewed(&self) -> usize {
        self.reviewed.get()
    }

    /// Takes the review further without holding up the frame. Call it once a frame until
    /// [`Replay::reviewed`] has reached the end. A position where the rules go wrong gets no mark.
    pub fn poll(&self) {
        if let Some(mut review) = self.review.take() {
            self.take_further(&mut review);
            self.review.set(Some(review));
        }
    }

    fn take_further(&self, review: &mut Review) {
        if let Some(thought) = &mut review.thought {
            let Some(advice) = thought.poll() else {
                return;
            };
            self.steps.borrow_mut()[self.reviewed()].better = advice.ok().and_then(verdict);
            review.thought = None;
            return self.advance(review);
        }
        for _ in 0..STRIDE.min(self.step_count() - self.reviewed()) {
            review.thought = self.second_opinion(review);
            if review.thought.is_some() {
                return;
            }
            self.advance(review);
        }
    }

    fn advance(&self, review: &mut Review) {
        self.reviewed.update(|reviewed| reviewed + 1);
        (review.cursor).take_if(|game| game.follow(self.log(), 1).is_err());
    }

    /// `None` unless the seat under review had a choice here.
    fn second_opinion(&self, review: &Review) -> Option<Thought> {
        let (seat, played) = self.step(self.reviewed())?.played?;
        let had_choice =
            |game: &&dyn AnyMatch| seat == self.seat && game.legal_moves(seat).len() > 1;
        let game = review.cursor.as_deref().filter(had_choice)?;
        game.think(seat, &Wish::opinion(Purpose::Review(played), None))
    }
}

fn verdict(advice: Advice) -> Option<Better> {
    let (chance, played_chance) = (advice.chance?, advice.reviewed_chance?);
    let better = Better {
        choice: advice.choice,
        chance,
        played_chance,
    };
    (chance - played_chance >= CLEARLY_BETTER).then_some(better)
}

#[cfg(test)]
mod tests {
    use baize_game::Match as AnyGame;
    use baize_tricks::{Deal, Level, Match, Rules, TrickGame};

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

    fn replay_of(played: &Match) -> Replay {
        let game = AnyGame::replay(TrickGame(*played.rules()), &TrickGame::log(played), None);
        Replay::new(Box::new(game.unwrap()), Seat::FIRST)
    }

    fn marks(seed: u64, level: Level) -> Vec<ReplayStep> {
        let replay = replay_of(play(seed, level).last().unwrap());
        while replay.reviewed() < replay.step_count() {
            replay.poll();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        replay
            .steps
            .take()
            .into_iter()
            .filter(|step| step.better.is_some())
            .collect()
    }

    #[test]
    fn each_position_is_the_match_as_it_stood() {
        let history = play(1, Level::Random);
        let replay = replay_of(history.last().unwrap());
        let positions: Vec<Match> = (0..)
            .map_while(|position| replay.match_at(position))
            .map(|game| game as Box<dyn std::any::Any>)
            .map(|game| {
                game.downcast::<AnyGame<TrickGame>>()
                    .unwrap()
                    .state()
                    .clone()
            })
            .collect();
        assert_eq!(positions, history);
    }

    #[test]
    fn random_play_is_marked_and_the_experts_own_is_not() {
        assert_eq!(marks(1, Level::Expert), []);
        let random: Vec<ReplayStep> = (1..=2)
            .flat_map(|seed| marks(seed, Level::Random))
            .collect();
        assert!(!random.is_empty());
        for step in random {
            let (seat, played) = step.played.unwrap();
            assert!(seat == Seat::FIRST && played != step.better.unwrap().choice);
        }
    }
}
