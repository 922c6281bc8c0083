//! A card that is given another deck's art.

use std::cell::Cell;

use godot::prelude::*;

use super::{DEFAULT_SIZE, ItemRef};
use crate::geometry::vector2;
use crate::script;
use crate::skin::{BaizeDeckSkin, deck_texture_warning};

/// The skin that a card follows, and the size that it had then.
pub(super) type Worn = Option<(Gd<BaizeDeckSkin>, Vector2)>;

impl ItemRef {
    pub(super) fn update_deck_skin(&self) {
        let Some(face) = self.face() else { return };
        let new = face.deck_skin.get().map(|skin| {
            let size = BaizeDeckSkin::get_fitted_card_size(skin.clone());
            (skin, size)
        });
        if !self.is_alive() {
            return;
        }
        let (old, mut node) = (face.worn.replace(new.clone()), self.node());
        let [was, is] = [&old, &new].map(|it| it.as_ref().map(|worn| worn.0.clone()));
        if was != is {
            // A method and not a closure, so that the connection survives a reload of the library.
            let put_on = |skin: &Gd<BaizeDeckSkin>| {
                node.callable("set_deck_skin").bind(&[skin.to_variant()])
            };
            for (mut skin, is_worn) in was.zip(Some(false)).into_iter().chain(is.zip(Some(true))) {
                let put_on = put_on(&skin);
                match (is_worn, skin.is_connected("changed", &put_on)) {
                    (true, false) => _ = skin.connect("changed", &put_on),
                    (false, true) => skin.disconnect("changed", &put_on),
                    _ => {}
                }
            }
        }
        let [before, after] = [old, new].map(|it| it.map_or(vector2(DEFAULT_SIZE), |worn| worn.1));
        if before != after && node.get_size().distance_to(before) < 0.01 {
            node.set_size(after);
        }
        self.update_face();
    }

    pub fn update_deck_texture(&self) {
        thread_local! {
            /// A whole deck of cards gets one warning.
            static LAST: Cell<Option<InstanceId>> = const { Cell::new(None) };
        }
        let texture = self.face().and_then(|face| face.deck_texture.get());
        let id = texture.as_ref().map(Gd::instance_id);
        if id.is_some()
            && LAST.replace(id) != id
            && let Some(warning) = deck_texture_warning(texture).filter(|_| !script::in_editor())
        {
            godot_warn!("{warning}");
        }
        self.update_face();
    }
}
