use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Card, Face, Seat, Zone};

/// Something that happened at the table, as one seat saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// What a player would call it.
    pub happening: Happening,
    /// What the cards did, all at one moment.
    pub changes: Vec<Change>,
}

impl Event {
    /// An event in which the cards did this.
    pub fn new(happening: Happening, changes: impl IntoIterator<Item = Change>) -> Event {
        let changes = changes.into_iter().collect();
        Event { happening, changes }
    }
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// This seat made a move with this verb. If it aimed one card at another, those in sight follow.
    Acted(Seat, String, Vec<Card>),
    /// Cards joined the game.
    Added,
    /// A zone was shuffled.
    Shuffled,
    /// A card was dealt before the first move.
    Dealt,
    /// A card was drawn later on.
    Drawn,
    /// A seat played a card.
    Played,
    /// A seat led a card to a trick.
    Led,
    /// A seat answered a lead.
    Followed,
    /// The rules moved a card.
    Moved,
    /// Seats passed or swapped all the cards of a zone at once.
    Passed,
    /// A card turned over.
    Turned,
    /// One of many cards turned up in a row.
    Shown,
    /// This seat picked up its hand.
    PickedUp(Seat),
    /// Trump is settled, and this is its name.
    Trump(String),
    /// This seat won the trick on the table.
    TrickWon(Seat),
    /// A trick was taken away.
    Collected,
    /// News of the game's own, with a name and plain data.
    Announced(String, Value),
}

/// What a card did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// A new card lies on top of a zone or in its first free slot, with its face if that shows.
    Add(Zone, Option<Face>),
    /// A card went from one zone to another.
    Move {
        /// The zone that it left.
        from: Zone,
        /// Which of the cards there it was.
        pick: Pick,
        /// The zone that it joined.
        to: Zone,
        /// Its place or its slot there. `None` is the top, or in a fan wherever it belongs.
        index: Option<usize>,
        /// Its face, if that shows now.
        face: Option<Face>,
    },
    /// A card of a zone now shows this face, or none.
    Turn(Zone, Pick, Option<Face>),
    /// All the cards of the first zone of each pair went to the second, all at once, and kept
    /// their order or their slots.
    Pass(Vec<[Zone; 2]>),
    /// Nobody can follow a zone's hidden cards any further.
    Shuffle(Zone),
}

/// One of a zone's cards, named without giving a secret away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pick {
    /// The last.
    Top,
    /// The one at this place.
    At(usize),
    /// The one that shows this card, or else a hidden one that turns out to be it.
    Card(Card),
    /// Any hidden one.
    Unseen,
}
