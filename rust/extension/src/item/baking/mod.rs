//! Draws a card's face beforehand, as one picture.
//!
//! The face's nodes stay where they are, and only their canvas items move to a page. Faces at rest
//! share pages, and so a draw call; one that changes is drawn live until it rests again. A face
//! with a material has a page of its own, which is drawn again whenever it changes.

mod framing;
mod page;
mod rounds;
mod watch;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use godot::classes::{Control, DisplayServer, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use self::page::PageCell;
use self::rounds::Duty;
pub(super) use self::rounds::release_all;
use self::watch::Watch;
use super::assets::Assets;
use super::picture::{Art, Picture};
use super::{Face, FaceCaching, ItemRef};
use crate::canvas::Layer;
use crate::class::Shared;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::{names, script};

/// A face goes on a shared page once it has not changed for so many frames.
const QUIET_FRAMES: u8 = 3;

/// How a card's face is drawn.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Live,
    OnPage {
        picture: Picture,
        to: Rect2,
        /// What casts the shadow, if that is on the page too.
        outline: Option<Picture>,
    },
    /// It is on a layer of its own, with its material.
    Shaded,
}

/// What a picture is made of.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    art: Option<Art>,
    scene: Option<InstanceId>,
    size: Vector2,
    is_shaded: bool,
    is_pixelated: bool,
}

