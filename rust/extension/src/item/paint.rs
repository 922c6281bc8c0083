//! Draws an item, and shows what is no part of its transform: lift, tilt, flip and the overlay.

use std::cell::Cell;

use baize_table::{Depth, Pose, inverse, shear};
use glam::{Affine2, Vec2};
use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::assets::Assets;
use super::picture::Picture;
use super::{ItemRef, State};
use crate::geometry::{transform, vec2, vector2};

/// What the shader makes of a quad; the numbers are those in `shadow_tilt.gdshader`.
#[derive(Clone, Copy)]
enum Quad {
    Face = 0,
    TextureShadow = 1,
    RoundedShadow = 2,
    Glow = 3,
    Ring = 4,
}

/// What the rendering server has been told behind the node's back.
#[derive(Default)]
pub(super) struct Paint {
    /// `None` until a pool says otherwise.
    depth: Cell<Option<Depth>>,
    lent: Cell<Option<Rid>>,
    on_overlay: Cell<bool>,
    /// It is not shown, and has drawn nothing.
    hidden: Cell<bool>,
    /// It set off from inside a stack.
    was_buried: Cell<bool>,
    transformed: Cell<bool>,
    z_boost: Cell<i8>,
}

impl ItemRef {
    pub fn redraw(&self) {
        if self.is_alive() {
            self.node().queue_redraw();
        }
    }

    pub fn depth(&self) -> Depth {
        self.paint.depth.get().unwrap_or(Depth::Open)
    }

    pub fn set_depth(&self, depth: Depth) {
        if self.depth() != depth {
            self.paint.depth.set(Some(depth));
            self.redraw();
        }
    }

    /// It leaves its pool.
    pub(super) fn unbury(&self) {
        self.paint
            .was_buried
            .set(self.paint.depth.take() == Some(Depth::Buried));
    }

    pub(super) fn is_on_overlay(&self) -> bool {
        self.paint.on_overlay.get()
    }

    pub fn draw(&self) {
        // The control has just sent its own transform, and perhaps its visibility.
        self.paint.transformed.set(false);
        self.present();
        if self.paint.hidden.get() {
            return RenderingServer::singleton().canvas_item_set_visible(self.canvas, false);
        }

        if !self.is_travelling() && !self.node.get_transform().is_finite() {
            self.recover();
        }
        self.choose_filter();

        let (glows, ringed) = (self.highlighted.get(), self.motion.focused.get());
        if self.face().is_none() && !glows && !ringed {
            return;
        }
        let Some(assets) = Assets::get() else { return };
        let canvas = self.canvas;
        let mut server = RenderingServer::singleton();
        // The server is told and not the node, so that the material is never saved with a scene.
        let shaded = match self.node.get_material().map(Gd::try_cast::<ShaderMaterial>) {
            None => {
                server.canvas_item_set_material(
                    canvas,
                    self.paint
                        .lent
                        .get()
                        .unwrap_or(self.resting_material(&assets)),
                );
                true
            }
            Some(own) => own.is_ok_and(|own| own.get_shader().as_ref() == Some(&assets.shader)),
        };

        let rect = Rect2::new(Vector2::ZERO, vector2(self.size()));
        let mut quad = |picture: &Picture, kind: Quad, color: Color| {
            let mut region = picture.region;
            region.position.x += 2.0 * f32::from(kind as u8) * picture.texture_width;
            let quad = server.canvas_item_add_texture_rect_region_ex(
                canvas,
                rect,
                picture.texture,
                region,
            );
            quad.modulate(color).clip_uv(false).done();
        };
        let picture = self.face().and_then(|face| face.picture(assets.deck));
        let any = picture.unwrap_or(assets.deck);
        let casts =
            self.face().is_some() && self.depth() == Depth::Open && self.motion.delay.get() <= 0.0;
        if shaded && casts {
            let rounded = picture.is_none_or(|picture| picture.rounded);
            quad(
                &any,
                if rounded {
                    Quad::RoundedShadow
                } else {
                    Quad::TextureShadow
                },
                Color::WHITE,
            );
        }
        if let Some(picture) = &picture {
            quad(picture, Quad::Face, Color::WHITE);
        }
        if shaded && glows {
            quad(&any, Quad::Glow, self.highlight_color.get());
        }
        if shaded && ringed {
            quad(&any, Quad::Ring, Color::WHITE);
        }
    }

