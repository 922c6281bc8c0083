//! `Item` and `Card`: things that can be picked up.

mod animator;
mod assets;
mod baking;
mod card;
mod class;
mod face;
mod filter;
mod hit_area;
mod holder;
mod lifecycle;
mod lift;
mod marks;
mod motion;
mod naming;
mod paint;
mod picture;
mod sharp_text;
mod skinning;
mod state;

use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use baize_table::Pose;
use glam::{Affine2, Vec2};
use godot::classes::control::FocusMode;
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub use self::animator::Animator;
use self::baking::Baking;
pub use self::card::Card;
pub use self::class::Item;
pub use self::face::{Face, FaceCaching, JokerStyle, Suit};
use self::hit_area::HitArea;
pub use self::holder::{Holder, Report};
use self::lift::Emphasis;
use self::motion::Motion;
pub use self::paint::FRONT;
use self::paint::Paint;
pub use self::state::{DragMode, State};
use crate::class::Shared;
use crate::edition::PREFIX;
use crate::{geometry, script, signal_queue};

pub const DEFAULT_SIZE: Vec2 = Vec2::new(100.0, 140.0);

/// Lets go of what all items share, before the engine shuts down or the library is reloaded.
pub use assets::allow as allow_assets;

pub fn release_assets() {
    baking::release_all();
    sharp_text::release_fonts();
    assets::release();
}

/// A handle on an `Item` or a `Card`. It outlives the node: check `is_alive` after a script ran.
#[derive(Clone)]
pub struct ItemRef(Rc<ItemCore>);

pub struct ItemCore {
    node: Gd<Control>,
    alive: Cell<bool>,
    /// The handlers that hear of its freeing are running.
    dying: Cell<bool>,
    state: Cell<State>,
    holder: Shared<Option<Weak<dyn Holder>>>,
    animator: Shared<Option<Rc<Animator>>>,
    size: Cell<Vec2>,
    /// It is changing its node's size or position.
    measuring: Cell<bool>,
    /// We have set its texture filter to its parent's.
    inherits_filter: Cell<bool>,
    /// It left the tree only to change pools.
    was_on_stage: Cell<bool>,
    /// We have taken it out of the focus order.
    locked: Cell<bool>,
    canvas: Rid,
    motion: Motion,
    emphasis: Emphasis,
    baking: OnceCell<Box<Baking>>,
    paint: Paint,
    hit_area: HitArea,
    face: Option<Rc<Face>>,
    /// Its slot in a grid. In a list it is where to look first.
    pub index: Cell<usize>,
    /// The index that it had in the pool that it was copied or packed with.
    pub stored_index: Cell<Option<usize>>,
    /// Its presses reach the stage.
    pub listening: Cell<bool>,
    /// Set while a pool changes the node's parent.
    pub reparenting: Cell<bool>,
    /// We have turned its mouse off, for the sake of an item in front of it.
    pub is_muted: Cell<bool>,

    pub interactive: Cell<bool>,
    pub highlighted: Cell<bool>,
    pub highlight_color: Cell<Color>,
    pub drag_mode: Cell<DragMode>,
    pub drag_threshold: Cell<f32>,
    pub fling_speed: Cell<f32>,
    pub double_tap_window: Cell<f32>,
    pub follow_rate: Cell<f32>,
    pub max_tilt: Cell<f32>,
    pub hover_lift: Cell<f32>,
    pub hover_scale: Cell<f32>,
    pub zoom_scale: Cell<f32>,
    pub pose_offset: Cell<Vector2>,
    pub pose_rotation: Cell<f32>,
    pub pose_scale: Cell<Vector2>,
    pub aim_groups: Groups,
    pub aim_target_rule: Shared<Callable>,
    pub aim_arrow_scene: Shared<Option<Gd<PackedScene>>>,
}

/// The names of some groups, which take no memory until they are set.
#[derive(Default)]
pub struct Groups(Shared<Option<PackedStringArray>>);

impl Groups {
    pub fn get(&self) -> PackedStringArray {
        (self.0.get()).unwrap_or_else(|| [GString::from("baize_items")].into())
    }

    fn set(&self, names: PackedStringArray) {
        self.0.set(Some(names));
    }
}

/// What tells a `Card` from an `Item`.
pub trait Kind {
    fn face(self: Rc<Self>) -> Option<Rc<Face>>;
}

impl ItemRef {
    fn new(node: Gd<Control>, kind: Rc<impl Kind>) -> Self {
        let item = Self(Rc::new(ItemCore {
            canvas: node.get_canvas_item(),
            node,
            listening: Cell::new(false),
            was_on_stage: Cell::new(false),
            locked: Cell::new(false),
            alive: Cell::new(true),
            dying: Cell::new(false),
            state: Cell::new(State::IDLE),
            holder: Shared::default(),
            animator: Shared::default(),
            measuring: Cell::new(false),
            inherits_filter: Cell::new(false),
            hit_area: HitArea::default(),
            stored_index: Cell::new(None),
            size: Cell::new(DEFAULT_SIZE),
            motion: Motion::default(),
            emphasis: Emphasis::default(),
            baking: OnceCell::new(),
            paint: Paint::default(),
            face: kind.face(),
            index: Cell::new(0),
            reparenting: Cell::new(false),
            is_muted: Cell::new(false),
            interactive: Cell::new(true),
            highlighted: Cell::new(false),
            highlight_color: Cell::new(Color::from_rgb(1.0, 0.82, 0.3)),
            drag_mode: Cell::new(DragMode::MOVE),
            drag_threshold: Cell::new(8.0),
            fling_speed: Cell::new(300.0),
            double_tap_window: Cell::new(0.3),
            follow_rate: Cell::new(13.4),
            max_tilt: Cell::new(0.25),
            hover_lift: Cell::new(10.0),
            hover_scale: Cell::new(1.05),
            zoom_scale: Cell::new(1.0),
            pose_offset: Cell::default(),
            pose_rotation: Cell::default(),
            pose_scale: Cell::new(Vector2::ONE),
            aim_groups: Groups::default(),
            aim_target_rule: Shared::new(Callable::invalid()),
            aim_arrow_scene: Shared::default(),
        }));
        item.set_up();
        item
    }

