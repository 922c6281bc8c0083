//! The panels beside a card that explain its keywords.

use godot::classes::control::{LayoutDirection, MouseFilter};
use godot::classes::node::{AutoTranslateMode, InternalMode};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    CanvasLayer, Control, Label, PanelContainer, StyleBox, StyleBoxFlat, VBoxContainer,
};
use godot::prelude::*;

use super::typesetting::{THEME_TYPE, rgb};
use crate::item::ItemRef;
use crate::link::Link;
use crate::theme::Themed;

/// How long a card is looked at before they show, in seconds.
const DELAY: f64 = 0.35;
/// Above a game's own layers, and below the engine's tooltips.
const LAYER: i32 = 120;
/// Their width, and the gaps around them, in font sizes.
const WIDTH: f32 = 13.0;
const GAP: f32 = 0.5;

/// A keyword and what it means, in the player's language.
pub(super) type Tip = (GString, GString);

#[derive(Default)]
pub(super) struct Tips {
    seconds: f64,
    frame: u64,
    shown: Vec<Tip>,
    column: Link<Control>,
    gap: f32,
}

impl Tips {
    /// Shows, moves or hides them. `text` gives the theme, and is their parent.
    pub fn update(&mut self, text: &Gd<Control>, card: Option<&ItemRef>, tips: &[Tip]) {
        let card = card.filter(|card| card.is_alive() && card.is_studied() && !tips.is_empty());
        let frame = godot::classes::Engine::singleton().get_process_frames();
        self.seconds = match card {
            None => 0.0,
            Some(_) if std::mem::replace(&mut self.frame, frame) == frame => self.seconds,
            Some(_) => self.seconds + text.get_process_delta_time(),
        };
        let wanted = if self.seconds >= DELAY { tips } else { &[] };
        if self.shown != wanted {
            self.shown = wanted.to_vec();
            let layer = std::mem::take(&mut self.column)
                .get()
                .and_then(|it| it.get_parent());
            layer.into_iter().for_each(|mut layer| layer.queue_free());
            if !wanted.is_empty() {
                self.build(text);
            }
        }
        if let Some((mut column, card)) = self.column.get().zip(card) {
            column.reset_size();
            let view = text.get_viewport_rect().grow(-self.gap);
            let place = beside(card.drawn_rect().grow(self.gap), column.get_size(), view);
            column.set_position(place.round());
        }
    }

    fn build(&mut self, text: &Gd<Control>) {
        let themed = Themed(text, Some(THEME_TYPE));
        let usual = text
            .get_theme_font_size_ex("font_size")
            .theme_type("Label")
            .done();
        let font_size = themed.constant("tip_font_size").unwrap_or(usual).max(1);
        let font = text.get_theme_font_ex("font").theme_type("Label").done();
        let em = font_size as f32;
        let style = themed.style("tip_panel").unwrap_or_else(|| panel(em));
        let colors = [("tip_title_color", 0xffd166), ("tip_font_color", 0xf4efe2)]
            .map(|(name, built_in)| themed.color(name).unwrap_or(rgb(built_in)));

        let mut column = quiet(VBoxContainer::new_alloc());
        column.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        column.set_layout_direction(LayoutDirection::LTR);
        for (name, meaning) in &self.shown {
            let mut lines = quiet(VBoxContainer::new_alloc());
            lines.set_layout_direction(LayoutDirection::APPLICATION_LOCALE);
            lines.add_theme_constant_override("separation", 0);
            for (words, color) in [name, meaning].into_iter().zip(colors) {
                let mut label = Label::new_alloc();
                label.set_autowrap_mode(AutowrapMode::WORD_SMART);
                label.set_custom_minimum_size(Vector2::new(WIDTH * em, 0.0));
                label.set_text(words);
                label.add_theme_color_override("font_color", color);
                label.add_theme_font_size_override("font_size", font_size);
                label.add_theme_constant_override("line_spacing", 0);
                font.as_ref()
                    .inspect(|&font| label.add_theme_font_override("font", font));
                lines.add_child(&label);
            }
            let mut panel = quiet(PanelContainer::new_alloc());
            panel.add_theme_stylebox_override("panel", &style);
            panel.add_child(&lines);
            column.add_child(&panel);
        }
        let mut layer = CanvasLayer::new_alloc();
        layer.set_name("KeywordTips");
        layer.set_layer(LAYER);
        layer.add_child(&column);
        (self.column, self.gap) = (Link::to(&column), GAP * em);
        (text
            .clone()
            .add_child_ex(&layer)
            .internal(InternalMode::BACK))
        .done();
    }
}

fn quiet<T: Inherits<Control>>(part: Gd<T>) -> Gd<Control> {
    let mut part = part.upcast::<Control>();
    part.set_mouse_filter(MouseFilter::IGNORE);
    part
}

fn panel(em: f32) -> Gd<StyleBox> {
    let mut style = StyleBoxFlat::new_gd();
    style.set_bg_color(rgb(0x1b1724).with_alpha(0.96));
    style.set_border_color(rgb(0x6f6147));
    style.set_border_width_all((em / 12.0).ceil() as i32);
    style.set_corner_radius_all((em / 2.0) as i32);
    style.set_content_margin_all(em * 0.6);
    style.upcast()
}

/// To the right of the card, or else its left, or else above or below it.
fn beside(card: Rect2, size: Vector2, view: Rect2) -> Vector2 {
    let centred = card.center().x - size.x / 2.0;
    let places = [
        Vector2::new(card.end().x, card.position.y),
        Vector2::new(card.position.x - size.x, card.position.y),
        Vector2::new(centred, card.position.y - size.y),
        Vector2::new(centred, card.end().y),
    ];
    let places = places.map(|place| place.coord_min(view.end() - size).coord_max(view.position));
    let is_clear = |&place: &Vector2| !Rect2::new(place, size).intersects(card.grow(-1.0));
    places.into_iter().find(is_clear).unwrap_or(places[2])
}
