//! `MoveHistory`.

use std::rc::Rc;

use godot::classes::Control;
use godot::classes::notify::NodeNotification as Notice;
use godot::prelude::*;

use super::Journal;
use crate::class::This;
use crate::pool::{self, Listener, PoolRef};
use crate::script;

/// Undo and redo for any pools: which item is where, their order, which way cards face, and any properties that you name.
///
/// Each drop, and each call such as `add_item`, `deal_to` or `shuffle`, is one step, together with whatever signal handlers do in answer. Call `clear()` once the table is set up. Undoing the arrival of an item that had no pool takes it off the table; the history frees it when it can no longer be redone.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeMoveHistory))]
pub struct MoveHistory {
    /// The pools to watch. With none, it watches every pool under its own parent.
    #[export]
    #[var(get, set)]
    pools: PhantomVar<Array<Option<Gd<Control>>>>,
    /// Properties of the items in those pools to restore as well, such as `values` or `pose_rotation`. They are compared in every frame: a change joins the step of its frame, or else is a step of its own.
    #[export]
    #[var(get, set)]
    tracked_item_properties: PhantomVar<PackedStringArray>,
    /// The same for other nodes, each as a path from this node and a property: `..:score` or `%Energy:value`.
    #[export]
    #[var(get, set)]
    tracked_node_properties: PhantomVar<PackedStringArray>,
    /// Whether sorting, shuffling or rearranging a pool is no step by itself. Moving an item to another slot of a grid still is one.
    #[export]
    #[var(get, set)]
    ignores_reordering: PhantomVar<bool>,
    journal: Rc<Journal>,
    base: Base<Node>,
}

#[godot_api]
impl MoveHistory {
    /// A step was made, undone or redone, or the history was cleared.
    #[signal]
    fn changed();

    #[func]
    fn get_pools(&self) -> Array<Option<Gd<Control>>> {
        self.journal.pools.get()
    }

    #[func]
    fn set_pools(&mut self, value: Array<Option<Gd<Control>>>) {
        self.journal.pools.set(value);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_tracked_item_properties(&self) -> PackedStringArray {
        self.journal.tracking.of_items.get()
    }

    #[func(gd_self)]
    fn set_tracked_item_properties(this: impl This<Self>, value: PackedStringArray) {
        let journal = Self::journal(&this.unbound());
        journal.tracking.of_items.set(value);
        journal.start_tracking();
    }

    #[func]
    fn get_tracked_node_properties(&self) -> PackedStringArray {
        self.journal.tracking.of_nodes.get()
    }

    #[func(gd_self)]
    fn set_tracked_node_properties(this: impl This<Self>, value: PackedStringArray) {
        let journal = Self::journal(&this.unbound());
        journal.tracking.of_nodes.set(value);
        journal.start_tracking();
    }

    #[func]
    fn get_ignores_reordering(&self) -> bool {
        self.journal.ignores_reordering.get()
    }

    #[func]
    fn set_ignores_reordering(&mut self, value: bool) {
        self.journal.ignores_reordering.set(value);
    }

    /// Takes back the last step, whatever the pools' rules say. Returns false if there is none.
    #[func(gd_self)]
    fn undo(this: Gd<Self>) -> bool {
        let journal = Self::journal(&this);
        journal.replay(&journal.done, &journal.undone)
    }

    /// Makes the last undone step again. Returns false if there is none; a new step forgets them.
    #[func(gd_self)]
    fn redo(this: Gd<Self>) -> bool {
        let journal = Self::journal(&this);
        journal.replay(&journal.undone, &journal.done)
    }

    /// Whether there is a step to undo.
    #[func(gd_self)]
    fn can_undo(this: Gd<Self>) -> bool {
        let journal = Self::journal(&this);
        let has_steps = !journal.done.borrow().is_empty();
        has_steps || journal.has_open_step() || journal.tracking.has_changes()
    }

    /// Whether there is a step to redo.
    #[func(gd_self)]
    fn can_redo(this: Gd<Self>) -> bool {
        let journal = Self::journal(&this);
        let has_steps = !journal.undone.borrow().is_empty();
        has_steps && !journal.has_open_step() && !journal.tracking.has_changes()
    }

    /// Keeps `note`, such as the name of a move, with the step that is under way. Outside a step or a handler of one, the note is a step by itself.
    #[func(gd_self)]
    fn add_step_note(this: Gd<Self>, note: Variant) {
        let journal = Self::journal(&this);
        if !journal.replaying.get() {
            journal.notes.borrow_mut().push(note);
            journal.close_step_afterwards();
            crate::signal_queue::change(|| ());
        }
    }

    /// An Array of notes for each step that can be undone, from the first to the one that is under way. Its size is the number of steps.
    #[func]
    fn get_step_notes(&self) -> VarArray {
        let journal = &self.journal;
        let (done, open) = (journal.done.borrow(), journal.notes.borrow());
        let steps =
            (done.iter().map(|step| &step.notes)).chain(journal.has_open_step().then_some(&*open));
        steps
            .map(|notes| notes.iter().cloned().collect::<VarArray>().to_variant())
            .collect()
    }

    /// Makes everything up to `end_step()` one step, even across an `await`. Pairs may nest.
    #[func(gd_self)]
    fn begin_step(this: Gd<Self>) {
        let journal = Self::journal(&this);
        if journal.tracking.is_on() && !journal.has_open_step() && journal.groups.get() == 0 {
            // What has changed so far is no part of it.
            journal.close_step(false);
        }
        journal.is_fresh.set(false);
        journal.groups.update(|groups| groups.saturating_add(1));
    }

    /// Ends what `begin_step()` began.
    #[func(gd_self)]
    fn end_step(this: Gd<Self>) {
        let journal = Self::journal(&this);
        match journal.groups.get().checked_sub(1) {
            Some(groups) => {
                journal.groups.set(groups);
                journal.clone().close_step_afterwards();
                crate::signal_queue::change(|| ());
                journal.is_fresh.set(false);
            }
            None => godot_error!(
                "end_step of {} has no begin_step to end.",
                script::describe(&this)
            ),
        }
    }

    /// Forgets every step.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        let journal = Self::journal(&this);
        journal.clear();
        journal.changed_properties();
        journal.announce();
    }

    fn journal(this: &Gd<Self>) -> Rc<Journal> {
        this.bind().journal.clone()
    }
}

#[godot_api]
impl INode for MoveHistory {
    fn on_notification(&mut self, notice: Notice) {
        let journal = &self.journal;
        match notice {
            Notice::ENTER_TREE if !script::in_editor() => {
                journal.node.set(Some(self.base().instance_id()));
                pool::listen(journal.clone());
                // Once the scene is whole, and this node is no longer bound.
                let journal = journal.clone();
                if journal.tracking.is_on() {
                    Callable::from_fn("track", move |_| journal.clone().start_tracking())
                        .call_deferred(&[]);
                }
            }
            Notice::EXIT_TREE => pool::stop_listening(&(journal.clone() as Rc<dyn Listener>)),
            Notice::PREDELETE => journal.clear(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_pool = |value: Variant| {
            value
                .try_to::<Gd<Node>>()
                .is_ok_and(|node| PoolRef::of(&node).is_some())
        };
        let all_pools = self
            .get_pools()
            .upcast_any_array()
            .iter_shared()
            .all(is_pool);
        (!all_pools)
            .then(|| GString::from("Each entry of Pools must be a pool, a hand, a pile or a grid."))
            .into_iter()
            .collect()
    }
}
