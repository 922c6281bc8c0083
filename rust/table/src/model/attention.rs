//! Which item is hovered, which has the focus ring, which is looked at, and which is enlarged.

use glam::Vec2;

use super::hold::Holds;
use super::{Turn, is_interactive};
use crate::event::{Change, Phase, Source};
use crate::scene::{Handling, ItemId, PoolId, Scene, Thing};
use crate::sight::{Sight, meant_item, top_item};

/// How long the mouse or the focus rests on an item before it is enlarged.
const DWELL: f64 = 0.6;

#[derive(Default)]
pub(super) struct Attention {
    /// Where the mouse is, while it is what the player last used.
    mouse: Option<Vec2>,
    /// It has moved since the last update.
    moved: bool,
    /// The top item under it, and whether it gets there. Finding the covers takes a search of
    /// the whole scene, so it is done once for each item.
    met: Option<(ItemId, bool)>,
    /// Whether the player last used keys or a pad, and so needs to see the focus.
    by_keys: bool,
    hovered: Option<ItemId>,
    ringed: Option<ItemId>,
    noticed: Option<ItemId>,
    noticed_in: Option<PoolId>,
    /// What the mouse or the focus rests on, and since when.
    dwelling: Option<(ItemId, f64)>,
    enlarged: Option<ItemId>,
}

impl Attention {
    pub fn notice_pointer(&mut self, source: Source, phase: Phase, at: Vec2) {
        self.mouse = (source == Source::Mouse).then_some(at);
        self.moved |= phase == Phase::Moved;
        self.by_keys &= phase != Phase::Down;
    }

    pub fn forget_mouse(&mut self) {
        self.mouse = None;
    }

    /// Says whether the focus was showing already.
    pub fn notice_keys(&mut self) -> bool {
        self.forget_mouse();
        std::mem::replace(&mut self.by_keys, true)
    }

    pub fn is_by_keys(&self) -> bool {
        self.by_keys
    }

    pub fn is_dwelling(&self) -> bool {
        self.dwelling.is_some()
    }

    fn item_under_mouse(&mut self, holds: &Holds, scene: &impl Scene) -> Option<ItemId> {
        let (moved, met) = (std::mem::take(&mut self.moved), self.met.take());
        let mouse = self.mouse.filter(|_| holds.of(Source::Mouse).is_none())?;
        let Some((top, placing)) = top_item(scene, mouse) else {
            return (self.hovered).filter(|&item| is_in_gap_beside(item, mouse, scene));
        };
        let known = met.filter(|met| met.0 == top).map(|met| met.1);
        let reached = match moved {
            // The part of an item that has risen out of its place is not delivered to.
            true if !scene.is_mouse_on_an_item() => {
                (self.hovered == Some(top) || known.is_none())
                    && Sight::of(scene).is_clear(&placing, mouse)
            }
            true => known == Some(true) || !Sight::of(scene).is_hidden(&placing, mouse),
            false => known.unwrap_or_else(|| Sight::of(scene).is_clear(&placing, mouse)),
        };
        self.met = Some((top, reached));
        Some(meant_item(scene, top)).filter(|&item| reached && is_interactive(scene, item))
    }

    pub fn update(&mut self, holds: &Holds, turn: &mut Turn<impl Scene>) {
        let (scene, now) = (turn.scene, turn.now);
        let under_mouse = self.item_under_mouse(holds, scene);
        let hovered = under_mouse.filter(|&item| scene.invites_tap(item) || scene.can_take(item));
        // One that was still moving when the mouse came takes the hover once it is idle.
        let is_idle = |&item: &ItemId| {
            scene
                .item(item)
                .is_some_and(|it| it.handling == Handling::Idle)
        };
        if self.hovered.as_ref().is_some_and(is_idle) {
            hand_over(&mut self.hovered, None, Change::Hovered, turn);
        }
        hand_over(&mut self.hovered, hovered, Change::Hovered, turn);

        let ringed = match self.by_keys.then(|| scene.focus()).flatten() {
            Some(Thing::Item(item)) => Some(item),
            _ => None,
        };
        hand_over(&mut self.ringed, ringed, Change::Ringed, turn);

        let noticed = match holds.iter().last() {
            Some(hold) => Some(hold.lead).filter(|&lead| {
                !hold.is_carrying() && (!hold.group.is_empty() || scene.invites_tap(lead))
            }),
            None => hovered.or(ringed),
        };
        // One that has changed pools is news to its new one.
        let pool = noticed.and_then(|item| scene.item(item)?.pool);
        if std::mem::replace(&mut self.noticed_in, pool) != pool {
            hand_over(&mut self.noticed, None, Change::Noticed, turn);
        }
        hand_over(&mut self.noticed, noticed, Change::Noticed, turn);

        let enlarges = |&item: &ItemId| scene.item(item).is_some_and(|facts| facts.enlarges);
        let resting = under_mouse.or(ringed).filter(enlarges);
        self.dwelling = resting.filter(|_| holds.is_empty()).map(|item| {
            let before = self.dwelling.filter(|dwelling| dwelling.0 == item);
            before.unwrap_or((item, now))
        });
        let pressed = holds.iter().find(|hold| hold.is_long_press(now));
        let dwelt = self.dwelling.filter(|(_, since)| now - since >= DWELL);
        let enlarged = (pressed.map(|hold| hold.lead)).or(dwelt.map(|(item, _)| item));
        hand_over(&mut self.enlarged, enlarged, Change::Enlarged, turn);
    }
}

/// Whether a point lies between an item that has come to the front and a neighbour that has made
/// way for it. Losing the hover there would close the gap, and so flicker.
fn is_in_gap_beside(item: ItemId, point: Vec2, scene: &impl Scene) -> bool {
    let both_sides = || {
        let (pool, height) = (scene.item(item)?.pool?, scene.geometry(item)?.height());
        let facts = scene.pool(pool).filter(|it| it.is_browsed)?;
        let reach = facts.direction()? * 0.3 * height;
        let in_pool = |other| scene.item(other).is_some_and(|it| it.pool == Some(pool));
        let sides = [point - reach, point + reach].map(|at| scene.items_at(at));
        let is_beside = sides.iter().any(|side| side.contains(&item));
        Some(is_beside && sides.into_iter().all(|it| it.into_iter().any(in_pool)))
    };
    is_interactive(scene, item) && both_sides() == Some(true)
}

/// Moves a mark that only one item has at a time.
fn hand_over(
    holder: &mut Option<ItemId>,
    new: Option<ItemId>,
    mark: fn(ItemId, bool) -> Change,
    turn: &mut Turn<impl Scene>,
) {
    let old = std::mem::replace(holder, new);
    if old != new {
        let marks = [(old, false), (new, true)].into_iter();
        (turn.outcome.changes).extend(marks.filter_map(|(item, on)| Some(mark(item?, on))));
    }
}
