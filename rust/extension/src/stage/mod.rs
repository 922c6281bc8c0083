//! One stage for each viewport with items or pools in it. It follows the pointers and keys, runs
//! the loop that moves items, and owns the overlay on which held items are drawn. It runs only
//! while something is happening.

mod attention;
mod grip;
mod keys;
mod landing;
mod node;
mod overlay;
mod pointer;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

use self::attention::Attention;
use self::grip::Grip;
use self::keys::Keys;
use self::node::TableStage;
use self::overlay::Overlay;
use self::pointer::Taps;
pub use self::pointer::listen_to;
use crate::class::Shared;
use crate::item::{ItemRef, Step};
use crate::pool::PoolRef;
use crate::{pace, script, signal_queue};

#[derive(Clone)]
pub struct Stage(Rc<StageCore>);

#[derive(Default)]
pub struct StageCore {
    /// It joins the viewport a moment after the stage is first needed.
    node: Shared<Option<Gd<Node>>>,
    overlay: Shared<Option<Rc<Overlay>>>,
    awake: Cell<bool>,
    /// Seconds spent awake. Events carry no time, so gestures are timed by frames.
    clock: Cell<f64>,
    frame: Cell<f64>,
    lost_focus: Cell<bool>,
    pools: RefCell<Vec<PoolRef>>,
    moving: RefCell<Vec<ItemRef>>,
    grips: RefCell<Vec<Rc<Grip>>>,
    taps: Taps,
    attention: Attention,
    keys: Keys,
}

thread_local! {
    static STAGES: RefCell<Vec<(InstanceId, Stage)>> = RefCell::default();
}

impl Stage {
    /// The stage of a control that is in the tree. The editor has none.
    pub fn of(control: &Gd<Control>) -> Option<Self> {
        let viewport = control.get_viewport()?.instance_id();
        let known = |stages: &Vec<(InstanceId, Self)>| {
            stages.iter().find(|(id, _)| *id == viewport).cloned()
        };
        if let Some((_, stage)) = STAGES.with_borrow(known) {
            return Some(stage);
        }
        if script::in_editor() {
            return None;
        }
        let stage = Self(Rc::default());
        STAGES.with_borrow_mut(|stages| stages.push((viewport, stage.clone())));
        TableStage::join(viewport, stage.clone());
        Some(stage)
    }

    /// Its viewport is gone.
    fn close(&self) {
        STAGES.with_borrow_mut(|stages| stages.retain(|(_, stage)| stage != self));
        self.node.set(None);
        self.overlay.set(None);
        self.pools.take();
        self.grips.take();
        for item in self.moving.take() {
            item.sleep();
            if item.stage().as_ref() != Some(self) {
                item.wake();
            }
        }
    }

    pub fn add_pool(&self, pool: &PoolRef) {
        self.pools.borrow_mut().push(pool.clone());
        self.wake();
    }

    pub fn remove_pool(&self, pool: &PoolRef) {
        self.pools.borrow_mut().retain(|other| other != pool);
        self.keys.last_focus.set(None);
    }

    fn pools(&self) -> Vec<PoolRef> {
        self.pools.borrow().clone()
    }

    fn grips(&self) -> Vec<Rc<Grip>> {
        self.grips.borrow().clone()
    }

    /// The canvas item that is drawn above every layer.
    pub fn overlay(&self) -> Option<Rid> {
        self.overlay.get().map(|overlay| overlay.items)
    }

    /// Only [`ItemRef::wake`] calls this.
    pub fn animate(&self, item: ItemRef) {
        self.moving.borrow_mut().push(item);
        self.wake();
    }

    /// Has it run for at least one more frame.
    pub fn wake(&self) {
        if !self.awake.replace(true) {
            self.apply_wakefulness();
        }
    }

    fn apply_wakefulness(&self) {
        if let Some(mut node) = self.node.get() {
            node.set_process(self.awake.get());
        }
    }

    /// One frame. `delta` follows the engine's time scale, and `real_delta` does not.
    fn tick(&self, delta: f64, real_delta: f64) {
        self.awake.set(false);
        self.clock.update(|clock| clock + real_delta);
        self.frame.set(real_delta);

        self.follow_grips();
        self.report_taps();
        self.pools().iter().for_each(PoolRef::lay_out_if_needed);
        let mut busy = self.move_items(delta as f32);
        busy |= signal_queue::change(|| {
            self.pools()
                .iter()
                .filter(|pool| pool.report_settling())
                .count()
                > 0
        });
        busy |= self.update_attention();
        self.overlay
            .get()
            .inspect(|overlay| overlay.draw(&self.grips()));

        if busy || self.taps.are_waiting() || !self.grips.borrow().is_empty() {
            self.awake.set(true);
        }
        self.apply_wakefulness();
    }

    /// Says whether any had something to do.
    fn move_items(&self, delta: f32) -> bool {
        let mut moving = self.moving.take();
        if moving.is_empty() {
            return false;
        }
        let step = Step {
            delta: delta * pace::speed(),
            instant: pace::is_reduced(),
        };
        moving.retain(|item| {
            let here = item.stage().as_ref() == Some(self);
            let stays = here && item.advance(&step);
            if !stays {
                item.sleep();
            }
            if !here {
                item.wake();
            }
            stays
        });
        self.moving.borrow_mut().append(&mut moving);
        true
    }
}

impl Deref for Stage {
    type Target = StageCore;

    fn deref(&self) -> &StageCore {
        &self.0
    }
}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
