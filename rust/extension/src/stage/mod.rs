//! One stage for each viewport with items or pools in it. It joins them to the table's model.
//!
//! The engine's events become the model's in `input`, the model reads the nodes through `scene`,
//! and `apply` carries its changes out. A stage runs only while something is happening.

mod apply;
mod arrow;
mod covers;
mod front;
mod input;
mod node;
mod notifications;
mod overlay;
mod scene;
mod screen_reader;
mod scrolling;
mod targets;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use baize_table::{Drag, Event, Model};
use godot::classes::{Control, Viewport};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use self::front::Underlings;
use self::node::TableStage;
use self::overlay::Overlay;
use self::scene::NodeScene;
use self::scrolling::Swipes;
use crate::class::Shared;
use crate::item::{Animator, DragMode, ItemRef};
use crate::pool::PoolRef;
use crate::{script, settings, signal_queue};

#[derive(Clone)]
pub struct Stage(Rc<StageCore>);

pub struct StageCore {
    viewport: InstanceId,
    animator: Rc<Animator>,
    /// It joins the viewport a moment after the stage is first needed.
    overlay: Shared<Option<Rc<Overlay>>>,
    model: RefCell<Model>,
    /// Events that came from a script while the model was asking it something.
    inbox: RefCell<VecDeque<Event>>,
    lost_focus: Cell<bool>,
    pools: RefCell<Vec<PoolRef>>,
    items: RefCell<FxHashMap<InstanceId, ItemRef>>,
    /// The item that the engine gave the press to that is being handled.
    pressed: Shared<Option<ItemRef>>,
    swipes: Swipes,
    underlings: Underlings,
}

thread_local! {
    static STAGES: RefCell<Vec<Stage>> = RefCell::default();
}

impl Stage {
    /// The stage of a control that is in the tree. The editor has none.
    pub fn of(control: &Gd<Control>) -> Option<Self> {
        let viewport = control.get_viewport()?.instance_id();
        let known = Self::find(|stage| stage.viewport == viewport);
        if known.is_some() || script::in_editor() {
            return known;
        }
        let stage = Self(Rc::new(StageCore {
            viewport,
            animator: Rc::default(),
            overlay: Shared::default(),
            model: RefCell::default(),
            inbox: RefCell::default(),
            lost_focus: Cell::new(false),
            pools: RefCell::default(),
            items: RefCell::default(),
            pressed: Shared::default(),
            swipes: Swipes::default(),
            underlings: Underlings::default(),
        }));
        STAGES.with_borrow_mut(|stages| stages.push(stage.clone()));
        TableStage::join(stage.clone());
        Some(stage)
    }

    fn find(is_it: impl Fn(&Self) -> bool) -> Option<Self> {
        STAGES.with_borrow(|stages| stages.iter().find(|stage| is_it(stage)).cloned())
    }

    fn running(animator: Option<Rc<Animator>>) -> Option<Self> {
        let animator = animator?;
        Self::find(|stage| Rc::ptr_eq(&stage.animator, &animator))
    }

    /// Its viewport is gone.
    fn close(&self) {
        STAGES.with_borrow_mut(|stages| stages.retain(|stage| !Rc::ptr_eq(&stage.0, &self.0)));
        self.overlay.set(None);
        self.pools.take();
        self.items.take();
        self.animator.close();
    }

    fn viewport(&self) -> Option<Gd<Viewport>> {
        let viewport = Gd::<Viewport>::try_from_instance_id(self.viewport).ok();
        viewport.filter(|viewport| viewport.is_inside_tree())
    }

    fn pools(&self) -> Vec<PoolRef> {
        self.pools.borrow().clone()
    }

    /// Whether the player last used keys or a pad.
    pub fn is_played_by_keys(&self) -> bool {
        (self.model.try_borrow()).is_ok_and(|model| model.is_played_by_keys())
    }

    fn right_click_cancels(&self) -> bool {
        let has_targets = |drag: Drag| {
            scene::item_of(drag.lead).is_some_and(|it| it.drag_mode.get() == DragMode::TARGET)
        };
        settings::right_click_cancels_drags()
            || (self.model.try_borrow()).is_ok_and(|model| model.drags().any(has_targets))
    }

    /// Sends the model a player's event, and says whether that is used up.
    fn input(&self, event: Event) -> bool {
        self.animator.wake();
        self.send(event)
    }

    fn send(&self, event: Event) -> bool {
        if self.lost_focus.take() | self.animator.interrupted.take() {
            self.send(Event::Interrupted);
        }
        let Ok(mut model) = self.model.try_borrow_mut() else {
            self.inbox.borrow_mut().push_back(event);
            return false;
        };
        let outcome = model.handle(event, &NodeScene(self));
        drop(model);
        if !outcome.changes.is_empty() {
            signal_queue::change(|| outcome.changes.iter().for_each(apply::carry_out));
        }
        if let Some(next) = outcome.then {
            self.send(next);
        }
        outcome.consumed
    }

    /// One frame. `delta` follows the engine's time scale, and `real_delta` does not.
    fn tick(&self, delta: f64, real_delta: f64) {
        self.animator.run_frame(|| {
            (self.inbox.take().into_iter()).for_each(|event| _ = self.send(event));
            self.swipes.tidy();
            self.send(Event::Frame {
                delta: real_delta,
                button_down: input::is_button_down(),
            });
            self.pools().iter().for_each(PoolRef::lay_out_if_needed);
            let moved = self.animator.move_items(delta as f32, real_delta as f32);
            let settling = signal_queue::change(|| {
                let pools = self.pools();
                pools.iter().filter(|pool| pool.report_settling()).count() > 0
            });
            self.send(Event::ItemsMoved);
            signal_queue::change(|| self.pools().iter().for_each(PoolRef::announce_hover));
            self.underlings.tidy();
            if let Some(overlay) = self.overlay.get() {
                let arrows = overlay.draw(&self.model.borrow().drags().collect::<Vec<_>>());
                overlay.draw_arrows(arrows);
            }
            moved || settling || self.model.borrow().is_busy()
        });
    }
}

impl Deref for Stage {
    type Target = StageCore;

    fn deref(&self) -> &StageCore {
        &self.0
    }
}
