//! A finger that slides along a hand looks at one item after another. Pulling away drags.

use glam::Vec2;

use super::Turn;
use super::hold::{Hold, Holds};
use crate::event::Source;
use crate::scene::Scene;
use crate::sight::item_under;

/// How far a finger leaves its line to pull an item out, in the item's heights.
const PULL: f32 = 0.4;
/// A finger that heads more steeply than this from its line is on its way out, and keeps its item.
const SLOPE: f32 = 0.45;
/// Its heading is measured over at least so many pixels.
const STRIDE: f32 = 5.0;

/// The line that a finger slides along.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    origin: Vec2,
    direction: Vec2,
    /// Where the finger's heading is measured from.
    last: Vec2,
}

impl Slide {
    /// The slide that a press has turned into, if it left `origin` along its pool.
    pub fn begin(hold: &Hold, origin: Vec2, scene: &impl Scene) -> Option<Self> {
        let is_finger = matches!(hold.source, Source::Finger(_));
        let pool = scene.pool(hold.facts.pool?)?;
        let direction = pool.direction().filter(|_| is_finger && pool.is_browsed)?;
        let way = hold.pointer - origin;
        (way.dot(direction).abs() > way.perp_dot(direction).abs()).then_some(Self {
            origin,
            direction,
            last: origin,
        })
    }

    pub fn is_left(self, hold: &Hold, scene: &impl Scene) -> bool {
        let height = scene.geometry(hold.lead).map_or(0.0, |it| it.height());
        (hold.pointer - self.origin).perp_dot(self.direction).abs() > PULL * height
    }

    /// The hold of whichever item of the pool is under the finger now.
    pub fn follow(
        mut self,
        mut hold: Hold,
        holds: &Holds,
        turn: &mut Turn<impl Scene>,
    ) -> Option<Hold> {
        let (scene, source, at) = (turn.scene, hold.source, hold.pointer);
        let way = at - self.last;
        if way.length() < STRIDE {
            return Some(hold);
        }
        self.last = at;
        hold.slide = Some(self);
        if way.perp_dot(self.direction).abs() > SLOPE * way.dot(self.direction).abs() {
            return Some(hold);
        }
        let next = item_under(scene, at).filter(|&item| {
            let is_neighbour = scene
                .item(item)
                .is_some_and(|it| it.pool == hold.facts.pool);
            item != hold.lead && is_neighbour && !holds.has(item)
        });
        let Some(next) = next else { return Some(hold) };
        hold.cancel(turn);
        let mut hold = holds.pick_up(next, (source, at), turn)?;
        hold.slide = Some(self);
        Some(hold)
    }
}
