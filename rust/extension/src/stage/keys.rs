//! Playing by keyboard or gamepad: move the focus, pick up, step through the pools, drop, cancel.

use std::cell::Cell;
use std::rc::Rc;

use baize_table::next_in_direction;
use glam::Vec2;
use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, InputEventJoypadButton, InputEventJoypadMotion};
use godot::global::JoyButton;
use godot::prelude::*;

use super::Stage;
use super::grip::{Grip, Source};
use super::landing::{Landing, Spot};
use super::pointer::post_tap;
use crate::item::{ItemRef, State};
use crate::{geometry, signal_queue};

const DIRECTIONS: [(&str, Vec2); 4] = [
    ("ui_left", Vec2::NEG_X),
    ("ui_right", Vec2::X),
    ("ui_up", Vec2::NEG_Y),
    ("ui_down", Vec2::Y),
];
/// A carried item hovers this far from its spot, in its own heights, so that what is there shows.
const HOVER: Vec2 = Vec2::new(0.08, -0.2);

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Step(Vec2),
    /// A stick that is still pushed, or is on its way back.
    Nothing,
    Accept,
    Cancel,
}

#[derive(Default)]
pub(super) struct Keys {
    /// A stick reports every wobble, and each push is to count once.
    pushed: [Cell<bool>; 4],
    /// Where the focus last was, to resume near it.
    pub last_focus: Cell<Option<Vec2>>,
}

impl Keys {
    fn read(&self, event: &Gd<InputEvent>) -> Option<Command> {
        if event.is_dynamic_class_of::<InputEventJoypadMotion>() {
            let mut command = None;
            for ((action, direction), pushed) in DIRECTIONS.iter().zip(&self.pushed) {
                if event.is_action(*action) {
                    let now = event.is_action_pressed(*action);
                    let starts = !pushed.replace(now) && now;
                    command = if starts {
                        Some(Command::Step(*direction))
                    } else {
                        command.or(now.then_some(Command::Nothing))
                    };
                }
            }
            return command;
        }
        // A new project's actions have no pad buttons for these two.
        let pad = event
            .clone()
            .try_cast::<InputEventJoypadButton>()
            .ok()
            .filter(|pad| pad.is_pressed());
        let button = pad.map(|pad| pad.get_button_index());
        if event.is_action_pressed("ui_accept") || button == Some(JoyButton::A) {
            return Some(Command::Accept);
        }
        if event.is_action_pressed("ui_cancel") || button == Some(JoyButton::B) {
            return Some(Command::Cancel);
        }
        let pressed = |action: &str| event.is_action_pressed_ex(action).allow_echo(true).done();
        DIRECTIONS
            .iter()
            .find(|(action, _)| pressed(action))
            .map(|&(_, direction)| Command::Step(direction))
    }
}

impl Stage {
    /// Says whether the event is used up.
    pub(super) fn key_event(&self, event: &Gd<InputEvent>) -> bool {
        if event.is_action_pressed("ui_focus_next") || event.is_action_pressed("ui_focus_prev") {
            self.notice_keys();
            return self.grip_of(Source::Keys).is_some();
        }
        let Some(command) = self.keys.read(event) else {
            return false;
        };
        if command == Command::Cancel {
            let grips = self.grips();
            grips.iter().for_each(|grip| self.cancel(grip));
            return !grips.is_empty();
        }
        let ring_showed = self.notice_keys();
        if let Some(grip) = self
            .grip_of(Source::Keys)
            .filter(|grip| self.is_sound(grip))
        {
            match command {
                Command::Step(direction) => self.step_target(&grip, direction),
                Command::Accept => self.drop_by_key(&grip),
                _ => {}
            }
            return true;
        }
        let Some(item) = self.focused_item() else {
            // With nothing focused, the first arrow finds the table.
            return matches!(command, Command::Step(_))
                && self.is_focus_free()
                && self.focus_nearest();
        };
        let centre = item.to_viewport().translation;
        self.keys.last_focus.set(Some(centre));
        match command {
            Command::Accept if item.is_interactive() => self.pick_up_by_key(&item),
            // The focus was left by a click, or on an item that has since been locked.
            Command::Step(_) if !ring_showed && item.is_interactive() => {}
            Command::Accept => return self.focus_nearest(),
            Command::Step(_) if !item.is_interactive() && self.focus_nearest() => {}
            Command::Step(direction) => self.step_focus(&item, direction),
            _ => {}
        }
        true
    }

