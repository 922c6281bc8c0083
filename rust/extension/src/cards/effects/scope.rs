//! Whose code is running, so that what it sets off joins its chain and its turn.

use std::rc::Rc;

use baize_effects::{Call, Chain};
use godot::prelude::*;

use super::performer::CardPerformer;
use super::waiting::Plays;

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub chain: Chain,
    /// The listener that it works for, if any.
    pub call: Call,
    /// What it waits for in `wait_for_effects`, if it is an effect's code.
    pub plays: Option<Rc<Plays>>,
    /// It has awaited since it began.
    is_resumed: bool,
}

impl Scope {
    pub fn new(chain: Chain, call: Call) -> Self {
        Self {
            chain,
            call,
            plays: Some(Rc::default()),
            is_resumed: false,
        }
    }

    /// That of the game's handlers of a signal that a chain has led to. Their events join it.
    pub fn after(chain: Chain) -> Self {
        Self {
            chain,
            ..Self::default()
        }
        .resumed()
    }

    pub fn resumed(self) -> Self {
        Self {
            is_resumed: true,
            ..self
        }
    }

    /// After an await, a card's own call to the performer is a play of its own, and is logged.
    pub fn adopts_plays(&self) -> bool {
        !self.is_resumed || self.call != Call::default()
    }
}

/// Runs an effect's code in its scope, or with `None` the game's.
pub(super) fn within<R>(
    performer: InstanceId,
    scope: Option<Scope>,
    code: impl FnOnce() -> R,
) -> R {
    let swap = |scope| {
        let mut performer = Gd::<CardPerformer>::try_from_instance_id(performer).ok()?;
        std::mem::replace(&mut performer.bind_mut().scope, scope)
    };
    let outer = swap(scope);
    let result = code();
    swap(outer);
    result
}
