//! What differs in the prefixed edition, in which every global class begins with `Baize`.

use std::borrow::Cow;

use godot::prelude::*;

pub const IS_PREFIXED: bool = cfg!(feature = "prefixed");
/// What a message puts before the name of a class.
pub const PREFIX: &str = if IS_PREFIXED {
    baize_editions::PREFIX
} else {
    ""
};

/// This edition's name for a class, or for an enum such as `Card.Suit`.
pub fn name(plain: &'static str) -> Cow<'static, str> {
    match IS_PREFIXED && !plain.starts_with(PREFIX) {
        true => format!("{PREFIX}{plain}").into(),
        false => plain.into(),
    }
}

/// The same for a name that is known when the library is compiled.
macro_rules! class_name {
    ($plain:literal) => {
        match $crate::edition::IS_PREFIXED {
            true => concat!("Baize", $plain),
            false => $plain,
        }
    };
}
pub(crate) use class_name;

/// An object's class as saves have it, which is the same in both editions.
pub fn plain_class(object: &Object) -> String {
    baize_editions::plain(&object.get_class().to_string()).to_owned()
}

/// One of the library's built-in scripts.
pub fn script(source: &str) -> Cow<'_, str> {
    match IS_PREFIXED {
        true => baize_editions::prefix_script(source).into(),
        false => source.into(),
    }
}
