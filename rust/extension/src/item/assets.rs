//! The atlas and the materials that all items share.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::{RenderingServer, ResourceLoader, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;

use super::picture::Picture;
use crate::class::Shared;
use crate::geometry::vector2;
use crate::script;

const DECK: &str = "res://addons/baize/art/deck.svg";
const SHADER: &str = "res://addons/baize/shaders/shadow_tilt.gdshader";
/// Each lent material costs a draw call. Further moving cards tilt by their transform.
const SPARE_MATERIALS: usize = 6;

pub(super) struct Assets {
    pub deck: Picture,
    pub shader: Gd<Shader>,
    /// For every card at rest with the built-in outline. A renderer may pay for a branch that it
    /// does not take, so this one has no blur taps at all.
    pub rounded: Rid,
    /// For every other card at rest.
    pub textured: Rid,
    spare: RefCell<Vec<Rid>>,
    uniforms: [StringName; 4],
    _owners: (Gd<Texture2D>, Vec<Gd<ShaderMaterial>>),
}

thread_local! {
    static ASSETS: Shared<Option<Option<Rc<Assets>>>> = Shared::default();
}

/// Lets go of the resources before the engine shuts down.
pub fn release_assets() {
    ASSETS.with(|assets| assets.set(Some(None)));
}

impl Assets {
    pub fn get() -> Option<Rc<Self>> {
        ASSETS.with(Shared::get).unwrap_or_else(|| {
            let assets = Self::load().map(Rc::new);
            // The editor may still be importing them, so it asks again.
            if assets.is_some() || !script::in_editor() {
                ASSETS.with(|cache| cache.set(Some(assets.clone())));
            }
            assets
        })
    }

    fn load() -> Option<Self> {
        let (deck, shader) = (find::<Texture2D>(DECK)?, find::<Shader>(SHADER)?);
        let mut lean = Shader::new_gd();
        lean.set_code(&format!("#define ROUNDED_ONLY\n{}", shader.get_code()));
        let shaders = std::iter::once(&lean).chain([&shader; SPARE_MATERIALS + 1]);
        let make = |shader: &Gd<Shader>| {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(shader);
            material
        };
        let owners: Vec<_> = shaders.map(make).collect();
        Some(Self {
            deck: Picture::whole(&deck),
            shader,
            rounded: owners[0].get_rid(),
            textured: owners[1].get_rid(),
            spare: RefCell::new(
                owners[2..]
                    .iter()
                    .map(|material| material.get_rid())
                    .collect(),
            ),
            uniforms: ["tilt_x", "tilt_y", "card_size", "lift"].map(StringName::from),
            _owners: (deck, owners),
        })
    }

    pub fn lend(&self) -> Option<Rid> {
        self.spare.borrow_mut().pop()
    }

    pub fn take_back(&self, material: Rid) {
        self.spare.borrow_mut().push(material);
    }

    pub fn set_uniforms(&self, material: Rid, tilt: Vec2, size: Vec2, lift: f32) {
        let values = [
            tilt.x.to_variant(),
            tilt.y.to_variant(),
            vector2(size).to_variant(),
            lift.to_variant(),
        ];
        for (name, value) in self.uniforms.iter().zip(&values) {
            RenderingServer::singleton().material_set_param(material, name, value);
        }
    }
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
