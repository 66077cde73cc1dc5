//! `inline`: replaces calls by their callees' bodies, callees first, and simplifies as it goes.

mod functions;
mod splice;

use std::collections::VecDeque;
use std::sync::Arc;

use functions::Functions;
use passlab_ir::interfaces::Call;
use passlab_ir::{Body, Departure, Op, OpId, Region, RuleKind, Traits};
use passlab_pass::{CallGraph, Pass, PassContext, PassFailure, PassResult, Pipeline, pass};
use rustc_hash::FxHashSet;

pass! {
    /// Replaces calls by the bodies of the functions that they call.
    pub struct InlinerPass: "inline" {
        /// What simplifies each function before and after inlining, unless `op-pipelines` has a pipeline for it.
        default_pipeline: String = "canonicalize",
        /// Inline only a callee whose size is at most this percentage of the caller's.
        inlining_threshold: u32 = u32::MAX,
        /// The most rounds of simplifying and inlining for functions that call each other.
        max_iterations: u32 = 4,
        /// A pipeline for each kind of function, such as `func.func(cse)`.
        op_pipelines: Vec<Pipeline>,
    }
    name: "Inliner",
    counters: [("num-inlined", "Calls inlined"), ("num-erased", "Functions erased")],
}

/// Functions that each call the next twice double at every level, so growth has a limit.
const MOST_INLINED_OPS: usize = 2_000_000;

/// Callees go first, so along a chain of calls the innermost is copied and simplified again at each level. Once this many
/// ops have been copied, and a few times the module's, a function with one use waits until it is part of its caller.
const PATIENCE: usize = 10_000;

static CYCLE: Departure = Departure {
    name: "inline-cycle",
    reference: "mlir-opt copies a cycle of calls into the caller again in every round, which only makes it grow",
};

impl Pass for InlinerPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let graph = cx.analysis::<CallGraph>();
        if !cx.op().has(Traits::SYMBOL_TABLE) {
            let message = " was scheduled to run under the inliner, but does not define a symbol table";
            return Err(cx.fail(cx.op().error(message)));
        }
        let mut default_pipeline = Pipeline::any();
        default_pipeline.add(&self.default_pipeline, cx.registry()).map_err(|error| {
            cx.fail(cx.op().plain_error(format_args!("in the inliner's default pipeline: {error}")))
        })?;
        let functions = Functions::new(cx.op(), &graph, cx.ancestors().next().is_none());
        let patience = (self.inlining_threshold == u32::MAX).then(|| PATIENCE + 4 * size(cx.op()));
        let mut inliner =
            Inliner { options: self, cx, graph: &graph, functions, default_pipeline, inlined_ops: 0, patience };
        let mut postponed = Vec::new();
        for group in graph.components() {
            match group[..] {
                [function] if inliner.can_postpone(function) => postponed.push(function),
                _ => inliner.inline_into(group)?,
            }
        }
        // Those that their callers could not take, from the outside in.
        postponed.into_iter().rev().try_for_each(|function| inliner.inline_into(vec![function]))?;
        let erased = inliner.functions.erase_dead(inliner.cx.body_mut());
        cx.count("num-erased", erased);
        Ok(())
    }
}

struct Inliner<'a, 'c> {
    options: &'a InlinerPass,
    cx: &'a mut PassContext<'c>,
    graph: &'a CallGraph,
    functions: Functions,
    default_pipeline: Pipeline,
    inlined_ops: usize,
    /// How many ops may be copied before functions are postponed. With a threshold, the sizes of callees matter.
    patience: Option<usize>,
}

struct CallSite {
    call: OpId,
    caller: usize,
    callee: usize,
    /// The entry of the history for the inlining that brought this call here.
    origin: Option<usize>,
}

impl Inliner<'_, '_> {
    fn body(&self, function: usize) -> &Arc<Body> {
        self.functions.body(self.cx.op().body(), function)
    }

    fn can_postpone(&self, function: usize) -> bool {
        self.patience.is_some_and(|most| self.inlined_ops > most) && self.functions.is_used_once(function)
    }

    /// Simplifies functions that call each other, and inlines what they call, in turns.
    fn inline_into(&mut self, mut group: Vec<usize>) -> PassResult {
        let mut recursive = FxHashSet::default();
        for _ in 0..self.options.max_iterations.max(1) {
            group.retain(|&function| self.functions.is_defined(function));
            group.iter().try_for_each(|&function| self.simplify(function))?;
            if !self.inline_calls(&group, &mut recursive)? {
                break;
            }
        }
        Ok(())
    }

