//! `canonicalize`: every fold and canonicalization pattern, until nothing changes.

use passlab_ir::{Diagnostic, Severity};
use passlab_pass::{Pass, PassContext, PassFailure, PassResult, option_enum, pass};
use passlab_rewrite::{CanonicalPatterns, GreedyOptions, Simplification, apply_greedily, apply_greedily_in_parallel};

option_enum! {
    /// How much the control flow is cleaned up.
    pub enum RegionSimplify { Disabled = "disabled", Normal = "normal", Aggressive = "aggressive" }
}

pass! {
    /// Folds and rewrites ops into their simplest form.
    pub struct Canonicalizer: "canonicalize" {
        /// The names of patterns to leave out.
        disable_patterns: Vec<String>,
        /// If given, the names of the only patterns to use.
        enable_patterns: Vec<String>,
        /// The most sweeps over the IR, or -1 for no limit.
        max_iterations: i64 = 10,
        /// The most patterns applied in one sweep, or -1 for no limit.
        max_num_rewrites: i64 = -1,
        /// Normal erases dead blocks and arguments; aggressive also merges equal blocks.
        region_simplify: RegionSimplify = RegionSimplify::Normal,
        /// Fail if the IR still changes when a limit is reached.
        test_convergence: bool = false,
        /// Start each sweep at the first op rather than the last.
        top_down: bool = true,
    }
    counters: [
        ("num-folded", "Ops folded"),
        ("num-rewritten", "Patterns applied"),
        ("num-erased", "Dead ops erased"),
    ],
}

/// The default of `max-iterations`.
const USUAL_SWEEPS: i64 = 10;

impl Pass for Canonicalizer {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let limit = |value: i64| (value != -1).then(|| value.max(0) as u64);
        let options = GreedyOptions {
            top_down: self.top_down,
            simplification: match self.region_simplify {
                RegionSimplify::Disabled => Simplification::Disabled,
                RegionSimplify::Normal => Simplification::Normal,
                RegionSimplify::Aggressive => Simplification::Aggressive,
            },
            max_iterations: limit(self.max_iterations),
            max_rewrites: limit(self.max_num_rewrites),
        };
        let enabled = &self.enable_patterns;
        let disabled = &self.disable_patterns;
        let patterns = CanonicalPatterns { context: cx.context(), enabled, disabled };
        let root = cx.op().id();
        let outcome = match cx.is_threaded() {
            true => apply_greedily_in_parallel(cx.body_mut(), root, &patterns, &options),
            false => apply_greedily(cx.body_mut(), root, &patterns, &options),
        };
        cx.count("num-folded", outcome.folded);
        cx.count("num-rewritten", outcome.rewritten);
        cx.count("num-erased", outcome.erased);
        if let Some(warning) = outcome.warning() {
            cx.emit(warning);
        } else if outcome.hit_limit && self.max_iterations == USUAL_SWEEPS && options.max_rewrites.is_none() {
            let message =
                format_args!("the IR still changed in the last of {USUAL_SWEEPS} sweeps; raise max-iterations");
            cx.emit(Diagnostic::new(Severity::Warning, cx.op().location(), message));
        }
        if self.test_convergence && outcome.hit_limit {
            // As in mlir-opt, a limit that the options set gets no diagnostic.
            return Err(PassFailure);
        }
        Ok(())
    }
}
