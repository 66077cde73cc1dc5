//! The ops that change payload of any dialect but linalg.

use passlab_ir::{BoolAttr, I32Array, I64Array, I64Attr, Name, StringAttr, SymbolRef, UnitAttr, Verified, ensure};

use super::constraints::{
    ALLOC, ALLOC_TENSOR, ALLOCA, BoundaryLayout, EMPTY, FOR, HANDLE, PARAM, Positive, Strings, VALUE_HANDLE,
};
use super::descriptors::{is_conversion_patterns, is_patterns, is_type_converter};
use super::verify::children;
use super::{DIALECT, effects, syntax};
use passlab_ir::{name_results_as_declared, op_families};

op_families! {
    pub(super) OPS;

    each { effects_of: effects::modifies, }

    /// Sets an attribute on each payload op.
    Annotate "transform.annotate" {
        operands: [target: HANDLE, param: PARAM[?]],
        properties: [attribute_name as "name": StringAttr],
        format: "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?",
    }
    /// Puts a call in place of some payload values.
    CastAndCall "transform.func.cast_and_call" {
        operands: [insertion_point: HANDLE, inputs: VALUE_HANDLE[?], outputs: VALUE_HANDLE[?], function: HANDLE[?]],
        results: [call: HANDLE],
        properties: [insert_after: UnitAttr[?], function_name: SymbolRef[?]],
        regions: [conversions: AtMostOne],
        traits: [OPERAND_SEGMENTS, GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK],
        format: "($function_name^)? ($function^)? (`(` $inputs^ `)`)? (`->` $outputs^)? (`after` \
                 $insert_after^):(`before`)? $insertion_point ($conversions^)? attr-dict `:` \
                 functional-type(operands, results)",
        verify: verify_call,
    }
    /// Simplifies affine minima and maxima, given bounds on some values.
    SimplifyBounded "transform.affine.simplify_bounded_affine_ops" {
        operands: [target: HANDLE, bounded: HANDLE[*]],
        properties: [lower_bounds: I64Array, upper_bounds: I64Array],
        format: "$target `with` `[` ($bounded^ `:` type($bounded))? `]` `within` $lower_bounds `and` $upper_bounds \
                 attr-dict `:` type($target)",
        verify: verify_bounds,
        effects_of: effects::consumes_first,
    }

    each { operands: [target: HANDLE], format: syntax::TO_TARGET, effects_of: effects::modifies, }

    /// Eliminates common subexpressions inside each payload op.
    ApplyCse "transform.apply_cse" {}
    /// Erases the dead ops inside each payload op.
    ApplyDce "transform.apply_dce" {}
    /// Hoists what is invariant out of each payload loop.
    ApplyLicm "transform.apply_licm" {}
    /// Applies folds, and the patterns that its block names, inside each payload op.
    ApplyPatterns "transform.apply_patterns" {
        properties: [apply_cse: UnitAttr[?], max_iterations: I64Attr = -1, max_num_rewrites: I64Attr = -1],
        regions: [patterns: AtMostOne],
        traits: [GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK],
        format: "`to` $target $patterns attr-dict `:` type($target)",
        verify: verify_patterns,
    }
    /// Converts the ops inside each payload op, with the patterns that its block names.
    ApplyConversion "transform.apply_conversion_patterns" {
        properties: [
            legal_ops: Strings[?], illegal_ops: Strings[?], legal_dialects: Strings[?], illegal_dialects: Strings[?],
            partial_conversion: UnitAttr[?], preserve_handles: UnitAttr[?],
        ],
        regions: [patterns: AtMostOne, type_converter: AtMostOne[*]],
        traits: [GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK],
        format: "`to` $target $patterns (`with` `type_converter` $type_converter^)? attr-dict `:` type($target)",
        effects_of: effects::consumes_unless_kept,
        verify: verify_conversion,
    }
    /// Runs the verifier on each payload op.
    Verify "transform.verify" { format: syntax::ON_TARGET, effects_of: effects::reads }
    /// Moves allocations out of loops.
    HoistBuffers "transform.bufferization.buffer_loop_hoisting" { format: syntax::ON_TARGET }
    /// Computes into a destination where an empty tensor was used.
    EliminateEmpty "transform.bufferization.eliminate_empty_tensors" { format: syntax::ON_TARGET }
    /// Moves pairs of an extraction and an insertion out of each payload loop.
    HoistSubsets "transform.loop.hoist_loop_invariant_subsets" { format: syntax::ON_TARGET }
    /// Erases allocations that are only written to.
    EraseDeadAllocs "transform.memref.erase_dead_alloc_and_stores" { format: syntax::FUNCTIONAL }
    /// Replaces each payload `scf.if` by one of its branches.
    TakeBranch "transform.scf.take_assumed_branch" {
        properties: [take_else_branch: UnitAttr[?]],
        format: "$target (`take_else_branch` $take_else_branch^)? attr-dict `:` functional-type(operands, results)",
    }

    each { operands: [target: HANDLE], format: syntax::FUNCTIONAL, effects_of: effects::consumes_all, }

    /// Replaces the tensors inside each payload op by buffers.
    Bufferize "transform.bufferization.one_shot_bufferize" {
        results: [transformed: HANDLE],
        properties: [
            function_boundary_type_conversion: BoundaryLayout[?],
            allow_return_allocs_from_loops: BoolAttr = false,
            allow_unknown_ops: BoolAttr = false,
            bufferize_function_boundaries: BoolAttr = false,
            dump_alias_sets: BoolAttr = false,
            test_analysis_only: BoolAttr = false,
            print_conflicts: BoolAttr = false,
            check_parallel_regions: BoolAttr = true,
            memcpy_op: StringAttr = Name::new("memref.copy"),
        ],
        format: "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target attr-dict `:` \
                 functional-type(operands, results)",
        verify: verify_bufferize,
    }
    /// Reorders the arguments and results of a function.
    ReplaceSignature "transform.func.replace_func_signature" {
        results: [transformed_module: HANDLE, transformed_function: HANDLE],
        properties: [
            function_name: SymbolRef, args_interchange: I32Array, results_interchange: I32Array,
            adjust_func_calls: UnitAttr[?],
        ],
        format: "$function_name `args_interchange` `=` $args_interchange `results_interchange` `=` \
                 $results_interchange `at` $target attr-dict `:` functional-type(operands, results)",
        result_names: name_results_as_declared,
    }
    /// Merges the arguments of a function that its call passes the same value for.
    DeduplicateArguments "transform.func.deduplicate_func_args" {
        results: [transformed_module: HANDLE, transformed_function: HANDLE],
        properties: [function_name: SymbolRef],
        format: "$function_name `at` $target attr-dict `:` functional-type(operands, results)",
        result_names: name_results_as_declared,
    }
    /// Turns a perfect nest of loops into one loop.
    Coalesce "transform.loop.coalesce" { results: [transformed: HANDLE] }
    /// Turns an `scf.forall` into nested `scf.for` loops.
    ForallToFor "transform.loop.forall_to_for" { results: [loops: HANDLE[*]] }
    /// Turns an `scf.forall` into an `scf.parallel`.
    ForallToParallel "transform.loop.forall_to_parallel" { results: [loops: HANDLE[*]] }
    /// Turns an `scf.parallel` into nested `scf.for` loops.
    ParallelToFor "transform.loop.parallel_for_to_nested_fors" { results: [loops: HANDLE[*]] }
    /// Moves each payload loop into a function of its own.
    Outline "transform.loop.outline" {
        results: [function: HANDLE, call: HANDLE],
        properties: [func_name: StringAttr],
        result_names: name_results_as_declared,
    }
    /// Replaces each payload loop that runs once by its body.
    Promote "transform.loop.promote_if_one_iteration" { format: syntax::ON_TARGET }
    /// Repeats the body of each payload loop.
    Unroll "transform.loop.unroll" { properties: [factor: Positive], format: syntax::ON_TARGET }
    /// Unrolls each payload loop, and fuses the copies of the loops inside it.
    UnrollAndJam "transform.loop.unroll_and_jam" { properties: [factor: Positive], format: syntax::ON_TARGET }
    /// Gives each payload op sizes that do not depend on the loops around it.
    LoopIndependent "transform.tensor.make_loop_independent" {
        results: [transformed: HANDLE], properties: [num_loops: I64Attr],
    }
    /// Gives each payload allocation sizes that do not depend on the loops around it.
    LoopIndependentBuffer "transform.memref.make_loop_independent" {
        results: [transformed: HANDLE], properties: [num_loops: I64Attr],
    }
    /// Simplifies affine minima and maxima, by the bounds that their operands are known to have.
    SimplifyMinMax "transform.affine.simplify_min_max_affine_ops" { format: syntax::ON_TARGET }
    /// Spreads the outermost `scf.forall` over the blocks of a GPU.
    MapToBlocks "transform.gpu.map_forall_to_blocks" {
        results: [launch: HANDLE],
        properties: [grid_dims: I64Array[?] = &[], generate_gpu_launch: UnitAttr[?]],
        format: "$target (`generate_gpu_launch` $generate_gpu_launch^)? (`grid_dims` `=` $grid_dims^)? attr-dict `:` \
                 functional-type(operands, results)",
        verify: verify_grid,
    }
    /// Spreads each `scf.forall` in a kernel over the threads of a block.
    MapToThreads "transform.gpu.map_nested_forall_to_threads" {
        results: [launch: HANDLE],
        properties: [block_dims: I64Array = &[], sync_after_distribute: BoolAttr = true, warp_size: I64Attr = 32],
        format: "$target `block_dims` `=` $block_dims (`sync_after_distribute` `=` $sync_after_distribute^)? \
                 (`warp_size` `=` $warp_size^)? attr-dict `:` functional-type(operands, results)",
    }

    each { format: syntax::FUNCTIONAL, effects_of: effects::consumes_all, }

    /// Turns each payload `tensor.empty` into an allocation.
    EmptyToAlloc "transform.bufferization.empty_tensor_to_alloc_tensor" {
        operands: [target: EMPTY], results: [transformed: ALLOC_TENSOR],
    }
    /// Fuses one loop into another that has the same bounds.
    FuseSibling "transform.loop.fuse_sibling" {
        operands: [target: HANDLE, source: HANDLE],
        results: [fused: HANDLE],
        format: "$target `into` $source attr-dict `:` functional-type(operands, results)",
    }
    /// Splits the first or the last iteration off each payload loop.
    Peel "transform.loop.peel" {
        operands: [target: FOR],
        results: [peeled_loop: HANDLE, remainder_loop: HANDLE],
        properties: [peel_front: BoolAttr = false, fail_if_already_divisible: BoolAttr = false],
        result_names: name_results_as_declared,
    }
    /// Overlaps the iterations of each payload loop.
    Pipeline "transform.loop.pipeline" {
        operands: [target: FOR],
        results: [transformed: HANDLE],
        properties: [iteration_interval: I64Attr = 1, read_latency: I64Attr = 10],
    }
    /// Turns each payload stack allocation into a global.
    AllocaToGlobal "transform.memref.alloca_to_global" {
        operands: [target: ALLOCA],
        results: [get_global as "getGlobal": HANDLE, global: HANDLE],
        result_names: name_results_as_declared,
    }
    /// Gives successive iterations of a loop their own copies of a buffer.
    Multibuffer "transform.memref.multibuffer" {
        operands: [target: ALLOC],
        results: [transformed: HANDLE],
        properties: [factor: Positive, skip_analysis: UnitAttr[?]],
    }
}

