//! The project settings: those that pace all motion, and one for input.

use godot::classes::{DisplayServer, ProjectSettings};
use godot::prelude::*;

const REDUCED: &str = "baize/motion/reduced";
const SPEED: &str = "baize/motion/speed";
const RIGHT_CLICK: &str = "baize/input/right_click_cancels_drags";

/// Lists the settings in the editor.
pub fn register() {
    let mut settings = ProjectSettings::singleton();
    for (name, default) in [
        (REDUCED, false.to_variant()),
        (SPEED, 1.0.to_variant()),
        (RIGHT_CLICK, false.to_variant()),
    ] {
        if !settings.has_setting(name) {
            settings.set_setting(name, &default);
        }
        settings.set_initial_value(name, &default);
        settings.set_as_basic(name, true);
    }
}

/// Whether items jump instead of gliding, by the project's setting or the system's.
pub fn is_reduced() -> bool {
    ProjectSettings::singleton()
        .get_setting(REDUCED)
        .booleanize()
        || system_prefers_reduced()
}

/// How many times faster than usual things move.
pub fn speed() -> f32 {
    let speed = ProjectSettings::singleton()
        .get_setting(SPEED)
        .try_to_relaxed::<f32>();
    speed
        .ok()
        .filter(|speed| speed.is_finite())
        .map_or(1.0, |speed| speed.clamp(0.05, 100.0))
}

pub fn right_click_cancels_drags() -> bool {
    ProjectSettings::singleton()
        .get_setting(RIGHT_CLICK)
        .booleanize()
}

fn system_prefers_reduced() -> bool {
    thread_local! {
        // Asking can be a round trip to another process, so it is done once.
        static PREFERS: bool = DisplayServer::singleton().accessibility_should_reduce_animation() == 1;
    }
    PREFERS.with(|prefers| *prefers)
}
