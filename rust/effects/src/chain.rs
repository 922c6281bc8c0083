//! The limit on effects that set one another off.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

/// How deep effects may set off effects.
const MAX_DEPTH: u32 = 32;
/// How many effects one play or event may set off in all.
const MAX_CHAINED: u32 = 1000;

/// An effect's place among those that one play or event has set off.
#[derive(Clone, Default)]
pub struct Chain {
    depth: u32,
    links: Rc<Cell<u32>>,
    is_stopped: Rc<Cell<bool>>,
}

/// A chain has gone too far.
#[derive(Debug, PartialEq, Eq)]
pub struct Endless {
    /// Only the first refusal in a chain is worth reporting.
    pub is_first: bool,
}

impl Chain {
    /// The place of an effect that this one sets off. Once one is refused, all in the chain are.
    pub fn extend(&self) -> Result<Self, Endless> {
        self.links.set(self.links.get().saturating_add(1));
        if self.is_stopped() || self.depth >= MAX_DEPTH || self.links.get() > MAX_CHAINED {
            let is_first = !self.is_stopped.replace(true);
            return Err(Endless { is_first });
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self.clone()
        })
    }

    /// Whether nothing set this one off.
    pub fn is_start(&self) -> bool {
        self.depth == 0
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "effects play each other in endless recursion (over {MAX_DEPTH} deep or \
             {MAX_CHAINED} in all)"
        )
    }
}
