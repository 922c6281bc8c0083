//! What a card draws, as quads for its shader.

use baize_table::deck::{self, Area};
use godot::builtin::ColorChannelOrder;
use godot::classes::{AtlasTexture, RenderingServer, Texture2D};
use godot::prelude::*;

use super::assets::Assets;
use crate::geometry::vector2;
use crate::skin::BaizeDeckSkin;

/// What the shader makes of a quad; the numbers are those in `shadow_tilt.gdshader`.
#[derive(Clone, Copy)]
pub(super) enum Quad {
    Face = 0,
    TextureShadow = 1,
    RoundedShadow = 2,
    Glow = 3,
    Ring = 4,
    Page = 5,
}

/// One side of a card, but for its scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Art {
    Picture(Picture),
    /// A card of the built-in deck, by its number.
    BuiltIn(u8),
    /// One of its suit markers, whose sign keeps its shape on a card of any other.
    Marker(u8),
}

impl Art {
    /// What the skin lacks comes from the built-in deck.
    pub fn of_skin(skin: &Gd<BaizeDeckSkin>, card: u8) -> Self {
        match BaizeDeckSkin::picture(skin, card) {
            Some((texture, region)) => Self::Picture(Picture {
                region,
                ..Picture::whole(&texture)
            }),
            None if (deck::SUIT_SIGNS..deck::JOKERS).contains(&card) => Self::Marker(card),
            None => Self::BuiltIn(card),
        }
    }

    /// A picture in the same texture, for the quads that are to be in the same batch.
    pub fn picture(self, assets: &Assets) -> Option<Picture> {
        match self {
            Self::Picture(picture) => Some(picture),
            Self::BuiltIn(_) | Self::Marker(_) => assets.deck(),
        }
    }

    pub fn draw(self, canvas: Rid, size: Vector2, assets: &Assets) {
        let Some(picture) = self.picture(assets) else {
            return;
        };
        let (Self::BuiltIn(card) | Self::Marker(card)) = self else {
            return picture.draw(
                canvas,
                Rect2::new(Vector2::ZERO, size),
                Quad::Face,
                Color::WHITE,
            );
        };
        let scaled = |Area(corner, size): Area, by: Vector2| {
            Rect2::new(vector2(corner) * by, vector2(size) * by)
        };
        // An export may have imported the sheet smaller.
        let unit = picture.region.size / deck::SHEET;
        let (pieces, stretch) = (deck::pieces(card), size / vector2(deck::CARD));
        for (number, piece) in (1..).zip(&pieces) {
            let mut to = scaled(piece.to, stretch);
            if matches!(self, Self::Marker(_)) && number == pieces.len() {
                let sign = vector2(piece.to.1) * stretch.x.min(stretch.y);
                to = Rect2::new(to.center() - sign / 2.0, sign);
            }
            if piece.is_upside_down {
                to.size = -to.size;
            }
            let ink = Color::from_u32_rgba(piece.ink << 8 | 0xff, ColorChannelOrder::RGBA);
            let region = scaled(piece.from, unit);
            Picture { region, ..picture }.draw(canvas, to, Quad::Face, ink);
        }
    }
}

/// A part of a texture, in its pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Picture {
    pub texture: Rid,
    pub texture_width: f32,
    pub region: Rect2,
    /// It has the built-in deck's outline, so its shadow needs no look at its alpha.
    pub rounded: bool,
}

impl Picture {
    pub fn draw(&self, canvas: Rid, to: Rect2, kind: Quad, color: Color) {
        let mut region = self.region;
        region.position.x += 2.0 * f32::from(kind as u8) * self.texture_width;
        let mut server = RenderingServer::singleton();
        let quad = server.canvas_item_add_texture_rect_region_ex(canvas, to, self.texture, region);
        quad.modulate(color).clip_uv(false).done();
    }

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

    /// A card of an atlas laid out like `deck.svg`.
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