    /// An accept that nothing else wanted finds the table too.
    pub(super) fn unclaimed_event(&self, event: &Gd<InputEvent>) {
        if self.keys.read(event) == Some(Command::Accept) && self.is_focus_free() {
            self.focus_nearest();
        }
    }

    fn is_focus_free(&self) -> bool {
        self.viewport()
            .is_some_and(|viewport| viewport.gui_get_focus_owner().is_none())
    }

    /// The items that the focus stops at, with their centres.
    fn reachable(&self) -> Vec<(ItemRef, Vec2)> {
        let Some(tree) = self
            .viewport()
            .and_then(|viewport| viewport.get_tree_or_null())
        else {
            return Vec::new();
        };
        let mut items: Vec<ItemRef> = tree
            .get_nodes_in_group("baize_items")
            .iter_shared()
            .filter_map(|node| ItemRef::of(&node))
            .collect();
        items.retain(|item| {
            item.is_interactive() && item.pool().is_none_or(|pool| pool.is_reachable(item))
        });
        items.retain(|item| {
            item.stage().as_ref() == Some(self)
                && item.node().get_focus_mode_with_override() == FocusMode::ALL
        });
        items
            .into_iter()
            .map(|item| (item.clone(), item.to_viewport().translation))
            .collect()
    }

    /// Prefers a highlighted item, since that is what the game suggests.
    fn focus_nearest(&self) -> bool {
        let bottom = self
            .viewport()
            .map(|view| geometry::vec2(view.get_visible_rect().size) * Vec2::new(0.5, 1.0));
        let near = self.keys.last_focus.get().or(bottom).unwrap_or_default();
        let cost =
            |(item, at): &(ItemRef, Vec2)| (!item.highlighted.get(), at.distance(near) as i64);
        self.reachable()
            .into_iter()
            .min_by_key(cost)
            .inspect(|(item, _)| item.node().grab_focus())
            .is_some()
    }

    /// Moves to the next item that way, or else to a button or the like. The engine's own search
    /// would stop at covered items, and fails among flipped ones.
    fn step_focus(&self, from: &ItemRef, direction: Vec2) {
        let centre = from.to_viewport().translation;
        let step = |mut stops: Vec<(Gd<Control>, Vec2)>| {
            let next = next_in_direction(centre, direction, stops.iter().map(|stop| stop.1))?;
            Some(stops.swap_remove(next).0)
        };
        let items = self
            .reachable()
            .into_iter()
            .map(|(item, at)| (item.node(), at))
            .collect();
        if let Some(mut next) = step(items).or_else(|| step(self.other_controls())) {
            next.grab_focus();
        }
    }

    fn other_controls(&self) -> Vec<(Gd<Control>, Vec2)> {
        let Some(viewport) = self.viewport() else {
            return Vec::new();
        };
        let found = viewport
            .find_children_ex("*")
            .type_("Control")
            .owned(false)
            .done();
        let controls = found
            .iter_shared()
            .filter_map(|node| node.try_cast::<Control>().ok());
        let takes_focus = |control: &Gd<Control>| {
            control.get_focus_mode_with_override() == FocusMode::ALL
                && control.is_visible_in_tree()
                && control.get_viewport().as_ref() == Some(&viewport)
                && ItemRef::of(control).is_none()
        };
        let place =
            |control: Gd<Control>| Some((control.clone(), geometry::zone(&control, 0.0)?.centre()));
        controls.filter(takes_focus).filter_map(place).collect()
    }

    fn pick_up_by_key(&self, item: &ItemRef) {
        let Some(grip) = (!self.is_gripped(item))
            .then(|| self.grip(item, Source::Keys, item.to_viewport().translation))
            .flatten()
        else {
            return;
        };
        let spots = if self.is_sound(&grip) {
            self.spots(&grip)
        } else {
            Vec::new()
        };
        let elsewhere = spots
            .iter()
            .rev()
            .map(|(spot, _)| spot)
            .filter(|spot| Some(&spot.pool) != grip.from.as_ref());
        let first_pool = elsewhere.clone().next_back().map(|spot| spot.pool.clone());
        let start = elsewhere
            .clone()
            .find(|spot| Some(&spot.pool) == first_pool.as_ref())
            .cloned();
        match start.or_else(|| own_spot(&grip).filter(|_| spots.len() > 1)) {
            Some(spot) if self.is_sound(&grip) => {
                self.start_drag(&grip);
                if self.is_sound(&grip) {
                    signal_queue::change(|| grip.set_target(Some(spot)));
                }
            }
            _ => signal_queue::change(|| {
                self.let_go(&grip, State::IDLE);
                post_tap(item, false);
            }),
        }
    }

