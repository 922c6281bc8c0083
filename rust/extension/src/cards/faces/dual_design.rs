//! The parts of a `DualCardFace`.

use godot::builtin::Side;
use godot::classes::Texture2D;
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::prelude::*;

use super::painter::{CARD, GOLD, INK, PAPER, Painter, area};
use crate::cards::CardData;

const MAX_STATS: usize = 3;

type Stat = (Option<Gd<Texture2D>>, GString);

/// Stats stand beside the icon, or in the middle without one.
fn stats_left(card: &CardData) -> f32 {
    if card.icon.is_some() { 59.0 } else { 32.0 }
}

impl Painter {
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
}
