use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::is_default;
use crate::{Card, Change, Design, Event, Layout, Offer, Seat, Seats, Standing, Zone, ZoneInfo};

/// The table as one seat sees it: all that is needed to draw it and to play.
///
/// A hidden card is only [`Place::Down`]. It has no number that could be followed.
///
/// Its form in serde is what network play sends, and does not change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The seat that is looking, or `None` for a spectator.
    pub seat: Option<Seat>,
    /// Every zone, numbered by [`Zone`].
    pub zones: Vec<ZoneView>,
    /// Whether this seat sees a card that a spectator does not.
    pub has_secrets: bool,
    /// The game's public values.
    pub values: Map<String, Value>,
    /// Each seat's score in this round. There is one for each seat.
    pub scores: Vec<i64>,
    /// What kind of move the table waits for.
    pub awaited: Awaited,
    /// What to ask this seat, if the game has words for it.
    pub prompt: String,
    /// What the last move, or else the deal, did.
    pub events: Vec<Event>,
    /// The seats that may move: none once the round is over. The match fills it in.
    pub to_move: Seats,
    /// This seat's moves. The match fills them in.
    pub offers: Vec<Offered>,
    /// How the match stands. The match fills it in.
    pub standing: Standing,
}

impl View {
    /// The cards in sight, each with its zone.
    pub fn faces(&self) -> impl Iterator<Item = (Zone, &Face)> {
        (0..).zip(&self.zones).flat_map(|(zone, shown)| {
            let faces = shown.places.iter().filter_map(Place::face);
            faces.map(move |face| (Zone(zone), face))
        })
    }

    /// Changes each face in sight and in the events, as to add its values, and keeps the fans sorted.
    pub fn edit_faces<E>(
        &mut self,
        mut edit: impl FnMut(&mut Face) -> Result<(), E>,
    ) -> Result<(), E> {
        for zone in &mut self.zones {
            for place in &mut zone.places {
                if let Place::Up(face) = place {
                    edit(face)?;
                }
            }
            zone.sort();
        }
        for change in self.events.iter_mut().flat_map(|event| &mut event.changes) {
            if let Change::Add(_, Some(face))
            | Change::Move {
                face: Some(face), ..
            }
            | Change::Turn(.., Some(face)) = change
            {
                edit(face)?;
            }
        }
        Ok(())
    }

    /// How many cards there are, seen or not.
    pub fn card_count(&self) -> usize {
        let places = self.zones.iter().flat_map(|zone| &zone.places);
        places.filter(|&place| *place != Place::Empty).count()
    }
}

/// One zone of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneView {
    /// What zone it is.
    pub info: ZoneInfo,
    /// Its cards from the bottom, from the left, or by slot.
    pub places: Vec<Place>,
}

impl ZoneView {
    /// Sorts a fan, with its hidden cards last.
    pub(crate) fn sort(&mut self) {
        if self.info.layout == Layout::Fan {
            let order = |face: &Face| (false, face.hand_order, face.card);
            (self.places).sort_by_key(|place| place.face().map_or((true, 0, Card(0)), order));
        }
    }
}

/// One place in a zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// A slot with no card.
    Empty,
    /// A card that this seat does not see.
    Down,
    /// A card that it does.
    Up(Face),
}

impl Place {
    /// The card, if it is in sight.
    pub fn face(&self) -> Option<&Face> {
        match self {
            Place::Up(face) => Some(face),
            Place::Empty | Place::Down => None,
        }
    }
}

/// A card in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Face {
    /// Which card it is.
    pub card: Card,
    /// What is printed on it.
    pub design: Arc<Design>,
    /// What has changed about it in play, such as its damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Map<String, Value>,
    /// In a fan, lower numbers lie further left.
    pub hand_order: u32,
}

impl Face {
    /// A card with no values, which sorts by suit and rank.
    pub fn new(card: Card, design: Arc<Design>) -> Face {
        Face {
            card,
            hand_order: design.hand_order(),
            design,
            values: Map::new(),
        }
    }
}

/// An [`Offer`] with its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offered {
    /// The move, or the selection.
    pub offer: Offer,
    /// The move's name. For a selection it is the part before the cards' names, such as `pass:`.
    pub name: String,
    /// What a button for it says, if the game has words for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
}

impl Offered {
    /// An offer with no label.
    pub fn new(offer: Offer, name: String) -> Offered {
        let label = None;
        Offered { offer, name, label }
    }
}

/// The kinds of move that a table may wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Awaited {
    /// Any other.
    #[default]
    Move,
    /// The choice of trump.
    Trump,
    /// The first card of a trick.
    Lead,
    /// A later one.
    Answer,
}