    fn simplify(&mut self, function: usize) -> PassResult {
        let name = self.body(function).root().name();
        let own = self.options.op_pipelines.iter().find(|pipeline| pipeline.anchor() == name);
        let default = self.default_pipeline.clone().with_anchor(name);
        if let Some(pipeline) = own.or(Some(&default).filter(|pipeline| !pipeline.is_empty())) {
            self.cx.run_pipeline_at(pipeline, self.functions.path(function))?;
            self.functions.recount(function, self.body(function).clone().root());
        }
        Ok(())
    }

    /// Tells whether any call was inlined. `recursive` gathers each caller and callee for which inlining led back to
    /// that callee, so that no later round unrolls the cycle again.
    fn inline_calls(
        &mut self,
        group: &[usize],
        recursive: &mut FxHashSet<(usize, usize)>,
    ) -> Result<bool, PassFailure> {
        let mut sites = VecDeque::new();
        for &caller in group {
            if !self.functions.retire_if_unused(caller) {
                let blocks = self.body(caller).root().region(0).blocks().map(|block| block.op_ids());
                sites.extend(self.call_sites(caller, blocks.collect(), None));
            }
        }
        sites.retain(|site| {
            let was_unrolled = recursive.contains(&(site.caller, site.callee));
            if was_unrolled && self.should_inline(site) {
                self.body(site.caller).op(site.call).depart_by_keeping(&CYCLE);
            }
            !was_unrolled
        });
        let mut history = Vec::<(usize, Option<usize>)>::new();
        let mut inlined = FxHashSet::default();
        while let Some(site) = sites.pop_front() {
            let mut origins = std::iter::successors(site.origin, |&entry| history[entry].1);
            if inlined.contains(&site.callee) && origins.any(|entry| history[entry].0 == site.callee) {
                recursive.insert((site.caller, site.callee));
            } else if self.functions.is_defined(site.caller) && self.should_inline(&site) {
                let blocks = self.inline(&site)?;
                sites.extend(self.call_sites(site.caller, blocks, Some(history.len())));
                history.push((site.callee, site.origin));
                inlined.insert(site.callee);
            }
        }
        self.cx.count("num-inlined", history.len());
        Ok(!history.is_empty())
    }

    /// The direct calls among these blocks' ops and inside them, last block first.
    fn call_sites(&self, caller: usize, mut blocks: Vec<Vec<OpId>>, origin: Option<usize>) -> Vec<CallSite> {
        let body = self.body(caller);
        let mut sites = Vec::new();
        while let Some(ops) = blocks.pop() {
            for op in ops.into_iter().map(|op| body.op(op)).filter(|op| !op.is_erased() && !op.is_stub()) {
                if op.interface::<Call>().is_none() {
                    blocks.extend(op.regions().flat_map(Region::blocks).map(|block| block.op_ids()));
                } else if let Some(callee) = self.functions.callee(caller, op) {
                    sites.push(CallSite { call: op.id(), caller, callee, origin });
                }
            }
        }
        sites
    }

    fn should_inline(&self, site: &CallSite) -> bool {
        let call = self.body(site.caller).op(site.call);
        let callee = self.body(site.callee).root();
        let calls_back =
            self.graph.nodes()[site.callee].callees.iter().any(|&next| next == site.callee || next == site.caller);
        let is_small_enough = match self.options.inlining_threshold {
            0 => false,
            u32::MAX => true,
            percentage => size(callee) * 100 / size(call.body().root()).max(1) <= percentage as usize,
        };
        site.caller != site.callee
            && !calls_back
            && is_small_enough
            && splice::can_inline(call, callee)
            && !splice::would_grow_stack(call, callee)
    }

    /// Gives the ops of each block that the call became.
    fn inline(&mut self, site: &CallSite) -> Result<Vec<Vec<OpId>>, PassFailure> {
        let callee = self.body(site.callee).clone();
        self.inlined_ops += size(callee.root());
        if self.inlined_ops > MOST_INLINED_OPS {
            let message = format_args!("inlining would copy more than {MOST_INLINED_OPS} ops; set inlining-threshold");
            return Err(self.cx.fail(self.body(site.caller).op(site.call).plain_error(message)));
        }
        self.functions.note_inlining(site.caller, site.callee);
        let caller = self.functions.body_mut(self.cx.body_mut(), site.caller);
        caller.begin_rule(RuleKind::Step, "inline call", site.call);
        Ok(splice::inline_call(caller, site.call, &callee))
    }
}

fn size(function: Op<'_>) -> usize {
    function.count_ops() - 1
}
