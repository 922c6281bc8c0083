//! What a pile shows beside its items: their count, and an outline and a button while it is empty.

use std::cell::Cell;

use godot::builtin::Side;
use godot::classes::control::{FocusMode, GrowDirection, LayoutPreset};
use godot::classes::node::{AutoTranslateMode, InternalMode};
use godot::classes::{
    Button, Control, InputEvent, InputEventJoypadButton, Label, StyleBox, StyleBoxEmpty,
    StyleBoxFlat,
};
use godot::global::{HorizontalAlignment, JoyButton};
use godot::prelude::*;

use super::PoolRef;
use crate::edition::class_name;
use crate::geometry::vector2;
use crate::item::ItemRef;
use crate::link::LinkCell;
use crate::signal_queue;
use crate::theme::Themed;

/// Marks the nodes, so that none is left behind by a reload.
const FITTING: &str = "_baize_fitting";

/// Which of them a pool is to have.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extras {
    pub count: bool,
    pub outline: bool,
    pub button: bool,
}

#[derive(Default)]
pub(super) struct Fittings {
    /// What it has, and the zoom that they were styled for.
    made: Cell<(Extras, f32)>,
    is_outlined: Cell<bool>,
    /// The item that had the focus has been dealt.
    lost_focus: Cell<bool>,
    badge: LinkCell<Label>,
    button: LinkCell<Button>,
}

/// A button that a gamepad can press even in a new project, whose `ui_accept` has no pad button.
pub fn new_button(pressed: &Callable) -> Gd<Button> {
    let mut button = Button::new_alloc();
    let id = button.instance_id();
    button.connect("pressed", pressed);
    let on_input = move |arguments: &[&Variant]| {
        if let Some(Ok(pad)) = arguments
            .first()
            .map(|event| event.try_to::<Gd<InputEventJoypadButton>>())
            && pad.is_pressed()
            && pad.get_button_index() == JoyButton::A
            && !pad.upcast::<InputEvent>().is_action("ui_accept")
            && let Ok(mut button) = Gd::<Button>::try_from_instance_id(id)
            && !button.is_disabled()
        {
            button.accept_event();
            button.emit_signal("pressed", &[]);
        }
    };
    button.connect("gui_input", &Callable::from_fn("press_by_pad", on_input));
    button
}

fn rounded(fill: Color, border: Color, width: f32, radius: f32) -> Gd<StyleBox> {
    let mut style = StyleBoxFlat::new_gd();
    style.set_bg_color(fill);
    style.set_border_color(border);
    style.set_border_width_all((width.round() as i32).clamp(1, 64));
    style.set_corner_radius_all((radius.round() as i32).clamp(0, 512));
    style.upcast()
}

