//! Reads from the tree how controls are drawn: in which order, within which clips, under what.

use baize_table::{Clip, Cover, DrawOrder, Placing, Zone};
use glam::{Affine2, Vec2};
use godot::classes::control::MouseFilter;
use godot::classes::window::Flags;
use godot::classes::{
    Button, CanvasItem, CanvasLayer, ColorRect, Container, Control, Label, Panel, PanelContainer,
    ReferenceRect, RichTextLabel, ScrollContainer, StyleBoxEmpty, StyleBoxFlat,
    SubViewportContainer, TabContainer, TextureButton, TextureRect, Viewport, Window,
};
use godot::prelude::*;

use super::node::TableStage;
use crate::geometry::{self, vec2};
use crate::item::{FRONT, ItemRef};
use crate::pool::PoolRef;
use crate::script;

/// Added to a node's place among its siblings if the canvas draws it apart from its parent, and
/// so after all that it draws with the parent.
const APART: i32 = 1 << 28;

pub fn placing(node: &Gd<Node>) -> Placing {
    placing_in(node, Affine2::IDENTITY)
}

/// `space` maps the node's viewport to the one that is asking.
fn placing_in(node: &Gd<Node>, space: Affine2) -> Placing {
    let Placing {
        mut order,
        mut clips,
    } = Placing::default();
    let (mut canvas, mut attached, mut adds_z) = (None, true, true);
    order.path.push(0);
    let mut node = node.clone();
    while let Some(parent) = node
        .get_parent()
        .filter(|_| !node.is_dynamic_class_of::<Viewport>())
    {
        let mut place = match ItemRef::of(&node).is_some_and(|item| item.is_in_front()) {
            true => FRONT,
            false => node.get_index_ex().include_internal(true).done() + 1,
        };
        match node.try_cast::<CanvasItem>() {
            Ok(item) if attached => {
                order.z += if adds_z { item.get_z_index() } else { 0 };
                adds_z &= item.is_z_relative();
                attached =
                    !item.is_set_as_top_level() && parent.is_dynamic_class_of::<CanvasItem>();
                if attached && item.is_draw_behind_parent_enabled() {
                    place -= APART;
                }
            }
            Ok(_) => {}
            Err(node) => {
                let layer = node.try_cast::<CanvasLayer>().ok();
                canvas = canvas.or(layer.map(|layer| (layer.get_layer(), place)));
            }
        }
        order
            .path
            .push(if attached { place } else { place + APART });
        if attached
            && let Ok(parent) = parent.clone().try_cast::<Control>()
            && parent.is_clipping_contents()
        {
            clips.push(Clip {
                zone: zone_in(&parent, space),
                scrolls: parent.is_dynamic_class_of::<ScrollContainer>(),
            });
        }
        node = parent;
    }
    order.canvas = canvas.unwrap_or_default();
    order.path.reverse();
    Placing { order, clips }
}

fn zone_in(control: &Gd<Control>, space: Affine2) -> Option<Zone> {
    let size = vec2(control.get_size());
    Zone::new(space * geometry::to_viewport(control), Vec2::ZERO, size)
}

/// All that could cover an item or a pool in a viewport, or the container that shows it.
pub fn all(viewport: &Gd<Viewport>) -> Vec<Cover> {
    all_in(viewport, Affine2::IDENTITY)
}

fn all_in(viewport: &Gd<Viewport>, space: Affine2) -> Vec<Cover> {
    let mut covers = Vec::new();
    collect(&viewport.clone().upcast(), space, &mut covers);
    let windows = viewport.get_embedded_subwindows();
    covers.extend(
        windows
            .iter_shared()
            .filter_map(|it| window_cover(&it, space)),
    );

    let shown_in = viewport
        .get_parent()
        .filter(|_| !viewport.is_dynamic_class_of::<Window>());
    if let Some(Ok(container)) = shown_in.map(Gd::try_cast::<SubViewportContainer>)
        && let Some(outer) = container.get_viewport()
    {
        let shrink = if container.is_stretch_enabled() {
            container.get_stretch_shrink()
        } else {
            1
        };
        let container = container.upcast();
        let outwards =
            geometry::to_viewport(&container) * Affine2::from_scale(Vec2::splat(shrink as f32));
        let order = placing(&container.upcast()).order;
        let outside = baize_table::inverse(outwards).map(|inwards| all_in(&outer, space * inwards));
        for mut cover in outside
            .into_iter()
            .flatten()
            .filter(|it| it.placing.order > order)
        {
            cover.placing.order = above_all();
            covers.push(cover);
        }
    }
    covers
}

