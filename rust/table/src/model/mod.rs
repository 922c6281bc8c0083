//! The model of a table in play: who holds what, what is hovered and focused, and where a drop goes.

mod aim;
mod attention;
mod browse;
mod hold;
mod keys;
mod landing;
mod pointer;

use glam::Vec2;

use self::attention::Attention;
pub use self::hold::Drag;
use self::hold::Holds;
use self::keys::Keys;
use self::pointer::Taps;
use crate::event::{Change, Event, Outcome, Source};
use crate::scene::{ItemId, Scene};

/// The players' dealings with one [`Scene`]. Events go in, and changes come out.
#[derive(Default)]
pub struct Model {
    /// Events carry no time, so gestures are timed by frames.
    clock: f64,
    frame: f64,
    holds: Holds,
    taps: Taps,
    keys: Keys,
    attention: Attention,
}

/// The handling of one event.
struct Turn<'a, S> {
    scene: &'a S,
    now: f64,
    /// The length of the last frame.
    frame: f64,
    outcome: Outcome,
}

impl<S> Turn<'_, S> {
    fn tell(&mut self, change: Change) {
        self.outcome.changes.push(change);
    }
}

impl Model {
    /// The caller carries the changes out, in order, before it sends the next event.
    pub fn handle(&mut self, event: Event, scene: &impl Scene) -> Outcome {
        if let Event::Frame { delta, .. } = event {
            self.clock += delta;
            self.frame = delta;
        }
        let mut turn = Turn {
            scene,
            now: self.clock,
            frame: self.frame,
            outcome: Outcome::default(),
        };
        self.dispatch(event, &mut turn);
        self.holds.confirm();
        turn.outcome
    }

    fn dispatch(&mut self, event: Event, turn: &mut Turn<impl Scene>) {
        let Self {
            holds,
            taps,
            keys,
            attention,
            ..
        } = self;
        match event {
            Event::Pointer(source, phase, at) => {
                attention.notice_pointer(source, phase, at);
                pointer::follow(holds, taps, (source, phase, at), turn);
            }
            Event::Pressed {
                source,
                at,
                second,
                button_down,
            } => pointer::press(holds, (source, at), second, button_down, turn),
            Event::MouseLeft => attention.forget_mouse(),
            Event::Key(key) => turn.outcome.consumed = keys.press(key, holds, attention, turn),
            Event::SpareAccept => keys.find_table(None, turn),
            Event::Activated(thing) => {
                attention.notice_keys();
                keys::activate(thing, holds, turn);
            }
            Event::DroppedByKey(item) => keys.find_table(Some(item), turn),
            Event::Interrupted => turn.outcome.consumed = holds.cancel_where(|_| true, turn),
            Event::Frame { button_down, .. } => {
                holds.cancel_where(|hold| hold.watches_button && !button_down, turn);
                holds.follow(turn);
                taps.report(holds, turn);
            }
            Event::ItemsMoved => attention.update(holds, turn),
        }
    }

    /// Whether time alone can change something, so that frames are needed.
    pub fn is_busy(&self) -> bool {
        !self.holds.is_empty() || self.taps.are_waiting() || self.attention.is_dwelling()
    }

    /// Whether the player last used keys or a pad.
    pub fn is_played_by_keys(&self) -> bool {
        self.attention.is_by_keys()
    }

    /// What a source has hold of: the item that it pressed, and all that came along.
    pub fn held_by(&self, source: Source) -> Option<(ItemId, &[ItemId])> {
        let hold = self.holds.of(source)?;
        Some((hold.lead, &hold.group))
    }

    /// The drags that are under way, for drawing.
    pub fn drags(&self) -> impl Iterator<Item = Drag<'_>> {
        self.holds.drags()
    }
}

/// Where an item's centre is in the viewport.
fn centre_of(scene: &impl Scene, item: ItemId) -> Option<Vec2> {
    Some(scene.geometry(item)?.centre())
}

fn is_interactive(scene: &impl Scene, item: ItemId) -> bool {
    scene.item(item).is_some_and(|facts| facts.interactive)
}