impl Subject {
    /// Its texture, if that is all that there is to it.
    fn lone_picture(&self) -> Option<Picture> {
        match (self.art, self.scene, self.is_shaded) {
            (Some(Art::Picture(picture)), None, false) => Some(picture),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Baked {
    cell: Rc<PageCell>,
    bounds: Rect2,
    /// How large the card was on the screen.
    scale: f32,
}

#[derive(Default)]
pub(super) struct Baking {
    subject: Cell<Option<Subject>>,
    baked: Shared<Option<Baked>>,
    watch: RefCell<Option<Watch>>,
    /// Frames since the face last changed.
    quiet: Cell<u8>,
    /// A signal has come since the watch was set, so the face may have other nodes.
    is_stale: Cell<bool>,
    duty: Cell<Duty>,
    /// It is a picture that was left off the pages, as one of too few.
    lacks_company: Cell<bool>,
    layer: RefCell<Option<Layer>>,
    opacity: Cell<f32>,
}

/// A material that has a `dissolve` takes the shadow and the glow with it.
fn opacity(material: &Gd<Material>) -> f32 {
    let shaded = material.clone().try_cast::<ShaderMaterial>().ok();
    let gone = shaded.and_then(|it| {
        let value = it.get_shader_parameter(&names::name("dissolve"));
        value
            .try_to_relaxed::<f32>()
            .ok()
            .filter(|it| it.is_finite())
    });
    (1.0 - 2.0 * gone.unwrap_or(0.0)).clamp(0.0, 1.0)
}

fn has_screen() -> bool {
    static HAS: LazyLock<bool> =
        LazyLock::new(|| DisplayServer::singleton().get_name() != "headless");
    *HAS
}

impl ItemRef {
    fn baking(&self) -> &Baking {
        self.baking.get_or_init(Box::default)
    }

    /// A page would take that tint, which a live scene does not.
    fn tints_itself(&self) -> bool {
        self.node.get_self_modulate() != Color::WHITE
    }

    fn subject(&self, face: &Face, art: Option<Art>) -> Option<Subject> {
        let (scene, texture) = (face.instance(), face.face_texture.get());
        let is_shaded = face.face_material.get().is_some();
        let is_worth_a_page = || match (face.face_caching.get(), &scene, &texture) {
            (FaceCaching::OFF, ..) | (_, None, None) => false,
            (_, None, Some(texture)) => {
                let plain = [
                    "CompressedTexture2D",
                    "ImageTexture",
                    "PortableCompressedTexture2D",
                ];
                plain.into_iter().any(|class| texture.is_class(class))
            }
            _ if self.tints_itself() => false,
            (FaceCaching::ON, ..) => true,
            (_, Some(scene), _) => {
                let ours = [class_name!("DualCardFace"), "BaizeCardFace"];
                ours.into_iter().any(|class| scene.is_class(class)) && scene.get_script().is_none()
            }
        };
        let is_wanted = is_shaded
            || (is_worth_a_page() && self.node.get_material().is_none() && !script::in_editor());
        let has_area = self.size().min_element() >= 1.0;
        (is_wanted && face.shows_face() && has_area && has_screen()).then(|| Subject {
            art,
            scene: scene.map(|scene| scene.instance_id()),
            size: vector2(self.size()),
            is_shaded,
            is_pixelated: self.is_pixelated(),
        })
    }

    /// Its part of a draw. Gives how the face is to be drawn, and how much of the card is there.
    pub(super) fn bake(&self, art: Option<Art>, assets: &Assets) -> (Shown, f32) {
        let subject = self.face().and_then(|face| self.subject(face, art));
        if self.baking.get().and_then(|it| it.subject.get()) != subject {
            self.unbake();
        }
        let Some(subject) = subject else {
            return (Shown::Live, 1.0);
        };
        let baking = self.baking();
        if baking.subject.replace(Some(subject)).is_none() {
            rounds::assign(self, Duty::EachFrame);
        }
        if let Some(material) = self.face().and_then(|face| face.face_material.get()) {
            self.shade(subject, &material, assets);
            return (Shown::Shaded, baking.opacity.get());
        }
        let shown = baking.baked.get().map_or(Shown::Live, |baked| {
            let (picture, rounded) = (baked.cell.picture(), art.is_none());
            let is_outline = rounded || subject.scene.is_none();
            Shown::OnPage {
                picture,
                to: baked.bounds,
                outline: is_outline.then_some(Picture { rounded, ..picture }),
            }
        });
        (shown, 1.0)
    }

    fn shade(&self, subject: Subject, material: &Gd<Material>, assets: &Assets) {
        let baking = self.baking();
        if !self.is_baked_to_scale() || self.has_outgrown_page(subject) {
            self.watch_face();
            self.put_on_page(subject, assets);
        }
        let Some(Baked { cell, bounds, .. }) = baking.baked.get() else {
            return;
        };
        let mut layer = baking.layer.borrow_mut();
        let layer = layer.get_or_insert_with(|| Layer::new(self.canvas, -3));
        let mut server = RenderingServer::singleton();
        self.filter_like_itself(layer);
        server.canvas_item_clear(layer.rid());
        server.canvas_item_set_material(layer.rid(), material.get_rid());
        server.canvas_item_add_texture_rect(layer.rid(), bounds, cell.picture().texture);
        baking.opacity.set(opacity(material));
    }

    fn set_baked(&self, baked: Option<Baked>) {
        let baking = self.baking();
        let old = baking.baked.replace(baked.clone());
        let scene = baking.subject.get().and_then(|it| it.scene);
        if (old.is_some() || baked.is_some())
            && let Some(Ok(scene)) = scene.map(Gd::<Control>::try_from_instance_id)
            && scene.is_inside_tree()
            && scene
                .get_parent()
                .is_some_and(|it| it.instance_id() == self.id())
        {
            self.rehang(&scene);
        }
    }

    /// The canvas item that one of its children is drawn in.
    pub(super) fn canvas_for(&self, child: &Gd<Control>) -> Rid {
        let baked = self.baking.get().and_then(|baking| {
            let is_face = baking.subject.get()?.scene == Some(child.instance_id());
            baking.baked.get().filter(|_| is_face)
        });
        baked.map_or(self.canvas, |baked| baked.cell.content().rid())
    }

    /// Has the face drawn live, until its next draw asks otherwise.
    pub(super) fn unbake(&self) {
        if let Some(baking) = self.baking.get().filter(|it| it.subject.get().is_some()) {
            self.set_baked(None);
            baking.subject.set(None);
            baking.quiet.set(0);
            drop((baking.watch.take(), baking.layer.take()));
            rounds::assign(self, Duty::None);
        }
    }

    fn watch_face(&self) {
        let (id, Some(face)) = (self.id(), self.face()) else {
            return;
        };
        let on_change = Callable::from_fn("face_changed", move |_| {
            if let Some(item) = ItemRef::by_id(id) {
                item.baking().is_stale.set(true);
                item.face_changed();
            }
        });
        let watch = Watch::new(face.instance(), face.face_texture.get(), on_change);
        drop(self.baking().watch.replace(Some(watch)));
    }

    fn face_changed(&self) {
        let baking = self.baking();
        let Some(subject) = baking.subject.get() else {
            return;
        };
        baking.quiet.set(0);
        match baking.baked.get() {
            Some(baked) if subject.is_shaded => baked.cell.refresh(),
            Some(_) => {
                self.set_baked(None);
                self.redraw();
            }
            None => {}
        }
        rounds::assign(self, Duty::EachFrame);
    }

    /// Looks for what no signal tells of. Says whether the face is ready for a shared page.
    fn look_at_face(&self) -> bool {
        let baking = self.baking();
        let Some(subject) = baking.subject.get() else {
            return false;
        };
        if !self.node.is_visible_in_tree() {
            self.unbake();
            return false;
        }
        let watched = baking
            .watch
            .borrow()
            .as_ref()
            .map(|it| (it.differs(), it.is_restless));
        let (differs, is_restless) = watched.unwrap_or((true, false));
        let is_stale = differs || baking.is_stale.take();
        let is_baked = baking.baked.get().is_some();
        let is_out_of_scale = is_baked && !self.is_baked_to_scale();
        if let Some(material) = self.face().and_then(|face| face.face_material.get()) {
            if is_out_of_scale || opacity(&material) != baking.opacity.get() {
                self.redraw();
            }
            if is_stale || is_restless {
                self.face_changed();
            }
        } else if subject.scene.is_some() && self.tints_itself() {
            self.unbake();
            self.redraw();
            return false;
        } else if differs || is_out_of_scale || self.is_too_busy_for_a_page() {
            self.face_changed();
        }
        if is_stale {
            self.watch_face();
            if subject.is_shaded && self.has_outgrown_page(subject) {
                self.redraw();
            }
        }
        baking.quiet.update(|quiet| quiet.saturating_add(1));
        let is_ready = !subject.is_shaded && !is_baked && baking.quiet.get() > QUIET_FRAMES;
        if is_ready && is_restless {
            rounds::assign(self, Duty::UntilChanged);
        }
        is_ready && !is_restless
    }

    /// One that is dealt or moved keeps its page, but gets none until it has come to rest.
    fn is_too_busy_for_a_page(&self) -> bool {
        let is_baked = self.baking().baked.get().is_some();
        self.has_attention() || (!is_baked && self.is_crossing())
    }

    /// An enlarged card must not wait for its turn to be looked at.
    pub(super) fn check_face_soon(&self) {
        if self
            .baking
            .get()
            .is_some_and(|it| it.duty.get() == Duty::InTurn)
            && self.has_attention()
        {
            self.face_changed();
        }
    }
}
