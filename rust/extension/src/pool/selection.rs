//! The selected items of a pool, and a choice among them that a script waits for.

use std::cell::RefCell;

use godot::classes::BaseButton;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::PoolRef;
use super::layout::as_hook;
use crate::class::Shared;
use crate::item::{self, ItemRef};
use crate::link::Link;
use crate::{script, signal_queue};

const CONFIRM: &str = "confirm_item_choice";

#[derive(Default)]
pub(super) struct Selection {
    /// In the order in which they were selected.
    items: RefCell<Vec<ItemRef>>,
    choice: Shared<Option<Choice>>,
}

#[derive(Clone)]
struct Choice {
    least: usize,
    most: usize,
    button: Link<BaseButton>,
    confirm: Callable,
}

impl PoolRef {
    /// In the pool's order.
    pub fn selected(&self) -> Vec<ItemRef> {
        let mut items = self.selection.items.borrow().clone();
        items.sort_by_cached_key(|item| self.index_of(item));
        items
    }

    fn most_selected(&self) -> usize {
        let usual = usize::try_from(self.max_selected_items.get()).unwrap_or(0);
        self.selection.choice.get().map_or(usual, |it| it.most)
    }

    /// Whether a tap on an item is about the selection. It runs no script.
    pub fn selects(&self, item: &ItemRef) -> bool {
        match self.game_rules.get() {
            Some(rules) => rules.selects(item),
            None => self.most_selected() > 0,
        }
    }

    fn may_select(&self, item: &ItemRef) -> bool {
        let (rule, name) = (self.item_selection_rule.get(), "item_selection_rule");
        let ask = || script::call(&self.node, name, &rule, &[item.to_variant()], "a bool");
        self.holds(item) && (rule.is_null() || as_hook(ask) == Some(true))
    }

    /// A player has tapped an item. A game that runs the pool hears of the tap itself.
    pub fn toggle_by_player(&self, item: &ItemRef) {
        if !self.has_game()
            && self.most_selected() > 0
            && (item.is_selected() || self.may_select(item))
        {
            self.select(item, !item.is_selected());
        }
    }

    /// Says whether it is now as asked.
    pub(super) fn select(&self, item: &ItemRef, selected: bool) -> bool {
        if !self.holds(item) {
            return false;
        }
        // A game's selection shows on the items a frame late, so only the game knows it.
        if let Some(rules) = self.game_rules.get() {
            return rules.select(item, selected);
        }
        if item.is_selected() == selected {
            return true;
        }
        let (mut items, most) = (self.selection.items.borrow().clone(), self.most_selected());
        if selected && items.len() >= most && most != 1 {
            return false;
        }
        items.retain(|other| other != item && most > 1);
        items.extend(selected.then(|| item.clone()));
        self.show_selection(items);
        self.review_choice();
        true
    }

    pub(super) fn clear_selection(&self) {
        match self.game_rules.get() {
            Some(_) => (self.selected().iter()).for_each(|item| _ = self.select(item, false)),
            None => self.show_selection(Vec::new()),
        }
        self.review_choice();
    }

    /// Makes these the selected ones, whatever the limit.
    pub fn show_selection(&self, mut items: Vec<ItemRef>) {
        items.retain(|item| self.holds(item));
        let old = self.selection.items.replace(items.clone());
        if old.len() != items.len() || items.iter().any(|item| !item.is_selected()) {
            old.iter().for_each(|item| item.set_selected(None));
            self.raise_selection();
            let items = item::to_array(&self.selected());
            self.post("item_selection_changed", &[items.to_variant()]);
        }
    }

    /// An item has left.
    pub(super) fn prune_selection(&self) {
        let items = self.selection.items.borrow().clone();
        self.show_selection(items);
    }

    pub(super) fn raise_selection(&self) {
        let rise = self.selection_rise.get() * self.zoom();
        let items = self.selection.items.borrow().clone();
        items.iter().for_each(|item| item.set_selected(Some(rise)));
    }

    pub(super) fn trim_selection(&self) {
        let mut items = self.selection.items.borrow().clone();
        if !self.has_game() && items.len() > self.most_selected() {
            items.truncate(self.most_selected());
            signal_queue::change(|| self.show_selection(items));
        }
    }

