//! Tells whoever listens, such as a history, of each change to what a pool holds.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::WeakPool;
use crate::item::ItemRef;

/// A change that has just been made, with how things were before it.
#[derive(Clone)]
pub enum PoolChange {
    /// The item was at this index of this pool, or in none.
    Moved(ItemRef, Option<(WeakPool, usize)>),
    /// The pool was in this order.
    Reordered(WeakPool, Vec<ItemRef>),
    /// The card faced this way.
    Turned(ItemRef, bool),
}

pub trait Listener {
    /// It must not change the table, or run a script.
    fn hear(self: Rc<Self>, change: &PoolChange);
}

thread_local! {
    static LISTENERS: RefCell<Vec<Rc<dyn Listener>>> = RefCell::default();
    static REVISION: Cell<u64> = const { Cell::new(0) };
}

pub fn listen(listener: Rc<dyn Listener>) {
    LISTENERS.with_borrow_mut(|all| all.push(listener));
}

pub fn stop_listening(listener: &Rc<dyn Listener>) {
    LISTENERS.with_borrow_mut(|all| all.retain(|other| !Rc::ptr_eq(other, listener)));
}

/// A number that changes whenever any pool's contents do.
pub fn revision() -> u64 {
    REVISION.get()
}

/// For an item that comes or goes with its node, which is no move of the game.
pub(super) fn revise() {
    REVISION.set(REVISION.get() + 1);
}

pub(super) fn announce(change: impl FnOnce() -> PoolChange) {
    revise();
    LISTENERS.with_borrow(|all| {
        if !all.is_empty() {
            let change = change();
            all.iter()
                .for_each(|listener| listener.clone().hear(&change));
        }
    });
}
