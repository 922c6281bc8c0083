//! Puts coloured text in a label, as large as fits. It is never read as BBCode.

use std::cmp::Ordering;

use godot::classes::{Control, Font, RichTextLabel};
use godot::prelude::*;

use crate::theme::Themed;

pub(super) const THEME_TYPE: &str = "BaizeRulesText";

/// The colours that stand out from a text's own.
pub(super) struct Inks {
    pub keyword: Color,
    raised: Color,
    lowered: Color,
}

impl Inks {
    /// The theme's, or else ones that suit the ground that `plain` suits.
    pub fn of(control: &Gd<Control>, plain: Color) -> Self {
        let themed = Themed(control, Some(THEME_TYPE));
        let ink = |name, on_light: u32, on_dark: u32| {
            let built_in = if plain.luminance() < 0.5 {
                on_light
            } else {
                on_dark
            };
            themed.color(name).unwrap_or(rgb(built_in))
        };
        Self {
            keyword: ink("keyword_color", 0xa04a00, 0xffd166),
            raised: ink("raised_color", 0x0b7a2b, 0x8cf59a),
            lowered: ink("lowered_color", 0xc4162a, 0xff8f85),
        }
    }

    pub fn for_trend(&self, trend: Ordering) -> Option<Color> {
        match trend {
            Ordering::Greater => Some(self.raised),
            Ordering::Less => Some(self.lowered),
            Ordering::Equal => None,
        }
    }
}

pub(super) fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}

#[derive(Clone, PartialEq)]
pub(super) struct Span {
    pub text: GString,
    pub color: Option<Color>,
    pub is_keyword: bool,
    /// Its tooltip, where no card explains it.
    pub hint: Option<GString>,
}

/// All that decides how a text is set.
#[derive(Clone, PartialEq)]
pub(super) struct Setting {
    spans: Vec<Span>,
    size: Vector2,
    font: Option<Gd<Font>>,
    font_size: i32,
}

impl Setting {
    pub fn new(label: &Gd<RichTextLabel>, spans: Vec<Span>) -> Self {
        Self {
            spans,
            // A label that grows with its text needs no fitting.
            size: match label.is_fit_content_enabled() {
                true => Vector2::splat(f32::INFINITY),
                false => label.get_size(),
            },
            font: label.get_theme_font("normal_font"),
            font_size: label.get_theme_font_size("normal_font_size").max(1),
        }
    }

    /// Returns the font size that it took.
    pub fn apply(&self, label: &mut Gd<RichTextLabel>) -> i32 {
        let style = label.get_theme_stylebox("normal");
        let room = self.size - style.map_or(Vector2::ZERO, |it| it.get_minimum_size());
        let (mut fits, mut too_large) = (0, self.font_size + 1);
        let mut size = self.font_size;
        // Signals come only from drawing, but a font may be a script's.
        while too_large - fits > 1 && label.is_instance_valid() {
            self.write(label, size);
            let is_within = label.get_content_height() as f32 <= room.y
                && label.get_content_width() as f32 <= room.x.ceil();
            *(if is_within { &mut fits } else { &mut too_large }) = size;
            size = (fits + too_large) / 2;
        }
        if fits != self.font_size && label.is_instance_valid() {
            self.write(label, fits.max(1));
        }
        fits.max(1)
    }

    fn write(&self, label: &mut Gd<RichTextLabel>, size: i32) {
        label.clear();
        for span in &self.spans {
            label.push_context();
            label.push_font_size(size);
            span.color.inspect(|&color| label.push_color(color));
            span.hint.as_ref().inspect(|&hint| label.push_hint(hint));
            if span.is_keyword {
                label.push_underline();
            }
            label.add_text(&span.text);
            label.pop_context();
        }
    }
}
