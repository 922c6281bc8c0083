//! Randomness that gives the same result for the same seed in every version.
//!
//! PCG's output is fixed, while `rand`'s ranges and shuffles may change between releases, so the
//! two that we need are spelled out here.

use std::hash::{Hash, Hasher};

use rand::RngCore;
use rand_pcg::Pcg64Mcg;

/// The seed of the `index`-th independent thing made from `seed`: a round's deal, a seat's AI.
pub const fn derive_seed(seed: u64, index: u64) -> u64 {
    split_mix(split_mix(seed) ^ index)
}

/// The same for a value. The usual hashers give another number where `usize` is 32 bits, as on the web.
pub(crate) fn derive_seed_from(seed: u64, value: &impl Hash) -> u64 {
    let mut mixer = Mixer(seed);
    value.hash(&mut mixer);
    mixer.finish()
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = split_mix(self.0 ^ number);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

const fn split_mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The generator for a seed.
pub fn seeded(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::new(u128::from(derive_seed(seed, 0)) << 64 | u128::from(derive_seed(seed, 1)))
}

/// A number in `0..limit`. The bias is below `limit / 2^64`.
pub fn below(rng: &mut impl RngCore, limit: usize) -> usize {
    scaled(rng.next_u64(), limit)
}

#[inline]
fn scaled(bits: u64, limit: usize) -> usize {
    ((u128::from(bits) * limit as u128) >> 64) as usize
}

/// Shuffles with a source of 64 random bits at a time.
pub fn shuffle<T>(mut random: impl FnMut() -> u64, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, scaled(random(), last + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_seed_does_not_depend_on_the_width_of_usize() {
        let seed = derive_seed_from(1, &(7_usize, 2_isize));
        assert_eq!(seed, derive_seed_from(1, &(7_u64, 2_u64)));
        assert_ne!(seed, derive_seed_from(1, &(2_usize, 7_isize)));
    }
}
