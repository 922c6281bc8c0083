//! Shuffling, dealing, and refilling a pile that has run out.

use super::PoolRef;
use crate::item::ItemRef;

impl PoolRef {
    fn shuffled(&self, mut order: Vec<ItemRef>) -> Vec<ItemRef> {
        let mut generator = self.shuffle_generator.get();
        for last in (1..order.len()).rev() {
            let other = match &mut generator {
                Some(generator) => generator.randi_range(0, last as i32).into(),
                None => godot::global::randi_range(0, last as i64),
            };
            order.swap(last, other as usize);
        }
        order
    }

    pub(super) fn shuffle(&self) {
        self.reorder(self.shuffled(self.items()));
    }

    /// Moves items from the top, each setting off `interval` seconds after the one before.
    pub(super) fn deal(&self, to: &PoolRef, count: usize, interval: f32) {
        to.expect_settling();
        // What has been dealt must not come round again.
        let source = self.shape.refill().filter(|it| it.from != *to);
        let supply = self.count() + source.as_ref().map_or(0, |it| it.from.count());
        for dealt in 0..count.min(supply) {
            let delay = interval * dealt as f32;
            if self.count() == 0 && source.is_some() && to.count() < to.limit() {
                self.refill(delay);
            }
            let Some(item) = self.top().filter(|item| to != self && to.add(item, None)) else {
                break;
            };
            item.set_delay(delay);
        }
    }

    /// Puts the items of its `refill_pool` under its own, and says how many.
    pub(super) fn refill(&self, delay: f32) -> usize {
        let Some(refill) = self.shape.refill().filter(|it| it.from != *self) else {
            return 0;
        };
        let mut items = refill.from.items();
        items.truncate(items.len().saturating_sub(refill.leaves));
        items = match refill.shuffles {
            true => self.shuffled(items),
            // As if the heap were turned over.
            false => items.into_iter().rev().collect(),
        };
        let mut taken = 0;
        for item in items {
            if refill.from.holds(&item) && self.add(&item, Some(taken)) {
                item.set_delay(delay);
                taken += 1;
            }
        }
        if taken > 0 {
            self.post("items_refilled", &[]);
        }
        taken
    }
}
