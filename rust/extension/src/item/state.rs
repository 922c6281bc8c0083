//! How the player is handling an item.

use godot::prelude::*;

use super::ItemRef;
use crate::enums::script_enum;

script_enum! {
    State: None, "STATE_" {
        IDLE = 0, "Idle";
        HOVERING = 1, "Hovering";
        HOLDING = 2, "Holding";
        MOVING = 3, "Moving";
        FLINGING = 4, "Flinging";
    }
}

script_enum! {
    DragMode: None, "DRAG_MODE_" {
        MOVE = 0, "Move";
        AIM = 1, "Aim";
        TARGET = 2, "Target";
    }
}

impl State {
    fn can_become(self, next: Self) -> bool {
        matches!(
            (self, next),
            (Self::IDLE, Self::HOVERING | Self::HOLDING)
                | (Self::HOVERING, Self::IDLE | Self::HOLDING)
                | (Self::HOLDING, Self::IDLE | Self::MOVING | Self::FLINGING)
                | (Self::MOVING, Self::IDLE | Self::HOLDING)
                | (Self::FLINGING, Self::MOVING | Self::IDLE | Self::HOLDING)
        )
    }

    /// Released, and on its way to a pool.
    pub fn is_released(self) -> bool {
        matches!(self, Self::MOVING | Self::FLINGING)
    }
}

impl ItemRef {
    pub fn state(&self) -> State {
        self.state.get()
    }

    /// Changes the state if that is allowed, and posts the signal.
    pub fn enter(&self, next: State) -> bool {
        let previous = self.state();
        if !self.is_alive() || !previous.can_become(next) {
            return false;
        }
        self.state.set(next);
        self.post("state_changed", &[previous.to_variant(), next.to_variant()]);
        if previous == State::HOLDING {
            self.put_down();
        }
        if next.is_released() {
            self.travel();
        }
        if next == State::HOLDING && self.holder().is_none() && !previous.is_released() {
            self.make_home_here();
        }
        self.wake();
        true
    }

    /// Changes the state only if it is `from`.
    pub fn leave(&self, from: State, next: State) -> bool {
        self.state() == from && self.enter(next)
    }

    pub(super) fn change_state(&self, next: State) -> bool {
        let changed = self.enter(next);
        if !changed {
            let (from, to) = (self.state().label(), next.label());
            godot_warn!(
                "{} cannot change its state from {from} to {to}.",
                self.describe()
            );
        }
        changed
    }
}
