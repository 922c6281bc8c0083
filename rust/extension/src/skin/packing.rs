//! Puts a deck's pictures on one texture, with mipmaps whatever their import settings.

use std::sync::Arc;

use baize_skins::Atlas;
use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

use super::sources::Sources;

pub struct Packed {
    pub sources: Arc<Sources>,
    texture: Option<Gd<Texture2D>>,
    regions: Vec<(u8, Rect2)>,
}

fn vector([x, y]: [u32; 2]) -> Vector2i {
    Vector2i::new(x as i32, y as i32)
}

/// A copy of a texture's pixels that can be cut and scaled.
fn pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut image = Image::new_gd();
    image.copy_from(&texture.get_image().filter(|it| !it.is_empty())?);
    image.clear_mipmaps();
    image.decompress();
    (!image.is_compressed()).then(|| image.convert(Format::RGBA8))?;
    Some(image)
}

fn resize(image: &mut Gd<Image>, size: Vector2i) {
    // Halving is quick, and loses nothing that the last step would keep.
    while image.get_width() >= 2 * size.x && image.get_height() >= 2 * size.y {
        image.shrink_x2();
    }
    if image.get_size() != size {
        let resize = image.resize_ex(size.x, size.y);
        resize.interpolation(Interpolation::CUBIC).done();
    }
}

impl Packed {
    pub fn new(sources: Arc<Sources>, side: u32) -> Packed {
        let mut regions = Vec::new();
        let texture = Self::pack(&sources, side, &mut regions);
        Packed {
            sources,
            texture,
            regions,
        }
    }

    fn pack(sources: &Sources, side: u32, regions: &mut Vec<(u8, Rect2)>) -> Option<Gd<Texture2D>> {
        let own = sources.picture_size()?.round();
        let count = sources.deck.cards().count() as u32;
        let atlas = Atlas::new(count, [own.x as u32, own.y as u32], side);
        let (whole, size) = (vector(atlas.size()), vector(atlas.picture));
        let mut page = Image::create_empty(whole.x, whole.y, false, Format::RGBA8)?;
        let mut last: Option<(&Gd<Texture2D>, Option<Gd<Image>>)> = None;
        for (index, (card, part)) in (0..).zip(sources.deck.cards()) {
            let (texture, part) = &sources.parts[part];
            let read = last.take().filter(|it| it.0 == texture);
            let (_, image) = last.insert(read.unwrap_or_else(|| (texture, pixels(texture))));
            let picture = image.as_ref().and_then(|image| {
                let zoom = image.get_size().to_vector2() / texture.get_size();
                let [corner, size] = [part.position, part.size].map(|it| (it * zoom).round());
                let part = Rect2i::new(corner.to_vector2i(), size.to_vector2i());
                part.has_area().then(|| image.get_region(part))?
            });
            let Some(mut picture) = picture else { continue };
            resize(&mut picture, size);
            // The clear rim has the colour of the card's edge, or that would darken as it shrinks.
            let (corner, edge) = (
                vector(atlas.corner(index)),
                picture.get_pixel(size.x / 2, 0),
            );
            let region = Rect2i::new(corner, size);
            page.fill_rect(region.grow(Atlas::RIM as i32), edge.with_alpha(0.0));
            page.blit_rect(&picture, Rect2i::new(Vector2i::ZERO, size), corner);
            regions.push((card, region.to_rect2()));
        }
        page.generate_mipmaps();
        Some(ImageTexture::create_from_image(&page)?.upcast())
    }

    pub fn picture(&self, card: u8) -> Option<(Gd<Texture2D>, Rect2)> {
        let (_, region) = self.regions.iter().find(|it| it.0 == card)?;
        Some((self.texture.clone()?, *region))
    }
}
