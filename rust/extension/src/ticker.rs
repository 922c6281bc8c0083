//! A call every frame that a script's `_process` cannot replace, made with the node unbound.

use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::script;

/// How many editor frames pass between looks at the configuration warnings.
const WARNING_INTERVAL: u32 = 15;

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
                if self.ticker().editor_frames.is_multiple_of(WARNING_INTERVAL) {
                    self.look_around();
                    let warnings = INode::get_configuration_warnings(self);
                    if std::mem::replace(&mut self.ticker().warnings, warnings.clone()) != warnings
                    {
                        self.base_mut().update_configuration_warnings();
                    }
                }
            }
            _ => {}
        }
    }
}
