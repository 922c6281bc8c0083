//! Reading a record of either format, and making a manager's properties agree with it.

use baize_game::Match;
use baize_presenter::AnyMatch;
use baize_store::{Document, Format, Problem, ProblemKind};
use baize_tricks::TrickGame;
use godot::prelude::*;
use serde_json::{Map, Value};

use super::Manager;
use crate::game::{AnyGame, BaizeGame};
use crate::plain_data;
use crate::save_file::SaveFile;
use crate::tricks::TrickRules;

/// A match with what its file says beside.
pub struct Recorded {
    pub played: Box<dyn AnyMatch>,
    pub title: String,
    pub seed: Option<u64>,
    pub notes: Map<String, Value>,
}

/// Reads the records of one `game`, or with none those of the trick games.
pub struct Reader(pub Option<Gd<BaizeGame>>);

impl Reader {
    /// Its own format, and then the other.
    fn formats(&self) -> [Format; 2] {
        let tricks = baize_tricks::Record::format();
        match &self.0 {
            Some(game) => [
                baize_game::Record::format_for(game.bind().version()),
                tricks,
            ],
            None => [tricks, baize_game::Record::format()],
        }
    }

    pub fn file(&self, path: &GString) -> SaveFile {
        let [own, _] = self.formats();
        SaveFile::new(path, own)
    }

    /// Says why a good record of the other format will not do.
    pub fn refuse_other_format(&self, path: &GString) -> Result<(), Problem> {
        let [_, other] = self.formats();
        let cause = match self.0 {
            Some(_) => "it is a match of a trick game, and the manager has a game of its own",
            None => "it is a match of a BaizeGame, and the manager has none",
        };
        match SaveFile::new(path, other).peek() {
            Ok(_) => Err(Problem::new(ProblemKind::OtherGame, cause)),
            Err(_) => Ok(()),
        }
    }

    pub fn parse(&self, document: Document) -> Result<Recorded, Problem> {
        if let Some(game) = &self.0 {
            let record = baize_game::Record::try_from(document)?;
            return Ok(Recorded {
                played: AnyGame::replay(game, &record)?,
                title: String::new(),
                seed: record.seed,
                notes: record.notes,
            });
        }
        let record = baize_tricks::Record::try_from(document)?;
        let (game, log) = (
            TrickGame(*record.game.rules()),
            TrickGame::log(&record.game),
        );
        Ok(Recorded {
            played: Box::new(Match::replay(game, &log, record.seed).map_err(Problem::garbled)?),
            title: record.name,
            seed: record.seed,
            notes: record.notes,
        })
    }
}

impl Manager {
    /// Puts a match from elsewhere on the table, with its game as the manager's own.
    pub(super) fn take_up(this: &Gd<Self>, played: Box<dyn AnyMatch>, title: &str) -> bool {
        let like = this.bind().game.clone();
        let (game, seats) = AnyGame::to_resource(&*played, like).unzip();
        if !this.is_instance_valid() {
            return false;
        }
        let mut handle = this.clone();
        let mut manager = handle.bind_mut();
        if let Some(TrickGame(rules)) = played.rules() {
            manager.rules = Some(TrickRules::of(rules, &plain_data::text(title).to_string()));
        }
        manager.seats = seats.map_or(manager.seats, |seats| seats as i64);
        let old = std::mem::replace(&mut manager.game, game);
        drop(manager);
        drop(old);
        Self::put_on_table(this, played, true)
    }

    /// What players call the trick game in play. `rules` may already be those of the next match.
    pub(super) fn title(&self) -> String {
        let in_play = self
            .session
            .game()
            .and_then(|played| played.rules::<TrickGame>());
        let is_in_play = in_play.is_some_and(|game| self.chosen_rules() == Ok(game.0));
        let rules = self.rules.as_ref().filter(|_| is_in_play);
        rules
            .map(|rules| rules.bind().title.to_string())
            .unwrap_or_default()
    }
}