    /// Every place where the group could go, pool by pool in reading order, with its position.
    fn spots(&self, grip: &Grip) -> Vec<(Spot, Vec2)> {
        let mut pools = if grip.group.is_empty() {
            Vec::new()
        } else {
            self.accepting_pools(grip)
        };
        pools.extend(grip.from.clone().filter(|own| own.reorderable.get()));
        pools.retain(|pool| pool.sensor().is_some());
        pools.sort_by_cached_key(|pool| {
            let corner = geometry::to_viewport(&pool.node()).translation;
            ((corner.y / 20.0) as i64, corner.x as i64)
        });
        pools.iter().flat_map(|pool| spots_in(pool, grip)).collect()
    }

    /// Left and right go round all the spots; up and down go round the pools.
    fn step_target(&self, grip: &Rc<Grip>, direction: Vec2) {
        let mut spots: Vec<Spot> = self.spots(grip).into_iter().map(|(spot, _)| spot).collect();
        if direction.element_sum() < 0.0 {
            spots.reverse();
        }
        let current = grip.target.get();
        let after = spots
            .iter()
            .position(|spot| Some(spot) == current.as_ref())
            .map_or(0, |index| index + 1);
        spots.rotate_left(after);
        let other_pool = |spot: &&Spot| {
            direction.y != 0.0
                && current
                    .as_ref()
                    .is_none_or(|current| current.pool != spot.pool)
        };
        let next = spots.iter().find(other_pool).or(spots.first()).cloned();
        if self.is_sound(grip) {
            signal_queue::change(|| grip.set_target(next));
        }
    }

    /// Keeps the pointer of a grip by keys over its spot, and returns that if it still exists.
    pub(super) fn follow_keys(&self, grip: &Rc<Grip>) -> Option<Spot> {
        let target = grip.target.get()?;
        let spots = spots_in(&target.pool, grip);
        let (spot, at) = spots
            .into_iter()
            .min_by_key(|(spot, _)| spot.index.abs_diff(target.index))?;
        if self.is_sound(grip) && !grip.aims() {
            let height = grip.lead.to_viewport().y_axis.length() * grip.lead.size().y;
            grip.pointer.set(at + HOVER * height);
        } else {
            grip.pointer.set(at);
        }
        Some(spot)
    }

    fn drop_by_key(&self, grip: &Rc<Grip>) {
        let target = grip.target.get();
        if target.is_some() && target == own_spot(grip) {
            // Put down where it was picked up, like a click.
            self.cancel(grip);
            return signal_queue::change(|| post_tap(&grip.lead, false));
        }
        self.land(
            grip,
            match target {
                Some(spot)
                    if Some(&spot.pool) == grip.from.as_ref()
                        || spot.pool.can_accept(&grip.group) =>
                {
                    Landing::Dropped(spot)
                }
                Some(spot) => Landing::Refused(spot.pool),
                None => Landing::Home,
            },
        );
        // Reparenting has dropped the focus, unless a handler gave it to something else.
        if self.is_focus_free() {
            match self.reachable().iter().any(|(item, _)| *item == grip.lead) {
                true => grip.lead.node().grab_focus(),
                false => _ = self.focus_nearest(),
            }
        }
    }
}

fn own_spot(grip: &Grip) -> Option<Spot> {
    let pool = grip.from.clone()?;
    Some(Spot {
        index: pool.index_of(grip.group.first()?)?,
        pool,
    })
}

/// A pool's openings in the viewport, from left to right if they form a row.
fn spots_in(pool: &crate::pool::PoolRef, grip: &Grip) -> Vec<(Spot, Vec2)> {
    let mut openings = pool.openings(&grip.group);
    if pool.sensor().is_none() {
        return Vec::new();
    }
    let to_viewport = geometry::to_viewport(&pool.node());
    match pool.is_fan() {
        true => openings.sort_by_key(|(_, at)| to_viewport.transform_point2(*at).x as i64),
        false => openings.sort_by_key(|(index, _)| *index),
    }
    let spot = |(index, at)| {
        (
            Spot {
                pool: pool.clone(),
                index,
            },
            to_viewport.transform_point2(at),
        )
    };
    openings.into_iter().map(spot).collect()
}
