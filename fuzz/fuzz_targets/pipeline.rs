//! The parser and the printer of pipelines, with the options of each pass.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use passlab_fuzz::invariants::{REGISTRY, assert_pipeline_round_trip};
use passlab_fuzz::{mutate_text, mutation};

fuzz_target!(|text: &str| assert_pipeline_round_trip(text));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed, |text, rng| match text.rsplit_once(')').filter(|_| rng.u8(..4) == 0) {
        Some((before, after)) => format!("{before},{}){after}", mutation::pass_spec(&REGISTRY, rng)),
        None => mutation::mutate(text, &REGISTRY, rng),
    })
});
