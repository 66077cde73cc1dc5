//! `convert-affine-for-to-gpu`: the outer loops of each nest become the blocks of a launch, and the next its threads.

use passlab_core::arith::{AddI, CeilDivSI, MulI, SubI, binary, index_constant};
use passlab_ir::{Departure, Diagnostic, Op, OpId, Position, Rewriter, RuleKind, ValueId};
use passlab_loops::affine::{Extreme, For};
use passlab_loops::passes::affine::analysis::{aliases_for, carried_dependence, survey_calls};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};
use passlab_structured::passes::lower_affine::arithmetic::{check_divisors, expand_extreme};

use crate::gpu::build_launch;

pass! {
    /// Turns each `affine.for` nest at the top of a function into a `gpu.launch`, if its iterations are independent.
    pub struct ConvertAffineForToGPUPass: "convert-affine-for-to-gpu" {
        /// How many loops go to blocks.
        gpu_block_dims: u32 = 1,
        /// How many loops inside those go to threads.
        gpu_thread_dims: u32 = 1,
    }
    anchor: Anchor::Function,
    counters: [("num-launches", "Nests that became a launch")],
}

const RULE: &str = "launch the nest";

static DEPENDENT: Departure = Departure {
    name: "gpu-dependent-loop",
    reference: "mlir-opt spreads a loop over a GPU although an iteration may depend on another",
};

impl Pass for ConvertAffineForToGPUPass {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let aliases = aliases_for(cx);
        let mut nests = Vec::new();
        for outermost in cx.op().region(0).ops().filter_map(Op::cast::<For>) {
            let nest = self.nest_from(outermost).map_err(|error| cx.fail(error))?;
            let is_dependent = nest.iter().any(|&each| carried_dependence(each, &aliases).is_some());
            nests.push((nest.iter().map(|each| each.id()).collect::<Vec<_>>(), is_dependent));
        }
        let mut launches = 0;
        for (nest, is_dependent) in nests.into_iter().filter(|(nest, _)| !nest.is_empty()) {
            let body = cx.body_mut();
            body.begin_rule(RuleKind::Pattern, RULE, nest[0]);
            if is_dependent {
                body.op(nest[0]).decline_by::<()>(&DEPENDENT);
                body.decline_rule();
            } else {
                self.launch(Rewriter::new(body).at(nest[0]), &nest);
                launches += 1;
            }
        }
        cx.count("num-launches", launches);
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        match self.gpu_block_dims.max(self.gpu_thread_dims) {
            0..=3 => Ok(()),
            _ => Err("cannot map to more than 3 block dimensions, or 3 thread dimensions".into()),
        }
    }
}

impl ConvertAffineForToGPUPass {
    /// The loops to map, outermost first.
    fn nest_from<'a>(&self, outermost: For<'a>) -> Result<Vec<For<'a>>, Diagnostic> {
        let mut nest: Vec<For<'a>> = Vec::new();
        for _ in 0..self.gpu_block_dims + self.gpu_thread_dims {
            let next = match nest.last() {
                None => outermost,
                Some(outer) => match outer.op.region(0).ops().take(3).collect::<Vec<_>>()[..] {
                    [only, _] => only.cast().ok_or_else(|| only.plain_error("expected a nested loop"))?,
                    _ => return Err(outer.plain_error("expected perfectly nested loops in the body")),
                },
            };
            if !next.inits().is_empty() {
                return Err(next.plain_error("affine loop with iter_args cannot be converted to GPU kernel"));
            }
            if next.operands().any(|bound| bound.is_defined_inside(outermost.op)) {
                return Err(next.plain_error("loops with bounds depending on other mapped loops are not supported"));
            }
            check_divisors([&next.lower_bound(), &next.upper_bound()]).map_err(|why| next.plain_error(why))?;
            nest.push(next);
        }
        Ok(nest)
    }

    fn launch(&self, rewriter: &mut Rewriter<'_>, nest: &[OpId]) {
        let blocks = self.gpu_block_dims as usize;
        let mut sizes = [None; 6];
        // For each loop, its axis, its lower bound, and its step unless that is one.
        let mut ranges: Vec<(usize, ValueId, Option<ValueId>)> = Vec::new();
        for (depth, &op) in nest.iter().enumerate() {
            let view = rewriter.view::<For>(op);
            let (lower, upper, step) = (view.lower_bound(), view.upper_bound(), view.step());
            let lower = expand_extreme(rewriter.locate_at(op), &lower, Extreme::Max);
            let upper = expand_extreme(rewriter, &upper, Extreme::Min);
            let length = binary(rewriter, &SubI, upper, lower);
            let step = Some(index_constant(rewriter, step)).filter(|_| step != 1);
            let axis = if depth < blocks { depth } else { 3 + depth - blocks };
            sizes[axis] = Some(step.map_or(length, |step| binary(rewriter, &CeilDivSI, length, step)));
            ranges.push((axis, lower, step));
        }
        rewriter.locate_at(nest[0]);
        let mut one = None;
        let sizes = sizes.map(|size| size.unwrap_or_else(|| *one.get_or_insert_with(|| index_constant(rewriter, 1))));
        let (_, entry) = build_launch(rewriter, sizes);
        let end = Position::Before(rewriter.block(entry).op_ids()[0]);
        rewriter.go_to(end);
        let body_of =
            |rewriter: &Rewriter<'_>, op| rewriter.op(op).region(0).entry().expect("a loop has its body").id();
        for (&op, (axis, lower, step)) in nest.iter().zip(ranges) {
            let id = rewriter.block(entry).argument(axis).id();
            let distance = step.map_or(id, |step| binary(rewriter, &MulI, step, id));
            let variable = binary(rewriter, &AddI, lower, distance);
            rewriter.replace_all_uses(rewriter.block(body_of(rewriter, op)).argument(0).id(), variable);
        }
        let innermost = body_of(rewriter, nest[nest.len() - 1]);
        for op in rewriter.block(innermost).ops_before_terminator().map(Op::id).collect::<Vec<_>>() {
            rewriter.move_op(op, end);
        }
        rewriter.erase_op(nest[0]);
    }
}
