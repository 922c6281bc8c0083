//! The nodes of a `DualCardFace`, placed on a card of 100 by 140 and stretched to its size.

use godot::builtin::{Corner, Side};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{LayoutDirection, MouseFilter};
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::texture_rect::{ExpandMode, StretchMode};
use godot::classes::{
    Control, Font, Label, LabelSettings, Panel, StyleBoxFlat, Texture2D, TextureRect,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

use super::data::CardData;

pub(super) const CARD: Vector2 = Vector2::new(100.0, 140.0);

const INK: Color = Color::from_rgb(0.14, 0.11, 0.13);
const PAPER: Color = Color::from_rgb(0.98, 0.95, 0.87);
const GOLD: Color = Color::from_rgb(0.96, 0.78, 0.34);
const MAX_STATS: usize = 3;

type Stat = (Option<Gd<Texture2D>>, GString);

pub(super) struct Painter {
    root: Gd<Control>,
    scale: Vector2,
    font: Option<Gd<Font>>,
}

fn area(x: f32, y: f32, width: f32, height: f32) -> Rect2 {
    Rect2::from_components(x, y, width, height)
}

/// Stats stand beside the icon, or in the middle without one.
fn stats_left(card: &CardData) -> f32 {
    if card.icon.is_some() { 59.0 } else { 32.0 }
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
        }
    }

    pub fn root(&self) -> Gd<Control> {
        self.root.clone()
    }

    /// A painter for parts that are tinted together.
    pub fn layer(&self) -> Self {
        let root = group();
        self.root().add_child(&root);
        Self {
            root,
            scale: self.scale,
            font: self.font.clone(),
        }
    }

    pub fn frame(&self) {
        self.panel(Rect2::new(Vector2::ZERO, CARD), INK, [7.0, 7.0]);
    }

    /// The attack half is at the top, and the defense half mirrors it below.
    pub fn half(&self, card: &CardData, stats: &[Stat], color: Color, is_top: bool) {
        let flip = |x, y, width, height| {
            area(
                x,
                if is_top { y } else { CARD.y - y - height },
                width,
                height,
            )
        };
        let outer = if is_top { [5.0, 0.0] } else { [0.0, 5.0] };
        self.panel(flip(2.5, 2.5, 95.0, 66.5), PAPER.lerp(color, 0.12), outer);
        self.panel(flip(2.5, 2.5, 95.0, 17.5), color, outer);
        self.text(&card.tight_name(), flip(5.0, 2.5, 90.0, 17.5), 13.0, PAPER);
        let width = if stats.is_empty() { 88.0 } else { 48.0 };
        self.picture(card.icon.as_ref(), flip(5.0, 21.0, width, 47.0));
        self.stats(stats, flip(stats_left(card), 21.0, 36.0, 47.0));
    }

    pub fn single(&self, card: &CardData, stats: &[Stat], color: Color) {
        self.panel(area(2.5, 2.5, 95.0, 135.0), PAPER, [5.0, 5.0]);
        self.panel(
            area(2.5, 18.0, 95.0, 60.0),
            PAPER.lerp(color, 0.14),
            [0.0, 0.0],
        );
        self.panel(area(2.5, 2.5, 95.0, 17.5), color, [5.0, 0.0]);
        self.text(&card.name, area(5.0, 2.5, 90.0, 17.5), 13.0, PAPER);
        let width = if stats.is_empty() { 88.0 } else { 52.0 };
        self.picture(card.icon.as_ref(), area(6.0, 22.0, width, 50.0));
        self.stats(stats, area(stats_left(card), 22.0, 36.0, 47.0));
        self.rank(card.rank, Vector2::new(50.0, 78.0));

        let mut label = self.label(&card.description, 9.0, INK);
        label.set_autowrap_mode(AutowrapMode::WORD_SMART);
        label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        self.place(label.upcast(), area(7.0, 87.0, 86.0, 48.0));
    }

    pub fn rank(&self, rank: i32, centre: Vector2) {
        if rank != 0 {
            let disc = Rect2::new(centre, Vector2::ZERO).grow(7.5);
            self.panel(disc.grow(1.5), INK, [9.0, 9.0]);
            self.panel(disc, GOLD, [7.5, 7.5]);
            self.text(&GString::from(&rank.to_string()), disc, 12.0, INK);
        }
    }

    fn stats(&self, stats: &[Stat], within: Rect2) {
        let stats = &stats[..stats.len().min(MAX_STATS)];
        let height = (within.size.y / stats.len().max(1) as f32).min(18.0);
        let top = within.center().y - height * stats.len() as f32 / 2.0;
        for (index, (icon, value)) in stats.iter().enumerate() {
            let row = area(
                within.position.x,
                top + height * index as f32,
                within.size.x,
                height,
            );
            let sign = if icon.is_some() { 15.0 } else { 0.0 };
            self.picture(
                icon.as_ref(),
                area(row.position.x, row.position.y + 1.0, sign, height - 2.0),
            );
            self.text(value, row.grow_side(Side::LEFT, -sign), 15.0, INK);
        }
    }

    fn unit(&self) -> f32 {
        self.scale.x.min(self.scale.y)
    }

    fn place(&self, mut part: Gd<Control>, at: Rect2) {
        set_up(&mut part);
        part.set_position(at.position * self.scale);
        part.set_size(at.size * self.scale);
        self.root().add_child(&part);
    }

    fn panel(&self, at: Rect2, color: Color, [top, bottom]: [f32; 2]) {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(color);
        style.set_corner_radius_all((bottom * self.unit()).round() as i32);
        for corner in [Corner::TOP_LEFT, Corner::TOP_RIGHT] {
            style.set_corner_radius(corner, (top * self.unit()).round() as i32);
        }
        let mut panel = Panel::new_alloc();
        panel.add_theme_stylebox_override("panel", &style);
        self.place(panel.upcast(), at);
    }

    fn picture(&self, texture: Option<&Gd<Texture2D>>, at: Rect2) {
        let Some(texture) = texture else { return };
        let mut picture = TextureRect::new_alloc();
        picture.set_expand_mode(ExpandMode::IGNORE_SIZE);
        picture.set_stretch_mode(StretchMode::KEEP_ASPECT_CENTERED);
        picture.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS);
        picture.set_texture(texture);
        self.place(picture.upcast(), at);
    }

    /// One centred line, made smaller if its translation would not fit.
    fn text(&self, text: &GString, at: Rect2, size: f32, color: Color) {
        let shown = self.root.tr(&StringName::from(text));
        let width = (self.font.as_ref()).map_or(0.0, |font| {
            font.get_string_size_ex(&shown).font_size(100).done().x / 100.0
        });
        let size = size.min(0.96 * at.size.x / width).max(size / 2.0);
        let mut label = self.label(text, size, color);
        label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        // A line is taller than its letters, and a label will not be shorter than its line.
        self.place(label.upcast(), at.grow_individual(0.0, 8.0, 0.0, 8.0));
    }

    fn label(&self, text: &GString, size: f32, color: Color) -> Gd<Label> {
        let mut settings = LabelSettings::new_gd();
        settings.set_font_size(((size * self.unit()) as i32).max(1));
        settings.set_font_color(color);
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
