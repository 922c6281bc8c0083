//! Turns the engine's input into the model's events.
//!
//! A press comes through an item's `gui_input`, so whatever else wants it gets it first. The rest
//! of the gesture is followed at the viewport, because a control loses its release too easily.

use baize_table::{Event, Key, Phase, Source, item_in_the_clear};
use glam::Vec2;
use godot::classes::{
    Control, Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
    InputEventWithModifiers,
};
use godot::global::{JoyButton, MouseButton};
use godot::prelude::*;

use super::Stage;
use super::scene::{NodeScene, item_of};
use crate::geometry::{self, vec2};
use crate::item::ItemRef;
use crate::names;

const DIRECTIONS: [(&str, Vec2); 4] = [
    ("ui_left", Vec2::NEG_X),
    ("ui_right", Vec2::X),
    ("ui_up", Vec2::NEG_Y),
    ("ui_down", Vec2::Y),
];

/// What a mouse or touch event says.
pub struct PointerInput {
    pub source: Source,
    pub phase: Phase,
    pub at: Vec2,
    /// It is the second press of a double click or a double tap.
    second: bool,
    /// The engine made it up, as a copy of a finger's or the mouse's.
    pub emulated: bool,
}

impl PointerInput {
    fn send_as_press(&self, stage: &Stage, at: Vec2) {
        if !self.emulated {
            stage.input(Event::Pressed {
                source: self.source,
                at,
                second: self.second,
                button_down: is_button_down(),
            });
        }
    }

    /// Takes a press on the part of a lifted item that is outside its node, and says whether it did.
    pub fn press_lifted_item(&self, stage: &Stage) -> bool {
        let item =
            (self.phase == Phase::Down).then(|| item_in_the_clear(&NodeScene(stage), self.at));
        let is_lifted = item
            .flatten()
            .and_then(item_of)
            .is_some_and(|it| it.is_lifted_to(self.at));
        if is_lifted {
            self.send_as_press(stage, self.at);
        }
        is_lifted
    }

    pub fn read(event: &Gd<InputEvent>) -> Option<Self> {
        let phase = || match (event.is_canceled(), event.is_pressed()) {
            (true, _) => Phase::Canceled,
            (_, true) => Phase::Down,
            _ => Phase::Up,
        };
        let (source, phase, at, second) = match_class! { event.clone(),
            motion @ InputEventMouseMotion => (Source::Mouse, Phase::Moved, motion.get_position(), false),
            drag @ InputEventScreenDrag => (Source::Finger(drag.get_index()), Phase::Moved, drag.get_position(), false),
            touch @ InputEventScreenTouch => (Source::Finger(touch.get_index()), phase(), touch.get_position(), touch.is_double_tap()),
            button @ InputEventMouseButton => {
                let left = button.get_button_index() == MouseButton::LEFT;
                (Source::Mouse, left.then(phase)?, button.get_position(), button.is_double_click())
            },
            _ => return None,
        };
        at.is_finite().then(|| Self {
            source,
            phase,
            at: vec2(at),
            second,
            emulated: event.get_device() == InputEvent::DEVICE_ID_EMULATION,
        })
    }
}

pub fn is_right_click(event: &Gd<InputEvent>) -> bool {
    let button = event.clone().try_cast::<InputEventMouseButton>();
    button.is_ok_and(|it| it.is_pressed() && it.get_button_index() == MouseButton::RIGHT)
}

pub fn is_button_down() -> bool {
    Input::singleton().is_mouse_button_pressed(MouseButton::LEFT)
}

/// Has presses on an item's node start gestures.
pub fn listen_to(node: &mut Gd<Control>) {
    let id = node.instance_id();
    let on_input = move |arguments: &[&Variant]| {
        if let Some(Ok(event)) = arguments.first().map(|event| event.try_to())
            && let Some(press) = PointerInput::read(&event).filter(|it| it.phase == Phase::Down)
            && let Some(item) = ItemRef::by_id(id)
            && let Some(stage) = Stage::running(item.animator())
        {
            let at = geometry::to_viewport(&item.node()).transform_point2(press.at);
            stage.pressed.set(Some(item.clone()));
            stage.swipes.consider(&stage, &item, at);
            press.send_as_press(&stage, at);
            stage.pressed.set(None);
        }
    };
    node.connect(
        &names::name("gui_input"),
        &Callable::from_fn("press", on_input),
    );
}

/// Reads keyboards and gamepads.
#[derive(Default)]
pub struct KeyReader {
    /// A stick reports every wobble, and each push is to count once.
    pushed: [bool; 4],
}

impl KeyReader {
    pub fn read(&mut self, event: &Gd<InputEvent>) -> Option<Key> {
        if event.is_action_pressed("ui_focus_next") || event.is_action_pressed("ui_focus_prev") {
            return Some(Key::Tab);
        }
        if event.is_dynamic_class_of::<InputEventJoypadMotion>() {
            return self.read_stick(event);
        }
        // A new project's actions have no pad buttons for these two.
        let pad = event.clone().try_cast::<InputEventJoypadButton>().ok();
        let button = pad
            .filter(|pad| pad.is_pressed())
            .map(|pad| pad.get_button_index());
        if event.is_action_pressed("ui_accept") || button == Some(JoyButton::A) {
            let key = event.clone().try_cast::<InputEventWithModifiers>();
            let has_shift = key.is_ok_and(|key| key.is_shift_pressed());
            return Some(if has_shift {
                Key::ShiftAccept
            } else {
                Key::Accept
            });
        }
        if event.is_action_pressed("ui_cancel") || button == Some(JoyButton::B) {
            return Some(Key::Cancel);
        }
        if button == Some(JoyButton::X) {
            return Some(Key::PickUp);
        }
        let pressed = |action: &str| event.is_action_pressed_ex(action).allow_echo(true).done();
        let direction = DIRECTIONS.iter().find(|(action, _)| pressed(action));
        direction.map(|&(_, direction)| Key::Step(direction))
    }

    fn read_stick(&mut self, event: &Gd<InputEvent>) -> Option<Key> {
        let mut key = None;
        for (&(action, direction), pushed) in DIRECTIONS.iter().zip(&mut self.pushed) {
            if event.is_action(action) {
                let now = event.is_action_pressed(action);
                key = match !std::mem::replace(pushed, now) && now {
                    true => Some(Key::Step(direction)),
                    false => key.or(now.then_some(Key::StillPushed)),
                };
            }
        }
        key
    }
}
