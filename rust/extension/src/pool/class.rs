//! The members that all pools share.

macro_rules! pool_class {
    (
        $(#[$($doc:tt)*])*
        $class:ident or $prefixed:ident($own:ident) {
            settings { $($settings:tt)* }
            fields { $($fields:tt)* }
            methods { $($methods:tt)* }
            virtuals { $($virtuals:tt)* }
        }
    ) => {
        $crate::class::table_class! {
            $(#[$($doc)*])*
            $class or $prefixed(PoolRef, $own) {
                settings {
                    $($settings)*

                    /// The most items that it holds; 0 for no limit. Lowering it removes none.
                    #[export_group(name = "Contents")]
                    #[export(range = (0.0, 100.0, 1.0, or_greater))]
                    capacity: i64 = [core, get_capacity, set_capacity, changed];
                    /// `FACING_UP` and `FACING_DOWN` turn its cards that way, and each that arrives. `FACING_KEEP` leaves them alone.
                    #[export]
                    facing: Facing = [core, get_facing, set_facing, apply_facing];
                    /// Gives its items this size until they join another pool; zero leaves them their own. Its spacing, offsets and curves are then those of a card 100 wide, and grow or shrink with it.
                    #[export(range = (0.0, 500.0, 0.05, or_greater, hide_slider, suffix = "px"))]
                    uniform_item_size: Vector2 = [core, get_uniform_item_size, set_uniform_item_size, item_size_changed];
                    /// Decides its shuffles. With none, the global `seed()` does.
                    shuffle_generator: Option<Gd<::godot::classes::RandomNumberGenerator>> = [core, get_shuffle_generator, set_shuffle_generator, changed];
                    /// How many sample cards the editor shows while the pool is empty. They are never saved.
                    #[export(range = (0.0, 52.0, 1.0, or_greater))]
                    preview_count: i64 = [core, get_preview_count, set_preview_count, changed];

                    /// Whether players can hover, tap and drag its items. Drops are up to `accepts_drops`.
                    #[export_group(name = "Handling")]
                    #[export]
                    interactive: bool = [core, is_interactive, set_interactive, apply_interactive];
                    /// Whether players can pick its items up. If not, they can still hover, tap and select them.
                    #[export]
                    items_draggable: bool = [core, get_items_draggable, set_items_draggable, changed];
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

                    /// Brings the item under the mouse, a finger or the focus in front of the others, upright and wholly in view. A finger that slides along the pool then goes from item to item, and drags one by pulling away.
                    #[export_group(name = "Hover")]
                    #[export]
                    hover_to_front: bool = [core, get_hover_to_front, set_hover_to_front, update_front];
                    /// With `hover_to_front`, how far the neighbours move aside: 1 is until they are clear, and 0 not at all.
                    #[export(range = (0.0, 2.0, 0.01))]
                    hover_parting: f32 = [core, get_hover_parting, set_hover_parting, changed];

                    /// Above 0, a tap or the accept key selects an item or lets go of it, up to this many. With 1, another item takes the selected one's place.
                    #[export_group(name = "Selection")]
                    #[export(range = (0.0, 20.0, 1.0, or_greater))]
                    max_selected_items: i64 = [core, get_max_selected_items, set_max_selected_items, trim_selection];
                    /// How far a selected item rises.
                    #[export(range = (0.0, 100.0, 0.5, or_less, or_greater, suffix = "px"))]
                    selection_rise: f32 = [core, get_selection_rise, set_selection_rise, raise_selection];
                    /// The button that ends `choose_items`. The pool enables it while enough are selected.
                    #[export]
                    choice_confirm_button: Option<Gd<::godot::classes::BaseButton>> = [core, get_choice_confirm_button, set_choice_confirm_button, changed];
                    /// Says which items players may select: `func(item: Control) -> bool`. It must change nothing.
                    item_selection_rule: Callable = [core, get_item_selection_rule, set_item_selection_rule, changed];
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
                    /// One of its items, with `DRAG_MODE_TARGET`, was let go on a target.
                    #[signal]
                    fn item_aim_confirmed(item: Gd<Control>, target: Gd<Node>);
                    /// An item that was dealt, moved or dropped here has reached its place.
                    #[signal]
                    fn item_landed(item: Gd<Control>);
                    /// The mouse, a finger or the focus has come to another of its items; null for none.
                    #[signal]
                    fn hovered_item_changed(item: Option<Gd<Control>>);
                    /// An item was selected or let go of, or a selected one left. `items` is `get_selected_items()`.
                    #[signal]
                    fn item_selection_changed(items: Array<Gd<Control>>);
                    /// What `choose_items` began is over. `items` is empty if it was cancelled.
                    #[signal]
                    fn items_chosen(items: Array<Gd<Control>>);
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

                    /// Puts its items in a random order, by its `shuffle_generator`.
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

                    /// The item under the mouse, a finger or the focus, or null.
                    #[func]
                    fn get_hovered_item(&self) -> Option<Gd<Control>> {
                        self.core.hovered().map(|item| item.node())
                    }

                    /// Its selected items, in its own order.
                    #[func]
                    fn get_selected_items(&self) -> Array<Gd<Control>> {
                        $crate::item::to_array(&self.core.selected())
                    }

                    /// Selects one of its items, or lets go of it. No rule is asked: it returns false only if `item` is not here, or `max_selected_items` leaves no room.
                    #[func(gd_self)]
                    fn set_item_selected(this: Gd<Self>, item: Option<Gd<Control>>, selected: bool) -> bool {
                        let pool = Self::handle(&this);
                        ItemRef::argument("set_item_selected", item).is_some_and(|item| signal_queue::change(|| pool.select(&item, selected)))
                    }

                    /// Lets go of all its selected items.
                    #[func(gd_self)]
                    fn clear_item_selection(this: Gd<Self>) {
                        let pool = Self::handle(&this);
                        signal_queue::change(|| pool.clear_selection());
                    }

                    /// Has the player select from `least` to `most` items, and returns the `items_chosen` signal: `var cards: Array = await hand.choose_items(2, 3)`. The choice ends with `choice_confirm_button` or `confirm_item_choice()`; with no button, also once `most` are selected. If it has fewer than `least` to choose from, those are enough.
                    #[func(gd_self)]
                    fn choose_items(this: Gd<Self>, least: i64, most: i64) -> Signal {
                        let (pool, chosen) = (Self::handle(&this), Signal::from_object_signal(&this, "items_chosen"));
                        signal_queue::change(|| pool.cancel_choice());
                        signal_queue::change(|| pool.begin_choice(least, most));
                        chosen
                    }

                    /// Ends `choose_items` with what is selected. Returns false if that is too few, or no choice is open.
                    #[func(gd_self)]
                    fn confirm_item_choice(this: Gd<Self>) -> bool {
                        let pool = Self::handle(&this);
                        signal_queue::change(|| pool.confirm_choice())
                    }

                    /// Ends `choose_items` with nothing chosen.
                    #[func(gd_self)]
                    fn cancel_item_choice(this: Gd<Self>) {
                        let pool = Self::handle(&this);
                        signal_queue::change(|| pool.cancel_choice());
                    }

                    /// Ends every drag and aim in its viewport with nothing dropped. The project setting `baize/input/right_click_cancels_drags` has a right click do the same.
                    #[func]
                    fn cancel_player_drags(&self) {
                        self.core.animator().inspect(|animator| animator.cancel_drags());
                    }

                    // The hooks are declared for the editor. They are called by name, so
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

                    /// Override it to change the layout without rewriting it. `built_in` is where the centre of `item` would lie, in the pool's space; return where it is to. Add `@tool` to see it in the editor.
                    #[func(virtual, gd_self, rename = _adjust_item_transform)]
                    #[allow(dead_code, unused_variables)]
                    fn hook_adjust_item_transform(this: Gd<Self>, item: Gd<Control>, index: i64, count: i64, built_in: Transform2D) -> Transform2D {
                        built_in
                    }

                    $($methods)*
                }
                virtuals { $($virtuals)* }
            }
        }
    };
}
pub(super) use pool_class;
