//! A [`Scene`] of plain data: upright rectangles, with items in rows.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

use baize_table::{
    Clip, Cover, Dragging, DrawOrder, Handling, ItemFacts, ItemGeometry, ItemId, Placing,
    PoolFacts, PoolId, Scene, Thing, Zone,
};
use glam::{Affine2, Vec2};

pub const VIEW: Vec2 = Vec2::new(1280.0, 720.0);
pub const CARD: Vec2 = Vec2::new(100.0, 140.0);

#[derive(Clone, Copy)]
pub struct Rect(pub Vec2, pub Vec2);

impl Rect {
    pub fn zone(self) -> Option<Zone> {
        Zone::new(Affine2::from_translation(self.0), Vec2::ZERO, self.1)
    }

    pub fn centre(self) -> Vec2 {
        self.0 + self.1 / 2.0
    }

    /// Whether it has the point, once grown by `margin`.
    pub fn has(self, point: Vec2, margin: f32) -> bool {
        (point - self.centre())
            .abs()
            .cmple(self.1 / 2.0 + margin)
            .all()
    }
}

#[derive(Clone)]
pub struct Pool {
    pub rect: Rect,
    pub items: Vec<ItemId>,
    pub z: i32,
    pub clip: Option<Rect>,
    pub visible: bool,
    pub accepts: bool,
    pub reorderable: bool,
    /// From each item to the next. With none it is a stack, which gives only its top.
    pub spacing: f32,
    /// An item comes with all that are after it.
    pub gives_runs: bool,
    pub is_browsed: bool,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub pool: PoolId,
    pub handling: Handling,
    pub interactive: bool,
    pub dragging: Dragging,
    pub selects: bool,
    pub is_target: bool,
    pub double_tap_window: f32,
}

/// A change that a rule makes while it is asked.
pub type Mischief = Box<dyn FnOnce(&World)>;

#[derive(Default)]
pub struct World {
    pub pools: RefCell<BTreeMap<PoolId, Pool>>,
    pub items: RefCell<BTreeMap<ItemId, Item>>,
    /// Opaque ones, each with its z.
    pub panels: RefCell<Vec<(Rect, i32)>>,
    pub focus: Cell<Option<Thing>>,
    pub mischief: RefCell<VecDeque<Mischief>>,
    revision: Cell<u64>,
    last_id: Cell<u64>,
}

impl World {
    fn new_id(&self) -> u64 {
        self.last_id.replace(self.last_id.get() + 1)
    }

    pub fn add_pool(&self, corner: Vec2, items: usize) -> PoolId {
        let id = PoolId(self.new_id());
        let pool = Pool {
            rect: Rect(corner, CARD),
            items: Vec::new(),
            z: 0,
            clip: None,
            visible: true,
            accepts: true,
            reorderable: false,
            spacing: 0.0,
            gives_runs: false,
            is_browsed: false,
        };
        self.pools.borrow_mut().insert(id, pool);
        (0..items).for_each(|_| _ = self.add_item(id));
        id
    }

    pub fn add_item(&self, pool: PoolId) -> ItemId {
        let id = ItemId(self.new_id());
        let item = Item {
            pool,
            handling: Handling::Idle,
            interactive: true,
            dragging: Dragging::Moves,
            selects: false,
            is_target: false,
            double_tap_window: 0.0,
        };
        self.items.borrow_mut().insert(id, item);
        self.put(&[id], pool, usize::MAX);
        id
    }

    pub fn put(&self, group: &[ItemId], pool: PoolId, index: usize) {
        let mut group = group.to_vec();
        group.retain(|&item| self.get(item).is_some() && self.get_pool(pool).is_some());
        for &item in &group {
            self.unlist(item);
            self.edit(item, |item| item.pool = pool);
        }
        self.edit_pool(pool, |pool| {
            let index = index.min(pool.items.len());
            pool.items.splice(index..index, group);
        });
    }

    fn unlist(&self, item: ItemId) {
        self.revision.set(self.revision.get() + 1);
        let pool = self.get(item).map(|item| item.pool);
        pool.inspect(|&pool| self.edit_pool(pool, |it| it.items.retain(|&other| other != item)));
        if self.focus.get() == Some(Thing::Item(item)) {
            self.focus.set(None);
        }
    }

