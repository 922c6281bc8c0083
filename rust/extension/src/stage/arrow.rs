//! The arrow of an item that is being aimed: the built-in one, a theme's, or a scene's.

use std::cell::RefCell;

use baize_table::ItemId;
use glam::Vec2;
use godot::classes::{CanvasItem, CanvasLayer, RenderingServer, Texture2D};
use godot::prelude::*;

use crate::canvas::Layer;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::item::ItemRef;
use crate::link::Link;
use crate::theme::Themed;

const HOOK: &str = "update_arrow";
/// The built-in arrow's widest bead.
const WIDTH: f32 = 14.0;

/// Where an item is being aimed.
pub struct Arrow {
    pub id: ItemId,
    pub item: ItemRef,
    pub to: Vec2,
    pub target: Option<Gd<Node>>,
}

/// The instances of `aim_arrow_scene`s. One that would not do has an empty link.
#[derive(Default)]
pub struct Scenes(RefCell<Vec<(ItemId, Link<CanvasItem>)>>);

impl Scenes {
    /// Shows the arrows that have scenes, and gives back the rest. This runs scripts.
    pub fn show(&self, mut arrows: Vec<Arrow>, layer: &Link<CanvasLayer>) -> Vec<Arrow> {
        let mut known = self.0.take();
        let over = known.extract_if(.., |(id, _)| arrows.iter().all(|it| it.id != *id));
        over.filter_map(|it| it.1.get()).for_each(|mut it| {
            it.queue_free();
            it.hide();
        });
        arrows.retain(|arrow| {
            if known.iter().all(|it| it.0 != arrow.id) {
                known.push((
                    arrow.id,
                    instantiate(&arrow.item, layer).unwrap_or_default(),
                ));
            }
            let own = known.iter().find(|it| it.0 == arrow.id);
            let Some(mut node) = own.and_then(|it| it.1.get()) else {
                return true;
            };
            if arrow.item.animator().is_some() {
                let target = arrow.target.as_ref().filter(|it| it.is_instance_valid());
                let ends = [arrow.item.drawn_centre(), arrow.to].map(|it| vector2(it).to_variant());
                let arguments = [&ends[..], &[target.cloned().to_variant()]].concat();
                if let Err(cause) = node.try_call(HOOK, &arguments) {
                    godot_error!("{HOOK} of an aim_arrow_scene cannot be called: {cause}");
                    node.is_instance_valid().then(|| node.queue_free());
                }
            }
            false
        });
        self.0.replace(known);
        arrows
    }
}

fn instantiate(item: &ItemRef, layer: &Link<CanvasLayer>) -> Option<Link<CanvasItem>> {
    let root = item.aim_arrow_scene.get()?.instantiate()?;
    let arrow = root.clone().try_cast::<CanvasItem>().ok();
    let Some((arrow, mut layer)) = arrow.filter(|it| it.has_method(HOOK)).zip(layer.get()) else {
        godot_error!(
            "The root of the aim_arrow_scene of {} must be a CanvasItem with {HOOK}(from, to, target).",
            item.describe()
        );
        root.free();
        return None;
    };
    let link = Link::to(&arrow);
    // Above the held items.
    arrow.clone().set_z_index(arrow.get_z_index().max(1));
    layer.add_child(&arrow);
    Some(link)
}

impl Arrow {
    /// A row of growing beads along an arc, and a head.
    pub fn draw(&self, layer: &Layer) {
        let (node, canvas) = (self.item.node(), layer.rid());
        let themed = Themed(&node, Some(class_name!("Item")));
        let unit = (themed.constant("arrow_width")).map_or(1.0, |it| it.max(1) as f32 / WIDTH);
        let glow = self.item.highlight_color.get();
        let color = match self.target {
            Some(_) => themed.color("arrow_target_color").unwrap_or(glow),
            None => (themed.color("arrow_color")).unwrap_or(glow.lerp(Color::WHITE, 0.8)),
        };
        let (from, to, head) = (self.item.drawn_centre(), self.to, 26.0 * unit);
        let length = from.distance(to);
        if !(length.is_finite() && length >= head) {
            return;
        }
        self.item.filter_like_itself(layer);
        let mut server = RenderingServer::singleton();
        let rim = Color::from_rgba(0.0, 0.0, 0.0, 0.55 * color.a);
        let bend = from.midpoint(to) - Vec2::Y * (to.x - from.x).abs() * 0.35;
        let (beads, bead) = (
            (length / (20.0 * unit)).min(200.0) as u16,
            themed.icon("arrow_bead"),
        );
        for along in (0..beads).map(|bead| f32::from(bead) / f32::from(beads)) {
            let (near, far) = (from.lerp(bend, along), bend.lerp(to, along));
            let at = near.lerp(far, along);
            match &bead {
                _ if at.distance(to) <= head + 4.0 * unit => {}
                Some(icon) => stamp(canvas, icon, (at, far - near), 0.5, color),
                None => {
                    for (grow, color) in [(1.5, rim), (0.0, color)] {
                        let radius = (3.0 + 4.0 * along + grow) * unit;
                        let bead =
                            server.canvas_item_add_circle_ex(canvas, vector2(at), radius, color);
                        bead.antialiased(true).done();
                    }
                }
            }
        }
        if let Some(icon) = themed.icon("arrow_head") {
            return stamp(canvas, &icon, (to, to - bend), 1.0, color);
        }
        let back = (bend - to).normalize_or_zero() * head;
        let barb = back.perp() * 0.6;
        let head = [to, to + back + barb, to + back * 0.8, to + back - barb, to].map(vector2);
        server.canvas_item_add_polygon(
            canvas,
            &PackedArray::from(&head[..4]),
            &PackedArray::from([color]),
        );
        let (edge, rim) = (PackedArray::from(head), PackedArray::from([rim]));
        let edge = server.canvas_item_add_polyline_ex(canvas, &edge, &rim);
        edge.width(1.5 * unit).antialiased(true).done();
    }
}

/// Draws an icon that points right along `heading`, with the share `anchor` of its width behind `at`.
fn stamp(
    canvas: Rid,
    icon: &Gd<Texture2D>,
    (at, heading): (Vec2, Vec2),
    anchor: f32,
    color: Color,
) {
    let mut server = RenderingServer::singleton();
    let place = Transform2D::from_angle_origin(heading.to_angle(), vector2(at.round()));
    server.canvas_item_add_set_transform(canvas, place);
    let corner = (icon.get_size() * Vector2::new(anchor, 0.5)).floor();
    icon.draw_ex(canvas, -corner).modulate(color).done();
    server.canvas_item_add_set_transform(canvas, Transform2D::IDENTITY);
}
