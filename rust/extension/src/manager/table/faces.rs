//! What one card node shows, and how it responds.

use std::cell::{Cell, RefCell};

use baize_game::{Face, Joker};
use baize_presenter::Look;
use godot::classes::Texture2D;
use godot::prelude::*;

use super::{Kit, Manager};
use crate::cards::DualCardFace;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::item::{DEFAULT_SIZE, DragMode, ItemRef, JokerStyle, Suit};
use crate::pool::PoolRef;
use crate::skin::BaizeDeckSkin;
use crate::{plain_data, script};

/// The glow of a card that is selected or being aimed.
const RAISED_GLOW: Color = Color::from_rgb(0.45, 0.9, 1.0);
const VALUES_HOOK: &str = "show_values";

/// The manager's settings for its cards.
pub struct Dress {
    back: Option<Gd<Texture2D>>,
    deck: Option<Gd<Texture2D>>,
    skin: Option<Gd<BaizeDeckSkin>>,
    face_scene: Option<Gd<PackedScene>>,
    size: Vector2,
    dim: Color,
}

impl Dress {
    pub fn of(manager: &Manager) -> Dress {
        Dress {
            back: manager.back_texture.clone(),
            deck: manager.deck_texture.clone(),
            skin: manager.deck_skin.clone(),
            face_scene: manager.card_face_scene.clone(),
            size: manager.card_size,
            dim: manager.unplayable_color,
        }
    }

    pub fn put_on(&self, shown: &Shown) {
        let card = &shown.card;
        // Only a change counts, so that a size which a script gave the card stays.
        if self.size.is_finite() && shown.size.replace(self.size) != self.size {
            shown.set("size", self.size.to_variant());
        }
        let Some(face) = card.face().filter(|_| card.is_alive()) else {
            return;
        };
        for (own, texture) in [
            (&face.back_texture, &self.back),
            (&face.deck_texture, &self.deck),
        ] {
            if texture.is_some() {
                own.set(texture.clone());
                card.update_deck_texture();
            }
        }
        self.put_skin_on(shown);
    }

    /// Only a change counts, so that a skin which a script gave the card stays.
    fn put_skin_on(&self, shown: &Shown) {
        let id = self.skin.as_ref().map(Gd::instance_id);
        if shown.skin.replace(id) != id {
            shown.set("deck_skin", self.skin.to_variant());
        }
    }

    /// Gives a grid whose cells have the usual size those of a skin's cards.
    pub fn fit_cells(&self, pool: &PoolRef) {
        let usual = vector2(DEFAULT_SIZE);
        if let Some(skin) = self.skin.clone().filter(|_| pool.slot_count().is_some()) {
            let size = match self.size == usual {
                true => BaizeDeckSkin::get_fitted_card_size(skin),
                false => self.size,
            };
            if size != usual
                && pool.is_alive()
                && pool.node().get("cell_size") == usual.to_variant()
            {
                pool.node().set("cell_size", &size.to_variant());
            }
        }
    }
}

/// A card node, with what has been done to it.
pub struct Shown {
    pub card: ItemRef,
    look: Cell<Look>,
    size: Cell<Vector2>,
    skin: Cell<Option<InstanceId>>,
    /// Its face, if that has data or values.
    particulars: RefCell<Option<Face>>,
    /// Its own glow while it is raised, and its own double-tap window while a tap toggles it.
    usual: Cell<(Color, f32)>,
    /// Its own drag mode while it has targets.
    usual_drag_mode: Cell<DragMode>,
}

impl Shown {
    pub fn new(card: ItemRef) -> Shown {
        Shown {
            look: Cell::default(),
            size: Cell::new(vector2(DEFAULT_SIZE)),
            skin: Cell::default(),
            particulars: RefCell::default(),
            usual: Cell::default(),
            usual_drag_mode: Cell::default(),
            card,
        }
    }

    pub fn look(&self) -> Look {
        self.look.get()
    }

