use std::collections::HashMap;

use baize_sheets::{Errors, Format, MAX_CARDS};
use godot::classes::file_access::ModeFlags;
use godot::classes::{Control, FileAccess, Script};
use godot::prelude::*;

use super::assets::{Assets, Trust};
use super::data::{CardData, Role};
use super::dual_data::DualCardData;
use super::face::DualCardFace;
use super::ids::Index;
use crate::item::Card;
use crate::plain_data;
use crate::pool::PoolRef;

/// Many cards with their counts: a deck, or everything that a game has.
///
/// A file whose name ends in `.cards.csv`, `.cards.tsv` or
/// `.cards.json` is imported as a CardSet, so `load()` it like any resource.
/// For a sheet from outside the project, such as a mod's, use [method load_sheet].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CardSet {
    /// One of each card: [CardData] or [DualCardData].
    #[export]
    pub cards: Array<Option<Gd<Resource>>>,
    /// How many copies of the card at the same index the deck holds. Past its end, one each.
    #[export]
    counts: PackedInt32Array,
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
            godot_error!("CardSet: the counts add up to more than the limit of 100,000 cards.");
            return Array::new();
        }
        deck
    }

    /// Adds a [Card] with a [DualCardFace] to [param pool] for each card of the deck, until the
    /// pool is full. Returns how many were added.
    #[func(gd_self)]
    fn fill(this: Gd<Self>, pool: Option<Gd<Control>>) -> i32 {
        let face_scene = DualCardFace::scene();
        Self::deal(&this, pool, || Some(Self::blank_card(&face_scene)))
    }

    /// Like [method fill], with cards made from a scene of your own whose root is a [Card].
    #[func(gd_self)]
    fn fill_with(
        this: Gd<Self>,
        pool: Option<Gd<Control>>,
        card_scene: Option<Gd<PackedScene>>,
    ) -> i32 {
        Self::deal(&this, pool, || card_scene.as_ref()?.instantiate())
    }

    /// Lets sheets that this set reads at run time name [param script] as [param name] in their
    /// `effect_script` column. They can name no other script.
    #[func]
    fn register_effect(&mut self, name: GString, script: Option<Gd<Script>>) {
        match script.filter(|script| script.get_instance_base_type() == "CardAction") {
            Some(script) => _ = self.effects.insert(name.to_string(), script),
            None => godot_error!(
                "CardSet: the effect \"{name}\" must be a script that extends CardAction."
            ),
        }
    }

    /// Replaces the cards with those of a CSV, TSV or JSON file. If anything is wrong, it changes
    /// nothing and returns false, and [method get_errors] says why. Effects must be registered with
    /// [method register_effect], and icons must be pictures in the sheet's folder or in
    /// `res://`.
    #[func(gd_self)]
    fn load_sheet(this: Gd<Self>, path: GString) -> bool {
        let trust = Trust::Registered(this.bind().effects.clone());
        Self::adopt(this, read_file(&path, trust))
    }

    /// Like [method load_sheet], for a sheet in memory, such as a download.
    #[func(gd_self)]
    fn parse_sheet(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let assets = Assets::new(None, Trust::Registered(this.bind().effects.clone()));
        Self::adopt(this, read(bytes.as_slice(), Format::Detect, assets))
    }

    /// Returns what was wrong with the last sheet read, each problem with its row and column.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        self.errors.iter().map(GString::from).collect()
    }
}

type Contents = (Array<Option<Gd<Resource>>>, PackedInt32Array);

impl CardSet {
    /// A card with a face, and no data yet.
    pub fn blank_card(face_scene: &Gd<PackedScene>) -> Gd<Node> {
        let mut card = Card::new_alloc().upcast::<Node>();
        card.set("face_scene", &face_scene.to_variant());
        card
    }

    /// Reads one of the project's own sheets.
    pub(super) fn import(path: &GString) -> Result<Gd<Self>, Vec<String>> {
        let mut set = Self::new_gd();
        if Self::adopt(set.clone(), read_file(path, Trust::Project)) {
            Ok(set)
        } else {
            Err(std::mem::take(&mut set.bind_mut().errors))
        }
    }

