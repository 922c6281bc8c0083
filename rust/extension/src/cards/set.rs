use std::collections::HashMap;

use baize_sheets::MAX_CARDS;
use godot::classes::{Control, Script};
use godot::prelude::*;

use super::assets::Trust;
use super::faces::DualCardFace;
use super::ids::Index;
use super::reading::{Reading, read_bytes, read_path};
use crate::edition::{PREFIX, class_name};
use crate::item::Card;
use crate::pool::PoolRef;

/// Many cards with their counts: a deck, or everything that a game has.
///
/// A file whose name ends in `.cards.csv`, `.cards.tsv`, `.cards.json`, `.cards.xlsx` or
/// `.cards.ods` is imported as a CardSet, so `load()` it like any resource.
/// For a sheet from outside the project, such as a mod's, use [method load_sheet].
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Resource))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Resource, rename = BaizeCardSet))]
pub struct CardSet {
    /// One of each card: [CardData] or [DualCardData].
    #[export]
    pub cards: Array<Option<Gd<Resource>>>,
    /// How many copies of the card at the same index the deck holds. Past its end, one each.
    #[export]
    counts: PackedInt32Array,
    /// What its cards are made from: a scene whose root is a [Card], or else one that is their face, such as `addons/baize/faces/card_face.tscn`. Without one they get a [DualCardFace]. For a sheet, set Card Scene in the Import dock.
    #[export]
    pub dealt_card_scene: Option<Gd<PackedScene>>,
    /// What was doubtful in the sheet that was last read, such as a column that looks like a count and is not read as one.
    #[export]
    pub sheet_warnings: PackedStringArray,
    /// The headings under which [method load_sheet] and [method parse_sheet] find fields and properties, as in `{"count": "qty"}`.
    #[var]
    sheet_column_map: VarDictionary,
    effects: HashMap<String, Gd<Script>>,
    index: Index,
    errors: Vec<String>,
    base: Base<Resource>,
}

#[godot_api]
impl CardSet {
    /// Returns the [CardData] or [DualCardData] with this id, or null.
    #[func]
    pub fn get_card_data(&mut self, id: GString) -> Option<Gd<Resource>> {
        let index = self.index.find(&self.cards, &id)?;
        self.cards.get(index)?
    }

    /// Returns how many copies of a card the deck holds, or 0 for an unknown id.
    #[func]
    fn get_copy_count(&mut self, id: GString) -> i32 {
        let index = self.index.find(&self.cards, &id);
        index.map_or(0, |index| self.count_at(index))
    }

    /// Returns each card as many times as its count says, in order.
    #[func]
    pub fn get_deck(&self) -> Array<Gd<Resource>> {
        let copies = self
            .cards
            .iter_shared()
            .enumerate()
            .flat_map(|(index, card)| {
                std::iter::repeat_n(card, self.count_at(index) as usize)
                    .take(MAX_CARDS + 1)
                    .flatten()
            });
        let deck: Array<Gd<Resource>> = copies.take(MAX_CARDS + 1).collect();
        if deck.len() > MAX_CARDS {
            godot_error!(
                "{PREFIX}CardSet: the counts add up to more than the limit of 100,000 cards."
            );
            return Array::new();
        }
        deck
    }

    /// Makes a [Card] of [member dealt_card_scene] for the card with this id. After an error it returns null.
    #[func(gd_self)]
    fn create_card_node(mut this: Gd<Self>, id: GString) -> Option<Gd<Card>> {
        let Some(data) = this.bind_mut().get_card_data(id.clone()) else {
            godot_error!("{PREFIX}CardSet has no card with the id \"{id}\".");
            return None;
        };
        Self::make_card(&this, &data)
    }

    /// Adds a [Card] of [member dealt_card_scene] to [param pool] for each card of the deck, until the
    /// pool is full. Returns how many were added.
    #[func(gd_self)]
    fn fill(this: Gd<Self>, pool: Option<Gd<Control>>) -> i32 {
        let scene = this.bind().scene();
        Self::deal(&this, pool, || blank_card(&scene))
    }

    /// Like [method fill], with cards made from a scene of your own whose root is a [Card].
    #[func(gd_self)]
    fn fill_with(
        this: Gd<Self>,
        pool: Option<Gd<Control>>,
        card_scene: Option<Gd<PackedScene>>,
    ) -> i32 {
        Self::deal(&this, pool, || {
            let root = card_scene.as_ref().and_then(|scene| scene.instantiate());
            let card = root.and_then(|root| root.try_cast().map_err(Gd::free).ok());
            if card.is_none() {
                godot_error!(
                    "{PREFIX}CardSet.fill_with() needs a scene whose root is a {PREFIX}Card."
                );
            }
            card
        })
    }

