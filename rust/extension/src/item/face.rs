//! What a card shows: which picture, which side, and under what name.

use std::cell::Cell;
use std::f32::consts::PI;
use std::rc::Rc;

use baize_table::deck::{BACK, BLANK, JOKERS, SUIT_SIGNS};
use godot::classes::control::LayoutPreset;
use godot::classes::node::InternalMode;
use godot::classes::{Control, Material, Texture2D};
use godot::prelude::*;

use super::motion::Tick;
use super::picture::{Art, Picture};
use super::skinning::Worn;
use super::{ItemRef, Kind, Report};
use crate::class::Shared;
use crate::enums::script_enum;
use crate::link::Link;
use crate::script;
use crate::skin::{BaizeDeckSkin, deck_texture_warning};

script_enum! {
    Suit: Some("Card.Suit"), "SUIT_" {
        NONE = 0, "None";
        CLUBS = 1, "Clubs";
        DIAMONDS = 2, "Diamonds";
        HEARTS = 3, "Hearts";
        SPADES = 4, "Spades";
    }
}

impl Suit {
    pub fn of(suit: Option<baize_game::Suit>) -> Suit {
        suit.map_or(Suit::NONE, |suit| Suit(suit as i64 + 1))
    }

    pub fn of_tricks(suit: Option<baize_tricks::Suit>) -> Suit {
        Suit::of(suit.map(|suit| baize_game::Suit::ALL[suit.index()]))
    }
}

script_enum! {
    JokerStyle: Some("Card.JokerStyle"), "JOKER_STYLE_" {
        NONE = 0, "None";
        BLACK = 1, "Black";
        RED = 2, "Red";
    }
}

script_enum! {
    FaceCaching: Some("Card.FaceCaching"), "FACE_CACHING_" {
        AUTO = 0, "Auto";
        ON = 1, "On";
        OFF = 2, "Off";
    }
}

const FLIP_SECONDS: f32 = 0.24;
/// Marks the instance of `face_scene`, so that it is found again after a reload.
const INSTANCE: &str = "_baize_face";

pub struct Face {
    pub suit: Cell<Suit>,
    pub rank: Cell<i64>,
    pub joker_style: Cell<JokerStyle>,
    pub data: Shared<Option<Gd<Resource>>>,
    pub face_texture: Shared<Option<Gd<Texture2D>>>,
    pub back_texture: Shared<Option<Gd<Texture2D>>>,
    pub deck_texture: Shared<Option<Gd<Texture2D>>>,
    pub deck_skin: Shared<Option<Gd<BaizeDeckSkin>>>,
    pub(super) worn: Shared<Worn>,
    pub face_scene: Shared<Option<Gd<PackedScene>>>,
    pub face_material: Shared<Option<Gd<Material>>>,
    pub face_caching: Cell<FaceCaching>,
    pub(super) values: Shared<Option<VarDictionary>>,
    instance: Shared<Link<Control>>,
    up: Cell<bool>,
    /// From 0, showing its back, to 1.
    turn: Cell<f32>,
    /// The face last drawn. A card that is losing its identity keeps it until it has turned.
    cell: Cell<u8>,
    /// The accessible name that we last gave the node, and the one that its user did.
    pub(super) names: Shared<(GString, GString)>,
}

impl Default for Face {
    fn default() -> Self {
        Self {
            suit: Cell::default(),
            rank: Cell::default(),
            joker_style: Cell::default(),
            data: Shared::default(),
            face_texture: Shared::default(),
            back_texture: Shared::default(),
            deck_texture: Shared::default(),
            deck_skin: Shared::default(),
            worn: Shared::default(),
            face_scene: Shared::default(),
            face_material: Shared::default(),
            face_caching: Cell::default(),
            values: Shared::default(),
            instance: Shared::default(),
            up: Cell::new(true),
            turn: Cell::new(1.0),
            cell: Cell::new(BLANK),
            names: Shared::default(),
        }
    }
}