    pub fn free(&self, item: ItemId) {
        self.unlist(item);
        self.items.borrow_mut().remove(&item);
    }

    pub fn free_pool(&self, pool: PoolId) {
        self.items_of(pool).into_iter().for_each(|it| self.free(it));
        self.pools.borrow_mut().remove(&pool);
    }

    pub fn get(&self, item: ItemId) -> Option<Item> {
        self.items.borrow().get(&item).copied()
    }

    pub fn get_pool(&self, pool: PoolId) -> Option<Pool> {
        self.pools.borrow().get(&pool).cloned()
    }

    pub fn items_of(&self, pool: PoolId) -> Vec<ItemId> {
        self.get_pool(pool).map_or_else(Vec::new, |pool| pool.items)
    }

    pub fn edit(&self, item: ItemId, edit: impl FnOnce(&mut Item)) {
        self.items.borrow_mut().get_mut(&item).map(edit);
    }

    pub fn edit_pool(&self, pool: PoolId, edit: impl FnOnce(&mut Pool)) {
        self.pools.borrow_mut().get_mut(&pool).map(edit);
    }

    /// Reads the pool of an item, and the item's index in it.
    fn in_pool<R>(&self, item: ItemId, read: impl FnOnce(&Pool, usize) -> R) -> Option<R> {
        let pools = self.pools.borrow();
        let pool = pools.get(&self.get(item)?.pool)?;
        Some(read(pool, pool.items.iter().position(|&it| it == item)?))
    }

    pub fn rect_of(&self, item: ItemId) -> Option<Rect> {
        self.in_pool(item, |pool, index| {
            Rect(pool.rect.0 + Vec2::X * pool.spacing * index as f32, CARD)
        })
    }

    /// What the rules give with an item, without their mischief.
    pub fn run_from(&self, item: ItemId) -> Vec<ItemId> {
        let run = |pool: &Pool, index: usize| match pool.gives_runs {
            true => pool.items[index..].to_vec(),
            false if pool.spacing > 0.0 || index + 1 == pool.items.len() => vec![item],
            false => Vec::new(),
        };
        self.in_pool(item, run).unwrap_or_default()
    }

    fn misbehave(&self) {
        let next = self.mischief.borrow_mut().pop_front();
        if let Some(mischief) = next {
            mischief(self);
        }
    }
}

fn placing(z: i32, path: Vec<i32>, clip: Option<Rect>) -> Placing {
    let clip = clip.map(|clip| Clip {
        zone: clip.zone(),
        scrolls: false,
    });
    Placing {
        order: DrawOrder {
            canvas: (0, 0),
            z,
            path,
        },
        clips: clip.into_iter().collect(),
    }
}

impl Scene for World {
    fn view(&self) -> (Vec2, Vec2) {
        (Vec2::ZERO, VIEW)
    }

    fn item(&self, id: ItemId) -> Option<ItemFacts> {
        let item = self.get(id)?;
        Some(ItemFacts {
            pool: Some(item.pool),
            interactive: item.interactive && self.in_pool(id, |pool, _| pool.visible)?,
            handling: item.handling,
            in_flight: false,
            highlighted: false,
            dragging: item.dragging,
            selects: item.selects,
            enlarges: id.0.is_multiple_of(3),
            drag_threshold: 8.0,
            fling_speed: 300.0,
        })
    }

    fn geometry(&self, item: ItemId) -> Option<ItemGeometry> {
        Some(ItemGeometry {
            to_viewport: Affine2::from_translation(self.rect_of(item)?.centre()),
            parent_to_viewport: self.in_pool(item, |it, _| Affine2::from_translation(it.rect.0))?,
            size: CARD,
            scale: 1.0,
            lift: None,
        })
    }

    fn pools(&self) -> Vec<PoolId> {
        self.pools.borrow().keys().copied().collect()
    }

