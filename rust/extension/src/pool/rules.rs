//! What a player may take from a pool and drop on it. Most of this can run a script.

use std::rc::Rc;

use baize_table::Zone;
use godot::prelude::*;

use super::PoolRef;
use crate::item::{self, ItemRef};
use crate::{geometry, script};

/// A game's say over a pool, beside that of the pool's own script and `accept_rule`.
pub trait PoolRules {
    fn can_take(&self, pool: &PoolRef, item: &ItemRef) -> bool;

    /// Whether a tap on an item does something, so that the hover and the focus should stop at it.
    fn invites_tap(&self, item: &ItemRef) -> bool;

    /// Whether a tap on an item selects it, or lets go of it.
    fn selects(&self, item: &ItemRef) -> bool;

    /// Does that for a script, and says whether the game allowed it.
    fn select(&self, item: &ItemRef, selected: bool) -> bool;

    /// Whether an item with `DRAG_MODE_TARGET` may be aimed at a node.
    fn can_aim(&self, item: &ItemRef, target: &Gd<Node>) -> bool;

    /// `items` is the whole dragged group.
    fn can_accept(&self, pool: &PoolRef, items: &[ItemRef]) -> bool;
}

impl PoolRef {
    pub fn set_game_rules(&self, rules: Option<Rc<dyn PoolRules>>) {
        self.game_rules.set(rules);
    }

    pub fn has_game(&self) -> bool {
        self.game_rules.get().is_some()
    }

    /// Its drop sensor in the viewport, unless it is hidden, paused or flat.
    pub fn sensor(&self) -> Option<Zone> {
        let open =
            self.animator().is_some() && self.node.is_visible_in_tree() && self.node.can_process();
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
                .game_rules
                .get()
                .is_none_or(|rules| rules.can_accept(self, items))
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
        self.items_draggable.get()
            && self.game_allows(item)
            && self
                .ask("_can_take", &[item.to_variant()])
                .unwrap_or_else(by_default)
    }

    /// Whether the hover and the focus stop at an item even if it cannot be taken.
    pub fn invites_tap(&self, item: &ItemRef) -> bool {
        let rules = self.game_rules.get();
        !self.items_draggable.get()
            || self.hover_to_front.get()
            || self.selects(item)
            || rules.is_some_and(|rules| rules.invites_tap(item))
    }

    pub fn can_aim(&self, item: &ItemRef, target: &Gd<Node>) -> bool {
        let rules = self.game_rules.get();
        rules.is_none_or(|rules| rules.can_aim(item, target))
    }

    /// Whether only slivers show of all but its top item.
    pub fn is_tight(&self) -> bool {
        self.shape.is_tight()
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

    fn game_allows(&self, item: &ItemRef) -> bool {
        self.game_rules
            .get()
            .is_none_or(|rules| rules.can_take(self, item))
    }

    /// A hook's answer, if the script has the hook. An answer that is no bool counts as no.
    fn ask(&self, hook: &str, arguments: &[Variant]) -> Option<bool> {
        script::has_hook(&self.node, hook)
            .then(|| script::call_hook(&self.node, hook, arguments, "a bool") == Some(true))
    }
}
