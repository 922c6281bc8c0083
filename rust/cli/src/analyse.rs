//! `baize analyse`: the way in for bots and tools in other languages.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use baize_tricks::{Deal, Level, Move, Round, Seat};
use serde::{Deserialize, Serialize};

use crate::rules_arg;

const LONGEST_LINE: usize = 1 << 20;

/// Answer questions about positions: one JSON request a line in, one JSON reply a line out
///
/// A request is {"rules":"grid-trumps","deal":"TC QH ...","moves":["trump:H","JS"]}, with "ai"
/// and "seed" to ask for a move. The reply has "to_move", "legal", "tricks" and, with "ai",
/// "move". A bad line gets {"error":"..."}, and the next line is still served.
#[derive(clap::Args)]
pub struct Args {}

#[derive(Deserialize)]
struct Request {
    rules: Option<String>,
    deal: Deal,
    #[serde(default)]
    moves: Vec<Move>,
    ai: Option<Level>,
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Reply {
    to_move: Option<Seat>,
    legal: Vec<Move>,
    tricks: [u8; 2],
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    choice: Option<Move>,
}

pub fn run(Args {}: Args) -> Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut line = Vec::new();
    while input
        .by_ref()
        .take(LONGEST_LINE as u64)
        .read_until(b'\n', &mut line)?
        > 0
    {
        let answer = if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(anyhow!("the line is over 1 MB"))
        } else {
            answer(&line)
        };
        let json = match answer {
            Ok(reply) => serde_json::to_string(&reply)?,
            Err(error) => serde_json::json!({ "error": format!("{error:#}") }).to_string(),
        };
        writeln!(output, "{json}")?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

fn answer(line: &[u8]) -> Result<Reply> {
    let text = str::from_utf8(line).context("the line is not UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').trim();
    ensure!(text.starts_with('{'), "the line is not a JSON object");
    let request: Request = serde_json::from_str(text)?;
    let rules = match &request.rules {
        Some(name) => rules_arg::load(name)?.rules,
        None => Default::default(),
    };
    let mut round = Round::new(&rules, request.deal, Seat::Zero)?;
    for (number, &choice) in (1..).zip(&request.moves) {
        round
            .play(choice)
            .with_context(|| format!("move {number} ({choice})"))?;
    }
    let choice = request
        .ai
        .zip(round.to_move())
        .and_then(|(level, seat)| level.choose(&round.view(seat), request.seed.unwrap_or(0)));
    Ok(Reply {
        to_move: round.to_move(),
        legal: round.legal_moves(),
        tricks: round.tricks(),
        choice,
    })
}
