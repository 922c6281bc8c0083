//! Searches the very bytes that guests receive, with no help from `View`.

use baize_net::LARGEST_MESSAGE;
use baize_tricks::{Card, CardSet, Event, Match, Round, Seat, Sight};
use serde_json::Value;

use crate::world::{PRESETS, World, positions, rules};

#[test]
fn no_hidden_card_seed_or_token_ever_reaches_a_guest() {
    for (seed, preset) in (0..).zip(PRESETS) {
        let mut world = World::seated(rules(preset, 2), true, seed);
        world.finish();
        let truth = positions(&world.game());
        let host_save = world.machines[0].disk.clone().unwrap();
        let tokens: Vec<&str> = host_save.split('"').filter(|text| is_token(text)).collect();
        assert_eq!(tokens.len(), 2);

        for guest in &world.machines[1..] {
            let mut steps = Vec::new();
            for bytes in &guest.heard {
                let text = std::str::from_utf8(bytes).unwrap();
                assert!(bytes.len() < LARGEST_MESSAGE * 3 / 4);
                assert!(!text.contains("seed") && !tokens.iter().any(|&t| text.contains(t)));
                let mut message: Value = serde_json::from_slice(bytes).unwrap();
                let Some(view) = message.get_mut("view").and_then(Value::as_object_mut) else {
                    assert_eq!(cards_in(text), CardSet::EMPTY);
                    continue;
                };
                // The rules list the whole deck, the same for every deal.
                let sent_rules = view.remove("rules").unwrap();
                assert_eq!(sent_rules, serde_json::to_value(rules(preset, 2)).unwrap());
                let step = message["step"].as_u64().unwrap() as usize;
                let seen = seen_by(&truth[step - 1], guest.shown[0].seat);
                assert_eq!(
                    cards_in(&message.to_string()),
                    seen,
                    "{preset}, step {step}"
                );
                steps.push(step);
            }
            steps.dedup();
            assert_eq!(steps.len(), truth.len());
        }
    }
}

fn is_token(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn cards_in(text: &str) -> CardSet {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter_map(|word| word.parse::<Card>().ok()).collect()
}

/// What a seat has had sight of, from the order of the deal and the referee's own events.
fn seen_by(game: &Match, seat: Seat) -> CardSet {
    let (rules, round) = (game.rules(), game.round());
    let deal = round.deal();
    let (slots, each) = (
        rules.slots(),
        2 * rules.slots() + usize::from(rules.hand_size),
    );
    let (cards, own) = (deal.cards(), if seat == round.chooser() { 0 } else { each });
    let hand = &cards[own + 2 * slots..own + each];
    let sight = if round.trump().is_some() {
        Sight::Table
    } else {
        rules.chooser_sees
    };
    let mut seen: Vec<Card> = match sight {
        Sight::FrontRow => cards[..rules.grid_columns.into()].to_vec(),
        Sight::Hand => Vec::new(),
        Sight::Table => [&cards[..slots], &cards[each..each + slots]].concat(),
        other => panic!("this test does not know {other:?}"),
    };
    seen.extend(cards.get(2 * each).filter(|_| sight == Sight::Table));
    seen.extend(
        hand.iter()
            .filter(|_| !rules.hand_lock && sight != Sight::FrontRow),
    );

    let mut replay = Round::new(rules, deal, round.chooser()).unwrap();
    for event in round
        .moves()
        .flat_map(|choice| replay.play(choice).unwrap())
    {
        match event {
            Event::Played { card, .. }
            | Event::TurnedUp { card, .. }
            | Event::StockTurned { card } => seen.push(card),
            Event::Drew {
                seat: drawer, card, ..
            } if drawer == seat => seen.extend(card),
            Event::HandUnlocked { seat: owner, .. } if owner == seat => seen.extend(hand),
            _ => {}
        }
    }
    seen.into_iter().collect()
}
