//! A scripted game at a table: its bots, on this thread or a worker, and its records.

use baize_game::{Card, Fault, Game, Level, Match, Record, Search, Seat};
use baize_presenter::{Advice, Hosted, Purpose, Reason, SavedMatch, Task, Thought, Wish};
use godot::prelude::*;
use serde_json::{Map, Value};

use super::{BaizeGame, Library, ScriptGame, options};

impl Hosted for ScriptGame {
    fn think(position: &Match<Self>, seat: Seat, wish: &Wish) -> Option<Thought> {
        let (game, standing) = (position.game().clone(), position.standing());
        let offers = position.offers(seat).to_vec();
        let (level, budget) = (wish.level(), wish.budget());
        let seed = position.bot_seed(wish.seed);
        let reviewed = match &wish.purpose {
            Purpose::Review(name) => Some(position.find_move(seat, name)?),
            _ => None,
        };
        let is_hint = wish.purpose == Purpose::Hint;
        let search = move |game, round| {
            let search = Search::at(game, round, standing, seat, offers, level, seed)?;
            Some(match reviewed {
                Some(played) => search.with_budget(budget).review(played),
                None if is_hint => search.with_budget(budget).hint(),
                None => search.with_budget(budget),
            })
        };
        let searches = matches!(level, Level::Counter | Level::Expert);
        if !(searches && wish.threaded && game.0.game.bind().thread_safe) {
            return search(game, position.state().clone()).map(Thought::sliced);
        }

        position.offers(seat).first()?;
        let (id, seats) = (game.0.game.instance_id(), game.terms().seats as i64);
        let (library, round) = (game.0.library.ids(), position.state().pack());
        let worker = Thought::threaded(move || {
            let library = Library::from_ids(&library);
            let script = Gd::try_from_instance_id(id).ok();
            let game = script.and_then(|s| ScriptGame::on_copy(s, seats, library, false).ok());
            OnWorker(game.and_then(|game| search(game, round.unpack())))
        });
        Some(Thought::sliced(KeepsAlive(worker, game)))
    }

    fn save(position: &Match<Self>, _: String, notes: Map<String, Value>) -> SavedMatch {
        let (rules, mut record) = (&position.game().0, Record::default());
        let game = rules.game.bind();
        (record.game, record.game_version) = (game.id(), game.version());
        (record.seats, record.options) = (rules.terms.seats, rules.options.clone());
        (record.seed, record.notes) = (position.seed(), notes);
        record.log = position.log().clone();
        SavedMatch::Game(record)
    }

    fn explain(position: &Match<Self>, seat: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        let sees =
            |table: &baize_game::Table| card.index() < table.card_count() && table.sees(seat, card);
        let is_asked =
            position.to_move().contains(seat) && sees(&position.state().0.borrow().table);
        match is_asked {
            true => Ok(position
                .game()
                .refusal(position.state(), seat, card)?
                .map(Reason::Words)),
            false => Ok(None),
        }
    }
}

impl ScriptGame {
    /// Plays one of its own records on a copy of a game, with the record's options.
    pub(super) fn replay(
        mut copy: Gd<BaizeGame>,
        record: &Record,
    ) -> Result<Match<ScriptGame>, String> {
        let (id, version) = (copy.bind().id(), copy.bind().version());
        let versions = format!(
            "it is from version {} of {id:?}, and this is version {version}",
            record.game_version
        );
        if record.game_version > version {
            return Err(versions);
        }
        let replayed = options::restore(&mut copy, &record.options).and_then(|()| {
            let seats = record.seats.try_into().unwrap_or(i64::MAX);
            let rules = ScriptGame::on_copy(copy, seats, Library::default(), false)?;
            Match::replay(rules, &record.log, record.seed)
        });
        replayed.map_err(|cause| format!("{versions}; {cause}"))
    }
}

/// A search that was made on its worker thread.
struct OnWorker(Option<Search<ScriptGame>>);

impl Task for OnWorker {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        match &mut self.0 {
            Some(search) => search.slice(),
            None => Some(Err(Fault::new(
                "play",
                None,
                "the script changed during the match",
            ))),
        }
    }
}

/// Holds on to a game's resources until the worker that uses them has ended.
struct KeepsAlive(Thought, #[expect(dead_code)] ScriptGame);

impl Task for KeepsAlive {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        self.0.poll()
    }
}
