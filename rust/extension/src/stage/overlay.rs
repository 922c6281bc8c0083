//! What is drawn above the table during a drag: outlines on pools, held items, aiming arrows.

use std::cell::Cell;

use baize_table::{Drag, Placing, Source};
use glam::Vec2;
use godot::classes::control::LayoutPreset;
use godot::classes::{CanvasLayer, Control, RenderingServer, StyleBoxFlat};
use godot::prelude::*;

use super::scene::{item_of, pool_of};
use crate::class::Shared;
use crate::geometry::{self, vector2};
use crate::pool::PoolRef;

#[derive(Clone, PartialEq)]
struct Outline {
    transform: Transform2D,
    rect: Rect2,
    color: Color,
    is_target: bool,
}

impl Outline {
    /// Round as much of the pool as is not clipped away.
    fn of(pool: &PoolRef, placing: &Placing, is_target: bool) -> Option<Self> {
        let (node, color) = (pool.node(), pool.highlight_color.get());
        if color.a <= 0.0 || pool.animator().is_none() || !node.is_visible_in_tree() {
            return None;
        }
        let mut rect = Rect2::new(Vector2::ZERO, node.get_size());
        if !placing.clips.is_empty() {
            let zone = geometry::zone(&node, 0.0)?;
            let corners = placing.clipped(zone.outline()).into_iter();
            let points = corners.map(|at| Rect2::new(vector2(zone.to_local(at)), Vector2::ZERO));
            rect = points.reduce(Rect2::merge)?;
        }
        Some(Self {
            transform: node.get_global_transform_with_canvas(),
            rect,
            color,
            is_target,
        })
    }
}

pub(super) struct Overlay {
    outlines: Rid,
    /// Held items make this their parent in the rendering server; their nodes stay where they are.
    pub items: Rid,
    arrows: Rid,
    style: Gd<StyleBoxFlat>,
    /// Shaping an outline is slow, so they are drawn again only when they change.
    outlined: Shared<Vec<Outline>>,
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
        let mut server = RenderingServer::singleton();
        let [outlines, items, arrows] = [0, 1, 2].map(|order| {
            let layer = server.canvas_item_create();
            server.canvas_item_set_parent(layer, canvas);
            server.canvas_item_set_draw_index(layer, order);
            layer
        });
        let mut style = StyleBoxFlat::new_gd();
        style.set_corner_radius_all(10);
        style.set_expand_margin_all(4.0);
        Self {
            outlines,
            items,
            arrows,
            style,
            outlined: Shared::default(),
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

    pub fn draw(&self, drags: &[Drag]) {
        self.set_shielded(drags.iter().any(|drag| drag.source != Source::Keys));
        // Even clearing asks for a new frame, which a table at rest must not do.
        if self.has_arrows.replace(drags.iter().any(|drag| drag.aims)) {
            RenderingServer::singleton().canvas_item_clear(self.arrows);
        }
        let mut outlines = Vec::new();
        for drag in drags {
            let Some(lead) = item_of(drag.lead).filter(|lead| lead.animator().is_some()) else {
                continue;
            };
            outlines.extend(drag.accepting.iter().filter_map(|(pool, placing)| {
                Outline::of(&pool_of(*pool)?, placing, drag.target == Some(*pool))
            }));
            if drag.aims {
                let whiteness = if drag.target.is_some() { 0.0 } else { 0.8 };
                let color = lead.highlight_color.get().lerp(Color::WHITE, whiteness);
                self.arrow(lead.to_viewport().translation, drag.pointer, color);
            }
        }
        if self.outlined.replace(outlines.clone()) != outlines {
            RenderingServer::singleton().canvas_item_clear(self.outlines);
            outlines.iter().for_each(|outline| self.outline(outline));
        }
    }

    fn outline(
        &self,
        &Outline {
            transform,
            rect,
            color,
            is_target,
        }: &Outline,
    ) {
        let mut style = self.style.clone();
        style.set_border_width_all(if is_target { 3 } else { 2 });
        style.set_border_color(color.with_alpha(color.a * if is_target { 1.0 } else { 0.6 }));
        style.set_bg_color(color.with_alpha(color.a * if is_target { 0.18 } else { 0.05 }));
        RenderingServer::singleton().canvas_item_add_set_transform(self.outlines, transform);
        style.draw(self.outlines, rect);
    }

    /// A row of growing beads along an arc, and a head.
    fn arrow(&self, from: Vec2, to: Vec2, color: Color) {
        const HEAD: f32 = 26.0;
        let length = from.distance(to);
        if length < HEAD {
            return;
        }
        let mut server = RenderingServer::singleton();
        let rim = Color::from_rgba(0.0, 0.0, 0.0, 0.55 * color.a);
        let bend = from.midpoint(to) - Vec2::Y * (to.x - from.x).abs() * 0.35;
        let beads = (length / 20.0).min(200.0) as u16;
        for along in (0..beads).map(|bead| f32::from(bead) / f32::from(beads)) {
            let at = from.lerp(bend, along).lerp(bend.lerp(to, along), along);
            for (grow, color) in [(1.5, rim), (0.0, color)]
                .into_iter()
                .filter(|_| at.distance(to) > HEAD + 4.0)
            {
                let bead = server.canvas_item_add_circle_ex(
                    self.arrows,
                    vector2(at),
                    3.0 + 4.0 * along + grow,
                    color,
                );
                bead.antialiased(true).done();
            }
        }
        let back = (bend - to).normalize_or_zero() * HEAD;
        let head = [
            to,
            to + back + back.perp() * 0.6,
            to + back * 0.8,
            to + back - back.perp() * 0.6,
            to,
        ]
        .map(vector2);
        server.canvas_item_add_polygon(
            self.arrows,
            &PackedArray::from(&head[..4]),
            &PackedArray::from([color]),
        );
        let edge = PackedArray::from(head);
        let rim = PackedArray::from([rim]);
        server
            .canvas_item_add_polyline_ex(self.arrows, &edge, &rim)
            .width(1.5)
            .antialiased(true)
            .done();
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        for layer in [self.outlines, self.items, self.arrows] {
            RenderingServer::singleton().free_rid(layer);
        }
    }
}
