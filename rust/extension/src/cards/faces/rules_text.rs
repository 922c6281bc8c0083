use baize_effects::identifier;
use baize_effects::text::{Glossary, Part, parse};
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IRichTextLabel, RichTextLabel};
use godot::prelude::*;

use super::subject::{Subject, plain_text, properties_of};
use super::tips::{Tip, Tips};
use super::typesetting::{Inks, Setting, Span};
use super::watch::{REFRESH, Watch, look};
use crate::cards::CardSet;
use crate::cards::effects::card_value;
use crate::plain_data;

/// A card's rules text, with its numbers as they stand and its keywords explained.
///
/// Put it anywhere in a [member Card.face_scene], and it shows the `description` of the card's `data` in the player's language. `{damage}` becomes the card's `values.damage`, or else the data's `properties.damage`, as the lasting effects of the nearest [CardPerformer] would change it against whatever the card is aimed at. The text refreshes by itself, shrinks until it fits, and is never read as BBCode. Leave its `text` empty.
#[derive(GodotClass)]
#[class(tool, base = RichTextLabel)]
pub struct BaizeRulesText {
    /// Shown in place of the description, such as `{cost}`.
    #[export(multiline)]
    #[var(set)]
    rules_text: GString,
    /// Shown in place of the `data` of the [Card] above it. Any resource with a `description` will do.
    #[export]
    #[var(set)]
    data: Option<Gd<Resource>>,
    /// The keywords: each entry's `name` stands out wherever it is a whole word, in any case, and its `description` explains it. A property `forms` may list other spellings, with `|` between them.
    #[export]
    #[var(set)]
    glossary: Option<Gd<CardSet>>,
    /// Whether lasting effects change its numbers. Turn it off in a shop or a collection.
    #[export]
    #[var(set)]
    shows_modified_numbers: bool,
    /// The number of which less is better.
    pub(super) cost_property: GString,
    watch: Watch,
    parsed: Parsed,
    setting: Option<Setting>,
    fitted_font_size: i32,
    tips: Tips,
    base: Base<RichTextLabel>,
}

/// A text in one language, split once.
#[derive(Default)]
struct Parsed {
    /// The text, and the hash of the glossary's entries.
    source: (GString, Option<u32>),
    parts: Vec<Part>,
    /// Each keyword in it, once, with its place in the glossary.
    keywords: Vec<(usize, Gd<Resource>)>,
}

#[godot_api]
impl IRichTextLabel for BaizeRulesText {
    fn init(base: Base<RichTextLabel>) -> Self {
        let mut label = base.to_init_gd();
        label.set_scroll_active(false);
        label.set_clip_contents(false);
        label.set_mouse_filter(MouseFilter::IGNORE);
        Self {
            rules_text: GString::new(),
            data: None,
            glossary: None,
            shows_modified_numbers: true,
            cost_property: "cost".into(),
            watch: Watch::default(),
            parsed: Parsed::default(),
            setting: None,
            fitted_font_size: 0,
            tips: Tips::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        if what == ControlNotification::TRANSLATION_CHANGED {
            self.parsed = Parsed::default();
        }
        if self.watch.notified(what.into()) {
            self.base_mut().call_deferred(REFRESH, &[]);
        }
    }
}

#[godot_api]
impl BaizeRulesText {
    /// The glossary's entries for the keywords in the text, in its order.
    #[func]
    fn get_shown_keywords(&self) -> Array<Gd<Resource>> {
        self.parsed.keywords.iter().map(|it| it.1.clone()).collect()
    }

    /// The font size at which the text fits: the theme's `normal_font_size`, or less.
    #[func]
    fn get_fitted_font_size(&self) -> i32 {
        self.fitted_font_size
    }

    /// Sets [member rules_text].
    #[func]
    fn set_rules_text(&mut self, rules_text: GString) {
        self.rules_text = rules_text;
        self.refresh_soon();
    }

    /// Sets [member data].
    #[func]
    pub(super) fn set_data(&mut self, data: Option<Gd<Resource>>) {
        self.data = data;
        self.refresh_soon();
    }

    /// Sets [member glossary].
    #[func]
    pub(super) fn set_glossary(&mut self, glossary: Option<Gd<CardSet>>) {
        self.glossary = glossary;
        self.refresh_soon();
    }

    /// Sets [member shows_modified_numbers].
    #[func]
    pub(super) fn set_shows_modified_numbers(&mut self, shows: bool) {
        self.shows_modified_numbers = shows;
        self.refresh_soon();
    }

