//! `Pool` itself: a row, or what lies on or under a card.

use std::cell::Cell;

use baize_table::{Fan, Pose, Rows};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::shape::{Defaults, Place, Shape};
use super::{Facing, PoolRef};
use crate::enums::script_enum;
use crate::geometry::vec2;
use crate::item::{Card, ItemRef};
use crate::signal_queue;

script_enum! {
    AttachmentStyle: Some("Pool.AttachmentStyle"), "ATTACHMENT_STYLE_" {
        NONE = 0, "None";
        TUCKED = 1, "Tucked";
        COUNTERS = 2, "Counters";
    }
}

struct Row {
    attachment_style: Cell<AttachmentStyle>,
    attachment_step: Cell<Vector2>,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            attachment_style: Cell::default(),
            attachment_step: Cell::new(Vector2::new(0.0, -28.0)),
        }
    }
}

fn in_row(index: usize, count: usize, room: f32, max_spacing: f32) -> Pose {
    let row = Fan {
        room,
        max_spacing,
        mirrored: false,
        is_proportional: false,
    };
    row.pose(index, count, |_| (0.0, 0.0))
}

impl Shape for Row {
    fn defaults(&self) -> Defaults {
        Defaults {
            size: Some(Vec2::new(320.0, 140.0)),
            previews: 3,
            ..Defaults::default()
        }
    }

    fn pose(
        &self,
        Place {
            index,
            count,
            item,
            bounds,
            ..
        }: Place,
    ) -> Pose {
        match self.attachment_style.get() {
            // The last is nearest the host, so that a strip of each shows.
            AttachmentStyle::TUCKED => {
                Pose::at(vec2(self.attachment_step.get()) * count.saturating_sub(index) as f32)
            }
            AttachmentStyle::COUNTERS => {
                let rows = Rows {
                    most: usize::MAX,
                    least_spacing: item.x * 0.7,
                    item,
                    bounds,
                };
                let at = rows.place(index, count);
                let pose = in_row(at.index, at.count, bounds.x - item.x, item.x * 1.05);
                pose.then(Pose::at(Vec2::Y * at.drop))
            }
            _ => in_row(index, count, bounds.x - item.x, item.x + 10.0),
        }
    }

    fn attachment_style(&self) -> AttachmentStyle {
        self.attachment_style.get()
    }
}

pool_class! {
    /// A zone that holds items and takes drops. It lays them out in a row, or as its script's `_get_target_transform` says.
    ///
    /// Its rectangle is the drop sensor, and items that are its children are its items. `Hand`, `Pile` and `Grid` have all the same members, but for the two of attachments. All four are in the group `baize_pools`.
    Pool or BaizePool(Row) {
        settings {
            /// For a pool that is the child of an item, and travels with it. `ATTACHMENT_STYLE_TUCKED` staggers cards under that host, at its size, `ATTACHMENT_STYLE_COUNTERS` heaps tokens in rows, and `ATTACHMENT_STYLE_NONE` is a plain row. The host's `attach_item` uses these pools, and makes them if it has none.
            #[export]
            attachment_style: AttachmentStyle = [own, get_attachment_style, set_attachment_style, attachment_style_changed];
            /// How far each tucked card sticks out from the next.
            #[export(range = (-200.0, 200.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            attachment_step: Vector2 = [own, get_attachment_step, set_attachment_step, changed];
        }
        fields {}
        methods {}
        virtuals {}
    }
}
