//! `baize analyse`: the way in for bots and tools in other languages.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use baize_classics::{Classic, Thinker};
use baize_tricks::{Deal, Level, Move, Round, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::rules_arg;

const LONGEST_LINE: usize = 1 << 20;

/// Answer questions about positions: one JSON request a line in, one JSON reply a line out
///
/// A request is {"rules":"grid-trumps","deal":"TC QH ...","moves":["trump:H","JS"]}, with "ai"
/// and "seed" to ask for a move. The reply has "to_move", "legal", "tricks" and, with "ai",
/// "move". For hearts, spades, euchre and oh-hell a request may have "options", and the reply has
/// "scores" once the round is over, in place of "tricks". A bad line gets {"error":"..."}, and the next line is still served.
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

#[derive(Deserialize)]
struct Subject {
    rules: String,
}

#[derive(Deserialize)]
struct ClassicRequest {
    options: Option<Map<String, Value>>,
    deal: String,
    #[serde(default)]
    moves: Vec<String>,
    ai: Option<Level>,
    seed: Option<u64>,
}

#[derive(Serialize)]
struct ClassicReply {
    to_move: Option<usize>,
    legal: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<i64>>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    choice: Option<String>,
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
            Ok(reply) => reply,
            Err(error) => serde_json::json!({ "error": format!("{error:#}") }).to_string(),
        };
        writeln!(output, "{json}")?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

fn answer(line: &[u8]) -> Result<String> {
    let text = str::from_utf8(line).context("the line is not UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').trim();
    ensure!(text.starts_with('{'), "the line is not a JSON object");
    Ok(match serde_json::from_str(text) {
        Ok(Subject { rules }) if rules_arg::is_classic(&rules) => {
            serde_json::to_string(&answer_classic(&rules, serde_json::from_str(text)?)?)?
        }
        _ => serde_json::to_string(&answer_two_seats(serde_json::from_str(text)?)?)?,
    })
}

fn answer_classic(name: &str, request: ClassicRequest) -> Result<ClassicReply> {
    let rules = Classic::new(name, &request.options.unwrap_or_default());
    let dealt = rules.and_then(|rules| rules.match_of_deal(&request.deal));
    let mut game = dealt.map_err(|cause| anyhow!(cause))?;
    for (number, choice) in (1..).zip(&request.moves) {
        let seat = game.to_move().iter().next();
        let played = seat.is_some_and(|seat| game.play(seat, choice).is_ok());
        ensure!(
            played,
            "move {number} ({choice}): {}",
            game.state().why_not(choice)
        );
    }
    let seat = game.to_move().iter().next();
    let thinker = seat.zip(request.ai).and_then(|(seat, level)| {
        let level = rules_arg::level(level);
        Thinker::new(&game, seat, level, request.seed.unwrap_or(0))
    });
    // A pass goes a card at a time.
    let first = |choice: String| choice.split(',').next().map(str::to_owned);
    Ok(ClassicReply {
        to_move: seat.map(baize_game::Seat::index),
        legal: game.state().legal_names(),
        scores: seat.is_none().then(|| game.standing().totals),
        choice: thinker.and_then(|thinker| first(thinker.finish().choice)),
    })
}

fn answer_two_seats(request: Request) -> Result<Reply> {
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
