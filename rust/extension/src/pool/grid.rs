//! `Grid`: slots that keep their place.

use std::cell::Cell;

use baize_table::{Lattice, Pose};
use glam::Vec2;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use super::class::pool_class;
use super::layout::{Defaults, Shape};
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
}

impl Default for Slots {
    fn default() -> Self {
        Self {
            rows: Cell::new(2),
            columns: Cell::new(5),
            cell_size: Cell::new(vector2(DEFAULT_SIZE)),
            spacing: Cell::new(Vector2::splat(10.0)),
        }
    }
}

impl Slots {
    fn lattice(&self) -> Lattice {
        Lattice {
            rows: self.rows.get() as usize,
            columns: self.columns.get() as usize,
            cell: vec2(self.cell_size.get()),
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

    fn pose(&self, _: &ItemRef, slot: usize, _: usize, _: Vec2) -> Pose {
        self.lattice().pose(slot)
    }
}

impl PoolRef {
    fn slots_changed(&self) {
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
    Grid(Slots) {
        settings {
            /// The room that each item gets. The grid is never smaller than its slots, and centres them.
            #[export(range = (0.0, 500.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            cell_size: Vector2 = [own, get_cell_size, set_cell_size, slots_changed];
            /// The gap between cells, in pixels. A negative one overlaps them.
            #[export(range = (-200.0, 200.0, 0.05, or_less, or_greater, hide_slider, suffix = "px"))]
            spacing: Vector2 = [own, get_spacing, set_spacing, slots_changed];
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
                vector2(self.own.lattice().size().max(Vec2::ZERO))
            }
        }
    }
}
