use std::ops::Range;

use super::{Playout, Question};
use crate::{Card, Chance, Fault, Game, Move, Offer, Selection};

/// A race may run over its share of the budget by this much of it, to finish a pass.
const OVERRUN: f64 = 0.2;
/// The policy's move starts this many standard errors ahead, so that luck alone seldom beats it.
const HEAD_START: f64 = 1.5;

/// A move to try.
#[derive(Clone)]
pub(super) enum Candidate {
    Whole(Move),
    /// A selection with the cards picked so far. Each trial picks the rest at random.
    Part(Selection, Vec<Card>),
}

impl Candidate {
    pub fn of(offer: &Offer) -> Vec<Candidate> {
        match offer {
            Offer::Move(choice) => vec![Candidate::Whole(choice.clone())],
            Offer::Selection(selection) => Candidate::extensions(selection, &[]),
        }
    }

    /// Stopping at the cards picked, if that is allowed, and adding each other card.
    pub fn extensions(selection: &Selection, picked: &[Card]) -> Vec<Candidate> {
        if selection.least() == selection.cards().len() {
            return vec![Candidate::Whole(selection.move_of(selection.cards()))];
        }
        let others = selection.cards().iter();
        let others =
            others.filter(|card| !picked.contains(card) && picked.len() < selection.most());
        let longer = others.map(|&card| {
            let picked = [picked, &[card]].concat();
            match picked.len() == selection.most() {
                true => Candidate::Whole(selection.move_of(&picked)),
                false => Candidate::Part(selection.clone(), picked),
            }
        });
        longer
            .chain(selection.select(picked).map(Candidate::Whole))
            .collect()
    }

    /// How many races to plan for, this one included, if it wins.
    pub fn races_left(&self) -> usize {
        match self {
            Candidate::Whole(_) => 1,
            Candidate::Part(selection, picked) => {
                let likely = selection
                    .most()
                    .min(selection.least().max(picked.len() + 2));
                likely + 1 - picked.len()
            }
        }
    }

    fn leads_to(&self, choice: &Move) -> bool {
        match self {
            Candidate::Whole(whole) => whole == choice,
            Candidate::Part(selection, picked) => {
                selection.select(choice.cards()).as_ref() == Some(choice)
                    && picked.iter().all(|card| choice.cards().contains(card))
            }
        }
    }

    fn to_move(&self, chance: &mut Chance) -> Move {
        match self {
            Candidate::Whole(choice) => choice.clone(),
            Candidate::Part(selection, picked) => selection.fill_up(picked, chance),
        }
    }
}

#[derive(Clone)]
struct Runner {
    candidate: Candidate,
    head_start: f64,
    trials: f64,
    wins: f64,
    margins: f64,
}

/// Candidates tried in passes: each pass draws one sample, and tries them all on it.
#[derive(Clone)]
pub(super) struct Race<G: Game> {
    runners: Vec<Runner>,
    /// How many there were at first, if the worse ones are to be dropped.
    field: Option<usize>,
    /// Its share of the search's progress.
    span: Range<f64>,
    over: bool,
    /// The sample and the luck of this pass.
    pass: Option<(G::State, u64)>,
    /// The runner on trial, or next.
    turn: usize,
    playout: Option<Playout<G>>,
    totals: Totals,
}

/// Over all trials.
#[derive(Clone, Default)]
struct Totals {
    trials: f64,
    margins: f64,
    squared_margins: f64,
    matches_ended: f64,
}

impl<G: Game> Race<G> {
    /// Finds the best of at least one candidate.
    pub fn choosing(
        candidates: Vec<Candidate>,
        favourite: Option<&Move>,
        span: Range<f64>,
    ) -> Race<G> {
        let mut race = Race {
            field: Some(candidates.len()),
            over: candidates.len() == 1,
            ..Race::estimating(candidates, span)
        };
        for runner in &mut race.runners {
            if favourite.is_some_and(|choice| runner.candidate.leads_to(choice)) {
                runner.head_start = HEAD_START;
            }
        }
        race.runners
            .sort_by(|a, b| b.head_start.total_cmp(&a.head_start));
        race
    }