fn verify_patterns(op: ApplyPatterns<'_>) -> Verified {
    children(op.op, op.patterns(), is_patterns, "children ops to implement PatternDescriptorOpInterface")
}

fn verify_conversion(op: ApplyConversion<'_>) -> Verified {
    ensure!(op, op.regions().len() <= 2, "expected 1 or 2 regions");
    let wanted = "pattern children ops to implement ConversionPatternDescriptorOpInterface";
    children(op.op, op.patterns(), is_conversion_patterns, wanted)?;
    let Some(&converter) = op.type_converter().first() else { return Ok(()) };
    ensure!(op, converter.ops().count() == 1, "expected exactly one op in default type converter region");
    let wanted = "default converter child op to implement TypeConverterBuilderOpInterface";
    children(op.op, converter, is_type_converter, wanted)
}

fn verify_call(op: CastAndCall<'_>) -> Verified {
    children(op.op, op.conversions(), is_type_converter, "children ops to implement TypeConverterBuilderOpInterface")?;
    let has_handle = op.function().is_some();
    let has_name = op.function_name().is_some();
    ensure!(op, has_handle || has_name, "expected a function handle or name to call");
    ensure!(op, !has_handle || !has_name, "function handle and name are mutually exclusive");
    Ok(())
}

fn verify_bufferize(op: Bufferize<'_>) -> Verified {
    ensure!(op, matches!(op.memcpy_op().as_str(), "memref.copy" | "linalg.copy"), "unsupported memcpy op");
    for (name, is_on) in [("print_conflicts", op.print_conflicts()), ("dump_alias_sets", op.dump_alias_sets())] {
        ensure!(op, !is_on || op.test_analysis_only(), "'{name}' requires 'test_analysis_only'");
    }
    Ok(())
}

fn verify_grid(op: MapToBlocks<'_>) -> Verified {
    ensure!(op, matches!(op.grid_dims().len(), 0 | 3), "transform requires empty or size-3 grid_dims");
    Ok(())
}

fn verify_bounds(op: SimplifyBounded<'_>) -> Verified {
    for (side, found) in [("lower", op.lower_bounds().len()), ("upper", op.upper_bounds().len())] {
        let wanted = op.bounded().len();
        ensure!(op, found == wanted, "incorrect number of {side} bounds, expected {wanted} but found {found}");
    }
    Ok(())
}
