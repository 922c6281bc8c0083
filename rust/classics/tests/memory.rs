//! What the search asks of the heap.

use allocation_counter::measure;
use baize_classics::{Classic, Thinker};
use baize_game::{Level, Match, Seat};

#[test]
fn once_the_expert_has_set_up_its_trials_allocate_nothing() {
    for name in Classic::NAMES {
        let game = Match::new(Classic::new(name, &Default::default()).unwrap(), Some(1)).unwrap();
        let mut thinker = Thinker::new(&game, Seat::FIRST, Level::Expert, 0).unwrap();
        let mut bytes_for = |work| measure(|| assert_eq!(thinker.think(work), None)).bytes_total;
        let set_up = bytes_for(1);
        assert!((1..200_000).contains(&set_up), "{name}: {set_up}");
        assert_eq!(bytes_for(10_000), 0, "{name}");
    }
}
