//! The expert: it tries each move on deals sampled to fit its view, and plays the best on average.
//!
//! A trial plays the round out with the tuned policy in both seats, each seeing only its own
//! cards, or solves it exactly when few cards are left.

use rand_pcg::Pcg64Mcg;

use super::endgame::Solver;
use super::goal::Goal;
use super::knowledge::Knowledge;
use super::policy::{Policy, SCALE};
use super::race::Race;
use super::world::{State, World, distinct};
use crate::bits::{above, bit, count, highest, members};
use crate::{Decision, Move, View};

/// The standard errors by which a move must trail to be dropped, at the start of a search.
const MARGIN: f64 = 2.5;
/// Trials are solved exactly when at most this many cards are left.
const SOLVED_CARDS: usize = 12;
/// A move's head start in total utility, for each unit of log-odds that the policy gives it.
const HEAD_START: f64 = 0.05;
/// Trials behind an estimated chance, when the estimate is what was asked for.
const TRIALS_FOR_ESTIMATE: u32 = 600;
/// Trials between two thinnings of the race.
const HEAT: u32 = 8;
/// The work of sampling a deal, and the solver's nodes that make one unit of work.
const SAMPLE_WORK: u64 = 4;
const NODES_PER_WORK: u64 = 4;

#[derive(Clone, Debug)]
pub(super) struct Expert {
    knowledge: Knowledge,
    policy: &'static Policy,
    goal: Goal,
    rng: Pcg64Mcg,
    moves: Vec<Move>,
    race: Race,
    /// The latest trial's utility for each move.
    utilities: Vec<f64>,
    /// Each move's results over all its trials.
    results: Vec<f64>,
    /// The index of the move under review.
    reviewed: Option<usize>,
    least_trials: u32,
}

impl Expert {
    pub fn new(view: &View, knowledge: Knowledge, rng: Pcg64Mcg) -> Expert {
        let policy = Policy::nearest(&view.rules);
        let (moves, head_starts): (Vec<Move>, Vec<f64>) = match view.trump {
            None => view
                .legal_moves()
                .into_iter()
                .map(|choice| (choice, 0.0))
                .unzip(),
            Some(_) => scored_cards(&knowledge, policy).into_iter().unzip(),
        };
        Expert {
            policy,
            goal: Goal::new(view),
            rng,
            race: Race::new(head_starts),
            utilities: vec![0.0; moves.len()],
            results: vec![0.0; moves.len()],
            moves,
            reviewed: None,
            least_trials: 0,
            knowledge,
        }
    }

    /// Keeps going until the chance of winning is well estimated, even if the move is clear.
    pub fn estimating(self) -> Expert {
        Expert {
            least_trials: TRIALS_FOR_ESTIMATE,
            ..self
        }
    }

    /// Also estimates the chance after `played`, which must be legal.
    pub fn reviewing(self, played: Move) -> Expert {
        // A card that was merged away plays like the nearest lower one of its kind.
        let compiled = &self.knowledge.compiled;
        let twin = |card| {
            let id = compiled.id(card);
            let kind = kinds(&self.knowledge)
                .into_iter()
                .find(|kind| kind & bit(id) != 0)
                .unwrap_or(0);
            let kept = compiled.ids(self.moves.iter().filter_map(|choice| choice.card()));
            Move::Card(compiled.card(highest(kept & kind & !above(id))))
        };
        let twin = played.card().map_or(played, twin);
        Expert {
            reviewed: self.moves.iter().position(|&choice| choice == twin),
            ..self.estimating()
        }
    }

    pub fn is_done(&self) -> bool {
        self.race.is_decided() && self.race.trials >= self.least_trials
    }

    /// Tries every running move on one more deal, and returns the work that took. `progress` is
    /// the share of the budget spent: the less is left, the sooner a move is given up.
    pub fn step(&mut self, progress: f64) -> u64 {
        let (world, state) = self.knowledge.sample(&mut self.rng);
        let mut work = SAMPLE_WORK;
        for index in members(self.race.running).map(usize::from) {
            let (score, cost) = self.trial(&world, state, self.moves[index]);
            self.utilities[index] = self.goal.utility(score);
            self.results[index] += self.goal.result(score);
            work += cost;
        }
        self.race.record(&self.utilities);
        if self.race.trials.is_multiple_of(HEAT) {
            let kept = self.reviewed.map_or(0, |index| 1 << index);
            self.race.thin(MARGIN * (1.0 - progress).sqrt(), kept);
        }
        work
    }

    /// The final score after `choice` in one deal, and the work of finding it.
    fn trial(&self, world: &World, mut state: State, choice: Move) -> (u16, u64) {
        let (compiled, seat) = (&self.knowledge.compiled, self.goal.seat);
        let cards_left = count(state.live);
        state.make(compiled, world, choice);
        if cards_left <= SOLVED_CARDS {
            let total = self.knowledge.rules.total_score();
            let mut solver = Solver {
                compiled,
                world,
                seat,
                total,
                nodes: 0,
            };
            return (
                solver.solve(&state.position, state.live),
                1 + solver.nodes / NODES_PER_WORK,
            );
        }
        self.policy.play_out(compiled, world, &mut state);
        (state.position.scores[seat], cards_left as u64)
    }

    pub fn decision(&self) -> Decision {
        let chance = |index: usize| {
            (self.race.trials > 0)
                .then(|| (self.results[index] / f64::from(self.race.trials)) as f32)
        };
        let best = self.race.leader();
        Decision {
            chance: chance(best),
            reviewed_chance: self.reviewed.and_then(chance),
            ..Decision::of(self.moves[best])
        }
    }
}

/// The legal cards by where they lie: on a bottom card, unseen in the hand, or neither.
fn kinds(knowledge: &Knowledge) -> [u64; 3] {
    let legal = knowledge.state.position.legal(&knowledge.compiled);
    let World {
        covering, private, ..
    } = knowledge.world;
    [
        legal & covering,
        legal & private,
        legal & !covering & !private,
    ]
}

/// The legal cards that differ in effect, each with the head start that the policy gives it.
fn scored_cards(knowledge: &Knowledge, policy: &Policy) -> Vec<(Move, f64)> {
    let Knowledge {
        compiled,
        world,
        state,
        ..
    } = knowledge;
    let legal = state.position.legal(compiled);
    let others = (state.live | bit(state.position.led)) & !legal;
    let kinds =
        kinds(knowledge).map(|kind| distinct(compiled, kind, others, state.position.trumps));
    let kept = kinds.into_iter().fold(0, |all, kind| all | kind);
    let mut cards = Vec::new();
    policy.score(compiled, &state.outlook(world), legal, |id, score| {
        if kept & bit(id) != 0 {
            cards.push((
                Move::Card(compiled.card(id)),
                HEAD_START * f64::from(score) / f64::from(SCALE),
            ));
        }
    });
    cards
}
