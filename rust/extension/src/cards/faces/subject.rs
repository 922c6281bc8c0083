//! The card that a face shows, and its numbers as they stand.

use std::cmp::Ordering;

use baize_effects::text::{Glossary, Part, numeral, parse, trend};
use godot::classes::{Control, Texture2D};
use godot::prelude::*;

use crate::cards::effects::{CardPerformer, Occasion, as_number, card_value};
use crate::item::{Card, ItemRef};
use crate::plain_data;

/// A value as it is shown, and how it compares with the printed one.
#[derive(Clone, PartialEq)]
pub(super) struct Reading {
    pub text: GString,
    pub trend: Ordering,
}

pub(super) struct Subject {
    pub item: Option<ItemRef>,
    pub data: Option<Gd<Resource>>,
    /// Its language is the face's.
    face: Gd<Node>,
    values: Option<VarDictionary>,
    properties: VarDictionary,
    /// With what the modifiers are told.
    performer: Option<(Gd<CardPerformer>, VarDictionary)>,
}

impl Subject {
    /// That of the `Card` above a face in the tree, unless the face has `data` of its own.
    pub fn of(face: &Gd<Control>, data: Option<Gd<Resource>>, is_modified: bool) -> Self {
        let face = face.clone().upcast::<Node>();
        let mut ancestors = std::iter::successors(face.get_parent(), |it| it.get_parent());
        let card = ancestors.find_map(|node| node.try_cast::<Card>().ok());
        let item = card.as_ref().and_then(ItemRef::of);
        let own = item.as_ref().and_then(ItemRef::face);
        let data = data.or_else(|| own?.data.get());
        let performer = is_modified.then(|| CardPerformer::nearest(&face)).flatten();
        let performer = performer.map(|performer| {
            let target = item.as_ref().and_then(ItemRef::aimed_at);
            let occasion = Occasion {
                card: card.to_variant(),
                data: data.to_variant(),
                player: performer.bind().player_of(card.as_ref()),
                target: (target.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok()))
                    .to_variant(),
            };
            (performer, occasion.details())
        });
        Self {
            values: own.and_then(|face| face.values()),
            properties: properties_of(data.as_ref()),
            item,
            data,
            face,
            performer,
        }
    }

    /// A script that gives a number may have freed the face.
    pub fn is_alive(&self) -> bool {
        self.face.is_instance_valid()
    }

    /// One of the data's own fields, such as `name`, unless the card's values have another.
    fn field(&self, name: &str) -> Variant {
        let own = self.values.as_ref().and_then(|values| values.get(name));
        own.or_else(|| Some(self.data.as_ref()?.get(name)))
            .unwrap_or_default()
    }

    pub fn text(&self, field: &str) -> GString {
        self.translate(&self.field(field).try_to_relaxed().unwrap_or_default())
    }

    pub fn translate(&self, text: &GString) -> GString {
        match self.is_alive() && !text.is_empty() {
            true => self.face.atr(text),
            false => GString::new(),
        }
    }

    pub fn icon(&self) -> Option<Gd<Texture2D>> {
        self.field("icon").try_to().ok()
    }

    /// As it is written, in no language.
    pub fn value(&self, name: &GString) -> Option<Variant> {
        card_value(&self.values, &self.properties, name).filter(|it| !it.is_nil())
    }

    /// [`Self::read`] for a cost, of which less is better.
    pub fn read_cost(&self, name: &GString) -> Option<Reading> {
        let Reading { text, trend } = self.read(name)?;
        let trend = trend.reverse();
        Some(Reading { text, trend })
    }

    /// This may run scripts.
    pub fn read(&self, name: &GString) -> Option<Reading> {
        // A sheet's text may ask for `{rank}`, but not for a path or a script.
        let field = || Some(self.data.as_ref()?.get(&StringName::from(name)));
        let value = (self.value(name)).or_else(|| field().filter(|it| as_number(it).is_some()))?;
        let Some(own) = as_number(&value) else {
            let (text, trend) = (self.translate(&words(&value)?), Ordering::Equal);
            return Some(Reading { text, trend });
        };
        let printed = card_value([], &self.properties, name);
        let printed = printed.as_ref().and_then(as_number).unwrap_or(own);
        let shown = match &self.performer {
            Some((performer, details)) if performer.is_instance_valid() => {
                let (performer, details) = (performer.clone(), details.clone());
                CardPerformer::get_modified_number(performer, name.clone(), value, details)
            }
            _ => value,
        };
        let shown = as_number(&shown).unwrap_or(own);
        Some(Reading {
            text: GString::from(&numeral(shown)),
            trend: trend(shown, printed),
        })
    }
}

pub(super) fn properties_of(data: Option<&Gd<Resource>>) -> VarDictionary {
    let properties = data.and_then(|data| data.get("properties").try_to().ok());
    properties.unwrap_or_default()
}

pub(super) fn words(value: &Variant) -> Option<GString> {
    let is_words = matches!(
        value.get_type(),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::BOOL
    );
    is_words.then(|| value.stringify())
}

/// A text in a node's language, with its blanks filled in.
pub fn plain_text(
    node: &Gd<Node>,
    text: &GString,
    value: impl Fn(&GString) -> Option<Variant>,
) -> GString {
    let fill = |name: &str| {
        let value = value(&name.into())?;
        (as_number(&value).map(numeral)).or_else(|| Some(node.atr(&words(&value)?).to_string()))
    };
    let parts = parse(&node.atr(text).to_string(), &Glossary::default());
    let parts = parts.into_iter().map(|part| match part {
        Part::Words(words) | Part::Keyword(words, _) => words,
        Part::Blank(name) => fill(&name).unwrap_or_else(|| format!("{{{name}}}")),
    });
    plain_data::text(&parts.collect::<String>())
}
