//! A canvas item with no node.

use godot::classes::RenderingServer;
use godot::prelude::*;

/// It is freed as it drops.
pub struct Layer(Rid);

impl Layer {
    /// `index` is its place among its siblings, which for a node counts from 0.
    pub fn new(parent: Rid, index: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let rid = server.canvas_item_create();
        server.canvas_item_set_parent(rid, parent);
        server.canvas_item_set_draw_index(rid, index);
        Self(rid)
    }

    pub fn rid(&self) -> Rid {
        self.0
    }
}

impl Drop for Layer {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
