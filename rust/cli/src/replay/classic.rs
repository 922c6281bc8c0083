//! The play of a match of Hearts, Spades, Euchre or Oh Hell.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use baize_classics::{Classic, Phase};
use baize_game::{Game, Match, Record, Seats};

pub fn check(record: &Record) -> Result<Match<Classic>> {
    ensure!(
        Classic::NAMES.contains(&record.game.as_str()),
        "it is a match of {:?}, whose rules are a script that only Godot can run",
        record.game
    );
    Classic::from_record(record).map_err(|cause| anyhow!(cause))
}

pub fn write(out: &mut impl Write, whole: &Match<Classic>) -> Result<()> {
    let begun = Match::begin(whole.game().clone(), whole.log(), None);
    let mut game = begun.map_err(|cause| anyhow!(cause))?;
    let step = |game: &mut Match<_>| game.follow(whole.log(), 1).map_err(|cause| anyhow!(cause));
    writeln!(out, "game: {}", whole.game().name())?;
    for (number, round) in (1..).zip(&whole.log().rounds) {
        writeln!(out, "round {number}\n  deal: {}", game.state().deal_text())?;
        let (mut trick, mut count) = (Vec::new(), 1);
        for (seat, name) in &round.moves {
            let is_play = game.state().round().tricks().phase() == Phase::Play;
            step(&mut game)?;
            let tricks = game.state().round().tricks();
            if !is_play {
                writeln!(out, "  seat {seat}: {name}")?;
                continue;
            }
            trick.push(match trick.is_empty() {
                true => format!("  {count:2}. seat {seat} leads {name}"),
                false => name.clone(),
            });
            if tricks.taken().iter().sum::<u8>() == count {
                writeln!(out, "{}: to seat {}", trick.join(", "), tricks.turn())?;
                (trick, count) = (Vec::new(), count + 1);
            }
        }
        if !trick.is_empty() {
            writeln!(out, "{}", trick.join(", "))?;
        }
        if let Some(outcome) = game.game().outcome(game.state()) {
            let seats = game.game().terms().seats;
            writeln!(out, "  scores: {}", spaced(&outcome.points[..seats]))?;
            step(&mut game)?;
        }
    }
    let standing = whole.standing();
    match (whole.to_move().iter().next(), standing.over) {
        (Some(seat), _) => writeln!(out, "unfinished: seat {seat} is to move")?,
        (None, false) => writeln!(out, "unfinished: the next round is still to be dealt")?,
        (None, true) => writeln!(out, "{}", verdict(whole.game(), standing.winners))?,
    }
    Ok(writeln!(out, "result: {}", spaced(&standing.totals))?)
}

fn verdict(game: &Classic, winners: Seats) -> String {
    let seats = Vec::from_iter(winners.iter().map(|seat| seat.to_string())).join(" and ");
    let is_shared = |seat| game.terms().win_share(winners, seat) < 1.0;
    match winners.len() {
        1 => format!("seat {seats} wins the match"),
        _ if winners.iter().any(is_shared) => format!("seats {seats} tie for the match"),
        _ => format!("seats {seats} win the match"),
    }
}

fn spaced(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}
