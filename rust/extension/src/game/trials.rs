//! `BaizeGame.check` and `BaizeGame.rate`, and their results in a script's terms.

use baize_game::{Checker, Finding, PlayError, Rater, Rating};
use godot::prelude::*;

use super::{BaizeGame, Library, ScriptGame, describe_fault};
use crate::plain_data;

const MOST_TRIALS: i64 = 1_000_000;

pub fn checker(
    game: &Gd<BaizeGame>,
    seats: i64,
    rounds: i64,
    seed: i64,
) -> Result<Checker<ScriptGame>, String> {
    let rounds = trials("rounds", rounds)?;
    Ok(Checker::new(
        ScriptGame::watched(game, seats)?,
        rounds,
        seed as u64,
    ))
}

pub fn check(game: &Gd<BaizeGame>, seats: i64, rounds: i64, seed: i64) -> PackedStringArray {
    let findings = checker(game, seats, rounds, seed).map(|mut checker| {
        while checker.step() {}
        checker.findings().iter().map(describe).collect()
    });
    let lines: Vec<String> = findings.unwrap_or_else(|problem| vec![problem]);
    lines.iter().map(|line| plain_data::text(line)).collect()
}

pub fn describe(finding: &Finding) -> String {
    let (fault, seed) = (describe_fault(&finding.fault), finding.seed as i64);
    format!("{fault} (seed {seed}, after {} moves)", finding.moves)
}

pub fn rater(
    game: &Gd<BaizeGame>,
    seats: i64,
    matches: i64,
    seed: i64,
) -> Result<(Rater<ScriptGame>, Library), String> {
    let (matches, game) = (trials("matches", matches)?, ScriptGame::new(game, seats)?);
    let library = game.library();
    Ok((Rater::new(game, matches, seed as u64), library))
}

pub fn rate(game: &Gd<BaizeGame>, seats: i64, matches: i64, seed: i64) -> VarDictionary {
    let rated = rater(game, seats, matches, seed).and_then(|(rater, library)| {
        let rating = rater.finish().map_err(describe_error)?;
        Ok(to_dictionary(&rating, &library))
    });
    rated.unwrap_or_else(|problem| {
        godot_error!("BaizeGame.rate stopped. {problem}");
        VarDictionary::new()
    })
}

pub fn describe_error(error: PlayError) -> String {
    match error {
        PlayError::Fault(fault) => describe_fault(&fault),
        other => other.to_string(),
    }
}

pub fn to_dictionary(rating: &Rating, library: &Library) -> VarDictionary {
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