    /// The handle of a node that is an `Item` or a `Card`.
    pub fn of<T: Inherits<Node>>(node: &Gd<T>) -> Option<Self> {
        Self::by_id(node.instance_id_unchecked())
    }

    pub fn by_id(id: InstanceId) -> Option<Self> {
        Card::find(id).or_else(|| Item::find(id))
    }

    /// The same for an argument of `method`, with an error if it is no item.
    pub fn argument(method: &str, node: Option<Gd<Control>>) -> Option<Self> {
        let item = node.as_ref().and_then(Self::of);
        if item.is_none() {
            let found = node.as_ref().map_or("null".to_owned(), script::describe);
            godot_error!("{method} needs an {PREFIX}Item or a {PREFIX}Card, not {found}.");
        }
        item
    }

    pub fn is_alive(&self) -> bool {
        self.alive.get()
    }

    /// The node, which must be alive.
    pub fn node(&self) -> Gd<Control> {
        self.node.clone()
    }

    /// The node, or null once it is freed.
    pub fn to_variant(&self) -> Variant {
        if self.node.is_instance_valid() {
            self.node.to_variant()
        } else {
            Variant::nil()
        }
    }

    pub fn describe(&self) -> String {
        script::describe(&self.node)
    }

    pub fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }

    /// That of its viewport, while it is in a running game's tree.
    pub fn animator(&self) -> Option<Rc<Animator>> {
        self.animator.get()
    }

    pub fn is_moved_by(&self, animator: &Rc<Animator>) -> bool {
        self.animator()
            .is_some_and(|own| Rc::ptr_eq(&own, animator))
    }

    /// Has the stage look again at what is hovered and focused.
    pub fn ask_for_frame(&self) {
        self.animator().inspect(|animator| animator.wake());
    }

    pub fn size(&self) -> Vec2 {
        self.size.get()
    }

    /// `None` for a plain `Item`.
    pub fn face(&self) -> Option<&Face> {
        self.face.as_deref()
    }

    /// Queues one of the node's signals; see [`signal_queue::change`].
    pub fn post(&self, signal: &'static str, arguments: &[Variant]) {
        signal_queue::post(&self.node, signal, arguments);
    }

    pub fn is_enabled(&self) -> bool {
        self.interactive.get() && self.holder().is_none_or(|it| it.lets_players_touch())
    }

    /// Whether a player can touch it right now.
    pub fn is_interactive(&self) -> bool {
        self.animator().is_some()
            && self.is_enabled()
            && self.node.is_visible_in_tree()
            && self.node.can_process()
    }

    /// Leaves a locked item to screen readers alone.
    pub fn update_focus_mode(&self) {
        let locked = !self.is_enabled();
        if self.animator().is_some()
            && self.locked.replace(locked) != locked
            && self.node.get_focus_mode() != FocusMode::NONE
        {
            let mode = if locked {
                FocusMode::ACCESSIBILITY
            } else {
                FocusMode::ALL
            };
            self.node().set_focus_mode(mode);
            self.node().queue_accessibility_update();
            self.ask_for_frame();
        }
    }

    /// The canvas item that the node's position is measured in, if any.
    fn canvas_parent(&self) -> Option<Gd<CanvasItem>> {
        self.node
            .get_parent()?
            .try_cast()
            .ok()
            .filter(|_| !self.node.is_set_as_top_level())
    }

    /// From the space of its poses to the viewport's. It must be in the tree.
    pub fn parent_to_viewport(&self) -> Affine2 {
        geometry::affine(match self.canvas_parent() {
            Some(parent) => parent.get_global_transform_with_canvas(),
            None => self.node.get_canvas_transform(),
        })
    }

    /// From its centre to the viewport, as if it had no pose of its own. It must be in the tree.
    pub fn to_viewport(&self) -> Affine2 {
        if self.own_pose() != Pose::NONE {
            return self.parent_to_viewport() * self.read_pose().to_affine();
        }
        geometry::to_viewport(&self.node) * Affine2::from_translation(self.size() / 2.0)
    }

    /// Keeps what we chose for the node out of copies and saved scenes, where it would pass for a
    /// user's choice.
    fn validate(&self, property: &mut PropertyInfo) {
        let name = &property.property_name;
        if (*name == "accessibility_name" && self.has_given_name())
            || (*name == "texture_filter" && self.inherits_filter.get())
            || (*name == "mouse_behavior_recursive" && self.is_muted.get())
        {
            property.usage = PropertyUsageFlags::EDITOR;
        }
    }

    /// For settings that are only read when they are needed.
    fn keep(&self) {}
}

/// The items that are still alive, as scripts get them.
pub fn to_array(items: &[ItemRef]) -> Array<Gd<Control>> {
    items
        .iter()
        .filter(|item| item.is_alive())
        .map(ItemRef::node)
        .collect()
}

impl Deref for ItemRef {
    type Target = ItemCore;

    fn deref(&self) -> &ItemCore {
        &self.0
    }
}

impl PartialEq for ItemRef {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
