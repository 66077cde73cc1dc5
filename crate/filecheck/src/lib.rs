//! FileCheck: matches the `CHECK:` lines of a test against a tool's output.
//!
//! It passes and fails what LLVM's FileCheck does, and also tells for each directive where it matched, or what came
//! nearest. It knows nothing of IR.
//!
//! ```
//! use passlab_filecheck::{Options, check};
//!
//! let test = "// CHECK: %[[X:.*]] = load\n// CHECK-NEXT: return %[[X]]";
//! assert!(check(test, "%0 = load\nreturn %0\n", &Options::default()).passed());
//! assert!(!check(test, "%0 = load\nreturn %1\n", &Options::default()).passed());
//! ```

mod directive;
mod judge;
mod nearest;
mod numeric;
mod options;
mod pattern;
mod regex;
mod spacing;
mod variables;

use std::ops::Range;

pub use options::Options;
use spacing::Squeezed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    /// FileCheck does not come to it, since an earlier directive failed or one is malformed.
    NotReached,
}

/// What came of one directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Its bytes in the test, from its prefix to the end of its pattern.
    pub directive: Range<usize>,
    pub status: Status,
    /// Why it failed.
    pub message: Option<String>,
    /// The bytes of the output that it matched, or if it found nothing, the line that is most like it.
    pub output: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// In the order of the test.
    pub verdicts: Vec<Verdict>,
    /// Failures that are no one directive's, such as a prefix that none has.
    pub errors: Vec<String>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.errors.is_empty() && self.verdicts.iter().all(|verdict| verdict.status == Status::Passed)
    }
}

pub fn check(test: &str, output: &str, options: &Options) -> Report {
    let test = Squeezed::new(test, options.strict_whitespace);
    let output = Squeezed::new(output, options.strict_whitespace);
    let mut report = judge::judge(&test.text, &output.text, options);
    for verdict in &mut report.verdicts {
        verdict.directive = test.original(&verdict.directive);
        verdict.output = verdict.output.as_ref().map(|range| output.original(range));
    }
    report
}