    /// Tells the rendering server how the item looks this frame.
    pub(super) fn present(&self) {
        let (motion, paint) = (&self.motion, &self.paint);
        let (lift, mut tilt) = (motion.lift.get(), motion.tilt.get());
        let (server, canvas) = (RenderingServer::singleton, self.canvas);

        let carried =
            self.state() == State::HOLDING || (self.state().is_released() && motion.crossing.get());
        let overlay = self
            .animator()
            .filter(|_| (carried || lift.zoom > 0.0) && self.node.can_process());
        let overlay = overlay.and_then(|animator| animator.overlay());
        if paint.on_overlay.replace(overlay.is_some()) != overlay.is_some() {
            let usual = || {
                self.canvas_parent()
                    .map_or(self.node.get_canvas(), |parent| parent.get_canvas_item())
            };
            server().canvas_item_set_parent(canvas, overlay.unwrap_or_else(usual));
        }

        // A card that goes from inside one stack to inside another travels inside its neighbours.
        let shows_in_flight = motion.crossing.get() && !paint.was_buried.get();
        let hidden = self.depth() == Depth::Buried && overlay.is_none() && !shows_in_flight;
        if paint.hidden.replace(hidden) != hidden {
            server().canvas_item_set_visible(canvas, !hidden && self.node.is_visible_in_tree());
            if !hidden {
                self.redraw();
            }
        }
        if hidden {
            self.borrow_material(false);
            return;
        }
        let waits = motion.delay.get() > 0.0;
        self.set_z_boost(i8::from(motion.crossing.get()) * if waits { 1 } else { 2 });

        if let Some((assets, material)) = self.borrow_material(lift.height > 0.0) {
            // Child nodes do not pass through the shader, so with them the transform tilts.
            let by_shader = if self.has_children() {
                Vec2::ZERO
            } else {
                std::mem::take(&mut tilt)
            };
            assets.set_uniforms(material, by_shader, self.size(), lift.height);
        }

        let squash = self.face().map_or(1.0, |face| face.squash());
        let plain = overlay.is_none()
            && tilt == Vec2::ZERO
            && squash == 1.0
            && lift.rise + lift.growth == 0.0;
        if plain {
            if paint.transformed.take() {
                // Drawing sends the control's own transform again.
                self.redraw();
            }
            return;
        }
        paint.transformed.set(true);
        let pose = if self.is_travelling() {
            motion.pose.get()
        } else {
            self.read_pose()
        };
        let mut placed = pose.to_affine() * self.rise();
        if overlay.is_some() {
            placed = self.enlarge(self.parent_to_viewport() * placed, lift.zoom);
        }
        let shape = shear(tilt, self.size().y) * Affine2::from_scale(Vec2::new(squash, 1.0));
        let from_corner = Affine2::from_translation(self.size() / -2.0);
        server().canvas_item_set_transform(canvas, transform(placed * shape * from_corner));
    }

    /// How far it is raised and grown, about its centre.
    fn rise(&self) -> Affine2 {
        let lift = self.motion.lift.get();
        let growth = 1.0 + (self.hover_scale.get() - 1.0) * lift.growth;
        let rise = Vec2::NEG_Y * self.hover_lift.get() * lift.rise;
        Affine2::from_scale_angle_translation(Vec2::splat(growth), 0.0, rise)
    }

    /// While it is lifted: from the node's own space to where it has risen, and to where it is
    /// drawn, which is further in the enlarged view.
    pub(super) fn lifts(&self) -> Option<(Affine2, Affine2)> {
        let lift = self.motion.lift.get();
        if lift.rise + lift.growth + lift.zoom == 0.0 || self.animator().is_none() {
            return None;
        }
        let resting = self.to_viewport();
        let drawn = inverse(resting)? * self.enlarge(resting * self.rise(), lift.zoom);
        let centre = Affine2::from_translation(self.size() / 2.0);
        let from_corner = |lift: Affine2| centre * lift * centre.inverse();
        Some((from_corner(self.rise()), from_corner(drawn))).filter(|_| drawn.is_finite())
    }

    /// Moves a transform by `zoom` towards the enlarged view: upright, clear of a finger, and
    /// inside the viewport.
    fn enlarge(&self, placed: Affine2, zoom: f32) -> Affine2 {
        if zoom == 0.0 {
            return placed;
        }
        let mut pose = Pose::from_affine(placed);
        let view = vec2(self.node.get_viewport_rect().size);
        let scale = (pose.scale.y * self.zoom_scale.get()).min((view / self.size()).min_element());
        let half = self.size() * scale / 2.0;
        let above = if self.state() == State::HOLDING {
            half.y
        } else {
            0.0
        };
        let centre = (pose.centre - Vec2::Y * above).min(view - half).max(half);
        pose.approach(
            Pose {
                centre,
                rotation: 0.0,
                scale: Vec2::splat(scale),
            },
            zoom,
        );
        pose.to_affine()
    }

    /// How much higher it is drawn than its `z_index` says.
    pub fn z_boost(&self) -> i32 {
        self.paint.z_boost.get().into()
    }

    fn set_z_boost(&self, boost: i8) {
        if self.paint.z_boost.replace(boost) != boost {
            let z = (self.node.get_z_index() + i32::from(boost))
                .min(RenderingServer::CANVAS_ITEM_Z_MAX);
            RenderingServer::singleton().canvas_item_set_z_index(self.canvas, z);
        }
    }

    fn resting_material(&self, assets: &Assets) -> Rid {
        match self.face().and_then(|face| face.own_texture()) {
            Some(_) => assets.textured,
            None => assets.rounded,
        }
    }

    /// Has a material of its own while `wanted`, if one is to be had.
    fn borrow_material(&self, wanted: bool) -> Option<(std::rc::Rc<Assets>, Rid)> {
        let had = self.paint.lent.get();
        if had.is_none() && !(wanted && self.face().is_some()) {
            return None;
        }
        let assets = Assets::get()?;
        let material = had.or_else(|| assets.lend())?;
        let uses_ours = self.node.get_material().is_none();
        let lent = (wanted && uses_ours).then_some(material);
        if lent.is_none() {
            assets.take_back(material);
        }
        if self.paint.lent.replace(lent) != lent && uses_ours {
            let material = lent.unwrap_or(self.resting_material(&assets));
            RenderingServer::singleton().canvas_item_set_material(self.canvas, material);
        }
        Some((assets, lent?))
    }

    /// The node is leaving the tree, which resets its parent and visibility in the server.
    pub(super) fn forget_presentation(&self) {
        self.paint.on_overlay.set(false);
        self.paint.hidden.set(false);
        self.borrow_material(false);
        self.set_z_boost(0);
        self.lower_hit_area();
    }
}
