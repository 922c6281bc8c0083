use serde::Serialize;
use serde_json::{Map, Value};

use crate::Place;
use crate::field::Field;
use crate::place::Origin;

/// What a card is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The game has no roles.
    #[default]
    None,
    /// The attack half of a dual card.
    Attack,
    /// The defense half of a dual card.
    Defense,
}

/// One row of a sheet. Serialised, a list of these is itself a JSON sheet.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Card {
    /// Unique in its sheet.
    pub id: String,
    /// Never empty.
    pub name: String,
    /// A name for tight places.
    pub short_name: String,
    /// May have several lines.
    pub description: String,
    /// The path of a texture, as written.
    pub icon: String,
    /// The tier or strength.
    pub rank: i32,
    /// Which half of a dual card this can be.
    pub card_role: Role,
    /// The path or registered name of a script, as written.
    pub effect_script: String,
    /// Arguments for the effect.
    pub extra_data: Vec<String>,
    /// How many copies the deck holds.
    pub count: u32,
    /// On a dual card, the id of its attack half.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<String>,
    /// On a dual card, the id of its defense half.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defense: Option<String>,
    /// The columns that are the game's own.
    pub properties: Map<String, Value>,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

impl Card {
    /// Where the sheet gives this card's `icon`, for reporting one that cannot be found.
    pub fn icon_place(&self) -> Place {
        self.origin.place(Field::Icon)
    }

    /// Where the sheet gives this card's `effect_script`.
    pub fn effect_script_place(&self) -> Place {
        self.origin.place(Field::EffectScript)
    }
}
