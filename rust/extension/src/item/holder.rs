//! What an item knows of whatever holds it.

use std::any::Any;
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

use super::ItemRef;

/// What an item tells its holder.
#[derive(Clone, Copy)]
pub enum Report {
    /// It has begun to move or to turn over.
    SetOff,
    /// Someone wants to know whether it is in its place, so it must have one.
    PlaceNeeded,
    Resized,
    Turned,
    /// The player has begun or ceased to look at it.
    Noticed(bool),
    /// It has come from elsewhere, and reached its place.
    Landed,
    /// A copy has been given the `stored_pool_index` of its original.
    IndexRestored,
}

pub trait Holder: Any {
    /// False once its node is being freed.
    fn exists(&self) -> bool;

    fn node(&self) -> Gd<Control>;

    fn lets_players_touch(&self) -> bool;

    /// The item that it lies on.
    fn host(&self) -> Option<ItemRef>;

    fn hear(self: Rc<Self>, item: &ItemRef, report: Report);

    /// The item's index, if a copy could not tell it from the order of the children.
    fn index_to_store(self: Rc<Self>, item: &ItemRef) -> Option<usize>;
}

impl ItemRef {
    pub fn holder(&self) -> Option<Rc<dyn Holder>> {
        (self.holder.get()?.upgrade()).filter(|holder| holder.exists())
    }

    /// The item that it is attached to.
    pub fn host(&self) -> Option<ItemRef> {
        self.holder()?.host()
    }

    /// Only a pool calls this, as its list changes.
    pub fn set_holder(&self, holder: Option<Rc<dyn Holder>>) {
        self.holder.set(holder.as_ref().map(Rc::downgrade));
        self.update_focus_mode();
    }

    pub(super) fn report(&self, report: Report) {
        if let Some(holder) = self.holder() {
            holder.hear(self, report);
        }
    }
}