    /// Lets sheets that this set reads at run time name [param script] as [param name] in their
    /// `effect_script` column. They can name no other script.
    #[func]
    fn register_effect(&mut self, name: GString, script: Option<Gd<Script>>) {
        match script.filter(|script| script.get_instance_base_type() == class_name!("CardAction")) {
            Some(script) => _ = self.effects.insert(name.to_string(), script),
            None => godot_error!(
                "{PREFIX}CardSet: the effect \"{name}\" must be a script that extends {PREFIX}CardAction."
            ),
        }
    }

    /// Replaces the cards with those of a CSV, TSV or JSON file, or of a folder of JSON files. If anything is wrong, it changes
    /// nothing and returns false, and [method get_errors] says why. Effects must be registered with
    /// [method register_effect], and icons must be pictures in the sheet's folder or in
    /// `res://`.
    #[func(gd_self)]
    fn load_sheet(this: Gd<Self>, path: GString) -> bool {
        let (trust, columns) = this.bind().terms();
        Self::adopt(this, read_path(&path, trust, &columns))
    }

    /// Like [method load_sheet], for a sheet in memory, such as a download.
    #[func(gd_self)]
    fn parse_sheet(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let (trust, columns) = this.bind().terms();
        Self::adopt(this, read_bytes(bytes.as_slice(), trust, &columns))
    }

    /// Returns what was wrong with the last sheet read, each problem with its row and column.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        self.errors.iter().map(GString::from).collect()
    }
}

impl CardSet {
    pub fn make_card(this: &Gd<Self>, data: &Gd<Resource>) -> Option<Gd<Card>> {
        let scene = this.bind().scene();
        with_data(blank_card(&scene)?, data)
    }

    fn scene(&self) -> Gd<PackedScene> {
        (self.dealt_card_scene.clone()).unwrap_or_else(DualCardFace::scene)
    }

    /// How it reads a sheet at run time.
    fn terms(&self) -> (Trust, VarDictionary) {
        (
            Trust::Registered(self.effects.clone()),
            self.sheet_column_map.clone(),
        )
    }

    /// Reads one of the project's own sheets.
    pub(super) fn import(path: &GString, columns: &VarDictionary) -> Result<Gd<Self>, Vec<String>> {
        let mut set = Self::new_gd();
        if Self::adopt(set.clone(), read_path(path, Trust::Project, columns)) {
            Ok(set)
        } else {
            Err(std::mem::take(&mut set.bind_mut().errors))
        }
    }

    fn adopt(mut this: Gd<Self>, contents: Reading) -> bool {
        let mut set = this.bind_mut();
        match contents {
            Ok(contents) => {
                (set.cards, set.counts) = (contents.cards, contents.counts);
                set.sheet_warnings = contents.warnings;
                set.index = Index::default();
                set.errors.clear();
                drop(set);
                this.emit_changed();
                true
            }
            Err(errors) => {
                set.errors = errors;
                false
            }
        }
    }

    fn count_at(&self, index: usize) -> i32 {
        self.counts.get(index).unwrap_or(1).max(0)
    }

    fn deal(
        this: &Gd<Self>,
        pool: Option<Gd<Control>>,
        make: impl Fn() -> Option<Gd<Card>>,
    ) -> i32 {
        let Some(mut pool) =
            pool.filter(|pool| PoolRef::of(&pool.clone().upcast::<Node>()).is_some())
        else {
            godot_error!(
                "{PREFIX}CardSet can fill only a {PREFIX}Pool, {PREFIX}Hand, {PREFIX}Pile or {PREFIX}Grid."
            );
            return 0;
        };
        let deck = this.bind().get_deck();
        let mut added = 0;
        for data in deck.iter_shared() {
            // The scripts of the card, its face and the pool run here, and may free any of them.
            let Some(card) = make().and_then(|card| with_data(card, &data)) else {
                break;
            };
            let is_added = pool.is_instance_valid()
                && (pool.try_call("add_item", &[card.to_variant()]))
                    .is_ok_and(|it| it.booleanize());
            if !is_added {
                if card.is_instance_valid() {
                    card.free();
                }
                break;
            }
            added += 1;
        }
        added
    }
}

/// The scene's root if that is a `Card`, or else a card with the scene as its face.
fn blank_card(scene: &Gd<PackedScene>) -> Option<Gd<Card>> {
    // The root of an inherited scene has its type in the scene that it inherits.
    let states = std::iter::successors(scene.get_state(), |state| state.get_base_scene_state());
    let mut roots = states.filter(|state| state.get_node_count() > 0);
    if roots.any(|state| state.get_node_type(0) == class_name!("Card")) {
        return scene.instantiate()?.try_cast().map_err(Gd::free).ok();
    }
    let mut card = Card::new_alloc();
    card.set("face_scene", &scene.to_variant());
    Some(card)
}

fn with_data(mut card: Gd<Card>, data: &Gd<Resource>) -> Option<Gd<Card>> {
    for (property, value) in [("rank", data.get("rank")), ("data", data.to_variant())] {
        if card.is_instance_valid() {
            card.set(property, &value);
        }
    }
    Some(card).filter(Gd::is_instance_valid)
}
