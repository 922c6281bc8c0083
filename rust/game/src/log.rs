use crate::Seat;

/// All that happened in a match. With the game's options, it gives every position again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// The rounds so far, ending with the one on the table.
    pub rounds: Vec<RoundLog>,
}

/// One round of a [`Log`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundLog {
    /// Every outcome of [`Chance`](crate::Chance), in the deal and then in the moves.
    pub chance: Vec<u32>,
    /// Each move's seat and name.
    pub moves: Vec<(Seat, String)>,
}
