//! The one loop that moves the items of a viewport. It holds only those that are awake.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;

use super::motion::Tick;
use super::{ItemRef, State};
use crate::settings;

#[derive(Default)]
pub struct Animator {
    /// The node whose `_process` runs the frames, and the canvas item that is drawn above every
    /// layer. They join the viewport a moment after the first item.
    driver: Cell<Option<(InstanceId, Rid)>>,
    awake: Cell<bool>,
    /// Every drag is to end before the next event.
    pub interrupted: Cell<bool>,
    moving: RefCell<Vec<ItemRef>>,
}

impl Animator {
    pub fn attach(&self, driver: &Gd<Node>, overlay: Rid) {
        self.driver.set(Some((driver.instance_id(), overlay)));
    }

    /// Its viewport is gone.
    pub fn close(self: &Rc<Self>) {
        self.driver.set(None);
        for item in self.moving.take() {
            self.drop_item(&item);
        }
    }

    pub(super) fn overlay(&self) -> Option<Rid> {
        self.driver.get().map(|(_, overlay)| overlay)
    }

    pub(super) fn add(&self, item: ItemRef) {
        self.moving.borrow_mut().push(item);
        self.wake();
    }

    pub fn cancel_drags(&self) {
        self.interrupted.set(true);
        self.wake();
    }

    /// Asks for at least one more frame.
    pub fn wake(&self) {
        if !self.awake.replace(true) {
            self.set_running(true);
        }
    }

    /// Runs a frame's work, which says whether it needs another, and stops if nothing does.
    pub fn run_frame(&self, work: impl FnOnce() -> bool) {
        self.awake.set(false);
        if work() {
            self.awake.set(true);
        }
        self.set_running(self.awake.get());
    }

    fn set_running(&self, running: bool) {
        if let Some((driver, _)) = self.driver.get()
            && let Ok(mut driver) = Gd::<Node>::try_from_instance_id(driver)
        {
            driver.set_process(running);
        }
    }

    /// Says whether any had something to do. `delta` follows the engine's time scale. A held
    /// item keeps up with the player's hand, and so goes by `real_delta`.
    pub fn move_items(self: &Rc<Self>, delta: f32, real_delta: f32) -> bool {
        let mut moving = self.moving.take();
        if moving.is_empty() {
            return false;
        }
        let (speed, instant) = (settings::speed(), settings::is_reduced());
        moving.retain(|item| {
            let is_held = item.state() == State::HOLDING;
            let delta = speed * if is_held { real_delta } else { delta };
            let stays = item.is_moved_by(self) && item.advance(&Tick { delta, instant });
            if !stays {
                self.drop_item(item);
            }
            stays
        });
        self.moving.borrow_mut().append(&mut moving);
        true
    }

    fn drop_item(self: &Rc<Self>, item: &ItemRef) {
        item.sleep();
        if !item.is_moved_by(self) {
            item.wake();
        }
    }
}
