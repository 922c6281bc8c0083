//! `Grid`: slots that keep their place.

use std::cell::Cell;

use baize_table::{Lattice, Pose};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::shape::{Defaults, Place, Shape};
use super::{Facing, PoolRef};
use crate::class::{Parts, This};
use crate::geometry::{vec2, vector2};
use crate::item::{Card, DEFAULT_SIZE, ItemRef};
use crate::signal_queue;

const MAX_SIDE: i64 = 1000;

struct Slots {
    rows: Cell<i64>,
    columns: Cell<i64>,
    cell_size: Cell<Vector2>,
    spacing: Cell<Vector2>,
    grows_with_items: Cell<bool>,
    columns_fit_width: Cell<bool>,
}

impl Default for Slots {
    fn default() -> Self {
        Self {
            rows: Cell::new(2),
            columns: Cell::new(5),
            cell_size: Cell::new(vector2(DEFAULT_SIZE)),
            spacing: Cell::new(Vector2::splat(10.0)),
            grows_with_items: Cell::new(false),
            columns_fit_width: Cell::new(false),
        }
    }
}

impl Slots {
    fn lattice(&self, place: Place) -> Lattice {
        Lattice {
            rows: self.rows.get() as usize,
            columns: self.columns.get() as usize,
            cell: if place.is_uniform {
                place.item
            } else {
                vec2(self.cell_size.get())
            },
            spacing: vec2(self.spacing.get()),
        }
    }

    fn slot(&self, row: i64, column: i64) -> Option<i64> {
        let inside =
            (0..self.rows.get()).contains(&row) && (0..self.columns.get()).contains(&column);
        inside.then(|| row * self.columns.get() + column)
    }
}

impl Shape for Slots {
    fn defaults(&self) -> Defaults {
        let slots = self.rows.get() * self.columns.get();
        // With no size of its own it is as large as its slots.
        Defaults {
            slots: Some(slots as usize),
            previews: slots,
            ..Defaults::default()
        }
    }

    fn pose(&self, place: Place) -> Pose {
        let lattice = self.lattice(place);
        let mut pose = lattice.pose(place.index);
        if self.grows() {
            // It starts at the top, so that nothing moves as rows come and go.
            pose.centre.y -= (place.bounds.y - lattice.size().y) / 2.0;
        }
        pose
    }

    fn grows(&self) -> bool {
        self.grows_with_items.get() || self.columns_fit_width.get()
    }

    fn fit(&self, pool: &PoolRef, slots: usize) {
        let place = pool.first_place().0;
        let Lattice {
            cell,
            spacing,
            columns,
            ..
        } = self.lattice(place);
        let columns = match self.columns_fit_width.get() && pool.node.is_inside_tree() {
            true => ((place.bounds.x + spacing.x) / (cell.x + spacing.x).max(1.0)) as usize,
            false => columns,
        };
        let columns = columns.clamp(1, MAX_SIDE as usize);
        let mut contents = pool.contents.borrow_mut();
        let used = contents.iter().next_back().map_or(0, |(slot, _)| slot + 1);
        let rows = used.max(slots).div_ceil(columns).max(1);
        contents.resize(rows * columns);
        drop(contents);
        let new = (rows as i64, columns as i64);
        if (self.rows.replace(new.0), self.columns.replace(new.1)) != new {
            pool.node().update_minimum_size();
        }
    }
}

impl PoolRef {
    pub(super) fn slots_changed(&self) {
        self.node().update_minimum_size();
        self.changed();
    }
}

impl Grid {
    fn reshape(this: Gd<Self>, rows: Option<i64>, columns: Option<i64>) {
        let Parts {
            core: pool,
            own: slots,
        } = Self::parts(&this);
        let (rows, columns) = (
            rows.unwrap_or(slots.rows.get()),
            columns.unwrap_or(slots.columns.get()),
        );
        if ![rows, columns]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
        {
            godot_error!(
                "{} cannot be {rows} by {columns}: each must be from 1 to {MAX_SIDE}.",
                pool.describe()
            );
            return;
        }
        let old_columns = slots.columns.get() as usize;
        let (new_rows, new_columns) = (rows as usize, columns as usize);
        let reshape = || (pool.contents.borrow_mut()).reshape(old_columns, new_rows, new_columns);
        if !pool.resize_slots(new_rows * new_columns, reshape) {
            godot_warn!(
                "{} cannot shrink to {rows} by {columns}: it holds {} items.",
                pool.describe(),
                pool.count()
            );
            return;
        }
        slots.rows.set(rows);
        slots.columns.set(columns);
        pool.renumber();
        pool.restack_later();
        pool.slots_changed();
    }
}

