//! The signals of items and pools, sent once a change is whole.
//!
//! There is one queue. A handler that makes a change of its own first sends what is still
//! waiting, so listeners always hear of changes in the order they were made.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::classes::Control;
use godot::prelude::*;

use crate::{history, names};

/// Handlers may set one another off this deep.
const MAX_DEPTH: usize = 48;

struct Message {
    sender: InstanceId,
    signal: &'static str,
    arguments: Vec<Variant>,
}

thread_local! {
    static QUEUE: RefCell<VecDeque<Message>> = RefCell::default();
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

pub fn post(sender: &Gd<Control>, signal: &'static str, arguments: &[Variant]) {
    let message = Message {
        sender: sender.instance_id_unchecked(),
        signal,
        arguments: arguments.to_vec(),
    };
    QUEUE.with_borrow_mut(|queue| queue.push_back(message));
}

/// Makes a change, then sends what it posted. The change and whatever the handlers do are one
/// step for a `MoveHistory`. Endless recursion is refused with the default result.
pub fn change<R: Default>(make: impl FnOnce() -> R) -> R {
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH {
        godot_error!(
            "Handlers of item and pool signals keep setting each other off; this change is refused."
        );
        return R::default();
    }
    DEPTH.set(depth + 1);
    let result = make();
    while let Some(Message {
        sender,
        signal,
        arguments,
    }) = QUEUE.with_borrow_mut(VecDeque::pop_front)
    {
        if let Ok(mut sender) = Gd::<Object>::try_from_instance_id(sender)
            && !arguments.iter().any(is_freed)
        {
            sender.emit_signal(&names::name(signal), &arguments);
        }
    }
    DEPTH.set(depth);
    if depth == 0 {
        history::close_steps();
    }
    result
}

/// Makes a change from a notification, where handlers could not safely run, and sends what it
/// posted later. A scene that is still being put together, perhaps on another thread, sends nothing.
pub fn change_now_send_later(in_tree: bool, make: impl FnOnce()) {
    let waiting = QUEUE.with_borrow(VecDeque::len);
    make();
    if !in_tree {
        QUEUE.with_borrow_mut(|queue| queue.truncate(waiting));
    } else if QUEUE.with_borrow(VecDeque::len) > waiting {
        Callable::from_fn("send_signals", |_| change(|| ())).call_deferred(&[]);
    }
}

fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT && !value.booleanize()
}