    fn pool(&self, pool: PoolId) -> Option<PoolFacts> {
        self.pools.borrow().get(&pool).map(|pool| PoolFacts {
            sensor: pool.rect.zone().filter(|_| pool.visible),
            top: pool.items.last().copied(),
            reorderable: pool.reorderable,
            accepts_flings: true,
            is_fan: false,
            axis: Vec2::X,
            is_browsed: pool.is_browsed,
            is_tight: pool.spacing == 0.0,
        })
    }

    fn index_of(&self, item: ItemId) -> Option<usize> {
        self.in_pool(item, |_, index| index)
    }

    fn carries(&self, _: ItemId, _: PoolId) -> bool {
        false
    }

    fn revision(&self) -> u64 {
        self.revision.get()
    }

    fn items_at(&self, point: Vec2) -> Vec<ItemId> {
        let mut items = self.focusable_items();
        items.retain(|&item| self.rect_of(item).is_some_and(|it| it.has(point, 0.0)));
        items
    }

    fn placing(&self, thing: Thing) -> Option<Placing> {
        match thing {
            Thing::Item(item) => {
                let place = self.get(item)?.pool.0 as i32 + 1;
                let path = |index: usize| vec![place, index as i32 + 1, 0];
                self.in_pool(item, |pool, index| placing(pool.z, path(index), pool.clip))
            }
            Thing::Pool(id) => (self.pools.borrow().get(&id))
                .map(|pool| placing(pool.z, vec![id.0 as i32 + 1, 0], pool.clip)),
            Thing::Control(_) => None,
        }
    }

    fn target_zone(&self, target: Thing) -> Option<Zone> {
        match target {
            Thing::Item(item) => self.rect_of(item)?.zone(),
            _ => None,
        }
    }

    fn is_on_target(&self, target: Thing, point: Vec2) -> bool {
        self.target_zone(target)
            .is_some_and(|it| it.contains(point))
    }

    fn covers(&self) -> Vec<Cover> {
        let cover = |&(rect, z): &(Rect, i32)| {
            Some(Cover {
                zone: rect.zone()?,
                placing: placing(z, vec![i32::MAX, 0], None),
                opaque: true,
            })
        };
        self.panels.borrow().iter().filter_map(cover).collect()
    }

    fn is_mouse_on_an_item(&self) -> bool {
        true
    }

    fn focus(&self) -> Option<Thing> {
        self.focus.get()
    }

    fn focusable_items(&self) -> Vec<ItemId> {
        let pools = self.pools.borrow();
        let visible = pools.values().filter(|pool| pool.visible);
        visible.flat_map(|pool| pool.items.clone()).collect()
    }

    fn focusable_controls(&self) -> Vec<(Thing, Zone)> {
        Vec::new()
    }

    fn can_take(&self, item: ItemId) -> bool {
        self.misbehave();
        self.item(item).is_some_and(|it| it.interactive) && !self.run_from(item).is_empty()
    }

    fn drag_group(&self, item: ItemId) -> Vec<ItemId> {
        self.misbehave();
        self.run_from(item)
    }

    fn can_accept(&self, pool: PoolId, _: &[ItemId]) -> bool {
        self.misbehave();
        self.get_pool(pool).is_some_and(|pool| pool.accepts)
    }

    fn openings(&self, pool: PoolId, group: &[ItemId]) -> Vec<(usize, Vec2)> {
        self.misbehave();
        let Some(pool) = self.get_pool(pool) else {
            return Vec::new();
        };
        let others = pool.items.iter().filter(|it| !group.contains(it)).count();
        let first = if pool.reorderable { 0 } else { others };
        let place = |index| (index, CARD / 2.0 + Vec2::X * pool.spacing * index as f32);
        (first..=others).map(place).collect()
    }

    fn targets(&self, lead: ItemId) -> Vec<Thing> {
        self.misbehave();
        let mut items = self.focusable_items();
        items.retain(|&item| item != lead && self.get(item).is_some_and(|it| it.is_target));
        items.into_iter().map(Thing::Item).collect()
    }

    fn invites_tap(&self, _: ItemId) -> bool {
        false
    }

    fn double_tap_window(&self, item: ItemId) -> f32 {
        self.get(item).map_or(0.0, |item| item.double_tap_window)
    }
}
