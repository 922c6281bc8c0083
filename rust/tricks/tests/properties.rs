//! What holds for every deal and every line of play, in each preset.

use baize_tricks::{
    Card, CardSet, Deal, Event, Move, Round, Rules, Seat, Suit, Trump, View, derive_seed,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Every state of a round played at random, from the deal to the end.
fn random_round(preset: usize, seed: u64) -> Vec<Round> {
    let rules = Rules::preset(Rules::PRESETS[preset]).unwrap();
    let chooser = Seat::ALL[seed as usize % 2];
    let mut round = Round::new(&rules, Deal::from_seed(&rules, seed), chooser).unwrap();
    let mut states = vec![round];
    while !round.is_over() {
        assert!(
            states.len() <= rules.deck.len() + 1,
            "the round goes on too long"
        );
        let legal = round.legal_moves();
        round
            .play(legal[derive_seed(seed, states.len() as u64) as usize % legal.len()])
            .unwrap();
        states.push(round);
    }
    states
}

/// Every card that is named anywhere in the view as it would be sent, the rules aside.
fn cards_named(view: &View) -> CardSet {
    let mut json = serde_json::to_value(view).unwrap();
    json.as_object_mut().unwrap().remove("rules");
    json.to_string()
        .split(['"', ' '])
        .filter_map(|word| word.parse::<Card>().ok())
        .collect()
}

/// The cards that a seat has had no way to see in Grid Trumps, worked out from the deal alone.
fn secrets(round: &Round, viewer: Seat) -> CardSet {
    let deal = round.deal();
    let played: Vec<Card> = round.moves().filter_map(Move::card).collect();
    let in_finished_tricks = &played[..played.len() / 2 * 2];
    let mut secrets = CardSet::EMPTY;
    for (seat, share) in [round.chooser(), round.chooser().other()]
        .into_iter()
        .zip(deal.cards().chunks(26))
    {
        let covered = (0..10).filter(|&slot| !in_finished_tricks.contains(&share[slot]));
        secrets = secrets | covered.map(|slot| share[10 + slot]).collect();
        let unlocked = round.tricks()[seat] > 0 || in_finished_tricks.len() >= 40;
        if seat != viewer || !unlocked {
            secrets = secrets | share[20..].iter().copied().collect();
        }
    }
    secrets - played.into_iter().collect()
}

fn every_move() -> impl Iterator<Item = Move> {
    let trumps = Suit::ALL
        .map(Trump::Suit)
        .into_iter()
        .chain([Trump::None, Trump::Grand]);
    trumps
        .map(Move::Trump)
        .chain(CardSet::FULL.iter().map(Move::Card))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_round_ends_with_each_card_played_once(preset in 0..4usize, seed: u64) {
        let end = random_round(preset, seed).pop().unwrap();
        let played: Vec<Card> = end.moves().filter_map(Move::card).collect();
        prop_assert_eq!(played.len(), end.rules().deck.len());
        prop_assert_eq!(played.into_iter().collect::<CardSet>(), end.rules().deck);
        prop_assert_eq!(end.scores().iter().sum::<u16>(), end.rules().total_score());
        let last = end.view(Seat::Zero).history.pop();
        prop_assert_eq!(last, Some(Event::RoundOver { scores: end.scores(), winner: end.winner() }));
    }

    #[test]
    fn no_card_is_lost_or_doubled(preset in 0..4usize, seed: u64) {
        for round in random_round(preset, seed) {
            let views = Seat::ALL.map(|seat| round.view(seat));
            let mut shown: Vec<Card> = views[0].led.into_iter().chain(views[0].stock_top).collect();
            let mut total = usize::from(views[0].stock_count) + usize::from(views[0].led.is_some());
            for seat in Seat::ALL {
                let side = &views[seat].sides[seat];
                shown.extend(side.visible().iter().chain(side.won.iter()));
                total += usize::from(side.hand_count) + side.won.len();
                for slot in &side.grid {
                    total += usize::from(slot.bottom) + usize::from(slot.open != baize_tricks::Face::Empty);
                }
            }
            prop_assert_eq!(total, round.rules().deck.len());
            prop_assert_eq!(shown.iter().copied().collect::<CardSet>().len(), shown.len());
        }
    }

    #[test]
    fn a_view_names_every_card_but_the_hidden_ones(seed: u64) {
        for round in random_round(0, seed) {
            for seat in Seat::ALL {
                prop_assert_eq!(cards_named(&round.view(seat)), CardSet::FULL - secrets(&round, seat));
            }
        }
    }

    #[test]
    fn an_illegal_move_is_refused_and_changes_nothing(preset in 0..4usize, seed: u64) {
        for round in random_round(preset, seed).into_iter().step_by(3) {
            let legal = round.legal_moves();
            let view = round.view(round.to_move().unwrap_or(Seat::Zero));
            prop_assert_eq!(&view.legal_moves(), &legal);
            for choice in every_move() {
                let mut after = round;
                let outcome = after.play(choice).map(drop);
                prop_assert_eq!(outcome.is_ok(), legal.contains(&choice));
                prop_assert_eq!(outcome, view.check(choice));
                prop_assert_eq!(outcome.is_err(), after == round);
            }
        }
    }

    #[test]
    fn a_view_survives_json_and_its_samples_fit_it(preset in 0..4usize, seed: u64) {
        for round in random_round(preset, seed) {
            let view = round.view(Seat::ALL[seed as usize / 2 % 2]);
            prop_assert_eq!(&serde_json::from_str::<View>(&serde_json::to_string(&view)?)?, &view);
            prop_assert_eq!(view.sample_round(seed).unwrap().view(view.seat), view);
        }
    }
}
