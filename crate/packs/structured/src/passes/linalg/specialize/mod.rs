//! `linalg-specialize-generic-ops`. A named op is chosen only if its own maps and body are those of the generic one.

mod decompose;
mod products;

use passlab_core::arith;
use passlab_core::math;
use passlab_ir::{AffineExpr, OpDef, OpId, Pattern, Rewriter, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::linalg::{self, CopyOp, Fill, Generic, NamedOp, Nest, Structured};

pass! {
    /// Replaces each `linalg.generic` that stands for a named op by that op.
    pub struct LinalgSpecializeGenericOpsPass: "linalg-specialize-generic-ops" {}
    counters: super::COUNTERS,
}

impl Pass for LinalgSpecializeGenericOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        super::rewrite(cx, [SPECIALIZE, DECOMPOSE_PROJECTED_PERMUTATION].concat())
    }
}

pub static SPECIALIZE: &[Pattern] =
    &[Pattern::new("LinalgSpecializationPattern", |rewriter, op| specialize(rewriter, op).map(drop))
        .rooted_at(&Generic)];
pub static DECOMPOSE_PROJECTED_PERMUTATION: &[Pattern] =
    &[Pattern::new("DecomposeProjectedPermutation", decompose::rearrange_inputs).rooted_at(&Generic)];

/// Replaces a `linalg.generic` by a named op, and gives that.
pub fn specialize(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<Structured>(id);
    require!(op.inits().len() == 1, "a named op has one init");
    let nest = Nest::of(op);
    let named = match nest.is_parallel() {
        true => rearrangement(op, &nest).or_else(|| arithmetic(op, &nest)),
        false => products::contraction(op, &nest).or_else(|| products::convolution(op, &nest)),
    };
    let new = named?.create(rewriter)?;
    rewriter.replace_op_with(id, new);
    Some(new)
}

/// A copy, a fill, a broadcast or a transposition.
fn rearrangement(op: Structured<'_>, nest: &Nest) -> Option<NamedOp> {
    let yielded = op.payload().only_op()?.operand(0);
    let init = &nest.inits[0];
    let input = match &nest.inputs[..] {
        [] if yielded.defining_op().is_some_and(|maker| maker.is(&arith::Constant)) && init.map.is_permutation() => {
            return Some(NamedOp::new(&Fill, &[yielded.id()], init.value));
        }
        [input] if yielded == op.element(0) => input,
        _ => return None,
    };
    if input.map.is_identity() && init.map.is_identity() {
        return Some(NamedOp::new(&CopyOp, &[input.value], init.value));
    }
    if !op.operand(0).ty().is_shaped() {
        return linalg::is_projected_permutation(&init.map).then(|| NamedOp::new(&Fill, &[input.value], init.value));
    }
    let loops: Vec<_> = input.map.results.iter().map(AffineExpr::as_dim).collect::<Option<_>>()?;
    require!(init.map.is_identity() && !op.operand(0).ty().is_vector(), "the result is not written in order");
    let all = 0..init.map.dims;
    if loops.len() < all.len() && loops.is_sorted_by(|a, b| a < b) {
        let added: Vec<_> = all.filter(|position| !loops.contains(position)).map(i64::from).collect();
        return Some(NamedOp::broadcast(input.value, init.value, &added));
    }
    require!(input.map.is_permutation(), "the input is both transposed and repeated");
    let sources = all.filter_map(|position| loops.iter().position(|&other| other == position));
    Some(NamedOp::transpose(input.value, init.value, &sources.map(|at| at as i64).collect::<Vec<_>>()))
}

static ARITHMETIC: [(&OpDef, &OpDef); 5] = [
    (&math::Exp, &linalg::Exp),
    (&arith::AddF, &linalg::Add),
    (&arith::SubF, &linalg::Sub),
    (&arith::MulF, &linalg::Mul),
    (&arith::DivF, &linalg::Div),
];

/// One scalar op on the elements of the inputs, in either order.
fn arithmetic(op: Structured<'_>, nest: &Nest) -> Option<NamedOp> {
    let is_plain = !nest.iterators.is_empty() && nest.operands().all(|operand| operand.map.is_identity());
    require!(is_plain, "a map is not the identity");
    let scalar = op.payload().first_op().filter(|first| first.next() == Some(op.terminator()))?;
    let &(_, def) = ARITHMETIC.iter().find(|(kind, _)| scalar.is(kind))?;
    require!(op.terminator().operand(0) == scalar.result(0), "the body yields another value");
    require!(scalar.operands().len() == nest.inputs.len(), "the op does not take each input");
    require!((0..nest.inputs.len()).all(|at| op.reads_element(at)), "the op does not take each input");
    require!(scalar.result(0).ty().is_float(), "the elements are not scalars");
    let inputs: Vec<_> = scalar.operands().map(|element| nest.inputs[element.index()].value).collect();
    Some(NamedOp::new(def, &inputs, nest.inits[0].value))
}
