//! The signals of items and pools, sent once a change is whole.
//!
//! There is one queue, so listeners hear of changes in the order they were made. A handler that
//! makes a change of its own sends what is waiting before it goes on, unless the stack is deep.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::classes::Control;
use godot::prelude::*;

use crate::names;

/// A change inside this many others leaves its signals for them to send.
const MAX_NESTING: usize = 48;
/// The signals of a change are generation 1, those of their handlers' changes 2, and so on. From
/// this one on they may be a loop.
const ECHO: u32 = 3;
/// How many such signals may follow one change, and how many more for each earlier one.
const ECHOES: i64 = 10_000;
const ECHOES_EACH: i64 = 20;

struct Message {
    /// It may have been freed since.
    sender: Gd<Control>,
    signal: &'static str,
    arguments: Vec<Variant>,
    generation: u32,
}

thread_local! {
    static QUEUE: RefCell<VecDeque<Message>> = RefCell::default();
    static AFTERWARDS: RefCell<Vec<fn()>> = RefCell::default();
    static NESTING: Cell<usize> = const { Cell::new(0) };
    /// That of the signal whose handlers are running, or 0.
    static GENERATION: Cell<u32> = const { Cell::new(0) };
    static ECHOES_LEFT: Cell<i64> = const { Cell::new(ECHOES) };
    static HAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

/// One running [`change`]. It tidies up as it drops, so a panic leaves the queue working.
struct Running {
    nesting: usize,
    generation: u32,
}

impl Running {
    fn begin() -> Self {
        let nesting = NESTING.replace(NESTING.get() + 1);
        let generation = GENERATION.get();
        Self {
            nesting,
            generation,
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        NESTING.set(self.nesting);
        GENERATION.set(self.generation);
        if self.nesting == 0 {
            ECHOES_LEFT.set(ECHOES);
            HAS_REFUSED.set(false);
        }
    }
}

pub fn post(sender: &Gd<Control>, signal: &'static str, arguments: &[Variant]) {
    if !sender.is_instance_valid() {
        return;
    }
    let generation = GENERATION.get() + 1;
    ECHOES_LEFT.set(ECHOES_LEFT.get() + if generation < ECHO { ECHOES_EACH } else { -1 });
    let message = Message {
        sender: sender.clone(),
        signal,
        arguments: arguments.to_vec(),
        generation,
    };
    QUEUE.with_borrow_mut(|queue| queue.push_back(message));
}

/// Makes a change, then sends what it posted. Handlers that set one another off without end are
/// refused with the default result.
pub fn change<R: Default>(make: impl FnOnce() -> R) -> R {
    if HAS_REFUSED.get() || ECHOES_LEFT.get() < 0 {
        if !HAS_REFUSED.replace(true) {
            godot_error!(
                "Handlers of item and pool signals keep setting each other off; their further changes are refused."
            );
        }
        return R::default();
    }
    let running = Running::begin();
    let result = make();
    if running.nesting < MAX_NESTING {
        send_waiting();
    }
    drop(running);
    if NESTING.get() == 0 {
        AFTERWARDS.take().into_iter().for_each(|run| run());
    }
    result
}

fn send_waiting() {
    while let Some(mut message) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
        let signal = names::name(message.signal);
        // Asking is cheaper than sending to nobody, and most of these signals have no handler.
        if message.sender.is_instance_valid()
            && message.sender.has_connections(&signal)
            && !message.arguments.iter().any(is_freed)
        {
            GENERATION.set(message.generation);
            message.sender.emit_signal(&signal, &message.arguments);
        }
    }
}

/// Has `run` called once, when the outermost change and all its handlers are done.
pub fn afterwards(run: fn()) {
    AFTERWARDS.with_borrow_mut(|all| {
        if !all.iter().any(|&other| std::ptr::fn_addr_eq(other, run)) {
            all.push(run);
        }
    });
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
