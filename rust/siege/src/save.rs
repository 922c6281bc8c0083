//! A run as plain data.
//!
//! It is the state and not the moves, because what a move does is up to the card's script.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use crate::run::PICKS;
use crate::{HAND_LIMIT, LANES, Phase, Play, Run, STAGES, Side};

/// The version of a serialised [`Run`], for the file that holds it.
pub const SAVE_VERSION: u32 = 1;

/// Why a save cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it is not a run: {0}")]
    Shape(#[from] serde_json::Error),
    #[error("its {0} cannot come from play")]
    Impossible(&'static str),
}

impl Run {
    /// Checks a serialised run, and resumes it.
    pub fn load(save: &Value) -> Result<Self, LoadError> {
        let run = Self::deserialize(save)?;
        run.impossibility()
            .map_or(Ok(run), |part| Err(LoadError::Impossible(part)))
    }

    fn impossibility(&self) -> Option<&'static str> {
        if !(1..=STAGES).contains(&self.stage) || self.turn == 0 {
            return Some("stage or turn");
        }
        let board = &self.board;
        let picks = PICKS * (STAGES - self.stage);
        let phase_fits = match (self.phase, board.loser()) {
            (Phase::Battle, None) | (Phase::Lost, Some(Side::Player)) => self.drafts.len() == picks,
            (Phase::Won, Some(Side::Enemy)) => picks == 0,
            (Phase::Draft, Some(Side::Enemy)) => {
                !self.drafts.is_empty()
                    && (self.drafts.len()..self.drafts.len() + PICKS).contains(&picks)
            }
            _ => false,
        };
        let mut ids = HashSet::new();
        let units_fit = board.cells.iter().flatten().flatten().all(|unit| {
            (1..=unit.stats.health).contains(&unit.health)
                && unit.id <= board.summoned
                && ids.insert(unit.id)
        });
        let is_script = |plays: &[Play]| {
            plays.is_sorted_by_key(|play| play.turn)
                && plays.iter().all(|play| play.turn > 0 && play.lane < LANES)
        };
        let log_is_past = self.log.iter().all(|play| play.turn <= self.turn);
        let checks = [
            ("phase", phase_fits),
            (
                "drafts",
                self.drafts.iter().all(|offers| !offers.is_empty()),
            ),
            ("hand", self.hand.len() <= HAND_LIMIT),
            (
                "castles",
                board
                    .castles
                    .iter()
                    .all(|castle| castle.health <= castle.max_health),
            ),
            ("units", units_fit),
            (
                "plays",
                is_script(&self.log) && is_script(&self.script) && log_is_past,
            ),
        ];
        checks
            .into_iter()
            .find(|(_, holds)| !holds)
            .map(|(part, _)| part)
    }
}
