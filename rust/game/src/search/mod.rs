//! A bot for any game.
//!
//! It samples a table that fits what its seat knows, tries each candidate move on that same sample
//! with the same luck, and plays on to the end of the round. As the budget runs down it drops the
//! worse half of the candidates. A selection is built up a card at a time. Where the game has a
//! policy, its move stands unless another does clearly better.

mod picker;
mod playout;
mod race;

use std::time::{Duration, Instant};

use self::picker::Picker;
use self::playout::Playout;
use self::race::{Candidate, Race};
use crate::{Chance, Fault, Game, Match, Move, Offer, Seat, Standing};

/// The share of the budget that goes to choosing, when a chance of winning is wanted too.
const CHOOSING: f64 = 0.7;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Random,
    /// The move that [`Game::score_move`] likes best, or else any.
    Classic,
    /// A search with an eighth of the budget.
    Counter,
    /// A search with all of it.
    Expert,
}

/// How long a search may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// A count of calls to the rules. The same count gives the same move on any machine.
    pub work: u64,
    /// A cap on the time spent thinking. A search that comes near it is not repeatable.
    pub time: Option<Duration>,
}

impl Budget {
    /// This much work, with no cap on the time.
    pub const fn new(work: u64) -> Budget {
        Budget { work, time: None }
    }

    /// The same work, with a cap on the time.
    #[must_use]
    pub const fn with_time(mut self, cap: Duration) -> Budget {
        self.time = Some(cap);
        self
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::new(50_000)
    }
}

/// A bot's move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The name of a legal move.
    pub choice: String,
    /// From [`Search::hint`] and [`Search::review`]: how often the seat's side won the round in the
    /// trials after this move, from 0 to 1, with a tie shared.
    pub chance: Option<f32>,
    /// From [`Search::review`]: the same after the move under review, on the same samples.
    pub reviewed_chance: Option<f32>,
}

/// One move being thought about.
///
/// However the thinking is sliced, the same knowledge, seed and work give the same decision.
#[derive(Clone)]
pub struct Search<G: Game> {
    question: Question<G>,
    level: Level,
    /// Whether a chance is wanted, and the move to weigh against the best.
    estimate: Option<Option<Move>>,
    budget: Budget,
    work: u64,
    time: Duration,
    chance: Chance,
    /// The move that the game's policy likes best, once a search has asked.
    favourite: Option<Move>,
    stage: Stage<G>,
}

/// The position to decide.
#[derive(Clone)]
struct Question<G: Game> {
    game: G,
    /// Only [`Question::sample`] and the names of the seat's own moves read it.
    secret: G::State,
    seat: Seat,
    offers: Vec<Offer>,
    standing: Standing,
}

impl<G: Game> Question<G> {
    fn sample(&self, chance: &mut Chance) -> G::State {
        self.game.sample(&self.secret, self.seat, chance)
    }
}

#[derive(Clone)]
enum Stage<G: Game> {
    Starting,
    /// Asks the game's policy, on one sample.
    Picking(G::State, Picker),
    Choosing(Race<G>),
    /// Tries the chosen move afresh, since the winner of a race was also lucky in it.
    Estimating(Race<G>),
    Decided(Decision),
}

impl<G: Game> Search<G> {
    /// Starts on a seat's move, or gives `None` if it has none. One seed may serve a whole match.
    pub fn new(position: &Match<G>, seat: Seat, level: Level, seed: u64) -> Option<Search<G>> {
        let (game, state) = (position.game().clone(), position.state().clone());
        let seed = position.bot_seed(seed);
        let offers = position.offers(seat).to_vec();
        Search::at(game, state, position.standing(), seat, offers, level, seed)
    }

    /// The same for a position that has been taken out of its match, as for another thread.
    #[doc(hidden)]
    pub fn at(
        game: G,
        secret: G::State,
        standing: Standing,
        seat: Seat,
        offers: Vec<Offer>,
        level: Level,
        seed: u64,
    ) -> Option<Search<G>> {
        (!offers.is_empty()).then(|| Search {
            question: Question {
                game,
                secret,
                seat,
                offers,
                standing,
            },
            level,
            estimate: None,
            budget: Budget::default(),
            work: 0,
            time: Duration::ZERO,
            chance: Chance::seeded(seed),
            favourite: None,
            stage: Stage::Starting,
        })
    }

