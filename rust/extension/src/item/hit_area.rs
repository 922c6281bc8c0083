//! Has a lifted item respond where it is drawn.
//!
//! The lift is no part of the node's transform, by which the engine delivers the pointer. So the
//! children that respond for themselves, such as a face with a button on it, are really moved.

use std::cell::RefCell;
use std::rc::Rc;

use baize_table::Pose;
use glam::{Affine2, Vec2};
use godot::classes::control::{FocusMode, MouseFilter};
use godot::classes::{Control, RenderingServer, RichTextLabel};
use godot::prelude::*;

use super::lift::Lifts;
use super::{Face, ItemRef};
use crate::canvas::Layer;
use crate::class::Shared;
use crate::geometry::{self, affine, exact, vec2, vector2};
use crate::script;

#[derive(Default)]
pub(super) struct HitArea {
    /// From where a lifted item would rest, and from where it has risen, to its own space.
    lift: Shared<Option<Rc<[Option<Affine2>; 2]>>>,
    parts: RefCell<Vec<Part>>,
}

/// A child that has been moved.
struct Part {
    node: InstanceId,
    /// Its parent in the rendering server, which takes the move back: the item is drawn lifted
    /// already, children and all.
    counterweight: Layer,
    /// Its offsets, rotation and scale before the move, and after it. A position could not be put
    /// back outside the tree, where anchors count for nothing.
    poses: Option<[([Vector2; 2], f32, Vector2); 2]>,
}

impl Part {
    fn new(node: &Gd<Control>, parent: Rid) -> Self {
        let counterweight = Layer::new(parent, 0);
        RenderingServer::singleton().canvas_item_set_use_parent_material(counterweight.rid(), true);
        Self {
            node: node.instance_id(),
            counterweight,
            poses: None,
        }
    }

    /// Undoes the move, but for what a script has set since. Gives the node if it is still there.
    fn put_back(&mut self, item: &ItemRef) -> Option<Gd<Control>> {
        let mut node = Gd::<Control>::try_from_instance_id(self.node).ok()?;
        if let Some([before, after]) = self.poses.take() {
            if node.get_rotation() == after.1 {
                node.set_rotation(before.1);
            }
            if node.get_scale() == after.2 {
                node.set_scale(before.2);
            }
            if [node.get_begin(), node.get_end()] == after.0 {
                if node.is_inside_tree() {
                    // In one step, so that it is not resized on the way.
                    let way = before.0[0] - after.0[0];
                    let flip = if node.is_layout_rtl() { -1.0 } else { 1.0 };
                    let position = node.get_position() + Vector2::new(way.x * flip, way.y);
                    node.set_position(position);
                } else {
                    node.set_begin(before.0[0]);
                    node.set_end(before.0[1]);
                }
            }
        }
        let is_ours = node.is_instance_valid()
            && node.is_inside_tree()
            && node.get_parent()?.instance_id() == item.id();
        is_ours.then_some(node)
    }

    fn shift(&mut self, mut node: Gd<Control>, by: Affine2) {
        let pose = |node: &Gd<Control>| {
            (
                [node.get_begin(), node.get_end()],
                node.get_rotation(),
                node.get_scale(),
            )
        };
        let (before, rest) = (pose(&node), node.get_transform());
        let Pose {
            rotation, scale, ..
        } = Pose::from_affine(by);
        node.set_rotation(before.1 + rotation);
        node.set_scale(before.2 * vector2(scale));
        let way = by.transform_point2(vec2(rest.origin)) - vec2(node.get_transform().origin);
        let position = node.get_position();
        node.set_position(position + vector2(exact(way)));
        if node.is_instance_valid()
            && let Some(back) = baize_table::inverse(affine(node.get_transform()))
        {
            self.poses = Some([before, pose(&node)]);
            let (mut server, weight) = (RenderingServer::singleton(), self.counterweight.rid());
            server.canvas_item_set_transform(weight, geometry::transform(affine(rest) * back));
            let index = node.get_index_ex().include_internal(true).done();
            server.canvas_item_set_draw_index(weight, index);
            server.canvas_item_set_parent(node.get_canvas_item(), weight);
        }
    }
}

/// The visible controls among a node's children, but for other items.
fn controls_in(node: &Gd<Control>) -> Vec<Gd<Control>> {
    let children = node.get_children_ex().include_internal(true).done();
    let controls = children.iter_shared().filter_map(|it| it.try_cast().ok());
    controls
        .filter(|it: &Gd<Control>| it.is_visible() && ItemRef::of(it).is_none())
        .collect()
}

/// Whether a control, or one inside it, both takes the mouse and passes `test`.
fn any_part(control: &Gd<Control>, test: &impl Fn(&Gd<Control>) -> bool) -> bool {
    (control.get_mouse_filter() != MouseFilter::IGNORE && test(control))
        || controls_in(control).iter().any(|it| any_part(it, test))
}

