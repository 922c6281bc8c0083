//! What the AIs know, and how they play.

use std::collections::BTreeSet;

use baize_classics::{Classic, Thinker};
use baize_game::{Chance, Level, Match, Seat};
use serde_json::json;

use crate::{Played, choose, dealt, mover, play, play_round, rules};

const LEVELS: [Level; 4] = [Level::Random, Level::Classic, Level::Counter, Level::Expert];

/// The same moves on a deal in which two cards that seat 0 has not seen have changed hands.
fn twin(game: &Played, chance: &mut Chance) -> Option<Played> {
    let start = Match::begin(game.game().clone(), game.log(), None).unwrap();
    let text = start.state().deal_text();
    let mut deal: Vec<&str> = text.split(' ').collect();
    let moves = &game.log().rounds[0].moves;
    let view = start.view(Some(Seat::FIRST)).unwrap();
    let mut seen: BTreeSet<&str> = view.faces().map(|(_, face)| &*face.design.name).collect();
    seen.extend(moves.iter().flat_map(|(_, name)| name.split([':', ','])));
    let mut hidden = Vec::from_iter((0..deal.len()).filter(|&place| !seen.contains(deal[place])));
    chance.shuffle(&mut hidden);
    deal.swap(*hidden.first()?, *hidden.get(1)?);
    let mut twin = game.game().match_of_deal(&deal.join(" ")).unwrap();
    moves
        .iter()
        .try_for_each(|(seat, name)| twin.play(*seat, name))
        .ok()?;
    (twin.state() != game.state()).then_some(twin)
}

#[test]
fn no_level_sees_a_hidden_card() {
    let chance = &mut Chance::seeded(1);
    for name in Classic::NAMES {
        let (mut game, mut compared) = (Match::new(rules(name, json!({})), Some(5)).unwrap(), 0);
        while let Some(seat) = mover(&game) {
            let twins = (0..20).filter_map(|_| twin(&game, chance));
            for twin in twins.take(usize::from(seat == Seat::FIRST) * 2) {
                let hint = |game| {
                    let thinker = Thinker::new(game, seat, Level::Expert, 1).unwrap();
                    thinker.with_budget(20_000).hint().finish()
                };
                assert_eq!(hint(&game), hint(&twin), "{name}");
                for level in &LEVELS[..3] {
                    assert_eq!(choose(&game, *level), choose(&twin, *level), "{name}");
                }
                compared += 1;
            }
            let choice = choose(&game, Level::Classic);
            play(&mut game, &choice);
        }
        assert!(compared >= 6, "{name}: {compared}");
    }
}

#[test]
fn every_level_plays_every_table_legally() {
    let tables = [
        ("hearts", json!({"seats": 3, "jack_of_diamonds": true})),
        ("hearts", json!({"seats": 5})),
        ("spades", json!({"nil_bonus": 0, "bag_penalty": 0})),
        ("euchre", json!({"stick_the_dealer": false})),
        ("oh-hell", json!({"seats": 3, "hand_size": 17})),
        ("oh-hell", json!({"seats": 7, "hand_size": 2})),
    ];
    for (name, options) in tables {
        for shift in 0..5 {
            let mut game = Match::new(rules(name, options.clone()), Some(shift as u64)).unwrap();
            // The last first, as a pass may be made in any order.
            while let Some(seat) = game.to_move().iter().last() {
                let thinker = match LEVELS.get((seat.index() + shift) % 5) {
                    Some(&level) => Thinker::new(&game, seat, level, 1),
                    None => Thinker::baseline(&game, seat, 1),
                };
                let thinker = thinker.unwrap().with_budget(1 + 5_000 * shift as u64);
                game.play(seat, &thinker.finish().choice).unwrap();
            }
        }
    }
}

#[test]
fn slicing_does_not_change_the_decision() {
    let game = Match::new(rules("hearts", json!({})), Some(1)).unwrap();
    let thinker = Thinker::new(&game, Seat::FIRST, Level::Expert, 1).unwrap();
    let mut thinker = thinker.with_budget(200_000).hint();
    let whole = thinker.clone().finish();
    let slices: Vec<_> = (0..10_000)
        .map(|_| thinker.think(5_000))
        .take_while(Option::is_none)
        .collect();
    assert!(slices.len() > 10);
    assert_eq!(thinker.think(1), Some(whole));
}

