//! What a hook awaits. GDScript says nothing when that is freed: the hook just never ends.
//!
//! Each `await` makes a new state object, which only the call that resumed the last one gets to see.
//! So this stands between each state and its signal.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::Tween;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::scope::{Scope, within};
use crate::ticker::next_frame;

/// The suspended calls of one hook: its own, and those of the functions that it awaits.
///
/// The engine leaks the variables of a suspended call unless its state outlives the script, as
/// these do.
#[derive(Clone)]
pub(super) struct Awaits(Rc<Hook>);

struct Hook {
    calls: RefCell<Vec<Await>>,
    performer: InstanceId,
    scope: Scope,
}

/// What is done, once, with a hook's result.
type Ending = Rc<dyn Fn(Variant)>;

struct Await {
    state: Gd<RefCounted>,
    /// The object whose signal resumes it.
    source: InstanceId,
}

impl Awaits {
    pub fn new(performer: InstanceId, scope: Scope) -> Self {
        Self(Rc::new(Hook {
            calls: RefCell::default(),
            performer,
            scope: scope.resumed(),
        }))
    }

    /// Follows a call to its end, if `result` says that it is suspended.
    pub fn follow(&self, result: &Variant) -> Option<()> {
        let state = suspended(result)?;
        let connection = state.get_incoming_connections().front()?;
        let signal: Signal = connection.get("signal")?.try_to().ok()?;
        let resume: Callable = connection.get("callable")?.try_to().ok()?;
        let mut source = signal.object()?;

        let (awaits, own_state) = (Rc::downgrade(&self.0), state.clone());
        let (performer, scope) = (self.0.performer, self.0.scope.clone());
        signal.disconnect(&resume);
        let relay = Callable::from_fn("resume", move |arguments| {
            let awaits = awaits.upgrade().map(Awaits);
            if let Some(awaits) = &awaits {
                awaits
                    .0
                    .calls
                    .borrow_mut()
                    .retain(|it| it.state != own_state);
            }
            if can_resume(&own_state) {
                let arguments: VarArray = arguments.iter().copied().cloned().collect();
                let result = within(performer, Some(scope.clone()), || resume.callv(&arguments));
                awaits.and_then(|awaits| awaits.follow(&result));
            }
        });
        source.connect_flags(&signal.name(), &relay, ConnectFlags::ONE_SHOT);
        self.0.calls.borrow_mut().push(Await {
            state,
            source: source.instance_id(),
        });
        self.follow(&source.to_variant())
    }

    /// Calls `end` with the hook's result, or with null once it can never go on: when its action,
    /// or what it awaits, has been freed. It is not called once the performer has been.
    pub fn when_over(&self, mut state: Gd<RefCounted>, end: impl FnOnce(Variant) + 'static) {
        let (id, end) = (self.0.performer, RefCell::new(Some(end)));
        let Ok(performer) = Gd::<Node>::try_from_instance_id(id) else {
            return;
        };
        let end: Ending = Rc::new(move |result| {
            if let Some(end) = end.take().filter(|_| id.lookup_validity()) {
                within(id, None, || end(result));
            }
        });
        watch(Rc::downgrade(&self.0), end.clone());
        let completed = Callable::from_linked_fn("finish", &performer, move |result| {
            end(result.first().copied().cloned().unwrap_or_default());
        });
        state.connect("completed", &completed);
    }

    pub fn are_over(&self) -> bool {
        self.0.calls.borrow().is_empty()
    }

    /// Whether the hook can never go on.
    fn are_hopeless(&self) -> bool {
        let awaits = self.0.calls.borrow();
        awaits.is_empty()
            || awaits.iter().any(|it| {
                let tween = Gd::<Tween>::try_from_instance_id(it.source);
                !it.source.lookup_validity()
                    || !can_resume(&it.state)
                    || tween.is_ok_and(|tween| !tween.is_valid())
            })
    }
}

fn watch(hook: Weak<Hook>, end: Ending) {
    next_frame(move || match hook.upgrade().map(Awaits) {
        Some(awaits) if !awaits.are_hopeless() => watch(hook.clone(), end.clone()),
        _ => end(Variant::nil()),
    });
}

/// The state of a call that has reached an `await`. It emits `completed` at the call's end.
pub(super) fn suspended(result: &Variant) -> Option<Gd<RefCounted>> {
    let state = result.try_to::<Gd<RefCounted>>().ok()?;
    (state.get_class() == "GDScriptFunctionState").then_some(state)
}

/// False once the object whose function it is has been freed.
fn can_resume(state: &Gd<RefCounted>) -> bool {
    let answer = state.clone().try_call("is_valid", vslice![true]);
    answer.is_ok_and(|answer| answer.booleanize())
}
