//! Draws an item, and shows what is no part of its transform: lift, tilt, flip and the overlay.

use std::cell::Cell;

use baize_table::{Depth, shear};
use glam::{Affine2, Vec2};
use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::assets::{self, Assets, Shadow};
use super::baking::Shown;
use super::marks::Marks;
use super::picture::Quad;
use super::{DEFAULT_SIZE, ItemRef, State};
use crate::geometry::{transform, vector2};

/// The place among its siblings of an item that has come to the front.
pub const FRONT: i32 = 1 << 24;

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
    /// Its theme's shadow, as of the last draw.
    pub shadow: Cell<Option<Shadow>>,
    pub marks: Marks,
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
            self.unbake();
            return RenderingServer::singleton().canvas_item_set_visible(self.canvas, false);
        }

        if !self.is_travelling() && !self.node.get_transform().is_finite() {
            self.recover();
        }
        self.choose_filter();

        let (glows, ringed) = self.draw_themed_marks();
        if self.face().is_none() && !glows && !ringed {
            return;
        }
        let Some(assets) = Assets::get() else { return };
        let casts =
            self.face().is_some() && self.depth() == Depth::Open && self.motion.delay.get() <= 0.0;
        let casts = casts && self.read_shadow();
        let shaded = match self.node.get_material().map(Gd::try_cast::<ShaderMaterial>) {
            None => {
                self.use_material(&assets);
                true
            }
            // A copy of the shader knows the roles of the quads as well.
            Some(own) => (own.ok().and_then(|own| own.get_shader())).is_some_and(|shader| {
                shader == assets.shader || shader.get_code().contains("ROUNDED_SHADOW")
            }),
        };

        let (canvas, rect) = (self.canvas, Rect2::new(Vector2::ZERO, vector2(self.size())));
        let art = self.face().and_then(|face| face.art());
        let (shown, opacity) = self.bake(art, &assets);
        let outline = match shown {
            Shown::OnPage {
                outline: Some(picture),
                ..
            } => Some(picture),
            _ => art.and_then(|art| art.picture(&assets)),
        };
        let any = outline.unwrap_or_else(|| assets.likeliest());
        let quad = |wanted: bool, kind: Quad, color: Color| {
            if shaded && wanted {
                any.draw(canvas, rect, kind, color.with_alpha(color.a * opacity));
            }
        };
        match outline.is_none_or(|picture| picture.rounded) {
            true => quad(casts, Quad::RoundedShadow, Color::WHITE),
            false => quad(casts, Quad::TextureShadow, Color::WHITE),
        }
        match (shown, art) {
            (Shown::OnPage { picture, to, .. }, _) => {
                picture.draw(canvas, to, Quad::Page, Color::WHITE);
            }
            (Shown::Live, Some(art)) => art.draw(canvas, rect.size, &assets),
            _ => {}
        }
        quad(glows, Quad::Glow, self.highlight_color.get());
        quad(ringed, Quad::Ring, Color::WHITE);
    }

    pub(super) fn present_order(&self) {
        if self.is_alive() && self.node.is_inside_tree() {
            let index = match self.is_in_front() {
                true => FRONT,
                false => self.node.get_index_ex().include_internal(true).done(),
            };
            RenderingServer::singleton().canvas_item_set_draw_index(self.canvas, index);
        }
    }

    /// Tells the rendering server how the item looks this frame.
    pub(super) fn present(&self) {
        let (motion, paint) = (&self.motion, &self.paint);
        let (lift, mut tilt) = (self.emphasis.lift.get(), motion.tilt.get());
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

        if let Some(material) = self.borrow_material(lift.height > 0.0) {
            // Child nodes do not pass through the shader, so with them the transform tilts.
            let by_shader = if self.has_children() || self.has_layers() {
                Vec2::ZERO
            } else {
                std::mem::take(&mut tilt)
            };
            // A small card is not lifted as far from its shadow.
            let height = lift.height * (self.size().y / DEFAULT_SIZE.y * 2.0).min(1.0).powi(2);
            assets::set_motion(material, by_shader, self.size(), height);
        }

        let squash = self.face().map_or(1.0, |face| face.squash());
        let plain = overlay.is_none() && tilt == Vec2::ZERO && squash == 1.0 && !lift.moves_it();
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
        let mut placed = self.risen(pose).to_affine();
        if overlay.is_some() {
            placed = self.enlarge(self.parent_to_viewport() * placed, lift.zoom);
        }
        let shape = shear(tilt, self.size().y) * Affine2::from_scale(Vec2::new(squash, 1.0));
        let from_corner = Affine2::from_translation(self.size() / -2.0);
        server().canvas_item_set_transform(canvas, transform(placed * shape * from_corner));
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

    /// The server is told and not the node, so that the material is never saved with a scene.
    fn use_material(&self, assets: &Assets) {
        let (shadow, has_texture) = (self.paint.shadow.get(), || {
            self.face().is_some_and(|face| face.has_own_outline())
        });
        let material = match (self.paint.lent.get(), shadow) {
            (Some(lent), _) => {
                Shadow::apply(shadow, lent);
                lent
            }
            (None, Some(shadow)) => assets.with_shadow(shadow),
            (None, None) if has_texture() => assets.textured(),
            (None, None) => assets.rounded,
        };
        RenderingServer::singleton().canvas_item_set_material(self.canvas, material);
    }

    /// Has a material of its own while `wanted`, if one is to be had.
    fn borrow_material(&self, wanted: bool) -> Option<Rid> {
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
            self.use_material(&assets);
        }
        lent
    }

    /// The node is leaving the tree, which resets its parent and visibility in the server.
    pub(super) fn forget_presentation(&self) {
        self.paint.on_overlay.set(false);
        self.paint.hidden.set(false);
        self.borrow_material(false);
        self.set_z_boost(0);
        self.lower_hit_area();
        self.unbake();
    }
}