    /// Turns it up with this face. With none it turns down, and keeps nothing of what it was.
    pub fn show_face(&self, face: Option<&Face>, kit: &Kit, dress: &Dress) {
        let design = face.map(|face| &*face.design);
        let joker = match design.and_then(|design| design.joker) {
            Some(Joker::Black) => JokerStyle::BLACK,
            Some(Joker::Red) => JokerStyle::RED,
            None => JokerStyle::NONE,
        };
        if face.is_none() {
            self.card.set_face_up(false);
        }
        let (suit, rank) = design.map_or((None, 0), |design| (design.suit, design.rank));
        self.label(Suit::of(suit), rank.into(), joker);
        let particulars = face.filter(|face| face.design.data.is_some() || !face.values.is_empty());
        if self.particulars.borrow().as_ref() != particulars {
            self.particulars.replace(particulars.cloned());
            self.show_particulars(particulars, kit, dress);
        }
        if face.is_some() {
            self.card.set_face_up(true);
        }
    }

    pub fn label(&self, suit: Suit, rank: i64, joker: JokerStyle) {
        if let Some(face) = self.card.face()
            && (
                face.suit.replace(suit),
                face.rank.replace(rank),
                face.joker_style.replace(joker),
            ) != (suit, rank, joker)
        {
            self.card.update_face();
        }
    }

    fn show_particulars(&self, face: Option<&Face>, kit: &Kit, dress: &Dress) {
        let data = match kit {
            Kit::Game { library, .. } => face.and_then(|face| library.get(face.design.data?)),
            Kit::Tricks(_) => None,
        };
        let values = face
            .map(|face| plain_data::dictionary(&face.values))
            .unwrap_or_default();
        self.set("values", values.to_variant());
        if self.card.face().is_some_and(|own| own.data.get() != data) {
            // The old instance goes first, so that it is never told what the next card is.
            self.set("face_scene", Variant::nil());
            self.set("data", data.to_variant());
            let scene = data.map(|data| match &dress.face_scene {
                None if data.is_class(class_name!("CardData"))
                    || data.is_class(class_name!("DualCardData")) =>
                {
                    Some(DualCardFace::scene())
                }
                chosen => chosen.clone(),
            });
            self.set("face_scene", scene.flatten().to_variant());
        }
        let instance = self
            .card
            .face()
            .filter(|_| self.card.is_alive())
            .and_then(|own| own.instance());
        if let Some(instance) = instance.filter(|instance| script::has_hook(instance, VALUES_HOOK))
        {
            script::call_hook::<Variant>(&instance, VALUES_HOOK, vslice![values], "nothing");
        }
    }

    pub fn show_look(&self, look: Look, dress: &Dress) {
        dress.put_skin_on(self);
        let (card, old) = (&self.card, self.look.replace(look));
        if card.interactive.get() != look.interactive {
            self.set("interactive", look.interactive.to_variant());
        }
        if card.highlighted.get() != look.glowing {
            self.set("highlighted", look.glowing.to_variant());
        }
        if old.dimmed != look.dimmed {
            let tint = if look.dimmed { dress.dim } else { Color::WHITE };
            self.set("modulate", tint.to_variant());
        }
        let (mut glow, mut window) = self.usual.get();
        if old.toggles != look.toggles {
            window = card
                .double_tap_window
                .replace(if look.toggles { 0.0 } else { window });
        }
        if old.raised != look.raised && card.is_alive() {
            glow = card
                .highlight_color
                .replace(if look.raised { RAISED_GLOW } else { glow });
            card.redraw();
        }
        // Its pool raises one that is selected.
        card.set_raised(look.raised && !look.selected);
        if old.aims != look.aims {
            let mode = if look.aims {
                DragMode::TARGET
            } else {
                self.usual_drag_mode.get()
            };
            self.usual_drag_mode.set(card.drag_mode.replace(mode));
        }
        self.usual.set((glow, window));
    }

    fn set(&self, property: &str, value: Variant) {
        if self.card.is_alive() {
            self.card.node().set(property, &value);
        }
    }
}
