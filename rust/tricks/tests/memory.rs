//! What the search and unchecked play ask of the heap.

#![allow(
    unsafe_code,
    reason = "an allocator cannot be written without, and this one only counts"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use baize_tricks::{Deal, Level, Move, Round, Rules, Seat, Thinker};

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The result of `action`, and the bytes that it allocated, freed or not.
fn measure<T>(action: impl FnOnce() -> T) -> (T, usize) {
    let before = ALLOCATED.get();
    (action(), ALLOCATED.get() - before)
}

fn after_the_first_move() -> Round {
    let rules = Rules::default();
    let mut round = Round::new(&rules, Deal::from_seed(&rules, 1), Seat::Zero).unwrap();
    round.play(round.legal_moves()[0]).unwrap();
    round
}

#[test]
fn the_expert_sets_up_in_under_half_a_megabyte_and_then_allocates_nothing() {
    let view = after_the_first_move().view(Seat::Zero);
    let (thinker, set_up) = measure(|| Thinker::new(Level::Expert, &view, 0).unwrap());
    assert!((1..500_000).contains(&set_up), "{set_up}");
    assert_eq!(measure(|| thinker.finish()).1, 0);
}

#[test]
fn unchecked_play_allocates_nothing() {
    let mut round = after_the_first_move();
    let ((), allocated) = measure(|| {
        while let Some(card) = round.legal_cards().iter().next() {
            round.play_unchecked(Move::Card(card));
        }
    });
    assert!(round.is_over());
    assert_eq!(allocated, 0);
}