    /// Internal. Deferred by name, because a closure cannot be deferred from a loading thread.
    #[func(gd_self)]
    fn _baize_refresh(mut this: Gd<Self>) {
        let mut label = this.clone().upcast::<Control>();
        let (data, is_modified) = (this.bind().data.clone(), this.bind().shows_modified_numbers);
        let subject = look(&mut label, data, is_modified);
        this.bind_mut().watch.renew(&label, subject.as_ref());
        let tips = subject.as_ref().and_then(|it| Self::show(&mut this, it));
        if this.is_instance_valid() {
            let mut shown = std::mem::take(&mut this.bind_mut().tips);
            let card = subject.as_ref().and_then(|it| it.item.as_ref());
            shown.update(&label, card, &tips.unwrap_or_default());
            if this.is_instance_valid() {
                this.bind_mut().tips = shown;
            }
        }
    }
}

impl BaizeRulesText {
    fn refresh_soon(&mut self) {
        if self.watch.goes_stale() {
            self.base_mut().call_deferred(REFRESH, &[]);
        }
    }

    /// Returns what the card's tips would say. Scripts run here, and may free the label.
    fn show(this: &mut Gd<Self>, subject: &Subject) -> Option<Vec<Tip>> {
        let label = this.clone().upcast::<Control>();
        let (own, glossary) = (this.bind().rules_text.clone(), this.bind().glossary.clone());
        let text = match own.is_empty() {
            true => subject.text("description"),
            false => subject.translate(&own),
        };
        subject.is_alive().then_some(())?;
        let cost = identifier(&this.bind().cost_property.to_string());
        let known = std::mem::take(&mut this.bind_mut().parsed);
        let parsed = known.renewed(text, glossary, subject);
        let node = subject.is_alive().then(|| label.clone().upcast::<Node>())?;
        let inks = Inks::of(&label, label.get_theme_color("default_color"));
        let is_asked = subject.item.as_ref().is_none_or(|it| it.is_studied());
        let asked = parsed.keywords.iter().filter(|_| is_asked);
        let tips: Vec<Tip> = asked.map(|(_, entry)| tip(entry, &node)).collect();
        let read = |name: &String| match identifier(name) == cost {
            true => subject.read_cost(&name.into()),
            false => subject.read(&name.into()),
        };
        let span = |part: &Part| {
            let (text, color, place) = match part {
                Part::Words(words) => (plain_data::text(words), None, None),
                Part::Keyword(words, place) => (words.into(), Some(inks.keyword), Some(place)),
                Part::Blank(name) => match read(name) {
                    Some(reading) => (reading.text, inks.for_trend(reading.trend), None),
                    None => (GString::from(&format!("{{{name}}}")), None, None),
                },
            };
            let tip = parsed.keywords.iter().position(|it| Some(&it.0) == place);
            let tip = tip.filter(|_| subject.item.is_none());
            Span {
                text,
                color,
                is_keyword: place.is_some(),
                hint: tip.map(|index| tips[index].1.clone()),
            }
        };
        let spans = parsed.parts.iter().map(span).collect();

        let mut label = subject.is_alive().then(|| this.clone().upcast())?;
        let setting = Setting::new(&label, spans);
        this.bind_mut().parsed = parsed;
        if this.bind_mut().setting.replace(setting.clone()).as_ref() != Some(&setting) {
            let size = setting.apply(&mut label);
            subject
                .is_alive()
                .then(|| this.bind_mut().fitted_font_size = size);
        }
        Some(tips.into_iter().filter(|tip| !tip.1.is_empty()).collect())
    }
}

impl Parsed {
    fn renewed(self, text: GString, glossary: Option<Gd<CardSet>>, subject: &Subject) -> Self {
        let entries = glossary.as_ref().map(|it| it.bind().cards.clone());
        let source = (text, entries.as_ref().map(|it| it.hash_u32()));
        if source == self.source {
            return self;
        }
        let entries: Vec<_> = entries
            .iter()
            .flat_map(Array::iter_shared)
            .flatten()
            .collect();
        let spellings = entries.iter().enumerate().flat_map(|(place, entry)| {
            let forms = properties_of(Some(entry)).get("forms");
            let texts = [Some(entry.get("name")), forms].map(|text| {
                subject.translate(&text.and_then(|it| it.try_to().ok()).unwrap_or_default())
            });
            let all = format!("{}|{}", texts[0], texts[1]);
            Vec::from_iter(all.split('|').map(|form| (form.to_owned(), place)))
        });
        let parts = parse(&source.0.to_string(), &Glossary::new(spellings));
        let mut keywords: Vec<(usize, Gd<Resource>)> = Vec::new();
        for part in &parts {
            if let &Part::Keyword(_, place) = part
                && keywords.iter().all(|known| known.0 != place)
            {
                keywords.push((place, entries[place].clone()));
            }
        }
        Self {
            source,
            parts,
            keywords,
        }
    }
}

fn tip(entry: &Gd<Resource>, label: &Gd<Node>) -> Tip {
    let properties = properties_of(Some(entry));
    let [name, meaning] = ["name", "description"].map(|field| {
        let text = entry.get(field).try_to().unwrap_or_default();
        match label.is_instance_valid() {
            true => plain_text(label, &text, |name| card_value([], &properties, name)),
            false => text,
        }
    });
    (name, meaning)
}
