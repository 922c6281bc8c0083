//! The members that `Item` and `Card` share, and `Item` itself.

use std::rc::Rc;

use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::{DragMode, Face, ItemRef, Kind, State};

macro_rules! item_class {
    (
        $(#[$($doc:tt)*])*
        $class:ident or $prefixed:ident($own:ident) {
            settings { $($settings:tt)* }
            fields { $($fields:tt)* }
            methods { $($methods:tt)* }
        }
    ) => {
        $crate::class::table_class! {
            $(#[$($doc)*])*
            $class or $prefixed(ItemRef, $own) {
                settings {
                    $($settings)*

                    /// Whether players can hover, tap and drag it. Its pool must be interactive too.
                    #[export_group(name = "Handling")]
                    #[export]
                    interactive: bool = [core, is_interactive, set_interactive, update_focus_mode];
                    /// With `DRAG_MODE_MOVE` it follows the pointer. With `DRAG_MODE_AIM` it stays put, and an arrow points at the pool that would take it. With `DRAG_MODE_TARGET` the arrow points at any node of its `aim_groups`, and a release there sends `aim_confirmed` and moves nothing; a right click cancels.
                    #[export]
                    drag_mode: DragMode = [core, get_drag_mode, set_drag_mode, keep];
                    /// How far the pointer must move before a press is a drag and not a tap.
                    #[export(range = (0.0, 64.0, 0.5, or_greater, suffix = "px"))]
                    drag_threshold: f32 = [core, get_drag_threshold, set_drag_threshold, keep];
                    /// A release faster than this sends it to the nearest pool with `accepts_flings` within 35 degrees of its direction.
                    #[export(range = (0.0, 3000.0, 1.0, or_greater, suffix = "px/s"))]
                    fling_speed: f32 = [core, get_fling_speed, set_fling_speed, keep];
                    /// How long `tapped` waits in case a second tap follows. With 0, or with nothing connected to `double_tapped` or its pool's `item_double_tapped`, each tap is reported at once.
                    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
                    double_tap_window: f32 = [core, get_double_tap_window, set_double_tap_window, keep];

                    /// With `DRAG_MODE_TARGET`, it can be aimed at the cards, other Controls and `Area2D`s in these groups. Every item is in `baize_items`.
                    #[export_group(name = "Aiming")]
                    #[export]
                    aim_groups: PackedStringArray = [core, get_aim_groups, set_aim_groups, keep];
                    /// Shown in place of the built-in arrow. Its root is a CanvasItem with `update_arrow(from: Vector2, to: Vector2, target: Node)`, which is called each frame with points in the viewport. `target` is null while a release would do nothing.
                    #[export]
                    aim_arrow_scene: Option<Gd<PackedScene>> = [core, get_aim_arrow_scene, set_aim_arrow_scene, keep];
                    /// Narrows `aim_groups`: `func(target: Node) -> bool`. It is asked several times a second, so it must change nothing. Without one, the item can be aimed at all of them but itself.
                    aim_target_rule: Callable = [core, get_aim_target_rule, set_aim_target_rule, keep];

                    /// Moves it from where its pool puts it, in its own directions. Layouts and drags keep the three parts of the pose, so a `Tween` or an `AnimationPlayer` may drive them.
                    #[export_group(name = "Pose")]
                    #[export(range = (-200.0, 200.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
                    pose_offset: Vector2 = [core, get_pose_offset, set_pose_offset, update_own_pose];
                    /// Turns it further than its pool does, in radians: `PI / 2` taps a card.
                    #[export(range = (-360.0, 360.0, 0.1, or_less, or_greater, radians_as_degrees))]
                    pose_rotation: f32 = [core, get_pose_rotation, set_pose_rotation, update_own_pose];
                    /// Multiplies the scale that its pool gives it.
                    #[export]
                    pose_scale: Vector2 = [core, get_pose_scale, set_pose_scale, update_own_pose];

                    /// How quickly it closes in on the pointer or on its place. 13.4 covers a fifth of the way in each sixtieth of a second; 0 jumps.
                    #[export_group(name = "Motion")]
                    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "/s"))]
                    follow_rate: f32 = [core, get_follow_rate, set_follow_rate, keep];
                    /// How far it may lean as it travels, as a share of its width.
                    #[export(range = (0.0, 1.0, 0.01))]
                    max_tilt: f32 = [core, get_max_tilt, set_max_tilt, keep];

                    /// How far it rises under the mouse or the focus. Its `position` stays, and it responds both there and where it is drawn.
                    #[export_group(name = "Emphasis")]
                    #[export(range = (0.0, 100.0, 0.5, or_less, or_greater, suffix = "px"))]
                    hover_lift: f32 = [core, get_hover_lift, set_hover_lift, wake];
                    /// How much larger it is drawn while hovered, focused or held.
                    #[export(range = (1.0, 2.0, 0.01))]
                    hover_scale: f32 = [core, get_hover_scale, set_hover_scale, wake];
                    /// Above 1, a long press, or a pause under the mouse or the focus, shows it this many times larger.
                    #[export(range = (1.0, 5.0, 0.05))]
                    zoom_scale: f32 = [core, get_zoom_scale, set_zoom_scale, keep];
                    /// Draws a glow round it, for example to mark a legal move.
                    #[export]
                    highlighted: bool = [core, is_highlighted, set_highlighted, redraw];
                    /// The colour of the glow and of the aiming arrow.
                    #[export]
                    highlight_color: Color = [core, get_highlight_color, set_highlight_color, redraw];
                }
                fields {
                    /// How the player is handling it: `STATE_IDLE`, `STATE_HOVERING`, `STATE_HOLDING` from the press on, then `STATE_MOVING` or `STATE_FLINGING` on its way to a pool. An item that its pool moves glides while idle. Read-only.
                    #[var(get, no_set)]
                    state: State,
                    /// The pool that holds it, or null. Read-only.
                    #[var(get, no_set)]
                    owner_pool: Option<Gd<Control>>,
                    /// What `duplicate()` and `PackedScene.pack()` keep of its slot or its place in its pool; -1 if the order of the children says it. Scripts have no use for it: to move an item, call `add_item`.
                    #[var(get, set, usage_flags = [STORAGE])]
                    stored_pool_index: i64,
                    $($fields)*
                }
                methods {
                    /// Its `state` changed.
                    #[signal]
                    fn state_changed(from: State, to: State);
                    /// It was pressed and released without a drag, and no second tap followed.
                    #[signal]
                    fn tapped();
                    /// It was tapped twice within `double_tap_window`, or more slowly in what the system counts as a double click. The first tap of a slow one has been reported as `tapped`.
                    #[signal]
                    fn double_tapped();
                    /// A player began to drag it. Of a dragged group, only the item under the pointer says so.
                    #[signal]
                    fn drag_started();
                    /// During a drag, another pool would now take it; null if none would.
                    #[signal]
                    fn drop_target_changed(pool: Option<Gd<Control>>);
                    /// The drag is over, and `pool` took it; null if none did.
                    #[signal]
                    fn drag_ended(pool: Option<Gd<Control>>);
                    /// With `DRAG_MODE_TARGET`, the arrow points at another target; null for none.
                    #[signal]
                    fn aim_target_changed(target: Option<Gd<Node>>);
                    /// With `DRAG_MODE_TARGET`, the player let go on a target. `drag_ended` follows, with null.
                    #[signal]
                    fn aim_confirmed(target: Gd<Node>);
                    /// It was thrown to a pool, at this many pixels a second.
                    #[signal]
                    fn flung(velocity: Vector2);
                    /// It has arrived in its place and finished turning over.
                    #[signal]
                    fn settled();

                    #[func]
                    fn get_state(&self) -> State {
                        self.core.state()
                    }

                    #[func]
                    fn get_owner_pool(&self) -> Option<Gd<Control>> {
                        self.core.holder().map(|holder| holder.node())
                    }

                    #[func]
                    fn get_stored_pool_index(&self) -> i64 {
                        let index = self.core.holder().and_then(|holder| holder.index_to_store(&self.core));
                        index.map_or(-1, |index| index as i64)
                    }

                    #[func(gd_self)]
                    fn set_stored_pool_index(this: impl $crate::class::This<Self>, value: i64) {
                        let item = Self::handle(&this.unbound());
                        item.stored_index.set(usize::try_from(value).ok());
                        item.report($crate::item::Report::IndexRestored);
                    }

                    /// Changes `state`. It warns and returns false for anything but: idle to hovering or holding; hovering to idle or holding; holding to idle, moving or flinging; moving to idle or holding; flinging to moving, idle or holding.
                    #[func(gd_self)]
                    fn change_state(this: Gd<Self>, state: State) -> bool {
                        let item = Self::handle(&this);
                        $crate::signal_queue::change(|| item.change_state(state))
                    }

                    /// Ends every drag and aim in its viewport with nothing dropped. `drag_ended` comes before the next input or frame.
                    #[func]
                    fn cancel_player_drags(&self) {
                        self.core.animator().inspect(|animator| animator.cancel_drags());
                    }

                    /// Whether it is in its place and has finished turning over.
                    #[func(gd_self)]
                    fn is_settled(this: Gd<Self>) -> bool {
                        Self::handle(&this).is_settled()
                    }

                    $($methods)*
                }
                // One that the engine looks up by name must also be let through in `entry.rs`.
                virtuals {
                    fn on_validate_property(&self, property: &mut ::godot::register::info::PropertyInfo) {
                        self.core.validate(property);
                    }
                }
            }
        }
    };
}
pub(super) use item_class;

#[derive(Default)]
struct Faceless;

impl Kind for Faceless {
    fn face(self: Rc<Self>) -> Option<Rc<Face>> {
        None
    }
}

item_class! {
    /// Anything that can be picked up and put in a pool, such as a token or a die.
    ///
    /// It draws nothing itself: give it child nodes. For a playing card use `Card`, which has all the same members. Both are in the group `baize_items`.
    Item or BaizeItem(Faceless) {
        settings {}
        fields {}
        methods {}
    }
}
