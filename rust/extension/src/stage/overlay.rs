//! What is drawn above the table during a drag: outlines on pools and targets, held items, aiming arrows.

use std::cell::{Cell, RefCell};

use baize_table::{Drag, Placing, Source, Thing};
use godot::classes::control::LayoutPreset;
use godot::classes::{CanvasLayer, Control, RenderingServer, StyleBox, StyleBoxFlat};
use godot::prelude::*;

use super::arrow::{Arrow, Scenes};
use super::scene::{item_of, node_of, pool_of};
use super::targets;
use crate::canvas::Layer;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::item::ItemRef;
use crate::link::Link;
use crate::theme::Themed;

#[derive(PartialEq)]
struct Outline {
    transform: Transform2D,
    rect: Rect2,
    color: Color,
    is_target: bool,
    /// The control whose theme has the say, and the type that its kind shares.
    styled_by: (InstanceId, &'static str),
}

impl Outline {
    /// Round as much of a thing as is not clipped away.
    fn of(
        (thing, placing): (Thing, &Placing),
        color: Color,
        is_target: bool,
        styled_by: (InstanceId, &'static str),
    ) -> Option<Self> {
        let node = node_of(thing).filter(|_| color.a > 0.0)?;
        let (mut rect, transform) = targets::bounds(&node)?;
        if !placing.clips.is_empty() {
            let zone = targets::zone(&node)?;
            let corners = placing.clipped(zone.outline()).into_iter();
            let points = corners.map(|at| Rect2::new(vector2(zone.to_local(at)), Vector2::ZERO));
            rect = points.reduce(Rect2::merge)?;
        }
        Some(Self {
            transform,
            rect,
            color,
            is_target,
            styled_by,
        })
    }

    fn all_for<'a>(drag: &'a Drag, lead: &'a ItemRef) -> impl Iterator<Item = Self> + 'a {
        let pools = drag.accepting.iter().filter_map(|(id, placing)| {
            let (pool, is_target) = (pool_of(*id)?, drag.target == Some(*id));
            let color = pool.highlight_color.get();
            Self::of(
                (Thing::Pool(*id), placing),
                color,
                is_target,
                (pool.id(), class_name!("Pool")),
            )
        });
        pools.chain(drag.targets.iter().filter_map(|(thing, placing)| {
            let (color, is_target) = (lead.highlight_color.get(), drag.aimed_at == Some(*thing));
            Self::of(
                (*thing, placing),
                color,
                is_target,
                (lead.id(), class_name!("Item")),
            )
        }))
    }
}

pub(super) struct Overlay {
    layer: Link<CanvasLayer>,
    outlines: Layer,
    /// Held items make this their parent in the rendering server; their nodes stay where they are.
    pub items: Layer,
    arrows: Layer,
    arrow_scenes: Scenes,
    style: Gd<StyleBoxFlat>,
    /// Shaping an outline is slow, so they are drawn again only when they change.
    outlined: RefCell<Vec<Outline>>,
    has_arrows: Cell<bool>,
    shielded: Cell<bool>,
    /// Covers the table during a drag. The engine would otherwise test every control on each
    /// motion, and buttons would light up under the held card.
    shield: Gd<Control>,
}

impl Overlay {
    pub fn new(mut layer: Gd<CanvasLayer>) -> Self {
        let mut shield = Control::new_alloc();
        shield.set_anchors_preset(LayoutPreset::FULL_RECT);
        shield.hide();
        layer.add_child(&shield);
        let canvas = layer.get_canvas();
        let [outlines, items, arrows] = [0, 1, 2].map(|order| Layer::new(canvas, order));
        let mut style = StyleBoxFlat::new_gd();
        style.set_corner_radius_all(10);
        style.set_expand_margin_all(4.0);
        Self {
            outlines,
            items,
            arrows,
            layer: Link::to(&layer),
            arrow_scenes: Scenes::default(),
            style,
            outlined: RefCell::default(),
            has_arrows: Cell::new(false),
            shielded: Cell::new(false),
            shield,
        }
    }

    pub fn set_shielded(&self, shielded: bool) {
        if self.shielded.replace(shielded) != shielded {
            self.shield.clone().set_visible(shielded);
        }
    }

    /// Gives the arrows, for [`Self::draw_arrows`].
    pub fn draw(&self, drags: &[Drag]) -> Vec<Arrow> {
        self.set_shielded(drags.iter().any(|drag| drag.source != Source::Keys));
        let (mut outlines, mut arrows) = (Vec::new(), Vec::new());
        for drag in drags {
            let Some(lead) = item_of(drag.lead).filter(|lead| lead.animator().is_some()) else {
                continue;
            };
            outlines.extend(Outline::all_for(drag, &lead));
            let target = drag.aimed_at.or(drag.target.map(Thing::Pool));
            arrows.extend(drag.aims.then(|| Arrow {
                id: drag.lead,
                item: lead,
                to: drag.pointer,
                target: target.and_then(node_of),
            }));
        }
        if *self.outlined.borrow() != outlines {
            RenderingServer::singleton().canvas_item_clear(self.outlines.rid());
            outlines.iter().for_each(|outline| self.outline(outline));
            self.outlined.replace(outlines);
        }
        arrows
    }

    /// This may run a script.
    pub fn draw_arrows(&self, arrows: Vec<Arrow>) {
        // Even clearing asks for a new frame, which a table at rest must not do.
        if self.has_arrows.replace(!arrows.is_empty()) {
            RenderingServer::singleton().canvas_item_clear(self.arrows.rid());
        }
        let built_in = self.arrow_scenes.show(arrows, &self.layer).into_iter();
        (built_in.filter(|it| it.item.animator().is_some())).for_each(|it| it.draw(&self.arrows));
    }

    fn outline(&self, outline: &Outline) {
        let (
            &Outline {
                color, is_target, ..
            },
            (styled_by, kind),
        ) = (outline, &outline.styled_by);
        let name = if is_target {
            "target_outline"
        } else {
            "drop_outline"
        };
        let themed = Gd::<Control>::try_from_instance_id(*styled_by).ok();
        let themed = themed.and_then(|it| Themed(&it, Some(kind)).style(name));
        let style: Gd<StyleBox> = themed.unwrap_or_else(|| {
            let mut style = self.style.clone();
            style.set_border_width_all(if is_target { 3 } else { 2 });
            style.set_border_color(color.with_alpha(color.a * if is_target { 1.0 } else { 0.6 }));
            style.set_bg_color(color.with_alpha(color.a * if is_target { 0.18 } else { 0.05 }));
            style.upcast()
        });
        let canvas = self.outlines.rid();
        RenderingServer::singleton().canvas_item_add_set_transform(canvas, outline.transform);
        style.draw(canvas, outline.rect);
    }
}
