//! A game's options: copied for a match, stored in a record, and put back.

use baize_store::LARGEST_FILE;
use godot::classes::Json;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags as Usage;
use serde_json::{Map, Value};

use super::BaizeGame;
use crate::{plain_data, script};

/// How far an option's containers may nest.
const DEEPEST: usize = 16;
/// `BaizeGame`'s own properties that a record holds.
const TERMS: [&str; 4] = ["team_count", "match_rounds", "target_score", "lowest_wins"];
const OTHERS: [&str; 6] = [
    "title",
    "min_seats",
    "max_seats",
    "game_id",
    "game_version",
    "thread_safe",
];

/// The names of a script's variables, each with whether it is exported.
pub fn variables(resource: &Resource) -> Vec<(StringName, bool)> {
    let properties = resource.get_property_list();
    let variable = |property: VarDictionary| {
        let usage: u64 = property.get("usage")?.try_to::<i64>().ok()? as u64;
        let name: GString = property.get("name")?.try_to_relaxed().ok()?;
        let has = |flag: Usage| usage & flag.ord() != 0;
        has(Usage::SCRIPT_VARIABLE).then(|| (StringName::from(&name), has(Usage::STORAGE)))
    };
    properties.iter_shared().filter_map(variable).collect()
}

fn own_values(game: &Resource) -> impl Iterator<Item = (&'static str, Variant)> {
    TERMS
        .into_iter()
        .chain(OTHERS)
        .map(|name| (name, game.get(name)))
}

/// Those of `BaizeGame`'s own properties that differ from their defaults.
pub fn chosen(game: &Resource) -> Vec<(&'static str, Variant)> {
    let new = BaizeGame::new_gd();
    own_values(game)
        .filter(|(name, value)| new.get(*name) != *value)
        .collect()
}

/// A new instance of a game's script with the same settings. Unlike a duplicate, it also runs in the
/// editor without `@tool`.
pub fn copy(game: &Gd<BaizeGame>) -> Result<Gd<BaizeGame>, String> {
    let mut script =
        (game.get_script()).ok_or("The game has no script. Give it one that extends BaizeGame.")?;
    let made = script.try_call("new", &[]).ok();
    let mut copy: Gd<BaizeGame> = (made.and_then(|made| made.try_to().ok()))
        .ok_or("The game's script has an error, or an _init that needs arguments.")?;
    let own = match script::in_editor() {
        // The original's `_init` has not run there, so what it would set must not be undone.
        true => chosen(game.upcast_ref()),
        false => own_values(game.upcast_ref()).collect(),
    };
    for (name, is_exported) in variables(game) {
        let value = game.get(&name);
        match value.get_type() {
            VariantType::ARRAY | VariantType::DICTIONARY if is_exported => {
                copy.set(&name, &value.call("duplicate", vslice![true]));
            }
            _ => copy.set(&name, &value),
        }
    }
    // Last, as the setter of one of the script's variables may have changed them.
    own.iter().for_each(|(name, value)| copy.set(*name, value));
    Ok(copy)
}

fn names(game: &Gd<BaizeGame>) -> impl Iterator<Item = StringName> + use<> {
    let exported = variables(game).into_iter().filter(|variable| variable.1);
    let terms = TERMS.map(StringName::from);
    exported.map(|(name, _)| name).chain(terms)
}

/// Whether JSON has a word for it. Any other type is stored as `JSON.from_native` writes it, which
/// keeps a Dictionary's order and a container's types.
fn is_scalar(kind: VariantType) -> bool {
    kind.ord <= VariantType::STRING.ord || kind == VariantType::STRING_NAME
}

/// `room` counts down the values that a file could hold, which also stops an array that holds itself.
fn has_no_objects(value: &Variant, depth: usize, room: &mut usize) -> bool {
    let takes_no_objects =
        |method: &str| value.call(method, &[]) != VariantType::OBJECT.ord.to_variant();
    let (is_sound, parts): (_, Vec<Variant>) = match value.get_type() {
        VariantType::ARRAY => (
            takes_no_objects("get_typed_builtin"),
            value.to::<AnyArray>().iter_shared().collect(),
        ),
        VariantType::DICTIONARY => (
            takes_no_objects("get_typed_key_builtin")
                && takes_no_objects("get_typed_value_builtin"),
            value
                .to::<AnyDictionary>()
                .iter_shared()
                .flat_map(<[Variant; 2]>::from)
                .collect(),
        ),
        kind => return !(VariantType::RID.ord..=VariantType::SIGNAL.ord).contains(&kind.ord),
    };
    *room = room.saturating_sub(parts.len());
    is_sound
        && depth < DEEPEST
        && *room > 0
        && parts
            .iter()
            .all(|part| has_no_objects(part, depth + 1, room))
}

/// Those options that hold no object. A resource is never stored, so loading can run no script.
pub fn store(game: &Gd<BaizeGame>) -> Map<String, Value> {
    let stored = |name: StringName| {
        let value = game.get(&name);
        let plain = match is_scalar(value.get_type()) {
            true => value,
            false => has_no_objects(&value, 0, &mut { LARGEST_FILE })
                .then(|| Json::from_native(&value))?,
        };
        let json = plain_data::to_json(&plain).ok();
        Some((name.to_string(), json.filter(|json| !json.is_null())?))
    };
    names(game).filter_map(stored).collect()
}

/// Sets the options that a record has, or names one that does not fit. Others stay as they are.
pub fn restore(game: &mut Gd<BaizeGame>, options: &Map<String, Value>) -> Result<(), String> {
    for name in names(game) {
        if let Some(json) = options.get(&name.to_string()) {
            let plain = plain_data::from_json(json);
            match is_scalar(plain.get_type()) {
                true => game.set(&name, &plain),
                false => game.set(&name, &Json::to_native(&plain)),
            }
        }
    }
    let now = store(game);
    let differs = |(name, value): &(&String, &Value)| now.get(*name).is_some_and(|v| v != *value);
    match options.iter().find(differs) {
        Some((name, value)) => Err(format!("its option {name} cannot be {value}")),
        None => Ok(()),
    }
}