    fn adopt(mut this: Gd<Self>, contents: Result<Contents, Vec<String>>) -> bool {
        let mut set = this.bind_mut();
        match contents {
            Ok(contents) => {
                (set.cards, set.counts) = contents;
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
        make: impl Fn() -> Option<Gd<Node>>,
    ) -> i32 {
        let Some(mut pool) =
            pool.filter(|pool| PoolRef::of(&pool.clone().upcast::<Node>()).is_some())
        else {
            godot_error!("CardSet can fill only a Pool, Hand, Pile or Grid.");
            return 0;
        };
        let deck = this.bind().get_deck();
        let mut added = 0;
        for data in deck.iter_shared() {
            let mut card = match make() {
                Some(card) if card.is_class("Card") => card,
                other => {
                    godot_error!("CardSet.fill_with() needs a scene whose root is a Card.");
                    other.into_iter().for_each(Gd::free);
                    break;
                }
            };
            // The scripts of the card, its face and the pool run here, and may free any of them.
            for (property, value) in [("rank", data.get("rank")), ("data", data.to_variant())] {
                if card.is_instance_valid() {
                    card.set(property, &value);
                }
            }
            let is_added = pool.is_instance_valid()
                && card.is_instance_valid()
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

fn read_file(path: &GString, trust: Trust) -> Result<Contents, Vec<String>> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        vec![format!(
            "{path} cannot be opened ({:?})",
            FileAccess::get_open_error()
        )]
    })?;
    let length = file.get_length();
    baize_sheets::check_size(length).map_err(messages)?;
    let bytes = file.get_buffer(length as i64);
    let assets = Assets::new(Some(path.get_base_dir()), trust);
    read(bytes.as_slice(), Format::of_path(path.to_string()), assets)
}

fn read(bytes: &[u8], format: Format, mut assets: Assets) -> Result<Contents, Vec<String>> {
    let rows = baize_sheets::read(bytes, format).map_err(messages)?;
    let mut errors = Errors::default();
    let singles: HashMap<&str, Gd<CardData>> = (rows.iter().filter(|row| row.attack.is_none()))
        .map(|row| (row.id.as_str(), single(row, &mut assets, &mut errors)))
        .collect();
    let cards = rows.iter().map(|row| match singles.get(row.id.as_str()) {
        Some(card) => Some(card.clone().upcast()),
        None => Some(dual(row, &singles, &mut assets, &mut errors).upcast()),
    });
    let contents = (
        cards.collect(),
        rows.iter().map(|row| row.count as i32).collect(),
    );
    if errors.is_empty() {
        Ok(contents)
    } else {
        Err(messages(errors))
    }
}

fn messages(errors: Errors) -> Vec<String> {
    errors.messages().to_vec()
}

fn single(row: &baize_sheets::Card, assets: &mut Assets, errors: &mut Errors) -> Gd<CardData> {
    let icon = assets
        .icon(&row.icon)
        .map_err(|cause| errors.add(row.icon_place(), cause));
    let script = assets.script(&row.effect_script);
    let script = script.map_err(|cause| errors.add(row.effect_script_place(), cause));
    let mut made = CardData::new_gd();
    made.set_name(&row.name);
    let mut card = made.bind_mut();
    card.set_id((&row.id).into());
    card.name = (&row.name).into();
    card.short_name = (&row.short_name).into();
    card.description = (&row.description).into();
    card.icon = icon.unwrap_or_default();
    card.rank = row.rank;
    card.card_role = match row.card_role {
        baize_sheets::Role::None => Role::NONE,
        baize_sheets::Role::Attack => Role::ATTACK,
        baize_sheets::Role::Defense => Role::DEFENSE,
    };
    card.effect_script = script.unwrap_or_default();
    card.extra_data = row.extra_data.iter().map(GString::from).collect();
    card.properties = plain_data::dictionary(&row.properties);
    drop(card);
    made
}

fn dual(
    row: &baize_sheets::Card,
    singles: &HashMap<&str, Gd<CardData>>,
    assets: &mut Assets,
    errors: &mut Errors,
) -> Gd<DualCardData> {
    let icon = assets
        .icon(&row.icon)
        .map_err(|cause| errors.add(row.icon_place(), cause));
    let half = |id: &Option<String>| singles.get(id.as_deref()?).cloned();
    let mut made = DualCardData::create(half(&row.attack), half(&row.defense));
    made.set_name(&row.name);
    let mut card = made.bind_mut();
    card.set_id((&row.id).into());
    card.name = (&row.name).into();
    card.short_name = (&row.short_name).into();
    card.description = (&row.description).into();
    card.icon = icon.unwrap_or_default();
    card.properties = plain_data::dictionary(&row.properties);
    drop(card);
    made
}
