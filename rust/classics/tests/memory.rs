//! What the search asks of the heap.

#![allow(
    unsafe_code,
    reason = "an allocator cannot be written without, and this one only counts"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use baize_classics::{Classic, Thinker};
use baize_game::{Level, Match, Seat};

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

#[test]
fn once_the_expert_has_set_up_its_trials_allocate_nothing() {
    for name in Classic::NAMES {
        let game = Match::new(Classic::new(name, &Default::default()).unwrap(), Some(1)).unwrap();
        let mut thinker = Thinker::new(&game, Seat::FIRST, Level::Expert, 0).unwrap();
        let (decision, set_up) = measure(|| thinker.think(1));
        assert!(
            decision.is_none() && (1..200_000).contains(&set_up),
            "{name}: {set_up}"
        );
        assert_eq!(measure(|| thinker.think(10_000)), (None, 0), "{name}");
    }
}
