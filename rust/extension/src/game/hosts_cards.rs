//! A game's own cards, between a host and a guest. The host says what is printed on each, and the
//! guest finds the resource that it has for it. Nothing that a host sends names a file or a script.

use godot::prelude::*;
use serde_json::{Map, Value};

use super::{BaizeGame, Library, options};
use crate::cards::{CardData, CardSet};
use crate::plain_data;

const PRINTED: [&str; 7] = [
    "id",
    "name",
    "short_name",
    "description",
    "rank",
    "extra_data",
    "properties",
];
/// The field with the name that moves use.
const KEY: &str = "key";

/// Those of a card's usual properties that are plain data.
pub(super) fn describe(data: &Gd<Resource>) -> Value {
    let field = |name: &str| {
        let value = plain_data::to_json(&data.get(name)).ok();
        Some((name.to_owned(), value.filter(|value| !value.is_null())?))
    };
    let mut fields: Map<String, Value> = PRINTED.into_iter().filter_map(field).collect();
    fields.insert(KEY.to_owned(), Library::name_of(data).into());
    fields.into()
}

#[derive(Clone, Default)]
pub struct HostsCards {
    /// The guest's own.
    known: Library,
    /// By the host's numbers.
    shown: Library,
}

impl HostsCards {
    /// `dealt` has the cards of a trial deal. Those that come only later are looked for in the
    /// script's variables and constants.
    pub fn new(game: &Gd<BaizeGame>, dealt: Library) -> HostsCards {
        let variables = options::variables(game).into_iter();
        let mut values = Vec::from_iter(variables.map(|(name, _)| game.get(&name)));
        for script in std::iter::successors(game.get_script(), |it| it.get_base_script()) {
            values.extend(script.get_script_constant_map().values_shared());
        }
        let items = |value: Variant| match value.try_to::<AnyArray>() {
            Ok(items) => items.iter_shared().collect(),
            Err(_) => vec![value],
        };
        let values = values.into_iter().flat_map(items);
        for resource in values.filter_map(|value| value.try_to::<Gd<Resource>>().ok()) {
            let cards = match resource.try_cast::<CardSet>() {
                Ok(set) => set.bind().cards.iter_shared().flatten().collect(),
                Err(single) => vec![single],
            };
            cards.iter().for_each(|data| drop(dealt.design(data)));
        }
        HostsCards {
            known: dealt,
            shown: Library::default(),
        }
    }

    pub fn library(&self) -> Library {
        self.shown.clone()
    }

    /// A card that the rules made up in play becomes a `CardData` with the host's words.
    pub fn learn(&self, number: u32, printed: &Value) {
        let namesakes = self.known.named(printed[KEY].as_str().unwrap_or_default());
        let same = namesakes.iter().find(|data| describe(data) == *printed);
        let data = match same
            .or(namesakes.first())
            .cloned()
            .map(Gd::try_cast::<CardData>)
        {
            Some(Ok(card)) if same.is_some() => card.upcast(),
            Some(Ok(card)) => print_on(card.duplicate_resource(), printed),
            Some(Err(other)) => other,
            None => print_on(CardData::new_gd(), printed),
        };
        self.shown.put(number, data);
    }
}

fn print_on(mut card: Gd<CardData>, printed: &Value) -> Gd<Resource> {
    let text = |value: &Value| plain_data::text(value.as_str().unwrap_or_default());
    let mut data = card.bind_mut();
    data.set_id(text(&printed["id"]));
    (data.name, data.short_name) = (text(&printed["name"]), text(&printed["short_name"]));
    data.description = text(&printed["description"]);
    data.rank = printed["rank"].as_i64().unwrap_or(0) as i32;
    data.extra_data = printed["extra_data"]
        .as_array()
        .into_iter()
        .flatten()
        .map(text)
        .collect();
    if let Some(properties) = printed["properties"].as_object() {
        data.properties = plain_data::dictionary(properties);
    }
    drop(data);
    card.upcast()
}
