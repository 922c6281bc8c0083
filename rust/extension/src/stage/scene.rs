//! The nodes of a stage, as the model reads them.

use baize_table::{
    Cover, Depth, Dragging, Handling, ItemFacts, ItemGeometry, ItemId, Placing, PoolFacts, PoolId,
    Scene, Thing, Zone,
};
use glam::Vec2;
use godot::classes::Control;
use godot::classes::control::FocusMode;
use godot::prelude::*;

use super::{Stage, covers, targets};
use crate::geometry::{self, vec2};
use crate::item::{DragMode, ItemRef, State};
use crate::pool::{self, PoolRef};

fn number(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

fn instance(number: u64) -> Option<InstanceId> {
    InstanceId::try_from_i64(number as i64)
}

pub fn item_id(item: &ItemRef) -> ItemId {
    ItemId(number(item.id()))
}

pub fn pool_id(pool: &PoolRef) -> PoolId {
    PoolId(number(pool.id()))
}

/// The item, wherever it is now, if it has not been freed.
pub fn item_of(id: ItemId) -> Option<ItemRef> {
    ItemRef::by_id(instance(id.0)?).filter(ItemRef::is_alive)
}

pub fn items_of(ids: &[ItemId]) -> Vec<ItemRef> {
    ids.iter().copied().filter_map(item_of).collect()
}

pub fn pool_of(id: PoolId) -> Option<PoolRef> {
    PoolRef::by_id(instance(id.0)?)
}

/// The node, if it is in the tree.
pub fn node_of(thing: Thing) -> Option<Gd<Node>> {
    let (Thing::Item(ItemId(number)) | Thing::Pool(PoolId(number)) | Thing::Control(number)) =
        thing;
    let node = Gd::<Node>::try_from_instance_id(instance(number)?).ok();
    node.filter(|node| node.is_inside_tree())
}

pub fn control_of(thing: Thing) -> Option<Gd<Control>> {
    node_of(thing)?.try_cast().ok()
}

fn thing_of(node: &Gd<Node>) -> Thing {
    match (ItemRef::of(node), PoolRef::of(node)) {
        (Some(item), _) => Thing::Item(item_id(&item)),
        (_, Some(pool)) => Thing::Pool(pool_id(&pool)),
        _ => Thing::Control(number(node.instance_id())),
    }
}

pub struct NodeScene<'a>(pub &'a Stage);

impl NodeScene<'_> {
    fn own_item(&self, id: ItemId) -> Option<ItemRef> {
        let item = self.0.items.borrow().get(&instance(id.0)?).cloned();
        item.filter(ItemRef::is_alive)
    }

    fn own_pool(&self, id: PoolId) -> Option<PoolRef> {
        let pools = self.0.pools.borrow();
        pools.iter().find(|pool| pool_id(pool) == id).cloned()
    }
}

