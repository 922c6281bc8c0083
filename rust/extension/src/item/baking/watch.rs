//! Notices when a face would be drawn differently.
//!
//! Most changes send a signal. A tint, a material, and the transform of a `Node2D`, have to be looked for.

use godot::classes::object::ConnectFlags;
use godot::classes::{CanvasItem, Control, Texture2D};
use godot::prelude::*;

use crate::{names, script};

const SIGNALS: [&str; 4] = [
    "draw",
    "item_rect_changed",
    "visibility_changed",
    "child_order_changed",
];

/// Its two tints, its transform, and whether it has a material.
type Looks = (Color, Color, Transform2D, bool);

pub struct Watch {
    on_change: Callable,
    heard: Vec<(InstanceId, &'static str)>,
    parts: Vec<(Gd<CanvasItem>, Looks)>,
    /// It may change in any frame with no sign of it.
    pub is_restless: bool,
    /// All that its controls cover, in the card's space.
    pub bounds: Option<Rect2>,
    /// The same without those that have only text or children, and so are mostly empty.
    pub painted: Option<Rect2>,
}

fn looks(part: &Gd<CanvasItem>) -> Looks {
    (
        part.get_modulate(),
        part.get_self_modulate(),
        part.get_transform(),
        part.get_material().is_some(),
    )
}

/// Whether a texture's pixels stay as they are until it says otherwise.
pub fn is_still(texture: &Gd<Texture2D>) -> bool {
    let moving = [
        "ViewportTexture",
        "AnimatedTexture",
        "CameraTexture",
        "ExternalTexture",
    ];
    !moving.into_iter().any(|class| texture.is_class(class))
}

fn paints(control: &Gd<Control>) -> bool {
    if control.is_class("Label") || control.is_class("RichTextLabel") {
        let style = control.get_theme_stylebox("normal");
        return style.is_some_and(|style| !style.is_class("StyleBoxEmpty"));
    }
    let only_holds = control.get_class() == "Control" || control.is_class("Container");
    !only_holds || control.is_class("PanelContainer") || script::has_hook(control, "_draw")
}

fn is_restless(part: &Gd<CanvasItem>) -> bool {
    let moving = [
        "CPUParticles2D",
        "GPUParticles2D",
        "SubViewportContainer",
        "VideoStreamPlayer",
    ];
    part.get_material().is_some()
        || part.get_use_parent_material()
        || part.get_z_index() != 0
        || moving.into_iter().any(|class| part.is_class(class))
        || (part.get("texture").try_to()).is_ok_and(|texture| !is_still(&texture))
}

impl Watch {
    pub fn new(
        scene: Option<Gd<Control>>,
        texture: Option<Gd<Texture2D>>,
        on_change: Callable,
    ) -> Self {
        let mut watch = Self {
            on_change,
            heard: Vec::new(),
            parts: Vec::new(),
            is_restless: texture.as_ref().is_some_and(|it| !is_still(it)),
            bounds: None,
            painted: None,
        };
        if let Some(texture) = texture {
            // Another thread may be what changes it.
            watch.hear(texture.upcast(), "changed", ConnectFlags::DEFERRED);
        }
        if let Some(scene) = scene {
            watch.add(scene.upcast(), Transform2D::IDENTITY);
        }
        watch
    }

    fn hear(&mut self, mut sender: Gd<Object>, signal: &'static str, flags: ConnectFlags) {
        sender.connect_flags(&names::name(signal), &self.on_change, flags);
        self.heard.push((sender.instance_id(), signal));
    }

    fn add(&mut self, part: Gd<CanvasItem>, parent: Transform2D) {
        for signal in SIGNALS {
            self.hear(part.clone().upcast(), signal, ConnectFlags::default());
        }
        if !part.is_visible() || part.is_set_as_top_level() {
            return;
        }
        let looks = looks(&part);
        let placed = parent * looks.2;
        if let Ok(control) = part.clone().try_cast::<Control>() {
            let rect = placed * Rect2::new(Vector2::ZERO, control.get_size());
            let with_it = |bounds: Option<Rect2>| Some(bounds.map_or(rect, |it| it.merge(rect)));
            self.bounds = with_it(self.bounds);
            if paints(&control) {
                self.painted = with_it(self.painted);
            }
        }
        self.is_restless |= is_restless(&part);
        let children = part.get_children_ex().include_internal(true).done();
        self.parts.push((part, looks));
        for child in children.iter_shared().filter_map(|it| it.try_cast().ok()) {
            self.add(child, placed);
        }
    }

    /// Whether something has changed that sends no signal.
    pub fn differs(&self) -> bool {
        (self.parts.iter()).any(|(part, seen)| !part.is_instance_valid() || looks(part) != *seen)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        for &(sender, signal) in &self.heard {
            if let Ok(mut sender) = Gd::<Object>::try_from_instance_id(sender) {
                sender.disconnect(&names::name(signal), &self.on_change);
            }
        }
    }
}
