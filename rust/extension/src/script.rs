//! Calls into users' scripts, which may answer anything.

use std::sync::LazyLock;

use godot::classes::{Control, Engine, GDScript};
use godot::prelude::*;

use crate::guard::callable_fault;

pub fn in_editor() -> bool {
    static IN_EDITOR: LazyLock<bool> = LazyLock::new(|| Engine::singleton().is_editor_hint());
    *IN_EDITOR
}

/// Whether the node's script has `hook` and can run it. In the editor only a tool script can.
pub fn has_hook(node: &Gd<Control>, hook: &str) -> bool {
    node.is_instance_valid()
        && node
            .get_script()
            .is_some_and(|script| script.is_tool() || !in_editor())
        && node.has_method(hook)
}

/// Calls a hook that the node has. `None`, after an error, if the answer is not a `T`.
pub fn call_hook<T: FromGodot>(
    node: &Gd<Control>,
    hook: &str,
    arguments: &[Variant],
    expected: &str,
) -> Option<T> {
    let call = || {
        let answer = node.clone().try_call(hook, arguments);
        answer.map_err(|error| error.to_string())
    };
    answer(node, hook, expected, call)
}

/// The same for a Callable that was given to `node` as `name`.
pub fn call<T: FromGodot>(
    node: &Gd<Control>,
    name: &str,
    callable: &Callable,
    arguments: &[Variant],
    expected: &str,
) -> Option<T> {
    let call = || match callable_fault(callable) {
        None => Ok(callable.call(arguments)),
        Some(fault) => Err(fault.to_owned()),
    };
    answer(node, name, expected, call)
}

fn answer<T: FromGodot>(
    node: &Gd<Control>,
    name: &str,
    expected: &str,
    call: impl FnOnce() -> Result<Variant, String>,
) -> Option<T> {
    if !node.is_instance_valid() {
        return None;
    }
    match call().map(|answer| answer.try_to::<T>().map_err(|_| answer.get_type())) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(found)) => {
            let found = crate::guard::type_name(found);
            godot_error!(
                "{name} of {} must return {expected}, not {found}.",
                describe(node)
            );
        }
        Err(cause) => godot_error!("{name} of {} cannot be called: {cause}", describe(node)),
    }
    None
}

/// One of the library's built-in scripts.
pub fn compile(source: &str) -> Gd<GDScript> {
    let mut script = GDScript::new_gd();
    script.set_source_code(&*crate::edition::script(source));
    script.reload();
    script
}

/// An instance of one.
pub fn instantiate<T: GodotClass>(source: &str) -> Gd<T> {
    compile(source).instantiate(&[]).to()
}

/// A node as an error message names it.
pub fn describe<T: Inherits<Node>>(node: &Gd<T>) -> String {
    if !node.is_instance_valid() {
        return "a freed node".to_owned();
    }
    let node: &Node = node.upcast_ref();
    format!("{} \"{}\"", node.get_class(), node.get_name())
}
