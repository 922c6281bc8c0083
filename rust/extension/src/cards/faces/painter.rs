//! The nodes of a face, placed on a card of 100 by 140 and stretched to its size.

use godot::builtin::Corner;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{LayoutDirection, MouseFilter};
use godot::classes::node::AutoTranslateMode;
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::texture_rect::{ExpandMode, StretchMode};
use godot::classes::{
    Control, Font, Label, LabelSettings, Panel, StyleBox, StyleBoxFlat, Texture2D, TextureRect,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

pub(super) const CARD: Vector2 = Vector2::new(100.0, 140.0);

pub(super) const INK: Color = Color::from_rgb(0.14, 0.11, 0.13);
pub(super) const PAPER: Color = Color::from_rgb(0.98, 0.95, 0.87);
pub(super) const GOLD: Color = Color::from_rgb(0.96, 0.78, 0.34);

pub(super) struct Painter {
    root: Gd<Control>,
    scale: Vector2,
    font: Option<Gd<Font>>,
    has_own_font: bool,
}

pub(super) fn area(x: f32, y: f32, width: f32, height: f32) -> Rect2 {
    Rect2::from_components(x, y, width, height)
}

/// The size to paint a face at.
pub(super) fn size_of(face: &Control) -> Vector2 {
    Some(face.get_size())
        .filter(|it| it.x >= 1.0 && it.y >= 1.0)
        .unwrap_or(CARD)
}

fn group() -> Gd<Control> {
    let mut group = Control::new_alloc();
    set_up(&mut group);
    group
}

/// A card is a picture, so a right-to-left locale does not mirror it. Its text still runs that way.
fn set_up(part: &mut Control) {
    part.set_mouse_filter(MouseFilter::IGNORE);
    part.set_layout_direction(LayoutDirection::LTR);
}

impl Painter {
    pub fn new(face: &Gd<Control>, size: Vector2) -> Self {
        let font = face.get_theme_font_ex("font").theme_type("Label").done();
        Self {
            root: group(),
            scale: size / CARD,
            font,
            has_own_font: false,
        }
    }

    pub fn root(&self) -> Gd<Control> {
        self.root.clone()
    }

    /// A painter of texts that are in the player's language already, with a font of their own if
    /// one is given.
    pub fn lettering(&self, font: Option<Gd<Font>>) -> Self {
        let mut layer = self.layer();
        layer
            .root
            .set_auto_translate_mode(AutoTranslateMode::DISABLED);
        layer.has_own_font = font.is_some();
        layer.font = font.or(layer.font);
        layer
    }

    /// A painter for parts that are tinted together.
    pub fn layer(&self) -> Self {
        let root = group();
        self.root().add_child(&root);
        Self {
            root,
            scale: self.scale,
            font: self.font.clone(),
            has_own_font: false,
        }
    }

    pub fn unit(&self) -> f32 {
        self.scale.x.min(self.scale.y)
    }

    pub fn fit(&self, part: &mut Control, at: Rect2) {
        set_up(part);
        part.set_position(at.position * self.scale);
        part.set_size(at.size * self.scale);
    }

    pub fn place(&self, mut part: Gd<Control>, at: Rect2) {
        self.fit(&mut part, at);
        self.root().add_child(&part);
    }

    pub fn rounded(&self, color: Color, [top, bottom]: [f32; 2]) -> Gd<StyleBoxFlat> {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(color);
        style.set_corner_radius_all((bottom * self.unit()).round() as i32);
        for corner in [Corner::TOP_LEFT, Corner::TOP_RIGHT] {
            style.set_corner_radius(corner, (top * self.unit()).round() as i32);
        }
        style
    }

    pub fn panel(&self, at: Rect2, color: Color, radii: [f32; 2]) {
        self.styled(at, &self.rounded(color, radii).upcast());
    }

    pub fn styled(&self, at: Rect2, style: &Gd<StyleBox>) {
        let mut panel = Panel::new_alloc();
        panel.add_theme_stylebox_override("panel", style);
        self.place(panel.upcast(), at);
    }

    pub fn picture(&self, texture: Option<&Gd<Texture2D>>, at: Rect2) {
        self.stretched(texture, at, StretchMode::KEEP_ASPECT_CENTERED);
    }

    pub fn stretched(&self, texture: Option<&Gd<Texture2D>>, at: Rect2, mode: StretchMode) {
        let Some(texture) = texture else { return };
        let mut picture = TextureRect::new_alloc();
        picture.set_expand_mode(ExpandMode::IGNORE_SIZE);
        picture.set_stretch_mode(mode);
        picture.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS);
        picture.set_texture(texture);
        self.place(picture.upcast(), at);
    }

    /// One centred line, made smaller if its translation would not fit, or two if that is too small.
    pub fn text(&self, text: &GString, at: Rect2, size: f32, color: Color) {
        let shown = self.root.atr(text);
        let width = (self.font.as_ref()).map_or(0.0, |font| {
            font.get_string_size_ex(&shown).font_size(100).done().x / 100.0
        });
        let on_one_line = size.min(0.96 * at.size.x / width);
        // Words seldom break in the middle.
        let on_two_lines = (1.6 * at.size.x / width).min(0.4 * at.size.y);
        let wraps = on_two_lines > on_one_line && shown.contains(" ");
        let size = (if wraps { on_two_lines } else { on_one_line }).clamp(size * 0.4, size);
        let mut label = self.label(text, size, color);
        if wraps {
            label.set_autowrap_mode(AutowrapMode::WORD);
            label.set_max_lines_visible(2);
        }
        label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        // A line is taller than its letters, and a label will not be shorter than its line.
        self.place(label.upcast(), at.grow_individual(0.0, 8.0, 0.0, 8.0));
    }

    pub fn label(&self, text: &GString, size: f32, color: Color) -> Gd<Label> {
        let mut settings = LabelSettings::new_gd();
        settings.set_font_size(((size * self.unit()) as i32).max(1));
        settings.set_font_color(color);
        settings.set_font(self.font.as_ref().filter(|_| self.has_own_font));
        settings.set_line_spacing(-1.0);
        let mut label = Label::new_alloc();
        label.set_label_settings(&settings);
        label.set_clip_text(true);
        label.set_horizontal_alignment(HorizontalAlignment::CENTER);
        label.set_vertical_alignment(VerticalAlignment::CENTER);
        label.set_text(text);
        label
    }
}
