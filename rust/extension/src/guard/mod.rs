//! Stands in front of every method and property accessor of every class, and refuses calls that
//! would do harm. `entry.rs` describes each method here as it is registered, and asks before each call.

mod containers;
mod nesting;
mod threads;
mod values;

use std::borrow::Cow;
use std::sync::OnceLock;

use godot::classes::{ClassDb, Engine};
use godot::prelude::*;

pub use self::containers::{DEEPEST, Element, check_size};
pub use self::nesting::Nested;
pub use self::threads::{Instance, forget_instance, is_main_thread, note_instance};
use self::values::Expected;
pub use self::values::{Declared, callable_fault, is_freed, type_name};

/// What the guard knows of a method. It holds no engine values, so it may outlive the engine.
pub struct Method {
    class: String,
    name: String,
    arguments: Vec<Argument>,
    result: Option<Declared>,
    /// The engine cannot say yet when the first classes are registered.
    is_of_node: OnceLock<bool>,
    needs_main_thread: bool,
    only_reads: bool,
    property: OnceLock<Property>,
}

struct Argument {
    name: String,
    kind: VariantType,
    /// `None` if every value of that type will do.
    expected: Option<Expected>,
}

/// The property that a method gets or sets.
struct Property {
    name: String,
    /// What its setter takes, if that is narrower than the setter's own signature says.
    expected: Option<Expected>,
}

pub enum Verdict {
    /// Make the call, with these arguments in place of those at their indices.
    Call(Vec<(usize, Variant)>),
    /// Make no call, and return this.
    Refuse(Variant),
}

impl Method {
    pub fn new(
        class: String,
        name: String,
        arguments: &[Declared],
        result: Option<Declared>,
    ) -> Self {
        // A refusal would leave the store's last `status`, which may say that there is no save.
        let judges_itself = baize_editions::plain(&class) == "SaveStore" && name == "load_checked";
        let argument = |declared: &Declared| Argument {
            name: declared.name.clone(),
            kind: declared.kind,
            expected: Expected::of_argument(declared).filter(|_| !judges_itself),
        };
        Self {
            arguments: arguments.iter().map(argument).collect(),
            result,
            is_of_node: OnceLock::new(),
            needs_main_thread: threads::needs_main_thread(&class, &name),
            only_reads: name.starts_with("get_") || name.starts_with("is_"),
            property: OnceLock::new(),
            class,
            name,
        }
    }

    pub fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    pub fn is(&self, class: &str, name: &str) -> bool {
        self.name == name && self.class == class
    }

    /// Says that this is the getter or the setter of `property`.
    pub fn serve(&self, property: &Declared) {
        self.property.get_or_init(|| Property {
            name: property.name.clone(),
            expected: Expected::of_property(property).filter(|_| self.arguments.len() == 1),
        });
    }

    /// Judges a call, which lasts as long as `nested`. `argument` gives the value at an index, of
    /// a declared type, or `None` if there is none to judge. With `is_typed`, each has that type.
    #[inline]
    pub fn judge<'a>(
        &self,
        nested: &Nested,
        instance: Instance,
        is_typed: bool,
        argument: impl Fn(usize, VariantType) -> Option<Cow<'a, Variant>>,
    ) -> Verdict {
        if let Err(fault) = nested.admits(self.only_reads) {
            return self.refuse(fault.map(|fault| format!("{} {fault}", self.member())));
        }
        let is_elsewhere = !is_main_thread();
        if is_elsewhere && let Some(fault) = self.thread_fault(instance) {
            return self.refuse(Some(format!("{} {fault}", self.member())));
        }
        let property = self.property.get();
        if let Some(expected) = property.and_then(|property| property.expected.as_ref())
            && let Some(value) = argument(0, VariantType::INT)
            && let Err(what) = expected.check(&value)
        {
            return self.refuse_value("", &what);
        }
        let mut replaced = Vec::new();
        for (index, each) in self.arguments.iter().enumerate() {
            let needs_look = each.expected.is_some() || !is_typed;
            let Some(value) = needs_look.then(|| argument(index, each.kind)).flatten() else {
                continue;
            };
            let checked = values::no_stray_container(&value, each.kind)
                .and_then(|()| (each.expected.as_ref()).map_or(Ok(None), |it| it.check(&value)));
            match checked {
                Ok(other) => replaced.extend(other.map(|other| (index, other))),
                Err(what) => return self.refuse_value(&each.name, &what),
            }
            // A property only notes a node, but a method may change it.
            if is_elsewhere && property.is_none() && threads::is_node_in_tree(&value) {
                return self.refuse_value(&each.name, threads::NODE_IN_TREE);
            }
        }
        Verdict::Call(replaced)
    }

    fn thread_fault(&self, instance: Instance) -> Option<&'static str> {
        if self.needs_main_thread && instance != Instance(0) {
            return Some("works only on the main thread; use call_deferred.");
        }
        let is_node = || ClassDb::singleton().is_parent_class(&self.class, "Node");
        (*self.is_of_node.get_or_init(is_node) && threads::is_in_tree(instance)).then_some(
            "works only on the main thread while its node is in the tree; use call_deferred or \
             set_deferred.",
        )
    }

    fn member(&self) -> String {
        let name = self.property.get().map_or(&self.name, |it| &it.name);
        format!("{}.{name}", self.class)
    }

    #[cold]
    fn refuse_value(&self, argument: &str, what: &str) -> Verdict {
        let member = self.member();
        self.refuse(Some(match self.property.get() {
            Some(_) => format!("{member} cannot be {what}; it keeps its value."),
            None => format!("{member}: {argument} cannot be {what}."),
        }))
    }

    #[cold]
    fn refuse(&self, error: Option<String>) -> Verdict {
        if let Some(error) = error {
            godot_error!("{error}");
            // Rules must not go on as if the table had done what they asked.
            if self.class == "BaizeState" {
                crate::game::fail_hook(error.trim_end_matches('.').to_owned());
            }
        }
        Verdict::Refuse(self.empty_result())
    }

    /// False, zero, null or empty, of the type that the caller counts on.
    fn empty_result(&self) -> Variant {
        let Some(result) = &self.result else {
            return Variant::nil();
        };
        match result.kind {
            VariantType::NIL | VariantType::OBJECT => Variant::nil(),
            VariantType::STRING => GString::new().to_variant(),
            VariantType::ARRAY | VariantType::DICTIONARY => containers::empty(result),
            // An `await` of it still ends.
            VariantType::SIGNAL => (Engine::singleton().get_main_loop())
                .map(|tree| Signal::from_object_signal(&tree, "process_frame"))
                .unwrap_or_else(Signal::invalid)
                .to_variant(),
            kind => godot::global::type_convert(&Variant::nil(), kind.ord().into()),
        }
    }
}
