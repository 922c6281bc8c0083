//! The expert: it plays each of its choices out on deals that fit what it knows, with the policy at
//! every seat, and drops those that fall clearly behind.

use std::cmp::Reverse;

use baize_game::Chance;

use super::dealer::{Dealer, STRIDE, WARM_UP};
use super::eye::Eye;
use super::goal::Goal;
use super::thinker::{Answer, Mind, classic};
use super::{Bot, features};
use crate::{Choices, Phase};

/// So many ways to pass, or other choices, are tried at most.
const FIELD: usize = 16;
/// A call that the policy finds less likely than this is not tried.
const ABSURD: f32 = 1e-4;
/// After so many deals, a choice that is so many standard errors behind is dropped. Deals that
/// follow one another are somewhat alike, so this is more than it seems to need.
const FIRST_CUT: f32 = 100.0;
const BEHIND: f32 = 4.5;
/// Choices that have come out alike on so many deals are taken to be as good as each other.
const ALIKE: f32 = 400.0;
/// The customary choice and the policy's start so many standard errors ahead.
const HEAD_STARTS: [f32; 2] = [0.5, 0.6];
/// The share of the budget that is added for estimating the chance of winning.
const ESTIMATING: u64 = 3;

struct Runner {
    /// All the choices of one go.
    plan: Choices,
    head_start: f32,
    is_running: bool,
    /// Sums over the deals: of its worth, its wins, and the square of its lead over each other one.
    worth: f64,
    wins: f32,
    squares: [f32; FIELD],
}

pub struct Expert<B> {
    dealer: Dealer<B>,
    seat: usize,
    goal: Goal,
    chance: Chance,
    runners: Vec<Runner>,
    deals: f32,
    work: u64,
    budget: u64,
    /// Whether a chance is wanted, and the move to weigh against the best.
    estimate: Option<Option<Choices>>,
    is_estimating: bool,
}

impl Runner {
    fn new(plan: Choices, head_start: f32) -> Runner {
        Runner {
            plan,
            head_start,
            is_running: true,
            worth: 0.0,
            wins: 0.0,
            squares: [0.0; FIELD],
        }
    }
}

/// The ways to make a seat's next `picks` choices, each with the policy's odds of it.
fn list_plans<B: Bot>(round: &B, seat: usize, picks: usize) -> Vec<(Choices, f32)> {
    let mut plans = vec![(Choices(0), 1.0)];
    for _ in 0..picks {
        let mut longer: Vec<(Choices, f32)> = Vec::new();
        for &(plan, likelihood) in &plans {
            let mut round = *round;
            plan.iter().for_each(|choice| round.make(seat, choice));
            let eye = Eye::new(&round, seat);
            let choices = features::distinct(&round, &eye);
            let odds = B::policy().odds(&round, &eye, choices);
            for choice in choices.iter() {
                let plan = Choices(plan.0 | Choices::one(choice).0);
                let likelihood = likelihood * odds[usize::from(choice)];
                match longer.iter_mut().find(|other| other.0 == plan) {
                    Some(same) => same.1 += likelihood,
                    None => longer.push((plan, likelihood)),
                }
            }
        }
        plans = likeliest(longer);
    }
    plans
}

/// Leaves room in the field for the customary choice.
fn likeliest(mut plans: Vec<(Choices, f32)>) -> Vec<(Choices, f32)> {
    plans.sort_by_key(|plan| Reverse(plan.1.to_bits()));
    plans.truncate(FIELD - 1);
    plans
}

/// What the policy does unaided.
pub fn instinct<B: Bot>(round: &B, seat: usize) -> Choices {
    list_plans(round, seat, round.picks(seat))[0].0
}

