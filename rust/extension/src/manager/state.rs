//! What a manager's table is doing, as scripts see it.

use baize_presenter::Phase;

use crate::enums::script_enum;

script_enum! {
    State: Some("Manager.State"), "STATE_" {
        IDLE = 0, "Idle";
        SHUFFLING = 1, "Shuffling";
        DEALING = 2, "Dealing";
        CHOOSING_TRUMP = 3, "Choosing Trump";
        LEADING = 4, "Leading";
        RESPONDING = 5, "Responding";
        RESOLVING = 6, "Resolving";
        COLLECTING = 7, "Collecting";
        REVEALING = 8, "Revealing";
        UNLOCKING = 9, "Unlocking";
        ROUND_OVER = 10, "Round Over";
        MATCH_OVER = 11, "Match Over";
        TAKING_TURN = 12, "Taking Turn";
    }
}

impl State {
    /// The two list the same members in the same order.
    pub(super) fn of(phase: Phase) -> Self {
        Self(phase as i64)
    }
}
