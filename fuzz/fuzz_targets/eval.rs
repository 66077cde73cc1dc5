//! The evaluator, on whatever parses.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use passlab_fuzz::invariants::{REGISTRY, assert_answer_holds, read};
use passlab_fuzz::{mutate_text, mutation};

fuzz_target!(|text: &str| read(text).iter().for_each(assert_answer_holds));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed, |text, rng| mutation::mutate(text, &REGISTRY, rng))
});
