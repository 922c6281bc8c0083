//! The buttons of the person to move: one for each choice, and an outline on each zone that takes a tap.

use baize_game::Zone;
use baize_presenter::{Choice, Gesture};
use godot::classes::control::{FocusMode, LayoutPreset};
use godot::classes::node::InternalMode;
use godot::classes::{Button, Control, StyleBoxFlat};
use godot::prelude::*;

use super::{Manager, handling};
use crate::class::Shared;
use crate::link::Link;
use crate::plain_data;
use crate::pool::{self, PoolRef};

const OUTLINE: Color = Color::from_rgb(1.0, 0.82, 0.3);
/// With a hint, the other buttons fade to this.
const UNHINTED: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.55);

#[derive(Default)]
pub struct Buttons {
    choices: Shared<Vec<Choice>>,
    for_choices: Shared<Vec<Link<Button>>>,
    for_zones: Shared<Vec<(Zone, PoolRef, Link<Button>)>>,
}

impl Buttons {
    /// The one to give the focus to.
    pub fn first(&self) -> Option<Gd<Control>> {
        let for_zones = self.for_zones.get().into_iter().map(|(.., button)| button);
        let mut all = for_zones
            .chain(self.for_choices.get())
            .filter_map(|button| button.get());
        let is_ready = |button: &Gd<Button>| {
            button.is_visible_in_tree()
                && !button.is_disabled()
                && button.get_focus_mode() == FocusMode::ALL
        };
        all.find(is_ready).map(Gd::upcast)
    }

    /// Fills the container, if there is one, and says whether the choices have changed.
    pub fn show_choices(
        &self,
        manager: &Gd<Manager>,
        container: Option<Gd<Control>>,
        choices: &[Choice],
        hint: Option<&str>,
    ) -> bool {
        let changed = self.choices.replace(choices.to_vec()) != choices;
        let parent = container.map(Gd::upcast::<Node>);
        let mut buttons: Vec<_> = (self.for_choices.get().iter())
            .filter_map(Link::get)
            .collect();
        let lost = buttons.len() < self.for_choices.get().len();
        let wanted = parent.iter().len() * choices.len();
        let is_in_place =
            |button: &Gd<Button>| button.is_instance_valid() && button.get_parent() == parent;
        let kept = buttons
            .iter()
            .take(wanted)
            .take_while(|b| is_in_place(b))
            .count();
        buttons.drain(kept..).for_each(discard);
        for index in kept..wanted {
            let Some(mut parent) = parent
                .clone()
                .filter(|p| p.is_instance_valid() && manager.is_instance_valid())
            else {
                break;
            };
            let button = new_button(manager, move |manager| {
                let (seat, choices) = (
                    manager.bind().session.awaited_person(),
                    manager.bind().session.choices(),
                );
                if let Some((seat, name)) =
                    seat.zip(choices.get(index).and_then(|c| c.name.as_ref()))
                {
                    Manager::submit(manager, seat, name);
                }
            });
            parent.add_child(&button);
            buttons.push(button);
        }
        for (button, choice) in buttons
            .iter_mut()
            .zip(choices)
            .filter(|(b, _)| b.is_instance_valid())
        {
            let is_hinted = |hint: &str| match &choice.name {
                Some(name) => name == hint,
                None => hint.split(':').next() == Some(&choice.verb),
            };
            // A script may reword a button when it hears of the change.
            if changed || lost || kept < wanted {
                button.set_text(&plain_data::text(&choice.label));
            }
            button.set_disabled(choice.name.is_none());
            button.set_modulate(if hint.is_none_or(is_hinted) {
                Color::WHITE
            } else {
                UNHINTED
            });
        }
        self.for_choices.set(buttons.iter().map(Link::to).collect());
        changed
    }

    /// Each zone comes with whether it glows. Its cards lie over its button, and take taps themselves.
    pub fn show_zones(&self, manager: &Gd<Manager>, zones: &[(Zone, PoolRef, bool)]) {
        let is_kept = |(zone, pool, button): &(Zone, PoolRef, Link<Button>)| {
            button.get().is_some() && zones.iter().any(|own| own.0 == *zone && own.1 == *pool)
        };
        let (mut kept, gone): (Vec<_>, Vec<_>) =
            self.for_zones.get().into_iter().partition(is_kept);
        gone.iter().filter_map(|own| own.2.get()).for_each(discard);
        for &(zone, ref pool, glows) in zones {
            if !pool.is_alive() || !manager.is_instance_valid() {
                continue;
            }
            let known = kept
                .iter()
                .find(|own| own.0 == zone)
                .and_then(|own| own.2.get());
            let mut button = known.unwrap_or_else(|| {
                let button = zone_button(manager, zone, pool);
                kept.push((zone, pool.clone(), Link::to(&button)));
                button
            });
            if button.is_instance_valid() {
                let is_empty = pool.count() == 0;
                button.set_focus_mode(if is_empty {
                    FocusMode::ALL
                } else {
                    FocusMode::NONE
                });
                button.set_self_modulate(Color::WHITE.with_alpha(f32::from(is_empty && glows)));
            }
        }
        self.for_zones.set(kept);
    }
}

fn discard(mut button: Gd<Button>) {
    if button.is_instance_valid() {
        button.queue_free();
        button.hide();
        if let Some(mut parent) = button
            .is_instance_valid()
            .then(|| button.get_parent())
            .flatten()
        {
            // So that the buttons that are left are the first children at once.
            parent.move_child(&button, -1);
        }
    }
}

fn new_button(manager: &Gd<Manager>, press: impl Fn(&Gd<Manager>) + 'static) -> Gd<Button> {
    pool::new_button(&handling::handler(manager, move |manager, _| {
        press(manager)
    }))
}

fn zone_button(manager: &Gd<Manager>, zone: Zone, pool: &PoolRef) -> Gd<Button> {
    let tap = move |manager: &Gd<Manager>| handling::respond(manager, Gesture::TapZone(zone));
    let mut button = new_button(manager, tap);
    for (state, border, fill) in [
        ("normal", 3, 0.08),
        ("hover", 3, 0.2),
        ("pressed", 3, 0.3),
        ("focus", 6, 0.15),
    ] {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(OUTLINE.with_alpha(fill));
        style.set_border_color(OUTLINE);
        style.set_border_width_all(border);
        style.set_corner_radius_all(10);
        button.add_theme_stylebox_override(state, &style);
    }
    let name = manager
        .bind()
        .session
        .tableau()
        .info(zone)
        .map(|info| info.name.clone());
    button.set_accessibility_name(&plain_data::text(&name.unwrap_or_default()));
    button.set_anchors_preset(LayoutPreset::FULL_RECT);
    let mut pool = pool.node();
    pool.add_child_ex(&button)
        .internal(InternalMode::FRONT)
        .done();
    button
}
