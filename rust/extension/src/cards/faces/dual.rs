use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, Texture2D};
use godot::prelude::*;

use super::painter::{CARD, Painter, size_of};
use super::watch::Heard;
use crate::cards::dual_data::DualCardData;
use crate::cards::{CardData, Role};
use crate::edition::{PREFIX, class_name};

/// How a half that will not be played is dimmed.
const DIMMED: Color = Color::from_rgb(0.36, 0.36, 0.4);

/// A card face that fills itself in from a [DualCardData]: both names, both icons, the rank and
/// the stats. Given a [CardData], it shows that one card with its description.
///
/// Make it the root of a [member Card.face_scene], and it follows the card's [member Card.data].
/// It draws at any size, in the theme's font, and translates its text.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Control))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Control, rename = BaizeDualCardFace))]
pub struct DualCardFace {
    /// The [DualCardData] or [CardData] shown.
    #[export]
    #[var(set)]
    data: Option<Gd<Resource>>,
    /// The half that would be played now. The other is dimmed; with none, neither is.
    #[export]
    #[var(get, set)]
    active_half: Role,
    /// The [member CardData.properties] to show as stats, in order, each with its sign. A half
    /// has room for three. If this is empty, the stats are the [member CardData.extra_data].
    #[export]
    #[var(set)]
    stat_icons: Dictionary<GString, Option<Gd<Texture2D>>>,
    /// The colour of an attack half.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgb(0.66, 0.2, 0.16))]
    attack_color: Color,
    /// The colour of a defense half, and of a card with no role.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgb(0.15, 0.35, 0.55))]
    defense_color: Color,
    content: Option<Gd<Control>>,
    halves: Vec<(Role, Gd<Control>)>,
    is_stale: bool,
    heard: Heard,
    base: Base<Control>,
}

#[godot_api]
impl IControl for DualCardFace {
    fn on_notification(&mut self, what: ControlNotification) {
        use ControlNotification as N;
        if matches!(what, N::RESIZED | N::THEME_CHANGED | N::TRANSLATION_CHANGED) {
            self.rebuild_soon();
        }
    }
}

#[godot_api]
impl DualCardFace {
    /// Shows a [DualCardData] or a [CardData] at once. It is shown again when it emits `changed`.
    #[func(gd_self)]
    fn initialize(mut this: Gd<Self>, data: Option<Gd<Resource>>) {
        this.bind_mut().set_data(data);
        Self::rebuild(this);
    }

    /// Sets [member data].
    #[func]
    fn set_data(&mut self, data: Option<Gd<Resource>>) {
        match &data {
            Some(other)
                if !other.is_class(class_name!("DualCardData"))
                    && !other.is_class(class_name!("CardData")) =>
            {
                godot_error!(
                    "{PREFIX}DualCardFace shows a {PREFIX}DualCardData or a {PREFIX}CardData, not a {}.",
                    other.get_class()
                );
            }
            _ => {
                self.data = data;
                self.rebuild_soon();
            }
        }
    }

    /// Returns [member active_half].
    #[func]
    fn get_active_half(&self) -> Role {
        self.active_half
    }

    /// Sets [member active_half].
    #[func]
    fn set_active_half(&mut self, active_half: Role) {
        self.active_half = active_half;
        self.dim();
    }

    /// Sets [member stat_icons].
    #[func]
    fn set_stat_icons(&mut self, stat_icons: Dictionary<GString, Option<Gd<Texture2D>>>) {
        self.stat_icons = stat_icons;
        self.rebuild_soon();
    }

    /// Sets [member attack_color].
    #[func]
    fn set_attack_color(&mut self, color: Color) {
        self.attack_color = color;
        self.rebuild_soon();
    }

    /// Sets [member defense_color].
    #[func]
    fn set_defense_color(&mut self, color: Color) {
        self.defense_color = color;
        self.rebuild_soon();
    }

    /// Internal. The data has changed.
    #[func]
    fn _baize_refresh(&mut self) {
        self.rebuild_soon();
    }

    /// Internal. Deferred by name, because a closure cannot be deferred from a loading thread.
    #[func(gd_self)]
    fn _baize_rebuild(this: Gd<Self>) {
        if this.bind().is_stale {
            Self::rebuild(this);
        }
    }
}

impl DualCardFace {
    /// A `face_scene` of just this face.
    pub fn scene() -> Gd<PackedScene> {
        let (mut face, mut scene) = (Self::new_alloc(), PackedScene::new_gd());
        face.set_name("Face");
        scene.pack(&face);
        face.free();
        scene
    }

    fn rebuild_soon(&mut self) {
        if !std::mem::replace(&mut self.is_stale, true) {
            self.base_mut().call_deferred("_baize_rebuild", &[]);
        }
    }

    fn rebuild(mut this: Gd<Self>) {
        let (old, content) = {
            let mut face = this.bind_mut();
            let content = face.paint();
            let (data, refresh) = (face.data.clone(), face.base().callable("_baize_refresh"));
            face.heard.follow(data.as_ref(), &refresh);
            face.is_stale = false;
            face.dim();
            (face.content.replace(content.clone()), content)
        };
        old.filter(Gd::is_instance_valid)
            .into_iter()
            .for_each(Gd::free);
        this.set_mouse_filter(MouseFilter::IGNORE);
        this.add_child_ex(&content)
            .internal(InternalMode::FRONT)
            .done();
    }

    /// Builds the face's nodes, outside the tree.
    fn paint(&mut self) -> Gd<Control> {
        self.halves.clear();
        let painter = Painter::new(&self.base(), size_of(&self.base()));
        let Some(data) = self.data.clone() else {
            return painter.root();
        };
        painter.frame();
        match data.try_cast::<DualCardData>() {
            Ok(dual) => {
                let dual = dual.bind();
                for (role, half) in [(Role::ATTACK, &dual.attack), (Role::DEFENSE, &dual.defense)] {
                    if let Some(half) = half.as_ref().map(Gd::bind) {
                        let layer = painter.layer();
                        layer.half(
                            &half,
                            &self.stats(&half),
                            self.color(role),
                            role == Role::ATTACK,
                        );
                        self.halves.push((role, layer.root()));
                    }
                }
                painter.rank(dual.get_rank(), CARD / 2.0);
            }
            Err(data) => {
                if let Ok(card) = data.try_cast::<CardData>() {
                    let card = card.bind();
                    painter.single(&card, &self.stats(&card), self.color(card.card_role));
                }
            }
        }
        painter.root()
    }

    fn color(&self, role: Role) -> Color {
        if role == Role::ATTACK {
            self.attack_color
        } else {
            self.defense_color
        }
    }

    fn stats(&self, card: &CardData) -> Vec<(Option<Gd<Texture2D>>, GString)> {
        if self.stat_icons.is_empty() {
            return card
                .extra_data
                .as_slice()
                .iter()
                .map(|text| (None, text.clone()))
                .collect();
        }
        (self.stat_icons.iter_shared())
            .filter_map(|(key, icon)| {
                Some((icon, card.properties.get(&key.to_variant())?.stringify()))
            })
            .collect()
    }

    fn dim(&mut self) {
        for (role, half) in self
            .halves
            .iter_mut()
            .filter(|(_, half)| half.is_instance_valid())
        {
            let is_lit = self.active_half == Role::NONE || self.active_half == *role;
            half.set_modulate(if is_lit { Color::WHITE } else { DIMMED });
        }
    }
}
