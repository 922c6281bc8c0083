use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, StyleBoxEmpty};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

use super::design::{Content, Dress};
use super::rules_text::BaizeRulesText;
use super::subject::{self, Subject};
use super::typesetting::{Inks, rgb};
use super::watch::{REFRESH, Watch, look};
use crate::cards::CardSet;
use crate::link::Link;

/// Marks its parts, so that they are found again after a reload.
const PART: &str = "_baize_part";
const PLAIN: u32 = 0x4d5a70;
const USUAL_TYPES: [(&str, u32); 6] = [
    ("attack", 0xa5342a),
    ("skill", 0x1f6f86),
    ("spell", 0x2f5aa8),
    ("power", 0x6c3fa0),
    ("creature", 0x3d7337),
    ("treasure", 0x94681a),
];

/// A finished card face: cost, art, name, type, rules text and two corner stats.
///
/// Make it the root of a [member Card.face_scene], or use `addons/baize/faces/card_face.tscn`. It follows the card's `data` and `values` and the lasting effects by itself, draws at any size, and takes its looks from the theme. A part that the card has no value for is left out. A `name`, `description` or `icon` in the card's `values` replaces the data's, and a `name_suffix`, such as `+`, follows the name.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct BaizeCardFace {
    /// The [CardData] shown. A [Card] sets it.
    #[export]
    #[var(set)]
    data: Option<Gd<Resource>>,
    /// The keywords of its rules text; see [member BaizeRulesText.glossary].
    #[export]
    #[var(set)]
    glossary: Option<Gd<CardSet>>,
    /// Whether lasting effects change its numbers. Turn it off in a shop or a collection.
    #[export]
    #[var(set)]
    #[init(val = true)]
    shows_modified_numbers: bool,
    /// The frame's colour for each type, in lower case. Attack, skill, spell, power, creature and treasure have one unless you give another.
    #[export]
    type_colors: Dictionary<GString, Color>,
    /// The value or property at the top left. A lower one than is printed counts as raised.
    #[export_group(name = "Properties Shown")]
    #[export]
    #[init(val = "cost".into())]
    cost_property: GString,
    /// The one under the art, which also chooses the frame's colour.
    #[export]
    #[init(val = "type".into())]
    type_property: GString,
    /// The one at the bottom left.
    #[export]
    #[init(val = "attack".into())]
    left_stat_property: GString,
    /// The one at the bottom right.
    #[export]
    #[init(val = "health".into())]
    right_stat_property: GString,
    watch: Watch,
    /// Looked up again only after the engine has said that it may have changed.
    dress: Option<Dress>,
    painted: Option<(Dress, Content)>,
    rules: Link<BaizeRulesText>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for BaizeCardFace {
    fn on_notification(&mut self, what: ControlNotification) {
        use ControlNotification as N;
        if matches!(what, N::RESIZED | N::THEME_CHANGED) {
            self.dress = None;
        }
        if self.watch.notified(what.into()) {
            self.base_mut().call_deferred(REFRESH, &[]);
        }
    }
}

#[godot_api]
impl BaizeCardFace {
    /// Sets [member data]. A [Card] calls it.
    #[func]
    fn initialize(&mut self, data: Option<Gd<Resource>>) {
        self.set_data(data);
    }

    /// The label of its rules text, or null until the face has first been in sight.
    #[func]
    fn get_rules_label(&self) -> Option<Gd<BaizeRulesText>> {
        self.rules.get()
    }

    /// Sets [member data].
    #[func]
    fn set_data(&mut self, data: Option<Gd<Resource>>) {
        self.data = data;
        self.pass_on();
    }

    /// Sets [member glossary].
    #[func]
    fn set_glossary(&mut self, glossary: Option<Gd<CardSet>>) {
        self.glossary = glossary;
        self.pass_on();
    }

    /// Sets [member shows_modified_numbers].
    #[func]
    fn set_shows_modified_numbers(&mut self, shows: bool) {
        self.shows_modified_numbers = shows;
        self.pass_on();
    }

