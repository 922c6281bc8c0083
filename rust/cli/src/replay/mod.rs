//! `baize replay`: checks a match record and prints the play.

mod classic;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use baize_store::ProblemKind;
use baize_tricks::{Event, Record, Round, Seat};

/// Check a match record and print the play
///
/// The last line is "result: A-B", as the game prints it: the tricks of seat 0, then of seat 1.
/// In Hearts, Spades, Euchre and Oh Hell it has each seat's score, as in "result: 4 13 0 9".
/// For a match that is not over it counts the finished rounds, and the line before it says so.
/// A record that is damaged or breaks the rules gets a message and exit code 1.
#[derive(clap::Args)]
pub struct Args {
    /// The record: a saved match, or the file that the game's --record wrote
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> Result<()> {
    let (mut out, name) = (io::stdout().lock(), || file.display().to_string());
    let document = match Record::format().read(&file) {
        Err(problem) if problem.kind == ProblemKind::OtherGame => {
            match baize_game::Record::format().read(&file) {
                Err(other) if other.kind == ProblemKind::OtherGame => Err(problem),
                read => {
                    let record = read.and_then(TryInto::try_into).with_context(name)?;
                    return classic::write(&mut out, &classic::check(&record).with_context(name)?);
                }
            }
        }
        read => read,
    };
    let record = document.and_then(Record::try_from).with_context(name)?;
    let game = &record.game;
    if !record.name.is_empty() {
        let name = record.name.replace(char::is_control, " ");
        writeln!(out, "game: {name}")?;
    }
    for (number, round) in (1..).zip(game.rounds()) {
        let (rounds, chooser) = (game.rules().rounds, round.chooser());
        writeln!(out, "round {number} of {rounds}, seat {chooser} leads")?;
        write_round(&mut out, round)?;
    }
    if let Some(seat) = game.round().to_move() {
        writeln!(out, "unfinished: seat {seat} is to move")?;
    } else if !game.is_over() {
        writeln!(out, "unfinished: the next round is still to be dealt")?;
    } else {
        let [first, second] = game.standing().scores;
        match game.standing().leader() {
            Some(seat) => writeln!(out, "seat {seat} wins the match, {first}-{second}")?,
            None => writeln!(out, "the match is drawn, {first}-{second}")?,
        }
    }
    let [first, second] = game.standing().tricks;
    Ok(writeln!(out, "result: {first}-{second}")?)
}

fn write_round(out: &mut impl Write, round: &Round) -> Result<()> {
    writeln!(out, "  deal: {}", round.deal())?;
    if let Some(trump) = round.trump() {
        writeln!(out, "  trump: {}", trump.name())?;
    }
    let (mut leader, mut trick, mut scores) = (round.chooser(), 0, [0; 2]);
    for event in round.view(Seat::Zero).history {
        match event {
            Event::TrickWon {
                seat,
                cards: [led, answer],
                worth,
            } => {
                trick += 1;
                scores[seat] += worth;
                let [first, second] = scores;
                writeln!(
                    out,
                    "  {trick:2}. seat {leader} leads {led}, answered by {answer}: to seat {seat}, {first}-{second}"
                )?;
                leader = seat;
            }
            Event::RoundOver {
                winner: Some(seat), ..
            } => writeln!(out, "  seat {seat} wins the round")?,
            Event::RoundOver { winner: None, .. } => writeln!(out, "  the round is drawn")?,
            _ => {}
        }
    }
    if let Some(led) = round.led() {
        writeln!(out, "  {:2}. seat {leader} leads {led}", trick + 1)?;
    }
    Ok(())
}
