//! `scf-for-loop-range-folding`.

use passlab_core::arith::{AddI, MulI, SignedRange};
use passlab_core::bodies::for_each_body;
use passlab_core::scf::For;
use passlab_ir::{Departure, Mapping, Op, OpId, Rewriter, RuleKind, Value, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Moves a sum or a product that is the one use of a loop's counter into the loop's range.
    pub struct ScfForLoopRangeFolding: "scf-for-loop-range-folding" {}
    name: "SCFForLoopRangeFolding",
}

static FACTOR: Departure = Departure {
    name: "range-folding-factor",
    reference: "mlir-opt multiplies the range of the loop by a value that may be zero or negative",
};
static WRAPS: Departure = Departure {
    name: "range-folding-wraps",
    reference: "mlir-opt moves the op into the bounds of the loop, which changes its trips if the op wraps around",
};

impl Pass for ScfForLoopRangeFolding {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        for_each_body(cx, &|body| {
            let loops: Vec<_> = body.root().walk_post_order().filter(|op| op.is(&For)).map(Op::id).collect();
            for op in loops {
                loop {
                    body.begin_rule(RuleKind::Pattern, "fold into range", op);
                    if fold_one(Rewriter::new(body).at(op), op).is_none() {
                        break body.decline_rule();
                    }
                }
            }
            [0, 0]
        });
        Ok(())
    }
}

/// Whether the new range could wrap around. An index that nothing is known of is taken to be far from its limits.
fn may_wrap(op: For<'_>, other: Value<'_>, is_product: bool) -> bool {
    let Some(width) = other.ty().constant_width().filter(|&width| width <= 64) else { return true };
    let range = |value: Value<'_>| {
        let range = SignedRange::of(value, 64);
        let is_vague = value.ty().is_index() && range.least != range.greatest;
        let ends = [range.least, range.greatest];
        if is_vague { ends.map(|end| end.clamp(i32::MIN.into(), i32::MAX.into())) } else { ends }
    };
    let mut allowed = SignedRange::of_width(width);
    if op.is_unsigned() {
        allowed.least = 0;
    }
    // LLVM fails to compile flattened iterators over these arrays for WebAssembly.
    let wraps = |a, b| !allowed.contains(a) || !allowed.contains(if is_product { a * b } else { a + b });
    let mut bounds = op.operands().slice(..if is_product { 3 } else { 2 });
    bounds.any(|bound| range(bound).iter().any(|&a| range(other).iter().any(|&b| wraps(a, b))))
}

fn fold_one(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<For>(op);
    let counter = view.induction_variable();
    let used = counter.uses().next().filter(|_| counter.has_one_use())?;
    let is_product = used.op.is(&MulI);
    require!(is_product || used.op.is(&AddI), "the counter's user is no sum or product");
    let other = used.op.operand(1 - used.index);
    require!(!other.is_defined_inside(*view), "the other operand is defined in the loop");
    if is_product && SignedRange::of(other, 64).least <= 0 {
        return view.decline_by(&FACTOR);
    }
    if may_wrap(view, other, is_product) {
        return view.decline_by(&WRAPS);
    }
    let (user, counter) = (used.op.id(), counter.id());
    for at in 0..if is_product { 3 } else { 2 } {
        let mut mapping = Mapping::default();
        mapping.values.insert(counter, rewriter.op(op).operand(at).id());
        let bound = rewriter.clone_op(user, &mut mapping);
        rewriter.set_operand(op, at, rewriter.op(bound).result(0).id());
    }
    rewriter.replace_op(user, &[counter]);
    Some(())
}
