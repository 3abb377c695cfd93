//! Random-looking numbers that are the same on every machine and in every release.

use crate::Cell;

/// A number that looks random, fixed by a seed and a cell. Saved quicksand depends on it.
pub(crate) fn scramble(seed: u64, cell: Cell) -> u64 {
    let packed = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    split_mix(split_mix(seed) ^ packed)
}

/// One step of the SplitMix64 generator.
fn split_mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