fn above_all() -> DrawOrder {
    DrawOrder {
        canvas: (i32::MAX, i32::MAX),
        ..DrawOrder::default()
    }
}

/// A dialog or a menu, but not a tooltip.
fn window_cover(window: &Gd<Window>, space: Affine2) -> Option<Cover> {
    let corner = vec2(window.get_position().to_vector2());
    let zone = Zone::new(space, corner, corner + vec2(window.get_size().to_vector2()))?;
    (!window.get_flag(Flags::MOUSE_PASSTHROUGH)).then(|| Cover {
        zone,
        placing: Placing {
            order: above_all(),
            clips: Vec::new(),
        },
        opaque: true,
    })
}

fn collect(parent: &Gd<Node>, space: Affine2, covers: &mut Vec<Cover>) {
    for node in parent
        .get_children_ex()
        .include_internal(true)
        .done()
        .iter_shared()
    {
        let shows = match_class! { node.clone(),
            item @ CanvasItem => item.is_visible() && ItemRef::of(&item).is_none(),
            _ @ TableStage => false,
            layer @ CanvasLayer => layer.is_visible(),
            _ @ Viewport => false,
            _ => true,
        };
        if !shows {
            continue;
        }
        let pool = PoolRef::of(&node);
        if let Ok(control) = node.clone().try_cast::<Control>()
            && control.get_mouse_filter_with_override() != MouseFilter::IGNORE
            && let Some(zone) = zone_in(&control, space)
        {
            covers.push(Cover {
                zone,
                placing: placing_in(&node, space),
                opaque: pool.is_none() && is_opaque(&control),
            });
        }
        if pool.is_none_or(|pool| !pool.has_only_items()) {
            collect(&node, space, covers);
        }
    }
}

/// Whether a control of its kind fills its rectangle.
fn is_opaque(control: &Gd<Control>) -> bool {
    let has_panel = || {
        control.get_theme_stylebox("panel").is_some_and(|style| {
            match_class! { style,
                flat @ StyleBoxFlat => flat.is_draw_center_enabled() && flat.get_bg_color().a > 0.0,
                _ @ StyleBoxEmpty => false,
                _ => true,
            }
        })
    };
    let paints = match_class! { control.clone(),
        rect @ ColorRect => rect.get_color().a > 0.0,
        rect @ TextureRect => rect.get_texture().is_some(),
        button @ Button => !button.is_flat(),
        button @ TextureButton => button.get_click_mask().is_none(),
        _ @ Panel => has_panel(),
        _ @ PanelContainer => has_panel(),
        _ @ TabContainer => has_panel(),
        inner @ SubViewportContainer => {
            let mut views = inner.get_children().iter_shared().collect::<Vec<_>>().into_iter();
            views.any(|it| it.try_cast::<Viewport>().is_ok_and(|it| !it.has_transparent_background()))
        },
        _ @ Container => false,
        _ @ Label => false,
        _ @ RichTextLabel => false,
        _ @ ReferenceRect => false,
        _ => control.get_class() != "Control" || script::has_hook(control, "_draw"),
    };
    let up = |item: &Gd<CanvasItem>| item.get_parent()?.try_cast().ok();
    let mut tinted = std::iter::successors(Some(control.clone().upcast()), up);
    paints
        && !script::has_hook(control, "_has_point")
        && control.get_self_modulate().a > 0.0
        && tinted.all(|item| item.get_modulate().a > 0.0)
}
