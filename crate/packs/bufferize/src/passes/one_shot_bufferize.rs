//! `one-shot-bufferize`.

use passlab_ir::{Diagnostic, Location};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use crate::one_shot::{Heuristic, LayoutChoice, MemorySpaces, Options, bufferize_module};

pass! {
    /// Rewrites ops on tensors into ops on buffers, and copies only where sharing a buffer would change a result.
    pub struct OneShotBufferizePass: "one-shot-bufferize" {
        /// Lets a loop yield a buffer other than the one that it was given.
        allow_return_allocs_from_loops: bool = false,
        /// Leaves ops that cannot be bufferized on tensors, instead of failing.
        allow_unknown_ops: bool = false,
        /// The seed for the heuristic `fuzzer`.
        analysis_fuzzer_seed: u32 = 0,
        /// The order in which ops are analyzed: bottom-up, top-down, bottom-up-from-terminators or fuzzer.
        analysis_heuristic: String = "bottom-up",
        /// The alignment of new buffers, in bytes.
        buffer_alignment: u64 = 64,
        /// Also rewrites the arguments and results of functions, and calls.
        bufferize_function_boundaries: bool = false,
        /// Gives each thread of a parallel loop its own copy of a tensor from outside that it writes to.
        check_parallel_regions: bool = true,
        /// Skips the analysis, and copies ahead of each write.
        copy_before_write: bool = false,
        /// Rewrites only the ops of these dialects.
        dialect_filter: Vec<String>,
        /// With test-analysis-only, lists on each op the values that may share its buffers.
        dump_alias_sets: bool = false,
        /// The layout of the buffers that functions take and give.
        function_boundary_type_conversion: LayoutChoice = LayoutChoice::Infer,
        /// Fails on a buffer whose memory space the IR does not tell.
        must_infer_memory_space: bool = false,
        /// Functions that are not analyzed, and copy ahead of each write.
        no_analysis_func_filter: Vec<String>,
        /// With test-analysis-only, marks the definition, the write and the read of each conflict.
        print_conflicts: bool = false,
        /// Only marks which operands can be used in place.
        test_analysis_only: bool = false,
        /// The layout of a buffer whose origin cannot be seen.
        unknown_type_conversion: LayoutChoice = LayoutChoice::FullyDynamic,
        /// Takes a tensor's encoding as its buffer's memory space.
        use_encoding_for_memory_space: bool = false,
    }
    anchor: Anchor::op("builtin.module"),
    statistics: [
        ("num-buffer-alloc", "Buffers that were allocated"),
        ("num-tensor-in-place", "Tensor operands that are used in place"),
        ("num-tensor-out-of-place", "Tensor operands that are not"),
    ],
}

impl OneShotBufferizePass {
    fn heuristic(&self) -> Result<Heuristic, String> {
        match self.analysis_heuristic.as_str() {
            "bottom-up" => Ok(Heuristic::BottomUp),
            "top-down" => Ok(Heuristic::TopDown),
            "bottom-up-from-terminators" => Ok(Heuristic::BottomUpFromTerminators),
            "fuzzer" => Ok(Heuristic::Shuffled(self.analysis_fuzzer_seed)),
            other => Err(format!(
                "Invalid option: 'analysis-heuristic' must be bottom-up, top-down, bottom-up-from-terminators or \
                 fuzzer, but is '{other}'"
            )),
        }
    }

    fn options(&self) -> Result<Options, String> {
        let memory_spaces = match (self.must_infer_memory_space, self.use_encoding_for_memory_space) {
            (true, true) => {
                return Err(
                    "only one of 'must-infer-memory-space' and 'use-encoding-for-memory-space' are allowed in \
                            one-shot-bufferize"
                        .into(),
                );
            }
            (true, false) => MemorySpaces::MustInfer,
            (false, true) => MemorySpaces::FromEncoding,
            (false, false) => MemorySpaces::Default,
        };
        let faults = [
            (
                self.unknown_type_conversion == LayoutChoice::Infer,
                "'infer-layout-map' is not a valid value for 'unknown-type-conversion'",
            ),
            (
                self.copy_before_write && self.test_analysis_only,
                "'copy-before-write' cannot be used with 'test-analysis-only'",
            ),
            (self.print_conflicts && !self.test_analysis_only, "'print-conflicts' requires 'test-analysis-only'"),
            (self.dump_alias_sets && !self.test_analysis_only, "'dump-alias-sets' requires 'test-analysis-only'"),
            (
                !self.no_analysis_func_filter.is_empty() && !self.bufferize_function_boundaries,
                "'no-analysis-func-filter' requires 'bufferize-function-boundaries'",
            ),
            (
                self.buffer_alignment != 0 && !self.buffer_alignment.is_power_of_two()
                    || self.buffer_alignment >> 63 != 0,
                "'buffer-alignment' must be 0 or a power of two below 2^63",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(is_found, _)| is_found) {
            return Err(format!("Invalid option: {fault}"));
        }
        Ok(Options {
            allow_return_allocs_from_loops: self.allow_return_allocs_from_loops,
            allow_unknown_ops: self.allow_unknown_ops,
            heuristic: self.heuristic()?,
            function_boundaries: self.bufferize_function_boundaries,
            check_parallel_regions: self.check_parallel_regions,
            copy_before_write: self.copy_before_write,
            dialects: self.dialect_filter.clone(),
            unanalyzed_functions: self.no_analysis_func_filter.clone(),
            boundary_layout: self.function_boundary_type_conversion,
            unknown_layout: self.unknown_type_conversion,
            memory_spaces,
            alignment: self.buffer_alignment,
            analysis_only: self.test_analysis_only,
            print_conflicts: self.print_conflicts,
            dump_alias_sets: self.dump_alias_sets,
        })
    }
}

impl Pass for OneShotBufferizePass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let options = self.options().map_err(|fault| cx.fail(Diagnostic::error(Location::UNKNOWN, fault)))?;
        let statistics = bufferize_module(cx.body_mut(), &options).map_err(|error| cx.fail(error))?;
        cx.count("num-buffer-alloc", statistics.allocations);
        cx.count("num-tensor-in-place", statistics.in_place);
        cx.count("num-tensor-out-of-place", statistics.out_of_place);
        Ok(())
    }
}
