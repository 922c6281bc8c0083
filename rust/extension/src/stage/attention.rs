//! Which item is hovered, which has the focus ring, and which is enlarged.

use std::cell::Cell;

use glam::Vec2;
use godot::prelude::*;

use super::Stage;
use super::grip::Source;
use crate::class::Shared;
use crate::item::{ItemRef, State};
use crate::{geometry, signal_queue};

/// How long the mouse or the focus rests on an item before it is enlarged.
const DWELL: f64 = 0.6;

#[derive(Default)]
pub(super) struct Attention {
    /// Where the mouse is, while it is what the player last used.
    mouse: Cell<Option<Vec2>>,
    /// Whether the player last used keys or a pad, and so needs to see the focus.
    by_keys: Cell<bool>,
    hovered: Shared<Option<ItemRef>>,
    ringed: Shared<Option<ItemRef>>,
    /// What the mouse or the focus rests on, and since when.
    dwelling: Shared<Option<(ItemRef, f64)>>,
    enlarged: Shared<Option<ItemRef>>,
}

impl Stage {
    pub(super) fn notice_pointer(&self, source: Source, position: Vec2, pressed: bool) {
        self.attention
            .mouse
            .set((source == Source::Mouse).then_some(position));
        if pressed {
            self.attention.by_keys.set(false);
        }
        self.wake();
    }

    /// Says whether the focus was showing already.
    pub(super) fn notice_keys(&self) -> bool {
        self.attention.mouse.set(None);
        self.wake();
        self.attention.by_keys.replace(true)
    }

    /// Whether the player last used keys or a pad.
    pub fn is_played_by_keys(&self) -> bool {
        self.attention.by_keys.get()
    }

    pub(super) fn focused_item(&self) -> Option<ItemRef> {
        ItemRef::of(&self.viewport()?.gui_get_focus_owner()?)
    }

    fn item_under_mouse(&self) -> Option<ItemRef> {
        let mouse = self
            .attention
            .mouse
            .get()
            .filter(|_| self.grip_of(Source::Mouse).is_none())?;
        let control = self.viewport()?.gui_get_hovered_control()?.upcast::<Node>();
        let item = std::iter::successors(Some(control), |node| node.get_parent())
            .find_map(|node| ItemRef::of(&node))?;
        // The engine looks only when the mouse moves, and the item may have left since.
        geometry::zone(&item.node(), 1.0).filter(|zone| zone.contains(mouse))?;
        Some(
            item.pool()
                .map_or_else(|| item.clone(), |pool| pool.pressed(&item)),
        )
        .filter(ItemRef::is_interactive)
    }

    /// Says whether it needs another frame.
    pub(super) fn update_attention(&self) -> bool {
        let (attention, now) = (&self.attention, self.clock.get());
        let under_mouse = self.item_under_mouse();
        let invites = |item: &ItemRef| item.pool().is_some_and(|pool| pool.invites_tap(item));
        let hovered = (under_mouse.clone()).filter(|item| invites(item) || item.can_take());
        signal_queue::change(|| {
            let old = attention
                .hovered
                .replace(hovered.clone())
                .filter(|old| Some(old) != hovered.as_ref());
            old.map(|old| old.leave(State::HOVERING, State::IDLE));
            hovered.map(|item| item.leave(State::IDLE, State::HOVERING));
        });

        let ringed = self.focused_item().filter(|_| attention.by_keys.get());
        hand_over(&attention.ringed, ringed.clone(), ItemRef::set_focused);

        let grips = self.grips();
        let resting = under_mouse
            .or(ringed)
            .filter(|item| grips.is_empty() && item.zoom_scale.get() > 1.0);
        let since = |item: &ItemRef| {
            attention
                .dwelling
                .get()
                .filter(|(old, _)| old == item)
                .map_or(now, |(_, since)| since)
        };
        let dwelling = resting.map(|item| (item.clone(), since(&item)));
        attention.dwelling.set(dwelling.clone());
        let pressed = grips
            .iter()
            .find(|grip| grip.is_long_press(now))
            .map(|grip| grip.lead.clone());
        let dwelt = dwelling
            .clone()
            .filter(|(_, since)| now - since >= DWELL)
            .map(|(item, _)| item);
        hand_over(&attention.enlarged, pressed.or(dwelt), ItemRef::set_zoomed);
        dwelling.is_some()
    }
}

/// Moves a mark that only one item has at a time.
fn hand_over(holder: &Shared<Option<ItemRef>>, new: Option<ItemRef>, mark: fn(&ItemRef, bool)) {
    let old = holder.replace(new.clone());
    if old != new {
        old.inspect(|item| mark(item, false));
        new.inspect(|item| mark(item, true));
    }
}
