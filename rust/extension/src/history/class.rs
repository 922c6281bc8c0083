//! `MoveHistory`.

use std::rc::Rc;

use godot::classes::Control;
use godot::classes::notify::NodeNotification as Notice;
use godot::prelude::*;

use super::Journal;
use crate::pool::{self, Listener, PoolRef};
use crate::script;

/// Undo and redo for any pools: which item is where, their order, and which way cards face.
///
/// Each drop, and each call such as `add_item`, `deal_to` or `shuffle`, is one step, together with whatever signal handlers do in answer. Call `clear()` once the table is set up. Undoing the arrival of an item that had no pool takes it off the table; the history frees it when it can no longer be redone.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct MoveHistory {
    /// The pools to watch. With none, it watches every pool under its own parent.
    #[export]
    #[var(get, set)]
    pools: PhantomVar<Array<Option<Gd<Control>>>>,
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
    #[func]
    fn can_undo(&self) -> bool {
        !self.journal.done.borrow().is_empty() || !self.journal.open.borrow().is_empty()
    }

    /// Whether there is a step to redo.
    #[func]
    fn can_redo(&self) -> bool {
        !self.journal.undone.borrow().is_empty() && self.journal.open.borrow().is_empty()
    }

    /// Makes everything up to `end_step()` one step, even across an `await`. Pairs may nest.
    #[func]
    fn begin_step(&self) {
        self.journal
            .groups
            .update(|groups| groups.saturating_add(1));
    }

    /// Ends what `begin_step()` began.
    #[func(gd_self)]
    fn end_step(this: Gd<Self>) {
        let journal = Self::journal(&this);
        match journal.groups.get().checked_sub(1) {
            Some(groups) => {
                journal.groups.set(groups);
                journal.close_step_afterwards();
                crate::signal_queue::change(|| ());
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
            .then(|| GString::from("Each entry of Pools must be a Pool, a Hand, a Pile or a Grid."))
            .into_iter()
            .collect()
    }
}
