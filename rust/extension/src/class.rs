//! What the item and pool classes are built from.
//!
//! A Rust class cannot extend another, so a macro declares the shared members on each. The class
//! itself holds only a handle, `core`, and the settings of its kind, `own`. All state lives
//! behind those, so no class is bound while a script runs, and a handler may call back or free it.

use std::cell::RefCell;
use std::rc::Rc;

use godot::obj::WithBaseField;
use godot::prelude::*;

/// Like `Cell`, for values that are cloned and not copied.
#[derive(Default)]
pub struct Shared<T>(RefCell<T>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub fn get(&self) -> T {
        self.0.borrow().clone()
    }

    pub fn set(&self, value: T) {
        // The old value may run a script as it drops, so the borrow ends first.
        drop(self.replace(value));
    }

    pub fn replace(&self, value: T) -> T {
        self.0.replace(value)
    }
}

/// The first parameter of a `gd_self` setter. gdext checks setters against `&mut Self` but calls
/// them as declared, so this lets one run, and emit, with its object unbound.
pub trait This<T: GodotClass> {
    fn unbound(self) -> Gd<T>;
}

impl<T: GodotClass> This<T> for Gd<T> {
    fn unbound(self) -> Gd<T> {
        self
    }
}

impl<T: WithBaseField> This<T> for &mut T {
    fn unbound(self) -> Gd<T> {
        self.to_gd()
    }
}

/// All the state of a node: its handle, and the settings of its kind.
pub struct Parts<Handle, Own> {
    pub core: Handle,
    pub own: Rc<Own>,
}

/// Declares a `Control` class over a handle, with its name in each edition.
///
/// A setting reads `name: Type = [holder, getter, setter, changed];`. It is stored in the field
/// `name` of `core` or `own`, and `changed` is the handle's method to call after a change. A field
/// is a property whose accessors are written out among the methods.
macro_rules! table_class {
    (
        $(#[$($doc:tt)*])*
        $class:ident or $prefixed:ident($handle:ident, $own:ident) {
            settings {$(
                $(#[$($attribute:tt)*])*
                $name:ident: $type:ty = [$holder:ident, $get:ident, $set:ident, $changed:ident];
            )*}
            fields {$(
                $(#[$($field_attribute:tt)*])*
                $field:ident: $field_type:ty,
            )*}
            methods { $($methods:tt)* }
            virtuals { $($virtuals:tt)* }
        }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[cfg_attr(not(feature = "prefixed"), class(tool, base = Control))]
        #[cfg_attr(feature = "prefixed", class(tool, base = Control, rename = $prefixed))]
        pub struct $class {
            $(
                $(#[$($field_attribute)*])*
                $field: PhantomVar<$field_type>,
            )*
            $(
                $(#[$($attribute)*])*
                #[var(get = $get, set = $set)]
                $name: PhantomVar<$type>,
            )*
            core: $handle,
            #[allow(dead_code, reason = "the plain kinds have no settings of their own")]
            own: ::std::rc::Rc<$own>,
            listing: $crate::registry::Listing<$crate::class::Parts<$handle, $own>>,
            base: Base<Control>,
        }

        impl $class {
            fn registry() -> &'static $crate::registry::Registry<$crate::class::Parts<$handle, $own>> {
                thread_local! {
                    static CACHE: $crate::registry::Cache<$crate::class::Parts<$handle, $own>> =
                        Default::default();
                }
                static LIVE: $crate::registry::Registry<$crate::class::Parts<$handle, $own>> =
                    $crate::registry::Registry::new(&CACHE);
                &LIVE
            }

            /// The handle of the node with this id, if it is of this class.
            pub(crate) fn find(node: InstanceId) -> Option<$handle> {
                let parts = Self::registry().find(node, |node: &Self| &node.listing);
                parts.map(|parts| parts.core.clone())
            }

            fn parts(this: &Gd<Self>) -> $crate::class::Parts<$handle, $own> {
                let parts = Self::registry()
                    .find(this.instance_id_unchecked(), |node: &Self| &node.listing)
                    .expect("a node is listed for as long as it lives");
                $crate::class::Parts { core: parts.core.clone(), own: parts.own.clone() }
            }

            pub(crate) fn handle(this: &Gd<Self>) -> $handle {
                Self::parts(this).core
            }
        }

        #[godot_api]
        impl $class {
            $(
                #[func]
                fn $get(&self) -> $type {
                    self.$holder.$name.get()
                }

                #[func(gd_self)]
                fn $set(this: impl $crate::class::This<Self>, value: $type) {
                    let parts = Self::parts(&this.unbound());
                    parts.$holder.$name.set(value);
                    parts.core.$changed();
                }
            )*
            $($methods)*
        }

        #[godot_api]
        impl IControl for $class {
            fn init(base: Base<Control>) -> Self {
                let own = ::std::rc::Rc::<$own>::default();
                let node = base.to_init_gd();
                let id = node.instance_id_unchecked();
                let core = $handle::new(node, own.clone());
                let parts = $crate::class::Parts { core: core.clone(), own: own.clone() };
                Self {
                    $($name: PhantomVar::default(),)*
                    $($field: PhantomVar::default(),)*
                    core,
                    own,
                    listing: Self::registry().list(id, parts),
                    base,
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.core.warnings().into_iter().map(GString::from).collect()
            }

            $($virtuals)*
        }
    };
}
pub(crate) use table_class;
