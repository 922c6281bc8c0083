use std::time::Duration;

use baize_game::{Budget, Card, Chance, Level, Match, Rater, Search, Seat, Terms, Zone};

use crate::advance;
use crate::eights::Eights;

const ME: Seat = Seat::FIRST;

fn search(played: &Match<Eights>, level: Level) -> Search<Eights> {
    Search::new(played, ME, level, 7)
        .unwrap()
        .with_budget(Budget::new(3_000))
}

/// A match in which seat 0 has a choice, some moves in.
fn position(seed: u64) -> Option<Match<Eights>> {
    let mut played = Match::new(Eights(Terms::new(4)), Some(seed)).unwrap();
    while played.move_count() < seed as usize % 12 || played.offers(ME).len() < 2 {
        advance(&mut played, seed).then_some(())?;
    }
    Some(played)
}

/// The same moves on a deal in which two cards that seat 0 has never seen change places.
fn with_hidden_cards_swapped(played: &Match<Eights>) -> Option<Match<Eights>> {
    let (state, mut log) = (played.state(), played.log().clone());
    let one = *state.table.cards(state.hands.of(Seat::new(1)?)).first()?;
    let other = state.table.cards(Zone(0))[0];
    let deck = Vec::from_iter((0..52).map(Card));
    let mut deal = deck.clone();
    for (last, &from) in (1..52).rev().zip(&log.rounds[0].chance) {
        deal.swap(last, from as usize);
    }
    let places = [one, other].map(|card| deal.iter().position(|&at| at == card).unwrap());
    deal.swap(places[0], places[1]);
    log.rounds[0].chance = Chance::outcomes_of_shuffle(deck, &deal)?;
    Match::replay(played.game().clone(), &log, None).ok()
}

#[test]
fn changing_hidden_cards_never_changes_a_bots_move() {
    let mut compared = 0;
    for played in (0..60).filter_map(position) {
        let Some(other) = with_hidden_cards_swapped(&played) else {
            continue;
        };
        assert_ne!(played.state(), other.state());
        for level in [Level::Random, Level::Classic, Level::Counter, Level::Expert] {
            // The estimate would show the least difference in what was sampled.
            let decide = |position| search(position, level).hint().finish().unwrap();
            assert_eq!(decide(&played), decide(&other));
        }
        compared += 1;
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn slices_do_not_change_the_decision() {
    let played = position(3).unwrap();
    let mut sliced = search(&played, Level::Expert).hint();
    let slices = std::iter::repeat_with(|| sliced.think(Duration::ZERO).unwrap());
    let (count, decision) = slices.enumerate().find(|(_, done)| done.is_some()).unwrap();
    assert!((3_000..3_700).contains(&count), "{count}");
    assert_eq!(
        decision,
        search(&played, Level::Expert).hint().finish().ok()
    );
}

#[test]
fn a_review_of_the_experts_own_move_finds_nothing_better() {
    let played = position(3).unwrap();
    let best = search(&played, Level::Expert).hint().finish().unwrap();
    let own = played.find_move(ME, &best.choice).unwrap();
    let review = search(&played, Level::Expert).review(own).finish().unwrap();
    assert_eq!(
        (review.choice, review.reviewed_chance),
        (best.choice, best.chance)
    );
}

#[test]
fn a_rating_adds_up() {
    let rating = Rater::new(Eights(Terms::new(2)), 40, 0).finish().unwrap();
    assert!((rating.win_shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!((rating.rounds, rating.fair_share), (1.0, 0.5));
    assert!(rating.moves > 9.0, "{rating:?}");
}
