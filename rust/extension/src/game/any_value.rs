//! Arguments that gdext does not take as they are.

use godot::meta::shape::GodotShape;
use godot::prelude::*;

macro_rules! passed_as {
    ($name:ident, $inner:ty) => {
        impl GodotConvert for $name {
            type Via = $inner;

            fn godot_shape() -> GodotShape {
                <$inner>::godot_shape()
            }
        }

        impl ToGodot for $name {
            type Pass = godot::meta::conv::ByValue;

            fn to_godot(&self) -> $inner {
                self.0.clone()
            }
        }

        impl FromGodot for $name {
            fn try_from_godot(value: $inner) -> Result<Self, ConvertError> {
                Ok(Self(value))
            }
        }
    };
}

/// A Variant that may be left out, and is then null.
#[derive(Clone, Debug, Default)]
pub struct AnyValue(pub Variant);

passed_as!(AnyValue, Variant);

/// A Dictionary property that may be given a typed one.
#[derive(Clone, Debug)]
pub struct AnyValues(pub AnyDictionary);

passed_as!(AnyValues, AnyDictionary);

impl godot::register::property::SimpleVar for AnyValues {}
