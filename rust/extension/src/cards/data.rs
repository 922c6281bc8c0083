use godot::classes::{Script, Texture2D};
use godot::prelude::*;

use super::ids::Listing;
use crate::enums::script_enum;

script_enum! {
    Role: Some("CardData.Role"), "ROLE_" {
        NONE = 0, "None";
        ATTACK = 1, "Attack";
        DEFENSE = 2, "Defense";
    }
}

/// What a card is: its text, picture and effect.
///
/// Every copy of a card shares this resource, so keep what changes in play in
/// [member Card.values]. A [CardPerformer] runs the effect, and a [CardSet] reads many cards from
/// a spreadsheet.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Resource))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Resource, rename = BaizeCardData))]
pub struct CardData {
    /// Names the card in saves and code. Keep it the same when the card is renamed.
    #[export]
    #[var(set)]
    pub id: GString,
    /// The name that players see.
    #[export]
    #[var(get = get_card_name, set = set_card_name)]
    pub name: GString,
    /// A name for tight places, such as half a card. If empty, [member name] serves.
    #[export]
    pub short_name: GString,
    /// The card's rules or flavour, as plain text.
    #[export(multiline)]
    pub description: GString,
    /// The card's picture.
    #[export]
    pub icon: Option<Gd<Texture2D>>,
    /// The card's tier or strength.
    #[export]
    #[var(set)]
    pub rank: i32,
    /// Which half of a [DualCardData] this can be: `ROLE_ATTACK`, `ROLE_DEFENSE`, or
    /// `ROLE_NONE` in games without roles.
    #[export]
    #[var(get, set)]
    pub card_role: Role,
    /// What playing the card does: a script that extends [CardAction].
    #[export]
    pub effect_script: Option<Gd<Script>>,
    /// Arguments for the effect, so that one script can serve several cards.
    #[export]
    pub extra_data: PackedStringArray,
    /// The game's own fields, such as a cost.
    #[export]
    pub properties: VarDictionary,
    listing: Option<Listing>,
    base: Base<Resource>,
}

#[godot_api]
impl CardData {
    /// Sets [member id].
    #[func]
    pub fn set_id(&mut self, id: GString) {
        self.listing = None;
        self.listing = Some(Listing::new(&id, self.base().instance_id()));
        self.id = id;
    }

    /// Returns [member name]. [method Resource.get_name] gives the resource's name instead.
    #[func]
    fn get_card_name(&self) -> GString {
        self.name.clone()
    }

    /// Sets [member name].
    #[func]
    fn set_card_name(&mut self, name: GString) {
        self.name = name;
        self.base_mut().emit_changed();
    }

    /// Sets [member rank].
    #[func]
    fn set_rank(&mut self, rank: i32) {
        self.rank = rank;
        self.base_mut().emit_changed();
    }

    /// Returns [member card_role].
    #[func]
    fn get_card_role(&self) -> Role {
        self.card_role
    }

    /// Sets [member card_role].
    #[func]
    fn set_card_role(&mut self, card_role: Role) {
        self.card_role = card_role;
        self.base_mut().emit_changed();
    }
}

impl CardData {
    /// How a message names this card.
    pub fn label(&self) -> String {
        let path = self.base().get_path();
        let detail = if self.id.is_empty() { &path } else { &self.id };
        if detail.is_empty() {
            format!("\"{}\"", self.name)
        } else {
            format!("\"{}\" ({detail})", self.name)
        }
    }

    pub fn tight_name(&self) -> GString {
        let name = if self.short_name.is_empty() {
            &self.name
        } else {
            &self.short_name
        };
        name.clone()
    }
}
