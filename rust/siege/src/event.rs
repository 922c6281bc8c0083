use serde::Serialize;

use crate::{Archer, Side, Unit};

/// Something that happened on the board, with all that is needed to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A unit entered at cell 0.
    Summoned { lane: usize, unit: Unit },
    /// An archer took the wall, in place of any weaker one.
    Posted { lane: usize, archer: Archer },
    /// A castle poured oil. The wounds follow.
    Poured { side: Side },
    /// A castle regained `amount`, and now has `health`.
    Repaired {
        side: Side,
        amount: u16,
        health: u16,
    },
    /// The archer of `lane` shot at unit `id`. The wound follows.
    Shot { lane: usize, id: u32 },
    /// A unit lost `amount`, and now has `health`. At 0 it is gone.
    Wounded { id: u32, amount: u16, health: u16 },
    /// A unit walked to `cell`.
    Moved { id: u32, cell: usize },
    /// A unit hit the castle of `side`, which now has `health`. Its own wound follows.
    Struck {
        id: u32,
        side: Side,
        amount: u16,
        health: u16,
    },
}
