//! What the model asks of whatever shows the table.

use glam::{Affine2, Vec2};

use crate::Zone;
use crate::sight::{Cover, Placing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PoolId(pub u64);

/// Something on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Item(ItemId),
    Pool(PoolId),
    /// A button, a target or the like, which is no part of the table.
    Control(u64),
}

/// An item's state, as far as the model cares. A script may change it at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Idle,
    Held,
    Other,
}

/// What a drag does with an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dragging {
    Moves,
    /// It stays put, and goes to the pool that is pointed at.
    AimsAtPools,
    /// It stays put, and names one of its [`Scene::targets`].
    AimsAtThings,
}

#[derive(Clone, Copy, Debug)]
pub struct ItemFacts {
    pub pool: Option<PoolId>,
    /// It is enabled, visible and not paused.
    pub interactive: bool,
    pub handling: Handling,
    /// It is on its way from one pool to another.
    pub in_flight: bool,
    pub highlighted: bool,
    pub dragging: Dragging,
    /// A tap selects it, and so does accept.
    pub selects: bool,
    /// It has an enlarged view.
    pub enlarges: bool,
    pub drag_threshold: f32,
    pub fling_speed: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ItemGeometry {
    /// From its centre to the viewport.
    pub to_viewport: Affine2,
    /// From the space of its poses to the viewport.
    pub parent_to_viewport: Affine2,
    pub size: Vec2,
    pub scale: f32,
    /// From its centre to that of its picture, if it has come to the front of its pool.
    pub lift: Option<Vec2>,
}

impl ItemGeometry {
    pub fn centre(&self) -> Vec2 {
        self.to_viewport.translation
    }

    /// Its height in the viewport.
    pub fn height(&self) -> f32 {
        self.to_viewport.y_axis.length() * self.size.y
    }

    pub fn zone(&self) -> Option<Zone> {
        Zone::new(self.to_viewport, self.size / -2.0, self.size / 2.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PoolFacts {
    /// `None` while it is hidden, paused or flat.
    pub sensor: Option<Zone>,
    pub top: Option<ItemId>,
    pub reorderable: bool,
    pub accepts_flings: bool,
    /// Its items run along one arc.
    pub is_fan: bool,
    /// The line that its items run along, in its own space.
    pub axis: Vec2,
    /// A finger that slides along it goes from item to item.
    pub is_browsed: bool,
    /// Only slivers show of all but its top item.
    pub is_tight: bool,
}

impl PoolFacts {
    /// Its `axis` in the viewport, as a unit vector.
    pub fn direction(&self) -> Option<Vec2> {
        let sensor = self.sensor?;
        (sensor.to_viewport(self.axis) - sensor.to_viewport(Vec2::ZERO)).try_normalize()
    }
}

/// The things in one viewport, as they are at this moment.
///
/// Any method may be given an id whose thing has gone. The game's rules, in the last group, may
/// change anything while they answer.
pub trait Scene {
    /// The corners of the viewport.
    fn view(&self) -> (Vec2, Vec2);
    fn item(&self, item: ItemId) -> Option<ItemFacts>;
    fn geometry(&self, item: ItemId) -> Option<ItemGeometry>;
    fn pools(&self) -> Vec<PoolId>;
    fn pool(&self, pool: PoolId) -> Option<PoolFacts>;
    /// An item's place in its pool's list, or its slot.
    fn index_of(&self, item: ItemId) -> Option<usize>;
    /// Whether the pool lies on the item, and so moves with it.
    fn carries(&self, item: ItemId, pool: PoolId) -> bool;
    /// A number that changes whenever any pool's contents do.
    fn revision(&self) -> u64;

    /// The items that lie or are drawn over a point, in any order.
    fn items_at(&self, point: Vec2) -> Vec<ItemId>;
    fn placing(&self, thing: Thing) -> Option<Placing>;
    /// The bounds of something that can be aimed at, while it shows.
    fn target_zone(&self, target: Thing) -> Option<Zone>;
    /// Whether a point is on its very shape.
    fn is_on_target(&self, target: Thing, point: Vec2) -> bool;
    /// All that takes the pointer and is no part of an item.
    fn covers(&self) -> Vec<Cover>;
    /// Whether the last motion of the mouse was delivered to an item.
    fn is_mouse_on_an_item(&self) -> bool;

    fn focus(&self) -> Option<Thing>;
    /// The items that are drawn whole and can take the focus.
    fn focusable_items(&self) -> Vec<ItemId>;
    /// The same of everything else.
    fn focusable_controls(&self) -> Vec<(Thing, Zone)>;

    fn can_take(&self, item: ItemId) -> bool;
    /// What comes along with an item, itself included, in its pool's order.
    fn drag_group(&self, item: ItemId) -> Vec<ItemId>;
    fn can_accept(&self, pool: PoolId, group: &[ItemId]) -> bool;
    /// Each index at which the group could go, with where its first item would lie in the pool.
    fn openings(&self, pool: PoolId, group: &[ItemId]) -> Vec<(usize, Vec2)>;
    /// All that the rules let an item be aimed at.
    fn targets(&self, item: ItemId) -> Vec<Thing>;
    /// Whether a tap does something, though the item cannot be taken.
    fn invites_tap(&self, item: ItemId) -> bool;
    /// How long a tap waits for a second one. 0 if a double tap would mean nothing.
    fn double_tap_window(&self, item: ItemId) -> f32;
}
