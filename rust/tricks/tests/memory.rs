//! What the search and unchecked play ask of the heap.

use allocation_counter::measure;
use baize_tricks::{Deal, Level, Move, Round, Rules, Seat, Thinker};

fn after_the_first_move() -> Round {
    let rules = Rules::default();
    let mut round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero).unwrap();
    round.play(round.legal_moves()[0]).unwrap();
    round
}

#[test]
fn the_expert_sets_up_in_under_half_a_megabyte_and_then_allocates_nothing() {
    let view = after_the_first_move().view(Seat::Zero);
    let mut thinker = None;
    let set_up = measure(|| thinker = Thinker::new(Level::Expert, &view, 0)).bytes_total;
    assert!((1..500_000).contains(&set_up), "{set_up}");
    assert_eq!(measure(|| _ = thinker.unwrap().finish()).bytes_total, 0);
}

#[test]
fn unchecked_play_allocates_nothing() {
    let mut round = after_the_first_move();
    let allocated = measure(|| {
        while let Some(card) = round.legal_cards().iter().next() {
            round.play_unchecked(Move::Card(card));
        }
    });
    assert!(round.is_over());
    assert_eq!(allocated.bytes_total, 0);
}
