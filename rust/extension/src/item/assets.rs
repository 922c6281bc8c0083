//! The built-in deck and the materials that all items share.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use glam::Vec2;
use godot::classes::{
    Image, ImageTexture, RenderingServer, ResourceLoader, Shader, ShaderMaterial, StyleBoxFlat,
    Texture2D,
};
use godot::prelude::*;

use super::picture::Picture;
use crate::class::Shared;
use crate::geometry::vector2;
use crate::{names, script};

const DECK: &str = "res://addons/baize/art/deck_pieces.svg";
const SHADER: &str = "res://addons/baize/shaders/shadow_tilt.gdshader";
const ERASER: &str =
    "shader_type canvas_item; render_mode blend_disabled; void fragment() { COLOR = vec4(0.0); }";
/// Each lent material costs a draw call. Further moving cards tilt by their transform.
const SPARE_MATERIALS: usize = 6;

/// Empty until a load has been tried.
type Cache<T> = Shared<Option<Option<T>>>;

pub(super) struct Assets {
    /// It is loaded by the first card that shows it.
    deck: Cache<(Picture, Gd<Texture2D>)>,
    /// For quads that read no texture, and have no picture to share a batch with.
    pub blank: Picture,
    pub shader: Gd<Shader>,
    /// For every card at rest with the built-in outline. A renderer may pay for a branch that it
    /// does not take, so this one has no blur taps at all.
    pub rounded: Rid,
    /// For every other card at rest, and then those to lend. The whole shader is compiled only
    /// once one of them is needed, so that the first card shows sooner.
    others: OnceCell<Vec<Gd<ShaderMaterial>>>,
    /// For those whose theme has a shadow.
    themed: RefCell<Vec<(Shadow, Gd<ShaderMaterial>)>>,
    spare: RefCell<Vec<Rid>>,
    eraser: OnceCell<Gd<ShaderMaterial>>,
    _owners: (Gd<Texture2D>, Gd<ShaderMaterial>),
}

/// A theme's shadow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shadow {
    style: InstanceId,
    color: Color,
    blur: f32,
    offset: Vector2,
}

impl Shadow {
    pub fn of(style: &Gd<StyleBoxFlat>) -> Self {
        Self {
            style: style.instance_id(),
            color: style.get_shadow_color(),
            blur: style.get_shadow_size() as f32,
            offset: style.get_shadow_offset(),
        }
    }

    /// With none, the material goes back to the shader's own.
    pub fn apply(shadow: Option<Self>, material: Rid) {
        let values = shadow.map_or_else(
            Default::default,
            |Self {
                 color,
                 blur,
                 offset,
                 ..
             }| {
                [
                    color.to_variant(),
                    blur.to_variant(),
                    offset.to_variant(),
                    0.0.to_variant(),
                ]
            },
        );
        let names = [
            "shadow_color",
            "shadow_blur",
            "shadow_offset",
            "shadow_max_distance",
        ];
        set_uniforms(material, names, values);
    }
}

fn set_uniforms(material: Rid, uniforms: [&'static str; 4], values: [Variant; 4]) {
    for (name, value) in uniforms.into_iter().zip(&values) {
        RenderingServer::singleton().material_set_param(material, &names::name(name), value);
    }
}

fn material(shader: &Gd<Shader>) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(shader);
    material
}

fn compile(code: &str) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    shader
}

thread_local! {
    static ASSETS: Cache<Rc<Assets>> = Shared::default();
}

/// macOS starts a library again without having unloaded it, so [`release`] may have run.
pub fn allow() {
    ASSETS.with(|assets| assets.set(None));
}

/// Nothing is loaded after this, as the engine may be shutting down.
pub(super) fn release() {
    ASSETS.with(|assets| assets.set(Some(None)));
}

/// Loads once. The editor may still be importing, so there a failure is not kept.
fn cached<T: Clone>(cache: &Cache<T>, load: impl Fn() -> Option<T>) -> Option<T> {
    cache.get().unwrap_or_else(|| {
        let loaded = load();
        if loaded.is_some() || !script::in_editor() {
            cache.set(Some(loaded.clone()));
        }
        loaded
    })
}

