//! What a pool shows its designer: preview cards and warnings.

use baize_table::Contents;
use godot::classes::EditorInterface;
use godot::classes::node::InternalMode;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::layout::HOOKS;
use super::{Facing, PoolRef};
use crate::item::{Card, ItemRef, Suit};
use crate::script;

const PREVIEW: &str = "_baize_preview";
const MAX_PREVIEWS: i64 = 500;

pub(super) fn is_preview(node: &Gd<Node>) -> bool {
    node.has_meta(PREVIEW)
}

impl PoolRef {
    /// In the editor, gives an empty pool its preview cards and returns them. They are internal
    /// children with no owner, so they are never saved, copied or listed.
    pub(super) fn update_previews(&self) -> Vec<ItemRef> {
        if !script::in_editor() || !self.is_alive() {
            return Vec::new();
        }
        let mut node = self.node();
        node.update_configuration_warnings();
        self.watch_script();
        self.match_saved_scene();
        let wanted = self.preview_count.get().clamp(0, MAX_PREVIEWS) as usize;
        let wanted = if self.count() == 0 {
            wanted.min(self.limit())
        } else {
            0
        };
        let children = node.get_children_ex().include_internal(true).done();
        let mut cards: Vec<Gd<Node>> = children.iter_shared().filter(is_preview).collect();

        self.arrange(|| {
            cards.drain(wanted.min(cards.len())..).for_each(Gd::free);
            for index in cards.len() as i64..wanted as i64 {
                let mut card = Card::new_alloc().upcast::<Node>();
                card.set_meta(PREVIEW, &true.to_variant());
                card.set("suit", &Suit(4 - index % 4).to_variant());
                card.set("rank", &(14 - index % 13).to_variant());
                node.add_child_ex(&card).internal(InternalMode::BACK).done();
                cards.push(card);
            }
        });

        for card in &mut cards {
            card.set("face_up", &(self.facing.get() != Facing::DOWN).to_variant());
        }
        cards.iter().filter_map(ItemRef::of).collect()
    }

    /// Lays it out again when it gets another script, or when its script may have been edited.
    fn watch_script(&self) {
        let node = self.node();
        // A method and not a closure, so that the connections survive a reload of the library.
        let lay_out = node.callable("update_target_positions");
        let watch = |mut sender: Gd<Object>, signal: &str| {
            if !sender.is_connected(signal, &lay_out) {
                sender.connect_flags(signal, &lay_out, ConnectFlags::DEFERRED);
            }
        };
        if node.get_script().is_some()
            && let Some(files) = EditorInterface::singleton().get_resource_filesystem()
        {
            watch(files.upcast(), "filesystem_changed");
        }
        watch(node.upcast(), "script_changed");
    }

    /// Holds what it will when the scene is loaded: every child that fits, with no gaps in a grid.
    fn match_saved_scene(&self) {
        for child in self.node.get_children().iter_shared() {
            if let Some(item) = ItemRef::of(&child).filter(|_| self.count() < self.limit()) {
                self.adopt(&item);
            }
        }
        if let Some(slots) = self.slot_count()
            && (0..self.count()).any(|slot| self.item(slot).is_none())
        {
            let mut packed = Contents::slots(slots);
            for item in self.items() {
                packed.insert(item, None);
            }
            self.contents.replace(packed);
            self.renumber();
        }
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        let sensor = self.node.get_size() + Vector2::splat(2.0 * self.sensor_margin.get());
        let children = self
            .node
            .get_children()
            .iter_shared()
            .filter_map(|child| ItemRef::of(&child))
            .count();
        let checks = [
            (
                self.accepts_drops.get() && (sensor.x <= 0.0 || sensor.y <= 0.0),
                "Its rectangle is its drop sensor, and has no area. Give it a size.",
            ),
            (
                self.accepts_flings.get() && !self.accepts_drops.get(),
                "Accepts Flings has no effect while Accepts Drops is off.",
            ),
            (
                children > self.limit(),
                "It has more items as children than it can hold.",
            ),
            (
                HOOKS
                    .iter()
                    .any(|&it| self.node.has_method(it) && !script::has_hook(&self.node, it)),
                "Add @tool to its script to see the layout in the editor.",
            ),
        ];
        let shared = checks
            .into_iter()
            .filter_map(|(applies, warning)| applies.then_some(warning));
        shared.chain(self.shape.warning()).collect()
    }
}
