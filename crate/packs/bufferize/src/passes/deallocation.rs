//! The passes of `buffer-deallocation-pipeline`, and `convert-bufferization-to-memref`.

use passlab_core::func::Func;
use passlab_ir::interfaces::Function;
use passlab_ir::{Body, Name, Op, Region, Traits};
use passlab_pass::{Pass, PassContext, PassResult, Registry, pass};
use rustc_hash::FxHashSet;

use crate::bodies::stubs_in;
use crate::bufferizable::Outcome;
use crate::dealloc::lower::lower;
use crate::dealloc::ownership::{deallocate, is_private_definition};
use crate::dealloc::simplify::simplify;

pass! {
    /// Ends each block with a bufferization.dealloc of the buffers that it owns.
    pub struct OwnershipBasedBufferDeallocationPass: "ownership-based-buffer-deallocation" {
        /// Lets a private function return a flag of ownership with each buffer, where it would return a copy.
        private_function_dynamic_ownership: bool = false,
    }
}

impl OwnershipBasedBufferDeallocationPass {
    fn functions_with_flags(&self, table: Op<'_>) -> FxHashSet<Name> {
        let members = table.regions().flat_map(Region::ops).filter(|_| self.private_function_dynamic_ownership);
        members.filter(|&op| is_private_definition(op)).filter_map(Op::symbol_name).collect()
    }

    fn run_deep(&self, body: &mut Body, with_flags: &FxHashSet<Name>) -> Outcome {
        let own = body.root().has(Traits::SYMBOL_TABLE).then(|| self.functions_with_flags(body.root()));
        for stub in stubs_in(body) {
            self.run_deep(body.enter(stub).0, own.as_ref().unwrap_or(with_flags))?;
        }
        if body.root().is(&Func) { deallocate(body, with_flags) } else { Ok(()) }
    }
}

impl Pass for OwnershipBasedBufferDeallocationPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        if self.private_function_dynamic_ownership && !cx.op().has(Traits::SYMBOL_TABLE) {
            let message = "'private-function-dynamic-ownership' changes functions and their calls, so the pass must run \
                           on a module";
            return Err(cx.fail(cx.op().plain_error(message)));
        }
        self.run_deep(cx.body_mut(), &FxHashSet::default()).map_err(|error| cx.fail(error))
    }
}

pass! {
    /// Splits and shortens each bufferization.dealloc where it is known which of its buffers are the same.
    pub struct BufferDeallocationSimplificationPass: "buffer-deallocation-simplification" {}
}

impl Pass for BufferDeallocationSimplificationPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        simplify(cx.body_mut());
        Ok(())
    }
}

fn run_lowering(cx: &mut PassContext, is_whole_dialect: bool) -> PassResult {
    if !cx.op().has(Traits::SYMBOL_TABLE) && cx.op().interface::<Function>().is_none() {
        return Err(cx.fail(cx.op().plain_error("root operation must be a builtin.module or a function")));
    }
    lower(cx.body_mut(), is_whole_dialect).map_err(|error| cx.fail(error))
}

pass! {
    /// Lowers bufferization.dealloc to memref.dealloc, with checks at run time of which buffers are the same.
    pub struct LowerDeallocationsPass: "bufferization-lower-deallocations" {}
}

impl Pass for LowerDeallocationsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        run_lowering(cx, false)
    }
}

pass! {
    /// Lowers bufferization.clone and bufferization.dealloc to ops of memref.
    pub struct ConvertBufferizationToMemRefPass: "convert-bufferization-to-memref" {}
}

impl Pass for ConvertBufferizationToMemRefPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        run_lowering(cx, true)
    }
}

/// Adds `buffer-deallocation-pipeline`. It starts with `expand-realloc`, which a later pack registers.
pub fn register_pipeline(registry: &mut Registry) {
    const NAME: &str = "buffer-deallocation-pipeline";
    const PASSES: &str = "expand-realloc{emit-deallocs=false},canonicalize,ownership-based-buffer-deallocation,\
                          canonicalize,buffer-deallocation-simplification,bufferization-lower-deallocations,cse,\
                          canonicalize";
    registry.register_pipeline(NAME, "Frees each buffer once, after its last use.", PASSES).expect("the passes exist");
    registry.forward_options(NAME, "ownership-based-buffer-deallocation");
}
