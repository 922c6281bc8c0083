//! The four games, through the game core.

mod ai;
mod endings;
mod recorded;

use baize_classics::{Classic, Thinker};
use baize_game::{Level, Match, Seat};
use serde_json::Value;

type Played = Match<Classic>;

fn rules(name: &str, options: Value) -> Classic {
    Classic::new(name, options.as_object().unwrap()).unwrap()
}

/// Hands are parted by `|`, and written by suit as in `C2345 SAK`. The cards left over follow.
fn dealt(name: &str, options: Value, hands: &str) -> Played {
    let mut cards: Vec<String> = Vec::new();
    for suit in hands.split([' ', '|']).filter(|suit| !suit.is_empty()) {
        let (letter, ranks) = suit.split_at(1);
        cards.extend(ranks.chars().map(|rank| format!("{rank}{letter}")));
    }
    let ranks = if name == "euchre" {
        "9TJQKA"
    } else {
        "23456789TJQKA"
    };
    let deck = "CDHS"
        .chars()
        .flat_map(|suit| ranks.chars().map(move |rank| format!("{rank}{suit}")));
    let rest: Vec<String> = deck.filter(|card| !cards.contains(card)).collect();
    let deal = [cards, rest].concat().join(" ");
    rules(name, options).match_of_deal(&deal).unwrap()
}

fn mover(game: &Played) -> Option<Seat> {
    game.to_move().iter().next()
}

fn play(game: &mut Played, moves: &str) {
    for name in moves.split_whitespace() {
        game.play(mover(game).unwrap(), name).unwrap();
    }
}

fn legal(game: &Played) -> String {
    game.state().legal_names().join(" ")
}

/// Plays each seat's first legal move to the end of the round.
fn play_out(game: &mut Played) -> Vec<i64> {
    while let Some(name) = game.state().legal_names().first() {
        play(game, name);
    }
    game.view(None).unwrap().scores
}

fn choose(game: &Played, level: Level) -> String {
    let thinker = Thinker::new(game, mover(game).unwrap(), level, 1).unwrap();
    thinker.with_budget(150_000).finish().choice
}

fn play_round(game: &mut Played, level: Level) {
    while mover(game).is_some() {
        play(game, &choose(game, level));
    }
}
