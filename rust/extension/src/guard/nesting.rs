//! Stops endless recursion through any signal or hook, by counting the calls into the library that
//! are open on each thread.

use std::cell::Cell;

/// Calls may nest this deep. Godot's own limit of 1,024 script calls is only in debug builds, and
/// the stack can end before it.
const DEEPEST: u32 = 200;
/// Getters go on answering up to here, so that the handlers which are still running meet no null.
const DEEPEST_READ: u32 = DEEPEST + 16;

struct Calls {
    depth: Cell<u32>,
    /// The greatest depth since the outermost call began. Going by the present depth would let a
    /// handler that calls back twice take 2 to the power of the limit steps.
    peak: Cell<u32>,
}

thread_local! {
    static CALLS: Calls = const { Calls { depth: Cell::new(0), peak: Cell::new(0) } };
    static IS_REPORTED: Cell<bool> = const { Cell::new(false) };
}

/// An open call.
pub struct Nested {
    depth: u32,
    peak: u32,
}

impl Nested {
    #[inline]
    pub fn enter() -> Self {
        CALLS.with(|calls| {
            let depth = calls.depth.get() + 1;
            calls.depth.set(depth);
            let peak = if depth == 1 {
                1
            } else {
                calls.peak.get().max(depth)
            };
            if calls.peak.replace(peak) > peak.max(DEEPEST) {
                IS_REPORTED.set(false);
            }
            Self { depth, peak }
        })
    }

    /// Whether the call may go ahead. Only the first refusal of a recursion has a reason to report.
    #[inline]
    pub(super) fn admits(&self, only_reads: bool) -> Result<(), Option<String>> {
        if self.peak <= if only_reads { DEEPEST_READ } else { DEEPEST } {
            return Ok(());
        }
        Err((!IS_REPORTED.replace(true)).then(|| {
            format!(
                "is refused: a signal handler or a hook keeps calling itself through Baize, in \
                 endless recursion over {DEEPEST} calls deep. Nothing more changes until the first \
                 of those calls returns."
            )
        }))
    }
}

impl Drop for Nested {
    #[inline]
    fn drop(&mut self) {
        CALLS.with(|calls| calls.depth.set(self.depth - 1));
    }
}