#[test]
fn a_review_sees_that_a_blunder_loses_the_round() {
    let mut game = dealt(
        "euchre",
        json!({}),
        "HJAKQ DJ | C9TJQK | D9TQKA | S9TJQK | H9",
    );
    play(&mut game, "pass pass pass pass");
    let thinker = Thinker::new(&game, Seat::FIRST, Level::Expert, 1)
        .unwrap()
        .with_budget(200_000);
    assert!(thinker.clone().review("trump:H").is_none());
    let decision = thinker.review("trump:C").unwrap().finish();
    assert_ne!(decision.choice, "trump:C");
    assert!(
        decision.chance.unwrap() > decision.reviewed_chance.unwrap() + 0.4,
        "{decision:?}"
    );
}

#[test]
fn classic_and_the_expert_keep_a_club_players_habits() {
    let spades = |hands, moves| {
        let mut game = dealt("spades", json!({}), hands);
        play(&mut game, moves);
        game
    };
    let hearts = |hands, moves| {
        let mut game = dealt("hearts", json!({"pass": "none"}), hands);
        play(&mut game, moves);
        game
    };
    let positions = [
        // It does not trump its partner's ace.
        (
            spades(
                "CA234 D234 H234 S234 | C5678 D567 H567 S567 | D89TJ H89TJ S89TJQ",
                "bid:2 bid:2 bid:4 bid:5 AC 5C",
            ),
            "8D 9D TD JD 8H 9H TH JH",
        ),
        // It covers a partner's nil.
        (
            spades(
                "C9 D2345 H2345 S2345 | C234 D678 H678 S6789 | C5JQ D9TJ H9TJ STJQK",
                "bid:0 bid:2 bid:5 bid:4 9C 2C",
            ),
            "JC QC",
        ),
        // It ducks a trick that has the queen in it.
        (
            hearts(
                "C2A D2345 H23456 S29 | C345 D678 H789T S3Q4 | C678 D9TJ HJQK S5KA6",
                "2C 3C 6C 9C 7S 9S QS",
            ),
            "5S 6S",
        ),
    ];
    for (game, sensible) in &positions {
        for level in [Level::Classic, Level::Expert] {
            let choice = choose(game, level);
            assert!(
                sensible.contains(&choice),
                "{level:?} plays {choice}, not {sensible}"
            );
        }
    }
    let jack = json!({"pass": "none", "jack_of_diamonds": true});
    let mut game = dealt(
        "hearts",
        jack,
        "C2A D23 H23456 S2345 | C345 DK89 H789T S678 | C678 D5TQA HJQK S9TJ",
    );
    play(&mut game, "2C 3C 6C KC 9C AC 4C 7C 3D KD 5D");
    assert_eq!(choose(&game, Level::Classic), "7D");
    assert_eq!(
        choose(&spades("C2345 D2346 H235 S23", ""), Level::Classic),
        "bid:0"
    );
    assert_eq!(
        choose(&spades("CAK34 DA23 H234 SAK2", ""), Level::Classic),
        "bid:5"
    );
}

#[test]
fn the_expert_shoots_the_moon_with_a_hand_for_it() {
    let hands = "C2AK DAK HAKQJT SAKQ | C3456 D234 H234 S234 | C789 D5678 H567 S567";
    let mut game = dealt("hearts", json!({"pass": "none"}), hands);
    while let Some(seat) = mover(&game) {
        let level = if seat == Seat::FIRST {
            Level::Expert
        } else {
            Level::Classic
        };
        let choice = choose(&game, level);
        play(&mut game, &choice);
    }
    assert_eq!(game.standing().totals, [0, 26, 26, 26]);
}

#[test]
fn the_learned_policy_beats_classic_and_classic_beats_random() {
    for name in Classic::NAMES {
        for levels in [
            [Level::Counter, Level::Classic],
            [Level::Classic, Level::Random],
        ] {
            let mut lead = 0;
            for (seed, side) in (0..300).map(|game| (game / 2, game as usize % 2)) {
                let mut game = Match::new(rules(name, json!({})), Some(seed)).unwrap();
                while let Some(seat) = mover(&game) {
                    let choice = choose(&game, levels[(seat.index() + side) % 2]);
                    play(&mut game, &choice);
                }
                let totals = game.standing().totals;
                lead += totals[side] + totals[side + 2] - totals[1 - side] - totals[3 - side];
            }
            assert_eq!(
                lead.signum(),
                if name == "hearts" { -1 } else { 1 },
                "{name} {levels:?}"
            );
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_round() {
    let round = || {
        let mut game = Match::new(rules("euchre", json!({})), Some(2)).unwrap();
        play_round(&mut game, Level::Expert);
        game.log().clone()
    };
    assert_eq!(round(), round());
}
