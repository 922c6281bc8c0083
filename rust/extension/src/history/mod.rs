//! Undo and redo. A history listens to the pools' changes, and a step is a list of those.

mod class;
mod tracking;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

use self::tracking::{Former, Tracking};
use crate::class::Shared;
use crate::item::ItemRef;
use crate::pool::{Listener, PoolChange, PoolRef};
use crate::{signal_queue, ticker};

#[derive(Default)]
struct UndoStep {
    changes: Vec<PoolChange>,
    properties: Vec<Former>,
    notes: Vec<Variant>,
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
    /// Those of the open step.
    notes: RefCell<Vec<Variant>>,
    ignores_reordering: Cell<bool>,
    tracking: Tracking,
    /// The last step ended by itself in this frame, so what changes in the rest of it is its doing.
    is_fresh: Cell<bool>,
    is_polling: Cell<bool>,
}

thread_local! {
    /// Those with a step that is to end once the running change and its handlers are done.
    static UNFINISHED: RefCell<Vec<Rc<Journal>>> = RefCell::default();
}

fn close_steps() {
    let journals = UNFINISHED.take().into_iter();
    (journals.filter(|journal| journal.groups.get() == 0)).for_each(|it| it.close_step(true));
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
        let host = || PoolRef::holding(&ItemRef::of(&pool.node().get_parent()?)?);
        // As variants, because one that has been freed cannot be read as a node.
        pools.upcast_any_array().contains(&pool.to_variant())
            || host().is_some_and(|outer| self.watches(&outer))
    }

    fn close_step_afterwards(self: Rc<Self>) {
        UNFINISHED.with_borrow_mut(|all| {
            if !all.iter().any(|other| Rc::ptr_eq(other, &self)) {
                all.push(self);
            }
        });
        signal_queue::afterwards(close_steps);
    }

    /// The tracked properties that have changed since they were last looked at.
    fn changed_properties(&self) -> Vec<Former> {
        let node = self
            .node()
            .filter(|it| self.tracking.is_on() && it.is_inside_tree());
        let Some(node) = node else { return Vec::new() };
        let pools = node.get_tree().get_nodes_in_group("baize_pools");
        let pools = pools.iter_shared().filter_map(|it| PoolRef::of(&it));
        let items = pools
            .filter(|it| self.watches(it))
            .flat_map(|it| it.items());
        self.tracking.changes(&node, &items.collect::<Vec<_>>())
    }

    fn start_tracking(self: Rc<Self>) {
        let Some(node) = self.node().filter(|it| it.is_inside_tree()) else {
            return;
        };
        for (entry, _) in self
            .tracking
            .node_properties(&node)
            .iter()
            .filter(|it| it.1.is_none())
        {
            let history = crate::script::describe(&node);
            godot_error!(
                "{history} cannot track \"{entry}\": it needs a node's path, a colon and one of that node's properties."
            );
        }
        self.tracking.forget();
        self.changed_properties();
        self.poll();
    }

    fn has_open_step(&self) -> bool {
        self.has_open_moves() || !self.notes.borrow().is_empty()
    }

    /// Looks at the tracked properties in each frame, for as long as there are any.
    fn poll(self: Rc<Self>) {
        let is_in_tree = self.node().is_some_and(|it| it.is_inside_tree());
        if self.tracking.is_on() && is_in_tree && !self.is_polling.replace(true) {
            ticker::next_frame(move || {
                self.is_polling.set(false);
                if self.groups.get() == 0 {
                    self.close_step(false);
                }
                self.clone().poll();
            });
        }
    }

    fn has_open_moves(&self) -> bool {
        let is_reordering = |change: &PoolChange| match change {
            PoolChange::Reordered(..) => true,
            PoolChange::Moved(item, from) => {
                let from = from.as_ref().and_then(|(pool, _)| pool.upgrade());
                from.is_some_and(|pool| pool.holds(item) && pool.slot_count().is_none())
            }
            PoolChange::Turned(..) => false,
        };
        let (open, ignores) = (self.open.borrow(), self.ignores_reordering.get());
        open.iter()
            .any(|change| !(ignores && is_reordering(change)))
    }

    /// With `stays_fresh`, properties that change later in the frame still join the step.
    fn close_step(&self, stays_fresh: bool) {
        if self.replaying.get() {
            return;
        }
        let (mut properties, has_moves) = (self.changed_properties(), self.has_open_moves());
        let (changes, notes) = (self.open.take(), self.notes.take());
        let was_fresh = self.is_fresh.replace(self.is_fresh.get() && stays_fresh);
        if !has_moves && notes.is_empty() {
            if let Some(last) = self.done.borrow_mut().last_mut().filter(|_| was_fresh) {
                last.properties.append(&mut properties);
            }
            if properties.is_empty() {
                return;
            }
        }
        self.done.borrow_mut().push(UndoStep {
            changes,
            properties,
            notes,
            orphans: Vec::new(),
        });
        self.is_fresh.set(stays_fresh);
        discard(self.undone.take());
        self.announce();
    }

    fn clear(&self) {
        self.open.take();
        self.notes.take();
        self.is_fresh.set(false);
        self.tracking.forget();
        discard(self.done.take());
        discard(self.undone.take());
    }

    fn announce(&self) {
        self.node().map(|mut node| node.emit_signal("changed", &[]));
    }

    /// Takes back the last step of `from`, and puts the way to take that back on `to`.
    fn replay(&self, from: &RefCell<Vec<UndoStep>>, to: &RefCell<Vec<UndoStep>>) -> bool {
        self.close_step(false);
        if self.replaying.get() || from.borrow().is_empty() {
            return false;
        }
        self.replaying.set(true);
        let replaying = Replaying(self);
        // Signals go out once the whole step is back, so handlers see no half-way table.
        let replayed = signal_queue::change(|| {
            let step = from.borrow_mut().pop()?;
            let orphans = step.changes.iter().rev().filter_map(revert).collect();
            step.properties.iter().rev().for_each(Former::restore);
            let properties = self.changed_properties();
            to.borrow_mut().push(UndoStep {
                changes: self.open.take(),
                properties,
                notes: step.notes,
                orphans,
            });
            Some(step.properties)
        });
        if let Some(properties) = &replayed {
            // These were recorded with the handlers' doing in them, which has just been done again.
            properties.iter().rev().for_each(Former::restore);
            // What handlers did in answer is no step of its own, or it would wipe out the redo.
            let (mut answers, mut properties) = (self.open.take(), self.changed_properties());
            if let Some(step) = to.borrow_mut().last_mut() {
                step.changes.append(&mut answers);
                step.properties.append(&mut properties);
            }
        }
        drop(replaying);
        self.announce();
        replayed.is_some()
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
