use std::time::{Duration, Instant};

use rand_pcg::Pcg64Mcg;

use super::baseline::Baseline;
use super::expert::Expert;
use super::knowledge::Knowledge;
use super::{classic, counter};
use crate::random::{below, derive_seed, seeded};
use crate::{Level, Move, View};

/// How long a search may go on. Levels that do not search ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// A count of work, about one unit for each card played in a trial. The same count gives the
    /// same move on any machine. The search ends sooner if one move is clearly best.
    pub work: u64,
    /// A cap on the time spent thinking. A search that meets it is not repeatable.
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
        Budget::new(1_000_000)
    }
}

/// An AI's move, with whatever it can say about it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// A legal move.
    pub choice: Move,
    /// From the counter: why, as one of a few fixed English sentences.
    pub reason: Option<&'static str>,
    /// From a search: the seat's chance of winning the round after this move against an equal
    /// opponent, from 0 to 1 with a draw as ½. Only [`Thinker::hint`] and [`Thinker::review`]
    /// spend work on making it precise.
    pub chance: Option<f32>,
    /// From [`Thinker::review`]: the same chance after the move under review, on the same deals.
    pub reviewed_chance: Option<f32>,
}

impl Decision {
    pub(super) const fn of(choice: Move) -> Decision {
        Decision {
            choice,
            reason: None,
            chance: None,
            reviewed_chance: None,
        }
    }
}

/// One move being thought about. It owns plain data, so it can go to another thread; drop it to
/// cancel.
///
/// However the thinking is sliced, the same view, seed and work give the same decision.
///
/// ```
/// use baize_tricks::{Deal, Level, Round, Rules, Seat, Thinker};
///
/// let rules = Rules::default();
/// let round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero)?;
/// let mut thinker = Thinker::new(Level::Expert, &round.view(Seat::Zero), 7).unwrap();
/// let decision = loop {
///     if let Some(decision) = thinker.think(Thinker::SLICE) {
///         break decision;
///     }
///     // Draw a frame here.
/// };
/// assert!(round.legal_moves().contains(&decision.choice));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Thinker {
    mind: Mind,
    budget: Budget,
    work: u64,
    time: Duration,
}

#[derive(Clone, Debug)]
enum Mind {
    Decided(Decision),
    Expert(Box<Expert>),
    Baseline(Box<Baseline>),
}

impl Thinker {
    /// An amount of work that takes about a millisecond on a desktop core.
    pub const SLICE: u64 = 8_000;

    /// Starts on the move of the view's seat, or gives `None` if it has no move.
    ///
    /// Given a view that no round could produce, `Counter` and `Expert` play as `Classic`.
    pub fn new(level: Level, view: &View, seed: u64) -> Option<Thinker> {
        let choice = match level {
            Level::Random => {
                let legal = view.legal_moves();
                *legal.get(below(&mut rng_for(view, seed), legal.len()))?
            }
            Level::Classic => classic::choose(view)?,
            Level::Counter => {
                return Thinker::informed(view, |knowledge| {
                    let (choice, reason) = counter::choose(view, &knowledge)?;
                    Some(Mind::Decided(Decision {
                        reason: Some(reason),
                        ..Decision::of(choice)
                    }))
                });
            }
            Level::Expert => return Thinker::expert(view, seed, |expert| expert),
        };
        Some(Thinker::with_mind(Mind::Decided(Decision::of(choice))))
    }

    /// The expert, which here estimates the chance of winning even if the move is forced.
    pub fn hint(view: &View, seed: u64) -> Option<Thinker> {
        Thinker::expert(view, seed, Expert::estimating)
    }

    /// Like [`Thinker::hint`], and also weighs `played` against the best move. `None` if `played`
    /// is not legal.
    pub fn review(view: &View, played: Move, seed: u64) -> Option<Thinker> {
        view.check(played).ok()?;
        Thinker::expert(view, seed, |expert| expert.reviewing(played))
    }

    /// Plain information-set tree search, which the expert is measured against.
    #[doc(hidden)]
    pub fn baseline(view: &View, seed: u64) -> Option<Thinker> {
        if let [forced] = view.legal_moves()[..] {
            return Some(Thinker::with_mind(Mind::Decided(Decision::of(forced))));
        }
        Thinker::informed(view, |knowledge| {
            Some(Mind::Baseline(Box::new(Baseline::new(
                view,
                knowledge,
                rng_for(view, seed),
            ))))
        })
    }

    /// Replaces the default budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Thinker {
        Thinker { budget, ..self }
    }

    /// Does about `work` more, and gives the decision once there is one.
    pub fn think(&mut self, work: u64) -> Option<Decision> {
        let pause = self.work.saturating_add(work.max(1));
        // The clock is read only under a time cap: some platforms have none.
        let clock = self.budget.time.map(|cap| (cap, Instant::now(), self.time));
        loop {
            let mut progress = self.work as f64 / self.budget.work.max(1) as f64;
            if let Some((cap, started, before)) = clock.filter(|_| self.work > 0) {
                progress = progress.max(self.time.div_duration_f64(cap));
                self.time = before + started.elapsed();
            }
            self.work += match &mut self.mind {
                Mind::Decided(decision) => return Some(*decision),
                Mind::Expert(expert) if progress >= 1.0 || expert.is_done() => {
                    return Some(expert.decision());
                }
                Mind::Baseline(baseline) if progress >= 1.0 => return Some(baseline.decision()),
                _ if self.work >= pause => return None,
                Mind::Expert(expert) => expert.step(progress),
                Mind::Baseline(baseline) => baseline.step(),
            };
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

    fn expert(view: &View, seed: u64, set_up: impl FnOnce(Expert) -> Expert) -> Option<Thinker> {
        Thinker::informed(view, |knowledge| {
            Some(Mind::Expert(Box::new(set_up(Expert::new(
                view,
                knowledge,
                rng_for(view, seed),
            )))))
        })
    }

    fn informed(view: &View, mind: impl FnOnce(Knowledge) -> Option<Mind>) -> Option<Thinker> {
        if view.to_move != Some(view.seat) {
            return None;
        }
        let mind = match Knowledge::new(view) {
            Some(knowledge) => mind(knowledge)?,
            None => Mind::Decided(Decision::of(classic::choose(view)?)),
        };
        Some(Thinker::with_mind(mind))
    }

    fn with_mind(mind: Mind) -> Thinker {
        Thinker {
            mind,
            budget: Budget::default(),
            work: 0,
            time: Duration::ZERO,
        }
    }
}

/// Each turn of a round draws its own numbers from the one seed.
fn rng_for(view: &View, seed: u64) -> Pcg64Mcg {
    seeded(derive_seed(seed, view.history.len() as u64))
}
