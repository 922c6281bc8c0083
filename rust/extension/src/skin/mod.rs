//! `BaizeDeckSkin`: a deck's own art, from a folder of pictures or from one sheet.

mod class;
mod packing;
mod sources;

use godot::classes::Texture2D;
use godot::prelude::*;

pub use self::class::BaizeDeckSkin;

/// Says what to do with a `deck_texture` that does not have the shape of the built-in atlas.
pub fn deck_texture_warning(texture: Option<Gd<Texture2D>>) -> Option<&'static str> {
    let size = texture?.get_size();
    let is_foreign = (size.x / size.y * 3168.0 / 3840.0 - 1.0).abs() > 0.02;
    is_foreign.then_some(
        "Deck Texture must be laid out like addons/baize/art/deck.svg, which is 3840 by 3168. For any other sheet, use a Deck Skin.",
    )
}
