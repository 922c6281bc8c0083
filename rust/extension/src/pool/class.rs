//! The members that all pools share, and `Pool` itself.

use baize_table::{Fan, Pose};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::layout::{Defaults, Shape};
use super::{Facing, PoolRef};
use crate::item::{Card, ItemRef};
use crate::signal_queue;

macro_rules! pool_class {
    (
        $(#[$($doc:tt)*])*
        $class:ident($own:ident) {
            settings { $($settings:tt)* }
            fields { $($fields:tt)* }
            methods { $($methods:tt)* }
            virtuals { $($virtuals:tt)* }
        }
    ) => {
        $crate::class::table_class! {
            $(#[$($doc)*])*
            $class(PoolRef, $own) {
                settings {
                    $($settings)*

                    /// The most items that it holds; 0 for no limit. Lowering it removes none.
                    #[export_group(name = "Contents")]
                    #[export(range = (0.0, 100.0, 1.0, or_greater))]
                    capacity: i64 = [core, get_capacity, set_capacity, changed];
                    /// `FACING_UP` and `FACING_DOWN` turn its cards that way, and each that arrives. `FACING_KEEP` leaves them alone.
                    #[export]
                    facing: Facing = [core, get_facing, set_facing, apply_facing];
                    /// How many sample cards the editor shows while the pool is empty. They are never saved.
                    #[export(range = (0.0, 52.0, 1.0, or_greater))]
                    preview_count: i64 = [core, get_preview_count, set_preview_count, changed];

                    /// Whether players can hover, tap and drag its items. Drops are up to `accepts_drops`.
                    #[export_group(name = "Handling")]
                    #[export]
                    interactive: bool = [core, is_interactive, set_interactive, apply_interactive];
                    /// Whether players can move items within it, and choose where in its order a drop goes.
                    #[export]
                    reorderable: bool = [core, is_reorderable, set_reorderable, changed];
                    /// Whether players can drop items from elsewhere on it.
                    #[export]
                    accepts_drops: bool = [core, get_accepts_drops, set_accepts_drops, changed];
                    /// Whether an item that is thrown its way flies to it, if it would take the drop.
                    #[export]
                    accepts_flings: bool = [core, get_accepts_flings, set_accepts_flings, changed];
                    /// How far its drop sensor reaches beyond its rectangle.
                    #[export(range = (0.0, 200.0, 1.0, or_less, or_greater, suffix = "px"))]
                    sensor_margin: f32 = [core, get_sensor_margin, set_sensor_margin, changed];
                    /// The outline shown while it would accept what a player holds. Transparent shows none.
                    #[export]
                    highlight_color: Color = [core, get_highlight_color, set_highlight_color, changed];
                    /// A rule without a subclass: `func(items: Array) -> bool`. It gets the whole dragged group, and says whether a player may drop it here.
                    accept_rule: Callable = [core, get_accept_rule, set_accept_rule, changed];
                }
                fields { $($fields)* }
                methods {
                    /// An item joined it, by a player's hand or by code.
                    #[signal]
                    fn item_added(item: Gd<Control>);
                    /// An item left it, or is being freed. If a handler calls `free` on one that is being freed, it lasts until the end of the frame.
                    #[signal]
                    fn item_removed(item: Gd<Control>);
                    /// A player dropped or flung an item here. `from_pool` is null if it had none, and this pool if it was only reordered.
                    #[signal]
                    fn item_dropped(item: Gd<Control>, from_pool: Option<Gd<Control>>);
                    /// A player tried to drop an item here, and it went home.
                    #[signal]
                    fn drop_refused(item: Gd<Control>);
                    /// One of its items was tapped.
                    #[signal]
                    fn item_tapped(item: Gd<Control>);
                    /// One of its items was tapped twice.
                    #[signal]
                    fn item_double_tapped(item: Gd<Control>);
                    /// The last of its moving items has come to rest.
                    #[signal]
                    fn settled();

                    /// Whether a player may drop `item` here: `accepts_drops`, `capacity`, `accept_rule` and `_can_accept` must all agree.
                    #[func(gd_self)]
                    fn can_accept(this: Gd<Self>, item: Option<Gd<Control>>) -> bool {
                        ItemRef::argument("can_accept", item).is_some_and(|item| Self::handle(&this).can_accept(&[item]))
                    }

                    /// Puts `item` at `index` and takes it from its old pool; -1 is the top, or a grid's first free slot. No rule is asked: it returns false only if there is no room. An item that is already here just moves.
                    #[func(gd_self)]
                    fn add_item(this: Gd<Self>, item: Option<Gd<Control>>, #[opt(default = -1)] index: i64) -> bool {
                        let pool = Self::handle(&this);
                        ItemRef::argument("add_item", item).is_some_and(|item| signal_queue::change(|| pool.add_at(&item, index)))
                    }

                    /// Unparents `item`, which is then yours to add elsewhere or free. Returns false if it is not here.
                    #[func(gd_self)]
                    fn remove_item(this: Gd<Self>, item: Option<Gd<Control>>) -> bool {
                        let pool = Self::handle(&this);
                        ItemRef::argument("remove_item", item).is_some_and(|item| signal_queue::change(|| pool.remove(&item)))
                    }

                    /// A copy of its list, from the bottom to the top or in slot order.
                    #[func]
                    fn get_items(&self) -> Array<Gd<Control>> {
                        $crate::item::to_array(&self.core.apparent_items())
                    }

                    /// Those of its items that are cards.
                    #[func]
                    fn get_cards(&self) -> Array<Gd<Card>> {
                        self.core.apparent_items().iter().filter_map(|item| item.node().try_cast().ok()).collect()
                    }

                    /// The item at `index`, or null. A negative index counts back from the end.
                    #[func]
                    fn get_item(&self, index: i64) -> Option<Gd<Control>> {
                        self.core.apparent_item(index).map(|item| item.node())
                    }

                    /// How many items it holds.
                    #[func]
                    fn get_item_count(&self) -> i64 {
                        self.core.apparent_count() as i64
                    }

                    /// The last item, which is drawn on top, or null.
                    #[func]
                    fn get_top_item(&self) -> Option<Gd<Control>> {
                        self.core.apparent_top().map(|item| item.node())
                    }

                    /// Moves up to `count` items from its top to `pool`. The lists change at once, but each item sets off `interval` seconds after the one before. Returns the `settled` signal of `pool`, so `await deck.deal_to(hand, 5, 0.1)` waits for the last card.
                    #[func(gd_self)]
                    fn deal_to(this: Gd<Self>, pool: Option<Gd<Control>>, count: i64, #[opt(default = 0.0)] interval: f32) -> Signal {
                        let from = Self::handle(&this);
                        // After an error nothing moves, and an `await` still ends.
                        let to = PoolRef::argument("deal_to", pool).unwrap_or_else(|| from.clone());
                        let settled = Signal::from_object_signal(&to.node(), "settled");
                        if count < 0 || !interval.is_finite() {
                            godot_error!("deal_to cannot deal {count} items {interval} seconds apart.");
                        }
                        let count = usize::try_from(count).ok().filter(|_| interval.is_finite());
                        signal_queue::change(|| from.deal(&to, count.unwrap_or(0), interval));
                        settled
                    }

                    /// Puts its items in a random order. The global `seed()` makes that repeatable.
                    #[func(gd_self)]
                    fn shuffle(this: Gd<Self>) {
                        let pool = Self::handle(&this);
                        signal_queue::change(|| pool.shuffle());
                    }

                    /// Sorts its items by `func(a, b) -> bool`, which says whether `a` comes before `b`. Equal items keep their order.
                    #[func(gd_self)]
                    fn sort_items(this: Gd<Self>, before: Callable) {
                        let pool = Self::handle(&this);
                        signal_queue::change(|| pool.sort(&before));
                    }

                    /// Lays it out now, and not just before the next draw. Call it when something that `_get_target_transform` reads has changed.
                    #[func(gd_self)]
                    fn update_target_positions(this: Gd<Self>) {
                        Self::handle(&this).lay_out(true);
                    }

                    /// Whether all its items are at rest.
                    #[func(gd_self)]
                    fn is_settled(this: Gd<Self>) -> bool {
                        Self::handle(&this).is_settled()
                    }

                    // The four hooks are declared for the editor. They are called by name, so
                    // that a wrong answer is an error and not a panic.

                    /// Override it to say whether a player may drop `items`, the whole dragged group, here.
                    #[func(virtual, gd_self, rename = _can_accept)]
                    #[allow(dead_code, unused_variables)]
                    fn hook_can_accept(this: Gd<Self>, items: Array<Gd<Control>>) -> bool {
                        true
                    }

                    /// Override it to say whether a player may pick `item` up. One that cannot be taken can still be tapped.
                    #[func(virtual, gd_self, rename = _can_take)]
                    #[allow(dead_code, unused_variables)]
                    fn hook_can_take(this: Gd<Self>, item: Gd<Control>) -> bool {
                        true
                    }

                    /// Override it to return the items that come along when a player picks `item` up.
                    #[func(virtual, gd_self, rename = _get_drag_group)]
                    #[allow(dead_code, unused_variables)]
                    fn hook_get_drag_group(this: Gd<Self>, item: Gd<Control>) -> VarArray {
                        VarArray::new()
                    }

                    /// Override it to make a new kind of zone: it returns where the centre of the item at `index` of `count` lies, in the pool's space. Inside it, `get_item(index)` is that item, even one that a player only holds over the pool. Add `@tool` to see it in the editor.
                    #[func(virtual, gd_self, rename = _get_target_transform)]
                    #[allow(dead_code, unused_variables)]
                    fn hook_get_target_transform(this: Gd<Self>, index: i64, count: i64) -> Transform2D {
                        Transform2D::IDENTITY
                    }

                    $($methods)*
                }
                virtuals { $($virtuals)* }
            }
        }
    };
}
pub(super) use pool_class;

#[derive(Default)]
struct Row;

impl Shape for Row {
    fn defaults(&self) -> Defaults {
        Defaults {
            size: Some(Vec2::new(320.0, 140.0)),
            previews: 3,
            ..Defaults::default()
        }
    }

    fn pose(&self, item: &ItemRef, index: usize, count: usize, size: Vec2) -> Pose {
        let width = item.size().x;
        let row = Fan {
            room: size.x - width,
            max_spacing: width + 10.0,
            mirrored: false,
        };
        row.pose(index, count, |_| (0.0, 0.0))
    }
}

pool_class! {
    /// A zone that holds items and takes drops. It lays them out in a row, or as its script's `_get_target_transform` says.
    ///
    /// Its rectangle is the drop sensor, and items that are its children are its items. `Hand`, `Pile` and `Grid` have all the same members. All four are in the group `baize_pools`.
    Pool(Row) {
        settings {}
        fields {}
        methods {}
        virtuals {}
    }
}