impl<B: Bot> Expert<B> {
    pub fn new(
        dealer: Dealer<B>,
        seat: usize,
        goal: Goal,
        chance: Chance,
        budget: u64,
        estimate: Option<Option<Choices>>,
    ) -> Expert<B> {
        let round = &dealer.round;
        let mut plans = list_plans(round, seat, round.picks(seat));
        let (phase, custom) = (round.tricks().phase, classic(round, seat));
        // A nil is always weighed, as the score of the match may call for one.
        plans.retain(|&(plan, odds)| phase != Phase::Bid || odds > ABSURD || plan.has(0));
        let mut runners: Vec<Runner> = plans.iter().map(|plan| Runner::new(plan.0, 0.0)).collect();
        runners[0].head_start = HEAD_STARTS[1];
        // Of cards that play alike, the customary one stands for the rest.
        let alike = runners.iter_mut().filter(|runner| match phase {
            Phase::Play => runner.plan.0 <= custom.0,
            _ => runner.plan == custom,
        });
        match alike.max_by_key(|runner| runner.plan.0) {
            Some(runner) => {
                (runner.plan, runner.head_start) = (custom, runner.head_start + HEAD_STARTS[0]);
            }
            None => runners.push(Runner::new(custom, HEAD_STARTS[0])),
        }
        // Where choices come out alike, the first is made.
        let place = runners.iter().position(|runner| runner.plan == custom);
        runners[..=place.unwrap_or(0)].rotate_right(1);
        Expert {
            dealer,
            seat,
            goal,
            chance,
            runners,
            deals: 0.0,
            work: 0,
            budget,
            estimate,
            is_estimating: false,
        }
    }

    fn running(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.runners.len()).filter(|&index| self.runners[index].is_running)
    }

    fn try_all(&mut self) {
        let stride = if self.work == 0 {
            WARM_UP.min(self.budget / 8)
        } else {
            STRIDE
        };
        (self.dealer).shuffle(stride, &mut self.chance, &mut self.work);
        let mut worths = [0.0; FIELD];
        for (runner, worth) in self.runners.iter_mut().zip(&mut worths) {
            if runner.is_running {
                let mut round = self.dealer.round;
                (runner.plan.iter()).for_each(|choice| round.make(self.seat, choice));
                B::policy().play_out(&mut round, &mut self.work);
                let verdict = self.goal.judge(&round);
                *worth = verdict.worth;
                runner.worth += f64::from(verdict.worth);
                runner.wins += verdict.win;
                self.work += 4;
            }
        }
        for (runner, own) in self.runners.iter_mut().zip(worths) {
            for (square, other) in runner.squares.iter_mut().zip(worths) {
                *square += (own - other) * (own - other);
            }
        }
        self.deals += 1.0;
    }

    /// How far one runner is ahead of another with their head starts, in standard errors.
    fn lead(&self, one: usize, other: usize) -> f32 {
        let (ours, theirs) = (&self.runners[one], &self.runners[other]);
        let sum = (ours.worth - theirs.worth) as f32;
        let spread = ours.squares[other] - sum * sum / (self.deals + 1.0);
        sum / spread.max(1e-12).sqrt() + ours.head_start - theirs.head_start
    }

    fn leader(&self) -> usize {
        let better = |best: usize, next: usize| match self.runners[next].squares[best] > 0.0 {
            true if self.lead(next, best) > 0.0 => next,
            _ => best,
        };
        self.running().reduce(better).unwrap_or(0)
    }

    fn drop_the_worst(&mut self) {
        let leader = self.leader();
        // The bar comes down as the budget runs out, so that what is left goes to the close ones.
        let bar = BEHIND * (1.0 - 0.6 * self.work as f32 / self.budget as f32);
        for index in (0..self.runners.len()).filter(|&index| index != leader) {
            let is_alike = self.deals >= ALIKE && self.runners[index].squares[leader] == 0.0;
            if is_alike || self.lead(leader, index) > bar {
                self.runners[index].is_running = false;
            }
        }
    }
}

impl<B: Bot> Mind for Expert<B> {
    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self) -> Option<Answer> {
        let is_open = self.is_estimating || self.running().nth(1).is_some();
        if is_open && (self.work < self.budget || self.deals == 0.0) {
            self.try_all();
            if !self.is_estimating && self.deals >= FIRST_CUT {
                self.drop_the_worst();
            }
            return None;
        }
        if self.is_estimating {
            let chance = |runner: &Runner| runner.wins / self.deals;
            let reviewed = self.runners.last().filter(|_| self.estimate != Some(None));
            return Some(Answer {
                plan: self.runners[0].plan,
                chance: self.runners.first().map(chance),
                reviewed_chance: reviewed.map(chance),
            });
        }
        let plan = self.runners[self.leader()].plan;
        let Some(reviewed) = self.estimate else {
            return Some(plan.into());
        };
        // The winner of a race was also lucky in it, so it is tried afresh.
        let plans = [plan]
            .into_iter()
            .chain(reviewed.filter(|&other| other != plan));
        self.runners = plans.map(|plan| Runner::new(plan, 0.0)).collect();
        self.budget = self.work + self.budget / ESTIMATING;
        (self.deals, self.is_estimating) = (0.0, true);
        None
    }
}