impl Scene for NodeScene<'_> {
    fn view(&self) -> (Vec2, Vec2) {
        let view = self.0.viewport().map(|view| view.get_visible_rect());
        view.map_or_else(Default::default, |it| (vec2(it.position), vec2(it.end())))
    }

    fn item(&self, item: ItemId) -> Option<ItemFacts> {
        let item = self.own_item(item)?;
        let pool = PoolRef::holding(&item);
        Some(ItemFacts {
            pool: pool.as_ref().map(pool_id),
            interactive: item.is_interactive(),
            handling: match item.state() {
                State::IDLE => Handling::Idle,
                State::HOLDING => Handling::Held,
                _ => Handling::Other,
            },
            in_flight: item.is_crossing(),
            highlighted: item.highlighted.get(),
            dragging: match item.drag_mode.get() {
                DragMode::AIM => Dragging::AimsAtPools,
                DragMode::TARGET => Dragging::AimsAtThings,
                _ => Dragging::Moves,
            },
            selects: pool.is_some_and(|pool| pool.selects(&item)),
            enlarges: item.zoom_scale.get() > 1.0,
            drag_threshold: item.drag_threshold.get(),
            fling_speed: item.fling_speed.get(),
        })
    }

    fn geometry(&self, item: ItemId) -> Option<ItemGeometry> {
        let item = self.own_item(item)?;
        Some(ItemGeometry {
            to_viewport: item.to_viewport(),
            parent_to_viewport: item.parent_to_viewport(),
            size: item.size(),
            scale: item.node().get_scale().y / item.own_pose().scale.y,
            lift: item.front_lift(),
        })
    }

    fn pools(&self) -> Vec<PoolId> {
        self.0.pools.borrow().iter().map(pool_id).collect()
    }

    fn pool(&self, pool: PoolId) -> Option<PoolFacts> {
        let pool = self.own_pool(pool)?;
        Some(PoolFacts {
            sensor: pool.sensor(),
            top: pool.top().as_ref().map(item_id),
            reorderable: pool.reorderable.get(),
            accepts_flings: pool.accepts_flings.get(),
            is_fan: pool.is_fan(),
            axis: pool.axis(),
            is_browsed: pool.is_browsed(),
            is_tight: pool.is_tight(),
        })
    }

    fn index_of(&self, item: ItemId) -> Option<usize> {
        let item = self.own_item(item)?;
        PoolRef::holding(&item)?.index_of(&item)
    }

    fn carries(&self, item: ItemId, pool: PoolId) -> bool {
        let both = self.own_item(item).zip(self.own_pool(pool));
        both.is_some_and(|(item, pool)| item.node().is_ancestor_of(&pool.node()))
    }

    fn revision(&self) -> u64 {
        pool::revision()
    }

    fn items_at(&self, point: Vec2) -> Vec<ItemId> {
        let is_drawn = |item: &&ItemRef| item.depth() != Depth::Buried || item.is_crossing();
        let mut items: Vec<_> = self
            .0
            .items
            .borrow()
            .values()
            .filter(is_drawn)
            .cloned()
            .collect();
        items.retain(|item| item.has_point(point));
        items.extend(self.0.pressed.get().filter(|item| item.has_part_at(point)));
        items.iter().map(item_id).collect()
    }

    fn placing(&self, thing: Thing) -> Option<Placing> {
        let mut placing = covers::placing(&node_of(thing)?);
        if let Thing::Item(item) = thing {
            placing.order.z += item_of(item)?.z_boost();
        }
        Some(placing)
    }

    fn target_zone(&self, target: Thing) -> Option<Zone> {
        targets::zone(&node_of(target)?)
    }

    fn is_on_target(&self, target: Thing, point: Vec2) -> bool {
        node_of(target).is_some_and(|target| targets::has_point(&target, point))
    }

    fn covers(&self) -> Vec<Cover> {
        self.0
            .viewport()
            .map_or_else(Vec::new, |view| covers::all(&view))
    }

    fn is_mouse_on_an_item(&self) -> bool {
        let hovered = self
            .0
            .viewport()
            .and_then(|it| it.gui_get_hovered_control());
        std::iter::successors(hovered.map(Gd::upcast::<Node>), |node| node.get_parent())
            .any(|node| ItemRef::of(&node).is_some())
    }

    fn focus(&self) -> Option<Thing> {
        Some(thing_of(
            &self.0.viewport()?.gui_get_focus_owner()?.upcast(),
        ))
    }

    fn focusable_items(&self) -> Vec<ItemId> {
        let Some(tree) = self.0.viewport().and_then(|view| view.get_tree_or_null()) else {
            return Vec::new();
        };
        // The group is in the tree's order, which settles ties.
        let nodes = tree.get_nodes_in_group("baize_items");
        let items = nodes.iter_shared().filter_map(|node| ItemRef::of(&node));
        items
            .filter(|item| item.depth() == Depth::Open && takes_focus(&item.node()))
            .map(|item| item_id(&item))
            .collect()
    }

    fn focusable_controls(&self) -> Vec<(Thing, Zone)> {
        let Some(viewport) = self.0.viewport() else {
            return Vec::new();
        };
        let found = viewport
            .find_children_ex("*")
            .type_("Control")
            .owned(false)
            .done();
        let controls = found.iter_shared().filter_map(|it| it.try_cast().ok());
        let is_stop = |control: &Gd<Control>| {
            takes_focus(control)
                && control.is_visible_in_tree()
                && control.get_viewport().as_ref() == Some(&viewport)
                && ItemRef::of(control).is_none()
        };
        let place = |control: Gd<Control>| {
            let zone = geometry::zone(&control, 0.0)?;
            Some((Thing::Control(number(control.instance_id())), zone))
        };
        controls.filter(is_stop).filter_map(place).collect()
    }

    fn can_take(&self, item: ItemId) -> bool {
        self.own_item(item).is_some_and(|item| {
            item.is_interactive()
                && PoolRef::holding(&item).is_none_or(|pool| pool.can_take(&item))
                && item.is_alive()
        })
    }

    fn drag_group(&self, item: ItemId) -> Vec<ItemId> {
        let held = self
            .own_item(item)
            .and_then(|it| Some((PoolRef::holding(&it)?, it)));
        match held {
            Some((pool, item)) => pool.drag_group(&item).iter().map(item_id).collect(),
            None => vec![item],
        }
    }

    fn can_accept(&self, pool: PoolId, group: &[ItemId]) -> bool {
        let items = items_of(group);
        items.len() == group.len() && self.own_pool(pool).is_some_and(|it| it.can_accept(&items))
    }

    fn openings(&self, pool: PoolId, group: &[ItemId]) -> Vec<(usize, Vec2)> {
        (self.own_pool(pool)).map_or_else(Vec::new, |pool| pool.openings(&items_of(group)))
    }

    fn targets(&self, item: ItemId) -> Vec<Thing> {
        let allowed = self.own_item(item).map(|item| targets::allowed(&item));
        allowed.iter().flatten().map(thing_of).collect()
    }

    fn invites_tap(&self, item: ItemId) -> bool {
        let item = self.own_item(item);
        item.is_some_and(|item| PoolRef::holding(&item).is_some_and(|it| it.invites_tap(&item)))
    }

    fn double_tap_window(&self, item: ItemId) -> f32 {
        let is_heard = |item: &ItemRef| {
            let pool = PoolRef::holding(item);
            item.node().has_connections("double_tapped")
                || pool.is_some_and(|pool| pool.node().has_connections("item_double_tapped"))
        };
        let item = self.own_item(item).filter(is_heard);
        item.map_or(0.0, |item| item.double_tap_window.get())
    }
}

fn takes_focus(control: &Gd<Control>) -> bool {
    control.get_focus_mode_with_override() == FocusMode::ALL
}
