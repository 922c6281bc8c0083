//! Calls in later frames that a script's `_process` cannot replace, made with the node unbound.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::script;

/// How many editor frames pass between calls of [`Ticking::look_around`].
const LOOK_INTERVAL: u32 = 15;

#[derive(Default)]
pub struct Ticker {
    connected: bool,
    editor_frames: u32,
    warnings: PackedStringArray,
}

pub trait Ticking: WithBaseField<Base = Node> + Inherits<Node> + INode {
    fn ticker(&mut self) -> &mut Ticker;

    /// Runs while the node is in the tree of a running game, paused or not.
    fn tick(this: &Gd<Self>);

    /// Runs in the editor, a few times a second.
    fn look_around(&mut self) {}

    /// To be called with every notification.
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if script::in_editor() => {
                self.base_mut().set_process_internal(true);
            }
            NodeNotification::ENTER_TREE if !self.ticker().connected => {
                self.ticker().connected = true;
                let this = self.to_gd();
                let id = this.instance_id();
                let tick = this.linked_callable("tick", move |_| {
                    let this = Gd::<Self>::try_from_instance_id(id).ok();
                    this.filter(|this| this.upcast_ref::<Node>().is_inside_tree())
                        .inspect(Self::tick);
                });
                self.base().get_tree().connect("process_frame", &tick);
            }
            // Warnings depend on other nodes and on a resource, none of which reports every edit.
            NodeNotification::INTERNAL_PROCESS => {
                self.ticker().editor_frames += 1;
                if self.ticker().editor_frames.is_multiple_of(LOOK_INTERVAL) {
                    self.look_around();
                }
                let warnings = INode::get_configuration_warnings(self);
                if std::mem::replace(&mut self.ticker().warnings, warnings.clone()) != warnings {
                    self.base_mut().update_configuration_warnings();
                }
            }
            _ => {}
        }
    }
}

/// Runs `work` at the start of the next frame, paused or not. A main loop that is no scene tree
/// never runs it.
pub fn next_frame(mut work: impl FnMut() + 'static) {
    let callable = Callable::from_fn("next_frame", move |_| work());
    match Engine::singleton().get_main_loop() {
        Some(mut tree) if tree.has_signal("process_frame") => {
            tree.connect_flags("process_frame", &callable, ConnectFlags::ONE_SHOT);
        }
        Some(_) => {}
        // The main loop's own `_init` is running.
        None => callable.call_deferred(&[]),
    }
}
