//! Undo and redo. A history listens to the pools' changes, and a step is a list of those.

mod class;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

use crate::class::Shared;
use crate::item::ItemRef;
use crate::pool::{Listener, PoolChange, PoolRef};
use crate::signal_queue;

#[derive(Default)]
struct UndoStep {
    changes: Vec<PoolChange>,
    /// Items that were in no pool before, and that an undo has therefore left without an owner.
    orphans: Vec<ItemRef>,
}

#[derive(Default)]
struct Journal {
    node: Cell<Option<InstanceId>>,
    pools: Shared<Array<Option<Gd<Control>>>>,
    open: RefCell<Vec<PoolChange>>,
    groups: Cell<u32>,
    done: RefCell<Vec<UndoStep>>,
    undone: RefCell<Vec<UndoStep>>,
    replaying: Cell<bool>,
}

thread_local! {
    /// Those with a step that is to end once the running change and its handlers are done.
    static UNFINISHED: RefCell<Vec<Rc<Journal>>> = RefCell::default();
}

fn close_steps() {
    let journals = UNFINISHED.take().into_iter();
    (journals.filter(|journal| journal.groups.get() == 0)).for_each(|it| it.close_step());
}

impl Listener for Journal {
    fn hear(self: Rc<Self>, change: &PoolChange) {
        let pools = match change {
            PoolChange::Moved(item, from) => [
                PoolRef::holding(item),
                from.as_ref().and_then(|(pool, _)| pool.upgrade()),
            ],
            PoolChange::Reordered(pool, _) => [pool.upgrade(), None],
            PoolChange::Turned(item, _) => [PoolRef::holding(item), None],
        };
        if pools.iter().flatten().any(|pool| self.watches(pool)) {
            self.open.borrow_mut().push(change.clone());
            self.close_step_afterwards();
        }
    }
}

/// An undo or a redo that is under way. It ends as it drops, so a panic leaves the history working.
struct Replaying<'a>(&'a Journal);

impl Drop for Replaying<'_> {
    fn drop(&mut self) {
        self.0.replaying.set(false);
    }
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

    fn close_step_afterwards(self: Rc<Self>) {
        UNFINISHED.with_borrow_mut(|all| {
            if !all.iter().any(|other| Rc::ptr_eq(other, &self)) {
                all.push(self);
            }
        });
        signal_queue::afterwards(close_steps);
    }

    fn close_step(&self) {
        if self.replaying.get() {
            return;
        }
        let changes = self.open.take();
        if !changes.is_empty() {
            self.done.borrow_mut().push(UndoStep {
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
    fn replay(&self, from: &RefCell<Vec<UndoStep>>, to: &RefCell<Vec<UndoStep>>) -> bool {
        self.close_step();
        if self.replaying.get() || from.borrow().is_empty() {
            return false;
        }
        self.replaying.set(true);
        let replaying = Replaying(self);
        // Signals go out once the whole step is back, so handlers see no half-way table.
        let replayed = signal_queue::change(|| {
            let Some(step) = from.borrow_mut().pop() else {
                return false;
            };
            let orphans = step.changes.iter().rev().filter_map(revert).collect();
            to.borrow_mut().push(UndoStep {
                changes: self.open.take(),
                orphans,
            });
            true
        });
        if replayed {
            // What handlers did in answer is no step of its own, or it would wipe out the redo.
            let mut answers = self.open.take();
            if let Some(step) = to.borrow_mut().last_mut() {
                step.changes.append(&mut answers);
            }
        }
        drop(replaying);
        self.announce();
        replayed
    }
}

/// Takes a change back, as far as its nodes still exist. Returns an item left with no parent.
fn revert(change: &PoolChange) -> Option<ItemRef> {
    match change {
        PoolChange::Moved(item, _) if !item.is_alive() => {}
        PoolChange::Moved(item, Some((pool, index))) => _ = pool.upgrade()?.put(item, Some(*index)),
        PoolChange::Moved(item, None) => {
            return PoolRef::holding(item)?.remove(item).then(|| item.clone());
        }
        PoolChange::Reordered(pool, order) => pool.upgrade()?.reorder(order.clone()),
        PoolChange::Turned(item, up) => item.set_face_up(*up),
    }
    None
}

fn discard(steps: Vec<UndoStep>) {
    for item in steps.iter().flat_map(|step| &step.orphans) {
        if item.is_alive() && item.node().get_parent().is_none() {
            item.node().queue_free();
        }
    }
}