impl Assets {
    pub fn get() -> Option<Rc<Self>> {
        ASSETS.with(|cache| cached(cache, || Self::load().map(Rc::new)))
    }

    fn load() -> Option<Self> {
        let shader = find::<Shader>(SHADER)?;
        let lean = material(&compile(&format!(
            "#define ROUNDED_ONLY\n{}",
            shader.get_code()
        )));
        let pixel = Image::create_empty(1, 1, false, godot::classes::image::Format::RGBA8)?;
        let blank = ImageTexture::create_from_image(&pixel)?.upcast();
        Some(Self {
            deck: Shared::default(),
            blank: Picture::whole(&blank),
            shader,
            rounded: lean.get_rid(),
            others: OnceCell::new(),
            themed: RefCell::default(),
            spare: RefCell::default(),
            eraser: OnceCell::new(),
            _owners: (blank, lean),
        })
    }

    fn others(&self) -> &[Gd<ShaderMaterial>] {
        self.others.get_or_init(|| {
            let others = [&self.shader; SPARE_MATERIALS + 1].map(material);
            self.spare
                .replace(others[1..].iter().map(|it| it.get_rid()).collect());
            others.into()
        })
    }

    pub fn textured(&self) -> Rid {
        self.others()[0].get_rid()
    }

    pub fn deck(&self) -> Option<Picture> {
        let load = || {
            // It is imported without mipmaps, which would add 750 KB to every download.
            let mut image = find::<Texture2D>(DECK)?.get_image()?;
            image.generate_mipmaps();
            let texture = ImageTexture::create_from_image(&image)?.upcast();
            let rounded = true;
            Some((
                Picture {
                    rounded,
                    ..Picture::whole(&texture)
                },
                texture,
            ))
        };
        cached(&self.deck, load).map(|(picture, _)| picture)
    }

    /// The deck if it is in use, since most quads are then in its batch.
    pub fn likeliest(&self) -> Picture {
        (self.deck.get().flatten()).map_or(self.blank, |(picture, _)| picture)
    }

    /// It makes whatever it is drawn over transparent.
    pub fn eraser(&self) -> Rid {
        let eraser = self.eraser.get_or_init(|| material(&compile(ERASER)));
        eraser.get_rid()
    }

    pub fn with_shadow(&self, shadow: Shadow) -> Rid {
        let mut themed = self.themed.borrow_mut();
        let known = themed.iter().position(|it| it.0.style == shadow.style);
        let index = known.unwrap_or_else(|| {
            themed.retain(|it| it.0.style.lookup_validity());
            themed.push((shadow, material(&self.shader)));
            themed.len() - 1
        });
        let (applied, material) = &mut themed[index];
        if std::mem::replace(applied, shadow) != shadow || known.is_none() {
            Shadow::apply(Some(shadow), material.get_rid());
        }
        material.get_rid()
    }

    pub fn lend(&self) -> Option<Rid> {
        self.others();
        self.spare.borrow_mut().pop()
    }

    pub fn take_back(&self, material: Rid) {
        self.spare.borrow_mut().push(material);
    }
}

pub(super) fn set_motion(material: Rid, tilt: Vec2, size: Vec2, lift: f32) {
    let values = [
        tilt.x.to_variant(),
        tilt.y.to_variant(),
        vector2(size).to_variant(),
        lift.to_variant(),
    ];
    set_uniforms(material, ["tilt_x", "tilt_y", "card_size", "lift"], values);
}

fn find<T: Inherits<Resource>>(path: &str) -> Option<Gd<T>> {
    let found = ResourceLoader::singleton()
        .exists(path)
        .then(|| try_load(path).ok())
        .flatten();
    if found.is_none() && !script::in_editor() {
        godot_error!(
            "Cards cannot be drawn without {path}. Copy the whole addon folder there, and include it in exports."
        );
    }
    found
}