impl Kind for Face {
    fn face(self: Rc<Self>) -> Option<Rc<Face>> {
        Some(self)
    }
}

impl Face {
    pub fn is_up(&self) -> bool {
        self.up.get()
    }

    /// Games count the ace low or high.
    fn pictured_rank(&self) -> i64 {
        if self.rank.get() == 1 {
            14
        } else {
            self.rank.get()
        }
    }

    /// `None` until a script has asked for them.
    pub fn values(&self) -> Option<VarDictionary> {
        self.values.get()
    }

    pub(super) fn shows_face(&self) -> bool {
        self.turn.get() >= 0.5
    }

    /// Its width while it turns over, as a share of the full one.
    pub(super) fn squash(&self) -> f32 {
        let turn = self.turn.get();
        if turn == 0.0 || turn == 1.0 {
            1.0
        } else {
            (turn * PI).cos().abs().max(0.02)
        }
    }

    pub fn instance(&self) -> Option<Gd<Control>> {
        self.instance.get().get()
    }

    /// The user's texture for the side that shows.
    pub(super) fn own_texture(&self) -> Option<Gd<Texture2D>> {
        if self.shows_face() {
            self.face_texture.get()
        } else {
            self.back_texture.get()
        }
    }

    /// Whether its shadow must be read from its picture.
    pub(super) fn has_own_outline(&self) -> bool {
        self.own_texture().is_some() || self.deck_skin.get().is_some()
    }

    pub(super) fn shows_own_art(&self) -> bool {
        self.has_own_outline() || self.deck_texture.get().is_some()
    }

    /// `None` while the instance of `face_scene` is all that shows.
    pub(super) fn art(&self) -> Option<Art> {
        if let Some(texture) = self.own_texture() {
            return Some(Art::Picture(Picture::whole(&texture)));
        }
        if self.is_up() {
            let joker = self.joker_style.get();
            self.cell
                .set(match (self.suit.get().0 as u8, self.pictured_rank()) {
                    _ if joker != JokerStyle::NONE => JOKERS + joker.0 as u8 - 1,
                    (suit @ 1..=4, rank @ 2..=14) => (suit - 1) * 13 + rank as u8 - 2,
                    (suit @ 1..=4, _) => SUIT_SIGNS + suit - 1,
                    _ => BLANK,
                });
        }
        let cell = if self.shows_face() {
            self.cell.get()
        } else {
            BACK
        };
        let covered = self.shows_face() && self.instance().is_some();
        (!covered).then(|| match (self.deck_skin.get(), self.deck_texture.get()) {
            (Some(skin), _) => Art::of_skin(&skin, cell),
            (None, Some(deck)) => Art::Picture(Picture::whole(&deck).cell(cell)),
            (None, None) => Art::BuiltIn(cell),
        })
    }

    /// In English: the control translates it.
    pub(super) fn name(&self) -> GString {
        const RANKS: [&str; 13] = [
            "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack",
            "Queen", "King", "Ace",
        ];
        if let Some(name) = self
            .data
            .get()
            .and_then(|data| data.get("name").try_to::<GString>().ok())
        {
            return name;
        }
        let (suit, joker) = (self.suit.get(), self.joker_style.get());
        GString::from(&match self.pictured_rank() {
            _ if joker != JokerStyle::NONE => format!("{} joker", joker.label()),
            _ if suit == Suit::NONE => "Card".to_owned(),
            0 => suit.label().to_owned(),
            rank @ 2..=14 => format!(
                "{} of {}",
                RANKS[rank as usize - 2],
                suit.label().to_lowercase()
            ),
            rank => format!("{rank} of {}", suit.label().to_lowercase()),
        })
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        let (suited, rank) = (self.suit.get() != Suit::NONE, self.pictured_rank());
        let drawn = self.face_texture.get().is_some() || self.face_scene.get().is_some();
        let checks = [
            (
                self.face_scene.get().is_some() && self.instance().is_none(),
                "The root of Face Scene must be a Control.",
            ),
            (
                !drawn && rank != 0 && !(suited && (2..=14).contains(&rank)),
                "The built-in faces need a suit and a rank from 1 to 14. For other cards set Face Texture or Face Scene.",
            ),
        ];
        checks
            .into_iter()
            .filter_map(|(applies, warning)| applies.then_some(warning))
            .chain(deck_texture_warning(self.deck_texture.get()))
            .collect()
    }
}

