//! Which values an argument or a property takes. A fault is worded to follow "cannot be".
//!
//! A value of a wholly wrong type, such as a String for a float, is left to gdext, which refuses it
//! as the engine does for its own methods.

use godot::prelude::*;
use godot::register::info::PropertyHint;

use super::containers::{self, Element};
use super::threads::is_main_thread;
use crate::item::Card;

/// An argument, a result or a property, as it is registered with the engine.
pub struct Declared {
    pub name: String,
    pub kind: VariantType,
    pub class: String,
    pub hint: PropertyHint,
    pub hint_text: String,
    /// A number that Rust holds in 32 bits.
    pub is_narrow: bool,
}

pub(super) enum Expected {
    Integer { is_narrow: bool },
    Member(Vec<i64>),
    Finite { is_narrow: bool },
    Object(String),
    Callable,
    Array(Element),
    Dictionary(Element, Element),
    Packed(VariantType),
    Anything,
}

impl Expected {
    pub fn of_argument(declared: &Declared) -> Option<Self> {
        use VariantType as T;
        let is_narrow = declared.is_narrow;
        Some(match declared.kind {
            T::INT if is_narrow => Self::Integer { is_narrow },
            T::FLOAT => Self::Finite { is_narrow },
            T::VECTOR2 | T::VECTOR3 | T::RECT2 | T::TRANSFORM2D | T::COLOR => {
                Self::Finite { is_narrow }
            }
            T::OBJECT => Self::Object(declared.class.clone()),
            T::CALLABLE => Self::Callable,
            T::ARRAY => Self::Array(Element::of(declared, 0)),
            T::DICTIONARY => Self::Dictionary(Element::of(declared, 0), Element::of(declared, 1)),
            T::PACKED_BYTE_ARRAY | T::PACKED_INT32_ARRAY | T::PACKED_INT64_ARRAY => {
                Self::Packed(T::INT)
            }
            T::PACKED_STRING_ARRAY => Self::Packed(T::STRING),
            T::NIL => Self::Anything,
            _ => return None,
        })
    }

    /// What an integer property takes. Its setter's signature does not say if it is an enum.
    pub fn of_property(declared: &Declared) -> Option<Self> {
        let member = |entry: &str| entry.rsplit_once(':')?.1.parse().ok();
        let members = (declared.hint == PropertyHint::ENUM)
            .then(|| declared.hint_text.split(',').map(member).collect());
        let any = Self::Integer { is_narrow: false };
        (declared.kind == VariantType::INT).then(|| members.flatten().map_or(any, Self::Member))
    }

    /// The value to pass instead, if it fits only after a conversion.
    pub fn check(&self, value: &Variant) -> Result<Option<Variant>, String> {
        match self {
            Self::Integer { is_narrow: false } => finite(value, false)?,
            Self::Integer { is_narrow: true } => match integer(value)? {
                Some(number) if i32::try_from(number).is_err() => {
                    return Err(format!("{number}, which does not fit in 32 bits"));
                }
                _ => {}
            },
            Self::Member(members) => match integer(value)? {
                Some(number) if !members.contains(&number) => {
                    return Err(format!("{number}, which is not in its enum"));
                }
                _ => {}
            },
            Self::Finite { is_narrow } => finite(value, *is_narrow)?,
            Self::Object(class) => object(value, class)?,
            Self::Callable => {
                let callable = value.try_to::<Callable>().ok().filter(|it| !it.is_null());
                if let Some(fault) = callable.as_ref().and_then(callable_fault) {
                    return Err(format!("a Callable that cannot be called: {fault}"));
                }
            }
            Self::Array(element) => return containers::array(value, element),
            Self::Dictionary(key, item) => return containers::dictionary(value, key, item),
            Self::Packed(element) => containers::packed(value, *element)?,
            Self::Anything if is_freed(value) => return Err(describe(value)),
            Self::Anything => containers::check_size(value)?,
        }
        Ok(None)
    }
}

/// Why a Callable cannot be called. A release build of the engine does not look, and crashes.
pub fn callable_fault(callable: &Callable) -> Option<&'static str> {
    if callable.is_valid() {
        return None;
    }
    match callable.object_id().map(Gd::<Object>::try_from_instance_id) {
        // `is_valid` denies a native class's static method, which can be called.
        Some(Ok(object)) if object.get_class() == "GDScriptNativeClass" => None,
        Some(Ok(_)) => Some("its object has no such method"),
        Some(Err(_)) => Some("its object is freed"),
        None => Some("it is empty"),
    }
}

/// gdext prints a value that it refuses, and a container's text can be endless.
#[inline]
pub(super) fn no_stray_container(value: &Variant, declared: VariantType) -> Result<(), String> {
    // The packed arrays come after `ARRAY`.
    let fits = match value.get_type() {
        VariantType::ARRAY => declared.ord >= VariantType::ARRAY.ord,
        VariantType::DICTIONARY => declared == VariantType::DICTIONARY,
        _ => true,
    };
    match fits || declared == VariantType::NIL {
        true => Ok(()),
        false => Err(format!(
            "{}, which is no {}",
            describe(value),
            type_name(declared)
        )),
    }
}

fn integer(value: &Variant) -> Result<Option<i64>, String> {
    Ok(match value.get_type() {
        VariantType::INT => value.try_to().ok(),
        VariantType::FLOAT | VariantType::BOOL => {
            finite(value, false)?;
            value.try_to_relaxed().ok()
        }
        _ => None,
    })
}

pub(super) fn finite(value: &Variant, is_narrow: bool) -> Result<(), String> {
    let is_finite = match value.get_type() {
        VariantType::FLOAT if is_narrow => value.to::<f32>().is_finite(),
        VariantType::FLOAT => value.to::<f64>().is_finite(),
        VariantType::VECTOR2 => value.to::<Vector2>().is_finite(),
        VariantType::VECTOR3 => value.to::<Vector3>().is_finite(),
        VariantType::RECT2 => value.to::<Rect2>().is_finite(),
        VariantType::TRANSFORM2D => value.to::<Transform2D>().is_finite(),
        VariantType::COLOR => {
            let Color { r, g, b, a } = value.to();
            [r, g, b, a].into_iter().all(f32::is_finite)
        }
        _ => true,
    };
    match is_finite {
        true => Ok(()),
        false => Err(format!("{value}, which is not finite")),
    }
}

/// Null passes.
pub(super) fn object(value: &Variant, class: &str) -> Result<(), String> {
    // Every move of a card comes here, and asking the engine for a class is slow.
    let is_card = || value.object_id_unchecked().and_then(Card::find).is_some();
    let fits = (class == "Control" && is_main_thread() && is_card())
        || (value.try_to::<Gd<Object>>()).is_ok_and(|object| object.is_class(class));
    match fits || value.is_nil() {
        true => Ok(()),
        false if is_freed(value) => Err(describe(value)),
        false => Err(format!("{}, which is no {class}", describe(value))),
    }
}

pub fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT && !value.booleanize()
}

pub fn type_name(kind: VariantType) -> String {
    godot::global::type_string(kind.ord().into()).to_string()
}

/// A value by its type or class. Its text could be endless.
pub(super) fn describe(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".to_owned(),
        VariantType::OBJECT => match value.try_to::<Gd<Object>>() {
            Ok(object) => format!("an object of class {}", object.get_class()),
            Err(_) => "a freed object".to_owned(),
        },
        kind => format!("a value of type {}", type_name(kind)),
    }
}