impl PoolRef {
    pub fn themed(&self) -> Themed<'_> {
        Themed(&self.node, Some(class_name!("Pool")))
    }

    /// Its theme has changed.
    pub fn restyle_fittings(&self) {
        if self.shape.extras() != Extras::default() {
            self.fittings.made.set((self.shape.extras(), 0.0));
            self.changed();
        }
    }

    pub(super) fn update_fittings(&self, count: usize) {
        let (fittings, extras) = (&self.fittings, self.shape.extras());
        let (wanted, made) = ((extras, self.zoom()), fittings.made.get());
        // Outside the tree it may be on another thread, and has no theme.
        let is_shown = || self.is_alive() && self.node.is_inside_tree();
        if [made.0, extras] == [Extras::default(); 2] || !is_shown() {
            return;
        }
        fittings.made.set(wanted);
        if made != wanted {
            self.make_fittings(extras);
        }
        // Under the last item too, for when a player lifts that.
        let is_outlined = extras.outline && count <= 1;
        if self.is_alive()
            && (fittings.is_outlined.replace(is_outlined) != is_outlined || made != wanted)
        {
            self.node().queue_redraw();
        }
        if let Some(mut badge) = fittings.badge.get() {
            badge.set_text(&count.to_string());
        }
        let takes_taps = count == 0 && self.interactive.get();
        if let Some(mut button) = fittings.button.get() {
            fittings
                .lost_focus
                .update(|lost| lost || (button.has_focus() && !takes_taps));
            button.set_visible(takes_taps);
        }
    }

    /// An item is about to leave.
    pub(super) fn note_focus_of(&self, item: &ItemRef) {
        if !self.items_draggable.get() && self.is_tight() && item.is_alive() {
            (self.fittings.lost_focus).update(|lost| lost || item.node().has_focus());
        }
    }

    /// The keys stay at a stock as it is dealt from and refilled.
    pub(super) fn keep_focus(&self) {
        if !(self.fittings.lost_focus.take() && self.animator().is_some()) {
            return;
        }
        let top = self
            .top()
            .filter(ItemRef::is_interactive)
            .map(|top| top.node());
        let button = self
            .fittings
            .button
            .get()
            .filter(|it| it.is_visible_in_tree());
        let is_free =
            (self.node.get_viewport()).is_some_and(|it| it.gui_get_focus_owner().is_none());
        let next = top.or(button.map(Gd::upcast)).filter(|_| is_free);
        if let Some(mut next) = next.filter(|it| it.get_focus_mode() == FocusMode::ALL) {
            next.grab_focus();
        }
    }

    fn make_fittings(&self, extras: Extras) {
        let children = self.node.get_children_ex().include_internal(true).done();
        let old = children.iter_shared().filter(|it| it.has_meta(FITTING));
        old.collect::<Vec<_>>().into_iter().for_each(|mut it| {
            it.remove_meta(FITTING);
            it.set("visible", &false.to_variant());
            it.queue_free();
        });
        if !self.is_alive() {
            return;
        }
        let (badge, button) = (
            extras.count.then(|| self.badge()),
            extras.button.then(|| self.button()),
        );
        self.fittings.badge.set(badge.clone());
        self.fittings.button.set(button.clone());
        let parts = [button.map(Gd::upcast::<Control>), badge.map(Gd::upcast)];
        for mut part in parts.into_iter().flatten() {
            part.set_meta(FITTING, &true.to_variant());
            match self.is_alive() {
                true => self.arrange(|| {
                    self.node()
                        .add_child_ex(&part)
                        .internal(InternalMode::BACK)
                        .done()
                }),
                false => part.free(),
            }
        }
    }

    fn badge(&self) -> Gd<Label> {
        let (themed, zoom, mut badge) = (self.themed(), self.zoom(), Label::new_alloc());
        let style = themed.style("count_badge").unwrap_or_else(|| {
            let (fill, rim) = (
                Color::from_rgb(0.09, 0.1, 0.14),
                Color::from_rgb(0.91, 0.76, 0.44),
            );
            let mut style = rounded(fill, rim, 1.5 * zoom, 14.0 * zoom);
            for (side, margin) in [
                (Side::LEFT, 9.0),
                (Side::RIGHT, 9.0),
                (Side::TOP, 1.0),
                (Side::BOTTOM, 2.0),
            ] {
                style.set_content_margin(side, (margin * zoom).min(512.0));
            }
            style
        });
        let size = themed
            .constant("count_font_size")
            .map(|size| size.clamp(1, 512));
        let color = themed.color("count_font_color").unwrap_or(Color::WHITE);
        badge.add_theme_stylebox_override("normal", &style);
        badge.add_theme_font_size_override(
            "font_size",
            size.unwrap_or(((16.0 * zoom) as i32).clamp(8, 128)),
        );
        badge.add_theme_color_override("font_color", color);
        badge.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        badge.set_horizontal_alignment(HorizontalAlignment::CENTER);
        badge.set_anchors_preset(LayoutPreset::CENTER_BOTTOM);
        badge.set_h_grow_direction(GrowDirection::BOTH);
        badge.set_v_grow_direction(GrowDirection::BOTH);
        badge
    }

    fn button(&self) -> Gd<Button> {
        let (pool, zoom) = (self.downgrade(), self.zoom());
        let mut button = new_button(&Callable::from_fn("tap", move |_| {
            let tap = |pool: &PoolRef| pool.post("tapped_while_empty", &[]);
            (pool.upgrade()).inspect(|pool| signal_queue::change(|| tap(pool)));
        }));
        button.set_flat(true);
        let ring = self.themed().style("focus_ring");
        let ring = ring.unwrap_or_else(|| {
            rounded(
                Color::TRANSPARENT_WHITE,
                Color::WHITE,
                3.0 * zoom,
                7.0 * zoom,
            )
        });
        button.add_theme_stylebox_override("focus", &ring);
        // The theme's margins would keep it from being as small as the pile.
        for state in ["normal", "hover", "pressed", "hover_pressed", "disabled"] {
            button.add_theme_stylebox_override(state, &StyleBoxEmpty::new_gd());
        }
        button.set_accessibility_name("Empty pile");
        button.set_anchors_preset(LayoutPreset::FULL_RECT);
        button
    }

    pub(super) fn draw_empty_outline(&self) {
        if !self.fittings.is_outlined.get() {
            return;
        }
        let (mut place, zoom) = self.first_place();
        if !place.is_uniform {
            place.item = if self.is_tight() {
                place.bounds
            } else {
                place.item.min(place.bounds)
            };
        }
        let centre =
            place.bounds / 2.0 + f32::from(!self.is_tight()) * self.shape.pose(place).centre;
        let rect = Rect2::new(
            vector2((centre - place.item / 2.0) * zoom),
            vector2(place.item * zoom),
        );
        let style = self.themed().style("empty_outline").unwrap_or_else(|| {
            let (fill, rim) = (Color::BLACK.with_alpha(0.14), Color::WHITE.with_alpha(0.3));
            rounded(fill, rim, rect.size.x * 0.02, rect.size.x * 0.07)
        });
        style.draw(self.node.get_canvas_item(), rect);
    }
}
