//! Asking a bot, whatever the game.

use std::time::Duration;

use baize_game::{Budget, Fault, Game, Level, Search};

use crate::{BackgroundTask, Task};

/// A frame's share of a search. It leaves room for one more call to the rules within 4 ms.
const SLICE: Duration = Duration::from_micros(3_400);
/// Slow rules get less work done, so that a player does not wait long.
const CAP: Duration = Duration::from_millis(300);
/// A search that is to be repeatable is cut short later.
const REPEATABLE_CAP: Duration = Duration::from_millis(600);

/// A bot's answer on its way.
pub type Thought = BackgroundTask<Result<Advice, Fault>>;

/// What is asked of a bot.
#[derive(Clone, Debug)]
pub struct Wish {
    /// What the answer is for.
    pub purpose: Purpose,
    /// Multiplies a search's budget.
    pub effort: f32,
    /// Its source of random numbers.
    pub seed: u64,
    /// Whether the same seed should give the same answer, even if that takes longer.
    pub repeatable: bool,
    /// Whether it may use a worker thread.
    pub threaded: bool,
}

/// What a bot's answer is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its own move.
    Move(Level),
    /// The expert's move for a person, with its chance.
    Hint,
    /// The same, and the chance of this move that was made.
    Review(String),
}

impl Wish {
    /// The expert's opinion, at the usual effort.
    pub fn opinion(purpose: Purpose, seed: Option<u64>) -> Wish {
        Wish {
            purpose,
            effort: 1.0,
            seed: seed.unwrap_or_default(),
            repeatable: seed.is_some(),
            threaded: true,
        }
    }

    /// The level to think at.
    pub fn level(&self) -> Level {
        match self.purpose {
            Purpose::Move(level) => level,
            Purpose::Hint | Purpose::Review(_) => Level::Expert,
        }
    }

    /// So much of a search's usual work.
    pub fn work(&self, usual: u64) -> u64 {
        (usual as f64 * f64::from(self.effort)) as u64
    }

    /// The general search's budget.
    pub fn budget(&self) -> Budget {
        let cap = if self.repeatable { REPEATABLE_CAP } else { CAP };
        let budget = Budget::new(self.work(Budget::default().work));
        budget.with_time(cap.mul_f32(self.effort.clamp(1.0, 1e6)))
    }
}

/// A bot's move, with whatever it can say about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// The move's name.
    pub choice: String,
    /// Why, as one of a few fixed English sentences.
    pub reason: Option<&'static str>,
    /// The chance of winning the round after it.
    pub chance: Option<f32>,
    /// The same after the move under review.
    pub reviewed_chance: Option<f32>,
}

impl<G: Game + 'static> Task for Search<G> {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        let decided = self.think(SLICE).transpose()?;
        Some(decided.map(|decision| Advice {
            choice: decision.choice,
            reason: None,
            chance: decision.chance,
            reviewed_chance: decision.reviewed_chance,
        }))
    }
}
