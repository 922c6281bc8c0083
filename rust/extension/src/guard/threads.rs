//! What other threads may do: use resources, and nodes that are outside the tree.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::Os;
use godot::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::edition::class_name;

/// These leave work for later frames even outside the tree, so other threads may only read them and
/// set them up.
const MAIN_THREAD_CLASSES: [&str; 4] = [
    class_name!("Manager"),
    class_name!("MatchReplay"),
    class_name!("NetworkTable"),
    class_name!("SaveStore"),
];
/// How the names of those methods begin.
const ANY_THREAD: [&str; 5] = ["can_", "exists", "get_", "is_", "set_"];

pub(super) const NODE_IN_TREE: &str =
    "a node in the tree, except on the main thread; use call_deferred";

/// The address of an object's Rust part, which is all that the engine tells a method about it.
/// It is zero for a static method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Instance(pub usize);

static NODES: Mutex<FxHashMap<Instance, InstanceId>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

fn nodes() -> MutexGuard<'static, FxHashMap<Instance, InstanceId>> {
    NODES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn note_instance(instance: Instance, object: InstanceId) {
    if !object.is_ref_counted() {
        nodes().insert(instance, object);
    }
}

pub fn forget_instance(instance: Instance) {
    nodes().remove(&instance);
}

/// gdext's function of this name means the thread that loaded the library, which on Android is not
/// the one that runs the game.
#[inline]
pub fn is_main_thread() -> bool {
    thread_local! {
        static IS_MAIN: bool = {
            let os = Os::singleton();
            os.get_thread_caller_id() == os.get_main_thread_id()
        };
    }
    IS_MAIN.with(|is_main| *is_main)
}

pub(super) fn needs_main_thread(class: &str, method: &str) -> bool {
    let is_harmless = ANY_THREAD.iter().any(|start| method.starts_with(start))
        || (class == class_name!("SaveStore") && method.starts_with("load"));
    MAIN_THREAD_CLASSES.contains(&class) && !is_harmless
}

pub(super) fn is_in_tree(instance: Instance) -> bool {
    let id = nodes().get(&instance).copied();
    id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok())
        .is_some_and(|node| node.is_inside_tree())
}

pub(super) fn is_node_in_tree(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT
        && (value.try_to::<Gd<Node>>()).is_ok_and(|node| node.is_inside_tree())
}
