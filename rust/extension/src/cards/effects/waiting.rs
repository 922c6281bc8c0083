//! What a script awaits to go on after effects: the game for all, and an effect for its own.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

use super::performer::CardPerformer;
use super::scope::within;

const FINISHED: &str = "finished";

/// Something that scripts can await, and that costs nothing until one does.
#[derive(Default)]
pub(super) struct Waiter(Cell<Option<Gd<RefCounted>>>);

impl Waiter {
    pub fn signal(&self) -> Variant {
        let sender = self.0.take().unwrap_or_else(|| {
            let mut sender = RefCounted::new_gd();
            sender.add_user_signal(FINISHED);
            sender
        });
        let signal = Signal::from_object_signal(&sender, FINISHED);
        self.0.set(Some(sender));
        signal.to_variant()
    }

    /// Whoever goes on now is the game, or else an effect that restores its own scope.
    pub fn finish(&self, performer: InstanceId) {
        if let Some(mut sender) = self.0.take() {
            within(performer, None, || sender.emit_signal(FINISHED, &[]));
        }
    }
}

/// The cards that one hook has played, itself or through them, and that still await.
#[derive(Default)]
pub(super) struct Plays {
    /// Those of the hook that played this one's card.
    outer: Option<Rc<Plays>>,
    count: Cell<usize>,
    waiter: Waiter,
}

impl Plays {
    pub fn within(outer: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self {
            outer,
            ..Self::default()
        })
    }

    fn outers(&self) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(self.outer.as_ref(), |it| it.outer.as_ref())
    }

    /// This one's card has begun to await.
    pub fn begin(&self) {
        self.outers().for_each(|it| it.count.update(|n| n + 1));
    }

    pub fn end(&self, performer: InstanceId) {
        for outer in self.outers() {
            outer.count.update(|n| n - 1);
            if outer.count.get() == 0 {
                outer.waiter.finish(performer);
            }
        }
    }
}

#[godot_api(secondary)]
impl CardPerformer {
    /// Await it to go on once no card's effect and no event is under way: `await performer.wait_for_effects()`. Inside an effect, it waits only for the cards that this effect has played.
    #[func]
    fn wait_for_effects(&self) -> Variant {
        match self.scope.as_ref().and_then(|scope| scope.plays.as_ref()) {
            Some(plays) if plays.count.get() > 0 => plays.waiter.signal(),
            None if !self.is_idle() => self.idle.signal(),
            _ => Variant::nil(),
        }
    }
}

impl CardPerformer {
    fn is_idle(&self) -> bool {
        self.acting == 0 && !self.is_busy() && self.agenda.is_idle()
    }

    /// Runs code during which the performer is not idle, though nothing may be awaiting.
    pub(super) fn acting<R>(this: &Gd<Self>, code: impl FnOnce() -> R) -> R {
        this.clone().bind_mut().acting += 1;
        let result = code();
        if this.is_instance_valid() {
            this.clone().bind_mut().acting -= 1;
        }
        Self::tell_if_idle(this);
        result
    }

    pub(super) fn tell_if_idle(this: &Gd<Self>) {
        if this.is_instance_valid() && this.bind().is_idle() {
            let waiter = std::mem::take(&mut this.clone().bind_mut().idle);
            waiter.finish(this.instance_id());
        }
    }
}
