use baize_tricks::Seat;

/// A place where cards lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The undealt cards, and then the stock.
    Deck,
    /// The face-down layer of a seat's grid.
    Bottom(Seat),
    /// The open layer of a seat's grid.
    Open(Seat),
    /// A seat's hand.
    Hand(Seat),
    /// The tricks that a seat has taken.
    Won(Seat),
    /// The middle of the table.
    Trick,
}

impl Zone {
    /// Every zone, with those that are dealt to in the order of dealing.
    pub const ALL: [Zone; 10] = [
        Zone::Deck,
        Zone::Bottom(Seat::Zero),
        Zone::Bottom(Seat::One),
        Zone::Open(Seat::Zero),
        Zone::Open(Seat::One),
        Zone::Hand(Seat::Zero),
        Zone::Hand(Seat::One),
        Zone::Won(Seat::Zero),
        Zone::Won(Seat::One),
        Zone::Trick,
    ];

    /// Whether its places are slots, which stay put when others empty.
    pub const fn is_grid(self) -> bool {
        matches!(self, Zone::Bottom(_) | Zone::Open(_))
    }

    /// Its place in [`Zone::ALL`].
    pub const fn index(self) -> usize {
        match self {
            Zone::Deck => 0,
            Zone::Bottom(seat) => 1 + seat.index(),
            Zone::Open(seat) => 3 + seat.index(),
            Zone::Hand(seat) => 5 + seat.index(),
            Zone::Won(seat) => 7 + seat.index(),
            Zone::Trick => 9,
        }
    }
}
