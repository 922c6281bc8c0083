//! Finds a node's state by its id. Binding the node would too, but with gdext's thread support
//! each bind takes several locks and a system call, which is more than the rest of moving a card.
//!
//! So the main thread keeps a cache, which no other thread touches. The others bind the node, and
//! so does the main thread when it first meets one that was made elsewhere.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::LocalKey;

use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, Gd, GodotClass, InstanceId};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::guard::is_main_thread;

pub type Cache<T> = RefCell<FxHashMap<InstanceId, Weak<T>>>;

/// The live nodes of one class.
pub struct Registry<T: 'static> {
    cache: &'static LocalKey<Cache<T>>,
    ids: Mutex<Ids>,
    /// How many live nodes the cache lacks. With none, a miss there is final.
    uncached: AtomicUsize,
}

struct Ids {
    live: FxHashSet<InstanceId>,
    /// Freed on other threads, and still in the cache.
    stale: Vec<InstanceId>,
}

/// Owns a node's state, and keeps the node in its registry.
pub struct Listing<T: 'static> {
    registry: &'static Registry<T>,
    id: InstanceId,
    /// `None` only while it is dropped.
    value: Option<Rc<T>>,
    is_cached: Cell<bool>,
}

impl<T> Registry<T> {
    pub const fn new(cache: &'static LocalKey<Cache<T>>) -> Self {
        Self {
            cache,
            ids: Mutex::new(Ids {
                live: FxHashSet::with_hasher(FxBuildHasher),
                stale: Vec::new(),
            }),
            uncached: AtomicUsize::new(0),
        }
    }

    pub fn list(&'static self, id: InstanceId, value: T) -> Listing<T> {
        self.ids().live.insert(id);
        self.uncached.fetch_add(1, Ordering::Relaxed);
        let listing = Listing {
            registry: self,
            id,
            value: Some(Rc::new(value)),
            is_cached: Cell::new(false),
        };
        listing.cache();
        listing
    }

    /// The state of the node with this id, if it is a `Class`, which holds it in `listing`.
    pub fn find<Class: GodotClass + Bounds<Declarer = DeclUser>>(
        &self,
        id: InstanceId,
        listing: fn(&Class) -> &Listing<T>,
    ) -> Option<Rc<T>> {
        if is_main_thread() {
            let cached = (self.cache).with_borrow(|cache| cache.get(&id).and_then(Weak::upgrade));
            if cached.is_some() || self.uncached.load(Ordering::Relaxed) == 0 {
                return cached;
            }
        }
        // A node that is being made or destroyed has an id, and cannot be bound.
        self.ids().live.get(&id)?;
        let node = Gd::<Class>::try_from_instance_id(id).ok()?;
        let node = node.bind();
        listing(&node).cache();
        listing(&node).value.clone()
    }

    fn ids(&self) -> MutexGuard<'_, Ids> {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Listing<T> {
    fn cache(&self) {
        if let Some(value) = self.value.as_ref().filter(|_| is_main_thread()) {
            let registry = self.registry;
            registry.cache.with_borrow_mut(|cache| {
                for id in registry.ids().stale.drain(..) {
                    cache.remove(&id);
                }
                cache.insert(self.id, Rc::downgrade(value));
            });
            self.is_cached.set(true);
            registry.uncached.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

impl<T> Drop for Listing<T> {
    fn drop(&mut self) {
        let registry = self.registry;
        registry.ids().live.remove(&self.id);
        // This thread must be done with the counts before the main one lets go of its `Weak`.
        self.value = None;
        if !self.is_cached.get() {
            registry.uncached.fetch_sub(1, Ordering::Relaxed);
        } else if is_main_thread() {
            (registry.cache).with_borrow_mut(|cache| cache.remove(&self.id));
        } else {
            registry.ids().stale.push(self.id);
        }
    }
}