impl ItemRef {
    /// Turns a card, and posts the signal. A plain item has no sides.
    pub fn set_face_up(&self, up: bool) {
        let Some(face) = self
            .face()
            .filter(|face| self.is_alive() && face.up.replace(up) != up)
        else {
            return;
        };
        self.report(Report::Turned);
        self.post("flipped", &[up.to_variant()]);
        if self.animator().is_none() || self.is_unplaced() || !self.node.is_node_ready() {
            face.turn.set(f32::from(up));
        } else {
            if self.holder().is_none() && !self.is_travelling() {
                self.make_home_here();
            } else if !self.is_travelling() {
                self.read_pose();
            }
            self.travel();
        }
        self.update_face();
    }

    /// Runs one frame of a flip, and says whether it is over.
    pub(super) fn turn(&self, tick: &Tick) -> bool {
        let Some(face) = self.face() else { return true };
        let (from, to) = (face.turn.get(), f32::from(face.is_up()));
        if from != to {
            let showed = face.shows_face();
            let most = if tick.instant {
                1.0
            } else {
                tick.delta / FLIP_SECONDS
            };
            face.turn.set(if (to - from).abs() <= most {
                to
            } else {
                from + most.copysign(to - from)
            });
            if face.shows_face() != showed {
                self.update_face();
            }
        }
        face.turn.get() == to
    }

    pub fn update_face(&self) {
        let Some(face) = self.face().filter(|_| self.is_alive()) else {
            return;
        };
        if self.animator().is_some() {
            self.redraw();
            self.update_accessible_name();
        } else if script::in_editor() {
            self.redraw();
            self.node().update_configuration_warnings();
        }
        if let Some(mut instance) = face.instance() {
            instance.set_visible(face.shows_face());
        }
    }

    pub(super) fn update_face_scene(&self) {
        let Some(face) = self.face() else { return };
        self.unbake();
        let mut node = self.node();
        for mut old in node
            .get_children_ex()
            .include_internal(true)
            .done()
            .iter_shared()
        {
            if old.has_meta(INSTANCE) {
                node.remove_child(&old);
                old.queue_free();
            }
        }
        face.instance.set(Link::default());
        match face
            .face_scene
            .get()
            .and_then(|scene| scene.instantiate())
            .map(Gd::try_cast::<Control>)
        {
            Some(Ok(mut instance)) => {
                instance.set_meta(INSTANCE, &true.to_variant());
                instance.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
                face.instance.set(Link::to(&instance));
                node.add_child_ex(&instance)
                    .internal(InternalMode::FRONT)
                    .done();
            }
            Some(Err(root)) => {
                godot_error!(
                    "The root of the face_scene of {} must be a Control, not {}.",
                    self.describe(),
                    root.get_class()
                );
                root.free();
            }
            None => {}
        }
        self.update_data();
    }

    /// Hands `data` to a face that wants it.
    pub(super) fn update_data(&self) {
        if let Some((instance, data)) = self
            .face()
            .and_then(|face| face.instance().zip(face.data.get()))
            && instance.has_method("initialize")
            && (instance.get_script().is_none() || script::has_hook(&instance, "initialize"))
        {
            script::call_hook::<Variant>(&instance, "initialize", &[data.to_variant()], "nothing");
        }
        self.update_face();
    }
}
