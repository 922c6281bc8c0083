//! How much of a face goes on a page, and how finely.

use std::rc::Rc;

use godot::classes::RenderingServer;
use godot::prelude::*;

use super::page::{self, PageCell};
use super::{Baked, Subject, rounds};
use crate::geometry;
use crate::item::ItemRef;
use crate::item::assets::Assets;
use crate::item::picture::Art;

/// A picture serves while the card is drawn between these multiples of the size it was made for.
const TOLERANCE: std::ops::Range<f32> = 0.75..1.06;
/// For outlines and shadows of text and panels, which lie outside their controls.
const OVERHANG: f32 = 4.0;

/// The scale of a picture that will be turned and shifted before it is seen.
fn finer(scale: f32) -> f32 {
    (scale * 1.25).max((scale * 2.0).min(2.0))
}

impl ItemRef {
    /// How many of the screen's pixels one of its own takes, or is about to.
    fn screen_scale(&self) -> f32 {
        // An embedded window is stretched with its parent, which only its oversampling shows.
        let stretch = self.node.get_viewport().map_or(1.0, |viewport| {
            let stretch = viewport.get_final_transform().scale();
            stretch
                .x
                .max(stretch.y)
                .max(f32::from(viewport.is_class("Window")) * viewport.get_oversampling())
        });
        let placed = geometry::to_viewport(&self.node);
        let scale = stretch * placed.x_axis.length().max(placed.y_axis.length());
        // A card that shrinks away needs no new picture.
        let own = self.own_pose().scale.abs().max_element().min(1.0);
        let enlargement = Some(self.enlargement()).filter(|it| !TOLERANCE.contains(it));
        (scale / own * enlargement.unwrap_or(1.0)).clamp(0.05, 64.0)
    }

    pub(super) fn is_baked_to_scale(&self) -> bool {
        let baked = self.baking().baked.get();
        baked.is_some_and(|baked| TOLERANCE.contains(&(self.screen_scale() / baked.scale)))
    }

    /// What a material is drawn on: the card, and whatever of its scene sticks out.
    fn shaded_bounds(&self, subject: Subject) -> Rect2 {
        let card = Rect2::new(Vector2::ZERO, subject.size);
        let painted = self
            .baking()
            .watch
            .borrow()
            .as_ref()
            .and_then(|it| it.painted);
        let painted = painted.filter(|it| it.is_finite() && !card.grow(0.5).encloses(*it));
        // A lifted face's controls have been moved, but are drawn where they were.
        match self
            .baking()
            .baked
            .get()
            .filter(|_| self.has_lifted_parts())
        {
            Some(baked) => baked.bounds,
            None => painted.map_or(card, |it| it.merge(card)),
        }
    }

    pub(super) fn has_outgrown_page(&self, subject: Subject) -> bool {
        let baked = self.baking().baked.get();
        baked.is_some_and(|baked| baked.bounds != self.shaded_bounds(subject))
    }

    /// Says whether there was room.
    pub(super) fn put_on_page(&self, subject: Subject, assets: &Assets) -> bool {
        let (Some(viewport), scale) = (self.node.get_viewport(), self.screen_scale()) else {
            return false;
        };
        let baking = self.baking();
        let mut bounds = Rect2::new(Vector2::ZERO, subject.size);
        let pixels = |size: Vector2| size.ceil().to_vector2i().coord_max(Vector2i::ONE);
        let fresh = |cell: Rc<PageCell>, bounds: Rect2| {
            cell.look_at(bounds);
            let content = cell.content();
            self.filter_like_itself(content);
            RenderingServer::singleton().canvas_item_set_material(content.rid(), assets.rounded);
            (subject.art).inspect(|art| art.draw(content.rid(), subject.size, assets));
            cell
        };
        let cell = if !scale.is_finite() {
            None
        } else if subject.is_shaded {
            bounds = self.shaded_bounds(subject);
            // Art is smoother from a finer picture, but text is drawn for the screen's own pixels.
            let fineness = if subject.scene.is_some() {
                scale
            } else {
                finer(scale)
            };
            let size = match subject.art {
                Some(Art::Picture(it)) if subject.is_pixelated && subject.scene.is_none() => {
                    it.region.size
                }
                _ => bounds.size * fineness,
            };
            let size = pixels(size).coord_min(Vector2i::splat(page::SIDE));
            Some(fresh(PageCell::alone(&viewport, size, assets), bounds))
        } else if let Some(picture) = subject.lone_picture() {
            let size = pixels(match subject.is_pixelated {
                true => picture.region.size,
                false => picture.region.size.coord_min(subject.size * finer(scale)),
            });
            rounds::cell_for_picture((viewport.instance_id(), picture.texture, size), || {
                Some(fresh(PageCell::shared(&viewport, size, assets)?, bounds))
            })
        } else {
            let covered = baking.watch.borrow().as_ref().and_then(|it| it.bounds);
            bounds = bounds.merge(covered.unwrap_or(bounds)).grow(OVERHANG);
            // On whole pixels, so that an upright card is not resampled.
            let (min, max) = (
                (bounds.position * scale).floor(),
                (bounds.end() * scale).ceil(),
            );
            bounds = Rect2::from_position_end(min / scale, max / scale);
            let cell = bounds
                .is_finite()
                .then(|| PageCell::shared(&viewport, pixels(max - min), assets));
            cell.flatten().map(|cell| fresh(cell, bounds))
        };
        self.set_baked(cell.map(|cell| Baked {
            cell,
            bounds,
            scale,
        }));
        baking.baked.get().is_some()
    }
}
