//! The hidden node through which a stage gets frames and input.

use std::rc::Rc;

use baize_table::{Event, Key, Phase};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification as Notice;
use godot::classes::{CanvasLayer, Engine, ICanvasLayer, InputEvent, SceneTreeTimer, Window};
use godot::prelude::*;

use super::Stage;
use super::input::{KeyReader, PointerInput, is_right_click};
use super::overlay::Overlay;
use crate::pool::PoolRef;
use crate::signal_queue;

/// Above any layer that a game uses, and below embedded windows such as tooltips, at 1024.
const LAYER: i32 = 1000;
/// The most that a frame counts for while time stands still.
const LONGEST_FRAME: f64 = 0.25;

/// Moves cards and follows drags. Baize adds one to each viewport that needs it.
#[derive(GodotClass)]
#[class(no_init, internal, base = CanvasLayer, rename = BaizeTableStage)]
pub struct TableStage {
    stage: Stage,
    keys: KeyReader,
    /// The only clock of the engine's that runs at a time scale of 0.
    stopwatch: Option<Gd<SceneTreeTimer>>,
    base: Base<CanvasLayer>,
}

impl TableStage {
    /// Adds a node for `stage` to its viewport, once that is no longer busy adding children.
    pub(super) fn join(stage: Stage) {
        let join = move |_: &[&Variant]| {
            let Ok(mut viewport) = Gd::<Node>::try_from_instance_id(stage.viewport) else {
                return stage.close();
            };
            let mut node = Gd::from_init_fn(|base| Self {
                stage: stage.clone(),
                keys: KeyReader::default(),
                stopwatch: None,
                base,
            });
            node.set_layer(LAYER);
            // Each item obeys its own pause mode, and a drag must notice a pause.
            node.set_process_mode(ProcessMode::ALWAYS);
            // After the game's own nodes, so that what they move this frame is followed in it.
            node.set_process_priority(i32::MAX);
            let overlay = Overlay::new(node.clone().upcast());
            stage
                .animator
                .attach(&node.clone().upcast(), overlay.items.rid());
            stage.overlay.set(Some(Rc::new(overlay)));
            Self::hear_mouse_leave(&node, &viewport);
            viewport
                .add_child_ex(&node)
                .internal(InternalMode::BACK)
                .done();
        };
        Callable::from_fn("join_viewport", join).call_deferred(&[]);
    }

    fn hear_mouse_leave(this: &Gd<Self>, viewport: &Gd<Node>) {
        let frame = match viewport.is_dynamic_class_of::<Window>() {
            true => Some(viewport.clone()),
            false => viewport
                .get_parent()
                .filter(|it| it.has_signal("mouse_exited")),
        };
        let id = viewport.instance_id();
        let left = this.linked_callable("mouse_left", move |_| {
            if let Some(stage) = Stage::find(|stage| stage.viewport == id) {
                stage.input(Event::MouseLeft);
            }
        });
        frame.map(|mut frame| frame.connect("mouse_exited", &left));
    }

    /// The length of the last frame, whatever the time scale.
    fn real_delta(&mut self, delta: f64) -> f64 {
        let scale = Engine::singleton().get_time_scale();
        let last = self.stopwatch.take().filter(|it| it.get_time_left() > 0.0);
        if scale > 0.0 {
            return delta / scale;
        }
        let elapsed = last
            .as_ref()
            .map_or(0.0, |it| LONGEST_FRAME - it.get_time_left());
        self.stopwatch = last.or_else(|| {
            let mut tree = self.base().get_tree();
            tree.create_timer_ex(0.0).ignore_time_scale(true).done()
        });
        (self.stopwatch.iter_mut()).for_each(|timer| timer.set_time_left(LONGEST_FRAME));
        elapsed
    }

    fn follow_pointer(stage: &Stage, pointer: &PointerInput) {
        match pointer.phase {
            // Another finger must reach the table.
            Phase::Down => _ = stage.overlay.get().inspect(|it| it.set_shielded(false)),
            Phase::Up | Phase::Canceled => stage.swipes.release(),
            Phase::Moved => {}
        }
        stage.input(Event::Pointer(pointer.source, pointer.phase, pointer.at));
    }
}

#[godot_api]
impl ICanvasLayer for TableStage {
    #[func(gd_self)]
    fn process(mut this: Gd<Self>, delta: f64) {
        let mut node = this.bind_mut();
        let (stage, real_delta) = (node.stage.clone(), node.real_delta(delta));
        drop(node);
        stage.tick(delta, real_delta);
    }

    #[func(gd_self)]
    fn input(mut this: Gd<Self>, event: Gd<InputEvent>) {
        let stage = this.bind().stage.clone();
        let is_used_up = if let Some(pointer) = PointerInput::read(&event) {
            if !pointer.emulated {
                Self::follow_pointer(&stage, &pointer);
            }
            stage.underlings.consider(&stage, pointer.at);
            pointer.press_lifted_item(&stage)
        } else if is_right_click(&event) {
            stage.right_click_cancels() && stage.input(Event::Interrupted)
        } else {
            let key = this.bind_mut().keys.read(&event);
            key.is_some_and(|key| stage.input(Event::Key(key)))
        };
        if let Some(mut viewport) = stage.viewport().filter(|_| is_used_up) {
            viewport.set_input_as_handled();
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        if let Some(Key::Accept | Key::ShiftAccept) = KeyReader::default().read(&event) {
            let stage = this.bind().stage.clone();
            let confirms = || stage.pools().iter().any(PoolRef::confirm_if_focused);
            if !signal_queue::change(confirms) {
                stage.input(Event::SpareAccept);
            }
        }
    }

    fn on_notification(&mut self, notice: Notice) {
        match notice {
            Notice::WM_WINDOW_FOCUS_OUT | Notice::APPLICATION_FOCUS_OUT => {
                self.stage.lost_focus.set(true);
            }
            // A phone may now stop every thread, and later end the game without a word. If it does
            // come back, it has the focus again before the next frame.
            Notice::APPLICATION_PAUSED => {
                self.stage.animator.interrupted.set(true);
                baize_store::flush();
            }
            // The click that gives a window the focus can take it away for an instant first.
            Notice::WM_WINDOW_FOCUS_IN => self.stage.lost_focus.set(false),
            Notice::PREDELETE => self.stage.close(),
            _ => {}
        }
    }
}
