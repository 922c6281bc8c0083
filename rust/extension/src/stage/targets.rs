//! The cards, controls and areas that an item can be aimed at.

use baize_table::{Depth, Zone};
use glam::Vec2;
use godot::classes::{Area2D, CanvasItem, CircleShape2D, Control, Shape2D};
use godot::prelude::*;

use crate::geometry::{self, affine, vec2, vector2};
use crate::item::ItemRef;
use crate::pool::PoolRef;
use crate::script;

/// All that the groups and the rules allow. This may run a script.
pub fn allowed(item: &ItemRef) -> Vec<Gd<Node>> {
    let (node, rule) = (item.node(), item.aim_target_rule.get());
    let (Some(tree), viewport) = (node.get_tree_or_null(), node.get_viewport()) else {
        return Vec::new();
    };
    let mut nodes: Vec<Gd<Node>> = Vec::new();
    for group in item.aim_groups.get().as_slice() {
        nodes.extend(
            tree.get_nodes_in_group(&StringName::from(group))
                .iter_shared(),
        );
    }
    nodes.retain(|other| {
        let is_drawn = ItemRef::of(other).is_none_or(|it| it.depth() != Depth::Buried);
        is_drawn && other.get_viewport() == viewport && bounds(other).is_some()
    });
    nodes.sort_by_key(Gd::instance_id);
    nodes.dedup();
    let pool = PoolRef::holding(item);
    nodes.retain(|other| {
        let by_rule = || match rule.is_null() {
            true => {
                pool.as_ref().is_some_and(PoolRef::has_game) || other.instance_id() != item.id()
            }
            false => {
                let target = [other.to_variant()];
                script::call(&node, "aim_target_rule", &rule, &target, "a bool") == Some(true)
            }
        };
        other.is_instance_valid()
            && pool.as_ref().is_none_or(|pool| pool.can_aim(item, other))
            && by_rule()
    });
    nodes.retain(Gd::is_instance_valid);
    nodes
}

/// An area's shapes that are enabled, each with its place in the area.
fn shapes(area: &Gd<Area2D>) -> Vec<(Gd<Shape2D>, Transform2D)> {
    let mut shapes = Vec::new();
    for owner in area
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|&it| it as u32)
    {
        if !area.is_shape_owner_disabled(owner) {
            let own = (0..area.shape_owner_get_shape_count(owner))
                .filter_map(|index| area.shape_owner_get_shape(owner, index));
            shapes.extend(own.map(|shape| (shape, area.shape_owner_get_transform(owner))));
        }
    }
    shapes
}

/// A target's rectangle and its transform to the viewport, if it is a control or an area that shows.
pub fn bounds(target: &Gd<Node>) -> Option<(Rect2, Transform2D)> {
    let shown = target.clone().try_cast::<CanvasItem>().ok();
    let shown = shown.filter(|it| it.is_visible_in_tree() && !it.is_queued_for_deletion())?;
    let rect = match_class! { target.clone(),
        control @ Control => Rect2::new(Vector2::ZERO, control.get_size()),
        area @ Area2D => {
            let rects = shapes(&area).into_iter().map(|(shape, at)| at * shape.get_rect());
            rects.reduce(Rect2::merge)?
        },
        _ => return None,
    };
    Some((rect, shown.get_global_transform_with_canvas()))
}

pub fn zone(target: &Gd<Node>) -> Option<Zone> {
    let (rect, to_viewport) = bounds(target)?;
    Zone::new(affine(to_viewport), vec2(rect.position), vec2(rect.end()))
}

pub fn has_point(target: &Gd<Node>, point: Vec2) -> bool {
    let Some(zone) = zone(target) else {
        return false;
    };
    let local = vector2(zone.to_local(point));
    match_class! { target.clone(),
        area @ Area2D => zone.contains(point) && {
            // The shapes are asked, and not the physics server, which may be paused or behind.
            let (mut dot, at) = (CircleShape2D::new_gd(), Transform2D::IDENTITY.translated(local));
            dot.set_radius(0.01);
            shapes(&area).into_iter().any(|(mut shape, place)| shape.collide(place, &dot, at))
        },
        control @ Control => match ItemRef::of(&control) {
            Some(item) => item.has_point(point) || zone.contains(point),
            None => zone.contains(point) && geometry::passes_has_point(&control, local),
        },
        _ => false,
    }
}
