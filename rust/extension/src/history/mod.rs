//! Undo and redo. Pools note each change as its own inverse, and a step is a list of those.

mod class;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

use crate::class::Shared;
use crate::item::ItemRef;
use crate::pool::{PoolRef, WeakPool};
use crate::signal_queue;

/// How to take a change back.
#[derive(Clone)]
pub enum Change {
    /// The item was at this index of this pool, or in none.
    Move(ItemRef, Option<(WeakPool, usize)>),
    /// The pool was in this order.
    Order(WeakPool, Vec<ItemRef>),
    /// The card faced this way.
    Flip(ItemRef, bool),
}

#[derive(Default)]
struct Step {
    changes: Vec<Change>,
    /// Items that were in no pool before, and that an undo has therefore left without an owner.
    orphans: Vec<ItemRef>,
}

#[derive(Default)]
struct Journal {
    node: Cell<Option<InstanceId>>,
    pools: Shared<Array<Option<Gd<Control>>>>,
    open: RefCell<Vec<Change>>,
    groups: Cell<u32>,
    done: RefCell<Vec<Step>>,
    undone: RefCell<Vec<Step>>,
    replaying: Cell<bool>,
}

thread_local! {
    static JOURNALS: RefCell<Vec<Rc<Journal>>> = RefCell::default();
}

fn journals() -> Vec<Rc<Journal>> {
    JOURNALS.with_borrow(Clone::clone)
}

/// Notes a change that has just been made, for the histories that watch it.
pub fn note(change: impl FnOnce() -> Change) {
    let journals = journals();
    if journals.is_empty() {
        return;
    }
    let change = change();
    let pools = match &change {
        Change::Move(item, from) => [
            item.pool(),
            from.as_ref().and_then(|(pool, _)| pool.upgrade()),
        ],
        Change::Order(pool, _) => [pool.upgrade(), None],
        Change::Flip(item, _) => [item.pool(), None],
    };
    for journal in journals
        .iter()
        .filter(|journal| pools.iter().flatten().any(|pool| journal.watches(pool)))
    {
        journal.open.borrow_mut().push(change.clone());
    }
}

/// Ends the open step of each history that is not grouping.
pub fn close_steps() {
    journals()
        .iter()
        .filter(|journal| journal.groups.get() == 0)
        .for_each(|journal| journal.close_step());
}

impl Journal {
    fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.node.get()?).ok()
    }

    fn watches(&self, pool: &PoolRef) -> bool {
        let pools = self.pools.get();
        if pools.is_empty() {
            return self
                .node()
                .and_then(|node| node.get_parent())
                .is_some_and(|parent| parent.is_ancestor_of(&pool.node()));
        }
        // As variants, because one that has been freed cannot be read as a node.
        pools.upcast_any_array().contains(&pool.to_variant())
    }

    fn close_step(&self) {
        let changes = self.open.take();
        if !changes.is_empty() {
            self.done.borrow_mut().push(Step {
                changes,
                orphans: Vec::new(),
            });
            discard(self.undone.take());
            self.announce();
        }
    }

    fn clear(&self) {
        self.open.take();
        discard(self.done.take());
        discard(self.undone.take());
    }

    fn announce(&self) {
        self.node().map(|mut node| node.emit_signal("changed", &[]));
    }

    /// Takes back the last step of `from`, and puts the way to take that back on `to`.
    fn replay(&self, from: &RefCell<Vec<Step>>, to: &RefCell<Vec<Step>>) -> bool {
        self.close_step();
        if self.replaying.get() || from.borrow().is_empty() {
            return false;
        }
        self.replaying.set(true);
        // Signals go out once the whole step is back, so handlers see no half-way table.
        let replayed = signal_queue::change(|| {
            let Some(step) = from.borrow_mut().pop() else {
                return false;
            };
            let orphans = step.changes.iter().rev().filter_map(revert).collect();
            to.borrow_mut().push(Step {
                changes: self.open.take(),
                orphans,
            });
            self.groups.update(|groups| groups + 1);
            true
        });
        if replayed {
            // What handlers did in answer is no step of its own, or it would wipe out the redo.
            let mut answers = self.open.take();
            if let Some(step) = to.borrow_mut().last_mut() {
                step.changes.append(&mut answers);
            }
            self.groups.update(|groups| groups.saturating_sub(1));
        }
        self.replaying.set(false);
        self.announce();
        replayed
    }
}

/// Takes a change back, as far as its nodes still exist. Returns an item left with no parent.
fn revert(change: &Change) -> Option<ItemRef> {
    match change {
        Change::Move(item, _) if !item.is_alive() => {}
        Change::Move(item, Some((pool, index))) => _ = pool.upgrade()?.put(item, Some(*index)),
        Change::Move(item, None) => return item.pool()?.remove(item).then(|| item.clone()),
        Change::Order(pool, order) => pool.upgrade()?.reorder(order.clone()),
        Change::Flip(item, up) => item.set_face_up(*up),
    }
    None
}

fn discard(steps: Vec<Step>) {
    for item in steps.iter().flat_map(|step| &step.orphans) {
        if item.is_alive() && item.node().get_parent().is_none() {
            item.node().queue_free();
        }
    }
}
