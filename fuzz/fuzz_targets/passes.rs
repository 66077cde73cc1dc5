//! The passes, on whatever parses. An input has the form of a test: its `// RUN:` line names the passes.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use passlab_fuzz::invariants::{REGISTRY, assert_round_trip, read, run_passes};
use passlab_fuzz::{mutate_text, mutation};

/// The flags, and the IR after them.
fn split(text: &str) -> (&str, &str) {
    text.strip_prefix("// RUN:").and_then(|rest| rest.split_once('\n')).unwrap_or(("", text))
}

fuzz_target!(|text: &str| {
    let (flags, ir) = split(text);
    if let Some(mut module) = read(ir)
        && run_passes(&mut module, flags).is_ok()
    {
        assert_round_trip(&module);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed, |text, rng| {
        let (flags, ir) = split(text);
        match rng.u8(..12) {
            0 => format!("// RUN: {}\n{ir}", mutation::pass_flag(&REGISTRY, rng)),
            1 => format!("// RUN:{flags} {}\n{ir}", mutation::pass_flag(&REGISTRY, rng)),
            _ => format!("// RUN:{flags}\n{}", mutation::mutate(ir, &REGISTRY, rng)),
        }
    })
});
