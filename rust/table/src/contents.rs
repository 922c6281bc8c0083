//! What a pool holds: a list that closes up, or slots that keep their place.

use std::collections::{BTreeSet, VecDeque};

/// Items by index. In a list the indices have no gaps; in slots they may.
#[derive(Clone, Debug)]
pub struct Contents<T> {
    places: VecDeque<Option<T>>,
    /// The empty slots; `None` for a list.
    free: Option<BTreeSet<usize>>,
}

impl<T: PartialEq> Contents<T> {
    pub fn list() -> Self {
        Self {
            places: VecDeque::new(),
            free: None,
        }
    }

    pub fn slots(count: usize) -> Self {
        Self {
            places: (0..count).map(|_| None).collect(),
            free: Some((0..count).collect()),
        }
    }

    /// The number of slots, or `None` for a list.
    pub fn slot_count(&self) -> Option<usize> {
        self.free.as_ref().map(|_| self.places.len())
    }

    pub fn free_slots(&self) -> impl Iterator<Item = usize> {
        self.free.iter().flatten().copied()
    }

    pub fn len(&self) -> usize {
        self.places.len() - self.free.as_ref().map_or(0, BTreeSet::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.places.get(index)?.as_ref()
    }

    /// Each item with its index, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> {
        self.places
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((index, item.as_ref()?)))
    }

    /// Finds an item, at once if it is near `hint` or either end.
    pub fn position(&self, item: &T, hint: usize) -> Option<usize> {
        const NEAR: usize = 4;
        let is_it = |place: &Option<T>| place.as_ref() == Some(item);
        let last = self.places.len().checked_sub(1)?;
        let around = |step| {
            [
                hint.saturating_add(step),
                hint.wrapping_sub(step),
                step,
                last.wrapping_sub(step),
            ]
        };
        let mut near = (0..NEAR).flat_map(around);
        near.find(|&index| self.places.get(index).is_some_and(is_it))
            .or_else(|| self.places.iter().position(is_it))
    }

    /// In a list that is sorted by `is_before`, the index of the first item for which it is false.
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        (self.places).partition_point(|place| place.as_ref().is_some_and(&is_before))
    }

    /// Exchanges what is at two indices, if both exist.
    pub fn swap(&mut self, a: usize, b: usize) {
        if a.max(b) >= self.places.len() {
            return;
        }
        self.places.swap(a, b);
        for index in [a, b] {
            match (&mut self.free, &self.places[index]) {
                (Some(free), Some(_)) => _ = free.remove(&index),
                (Some(free), None) => _ = free.insert(index),
                (None, _) => {}
            }
        }
    }

    /// Puts an item at `index`, or else at the end or in the first free slot, and says where.
    /// `None` means that every slot is taken.
    pub fn insert(&mut self, item: T, index: Option<usize>) -> Option<usize> {
        let Some(free) = &mut self.free else {
            let index = index.unwrap_or(usize::MAX).min(self.places.len());
            self.places.insert(index, Some(item));
            return Some(index);
        };
        let slot = index
            .and_then(|slot| free.take(&slot))
            .or_else(|| free.pop_first())?;
        self.places[slot] = Some(item);
        Some(slot)
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        let Some(free) = &mut self.free else {
            return self.places.remove(index).flatten();
        };
        let item = self.places.get_mut(index)?.take()?;
        free.insert(index);
        Some(item)
    }

    /// Puts `order`, which must hold the same items, into the places that are taken.
    pub fn reorder(&mut self, order: impl IntoIterator<Item = T>) {
        for (place, item) in self.places.iter_mut().flatten().zip(order) {
            *place = item;
        }
    }

    /// Adds empty slots at the end, or takes empty ones off it, to have as near `count` as can be.
    pub fn resize(&mut self, count: usize) {
        let Some(free) = &mut self.free else { return };
        while self.places.len() > count && self.places.back().is_some_and(Option::is_none) {
            self.places.pop_back();
            free.pop_last();
        }
        while self.places.len() < count {
            free.insert(self.places.len());
            self.places.push_back(None);
        }
    }

    /// Changes slots laid out in `old_columns` to `rows` by `columns`. Items keep their row and
    /// column where those still exist. Too few slots are refused.
    pub fn reshape(&mut self, old_columns: usize, rows: usize, columns: usize) -> bool {
        if rows * columns < self.len() {
            return false;
        }
        let old = std::mem::replace(self, Self::slots(rows * columns));
        let mut displaced = Vec::new();
        for (slot, item) in old.places.into_iter().enumerate() {
            let Some(item) = item else { continue };
            let (row, column) = (slot / old_columns.max(1), slot % old_columns.max(1));
            if row < rows && column < columns {
                self.insert(item, Some(row * columns + column));
            } else {
                displaced.push(item);
            }
        }
        for item in displaced {
            self.insert(item, None);
        }
        true
    }
}

/// A stable sort for a comparison that a script supplies. The standard one may panic if the
/// answers contradict each other. `None` from `before` abandons the sort.
pub fn stable_sort<T>(
    mut items: Vec<T>,
    before: &mut impl FnMut(&T, &T) -> Option<bool>,
) -> Option<Vec<T>> {
    let count = items.len();
    if count < 2 {
        return Some(items);
    }
    let back = items.split_off(count / 2);
    let mut front = stable_sort(items, before)?.into_iter().peekable();
    let mut back = stable_sort(back, before)?.into_iter().peekable();
    let mut sorted = Vec::with_capacity(count);
    while let (Some(earlier), Some(later)) = (front.peek(), back.peek()) {
        let next = if before(later, earlier)? {
            &mut back
        } else {
            &mut front
        };
        sorted.extend(next.next());
    }
    sorted.extend(front.chain(back));
    Some(sorted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(contents: &Contents<char>) -> Vec<(usize, char)> {
        contents
            .iter()
            .map(|(index, &item)| (index, item))
            .collect()
    }

    fn filled(mut contents: Contents<char>) -> Contents<char> {
        for item in "abcd".chars() {
            contents.insert(item, None);
        }
        contents
    }

    #[test]
    fn a_list_closes_up_and_slots_do_not() {
        let (mut list, mut slots) = (filled(Contents::list()), filled(Contents::slots(4)));
        assert_eq!(slots.insert('e', None), None);
        assert_eq!((list.remove(1), slots.remove(1)), (Some('b'), Some('b')));
        assert_eq!(
            (list.position(&'c', 9), slots.position(&'c', 9)),
            (Some(1), Some(2))
        );
        assert_eq!(
            (list.insert('e', None), slots.insert('e', None)),
            (Some(3), Some(1))
        );
    }

    #[test]
    fn reshaping_keeps_rows_and_columns_and_loses_nothing() {
        let mut slots = filled(Contents::slots(6));
        assert!(!slots.reshape(3, 1, 3));
        assert!(slots.reshape(3, 2, 2));
        assert_eq!(listing(&slots), [(0, 'a'), (1, 'b'), (2, 'd'), (3, 'c')]);
    }

    #[test]
    fn sorting_is_stable_and_survives_nonsense() {
        let by_tens = stable_sort(vec![21, 12, 20, 11], &mut |a, b| Some(a / 10 < b / 10));
        assert_eq!(by_tens, Some(vec![12, 11, 21, 20]));
        assert_eq!(
            stable_sort((0..50).collect(), &mut |_, _| Some(true)).map(|all| all.len()),
            Some(50)
        );
        assert_eq!(stable_sort(vec![1, 2], &mut |_, _| None), None);
    }
}
