//! The texture filter of an item that has been left to choose its own.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter as ServerFilter;
use godot::classes::viewport::DefaultCanvasItemTextureFilter as ViewportFilter;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

use super::ItemRef;
use crate::canvas::Layer;

/// Cards are mostly drawn far smaller than their pictures, and would shimmer without mipmaps.
pub(super) const SMOOTH: TextureFilter = TextureFilter::LINEAR_WITH_MIPMAPS;

fn is_nearest(filter: TextureFilter) -> bool {
    matches!(
        filter,
        TextureFilter::NEAREST
            | TextureFilter::NEAREST_WITH_MIPMAPS
            | TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC
    )
}

impl ItemRef {
    /// Lets a user's art inherit a Nearest filter. The built-in deck is no pixel art, and stays smooth.
    /// Says whether its choice has changed.
    pub fn choose_filter(&self) -> bool {
        let has_art = self.face().is_some_and(|face| face.shows_own_art()) || self.has_children();
        let inherited = self.inherits_filter.get();
        if !(has_art || inherited) || !self.node.is_inside_tree() {
            return false;
        }
        let filter = |inherits: bool| {
            if inherits {
                TextureFilter::PARENT_NODE
            } else {
                SMOOTH
            }
        };
        let is_ours = self.node.get_texture_filter() == filter(inherited);
        let inherits = is_ours && has_art && self.is_under_nearest();
        if self.inherits_filter.replace(inherits) != inherits && is_ours {
            self.node().set_texture_filter(filter(inherits));
        }
        inherits != inherited
    }

    /// Whether its own art is drawn with a Nearest filter.
    pub(super) fn is_pixelated(&self) -> bool {
        self.inherits_filter.get() || is_nearest(self.node.get_texture_filter())
    }

    pub fn filter_like_itself(&self, layer: &Layer) {
        let filter = match self.is_pixelated() {
            true => ServerFilter::NEAREST,
            false => ServerFilter::LINEAR_WITH_MIPMAPS,
        };
        RenderingServer::singleton().canvas_item_set_default_texture_filter(layer.rid(), filter);
    }

    fn is_under_nearest(&self) -> bool {
        let up = |item: &Gd<CanvasItem>| item.get_parent()?.try_cast().ok();
        let parents = std::iter::successors(self.canvas_parent(), up);
        let mut filters = parents.map(|parent| parent.get_texture_filter());
        match filters.find(|&filter| filter != TextureFilter::PARENT_NODE) {
            Some(filter) => is_nearest(filter),
            None => self.node.get_viewport().is_some_and(|viewport| {
                matches!(
                    viewport.get_default_canvas_item_texture_filter(),
                    ViewportFilter::NEAREST | ViewportFilter::NEAREST_WITH_MIPMAPS
                )
            }),
        }
    }
}