    /// Tries them all equally often, and keeps their order.
    pub fn estimating(
        candidates: impl IntoIterator<Item = Candidate>,
        span: Range<f64>,
    ) -> Race<G> {
        let runner = |candidate| Runner {
            candidate,
            head_start: 0.0,
            trials: 0.0,
            wins: 0.0,
            margins: 0.0,
        };
        Race {
            runners: candidates.into_iter().map(runner).collect(),
            field: None,
            span,
            over: false,
            pass: None,
            turn: 0,
            playout: None,
            totals: Totals::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn winner(&mut self) -> Candidate {
        self.rank();
        self.runners[0].candidate.clone()
    }

    pub fn first_move(&self, chance: &mut Chance) -> Move {
        self.runners[0].candidate.to_move(chance)
    }

    /// Each runner's share of wins, and an even chance if it was never tried.
    pub fn chances(&self) -> Vec<f32> {
        let chance = |runner: &Runner| match runner.trials > 0.0 {
            true => (runner.wins / runner.trials) as f32,
            false => 0.5,
        };
        self.runners.iter().map(chance).collect()
    }

    /// Calls the rules at most once.
    pub fn step(
        &mut self,
        question: &Question<G>,
        progress: f64,
        chance: &mut Chance,
    ) -> Result<(), Fault> {
        let length = (self.span.end - self.span.start).max(f64::MIN_POSITIVE);
        let done = (progress - self.span.start) / length;
        if done >= 1.0 + OVERRUN || (done >= 1.0 && self.pass.is_none()) {
            self.over = true;
            return Ok(());
        }
        if self.pass.is_none() {
            self.drop_the_worst(done);
        }
        let (sample, luck) = self.pass.get_or_insert_with(|| {
            let luck = u64::from(chance.below(u32::MAX));
            (question.sample(chance), luck)
        });
        let runner = &mut self.runners[self.turn];
        let playout = self.playout.get_or_insert_with(|| {
            let first = runner.candidate.to_move(&mut Chance::seeded(!*luck));
            Playout::new(sample.clone(), question.seat, first, *luck)
        });
        let Some(verdict) = playout.step(question)? else {
            return Ok(());
        };
        runner.trials += 1.0;
        runner.wins += verdict.win;
        runner.margins += verdict.margin;
        self.totals.trials += 1.0;
        self.totals.margins += verdict.margin;
        self.totals.squared_margins += verdict.margin * verdict.margin;
        self.totals.matches_ended += f64::from(u8::from(verdict.ends_match));
        self.playout = None;
        self.turn = (self.turn + 1) % self.runners.len();
        self.pass.take_if(|_| self.turn == 0);
        Ok(())
    }

    /// Halves the field at even steps, so that two are left for the last of them.
    fn drop_the_worst(&mut self, done: f64) {
        let Some(field) = self.field else { return };
        let halvings = (done * f64::from(field.next_power_of_two().ilog2())) as u32;
        let kept = field.div_ceil(1 << halvings).max(2);
        if kept < self.runners.len() {
            self.rank();
            self.runners.truncate(kept);
        }
    }

    /// The best first. Wins count, and so do points: fully while the match goes on, and at its end
    /// enough to tell apart moves that win equally often.
    fn rank(&mut self) {
        let trials = self.totals.trials.max(1.0);
        let mean = self.totals.margins / trials;
        let spread = (self.totals.squared_margins / trials - mean * mean).max(1e-9);
        let weight = (1.0 - 0.8 * self.totals.matches_ended / trials) / spread.sqrt();
        // About the standard deviation of one trial.
        let noise = 0.4 + weight * spread.sqrt();
        let merit = |runner: &Runner| match runner.trials > 0.0 {
            true => {
                (runner.wins
                    + weight * runner.margins
                    + runner.head_start * noise * runner.trials.sqrt())
                    / runner.trials
            }
            false => f64::MIN,
        };
        self.runners.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    }
}