    pub(super) fn begin_choice(&self, least: i64, most: i64) {
        if !self.is_alive() {
            return;
        }
        let counts = usize::try_from(least).ok().zip(usize::try_from(most).ok());
        let counts = counts.filter(|(least, most)| least <= most && *most > 0);
        let problem = match counts {
            None => Some(format!("from {least} to {most} items")),
            _ => (self.game_rules.get()).map(|_| "while a manager runs it; use offer_cards".into()),
        };
        problem.as_ref().inspect(|problem| {
            godot_error!(
                "{} cannot have the player choose {problem}.",
                self.describe()
            );
        });
        let (least, most) = counts.filter(|_| problem.is_none()).unwrap_or_default();
        self.end_choice();
        let mut button = self.choice_confirm_button.get();
        let confirm = self.node.callable(CONFIRM);
        if let Some(button) = &mut button {
            button.connect_flags("pressed", &confirm, ConnectFlags::REFERENCE_COUNTED);
        }
        let button = button.as_ref().map(Link::to).unwrap_or_default();
        self.selection.choice.set(Some(Choice {
            least,
            most,
            button,
            confirm,
        }));
        if problem.is_none() {
            self.show_selection(Vec::new());
        }
        self.enable_confirm_button();
        // With nothing to choose from it ends at its next layout, once the caller is waiting.
        self.changed();
    }

    /// The open choice, with no more asked for than there is to choose from.
    fn feasible_choice(&self) -> Option<Choice> {
        let mut choice = self.selection.choice.get()?;
        let items = self.items().into_iter();
        let top = self.top().filter(|_| self.is_tight());
        let can_tap =
            |item: &ItemRef| item.interactive.get() && top.as_ref().is_none_or(|it| it == item);
        let eligible = items.filter(|it| it.is_selected() || (can_tap(it) && self.may_select(it)));
        choice.most = eligible.take(choice.most).count();
        choice.least = choice.least.min(choice.most);
        Some(choice).filter(|_| self.is_alive() && self.selection.choice.get().is_some())
    }

    fn enable_confirm_button(&self) -> Option<Choice> {
        let choice = self.feasible_choice()?;
        let too_few = self.selection.items.borrow().len() < choice.least;
        if let Some(mut button) = choice.button.get() {
            button.set_disabled(too_few);
        }
        Some(choice)
    }

    /// Ends the choice if nothing is left for the player to do.
    pub(super) fn review_choice(&self) {
        if let Some(choice) = self.enable_confirm_button()
            && (choice.most == 0 || choice.button.get().is_none())
            && self.selection.items.borrow().len() >= choice.most
        {
            self.finish_choice(choice.most > 0);
        }
    }

    pub(super) fn is_choosing(&self) -> bool {
        self.selection.choice.get().is_some()
    }

    pub(super) fn confirm_choice(&self) -> bool {
        let choice = self.feasible_choice();
        let is_enough = choice.is_some_and(|it| self.selection.items.borrow().len() >= it.least);
        if is_enough {
            self.finish_choice(true);
        }
        is_enough
    }

    /// A new project's `ui_accept` has no pad button, so the stage hands that on.
    pub fn confirm_if_focused(&self) -> bool {
        let button = self.selection.choice.get().and_then(|it| it.button.get());
        button.is_some_and(|it| it.has_focus()) && self.confirm_choice()
    }

    pub(super) fn cancel_choice(&self) {
        if self.is_choosing() {
            self.finish_choice(false);
        }
    }

    fn finish_choice(&self, keeps: bool) {
        let chosen = if keeps { self.selected() } else { Vec::new() };
        self.end_choice();
        if !self.has_game() {
            self.show_selection(Vec::new());
        }
        self.post("items_chosen", &[item::to_array(&chosen).to_variant()]);
    }

    pub(super) fn end_choice(&self) {
        let choice = self.selection.choice.replace(None);
        if let Some((mut button, choice)) = choice.and_then(|it| it.button.get().zip(Some(it))) {
            // Another pool may share the button, and begin its choice during this very press.
            if button.is_connected("pressed", &choice.confirm) {
                button.disconnect("pressed", &choice.confirm);
            }
            button.set_disabled(true);
        }
    }
}
