use rand::TryRngCore;
use rand::rngs::OsRng;
use rand_pcg::Pcg64Mcg;

use crate::random::{below, seeded};

/// A game's only source of randomness. In a match, each outcome goes into the log.
#[derive(Clone, Debug)]
pub struct Chance {
    source: Source,
    /// `None` in a trial, which nobody replays.
    drawn: Option<Vec<u32>>,
}

#[derive(Clone, Debug)]
enum Source {
    Seeded(Pcg64Mcg),
    System,
    /// The outcomes still to come, the next one last. `None` once they have failed to fit.
    Recorded(Option<Vec<u32>>),
}

impl Chance {
    /// The same seed gives the same outcomes on every platform and in every version.
    pub fn seeded(seed: u64) -> Chance {
        Chance {
            source: Source::Seeded(seeded(seed)),
            drawn: None,
        }
    }

    /// A number in `0..limit`, and 0 if there is none.
    pub fn below(&mut self, limit: u32) -> u32 {
        let limit = limit.max(1);
        let outcome = match &mut self.source {
            Source::Seeded(rng) => below(rng, limit as usize) as u32,
            Source::System => below(&mut OsRng.unwrap_err(), limit as usize) as u32,
            Source::Recorded(rest) => {
                let next = rest.as_mut().and_then(Vec::pop);
                next.filter(|&next| next < limit).unwrap_or_else(|| {
                    *rest = None;
                    // Rules that draw until they like the outcome must still come to an end.
                    below(&mut OsRng.unwrap_err(), limit as usize) as u32
                })
            }
        };
        if let Some(drawn) = &mut self.drawn {
            drawn.push(outcome);
        }
        outcome
    }

    /// Puts items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// The outcomes with which [`Chance::shuffle`] turns `before` into `after`, for writing a known
    /// deal into a log. `None` unless they hold the same items.
    pub fn outcomes_of_shuffle<T: PartialEq>(mut before: Vec<T>, after: &[T]) -> Option<Vec<u32>> {
        let mut outcomes = Vec::new();
        for last in (1..before.len()).rev() {
            let wanted = after.get(last)?;
            let from = before[..=last].iter().position(|item| item == wanted)?;
            before.swap(last, from);
            outcomes.push(from as u32);
        }
        (before == after).then_some(outcomes)
    }

    pub(crate) fn index(&mut self, count: usize) -> usize {
        self.below(count as u32) as usize
    }

    /// Fresh outcomes for a match: from a seed, or else from the system's entropy.
    pub(crate) fn logged(seed: Option<u64>) -> Chance {
        Chance {
            source: seed.map_or(Source::System, |seed| Source::Seeded(seeded(seed))),
            drawn: Some(Vec::new()),
        }
    }

    /// Gives the outcomes of a log again.
    pub(crate) fn recorded(outcomes: &[u32]) -> Chance {
        Chance {
            source: Source::Recorded(Some(outcomes.iter().rev().copied().collect())),
            drawn: Some(Vec::new()),
        }
    }

    /// The outcomes since the last call. `None` if the rules asked for what a log did not have.
    pub(crate) fn take_drawn(&mut self) -> Option<Vec<u32>> {
        match self.source {
            Source::Recorded(None) => None,
            _ => self.drawn.as_mut().map(std::mem::take),
        }
    }
}
