//! `BaizeGame.check` and `BaizeGame.rate`, and their results in a script's terms.

use baize_game::{Checker, Finding, Game, PlayError, Rater, Rating};
use godot::prelude::*;

use super::{AnyGame, BaizeGame, Library, describe_fault};
use crate::plain_data;

const MOST_TRIALS: i64 = 1_000_000;

/// How far a trial has got, or what it came to.
pub enum News {
    Progress(f32),
    /// Also whatever keeps a trial from starting or ending.
    Findings(Vec<String>),
    Rating(VarDictionary),
}

/// Each call does a little more.
pub type Trial = Box<dyn FnMut() -> News>;

pub fn checker(game: &Gd<BaizeGame>, seats: i64, rounds: i64, seed: i64) -> Trial {
    fn start<G: Game + 'static>(mut checker: Checker<G>) -> Trial {
        Box::new(move || match checker.step() {
            true => News::Progress(checker.progress()),
            false => News::Findings(checker.findings().iter().map(describe).collect()),
        })
    }
    let trial = trials("rounds", rounds).and_then(|rounds| {
        Ok(match AnyGame::watched(game, seats)? {
            AnyGame::Script(game) => start(Checker::new(game, rounds, seed as u64)),
            AnyGame::BuiltIn(game) => start(Checker::new(game, rounds, seed as u64)),
        })
    });
    trial.unwrap_or_else(failed)
}

pub fn rater(game: &Gd<BaizeGame>, seats: i64, matches: i64, seed: i64) -> Trial {
    fn start<G: Game + 'static>(library: Library, mut rater: Rater<G>) -> Trial {
        Box::new(move || match rater.step() {
            Ok(None) => News::Progress(rater.progress()),
            Ok(Some(rating)) => News::Rating(to_dictionary(&rating, &library)),
            Err(error) => News::Findings(vec![describe_error(error)]),
        })
    }
    let trial = trials("matches", matches).and_then(|matches| {
        let seed = seed as u64;
        Ok(match AnyGame::new(game, seats)? {
            AnyGame::Script(game) => start(game.library(), Rater::new(game, matches, seed)),
            AnyGame::BuiltIn(game) => start(Library::default(), Rater::new(game, matches, seed)),
        })
    });
    trial.unwrap_or_else(failed)
}

fn failed(problem: String) -> Trial {
    Box::new(move || News::Findings(vec![problem.clone()]))
}

fn finish(mut trial: Trial) -> Result<VarDictionary, Vec<String>> {
    loop {
        match trial() {
            News::Progress(_) => {}
            News::Findings(lines) => return Err(lines),
            News::Rating(rating) => return Ok(rating),
        }
    }
}

pub fn check(game: &Gd<BaizeGame>, seats: i64, rounds: i64, seed: i64) -> PackedStringArray {
    let lines = finish(checker(game, seats, rounds, seed)).err();
    let lines = lines.iter().flatten();
    lines.map(|line| plain_data::text(line)).collect()
}

pub fn rate(game: &Gd<BaizeGame>, seats: i64, matches: i64, seed: i64) -> VarDictionary {
    finish(rater(game, seats, matches, seed)).unwrap_or_else(|problems| {
        godot_error!("BaizeGame.rate stopped. {}", problems.concat());
        VarDictionary::new()
    })
}

fn describe(finding: &Finding) -> String {
    let (fault, seed) = (describe_fault(&finding.fault), finding.seed as i64);
    format!("{fault} (seed {seed}, after {} moves)", finding.moves)
}

pub fn describe_error(error: PlayError) -> String {
    match error {
        PlayError::Fault(fault) => describe_fault(&fault),
        other => other.to_string(),
    }
}

fn to_dictionary(rating: &Rating, library: &Library) -> VarDictionary {
    let mut cards = VarDictionary::new();
    for (&data, card) in &rating.cards {
        let id = library.get(data).as_ref().map(Library::name_of);
        let figures = vdict! { "played" => card.played as i64, "win_share" => card.win_share };
        cards.set(&plain_data::text(&id.unwrap_or_default()), &figures);
    }
    vdict! {
        "win_shares" => &PackedFloat64Array::from(rating.win_shares.as_slice()),
        "ties" => rating.ties,
        "moves" => rating.moves,
        "rounds" => rating.rounds,
        "skill" => rating.skill,
        "fair_share" => rating.fair_share,
        "cards" => &cards,
    }
}

fn trials(what: &str, count: i64) -> Result<usize, String> {
    match count {
        1..=MOST_TRIALS => Ok(count as usize),
        _ => Err(format!(
            "{what} must be from 1 to {MOST_TRIALS}, not {count}."
        )),
    }
}
