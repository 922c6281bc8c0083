//! What covers what: the one answer to "can the player see this, here?"

use glam::Vec2;

use crate::Zone;
use crate::scene::{ItemId, Scene, Thing};

/// When something is drawn. The greater of two is on top.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawOrder {
    /// The number of its canvas, and that canvas's place among those of the same number.
    pub canvas: (i32, i32),
    pub z: i32,
    /// For each step down from the root, the place among the siblings: from 1 for those in front
    /// of their parent, and below 0 for those behind it. A last 0 stands for the thing itself.
    pub path: Vec<i32>,
}

impl DrawOrder {
    pub(crate) fn is_part_of(&self, whole: &Self) -> bool {
        let steps = whole.path.split_last();
        steps.is_some_and(|(_, steps)| self.path.starts_with(steps))
    }
}

/// A window outside which nothing of a thing is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Clip {
    /// `None` if it has no area.
    pub zone: Option<Zone>,
    /// What it hides can be scrolled into view.
    pub scrolls: bool,
}

/// How a thing is drawn among the rest.
#[derive(Clone, Debug, Default)]
pub struct Placing {
    pub order: DrawOrder,
    /// From the innermost to the outermost.
    pub clips: Vec<Clip>,
}

impl Placing {
    fn is_drawn_at(&self, point: Vec2) -> bool {
        let mut zones = self.clips.iter().map(|clip| clip.zone);
        zones.all(|zone| zone.is_some_and(|zone| zone.contains(point)))
    }

    /// The part of a convex area that the clips leave.
    pub fn clipped(&self, area: Vec<Vec2>) -> Vec<Vec2> {
        self.clips.iter().fold(area, |area, clip| {
            clip.zone.map_or_else(Vec::new, |zone| zone.cut(&area))
        })
    }
}

/// A panel, a button, a dialog or the like.
#[derive(Clone, Debug)]
pub struct Cover {
    pub zone: Zone,
    pub placing: Placing,
    /// It paints its area. One that does not, such as a container, stops only the pointer.
    pub opaque: bool,
}

/// The covers at one moment.
#[derive(Default)]
pub(crate) struct Sight(Vec<Cover>);

impl Sight {
    pub fn of(scene: &impl Scene) -> Self {
        Self(scene.covers())
    }

    fn covers_over(&self, thing: &Placing, point: Vec2) -> impl Iterator<Item = &Cover> {
        self.0.iter().filter(move |Cover { zone, placing, .. }| {
            placing.order > thing.order
                && !placing.order.is_part_of(&thing.order)
                && zone.contains(point)
                && placing.is_drawn_at(point)
        })
    }

    pub fn is_hidden(&self, thing: &Placing, point: Vec2) -> bool {
        self.covers_over(thing, point).any(|cover| cover.opaque)
    }

    /// Whether the pointer would get to the thing at this point.
    pub fn is_clear(&self, thing: &Placing, point: Vec2) -> bool {
        self.covers_over(thing, point).next().is_none()
    }

    pub fn shows(&self, thing: &Placing, point: Vec2) -> bool {
        thing.is_drawn_at(point) && !self.is_hidden(thing, point)
    }

    /// Whether the thing shows anywhere in a convex area.
    pub fn shows_within(&self, thing: &Placing, area: Vec<Vec2>) -> bool {
        samples(&thing.clipped(area)).any(|point| !self.is_hidden(thing, point))
    }

    /// The same for the keys, which scroll to what they reach.
    pub fn could_show(&self, thing: &Placing, zone: &Zone) -> bool {
        let area = thing.clips.iter().fold(zone.outline(), |area, clip| {
            let Some(window) = clip.zone.filter(|_| !area.is_empty()) else {
                return Vec::new();
            };
            let seen = window.cut(&area);
            match seen.is_empty() && clip.scrolls {
                true => window.outline(),
                false => seen,
            }
        });
        samples(&area).any(|point| !self.is_hidden(thing, point))
    }
}

/// The middle of a convex area, and points near its corners and edges.
fn samples(area: &[Vec2]) -> impl Iterator<Item = Vec2> {
    let middle = area.iter().sum::<Vec2>() / area.len().max(1) as f32;
    let next = area.iter().cycle().skip(1);
    let rim = area.iter().zip(next);
    rim.flat_map(move |(&corner, &next)| [middle, corner, corner.midpoint(next)])
        .map(move |point| middle.lerp(point, 0.8))
}

/// The item that is drawn on top at a point, with its placing. Covers are not looked at.
pub(crate) fn top_item(scene: &impl Scene, point: Vec2) -> Option<(ItemId, Placing)> {
    // One that only flies past lets the point through, so a deck takes taps as fast as it deals.
    let stays = |item: ItemId| {
        let flight = scene.item(item).filter(|facts| facts.in_flight);
        let goal = flight.and_then(|facts| scene.pool(facts.pool?)?.sensor);
        goal.is_none_or(|goal| goal.contains(point))
    };
    let items = scene.items_at(point).into_iter();
    let (_, item, placing) = items
        .filter_map(|item| Some((stays(item), item, scene.placing(Thing::Item(item))?)))
        .filter(|(.., placing)| placing.is_drawn_at(point))
        .max_by(|a, b| (a.0, &a.2.order).cmp(&(b.0, &b.2.order)))?;
    Some((item, placing))
}

/// The item that a touch of `item` means: the slivers at the side of a stack are its top.
pub(crate) fn meant_item(scene: &impl Scene, item: ItemId) -> ItemId {
    let pool = scene.item(item).and_then(|facts| scene.pool(facts.pool?));
    let stack = pool.filter(|pool| pool.is_tight);
    stack.and_then(|stack| stack.top).unwrap_or(item)
}

/// The item that a press at a point means, if the player can see one there and may touch it.
pub fn item_under(scene: &impl Scene, point: Vec2) -> Option<ItemId> {
    let (top, placing) = top_item(scene, point)?;
    let item = meant_item(scene, top);
    (scene.item(item)?.interactive && !Sight::of(scene).is_hidden(&placing, point)).then_some(item)
}

/// The item that is drawn on top at a point, if nothing else at all takes the pointer there.
pub fn item_in_the_clear(scene: &impl Scene, point: Vec2) -> Option<ItemId> {
    let (top, placing) = top_item(scene, point)?;
    Sight::of(scene).is_clear(&placing, point).then_some(top)
}
