//! Enums that are real to GDScript and drop-downs in the inspector.

use godot::meta::ClassId;
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

/// Declares an enum for scripts. Call its `register::<Class>()` from `register_enums` in `lib.rs`.
///
/// The guard keeps a property to the members. A method can be passed any integer, so the type wraps
/// one. The `Option` is the type's name in GDScript. Give `None` if several
/// classes register it: members are then typed `int`, because GDScript would refuse
/// `Item.STATE_IDLE` where it expects a `Card.State`. A property needs a getter of its own to
/// have the type, because the one that gdext makes returns `int`.
macro_rules! script_enum {
    (
        $(#[$attribute:meta])*
        $name:ident: $typed_as:expr, $prefix:literal { $($member:ident = $value:literal, $label:literal;)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(pub i64);

        #[allow(dead_code, reason = "some members are only named by scripts")]
        impl $name {
            $(pub const $member: Self = Self($value);)+

            pub fn label(self) -> &'static str {
                match self.0 {
                    $($value => $label,)+
                    _ => "(unknown)",
                }
            }

            pub fn register<Class: ::godot::obj::GodotClass>() {
                let members = [$((concat!($prefix, stringify!($member)), $value)),+];
                $crate::enums::register(Class::class_id(), stringify!($name), &members);
            }
        }

        impl ::godot::meta::GodotConvert for $name {
            type Via = i64;

            fn godot_shape() -> ::godot::meta::shape::GodotShape {
                use ::godot::meta::shape::{EnumeratorShape, GodotShape};
                const MEMBERS: &[EnumeratorShape] = &[$(EnumeratorShape::new_int($label, $value)),+];
                let typed_as: Option<&'static str> = $typed_as;
                GodotShape::Enum {
                    variant_type: ::godot::builtin::VariantType::INT,
                    enumerators: MEMBERS.into(),
                    godot_name: typed_as.map($crate::edition::name),
                    is_bitfield: false,
                }
            }
        }

        impl ::godot::meta::ToGodot for $name {
            type Pass = ::godot::meta::conv::ByValue;

            fn to_godot(&self) -> i64 {
                self.0
            }
        }

        impl ::godot::meta::FromGodot for $name {
            fn try_from_godot(value: i64) -> Result<Self, ::godot::meta::error::ConvertError> {
                Ok(Self(value))
            }
        }

        impl ::godot::register::property::SimpleVar for $name {}
        impl ::godot::register::property::Export for $name {}
    };
}
pub(crate) use script_enum;

pub fn register(class: ClassId, name: &str, members: &[(&str, i64)]) {
    let enumerators = members
        .iter()
        .map(|&(name, value)| IntegerConstant::new(name, value))
        .collect();
    let name = StringName::from(name);
    ExportConstant::new(class, ConstantKind::Enum { name, enumerators }).register();
}
