//! What a player is shown when a trick game refuses a move.

use baize_tricks::IllegalMove;

/// Sentences that name a card would be too many to translate.
pub fn refusal(reason: IllegalMove) -> String {
    match reason {
        IllegalMove::MustOvertake(_) => "You must win this trick if you can".to_owned(),
        IllegalMove::NotAvailable(_) => "That is not one of your available cards".to_owned(),
        IllegalMove::TrumpNotOffered(_) => "You cannot choose that trump".to_owned(),
        reason => reason.to_string(),
    }
}
