use godot::classes::Texture2D;
use godot::prelude::*;

use super::data::{CardData, Role};
use super::ids::Listing;
use crate::edition::PREFIX;
use crate::script;

/// A card with an attack half and a defense half of the same rank.
///
/// It warns, in the editor too, when the ranks differ or a half has the wrong role.
/// A [DualCardFace] shows it.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Resource))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Resource, rename = BaizeDualCardData))]
pub struct DualCardData {
    /// The half whose [member CardData.card_role] is attack.
    #[export]
    #[var(set)]
    pub attack: Option<Gd<CardData>>,
    /// The half whose [member CardData.card_role] is defense.
    #[export]
    #[var(set)]
    pub defense: Option<Gd<CardData>>,
    /// The halves' common rank, or the attack half's if they differ. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    rank: PhantomVar<i32>,
    /// Names the card in saves and code.
    #[export_group(name = "Whole Card")]
    #[export]
    #[var(set)]
    pub id: GString,
    /// A name for the pair, for lists of cards.
    #[export]
    #[var(get = get_card_name, set = set_card_name)]
    pub name: GString,
    /// A name for the pair in tight places.
    #[export]
    pub short_name: GString,
    /// Plain text about the pair.
    #[export(multiline)]
    pub description: GString,
    /// A picture for the pair, for lists of cards.
    #[export]
    pub icon: Option<Gd<Texture2D>>,
    /// The game's own fields, such as a cost.
    #[export]
    pub properties: VarDictionary,
    /// What was last warned of, so that nothing is said twice.
    warned: Vec<String>,
    listing: Option<Listing>,
    base: Base<Resource>,
}

#[godot_api]
impl DualCardData {
    /// Makes a dual card from two halves, and warns if they do not fit.
    #[func]
    pub fn create(attack: Option<Gd<CardData>>, defense: Option<Gd<CardData>>) -> Gd<Self> {
        let mut dual = Self::new_gd();
        {
            let mut dual = dual.bind_mut();
            (dual.attack, dual.defense) = (attack, defense);
            dual.warn();
        }
        dual
    }

    /// Says what is wrong with the pair, including a missing half. Empty if nothing is.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let halves = [("attack", &self.attack), ("defense", &self.defense)];
        let missing = (halves.into_iter().filter(|(_, half)| half.is_none()))
            .map(|(side, _)| format!("the {side} half is missing"));
        missing
            .chain(self.mismatches())
            .map(|text| GString::from(&text))
            .collect()
    }

    /// Returns [member rank].
    #[func]
    pub fn get_rank(&self) -> i32 {
        let half = self.attack.as_ref().or(self.defense.as_ref());
        half.map_or(0, |half| half.bind().rank)
    }

    /// Sets [member attack].
    #[func]
    fn set_attack(&mut self, attack: Option<Gd<CardData>>) {
        self.attack = attack;
        self.halves_changed();
    }

    /// Sets [member defense].
    #[func]
    fn set_defense(&mut self, defense: Option<Gd<CardData>>) {
        self.defense = defense;
        self.halves_changed();
    }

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
    }

    /// Internal. A method and not a closure, so that its connections survive a hot reload.
    #[func]
    fn _baize_half_changed(&mut self) {
        self.warn_soon();
        self.base_mut().emit_changed();
    }

    /// Internal. Deferred by name, because a closure cannot be deferred from a loading thread.
    #[func]
    fn _baize_warn(&mut self) {
        self.warn();
    }
}

impl DualCardData {
    fn halves_changed(&mut self) {
        if script::in_editor() {
            // A half that is edited in place tells its pairs, so that they check themselves again.
            let relay = self.base().callable("_baize_half_changed");
            for half in [&self.attack, &self.defense].into_iter().flatten() {
                if !half.is_connected("changed", &relay) {
                    half.clone().connect("changed", &relay);
                }
            }
        }
        self._baize_half_changed();
    }

    /// Waits for the end of the frame, so that changing both halves in turn is no mistake.
    fn warn_soon(&mut self) {
        if self.mismatches() != self.warned {
            self.base_mut().call_deferred("_baize_warn", &[]);
        }
    }

    fn warn(&mut self) {
        let mismatches = self.mismatches();
        let path = self.base().get_path();
        let title = format!("{PREFIX}DualCardData {path}");
        for mismatch in mismatches.iter().filter(|text| !self.warned.contains(text)) {
            godot_warn!("{}: {mismatch}.", title.trim_end());
        }
        self.warned = mismatches;
    }

    fn mismatches(&self) -> Vec<String> {
        let attack = self.attack.as_ref().map(Gd::bind);
        let defense = self.defense.as_ref().map(Gd::bind);
        let mut found = Vec::new();
        for (half, role, side) in [
            (&attack, Role::ATTACK, "attack"),
            (&defense, Role::DEFENSE, "defense"),
        ] {
            if let Some(half) = half.as_ref().filter(|half| half.card_role != role) {
                found.push(format!(
                    "the {side} half {} does not have the {side} role",
                    half.label()
                ));
            }
        }
        if let (Some(attack), Some(defense)) = (attack, defense)
            && attack.rank != defense.rank
        {
            found.push(format!(
                "the ranks differ: {} has {} and {} has {}",
                attack.label(),
                attack.rank,
                defense.label(),
                defense.rank
            ));
        }
        found
    }
}
