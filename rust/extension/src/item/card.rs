//! `Card`: an item with two sides.

use godot::classes::{Control, IControl, Material, Texture2D};
use godot::prelude::*;

use super::class::item_class;
use super::{DragMode, Face, FaceCaching, ItemRef, JokerStyle, State, Suit};
use crate::class::This;
use crate::signal_queue;
use crate::skin::BaizeDeckSkin;

item_class! {
    /// A card that can be hovered, tapped, dragged, flung and turned over.
    ///
    /// With nothing else set it draws the built-in face for its `suit` and `rank`, at its `size`. It has every member of `Item` and is in the group `baize_items`, but `card is Item` is false.
    Card or BaizeCard(Face) {
        settings {
            /// `SUIT_NONE`, `SUIT_CLUBS`, `SUIT_DIAMONDS`, `SUIT_HEARTS` or `SUIT_SPADES`.
            #[export]
            suit: Suit = [own, get_suit, set_suit, update_face];
            /// Any integer. 2 to 13 have built-in faces, and both 1 and 14 show the ace. 0 is unknown, and shows just the suit.
            #[export(range = (0.0, 14.0, 1.0, or_less, or_greater))]
            rank: i64 = [own, get_rank, set_rank, update_face];
            /// `JOKER_STYLE_BLACK` and `JOKER_STYLE_RED` show a joker in place of the suit and the rank, and `JOKER_STYLE_NONE` does not.
            #[export]
            joker_style: JokerStyle = [own, get_joker_style, set_joker_style, update_face];
            /// Any resource that says what card this is. It may be shared, and Baize never changes it.
            #[export]
            data: Option<Gd<Resource>> = [own, get_data, set_data, update_data];

            /// Drawn instead of the built-in face, stretched to the card's size. Its alpha shapes the shadow.
            #[export_group(name = "Look")]
            #[export]
            face_texture: Option<Gd<Texture2D>> = [own, get_face_texture, set_face_texture, update_face];
            /// Drawn instead of the built-in back.
            #[export]
            back_texture: Option<Gd<Texture2D>> = [own, get_back_texture, set_back_texture, update_face];
            /// A deck's own art, in place of the built-in deck and of `deck_texture`. The card takes the skin's size, unless it has been given another.
            #[export]
            deck_skin: Option<Gd<BaizeDeckSkin>> = [own, get_deck_skin, set_deck_skin, update_deck_skin];
            /// An atlas laid out like `addons/baize/art/deck.svg`, used in its place. For any other sheet, use `deck_skin`.
            #[export]
            deck_texture: Option<Gd<Texture2D>> = [own, get_deck_texture, set_deck_texture, update_deck_texture];
            /// A scene with a Control at its root, shown as the face at the card's size. It tilts and turns with the card. If its root has `initialize(data)`, that gets the card's `data`. `get_face()` gives the instance.
            #[export]
            face_scene: Option<Gd<PackedScene>> = [own, get_face_scene, set_face_scene, update_face_scene];
            /// Draws the face, `face_scene` and all, as one picture with this material: `UV` runs from 0 to 1 across the card, and any of the scene that sticks out. The tilt, shadow, glow and focus ring stay, and the back is left alone. Foil, dissolve and greyed-out are in `addons/baize/materials`.
            #[export]
            face_material: Option<Gd<Material>> = [own, get_face_material, set_face_material, update_face];
            /// Whether a face at rest is drawn from a page that it shares with others, which saves draw calls. `FACE_CACHING_AUTO` does that for a `face_texture`, a `BaizeCardFace` and a `DualCardFace`, `FACE_CACHING_ON` for any `face_scene` too, and `FACE_CACHING_OFF` never. A face that changes or takes input is drawn live until it rests again.
            #[export]
            face_caching: FaceCaching = [own, get_face_caching, set_face_caching, update_face];
        }
        fields {
            /// Whether its face shows. A change is animated, and `settled` follows.
            #[export]
            #[var(get = is_face_up, set = set_face_up)]
            face_up: bool,
            /// This card's own record of what changes in play. A dictionary that is assigned is copied, so no two cards share one.
            #[export]
            #[var(get = get_values, set = set_values)]
            values: VarDictionary,
        }
        methods {
            /// `face_up` changed. The card has only begun to turn.
            #[signal]
            fn flipped(face_up: bool);

            #[func]
            fn is_face_up(&self) -> bool {
                self.own.is_up()
            }

            #[func(gd_self)]
            fn set_face_up(this: impl This<Self>, value: bool) {
                let card = Self::handle(&this.unbound());
                signal_queue::change(|| card.set_face_up(value));
            }

            #[func]
            fn get_values(&self) -> VarDictionary {
                let values = self.own.values.get().unwrap_or_default();
                self.own.values.set(Some(values.clone()));
                values
            }

            #[func]
            fn set_values(&mut self, value: VarDictionary) {
                // `card.values.health -= 1` can assign the card its own dictionary.
                if !godot::global::is_same(&value.to_variant(), &self.get_values().to_variant()) {
                    self.own.values.set(Some(value.duplicate_deep()));
                }
            }

            /// The instance of `face_scene`, or null.
            #[func]
            fn get_face(&self) -> Option<Gd<Control>> {
                self.own.instance()
            }
        }
    }
}
