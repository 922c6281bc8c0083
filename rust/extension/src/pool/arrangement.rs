//! A pool as it would be with a hovering group in it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::PoolRef;
use crate::item::ItemRef;

#[derive(Clone)]
pub(super) struct Arrangement {
    /// What is at each index without the group.
    others: Rc<[Option<ItemRef>]>,
    group: Rc<[ItemRef]>,
    /// Where the group begins.
    pub index: usize,
    /// In a list the others make room. In a grid they stay in their slots.
    is_list: bool,
}

impl Arrangement {
    /// With the group at `index`, or else at the end.
    pub fn of(pool: &PoolRef, group: &[ItemRef], index: Option<usize>) -> Self {
        let ids: FxHashSet<_> = group.iter().map(ItemRef::id).collect();
        let is_other = |item: &ItemRef| !ids.contains(&item.id());
        let others: Rc<[_]> = match pool.slot_count() {
            Some(slots) => (0..slots)
                .map(|slot| pool.item(slot).filter(is_other))
                .collect(),
            None => pool
                .items()
                .into_iter()
                .filter(is_other)
                .map(Some)
                .collect(),
        };
        Self {
            index: index.unwrap_or(usize::MAX).min(others.len()),
            others,
            group: group.into(),
            is_list: pool.slot_count().is_none(),
        }
    }

    /// The number of indices.
    pub fn count(&self) -> usize {
        self.others.len() + if self.is_list { self.group.len() } else { 0 }
    }

    pub fn item(&self, index: usize) -> Option<ItemRef> {
        let other = |index: usize| self.others.get(index)?.clone();
        let item = match index.checked_sub(self.index) {
            None => other(index),
            Some(step) if !self.is_list => other(index).or_else(|| self.group.get(step).cloned()),
            Some(step) if step < self.group.len() => Some(self.group[step].clone()),
            Some(_) => other(index - self.group.len()),
        };
        item.filter(ItemRef::is_alive)
    }

    pub fn places(&self) -> Vec<(usize, ItemRef)> {
        let indices = 0..self.count();
        indices
            .filter_map(|index| Some((index, self.item(index)?)))
            .collect()
    }

    pub fn items(&self) -> Vec<ItemRef> {
        (0..self.count())
            .filter_map(|index| self.item(index))
            .collect()
    }
}

/// What scripts read. While `_get_target_transform` is asked about an arrangement, it is that one,
/// so that `get_item(index)` is the item being placed.
impl PoolRef {
    pub(super) fn apparent_items(&self) -> Vec<ItemRef> {
        self.imagined
            .get()
            .map_or_else(|| self.items(), |it| it.items())
    }

    pub(super) fn apparent_count(&self) -> usize {
        match self.imagined.get() {
            Some(list) if list.is_list => list.count(),
            Some(grid) => grid.items().len(),
            None => self.count(),
        }
    }

    /// A negative index counts back from the end.
    pub(super) fn apparent_item(&self, index: i64) -> Option<ItemRef> {
        let end = self.slot_count().unwrap_or_else(|| self.apparent_count()) as i64;
        let index = usize::try_from(if index < 0 { index + end } else { index }).ok()?;
        match self.imagined.get() {
            Some(arrangement) => arrangement.item(index),
            None => self.item(index),
        }
    }

    pub(super) fn apparent_top(&self) -> Option<ItemRef> {
        match self.imagined.get() {
            Some(it) => (0..it.count()).rev().find_map(|index| it.item(index)),
            None => self.top(),
        }
    }
}
