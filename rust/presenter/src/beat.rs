use baize_game::{Seat, Zone};
use serde_json::Value;

use crate::Piece;

/// One moment of the show. The tableau has already changed when it is handed out.
#[derive(Clone, Debug, PartialEq)]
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
    /// The round's last move has been shown.
    RoundOver,
    /// So has the match's.
    MatchOver,
    /// A seat is to move, or is moving, in a game that has no tricks.
    TakingTurn,
}

/// Something to tell the players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The round with this number, counted from 0, is about to be dealt.
    RoundStarted(usize),
    /// A card went from the deck or the stock to a zone.
    Dealt(Piece, Zone),
    /// A card on the table turned face up.
    Revealed(Piece),
    /// The table waits for this seat's move.
    Turn(Seat),
    /// A seat made a move with this verb.
    Acted(Seat, String),
    /// Trump is settled, by choice or by the rules.
    Trump(String),
    /// A card was played from a zone.
    Played(Piece, Zone),
    /// The rules moved a card from one zone to another.
    Moved(Piece, Zone, Zone),
    /// A zone was shuffled during the round.
    Shuffled(Zone),
    /// A seat won the trick in the middle.
    TrickWon(Seat),
    /// A seat picked up its hand.
    HandUnlocked(Seat),
    /// News of the game's own.
    Announced(String, Value),
    /// The table went straight to another position.
    Jumped,
    /// The round ended with these scores.
    RoundOver(Vec<i64>),
    /// The match ended with these scores.
    MatchOver(Vec<i64>),
}
