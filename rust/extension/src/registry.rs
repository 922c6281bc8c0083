//! Finds a node's handle by its id. Binding the node would too, but with gdext's thread support
//! each bind takes several locks and a system call, which is more than the rest of moving a card.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::obj::InstanceId;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The live nodes of one class.
pub struct Registry<T>(Mutex<FxHashMap<InstanceId, T>>);

// SAFETY: a scene may be put together on one thread and played on another, but Godot lets only
// one thread at a time use a node, and a value is only touched on behalf of its own node.
unsafe impl<T> Sync for Registry<T> {}

/// Keeps a node in its registry.
pub struct Listing<T: 'static>(&'static Registry<T>, InstanceId);

impl<T> Registry<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    pub fn list(&'static self, id: InstanceId, value: T) -> Listing<T> {
        self.lock().insert(id, value);
        Listing(self, id)
    }

    /// `read` must not reach the engine or a registry.
    pub fn find<R>(&self, id: InstanceId, read: impl FnOnce(&T) -> R) -> Option<R> {
        self.lock().get(&id).map(read)
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<InstanceId, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Drop for Listing<T> {
    fn drop(&mut self) {
        // Dropping the value may free other nodes, so the lock is let go first.
        let value = self.0.lock().remove(&self.1);
        drop(value);
    }
}
