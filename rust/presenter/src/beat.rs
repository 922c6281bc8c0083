use baize_tricks::{Seat, Trump};

use crate::{Piece, Zone};

/// One moment of the show. The tableau has already changed when it is handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// What the table is doing.
    pub phase: Phase,
    /// What to announce.
    pub cue: Option<Cue>,
    /// Seconds to let it be seen before the next beat.
    pub pause: f32,
}

/// What the table is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// No match is running.
    #[default]
    Idle,
    /// The cards return to the deck.
    Shuffling,
    /// Cards leave the deck or the stock.
    Dealing,
    /// The chooser is to pick trump.
    ChoosingTrump,
    /// A seat is to lead.
    Leading,
    /// A seat is to answer.
    Responding,
    /// Both cards lie in the middle, and the winner is known.
    Resolving,
    /// The trick goes to the winner's pile.
    Collecting,
    /// Cards turn face up.
    Revealing,
    /// A seat picks up its hand.
    Unlocking,
    /// The round's last trick has been collected.
    RoundOver,
    /// So has the match's.
    MatchOver,
}

/// Something to tell the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The round with this number, counted from 0, is about to be dealt.
    RoundStarted(u8),
    /// A card went from the deck or the stock to a zone.
    Dealt(Piece, Zone),
    /// A card on the table turned face up.
    Revealed(Piece),
    /// The table waits for this seat's move.
    Turn(Seat),
    /// Trump is settled, by choice or by the rules.
    Trump(Trump),
    /// A card went to the middle from a zone.
    Played(Piece, Zone),
    /// A seat won the trick in the middle.
    TrickWon(Seat),
    /// A seat picked up its hand.
    HandUnlocked(Seat),
    /// The table went straight to another position.
    Jumped,
    /// The round ended with these scores.
    RoundOver([u16; 2]),
    /// The match ended with these scores.
    MatchOver([u32; 2]),
}
