//! How many GPU threads a copy gets along each dimension.
//!
//! Each thread moves one vector of the last dimension, and an equal share of the others. The widest vector with which
//! every thread has work is taken, or else the widest of all.

use passlab_ir::affine::gcd;

/// The widest load of a thread, in bits.
const WIDEST_LOAD: u64 = 128;

/// The most threads that a launch is taken to have, which bounds the search.
pub const MAX_THREADS: u64 = 1 << 16;

/// A divisor of each size but the last, which is taken whole, with the greatest product that is not above `limit`.
fn most_threads(sizes: &[u64], limit: u64) -> Option<Vec<u64>> {
    let (&first, rest) = sizes.split_first()?;
    if rest.is_empty() {
        return (first <= limit).then(|| vec![first]);
    }
    let factors = (1..=first.min(limit)).rev().filter(|&factor| first.is_multiple_of(factor));
    let choices = factors.filter_map(|factor| Some([vec![factor], most_threads(rest, limit / factor)?].concat()));
    choices.max_by_key(|threads| threads.iter().product::<u64>())
}

/// `None` if there are too few threads.
pub fn threads_for_copy(shape: &[u64], element_bits: u64, alignment_bits: u64, threads: u64) -> Option<Vec<u64>> {
    let (&last, outer) = shape.split_last()?;
    let aligned = if alignment_bits.is_multiple_of(element_bits) { alignment_bits / element_bits } else { 1 };
    let widest = gcd(gcd(aligned, last), (WIDEST_LOAD / element_bits).max(1));
    let with_lanes = |lanes: u64| most_threads(&[outer, &[last / lanes]].concat(), threads);
    for lanes in std::iter::successors(Some(widest), |&lanes| lanes.is_multiple_of(2).then_some(lanes / 2)) {
        match with_lanes(lanes) {
            Some(counts) if counts.iter().product::<u64>() < threads => {}
            Some(counts) => return Some(counts),
            None => break,
        }
    }
    with_lanes(widest)
}
