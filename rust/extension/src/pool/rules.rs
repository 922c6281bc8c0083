//! What a player may take from a pool and drop on it. Most of this can run a script.

use std::rc::Rc;

use baize_table::{Depth, Zone};
use godot::prelude::*;

use super::PoolRef;
use crate::item::{self, ItemRef};
use crate::{geometry, script};

/// A game's say over a pool, beside that of the pool's own script and `accept_rule`.
pub trait Referee {
    fn can_take(&self, pool: &PoolRef, item: &ItemRef) -> bool;

    /// Whether a tap on an item does something, so that the hover and the focus should stop at it.
    fn invites_tap(&self, item: &ItemRef) -> bool;

    /// `items` is the whole dragged group.
    fn can_accept(&self, pool: &PoolRef, items: &[ItemRef]) -> bool;
}

impl PoolRef {
    pub fn set_referee(&self, referee: Option<Rc<dyn Referee>>) {
        self.referee.set(referee);
    }

    /// Its drop sensor in the viewport, unless it is hidden, paused or flat.
    pub fn sensor(&self) -> Option<Zone> {
        let open =
            self.stage.get().is_some() && self.node.is_visible_in_tree() && self.node.can_process();
        open.then(|| geometry::zone(&self.node, self.sensor_margin.get()))?
    }

    /// Whether a player may drop this group here.
    pub fn can_accept(&self, items: &[ItemRef]) -> bool {
        let group = || [item::to_array(items).to_variant()];
        let rule = self.accept_rule.get();
        self.is_alive()
            && self.accepts_drops.get()
            && self.has_room_for(items)
            && self
                .referee
                .get()
                .is_none_or(|referee| referee.can_accept(self, items))
            && (rule.is_null()
                || script::call(&self.node, "accept_rule", &rule, &group(), "a bool") == Some(true))
            && self.ask("_can_accept", &group()).unwrap_or(true)
            && self.is_alive()
    }

    /// Whether a player may pick this item up.
    pub fn can_take(&self, item: &ItemRef) -> bool {
        let by_default = || {
            !self.shape.gives_only_its_top()
                || self.is_top(item)
                || script::has_hook(&self.node, "_get_drag_group")
        };
        self.referee_allows(item)
            && self
                .ask("_can_take", &[item.to_variant()])
                .unwrap_or_else(by_default)
    }

    /// Whether the arrow keys stop at this item. The top of a stock can be tapped but not taken.
    pub fn is_reachable(&self, item: &ItemRef) -> bool {
        let shows = item.depth() == Depth::Open && self.pressed(item) == *item;
        shows
            && (self.invites_tap(item)
                || match self.is_top(item) {
                    true => self.referee_allows(item),
                    false => self.can_take(item),
                })
    }

    pub fn invites_tap(&self, item: &ItemRef) -> bool {
        let referee = self.referee.get();
        referee.is_some_and(|referee| referee.invites_tap(item))
    }

    /// The item that a press on `item` means: the slivers at the side of a stack are its top.
    pub fn pressed(&self, item: &ItemRef) -> ItemRef {
        self.top()
            .filter(|_| self.shape.is_tight())
            .unwrap_or_else(|| item.clone())
    }

    /// What comes along when `item` is picked up, itself included, in the pool's order.
    pub fn drag_group(&self, item: &ItemRef) -> Vec<ItemRef> {
        const HOOK: &str = "_get_drag_group";
        let mut group = vec![item.clone()];
        if script::has_hook(&self.node, HOOK)
            && let Some(named) =
                script::call_hook::<AnyArray>(&self.node, HOOK, &[item.to_variant()], "an Array")
            && self.holds(item)
        {
            for value in named.iter_shared() {
                match value
                    .try_to::<Gd<Node>>()
                    .ok()
                    .as_ref()
                    .and_then(ItemRef::of)
                {
                    Some(other) if self.holds(&other) => group.push(other),
                    _ => godot_error!(
                        "{HOOK} of {} named {value}, which is not one of its items.",
                        self.describe()
                    ),
                }
            }
        }
        group.retain(|item| self.holds(item));
        group.sort_by_cached_key(|item| self.index_of(item));
        group.dedup();
        group
    }

    fn is_top(&self, item: &ItemRef) -> bool {
        self.top().as_ref() == Some(item)
    }

    fn referee_allows(&self, item: &ItemRef) -> bool {
        self.referee
            .get()
            .is_none_or(|referee| referee.can_take(self, item))
    }

    /// A hook's answer, if the script has the hook. An answer that is no bool counts as no.
    fn ask(&self, hook: &str, arguments: &[Variant]) -> Option<bool> {
        script::has_hook(&self.node, hook)
            .then(|| script::call_hook(&self.node, hook, arguments, "a bool") == Some(true))
    }
}
