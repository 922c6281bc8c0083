//! Finds each card's picture, without reading any pixels.

use std::cmp::Ordering;

use baize_skins::Deck;
use baize_table::deck::BACK;
use godot::classes::{DirAccess, ResourceLoader, Texture2D};
use godot::prelude::*;

use super::BaizeDeckSkin;

/// With the names of their files, sorted [`by_name`].
pub type Pictures = Vec<(GString, Option<Gd<Texture2D>>)>;

pub struct Sources {
    pub deck: Deck,
    /// By the deck's numbers: a texture, and the part of it.
    pub parts: Vec<(Gd<Texture2D>, Rect2)>,
}

/// `2` comes before `10`.
pub fn by_name(a: &GString, b: &GString) -> Ordering {
    let stems = a.get_basename().naturalnocasecmp_to(&b.get_basename());
    stems.then_with(|| a.casecmp_to(b))
}

/// A folder's pictures. One too many says that there are more.
pub fn list_folder(folder: &GString) -> Pictures {
    if folder.is_empty() || DirAccess::open(folder).is_none() {
        return Pictures::new();
    }
    let mut loader = ResourceLoader::singleton();
    // Unlike DirAccess, this lists an exported game's files under their original names.
    let mut files = loader.list_directory(folder).to_vec();
    // A resource file passes for any type, and may be the skin itself.
    files.retain(|file| {
        let path = folder.path_join(file);
        let exists = loader.exists_ex(&path);
        exists.type_hint("CompressedTexture2D").done()
            && !["tres", "res"].contains(&file.get_extension().to_string().as_str())
    });
    files.sort_by(by_name);
    let load = |file: &GString| Some((file.clone(), Some(try_load(&folder.path_join(file)).ok()?)));
    let files = files.iter().take(Deck::MOST_PICTURES + 1);
    files.filter_map(load).collect()
}

fn whole(texture: Gd<Texture2D>) -> (Gd<Texture2D>, Rect2) {
    let size = texture.get_size();
    (texture, Rect2::new(Vector2::ZERO, size))
}

impl Sources {
    pub fn read(this: &Gd<BaizeDeckSkin>, pictures: Pictures) -> Sources {
        let (sheet, back) = (this.bind().sheet.clone(), this.bind().back_picture.clone());
        let mut sources = match sheet {
            Some(sheet) => Self::of_sheet(whole(sheet), this),
            None => Self::of_folder(pictures, this),
        };
        if let Some(back) = back {
            sources.deck.set_picture(BACK, sources.parts.len());
            sources.parts.push(whole(back));
        }
        sources
    }

    fn of_folder(pictures: Pictures, this: &Gd<BaizeDeckSkin>) -> Sources {
        let loaded = |(file, texture): (GString, Option<_>)| Some((file.to_string(), texture?));
        let (files, textures): (Vec<_>, Vec<_>) = pictures.into_iter().filter_map(loaded).unzip();
        let parts = textures.into_iter().map(whole).collect();
        let skin = this.bind();
        let (folder, most) = (&skin.picture_folder, Deck::MOST_PICTURES);
        let deck = match files.len() {
            0 if folder.is_empty() => Deck::refused("Set a Picture Folder or a Sheet.".to_owned()),
            0 => Deck::refused(format!("There are no imported pictures in {folder}.")),
            count if count > most => Deck::refused(format!("{folder} has over {most} pictures.")),
            _ => {
                let (pattern, order) = (skin.name_pattern.to_string(), skin.card_order.to_string());
                Deck::of_files(&files, &pattern, &order)
            }
        };
        Sources { deck, parts }
    }

    fn of_sheet((sheet, area): (Gd<Texture2D>, Rect2), this: &Gd<BaizeDeckSkin>) -> Sources {
        let skin = this.bind();
        let [columns, rows] = [skin.sheet_columns, skin.sheet_rows].map(|it| it.clamp(0, 1 << 14));
        let (margin, gap) = (skin.sheet_margin.abs(), skin.sheet_spacing.abs());
        let pitch = (area.size - margin * 2.0 + gap) / Vector2::new(columns as f32, rows as f32);
        let (size, order) = (pitch - gap, skin.card_order.to_string());
        let deck = match size.x >= 1.0 && size.y >= 1.0 {
            true => Deck::of_sheet(
                columns as usize,
                rows as usize,
                skin.order_runs_down,
                &order,
            ),
            false => Deck::refused("The sheet's margin and spacing leave no cards.".to_owned()),
        };
        let used = deck.cards().map(|it| it.1 as i64 + 1).max().unwrap_or(0);
        let part = |cell: i64| {
            let place = Vector2::new((cell % columns) as f32, (cell / columns) as f32);
            (sheet.clone(), Rect2::new(margin + place * pitch, size))
        };
        let parts = (0..used).map(part).collect();
        Sources { deck, parts }
    }

    /// That of its first card, which the others are fitted to.
    pub fn picture_size(&self) -> Option<Vector2> {
        let size = self.parts[self.deck.cards().next()?.1].1.size;
        Some(size).filter(|size| size.x >= 1.0 && size.y >= 1.0)
    }
}