    /// Replaces the default budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Search<G> {
        Search { budget, ..self }
    }

    /// Also estimates the chance of winning, even if the move is forced.
    #[must_use]
    pub fn hint(mut self) -> Search<G> {
        self.estimate = Some(None);
        self
    }

    /// Like [`Search::hint`], and also weighs the legal move `played` against the best.
    #[must_use]
    pub fn review(mut self, played: Move) -> Search<G> {
        self.estimate = Some(Some(played));
        self
    }

    /// Thinks for at most `slice`, or for one call to rules that are slower than that. Gives the
    /// decision once there is one.
    pub fn think(&mut self, slice: Duration) -> Result<Option<Decision>, Fault> {
        let (started, before) = (Instant::now(), self.time);
        let (mut spent, mut longest) = (Duration::ZERO, Duration::ZERO);
        loop {
            let decision = self.step()?;
            let now = started.elapsed();
            longest = longest.max(now - spent);
            (spent, self.time) = (now, before + now);
            if decision.is_some() || spent + longest > slice {
                return Ok(decision);
            }
        }
    }

    /// Thinks to the end.
    pub fn finish(mut self) -> Result<Decision, Fault> {
        loop {
            if let Some(decision) = self.think(Duration::from_secs(1))? {
                return Ok(decision);
            }
        }
    }

    /// How much of the budget has gone: 1 is all of it.
    fn progress(&self) -> f64 {
        let share = if self.level == Level::Counter {
            8.0
        } else {
            1.0
        };
        let by_work = self.work as f64 / self.budget.work.max(1) as f64;
        // The cap has no say during its first half, so that a search well inside it is repeatable.
        let by_time = |cap| 2.0 * self.time.div_duration_f64(cap) - 1.0;
        (share * by_work).max(self.budget.time.map_or(0.0, by_time))
    }

    /// Calls the rules at most once.
    pub(crate) fn step(&mut self) -> Result<Option<Decision>, Fault> {
        let progress = self.progress();
        let (question, chance) = (&self.question, &mut self.chance);
        self.work += 1;
        self.stage = match &mut self.stage {
            Stage::Decided(decision) => return Ok(Some(decision.clone())),
            Stage::Starting => self.start(),
            Stage::Picking(sample, picker) => {
                match picker.step(&question.game, sample, question.seat)? {
                    Some(choice) if self.level == Level::Classic => self.chosen(choice),
                    Some(choice) => {
                        self.favourite = Some(choice);
                        self.first_race()
                    }
                    None => return Ok(None),
                }
            }
            Stage::Choosing(race) | Stage::Estimating(race) if !race.is_over() => {
                race.step(question, progress, chance)?;
                return Ok(None);
            }
            Stage::Choosing(race) => match race.winner() {
                Candidate::Whole(choice) => self.chosen(choice),
                Candidate::Part(selection, picked) => {
                    self.race(Candidate::extensions(&selection, &picked))
                }
            },
            Stage::Estimating(race) => {
                let (choice, chances) = (race.first_move(chance), race.chances());
                let reviewed = chances.last().filter(|_| self.estimate != Some(None));
                self.decided(&choice, chances.first().copied(), reviewed.copied())
            }
        };
        Ok(None)
    }

    fn start(&mut self) -> Stage<G> {
        let offers = &self.question.offers;
        match self.level {
            Level::Random => {
                let offer = offers[self.chance.index(offers.len())].clone();
                let choice = offer.any_move(&mut self.chance);
                self.chosen(choice)
            }
            _ if self.level == Level::Classic || self.question.game.has_policy() => {
                let picker = Picker::new(offers, 200, &mut self.chance);
                Stage::Picking(self.question.sample(&mut self.chance), picker)
            }
            _ => self.first_race(),
        }
    }

    fn first_race(&mut self) -> Stage<G> {
        self.race(
            self.question
                .offers
                .iter()
                .flat_map(Candidate::of)
                .collect(),
        )
    }

    fn race(&mut self, mut candidates: Vec<Candidate>) -> Stage<G> {
        // If the budget ends before all have been tried, the rules' order must not decide which.
        self.chance.shuffle(&mut candidates);
        let end = if self.estimate.is_some() {
            CHOOSING
        } else {
            1.0
        };
        let races = candidates.iter().map(Candidate::races_left).max();
        let from = self.progress();
        let until = from + (end - from) / races.unwrap_or(1) as f64;
        Stage::Choosing(Race::choosing(
            candidates,
            self.favourite.as_ref(),
            from..until,
        ))
    }

    fn chosen(&self, choice: Move) -> Stage<G> {
        let Some(reviewed) = &self.estimate else {
            return self.decided(&choice, None, None);
        };
        let reviewed = reviewed.clone().filter(|played| *played != choice);
        let moves = [choice].into_iter().chain(reviewed);
        let from = self.progress();
        let span = from..from + 1.0 - CHOOSING;
        Stage::Estimating(Race::estimating(moves.map(Candidate::Whole), span))
    }

    fn decided(&self, choice: &Move, chance: Option<f32>, reviewed: Option<f32>) -> Stage<G> {
        let question = &self.question;
        Stage::Decided(Decision {
            choice: (question.game).move_name(&question.secret, &question.offers, choice),
            chance,
            reviewed_chance: reviewed,
        })
    }
}
