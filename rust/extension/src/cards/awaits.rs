//! What a hook awaits. GDScript says nothing when that is freed: the hook just never ends.
//!
//! Each `await` makes a new state object, which only the call that resumed the last one gets to see.
//! So this stands between each state and its signal.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Tween;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// The suspended calls of one hook: its own, and those of the functions that it awaits.
///
/// The engine leaks the variables of a suspended call unless its state outlives the script, as
/// these do.
#[derive(Clone, Default)]
pub struct Awaits(Rc<RefCell<Vec<Await>>>);

struct Await {
    state: Gd<RefCounted>,
    /// The object whose signal resumes it.
    source: InstanceId,
}

impl Awaits {
    /// Follows a call to its end, if `result` says that it is suspended.
    pub fn follow(&self, result: &Variant) -> Option<()> {
        let state = suspended(result)?;
        let connection = state.get_incoming_connections().front()?;
        let signal: Signal = connection.get("signal")?.try_to().ok()?;
        let resume: Callable = connection.get("callable")?.try_to().ok()?;
        let mut source = signal.object()?;

        let (awaits, own_state) = (Rc::downgrade(&self.0), state.clone());
        signal.disconnect(&resume);
        let relay = Callable::from_fn("resume", move |arguments| {
            let awaits = awaits.upgrade().map(Awaits);
            if let Some(awaits) = &awaits {
                awaits.0.borrow_mut().retain(|it| it.state != own_state);
            }
            if can_resume(&own_state) {
                let result =
                    resume.callv(&arguments.iter().copied().cloned().collect::<VarArray>());
                awaits.and_then(|awaits| awaits.follow(&result));
            }
        });
        source.connect_flags(&signal.name(), &relay, ConnectFlags::ONE_SHOT);
        self.0.borrow_mut().push(Await {
            state,
            source: source.instance_id(),
        });
        self.follow(&source.to_variant())
    }

    /// Whether the hook can never go on.
    pub fn are_hopeless(&self) -> bool {
        let awaits = self.0.borrow();
        awaits.is_empty()
            || awaits.iter().any(|it| {
                let tween = Gd::<Tween>::try_from_instance_id(it.source);
                !it.source.lookup_validity()
                    || !can_resume(&it.state)
                    || tween.is_ok_and(|tween| !tween.is_valid())
            })
    }
}

/// The state of a call that has reached an `await`. It emits `completed` at the call's end.
pub fn suspended(result: &Variant) -> Option<Gd<RefCounted>> {
    let state = result.try_to::<Gd<RefCounted>>().ok()?;
    (state.get_class() == "GDScriptFunctionState").then_some(state)
}

/// False once the object whose function it is has been freed.
fn can_resume(state: &Gd<RefCounted>) -> bool {
    let answer = state.clone().try_call("is_valid", vslice![true]);
    answer.is_ok_and(|answer| answer.booleanize())
}
