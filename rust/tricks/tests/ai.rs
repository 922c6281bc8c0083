//! The computer players: fairness, repeatability, slicing and strength.

use std::time::Duration;

use baize_tricks::{
    Budget, Card, CardSet, Deal, Decision, Event, Level, Move, Round, Rules, Seat, Thinker, View,
    derive_seed,
};

const QUICK: Budget = Budget::new(3_000);

fn decide(level: Level, view: &View, seed: u64) -> Decision {
    Thinker::new(level, view, seed)
        .unwrap()
        .with_budget(QUICK)
        .finish()
}

/// Each state in which a seat is to move, in a round played at random.
fn turns(preset: &str, seed: u64) -> Vec<(Round, View)> {
    let rules = Rules::preset(preset).unwrap();
    let mut round = Round::new(&rules, Deal::from_seed(&rules, seed), Seat::Zero).unwrap();
    let mut turns = Vec::new();
    while let Some(seat) = round.to_move() {
        turns.push((round, round.view(seat)));
        round
            .play(Level::Random.choose(&round.view(seat), seed).unwrap())
            .unwrap();
    }
    turns
}

/// Swaps pairs of cards in the deal at random, keeping each swap that the seat could not notice.
/// It shares no code with the sampler of the AIs.
fn shuffle_unseen(round: &Round, view: &View, seed: u64) -> Round {
    let named = serde_json::to_string(&(&view.sides, &view.history, view.stock_top)).unwrap();
    let mut cards = round.deal().cards().to_vec();
    let unseen: Vec<usize> = (0..cards.len())
        .filter(|&place| !named.contains(&cards[place].to_string()))
        .collect();
    let mut shuffled = *round;
    for (index, &place) in unseen.iter().enumerate() {
        let other = unseen[derive_seed(seed, index as u64) as usize % unseen.len()];
        cards.swap(place, other);
        let mut tried =
            Round::new(round.rules(), Deal::new(&cards).unwrap(), round.chooser()).unwrap();
        if round.moves().all(|choice| tried.play(choice).is_ok()) {
            shuffled = tried;
        } else {
            cards.swap(place, other);
        }
    }
    shuffled
}

#[test]
fn shuffling_unseen_cards_changes_no_decision() {
    for &preset in Rules::PRESETS {
        let mut changed = 0;
        for (round, view) in turns(preset, 3) {
            let shuffled = shuffle_unseen(&round, &view, 4);
            changed += usize::from(shuffled.deal() != round.deal());
            for &level in Level::ALL {
                let decision = decide(level, &view, 5);
                assert_eq!(
                    decide(level, &shuffled.view(view.seat), 5),
                    decision,
                    "{level} at {preset}"
                );
                assert_eq!(view.check(decision.choice), Ok(()));
            }
        }
        assert!(
            changed >= 15,
            "only {changed} deals of {preset} were really shuffled"
        );
    }
}

#[test]
fn slicing_and_threads_change_no_decision() {
    for (_, view) in turns("grid-trumps", 6).into_iter().step_by(4) {
        for thinker in [Thinker::hint(&view, 1), Thinker::baseline(&view, 1)] {
            let thinker = thinker.unwrap().with_budget(QUICK);
            let whole = std::thread::spawn({
                let thinker = thinker.clone();
                move || thinker.finish()
            });
            let whole = whole.join().unwrap();
            for slice in [0, 700] {
                let mut thinker = thinker.clone();
                assert_eq!(
                    std::iter::repeat_with(|| thinker.think(slice))
                        .flatten()
                        .next(),
                    Some(whole)
                );
            }
        }
    }
}

#[test]
fn a_small_slice_returns_before_the_search_ends() {
    let (_, view) = &turns("grid-trumps", 6)[1];
    assert_eq!(
        Thinker::new(Level::Expert, view, 1).unwrap().think(100),
        None
    );
}

#[test]
fn a_time_cap_ends_a_search_with_no_limit_on_work() {
    let (_, view) = &turns("grid-trumps", 6)[1];
    for time in [Duration::ZERO, Duration::from_millis(2)] {
        for thinker in [Thinker::hint(view, 1), Thinker::baseline(view, 1)] {
            let decision = thinker
                .unwrap()
                .with_budget(Budget::new(u64::MAX).with_time(time))
                .finish();
            assert_eq!(view.check(decision.choice), Ok(()));
        }
    }
}

#[test]
fn the_last_hint_knows_the_result() {
    for seed in 0..8 {
        let (mut round, view) = turns("grid-trumps", seed).pop().unwrap();
        let decision = Thinker::hint(&view, 0).unwrap().finish();
        round.play(decision.choice).unwrap();
        let result = round
            .winner()
            .map_or(0.5, |winner| f32::from(winner == view.seat));
        assert_eq!(decision.chance, Some(result));
    }
}

