//! Sets of up to 64 small numbers, held in a `u64`.

/// The set that holds only `member`.
pub(crate) const fn bit(member: u8) -> u64 {
    1 << (member & 63)
}

/// Everything greater than `member`.
pub(crate) const fn above(member: u8) -> u64 {
    !1 << (member & 63)
}

/// The least member of a set that is not empty.
pub(crate) const fn lowest(set: u64) -> u8 {
    set.trailing_zeros() as u8
}

/// The greatest member of a set that is not empty.
pub(crate) const fn highest(set: u64) -> u8 {
    (set | 1).ilog2() as u8
}

/// The number of members.
pub(crate) const fn count(set: u64) -> usize {
    set.count_ones() as usize
}

/// The members in rising order.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| lowest(set))?;
        set &= set - 1;
        Some(member)
    })
}

/// `set`, or `fallback` if it is empty.
pub(crate) const fn or_else(set: u64, fallback: u64) -> u64 {
    if set != 0 { set } else { fallback }
}
