//! Choosing the tile sizes of a band.

use crate::affine::For;

use super::AffineLoopTiling;
use crate::passes::affine::analysis::{TripCount, footprint};

const DEFAULT_SIZE: u64 = 4;

impl AffineLoopTiling {
    pub(super) fn sizes_for(&self, band: &[For<'_>]) -> Vec<u64> {
        if self.tile_size > 0 {
            return vec![self.tile_size.into(); band.len()];
        }
        if !self.tile_sizes.is_empty() {
            let given = self.tile_sizes.iter().map(|&size| size.into());
            return given.chain(std::iter::repeat(DEFAULT_SIZE)).take(band.len()).collect();
        }
        let sizes = match footprint(band[0]) {
            _ if self.cache_size == 0 => vec![1; band.len()],
            Some(bytes) => factors(bytes.div_ceil(self.cache_size.saturating_mul(1024)), band.len()),
            None => vec![DEFAULT_SIZE; band.len()],
        };
        band.iter()
            .zip(sizes)
            .map(|(&op, size)| TripCount::constant_of(op).map_or(size, |n| divisor(n, size)))
            .collect()
    }
}

/// Nearly equal numbers whose product is about `product`. The last takes up the slack.
fn factors(product: u64, count: usize) -> Vec<u64> {
    let product = product.clamp(1, u32::MAX.into());
    let fits = |root: &u64| root.checked_pow(count as u32).is_some_and(|power| power <= product);
    let root = if count == 1 { product } else { (1..).take_while(fits).last().unwrap_or(1) };
    let mut factors = vec![root; count - 1];
    factors.push(product / factors.iter().product::<u64>());
    factors
}

/// The largest size up to `wanted` that cuts the iterations into two or more equal tiles, if one is near.
fn divisor(trips: u64, wanted: u64) -> u64 {
    let limit = if trips > 1 { wanted.min(trips / 2) } else { wanted };
    (1..=limit).rev().take(1 << 20).find(|&size| trips.is_multiple_of(size)).unwrap_or(limit)
}
