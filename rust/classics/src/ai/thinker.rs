//! One move being thought about, at any level.

use baize_game::{Chance, Game, Level, Match, Seat};

use super::Bot;
use super::baseline::Baseline;
use super::dealer::{Dealer, Heard};
use super::expert::{Expert, instinct};
use super::eye::Eye;
use super::goal::Goal;
use crate::game::{Variant, each_game, notation};
use crate::{Choices, Classic};

/// An AI's move.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The name of a legal move. A pass has all the cards that are still to be chosen.
    pub choice: String,
    /// After [`Thinker::hint`] and [`Thinker::review`]: how often the seat's side won the round in
    /// the trials after this move, with a tie shared.
    pub chance: Option<f32>,
    /// After [`Thinker::review`]: the same for the move under review, on the same deals.
    pub reviewed_chance: Option<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub plan: Choices,
    pub chance: Option<f32>,
    pub reviewed_chance: Option<f32>,
}

impl From<Choices> for Answer {
    fn from(plan: Choices) -> Answer {
        Answer {
            plan,
            chance: None,
            reviewed_chance: None,
        }
    }
}

/// A way of choosing, done a little at a time.
pub(super) trait Mind: Send {
    fn step(&mut self) -> Option<Answer>;
    fn work(&self) -> u64;
}

impl Mind for Answer {
    fn step(&mut self) -> Option<Answer> {
        Some(*self)
    }

    fn work(&self) -> u64 {
        0
    }
}

/// All that an AI is given: a sample of what its seat knows, and the choices that everyone saw.
#[derive(Clone)]
struct Question {
    round: Variant,
    past: Vec<Heard<Variant>>,
    seat: usize,
    goal: Goal,
    terms: baize_game::Terms,
    chance: Chance,
    /// `None` is the baseline.
    level: Option<Level>,
    budget: u64,
    estimate: Option<Option<Choices>>,
}

/// Chooses one move for one seat, from what that seat knows alone.
///
/// However the thinking is sliced, the same knowledge, seed and budget give the same decision on any
/// machine.
pub struct Thinker {
    question: Question,
    mind: Option<Box<dyn Mind>>,
}

/// A copy starts afresh.
impl Clone for Thinker {
    fn clone(&self) -> Thinker {
        let question = self.question.clone();
        Thinker {
            question,
            mind: None,
        }
    }
}

impl Thinker {
    /// The usual budget, in units of about one card weighed by the policy.
    pub const BUDGET: u64 = 1_500_000;
    /// So much work takes a millisecond or two.
    pub const SLICE: u64 = 40_000;

    /// Starts on a seat's move, or gives `None` if it has none. One seed may serve a whole match.
    pub fn new(position: &Match<Classic>, seat: Seat, level: Level, seed: u64) -> Option<Thinker> {
        position.offers(seat).first()?;
        let (game, state) = (position.game(), position.state());
        let mut chance = Chance::seeded(position.bot_seed(seed));
        let question = Question {
            round: state.sample_round(seat, &mut chance),
            past: state.heard().to_vec(),
            seat: seat.index(),
            goal: Goal::new(
                game.terms(),
                &position.standing(),
                game.losing_score(),
                seat.index(),
            ),
            terms: game.terms(),
            chance,
            level: Some(level),
            budget: Thinker::BUDGET,
            estimate: None,
        };
        let mind = None;
        Some(Thinker { question, mind })
    }

    /// The same for the plain search that the expert is measured against.
    pub fn baseline(position: &Match<Classic>, seat: Seat, seed: u64) -> Option<Thinker> {
        let mut thinker = Thinker::new(position, seat, Level::Expert, seed)?;
        thinker.question.level = None;
        Some(thinker)
    }

    /// Replaces [`Thinker::BUDGET`].
    #[must_use]
    pub fn with_budget(mut self, work: u64) -> Thinker {
        self.question.budget = work.max(1);
        self
    }

    /// Has the expert also estimate its chance of winning the round, even if the move is forced.
    #[must_use]
    pub fn hint(mut self) -> Thinker {
        self.question.estimate = Some(None);
        self
    }

    /// Like [`Thinker::hint`], and also weighs a move against the best. `None` unless it is legal.
    pub fn review(mut self, played: &str) -> Option<Thinker> {
        let Question { round, seat, .. } = &self.question;
        self.question.estimate = Some(Some(notation::read(&**round, *seat, played)?));
        Some(self)
    }

    /// Does about so much work, and gives the decision once there is one.
    pub fn think(&mut self, work: u64) -> Option<Decision> {
        let question = &self.question;
        let start = || each_game!(&question.round, round => start(round, question));
        let mind = self.mind.get_or_insert_with(start);
        let until = mind.work().saturating_add(work);
        loop {
            if let Some(answer) = mind.step() {
                return Some(Decision {
                    choice: notation::write(question.round.tricks().phase, answer.plan),
                    chance: answer.chance,
                    reviewed_chance: answer.reviewed_chance,
                });
            } else if mind.work() >= until {
                return None;
            }
        }
    }

    /// Thinks to the end.
    pub fn finish(mut self) -> Decision {
        loop {
            if let Some(decision) = self.think(u64::MAX) {
                return decision;
            }
        }
    }
}

/// All of a seat's choices at one go, made one by one.
fn plan<B: Bot>(round: &B, seat: usize, mut choose: impl FnMut(&B) -> u8) -> Choices {
    let (mut round, mut plan) = (*round, Choices(0));
    for _ in 0..round.picks(seat) {
        let choice = choose(&round);
        plan.0 |= Choices::one(choice).0;
        round.make(seat, choice);
    }
    plan
}

pub(crate) fn classic<B: Bot>(round: &B, seat: usize) -> Choices {
    plan(round, seat, |round| round.classic(&Eye::new(round, seat)))
}

fn start<B: Bot + TryFrom<Variant>>(round: &B, question: &Question) -> Box<dyn Mind> {
    let Question { seat, budget, .. } = *question;
    let mut chance = question.chance.clone();
    let dealer = |listens| Dealer::new(*round, seat, &Heard::narrow(&question.past), listens);
    let plan = match question.level {
        Some(Level::Random) => plan(round, seat, |round| {
            round.legal(seat).pick(chance.below(u32::MAX))
        }),
        Some(Level::Classic) => classic(round, seat),
        Some(Level::Counter) => instinct(round, seat),
        Some(_) => {
            let (goal, estimate) = (question.goal, question.estimate);
            return Box::new(Expert::new(
                dealer(true),
                seat,
                goal,
                chance,
                budget,
                estimate,
            ));
        }
        None => {
            return Box::new(Baseline::new(
                dealer(false),
                seat,
                question.terms,
                chance,
                budget,
            ));
        }
    };
    Box::new(Answer::from(plan))
}
