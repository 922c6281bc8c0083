//! What the trump markers stand for, and say.

use baize_tricks::{Rules, Suit, Trump};
use godot::classes::Label;
use godot::classes::control::LayoutPreset;
use godot::classes::text_server::AutowrapMode;
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

/// The trump that a marker stands for.
pub fn marked(number: usize, rules: &Rules) -> Trump {
    match Suit::ALL.get(number) {
        Some(&suit) => Trump::Suit(suit),
        None if rules.permanent_trumps.is_empty() => Trump::None,
        None => Trump::Grand,
    }
}

/// The words on the marker for no suit.
pub fn caption_text(trump: Trump) -> &'static str {
    if trump == Trump::Grand {
        "Grand"
    } else {
        "No trump"
    }
}

/// The label for those words.
pub fn caption() -> Gd<Label> {
    let mut caption = Label::new_alloc();
    caption.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
    caption.set_horizontal_alignment(HorizontalAlignment::CENTER);
    caption.set_vertical_alignment(VerticalAlignment::CENTER);
    caption.set_autowrap_mode(AutowrapMode::WORD_SMART);
    caption.add_theme_font_size_override("font_size", 26);
    caption.add_theme_color_override("font_color", Color::from_rgb(0.1, 0.11, 0.16));
    caption
}
