//! Arrays and Dictionaries. One that has the declared type is passed on, and so stays shared. Any
//! other is copied into one of that type, if its contents fit.

use godot::prelude::*;

use super::values::{self, Declared, describe, type_name};
use crate::entry;

/// How deep containers may nest. It is well inside what the JSON reader accepts.
pub const DEEPEST: usize = 64;
/// A few arrays that hold each other many times over would take for ever to copy.
const MOST_VALUES: usize = 2_000_000;

/// The type of an Array's elements, or of a Dictionary's keys or values. `NIL` stands for any.
pub struct Element {
    pub kind: VariantType,
    pub class: String,
}

impl Element {
    /// The type at `index` in a hint such as `String;Texture2D`.
    pub(super) fn of(declared: &Declared, index: usize) -> Self {
        let name = declared.hint_text.split(';').nth(index).unwrap_or_default();
        let mut built_in = (0..VariantType::MAX.ord).map(|ord| VariantType { ord });
        let kind = match name {
            "" | "Variant" => Some(VariantType::NIL),
            _ => built_in.find(|&kind| type_name(kind) == name),
        };
        let kind = kind.unwrap_or(VariantType::OBJECT);
        let class = (kind == VariantType::OBJECT).then(|| name.to_owned());
        Self {
            kind,
            class: class.unwrap_or_default(),
        }
    }

    /// Asks the container itself, because gdext's `element_type` makes it panic later on a class
    /// that it has not met before.
    fn is_type_of(&self, container: &Variant, [kind, class]: [&str; 2]) -> bool {
        container.call(kind, &[]) == self.kind.ord.to_variant()
            && (self.class.is_empty() || container.call(class, &[]).to_string() == self.class)
    }

    fn may_nest(&self) -> bool {
        self.kind == VariantType::NIL || is_container(self.kind)
    }

    /// The value as this type. JSON has only floats, so a whole one serves as an int.
    fn fit(&self, value: &Variant) -> Result<Variant, String> {
        use VariantType as T;
        let converts = match (self.kind, value.get_type()) {
            (T::NIL, _) => return Ok(value.clone()),
            (T::OBJECT, _) => return values::object(value, &self.class).map(|()| value.clone()),
            (T::INT, T::FLOAT) => value.to::<f64>() as i64 as f64 == value.to::<f64>(),
            (T::FLOAT, T::INT) | (T::STRING | T::STRING_NAME, T::STRING | T::STRING_NAME) => true,
            (wanted, found) => wanted == found,
        };
        let wanted = self.kind;
        match converts {
            true => Ok(godot::global::type_convert(value, wanted.ord().into())),
            false => Err(format!(
                "{}, which is no {}",
                describe(value),
                type_name(wanted)
            )),
        }
    }
}

fn is_container(kind: VariantType) -> bool {
    matches!(kind, VariantType::ARRAY | VariantType::DICTIONARY)
}

pub(super) fn empty(declared: &Declared) -> Variant {
    let first = Element::of(declared, 0);
    match declared.kind {
        VariantType::ARRAY => entry::new_array(&first),
        _ => entry::new_dictionary(&first, &Element::of(declared, 1)),
    }
}

pub(super) fn array(value: &Variant, element: &Element) -> Result<Option<Variant>, String> {
    let kind = value.get_type();
    // The packed arrays come after `ARRAY`.
    if kind.ord < VariantType::ARRAY.ord {
        return Err(format!("{}, which is no Array", describe(value)));
    }
    if element.may_nest() {
        check_size(value)?;
    }
    let getters = ["get_typed_builtin", "get_typed_class_name"];
    if kind == VariantType::ARRAY && element.is_type_of(value, getters) {
        return Ok(None);
    }
    let given = godot::global::type_convert(value, VariantType::ARRAY.ord().into());
    let mut fitted = VarArray::new();
    for (index, item) in given.to::<AnyArray>().iter_shared().enumerate() {
        fitted.push(&element.fit(&item).map_err(|what| at(index, &what))?);
    }
    let copy = entry::new_array(element);
    copy.call("append_array", &[fitted.to_variant()]);
    Ok(Some(copy))
}

pub(super) fn dictionary(
    value: &Variant,
    key: &Element,
    item: &Element,
) -> Result<Option<Variant>, String> {
    if value.get_type() != VariantType::DICTIONARY {
        return Err(format!("{}, which is no Dictionary", describe(value)));
    }
    if key.may_nest() || item.may_nest() {
        check_size(value)?;
    }
    let of_keys = ["get_typed_key_builtin", "get_typed_key_class_name"];
    let of_items = ["get_typed_value_builtin", "get_typed_value_class_name"];
    if key.is_type_of(value, of_keys) && item.is_type_of(value, of_items) {
        return Ok(None);
    }
    let copy = entry::new_dictionary(key, item);
    for (name, content) in entries(value) {
        let name = (key.fit(&name)).map_err(|what| format!("a Dictionary whose key is {what}"))?;
        let content = (item.fit(&content))
            .map_err(|what| format!("a Dictionary whose entry \"{name}\" is {what}"))?;
        copy.call("set", &[name, content]);
    }
    Ok(Some(copy))
}

/// The engine packs any Array, and makes zeros of what is no number.
pub(super) fn packed(value: &Variant, element: VariantType) -> Result<(), String> {
    use VariantType as T;
    if value.get_type() != T::ARRAY {
        return Ok(());
    }
    for (index, item) in value.to::<AnyArray>().iter_shared().enumerate() {
        match item.get_type() {
            T::INT | T::BOOL => {}
            T::FLOAT => values::finite(&item, false).map_err(|what| at(index, &what))?,
            kind if element == T::STRING && !is_container(kind) && kind != T::OBJECT => {}
            _ => {
                let what = format!("{}, which is no {}", describe(&item), type_name(element));
                return Err(at(index, &what));
            }
        }
    }
    Ok(())
}

fn at(index: usize, what: &str) -> String {
    format!("an Array whose entry {index} is {what}")
}

/// Goes by position. A lookup by key would miss a key that has changed since it was put in.
fn entries(dictionary: &Variant) -> impl Iterator<Item = (Variant, Variant)> {
    let dictionary = dictionary.to::<AnyDictionary>();
    let (keys, items) = (dictionary.keys_array(), dictionary.values_array());
    (0..keys.len()).filter_map(move |index| keys.get(index).zip(items.get(index)))
}

/// Refuses a container that could not be copied, compared or written out.
pub fn check_size(value: &Variant) -> Result<(), String> {
    let mut room = MOST_VALUES;
    walk(value, 0, &mut room)
}

fn walk(value: &Variant, depth: usize, room: &mut usize) -> Result<(), String> {
    *room = (room.checked_sub(1))
        .ok_or_else(|| format!("a container of more than {MOST_VALUES} values"))?;
    if depth > DEEPEST {
        return Err(format!(
            "a container that holds itself or is nested more than {DEEPEST} deep"
        ));
    }
    let mut inner = |value: Variant| walk(&value, depth + 1, room);
    match value.get_type() {
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().try_for_each(inner),
        VariantType::DICTIONARY => {
            entries(value).try_for_each(|(key, item)| inner(key).and_then(|()| inner(item)))
        }
        _ => Ok(()),
    }
}
