//! What goes into the model, and what comes out.

use glam::Vec2;

use crate::Pose;
use crate::scene::{ItemId, PoolId, Thing};

/// What a player plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Mouse,
    Finger(i32),
    /// A keyboard, a gamepad or a screen reader.
    Keys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Moved,
    Up,
    Canceled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// An arrow, as a unit vector.
    Step(Vec2),
    /// A stick that is still pushed.
    StillPushed,
    Tab,
    Accept,
    /// Accept with Shift. It is [`Key::PickUp`] on an item that accept would select.
    ShiftAccept,
    /// Picks up an item that accept would select, and means nothing elsewhere.
    PickUp,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A pointer did something, anywhere in the viewport.
    Pointer(Source, Phase, Vec2),
    /// A press that nothing but the table wanted. It follows its [`Phase::Down`].
    Pressed {
        source: Source,
        at: Vec2,
        /// The system counts it as the second of a double click.
        second: bool,
        /// The system knows that the mouse button is down, so it will know when it is not.
        button_down: bool,
    },
    MouseLeft,
    Key(Key),
    /// An accept that no control wanted.
    SpareAccept,
    /// A screen reader's click.
    Activated(Thing),
    /// The drop of this item by key is over, handlers and all.
    DroppedByKey(ItemId),
    /// Every hold is to end: the window lost the focus, say, or a script asked.
    Interrupted,
    /// A frame begins, `delta` real seconds after the last.
    Frame {
        delta: f64,
        button_down: bool,
    },
    /// The items have made this frame's moves.
    ItemsMoved,
}

/// A place in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub pool: PoolId,
    pub index: usize,
}

/// How a held item leaves the player's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// It was never dragged.
    Unmoved,
    Dropped,
    Flung,
}

/// Something for the scene to carry out. Its ids may have gone by then.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Hovered(ItemId, bool),
    /// It gains or loses the focus ring.
    Ringed(ItemId, bool),
    /// It becomes, or stops being, the one item that the player is looking at: hovered, ringed,
    /// pressed or aimed.
    Noticed(ItemId, bool),
    Enlarged(ItemId, bool),
    Held(ItemId),
    /// The player has it at this pose, in its parent's space.
    Carried(ItemId, Pose),
    LetGo(ItemId, Parting),
    Tapped(ItemId),
    DoubleTapped(ItemId),
    DragStarted(ItemId),
    TargetChanged(ItemId, Option<PoolId>),
    /// An item that is aimed at things, and not at pools, points at another.
    AimChanged(ItemId, Option<Thing>),
    /// It was released on this one.
    Aimed(ItemId, Thing),
    /// A pool is to make room for the group that `lead` is held with.
    GapOpened {
        lead: ItemId,
        group: Vec<ItemId>,
        spot: Spot,
    },
    GapClosed {
        lead: ItemId,
        pool: PoolId,
    },
    Flung(ItemId, Vec2),
    Refused(ItemId, PoolId),
    /// The group goes to `spot`, or else home.
    DragEnded {
        lead: ItemId,
        group: Vec<ItemId>,
        spot: Option<Spot>,
    },
    Focused(Thing),
    /// It is to be scrolled into view.
    Revealed(Thing),
}

/// All that came of an event.
#[derive(Debug, Default)]
pub struct Outcome {
    pub changes: Vec<Change>,
    /// Nothing else should get this event.
    pub consumed: bool,
    /// To be sent once the changes are carried out.
    pub then: Option<Event>,
}