fn responds(control: &Gd<Control>) -> bool {
    matches!(control.get_focus_mode(), FocusMode::ALL | FocusMode::CLICK)
        || control.is_dynamic_class_of::<RichTextLabel>()
        || !control.get_tooltip_text().is_empty()
        || (["gui_input", "mouse_entered"].iter()).any(|&it| control.has_connections(it))
        || (["_gui_input", "_get_tooltip"].iter()).any(|it| script::has_hook(control, it))
}

impl ItemRef {
    /// The enlarged view takes no input of its own, since it must leave the neighbours within reach.
    pub(super) fn lift_hit_area(
        &self,
        Lifts {
            resting,
            risen,
            drawn,
        }: Lifts,
    ) {
        let mut parts = self.hit_area.parts.take();
        let back = Rc::new([resting, risen].map(baize_table::inverse));
        if self.hit_area.lift.replace(Some(back)).is_none() {
            let children = controls_in(&self.node).into_iter();
            let in_front = children
                .filter(|it| !it.is_draw_behind_parent_enabled() && !it.is_set_as_top_level());
            parts.extend(
                (in_front.filter(|it| any_part(it, &responds)))
                    .map(|it| Part::new(&it, self.canvas_for(&it))),
            );
        }
        parts.retain_mut(|part| {
            let node = self.is_alive().then(|| part.put_back(self)).flatten();
            node.map(|node| part.shift(node, drawn)).is_some()
        });
        // The face may have left its page meanwhile, for being moved.
        let moved = !parts.is_empty();
        self.hit_area.parts.replace(parts);
        if let Some(face) = self.face().and_then(Face::instance).filter(|_| moved) {
            self.rehang(&face);
        }
    }

    pub(super) fn lower_hit_area(&self) {
        if self.hit_area.lift.replace(None).is_none() {
            return;
        }
        for mut part in self.hit_area.parts.take() {
            if let Some(node) = part.put_back(self) {
                let mut server = RenderingServer::singleton();
                server.canvas_item_set_parent(node.get_canvas_item(), self.canvas_for(&node));
            }
        }
    }

    /// Has a child drawn in whatever [`Self::canvas_for`] now says.
    pub(super) fn rehang(&self, child: &Gd<Control>) {
        let parts = self.hit_area.parts.borrow();
        let part = parts.iter().find(|it| it.node == child.instance_id());
        let hung = part.map_or(child.get_canvas_item(), |it| it.counterweight.rid());
        RenderingServer::singleton().canvas_item_set_parent(hung, self.canvas_for(child));
    }

    fn is_displaced(&self) -> bool {
        self.hit_area.lift.get().is_some() || self.host().is_some_and(|it| it.is_displaced())
    }

    /// Tries `find` on each point in its own space that one in the viewport may stand for, as it
    /// and its host are lifted.
    fn find_meant(&self, point: Vec2, find: &dyn Fn(Vec2) -> Option<Vec2>) -> Option<Vec2> {
        let to_local = baize_table::inverse(geometry::to_viewport(&self.node))?;
        let find = |at: Vec2| match self.hit_area.lift.get() {
            Some(back) => (back.iter().flatten()).find_map(|it| find(it.transform_point2(at))),
            None => find(at),
        };
        match self.host().filter(ItemRef::is_displaced) {
            None => find(to_local.transform_point2(point)),
            Some(host) => {
                let from_host = to_local * geometry::to_viewport(&host.node);
                host.find_meant(point, &|at| find(from_host.transform_point2(at)))
            }
        }
    }

    /// Whether it has children that take input for themselves, and have been moved with it.
    pub fn has_lifted_parts(&self) -> bool {
        !self.hit_area.parts.borrow().is_empty()
    }

    /// Whether a point in the viewport is on it only because it is lifted, so that the engine
    /// would give a press there to something else.
    pub fn is_lifted_to(&self, point: Vec2) -> bool {
        self.is_displaced()
            && !geometry::zone(&self.node, 0.0).is_some_and(|rest| rest.contains(point))
            && self.has_point(point)
            && !self.has_part_at(point)
    }

    /// Whether it takes the pointer at a point in the viewport, where it lies or where it is lifted.
    /// This may run a script.
    pub fn has_point(&self, point: Vec2) -> bool {
        let is_inside =
            |at: &Vec2| at.cmpge(Vec2::splat(-0.01)).all() && at.cmple(self.size() + 0.01).all();
        let inside = |at: Vec2| Some(at).filter(is_inside);
        let Some(local) = self
            .animator()
            .and_then(|_| self.find_meant(point, &inside))
        else {
            return false;
        };
        self.node.is_visible_in_tree()
            && self.node.get_mouse_filter_with_override() != MouseFilter::IGNORE
            && geometry::passes_has_point(&self.node, vector2(local))
    }

    /// Whether a child takes the pointer there, which it may do outside the item's rectangle.
    pub fn has_part_at(&self, point: Vec2) -> bool {
        let is_there = |part: &Gd<Control>| {
            geometry::zone(part, 0.01).is_some_and(|zone| zone.contains(point))
        };
        self.animator().is_some()
            && controls_in(&self.node)
                .iter()
                .any(|it| any_part(it, &is_there))
    }
}
