//! The hidden node through which a stage gets frames and input.

use std::rc::Rc;
use std::time::Instant;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification as Notice;
use godot::classes::{CanvasLayer, Engine, ICanvasLayer, InputEvent};
use godot::prelude::*;

use super::Stage;
use super::overlay::Overlay;

/// Above any layer that a game uses, and below embedded windows such as tooltips, at 1024.
const LAYER: i32 = 1000;

/// Moves cards and follows drags. Baize adds one to each viewport that needs it.
#[derive(GodotClass)]
#[class(no_init, internal, base = CanvasLayer)]
pub struct TableStage {
    stage: Stage,
    last_frame: Option<Instant>,
    base: Base<CanvasLayer>,
}

impl TableStage {
    /// Adds a node for `stage` to a viewport, once that is no longer busy adding children.
    pub(super) fn join(viewport: InstanceId, stage: Stage) {
        let join = move |_: &[&Variant]| {
            let Ok(mut viewport) = Gd::<Node>::try_from_instance_id(viewport) else {
                return stage.close();
            };
            let mut node = Gd::from_init_fn(|base| Self {
                stage: stage.clone(),
                last_frame: None,
                base,
            });
            node.set_layer(LAYER);
            // Each item obeys its own pause mode, and a drag must notice a pause.
            node.set_process_mode(ProcessMode::ALWAYS);
            // After the game's own nodes, so that what they move this frame is followed in it.
            node.set_process_priority(i32::MAX);
            stage
                .overlay
                .set(Some(Rc::new(Overlay::new(node.clone().upcast()))));
            stage.node.set(Some(node.clone().upcast()));
            viewport
                .add_child_ex(&node)
                .internal(InternalMode::BACK)
                .done();
        };
        Callable::from_fn("join_viewport", join).call_deferred(&[]);
    }
}

#[godot_api]
impl ICanvasLayer for TableStage {
    #[func(gd_self)]
    fn process(mut this: Gd<Self>, delta: f64) {
        let stage = this.bind().stage.clone();
        let scale = Engine::singleton().get_time_scale();
        let real_delta = if scale > 0.0 {
            delta / scale
        } else {
            let last = this.bind_mut().last_frame.replace(Instant::now());
            last.map_or(0.0, |last| last.elapsed().as_secs_f64().min(0.1))
        };
        stage.tick(delta, real_delta);
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        let stage = this.bind().stage.clone();
        if !stage.pointer_event(&event) && stage.key_event(&event) {
            stage.consume_event();
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let stage = this.bind().stage.clone();
        stage.unclaimed_event(&event);
    }

    fn on_notification(&mut self, notice: Notice) {
        match notice {
            Notice::WM_WINDOW_FOCUS_OUT
            | Notice::APPLICATION_FOCUS_OUT
            | Notice::APPLICATION_PAUSED => {
                self.stage
                    .lost_focus
                    .set(!self.stage.grips.borrow().is_empty());
            }
            // The click that gives a window the focus can take it away for an instant first.
            Notice::WM_WINDOW_FOCUS_IN => self.stage.lost_focus.set(false),
            Notice::PREDELETE => self.stage.close(),
            _ => {}
        }
    }
}

impl Stage {
    pub(super) fn viewport(&self) -> Option<Gd<godot::classes::Viewport>> {
        self.node.get()?.get_viewport()
    }

    fn consume_event(&self) {
        if let Some(mut viewport) = self.viewport() {
            viewport.set_input_as_handled();
        }
    }
}
