//! Cards and counters that travel with an item. They are in pools that are its children.

use godot::builtin::Side;
use godot::classes::Control;
use godot::classes::control::{LayoutDirection, LayoutPreset};
use godot::prelude::*;

use super::{AttachmentStyle, Pool, PoolRef};
use crate::item::{self, Card, Item, ItemRef};
use crate::signal_queue;

impl AttachmentStyle {
    pub const NAMED: [(&str, Self); 2] = [("tucked", Self::TUCKED), ("counters", Self::COUNTERS)];
}

impl PoolRef {
    pub(super) fn parent_item(&self) -> Option<ItemRef> {
        ItemRef::of(&self.node.get_parent()?)
    }

    pub(super) fn attachment_style_changed(&self) {
        if self.attachment_style() == AttachmentStyle::TUCKED {
            self.node().set_draw_behind_parent(true);
        }
        self.changed();
    }

    /// What a save calls a pool that is the child of an item.
    pub fn name_on_host(&self) -> String {
        let style = AttachmentStyle::NAMED
            .iter()
            .find(|it| it.1 == self.attachment_style());
        style.map_or_else(|| self.node().get_name().to_string(), |it| it.0.to_owned())
    }

    pub fn attachment_style(&self) -> AttachmentStyle {
        self.shape.attachment_style()
    }

    /// The pools that are an item's children.
    pub fn on(host: &ItemRef) -> Vec<Self> {
        let children = host.node().get_children();
        children
            .iter_shared()
            .filter_map(|it| Self::of(&it))
            .collect()
    }

    /// An item's pool of this style, which is made if it has none.
    pub fn attached_to(host: &ItemRef, style: AttachmentStyle) -> Option<Self> {
        let mut own = host.is_alive().then(|| Self::on(host))?.into_iter();
        own.find(|pool| pool.attachment_style() == style)
            .or_else(|| {
                let mut node = Pool::new_alloc();
                let pool = Self::of(&node)?;
                node.set("attachment_style", &style.to_variant());
                node.set_name(if style == AttachmentStyle::TUCKED {
                    "Attachments"
                } else {
                    "Counters"
                });
                node.set_layout_direction(LayoutDirection::LTR);
                pool.accepts_drops.set(false);
                pool.preview_count.set(0);
                host.node().add_child(&node);
                if pool.is_alive() && node.get_parent().is_none() {
                    // The engine refused, and said why.
                    node.free();
                    return None;
                } else if pool.is_alive() {
                    node.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
                }
                if pool.is_alive() && style == AttachmentStyle::COUNTERS {
                    // Off the host's centre, so that the arrow keys can step between the two.
                    node.set_anchor_and_offset(Side::BOTTOM, 0.8, 0.0);
                }
                pool.is_alive().then_some(pool)
            })
    }
}

fn attach(host: &ItemRef, item: &ItemRef) -> bool {
    let style = match item.face() {
        Some(_) => AttachmentStyle::TUCKED,
        None => AttachmentStyle::COUNTERS,
    };
    PoolRef::attached_to(host, style).is_some_and(|pool| pool.add(item, None))
}

macro_rules! attachments {
    ($($class:ident),*) => {$(
        #[godot_api(secondary)]
        impl $class {
            /// Takes `item` from wherever it is, and has it travel with this one: a `Card` is tucked under it, and an `Item` lies on it as a counter. Players pick it off by dragging, and scripts with any pool's `add_item`. Returns false if there is no room.
            #[func(gd_self)]
            fn attach_item(this: Gd<Self>, item: Option<Gd<Control>>) -> bool {
                let host = Self::handle(&this);
                ItemRef::argument("attach_item", item).is_some_and(|item| signal_queue::change(|| attach(&host, &item)))
            }

            /// The items of all the pools that are its children.
            #[func(gd_self)]
            fn get_attached_items(this: Gd<Self>) -> Array<Gd<Control>> {
                let pools = PoolRef::on(&Self::handle(&this));
                item::to_array(&pools.iter().flat_map(PoolRef::items).collect::<Vec<_>>())
            }

            /// The item that it is attached to, or null.
            #[func(gd_self)]
            fn get_attachment_host(this: Gd<Self>) -> Option<Gd<Control>> {
                Some(PoolRef::holding(&Self::handle(&this))?.parent_item()?.node())
            }

            /// The pool of the cards that are tucked under it, which is made if it has none. Turn on its `accepts_drops` to let players attach cards.
            #[func(gd_self)]
            fn ensure_attachment_pool(this: Gd<Self>) -> Option<Gd<Pool>> {
                PoolRef::attached_to(&Self::handle(&this), AttachmentStyle::TUCKED)?.node().try_cast().ok()
            }

            /// The same for its counters.
            #[func(gd_self)]
            fn ensure_counter_pool(this: Gd<Self>) -> Option<Gd<Pool>> {
                PoolRef::attached_to(&Self::handle(&this), AttachmentStyle::COUNTERS)?.node().try_cast().ok()
            }
        }
    )*};
}
attachments!(Item, Card);
