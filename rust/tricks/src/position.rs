//! The play of the cards with nothing hidden. [`Round`](crate::Round) and every search run on it.

use crate::Seat;
use crate::bits::bit;
use crate::compiled_rules::{CompiledRules, Id, NO_CARD, beaters};

/// The part of a deal that stays the same all round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The bottom card under each open card, or [`NO_CARD`].
    pub under: [Id; 64],
    /// The stock from the top, with the cards already drawn still counted.
    pub stock: [Id; 64],
}

impl Layout {
    pub const EMPTY: Layout = Layout {
        under: [NO_CARD; 64],
        stock: [NO_CARD; 64],
    };

    /// The set of the card under `id`, which is empty if there is none.
    #[inline]
    pub fn beneath(&self, id: Id) -> u64 {
        bit(self.under[usize::from(id & 63)]) & !bit(NO_CARD)
    }
}

/// The part of a round that changes with each card: 56 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Open cards and unlocked hands. A bottom card joins as soon as it is uncovered: its seat
    /// cannot move again before the trick ends, so when it turns up matters only to views.
    pub available: [u64; 2],
    pub locked: [u64; 2],
    pub trumps: u64,
    pub scores: [u16; 2],
    pub tricks: [u8; 2],
    /// Cards drawn from the stock.
    pub drawn: u8,
    /// The card that waits for an answer, or [`NO_CARD`].
    pub led: Id,
    pub turn: Seat,
}

impl Position {
    /// A position with no cards yet.
    pub const fn empty(turn: Seat) -> Position {
        Position {
            available: [0; 2],
            locked: [0; 2],
            trumps: 0,
            scores: [0; 2],
            tricks: [0; 2],
            drawn: 0,
            led: NO_CARD,
            turn,
        }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.available[self.turn] == 0
    }

    #[inline]
    pub fn legal(&self, compiled: &CompiledRules) -> u64 {
        let available = self.available[self.turn];
        if self.led == NO_CARD {
            available
        } else {
            compiled.responses(available, self.led, self.trumps)
        }
    }

    /// Plays a legal card.
    #[inline]
    pub fn play(&mut self, compiled: &CompiledRules, layout: &Layout, id: Id) {
        let seat = self.turn;
        self.available[seat] ^= bit(id) | layout.beneath(id);
        if self.led == NO_CARD {
            self.led = id;
            self.turn = seat.other();
            return;
        }
        let led = std::mem::replace(&mut self.led, NO_CARD);
        let winner = if beaters(led, self.trumps) & bit(id) != 0 {
            seat
        } else {
            seat.other()
        };
        let loser = winner.other();
        let drawing = self.drawn < compiled.stock_size;
        self.turn = winner;
        self.tricks[winner] += 1;
        if compiled.stock_tricks_count || !drawing {
            self.scores[winner] += u16::from(compiled.trick_worth)
                + u16::from(compiled.points(led))
                + u16::from(compiled.points(id));
        }
        if drawing {
            self.available[winner] |= bit(layout.stock[usize::from(self.drawn) & 63]);
            self.available[loser] |= bit(layout.stock[usize::from(self.drawn + 1) & 63]);
            self.drawn += 2;
        }
        self.available[winner] |= std::mem::take(&mut self.locked[winner]);
        if self.available[loser] == 0 {
            self.available[loser] = std::mem::take(&mut self.locked[loser]);
        }
    }
}