#[test]
fn a_review_weighs_every_legal_move_and_finds_blunders() {
    let mut worst_loss: f32 = 0.0;
    for &preset in Rules::PRESETS {
        for (_, view) in turns(preset, 2).into_iter().step_by(5) {
            for played in view.legal_moves() {
                let review = Thinker::review(&view, played, 0)
                    .unwrap()
                    .with_budget(QUICK)
                    .finish();
                let loss = review.chance.unwrap() - review.reviewed_chance.unwrap();
                assert!(played != review.choice || loss == 0.0);
                worst_loss = worst_loss.max(loss);
            }
        }
    }
    assert!(worst_loss > 0.2, "{worst_loss}");
    let (_, choosing) = &turns("grid-trumps", 2)[0];
    assert!(Thinker::review(choosing, "AS".parse().unwrap(), 0).is_none());
}

#[test]
fn samples_respect_a_void_and_are_otherwise_free() {
    // The chooser has every club and diamond, and the dealer every heart and spade.
    let mut rules = Rules::default();
    (rules.hand_lock, rules.must_trump) = (false, false);
    let mut round = Round::new(
        &rules,
        CardSet::FULL.to_string().parse().unwrap(),
        Seat::Zero,
    )
    .unwrap();
    for word in ["trump:C", "2C", "2H"] {
        round.play(word.parse().unwrap()).unwrap();
    }
    let view = round.view(Seat::Zero);
    let hands = (0..200).map(|seed| view.sample_round(seed).unwrap().view(Seat::One).sides[1].hand);
    // The king and ace of clubs are unseen too, but the dealer did not follow clubs.
    let possible = "2D 3D 4D 5D 6D 7D 8D KH AH 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS";
    assert_eq!(hands.reduce(|a, b| a | b).unwrap().to_string(), possible);
}

#[test]
fn the_counter_always_gives_a_reason() {
    for (_, view) in Rules::PRESETS.iter().flat_map(|preset| turns(preset, 1)) {
        assert!(
            decide(Level::Counter, &view, 0)
                .reason
                .is_some_and(|reason| reason.ends_with('.'))
        );
    }
}

#[test]
fn nobody_moves_out_of_turn() {
    let (round, view) = &turns("grid-trumps", 1)[3];
    for &level in Level::ALL {
        assert_eq!(level.choose(&round.view(view.seat.other()), 0), None);
    }
}

#[test]
fn a_view_that_no_round_could_give_is_played_as_classic() {
    let (_, view) = &turns("grid-trumps", 1)[20];
    let damages: [fn(&mut View); 5] = [
        |view| view.history.clear(),
        |view| view.history.reverse(),
        |view| view.rules.grid_rows = 200,
        |view| {
            view.history.push(Event::Drew {
                seat: Seat::One,
                card: None,
                face_up: true,
            })
        },
        |view| {
            view.history.push(Event::Played {
                seat: Seat::One,
                card: Card::default(),
                slot: Some(255),
            })
        },
    ];
    for damage in damages {
        let mut view = view.clone();
        damage(&mut view);
        assert_eq!(view.sample_round(0), None);
        let classic: Option<Move> = Level::Classic.choose(&view, 0);
        assert!(classic.is_some());
        assert_eq!(
            [Level::Counter, Level::Expert].map(|level| level.choose(&view, 0)),
            [classic; 2]
        );
    }
}

#[test]
fn stronger_levels_win_in_every_preset() {
    for &preset in Rules::PRESETS {
        let rules = Rules::preset(preset).unwrap();
        for (weak, strong, deals) in [
            (Level::Random, Level::Counter, 60),
            (Level::Classic, Level::Counter, 150),
            (Level::Counter, Level::Expert, 30),
        ] {
            let mut lead = 0;
            for (seed, strong_seat) in
                (0..deals).flat_map(|seed| Seat::ALL.map(|seat| (seed, seat)))
            {
                let mut round =
                    Round::new(&rules, Deal::from_seed(&rules, seed), Seat::Zero).unwrap();
                while let Some(seat) = round.to_move() {
                    let level = if seat == strong_seat { strong } else { weak };
                    round.play_unchecked(decide(level, &round.view(seat), seed).choice);
                }
                lead += round
                    .winner()
                    .map_or(0, |winner| if winner == strong_seat { 1 } else { -1 });
            }
            assert!(lead > 0, "{strong} against {weak} at {preset}: {lead}");
        }
    }
}
