//! `gpu-launch-sink-index-computations`: cheap values are computed again in a launch, rather than passed to its kernel.

use passlab_core::arith::{CmpI, Select};
use passlab_core::bodies::for_each_body;
use passlab_core::memref::Dim;
use passlab_ir::{Mapping, Op, OpId, Position, Rewriter, RuleKind, Traits, Value, ValueId};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::captured_values;
use crate::gpu::Launch;

pass! {
    /// Copies constants, sizes, comparisons and choices into each `gpu.launch` that uses them.
    pub struct GpuLaunchSinkIndexComputationsPass: "gpu-launch-sink-index-computations" {}
    counters: [("num-sunk", "Ops that were copied into a launch")],
}

impl Pass for GpuLaunchSinkIndexComputationsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [sunk, _] = for_each_body(cx, &|body| {
            let launches: Vec<_> = body.root().walk_post_order().filter(|op| op.is(&Launch)).map(Op::id).collect();
            let mut sunk = 0;
            for launch in launches {
                body.begin_rule(RuleKind::Step, "sink into the launch", launch);
                sunk += sink(&mut Rewriter::new(body), launch);
            }
            [sunk, 0]
        });
        cx.count("num-sunk", sunk);
        Ok(())
    }
}

fn is_cheap(op: Op<'_>) -> bool {
    op.has(Traits::CONSTANT_LIKE) || op.is(&Dim) || op.is(&Select) || op.is(&CmpI)
}

/// The cheap ops behind the captured values that need no value but those and each other's, operands first.
fn ops_to_sink<'a>(captured: &[Value<'a>]) -> Vec<OpId> {
    let is_captured: FxHashSet<ValueId> = captured.iter().map(|value| value.id()).collect();
    // An op counts as staying while its operands are being looked at.
    let mut sinks = FxHashMap::<OpId, bool>::default();
    let mut order = Vec::new();
    // Each op with the number of its operands that are at hand.
    let mut stack: Vec<(Op<'a>, usize)> = Vec::new();
    for root in captured.iter().filter_map(|value| value.defining_op()) {
        if is_cheap(root) && !sinks.contains_key(&root.id()) {
            sinks.insert(root.id(), false);
            stack.push((root, 0));
        }
        while let Some((op, ready)) = stack.pop() {
            let Some(operand) = op.operands().get(ready) else {
                sinks.insert(op.id(), true);
                order.push(op.id());
                continue;
            };
            let maker = operand.defining_op().filter(|&maker| is_cheap(maker));
            match maker.map(|maker| (maker, sinks.get(&maker.id()).copied())) {
                Some((maker, None)) => {
                    sinks.insert(maker.id(), false);
                    stack.extend([(op, ready), (maker, 0)]);
                }
                Some((_, Some(true))) => stack.push((op, ready + 1)),
                _ if is_captured.contains(&operand.id()) => stack.push((op, ready + 1)),
                _ => {}
            }
        }
    }
    order
}

fn sink(rewriter: &mut Rewriter<'_>, launch: OpId) -> usize {
    let region = rewriter.op(launch).region(0);
    let Some(first) = region.ops().next().map(Op::id) else { return 0 };
    let ops = ops_to_sink(&captured_values(rewriter.op(launch)));
    let mut mapping = Mapping::default();
    rewriter.go_to(Position::Before(first));
    for &op in &ops {
        rewriter.clone_op(op, &mut mapping);
    }
    let inside: Vec<_> = rewriter.op(launch).region(0).walk().map(Op::id).collect();
    for user in inside {
        for (index, operand) in rewriter.op(user).operands().ids().into_iter().enumerate() {
            if let Some(&copy) = mapping.values.get(&operand) {
                rewriter.set_operand(user, index, copy);
            }
        }
    }
    ops.len()
}
