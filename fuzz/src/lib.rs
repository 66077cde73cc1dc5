//! What the fuzz targets share. The property tests of `passlab-opt` use the two modules too.

pub mod invariants;
pub mod mutation;

use fastrand::Rng;

/// A mutator for libFuzzer: mostly `edit`, and at times libFuzzer's own, which knows the dictionary.
pub fn mutate_text(data: &mut [u8], size: usize, most: usize, seed: u32, edit: fn(&str, &mut Rng) -> String) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    let edited = str::from_utf8(&data[..size]).ok().filter(|_| rng.u8(..4) > 0).map(|text| edit(text, rng));
    match edited.filter(|text| text.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}
