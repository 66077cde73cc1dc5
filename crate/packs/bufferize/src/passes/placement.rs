//! The passes that move allocations.

use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use crate::placement::hoisting::{Goal, hoist};
use crate::placement::out_parameters::OutParameters;
use crate::placement::results::drop_equivalent;
use crate::placement::stack::{Limits, free_early, promote};

pass! {
    /// Moves each allocation to the nearest block that dominates all uses of its buffer.
    pub struct BufferHoistingPass: "buffer-hoisting" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for BufferHoistingPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        hoist(cx.body_mut(), Goal::CommonDominator);
        Ok(())
    }
}

pass! {
    /// Moves allocations out of the loops that their buffers do not leave.
    pub struct BufferLoopHoistingPass: "buffer-loop-hoisting" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for BufferLoopHoistingPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        hoist(cx.body_mut(), Goal::OutsideLoops);
        Ok(())
    }
}

pass! {
    /// Puts small buffers that are not freed or returned on the stack.
    pub struct PromoteBuffersToStackPass: "promote-buffers-to-stack" {
        /// The largest buffer to move.
        max_alloc_size_in_bytes: u32 = 1024,
        /// The highest rank of a buffer to move whose dynamic sizes all come from memref.rank.
        max_rank_of_allocated_memref: u32 = 1,
    }
    anchor: Anchor::op("func.func"),
}

impl Pass for PromoteBuffersToStackPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        promote(
            cx.body_mut(),
            &Limits { bytes: self.max_alloc_size_in_bytes, rank: self.max_rank_of_allocated_memref },
        );
        Ok(())
    }
}

pass! {
    /// Frees each buffer right after its last use.
    pub struct OptimizeAllocationLivenessPass: "optimize-allocation-liveness" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for OptimizeAllocationLivenessPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        free_early(cx.body_mut());
        Ok(())
    }
}

pass! {
    /// Drops the results of private functions that are always one of their arguments.
    pub struct DropEquivalentBufferResultsPass: "drop-equivalent-buffer-results" {}
    anchor: Anchor::op("builtin.module"),
}

impl Pass for DropEquivalentBufferResultsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        drop_equivalent(cx.body_mut()).map_err(|error| cx.fail(error))
    }
}

pass! {
    /// Turns the buffers that functions return into arguments, which their callers allocate.
    pub struct BufferResultsToOutParamsPass: "buffer-results-to-out-params" {
        /// Marks each new argument with the attribute bufferize.result.
        add_result_attr: bool = false,
        /// Uses the new argument in place of a returned allocation with dynamic sizes.
        hoist_dynamic_allocs: bool = false,
        /// Uses the new argument in place of a returned allocation of static shape.
        hoist_static_allocs: bool = false,
        /// Also changes public functions.
        modify_public_functions: bool = false,
    }
    anchor: Anchor::op("builtin.module"),
}

impl Pass for BufferResultsToOutParamsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let change = OutParameters {
            is_marked: self.add_result_attr,
            hoists_static: self.hoist_static_allocs,
            hoists_dynamic: self.hoist_dynamic_allocs,
            changes_public: self.modify_public_functions,
        };
        change.apply(cx.body_mut()).map_err(|error| cx.fail(error))
    }
}
