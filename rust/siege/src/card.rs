use serde::{Deserialize, Serialize};

use crate::Side;

/// A card, as the ids of its two halves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// Performed on lanes 0 to 2.
    pub attack: String,
    /// Performed on lanes 3 to 5.
    pub defense: String,
}

impl Card {
    /// The half that a drop on `lane` performs.
    pub fn half(&self, lane: usize) -> &str {
        match Side::defending(lane) {
            Side::Enemy => &self.attack,
            Side::Player => &self.defense,
        }
    }
}

/// A half that a draft can offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Half {
    /// Its id in the card sheet.
    pub id: String,
    /// From 1 to 3.
    pub rank: i32,
    /// False for a defence half.
    pub is_attack: bool,
}
