//! The glow, the focus ring and the shadow, where a theme has its own.

use std::cell::RefCell;

use godot::classes::{RenderingServer, StyleBoxFlat};
use godot::prelude::*;

use super::ItemRef;
use super::assets::Shadow;
use crate::canvas::Layer;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::theme::Themed;

/// A style cannot pass through the card's shader, so each is on a layer of its own.
#[derive(Default)]
pub(super) struct Marks(RefCell<Vec<Layer>>);

impl ItemRef {
    /// Says which of the glow and the ring are left for the shader to draw.
    pub(super) fn draw_themed_marks(&self) -> (bool, bool) {
        self.paint.marks.0.take();
        let is_left = |name: &'static str, tint: Color, index: i32| {
            let Some(style) = Themed(&self.node, Some(class_name!("Item"))).style(name) else {
                return true;
            };
            let layer = Layer::new(self.canvas, index);
            RenderingServer::singleton().canvas_item_set_modulate(layer.rid(), tint);
            self.filter_like_itself(&layer);
            style.draw(layer.rid(), Rect2::new(Vector2::ZERO, vector2(self.size())));
            self.paint.marks.0.borrow_mut().push(layer);
            false
        };
        (
            self.highlighted.get() && is_left("glow", self.highlight_color.get(), -2),
            self.emphasis.focused.get() && is_left("focus_ring", Color::WHITE, -1),
        )
    }

    /// Notes its theme's shadow, and says whether it casts one at all.
    pub(super) fn read_shadow(&self) -> bool {
        let style = Themed(&self.node, None).style("shadow");
        let flat = style.map(|style| style.try_cast::<StyleBoxFlat>().ok());
        self.paint
            .shadow
            .set(flat.iter().flatten().map(Shadow::of).next());
        flat.is_none_or(|flat| flat.is_some())
    }

    /// Whether any of it is drawn without the card's shader.
    pub(super) fn has_layers(&self) -> bool {
        let has_material = self
            .face()
            .is_some_and(|it| it.face_material.get().is_some());
        has_material || !self.paint.marks.0.borrow().is_empty()
    }
}