pool_class! {
    /// Rows and columns of slots, each of which keeps its place when others empty.
    ///
    /// An index is a slot, counted along each row in turn. A dropped item goes to the nearest free slot. It has every member of `Pool` and is in the group `baize_pools`, but `grid is Pool` is false.
    Grid or BaizeGrid(Slots) {
        settings {
            /// The room that each item gets. The grid is never smaller than its slots, and centres them.
            #[export(range = (0.0, 500.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            cell_size: Vector2 = [own, get_cell_size, set_cell_size, slots_changed];
            /// The gap between cells, in pixels. A negative one overlaps them.
            #[export(range = (-200.0, 200.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            spacing: Vector2 = [own, get_spacing, set_spacing, slots_changed];
            /// Whether it has as many `rows` as its items need, and so is never full. In a `ScrollContainer` it then scrolls.
            #[export]
            grows_with_items: bool = [own, get_grows_with_items, set_grows_with_items, slots_changed];
            /// Whether it grows, and also has as many `columns` as fit its width. Items keep their slot numbers, and so their order.
            #[export]
            columns_fit_width: bool = [own, get_columns_fit_width, set_columns_fit_width, slots_changed];
        }
        fields {
            /// How many rows of slots it has. Shrinking below its contents is refused with a warning.
            #[export(range = (1.0, 16.0, 1.0, or_greater))]
            #[var(get = get_rows, set = set_rows)]
            rows: i64,
            /// How many columns of slots it has. Items keep their row and column where those remain.
            #[export(range = (1.0, 16.0, 1.0, or_greater))]
            #[var(get = get_columns, set = set_columns)]
            columns: i64,
        }
        methods {
            #[func]
            fn get_rows(&self) -> i64 {
                self.own.rows.get()
            }

            #[func(gd_self)]
            fn set_rows(this: impl This<Self>, value: i64) {
                Self::reshape(this.unbound(), Some(value), None);
            }

            #[func]
            fn get_columns(&self) -> i64 {
                self.own.columns.get()
            }

            #[func(gd_self)]
            fn set_columns(this: impl This<Self>, value: i64) {
                Self::reshape(this.unbound(), None, Some(value));
            }

            /// The item in that slot; null if it is empty or outside the grid.
            #[func]
            fn get_item_at(&self, row: i64, column: i64) -> Option<Gd<Control>> {
                self.get_item(self.own.slot(row, column)?)
            }

            /// `add_item` for a slot by row and column. Returns false if the slot is taken.
            #[func(gd_self)]
            fn add_item_at(this: Gd<Self>, item: Option<Gd<Control>>, row: i64, column: i64) -> bool {
                let slot = Self::parts(&this).own.slot(row, column);
                if slot.is_none() {
                    godot_error!("{} has no slot at row {row}, column {column}.", Self::handle(&this).describe());
                }
                slot.is_some_and(|slot| Self::add_item(this, item, slot))
            }

            /// The slot of `item`, which is `row * columns + column`, or -1 if it is not here.
            #[func]
            fn get_slot_of(&self, item: Option<Gd<Control>>) -> i64 {
                let slot = ItemRef::argument("get_slot_of", item).and_then(|item| self.core.index_of(&item));
                slot.map_or(-1, |slot| slot as i64)
            }
        }
        virtuals {
            fn get_minimum_size(&self) -> Vector2 {
                let (place, zoom) = self.core.first_place();
                let lattice = self.own.lattice(place);
                let columns = if self.own.columns_fit_width.get() { 1 } else { lattice.columns };
                vector2((Lattice { columns, ..lattice }.size() * zoom).max(Vec2::ZERO))
            }
        }
    }
}
