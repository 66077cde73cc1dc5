//! The parser, the verifier and the printer.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use passlab_fuzz::invariants::{REGISTRY, assert_round_trip, generic_text, read};
use passlab_fuzz::{mutate_text, mutation};

fuzz_target!(|text: &str| {
    read(text).inspect(assert_round_trip);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed, |text, rng| match (rng.u8(..16) == 0).then(|| read(text)).flatten() {
        // The generic form can spell much that no custom parser would let through to the verifier.
        Some(module) => generic_text(&module, false),
        None => mutation::mutate(text, &REGISTRY, rng),
    })
});
