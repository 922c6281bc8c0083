//! The rules that a `BaizeGame` stands for: its script's own, or built-in ones that the script names.

use baize_classics::Classic;
use baize_game::{Game, Log, Match, PlayError, Problem, ProblemKind, Record};
use baize_net::GameName;
use baize_presenter::AnyMatch;
use godot::prelude::*;
use serde_json::{Map, Value};

use super::{BaizeGame, Library, ScriptGame, options};

const HOOK: &str = "_get_built_in_rules";
/// An option that GDScript has a keyword for, and the variable that holds it.
const RENAMED: [&str; 2] = ["pass", "passing"];

pub enum AnyGame {
    Script(ScriptGame),
    BuiltIn(Classic),
}

impl AnyGame {
    /// Copies a game for matches of so many seats, or says in a sentence why there can be none.
    pub fn new(game: &Gd<BaizeGame>, seats: i64) -> Result<AnyGame, String> {
        Self::on_copy(options::copy(game)?, seats, false)
    }

    /// The same, with the nearest number of seats that the game allows.
    pub fn with_about(game: &Gd<BaizeGame>, seats: i64) -> Result<AnyGame, String> {
        let copy = options::copy(game)?;
        let seats = copy.bind().nearest_seats(seats);
        Self::on_copy(copy, seats, false)
    }

    /// The same, with each hook also watched for changes to the script's own variables and to the
    /// cards' data.
    pub(super) fn watched(game: &Gd<BaizeGame>, seats: i64) -> Result<AnyGame, String> {
        Self::on_copy(options::copy(game)?, seats, true)
    }

    /// The same, with the options that a host or its journal gives.
    pub fn with_options(
        game: &Gd<BaizeGame>,
        seats: usize,
        values: &Map<String, Value>,
    ) -> Result<AnyGame, String> {
        let mut copy = options::copy(game)?;
        let Some(name) = built_in_name(&copy) else {
            options::restore(&mut copy, values)?;
            return Self::on_copy(copy, seats as i64, false);
        };
        let mut values = values.clone();
        values.insert("seats".to_owned(), seats.into());
        Classic::new(&name, &values).map(AnyGame::BuiltIn)
    }

    /// What a host and its guests must agree on.
    pub fn name(game: &Gd<BaizeGame>) -> GameName {
        let built_in = built_in_name(game).map(|id| (id, Classic::VERSION));
        let game = game.bind();
        let (id, version) = built_in.unwrap_or_else(|| (game.id(), game.version()));
        let title = game.title.to_string();
        GameName { id, version, title }
    }

    /// Its seats and its options, as its records have them.
    pub(super) fn setting(&self) -> (usize, Map<String, Value>) {
        let (terms, mut values) = match self {
            AnyGame::Script(game) => return (game.terms().seats, game.0.options.clone()),
            AnyGame::BuiltIn(game) => (game.terms(), game.options().clone()),
        };
        values.remove("seats");
        (terms.seats, values)
    }

    /// The resources of a match's own cards.
    pub fn library(played: &dyn AnyMatch) -> Library {
        played.rules().map(ScriptGame::library).unwrap_or_default()
    }

    pub(super) fn follow(self, log: &Log) -> Result<Box<dyn AnyMatch>, String> {
        Ok(match self {
            AnyGame::Script(game) => Box::new(Match::replay(game, log, None)?),
            AnyGame::BuiltIn(game) => Box::new(Match::replay(game, log, None)?),
        })
    }

    fn on_copy(copy: Gd<BaizeGame>, seats: i64, watched: bool) -> Result<AnyGame, String> {
        let Some(name) = built_in_name(&copy) else {
            let script = ScriptGame::on_copy(copy, seats, Library::default(), watched);
            return script.map(AnyGame::Script);
        };
        copy.bind().terms(seats)?;
        let mut values = renamed(options::store(&copy), RENAMED[1], RENAMED[0]);
        values.insert("seats".to_owned(), seats.into());
        let rules = Classic::among(&name, &values).map(AnyGame::BuiltIn);
        rules.map_err(|cause| format!("\"{}\" cannot be played: {cause}.", copy.bind().id()))
    }

    pub fn deal(self, seed: Option<u64>) -> Result<Box<dyn AnyMatch>, PlayError> {
        Ok(match self {
            AnyGame::Script(game) => Box::new(Match::new(game, seed)?),
            AnyGame::BuiltIn(game) => Box::new(Match::new(game, seed)?),
        })
    }

    /// Plays a record through `game`'s rules, with the record's options. Nothing in the record names
    /// a script or a resource to load.
    pub fn replay(game: &Gd<BaizeGame>, record: &Record) -> Result<Box<dyn AnyMatch>, Problem> {
        let copy = options::copy(game).map_err(refused)?;
        let built_in = built_in_name(&copy);
        let id = built_in.clone().unwrap_or_else(|| copy.bind().id());
        if record.game != id {
            let cause = format!("it is a match of {:?}, not of {id:?}", record.game);
            return Err(Problem::new(ProblemKind::OtherGame, cause));
        }
        Ok(match built_in {
            Some(_) => Box::new(Classic::from_record(record).map_err(refused)?),
            None => Box::new(ScriptGame::replay(copy, record).map_err(refused)?),
        })
    }

    /// A resource with a match's options, and its seats. Built-in rules are put on a copy of `like`
    /// if that names them, and otherwise of the addon's own resource.
    pub fn to_resource(
        played: &dyn AnyMatch,
        like: Option<Gd<BaizeGame>>,
    ) -> Option<(Gd<BaizeGame>, usize)> {
        if let Some(game) = played.rules::<ScriptGame>() {
            return Some((options::copy(&game.0.game).ok()?, game.terms().seats));
        }
        let game = played.rules::<Classic>()?;
        let fitting = |resource: Gd<BaizeGame>| {
            let copy = options::copy(&resource).ok()?;
            (built_in_name(&copy)? == game.name()).then_some(copy)
        };
        let path = format!(
            "res://addons/baize/games/{}.tres",
            game.name().replace('-', "_")
        );
        let mut copy = like
            .and_then(fitting)
            .or_else(|| fitting(try_load(&path).ok()?))?;
        // The match has its own rules, so a script that will not take an option does no harm.
        let values = renamed(game.options().clone(), RENAMED[0], RENAMED[1]);
        options::restore(&mut copy, &values).ok();
        Some((copy, game.terms().seats))
    }
}

fn refused(cause: String) -> Problem {
    Problem::new(ProblemKind::OtherRules, cause.trim_end_matches('.'))
}

fn built_in_name(game: &Gd<BaizeGame>) -> Option<String> {
    let name = game
        .has_method(HOOK)
        .then(|| game.clone().try_call(HOOK, &[]))?;
    let name = name.ok()?.try_to_relaxed::<GString>().ok()?;
    (!name.is_empty()).then(|| name.to_string())
}

fn renamed(mut values: Map<String, Value>, from: &str, to: &str) -> Map<String, Value> {
    if let Some(value) = values.remove(from) {
        values.insert(to.to_owned(), value);
    }
    values
}
