//! `gpu-map-parallel-loops`: the outermost `scf.parallel` goes to blocks, those directly in it to threads.

use passlab_core::scf::Parallel;
use passlab_ir::{AffineMap, Attr, Op, OpId, Rewriter, RuleKind};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use crate::gpu::{LOOP_MAPPING, LoopMapping, Processor};

pass! {
    /// Says of each dimension of nested `scf.parallel` loops which blocks or threads of a GPU run it.
    pub struct GpuMapParallelLoopsPass: "gpu-map-parallel-loops" {
        /// Which dimension of a loop gets the axis x: `outermost-first` or `innermost-first`.
        mapping_policy: String = "outermost-first",
    }
    anchor: Anchor::op("func.func"),
    counters: [("num-mapped", "Loops that got a mapping")],
}

/// The processors for a loop at each depth. Deeper loops, and further dimensions, are sequential.
const LEVELS: [[Processor; 3]; 2] = [
    [Processor::BlockX, Processor::BlockY, Processor::BlockZ],
    [Processor::ThreadX, Processor::ThreadY, Processor::ThreadZ],
];

impl Pass for GpuMapParallelLoopsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut pending: Vec<(OpId, usize)> = outermost_loops(cx.op()).into_iter().map(|op| (op, 0)).collect();
        let mut mapped = 0;
        while let Some((op, depth)) = pending.pop() {
            let parallel = cx.op().body().view::<Parallel>(op);
            if parallel.attr(LOOP_MAPPING).is_some() {
                continue;
            }
            let inner = parallel.loop_body().ops().filter(|inner| inner.is(&Parallel));
            pending.extend(inner.map(|inner| (inner.id(), depth + 1)));
            let mapping = self.mapping(parallel.steps().len(), depth);
            cx.body_mut().begin_rule(RuleKind::Step, "map the loop", op);
            Rewriter::new(cx.body_mut()).set_attr(op, LOOP_MAPPING, Some(mapping));
            mapped += 1;
        }
        cx.count("num-mapped", mapped);
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        match self.policy().as_str() {
            "outermost-first" | "innermost-first" => Ok(()),
            other => Err(format!("mapping-policy is '{other}', but may be outermost-first or innermost-first")),
        }
    }
}

/// The `scf.parallel` loops in a body that are in no other.
pub(super) fn outermost_loops(root: Op<'_>) -> Vec<OpId> {
    let mut loops = Vec::new();
    let mut walk = root.walk();
    while let Some(op) = walk.next() {
        if op.is(&Parallel) {
            loops.push(op.id());
            walk.skip_regions();
        }
    }
    loops
}

impl GpuMapParallelLoopsPass {
    fn policy(&self) -> String {
        self.mapping_policy.trim().to_ascii_lowercase()
    }

    fn mapping(&self, rank: usize, depth: usize) -> Attr {
        let mut processors = LEVELS.get(depth).map_or(Vec::new(), |level| level[..rank.min(3)].to_vec());
        if self.policy() == "innermost-first" {
            processors.reverse();
        }
        processors.resize(rank, Processor::Sequential);
        let identity = &AffineMap::identity(1);
        let each =
            processors.into_iter().map(|processor| LoopMapping { processor, map: identity, bound: identity }.attr());
        Attr::array(&each.collect::<Vec<_>>())
    }
}
