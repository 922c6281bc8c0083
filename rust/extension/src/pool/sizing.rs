//! A pool's one size for its items, which its spacing follows.

use glam::Vec2;

use super::layout::HOOK;
use super::shape::Place;
use super::{AttachmentStyle, PoolRef};
use crate::geometry::{exact, vec2};
use crate::item::{DEFAULT_SIZE, Holder};
use crate::script;

impl PoolRef {
    /// The size that it gives its items.
    pub(super) fn uniform_size(&self) -> Option<Vec2> {
        let size = exact(vec2(self.uniform_item_size.get()));
        let is_tucked = self.attachment_style() == AttachmentStyle::TUCKED;
        let of_host = self.0.host().filter(|_| is_tucked).map(|host| host.size());
        let mut sizes = [Some(size), of_host].into_iter().flatten();
        sizes.find(|size| size.is_finite() && size.min_element() >= 1.0)
    }

    /// How much larger than usual its spacing is.
    pub(super) fn zoom(&self) -> f32 {
        self.uniform_size().map_or(1.0, |it| it.x / DEFAULT_SIZE.x)
    }

    pub(super) fn item_size_changed(&self) {
        self.raise_selection();
        self.slots_changed();
    }

    fn size(&self) -> Vec2 {
        let size = self.is_alive().then(|| vec2(self.node.get_size()));
        size.filter(|size| size.is_finite()).unwrap_or_default()
    }

    /// A place for an item of the usual size, and how much larger it is in fact.
    pub(super) fn first_place(&self) -> (Place, f32) {
        let (uniform, zoom) = (self.uniform_size(), self.zoom());
        let place = Place {
            index: 0,
            count: 1,
            item: uniform.map_or(DEFAULT_SIZE, |size| size / zoom),
            is_uniform: uniform.is_some(),
            bounds: self.size() / zoom,
            seed: 0,
        };
        (place, zoom)
    }

    /// Whether its items run along one arc of a hand's curves.
    pub fn is_fan(&self) -> bool {
        let (mut place, count) = (self.first_place().0, self.count());
        if let Some(top) = self.top().filter(|_| !place.is_uniform) {
            place.item = top.size();
        }
        self.shape.is_fan(Place { count, ..place }) && !script::has_hook(&self.node, HOOK)
    }

    pub fn axis(&self) -> Vec2 {
        self.shape.axis()
    }
}
