//! The parts of a `BaizeCardFace`: what they say, how a theme dresses them, and where they stand.

use godot::classes::texture_rect::StretchMode;
use godot::classes::{Control, Font, RichTextLabel, StyleBox, Texture2D};
use godot::prelude::*;

use super::painter::{CARD, GOLD, INK, PAPER, Painter, area, size_of};
use super::typesetting::rgb;
use crate::theme::Themed;

const THEME_TYPE: &str = "BaizeCardFace";
/// The cost, and the stats at the left and the right: each one's style, colour and centre.
const BADGES: [(&str, u32, Vector2); 3] = [
    ("cost_badge", 0x1f2b47, Vector2::new(12.0, 12.0)),
    ("left_stat_badge", 0x7d1d17, Vector2::new(12.0, 128.0)),
    ("right_stat_badge", 0x17502e, Vector2::new(88.0, 128.0)),
];
const BADGE_RADIUS: f32 = 10.0;
const TEXT_SIZE: f32 = 10.5;

/// What a face says, in the player's language.
#[derive(Clone, PartialEq)]
pub(super) struct Content {
    pub name: GString,
    pub kind: GString,
    pub accent: Color,
    pub art: Option<Gd<Texture2D>>,
    pub badges: [Option<(GString, Color)>; 3],
}

/// What the theme says. A style that it leaves out is drawn in the card's accent.
#[derive(Clone, PartialEq)]
pub(super) struct Dress {
    size: Vector2,
    frame: Option<Gd<StyleBox>>,
    art_frame: Option<Gd<StyleBox>>,
    text_panel: Option<Gd<StyleBox>>,
    type_panel: Option<Gd<StyleBox>>,
    badges: [Option<Gd<StyleBox>>; 3],
    title_font: Option<Gd<Font>>,
    text_font: Option<Gd<Font>>,
    title_color: Color,
    type_color: Color,
    text_color: Color,
    pub badge_color: Color,
}

impl Dress {
    pub fn of(face: &Gd<Control>) -> Self {
        let themed = Themed(face, Some(THEME_TYPE));
        let usual = face.get_theme_font_ex("font").theme_type("Label").done();
        Self {
            size: size_of(face),
            frame: themed.style("frame"),
            art_frame: themed.style("art_frame"),
            text_panel: themed.style("text_panel"),
            type_panel: themed.style("type_panel"),
            badges: BADGES.map(|(name, ..)| themed.style(name)),
            title_font: themed.font("title_font").or(usual.clone()),
            text_font: themed.font("text_font").or(usual),
            title_color: themed.color("title_color").unwrap_or(PAPER),
            type_color: themed.color("type_color").unwrap_or(PAPER),
            text_color: themed.color("text_color").unwrap_or(INK),
            badge_color: themed.color("badge_color").unwrap_or(Color::WHITE),
        }
    }

    /// Builds all but the rules text, outside the tree, and fits that to its place.
    pub fn paint(
        &self,
        face: &Gd<Control>,
        content: &Content,
        rules: &mut Gd<RichTextLabel>,
    ) -> Gd<Control> {
        let painter = Painter::new(face, self.size);
        let (whole, accent) = (Rect2::new(Vector2::ZERO, CARD), content.accent);
        let (light, dark) = (accent.lightened(0.3), accent.darkened(0.55));
        let edged = |fill: Color, edge: Color, width: f32, radius: f32| {
            let mut style = painter.rounded(fill, [radius; 2]);
            style.set_border_color(edge);
            style.set_border_width_all((width * painter.unit()).round().max(1.0) as i32);
            style.upcast::<StyleBox>()
        };
        let part = |themed: &Option<Gd<StyleBox>>, at: Rect2, built_in: Gd<StyleBox>| {
            painter.styled(at, themed.as_ref().unwrap_or(&built_in));
        };

        part(&self.frame, whole, edged(accent, INK, 1.5, 7.0));
        if self.frame.is_none() {
            let line = edged(light.with_alpha(0.0), light, 0.7, 5.5);
            painter.styled(whole.grow(-1.5), &line);
        }
        let art = area(6.0, 21.0, 88.0, 56.0);
        painter.panel(art, dark, [0.0; 2]);
        painter.stretched(content.art.as_ref(), art, StretchMode::KEEP_ASPECT_COVERED);
        let surround = edged(dark.with_alpha(0.0), dark, 1.5, 3.0);
        part(&self.art_frame, art.grow(1.0), surround);
        let paper = edged(PAPER.lerp(accent, 0.06), dark, 1.0, 4.0);
        part(&self.text_panel, area(5.0, 77.0, 90.0, 58.0), paper);

        let ribbon = area(28.0, 71.5, 44.0, 11.0);
        if !content.kind.is_empty() {
            part(&self.type_panel, ribbon, edged(dark, light, 0.7, 5.5));
        }
        let badges = (content.badges.iter().zip(BADGES).zip(&self.badges)).filter_map(
            |((badge, (_, fill, centre)), themed)| {
                let disc = Rect2::new(centre, Vector2::ZERO).grow(BADGE_RADIUS);
                let badge = badge.as_ref()?;
                // Green and red would be lost on the stats' own colours.
                let fill = if badge.1 == self.badge_color {
                    rgb(fill)
                } else {
                    INK
                };
                part(themed, disc, edged(fill, GOLD, 1.3, BADGE_RADIUS));
                Some((badge, disc))
            },
        );
        let badges: Vec<_> = badges.collect();

        let lettering = painter.lettering(self.title_font.clone());
        let left = if content.badges[0].is_some() {
            23.0
        } else {
            6.0
        };
        let title = area(left, 3.0, 95.0 - left, 17.0);
        lettering.text(&content.name, title, 11.5, self.title_color);
        let kind = ribbon.grow_individual(-3.0, 0.0, -3.0, 0.0);
        lettering.text(&content.kind, kind, 7.5, self.type_color);
        for ((text, color), disc) in badges {
            lettering.text(text, disc.grow(-1.5), 14.0, *color);
        }

        let has_stats = content.badges[1..].iter().any(Option::is_some);
        let height = if has_stats { 36.0 } else { 49.0 };
        self.dress_rules(rules, painter.unit());
        painter.fit(rules, area(9.0, 83.0, 82.0, height));
        painter.root()
    }

    fn dress_rules(&self, rules: &mut Gd<RichTextLabel>, unit: f32) {
        rules.begin_bulk_theme_override();
        rules.add_theme_color_override("default_color", self.text_color);
        rules.add_theme_font_size_override("normal_font_size", (TEXT_SIZE * unit).max(1.0) as i32);
        rules.add_theme_constant_override("line_separation", -(1.2 * unit) as i32);
        if let Some(font) = &self.text_font {
            rules.add_theme_font_override("normal_font", font);
        }
        rules.end_bulk_theme_override();
    }
}
