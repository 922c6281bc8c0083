//! Lets the buttons of an item that has come to the front take the pointer.
//!
//! The engine picks by the order of the children, which stays as it is. So while the pointer is on
//! such an item, those that it is drawn over are taken out of the picking.

use std::cell::RefCell;

use glam::Vec2;
use godot::classes::control::MouseBehaviorRecursive as Behavior;

use super::Stage;
use crate::item::ItemRef;
use crate::pool::PoolRef;

/// The item in front, and those under it.
#[derive(Default)]
pub struct Underlings(RefCell<Option<(ItemRef, Vec<ItemRef>)>>);

impl Underlings {
    /// To be called before the engine delivers a pointer's event.
    pub fn consider(&self, stage: &Stage, at: Vec2) {
        let mut hovered = stage.pools().into_iter().filter_map(|pool| pool.hovered());
        let front =
            hovered.find(|it| it.is_in_front() && it.has_lifted_parts() && it.has_point(at));
        if self.0.borrow().as_ref().map(|it| &it.0) == front.as_ref() {
            return;
        }
        self.release();
        if let Some((pool, front)) = front.and_then(|it| PoolRef::holding(&it).zip(Some(it))) {
            let later = pool
                .items()
                .into_iter()
                .skip_while(|it| *it != front)
                .skip(1);
            let is_ours =
                |it: &ItemRef| it.node().get_mouse_behavior_recursive() == Behavior::INHERITED;
            let later: Vec<_> = later.filter(is_ours).collect();
            set(&later, Behavior::DISABLED);
            self.0.replace(Some((front, later)));
        }
    }

    pub fn tidy(&self) {
        if self
            .0
            .borrow()
            .as_ref()
            .is_some_and(|it| !it.0.is_in_front())
        {
            self.release();
        }
    }

    fn release(&self) {
        (self.0.take()).inspect(|(_, items)| set(items, Behavior::INHERITED));
    }
}

fn set(items: &[ItemRef], behavior: Behavior) {
    let alive = items.iter().filter(|it| it.is_alive());
    for item in alive {
        item.is_muted.set(behavior == Behavior::DISABLED);
        item.node().set_mouse_behavior_recursive(behavior);
    }
}
