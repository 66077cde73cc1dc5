//! The reader of foreign ops, and the general passes on what it reads.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use passlab_fuzz::invariants::{REGISTRY, run_on_foreign};
use passlab_fuzz::{mutate_text, mutation};

fuzz_target!(|text: &str| run_on_foreign(text));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed, |text, rng| mutation::mutate(&text.replace("scf.", "acme."), &REGISTRY, rng))
});
