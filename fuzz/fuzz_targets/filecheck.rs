//! FileCheck's directives, patterns and numeric blocks. A text is both the test and, without its comments, the output.

#![no_main]

use libfuzzer_sys::fuzz_target;
use passlab_filecheck::{Options, check};

fuzz_target!(|test: &str| {
    let output: String = test.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect();
    let Ok((options, _)) = Options::parse(test.lines().next().unwrap_or_default().split(' ').skip(2)) else { return };
    for verdict in check(test, &output, &options).verdicts {
        assert!(test.get(verdict.directive).is_some(), "the directive is a part of the test");
        assert!(verdict.output.is_none_or(|range| output.get(range).is_some()), "the match is a part of the output");
    }
});