    /// Internal. Deferred by name, because a closure cannot be deferred from a loading thread.
    #[func(gd_self)]
    fn _baize_refresh(mut this: Gd<Self>) {
        let mut face = this.clone().upcast::<Control>();
        let (data, is_modified) = (this.bind().data.clone(), this.bind().shows_modified_numbers);
        let subject = look(&mut face, data, is_modified);
        this.bind_mut().watch.renew(&face, subject.as_ref());
        let Some(subject) = subject else { return };
        let dress = this.bind().dress.clone();
        let dress = dress.unwrap_or_else(|| Dress::of(&face));
        this.bind_mut().dress = Some(dress.clone());
        let wanted = Some((dress.clone(), Self::content(&this, &subject, &dress)));
        if subject.is_alive() && this.bind().painted != wanted {
            this.bind_mut().painted = wanted.clone();
            wanted.inspect(|(dress, content)| Self::paint(&mut this, dress, content));
        }
    }
}

impl BaizeCardFace {
    fn pass_on(&mut self) {
        if let Some(mut rules) = self.rules.get() {
            let mut rules = rules.bind_mut();
            rules.cost_property = self.cost_property.clone();
            rules.set_data(self.data.clone());
            rules.set_glossary(self.glossary.clone());
            rules.set_shows_modified_numbers(self.shows_modified_numbers);
        }
        if self.watch.goes_stale() {
            self.base_mut().call_deferred(REFRESH, &[]);
        }
    }

    /// Scripts run here, and may free the face.
    fn content(this: &Gd<Self>, subject: &Subject, dress: &Dress) -> Content {
        let inks = Inks::of(&this.clone().upcast(), dress.badge_color);
        let (badges, kind, colors) = {
            let own = this.bind();
            let badges = [
                &own.cost_property,
                &own.left_stat_property,
                &own.right_stat_property,
            ];
            (
                badges.map(Clone::clone),
                own.type_property.clone(),
                own.type_colors.clone(),
            )
        };
        let words = |name: &GString| subject.read(name).map(|it| it.text).unwrap_or_default();
        let key = subject.value(&kind).as_ref().and_then(subject::words);
        let key = key.unwrap_or_default().to_lower();
        let usual = USUAL_TYPES.iter().find(|(name, _)| key == *name);
        Content {
            name: GString::from(&format!(
                "{}{}",
                subject.text("name"),
                words(&"name_suffix".into())
            )),
            kind: words(&kind),
            accent: colors
                .get(&key)
                .unwrap_or(rgb(usual.map_or(PLAIN, |it| it.1))),
            art: subject.icon(),
            badges: std::array::from_fn(|index| {
                let read = if index == 0 {
                    Subject::read_cost
                } else {
                    Subject::read
                };
                let reading = read(subject, &badges[index])?;
                let trend = reading.trend;
                Some((
                    reading.text,
                    inks.for_trend(trend).unwrap_or(dress.badge_color),
                ))
            }),
        }
    }

    fn paint(this: &mut Gd<Self>, dress: &Dress, content: &Content) {
        let mut face = this.clone().upcast::<Control>();
        let known = this.bind().rules.get();
        let children = face.get_children_ex().include_internal(true).done();
        for old in children.iter_shared().filter(|it| it.has_meta(PART)) {
            if known
                .as_ref()
                .is_none_or(|it| it.instance_id() != old.instance_id())
            {
                old.free();
            }
        }
        let rules = known.clone().unwrap_or_else(new_rules);
        let mut parts = vec![dress.paint(&face, content, &mut rules.clone().upcast())];
        if known.is_none() {
            this.bind_mut().rules = Link::to(&rules);
            this.bind_mut().pass_on();
            parts.insert(0, rules.upcast());
        }
        face.set_mouse_filter(MouseFilter::IGNORE);
        for mut part in parts {
            part.set_meta(PART, &true.to_variant());
            face.add_child_ex(&part)
                .internal(InternalMode::FRONT)
                .done();
            face.move_child(&part, 0);
        }
    }
}

fn new_rules() -> Gd<BaizeRulesText> {
    let mut rules = BaizeRulesText::new_alloc();
    rules.set_horizontal_alignment(HorizontalAlignment::CENTER);
    rules.set_vertical_alignment(VerticalAlignment::CENTER);
    rules.add_theme_stylebox_override("normal", &StyleBoxEmpty::new_gd());
    rules
}
