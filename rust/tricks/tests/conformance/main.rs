//! What must hold under any rules: the presets, and hundreds of random valid sets.

mod any_rules;
mod reference;

use baize_tricks::{
    Budget, Card, CardSet, Deal, Level, Match, Move, Record, Round, Rules, RulesFile, Seat,
    Thinker, View, derive_seed,
};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use reference::ReferenceRound;

const RANDOM_RULE_SETS: u64 = 400;

/// Each preset ten times, then the random rules, each with a seed.
fn cases() -> impl Iterator<Item = (Rules, u64)> {
    let presets = Rules::PRESETS.repeat(10).into_iter();
    presets
        .map(|name| Rules::preset(name).unwrap())
        .chain((0..RANDOM_RULE_SETS).map(any_rules::any_rules))
        .zip(0..)
}

/// Plays a round of each case at random, and shows every position to `check`.
fn at_every_position(mut check: impl FnMut(&Round, &ReferenceRound, &mut Pcg64Mcg)) {
    for (rules, seed) in cases() {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (deal, chooser) = (Deal::from_seed(&rules, seed), Seat::ALL[seed as usize % 2]);
        let mut round = Round::new(&rules, deal, chooser).unwrap();
        let mut reference = ReferenceRound::new(&rules, deal.cards(), chooser);
        let _context = Context(rules, seed);
        for _ in 0..rules.deck.len() + usize::from(rules.has_trump_choice()) {
            check(&round, &reference, rng);
            let choice = *round
                .legal_moves()
                .choose(rng)
                .expect("the seat to move has a move");
            round.play(choice).unwrap();
            reference.play(choice);
        }
        assert!(round.is_over(), "the round ends with its last card");
        check(&round, &reference, rng);
    }
}

/// Prints the case that failed.
struct Context(Rules, u64);

impl Drop for Context {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "seed {}, rules {}",
                self.1,
                serde_json::to_string(&self.0).unwrap()
            );
        }
    }
}

#[test]
fn play_agrees_with_a_plain_reading_of_the_rules() {
    at_every_position(|round, reference, _| {
        let legal = reference.legal_moves();
        assert_eq!(round.legal_moves(), legal);
        assert_eq!(round.scores(), reference.scores);
        assert_eq!(
            round.to_move(),
            (!legal.is_empty()).then_some(reference.turn)
        );
        assert_eq!(round.view(reference.turn).legal_moves(), legal);
        assert_eq!(round.view(reference.turn.other()).legal_moves(), []);
        if round.is_over() {
            assert_eq!(
                round.scores().iter().sum::<u16>(),
                round.rules().total_score()
            );
        }
    });
}

#[test]
fn an_illegal_move_changes_nothing() {
    at_every_position(|round, _, rng| {
        let cards: Vec<Card> = CardSet::FULL.iter().collect();
        let trump = ["C", "D", "H", "S", "none", "grand"].choose(rng).unwrap();
        for choice in [
            Move::Card(*cards.choose(rng).unwrap()),
            Move::Trump(trump.parse().unwrap()),
        ] {
            let mut tried = *round;
            let refused = tried.play(choice).is_err();
            assert_eq!(refused, !round.legal_moves().contains(&choice));
            assert_eq!(refused, tried == *round);
        }
    });
}

#[test]
fn cards_are_conserved() {
    at_every_position(|round, _, _| {
        for view in Seat::ALL.map(|seat| round.view(seat)) {
            let mut shown: Vec<Card> = view.led.into_iter().chain(view.stock_top).collect();
            let mut hidden = usize::from(view.stock_count) - view.stock_top.iter().len();
            for side in &view.sides {
                shown.extend(side.grid.iter().filter_map(|slot| slot.open.card()));
                shown.extend(side.hand.iter().chain(side.won.iter()));
                hidden += usize::from(side.hand_count) - side.hand.len();
                hidden += side.grid.iter().filter(|slot| slot.bottom).count();
                hidden += side
                    .grid
                    .iter()
                    .filter(|slot| slot.open == baize_tricks::Face::Down)
                    .count();
            }
            let distinct: CardSet = shown.iter().copied().collect();
            assert_eq!(
                (distinct.len(), distinct - view.rules.deck),
                (shown.len(), CardSet::EMPTY)
            );
            assert_eq!(shown.len() + hidden, view.rules.deck.len());
        }
    });
}

