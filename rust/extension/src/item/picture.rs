//! The part of a texture that a card draws.

use godot::classes::{AtlasTexture, Texture2D};
use godot::prelude::*;

/// A part of a texture, in its pixels.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub texture: Rid,
    pub texture_width: f32,
    pub region: Rect2,
    /// It has the built-in deck's outline, so its shadow needs no look at its alpha.
    pub rounded: bool,
}

impl Picture {
    pub fn whole(texture: &Gd<Texture2D>) -> Self {
        let size = texture.get_size();
        let region = Rect2::new(Vector2::ZERO, size);
        let mut picture = Self {
            texture: texture.get_rid(),
            texture_width: size.x,
            region,
            rounded: false,
        };
        if let Ok(part) = texture.clone().try_cast::<AtlasTexture>()
            && let Some(atlas) = part.get_atlas()
            && part.get_region().has_area()
        {
            let outer = Self::whole(&atlas);
            picture.texture_width = outer.texture_width;
            picture.region = part.get_region();
            picture.region.position += outer.region.position;
        }
        picture
    }

    /// A card of an atlas laid out like the built-in deck.
    pub fn cell(self, cell: u8) -> Self {
        let unit = self.region.size / Vector2::new(3840.0, 3168.0);
        let corner = Vector2::new(
            f32::from(cell % 10) * 384.0 + 12.0,
            f32::from(cell / 10) * 528.0 + 12.0,
        );
        let region = Rect2::new(
            self.region.position + corner * unit,
            Vector2::new(360.0, 504.0) * unit,
        );
        Self {
            region,
            rounded: true,
            ..self
        }
    }
}