/// Every card that is written anywhere in a view as it would be sent, apart from the rules.
fn named_cards(view: &View) -> CardSet {
    fn collect(value: &Value) -> CardSet {
        let union = |all, value| all | collect(value);
        match value {
            Value::String(text) => text
                .split(' ')
                .filter_map(|word| word.parse::<Card>().ok())
                .collect(),
            Value::Array(items) => items.iter().fold(CardSet::EMPTY, union),
            Value::Object(fields) => fields.values().fold(CardSet::EMPTY, union),
            _ => CardSet::EMPTY,
        }
    }
    let mut sent = serde_json::to_value(view).unwrap();
    sent["rules"].take();
    collect(&sent)
}

#[test]
fn a_view_names_exactly_the_cards_that_its_seat_has_seen() {
    at_every_position(|round, reference, rng| {
        let seat = *Seat::ALL.choose(rng).unwrap();
        assert_eq!(named_cards(&round.view(seat)), reference.seen[seat]);
    });
}

#[test]
fn moving_the_unseen_cards_changes_nothing_in_a_view() {
    let mut compared = 0;
    at_every_position(|round, reference, rng| {
        let seat = *Seat::ALL.choose(rng).unwrap();
        let mut unseen: Vec<Card> = (round.rules().deck - reference.seen[seat]).iter().collect();
        unseen.shuffle(rng);
        let swap = |&card: &Card| {
            if reference.seen[seat].contains(card) {
                card
            } else {
                unseen.pop().unwrap()
            }
        };
        let cards: Vec<Card> = round.deal().cards().iter().map(swap).collect();
        let mut twin =
            Round::new(round.rules(), Deal::new(&cards).unwrap(), round.chooser()).unwrap();
        // In the other deal the opponent may not have been free to play as they did.
        if round.moves().all(|choice| twin.play(choice).is_ok()) {
            assert_eq!(twin.view(seat), round.view(seat));
            compared += usize::from(twin.deal() != round.deal());
        }
    });
    assert!(compared > 5_000, "only {compared} positions were compared");
}

#[test]
fn sampled_deals_fit_the_view() {
    let mut different = 0;
    at_every_position(|round, _, rng| {
        let view = round.view(*Seat::ALL.choose(rng).unwrap());
        let sampled = view
            .sample_round(view.history.len() as u64)
            .expect("the real deal fits");
        let mut twin = Round::new(round.rules(), sampled.deal(), round.chooser()).unwrap();
        round
            .moves()
            .for_each(|choice| drop(twin.play(choice).unwrap()));
        assert_eq!(twin.view(view.seat), view);
        different += usize::from(twin.deal() != round.deal());
    });
    assert!(
        different > 5_000,
        "only {different} samples differed from the real deal"
    );
}

#[test]
fn every_level_plays_a_match_whose_record_replays_to_the_same_state() {
    for (rules, seed) in cases() {
        let _context = Context(rules, seed);
        let file = RulesFile::new("", rules);
        assert_eq!(RulesFile::from_json(file.to_json()), Ok(file));
        let deal = |round: usize| Deal::from_seed(&rules, derive_seed(seed, round as u64));
        let mut game = Match::new(&rules, deal(0)).unwrap();
        for step in seed as usize.. {
            if step % 23 == 0 || game.is_over() {
                let json = Record::from(game.clone()).to_json().unwrap();
                assert_eq!(Record::from_json(json).unwrap().game, game);
            }
            if game.is_over() {
                break;
            }
            let Some(seat) = game.round().to_move() else {
                game.next_round(deal(game.rounds().len())).unwrap();
                continue;
            };
            let thinker = Thinker::new(Level::ALL[step % Level::ALL.len()], &game.view(seat), seed);
            let decision = thinker.unwrap().with_budget(Budget::new(200)).finish();
            game.play_as(seat, decision.choice).unwrap();
        }
    }
}
