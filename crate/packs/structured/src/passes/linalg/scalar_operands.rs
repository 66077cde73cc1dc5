//! `linalg-inline-scalar-operands`.

use passlab_core::arith;
use passlab_ir::{AffineExpr, Mapping, OpId, Pattern, Position, Rewriter, ValueIds, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::linalg::{Generic, Indexed, Nest, Structured};
use crate::tensor::Extract;

pass! {
    /// Lets the body of a `linalg.generic` read by itself each input of which it needs only one element.
    pub struct LinalgInlineScalarOperandsPass: "linalg-inline-scalar-operands" {}
    counters: super::COUNTERS,
}

impl Pass for LinalgInlineScalarOperandsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        super::rewrite(cx, INLINE_SCALAR_OPERANDS.to_vec())
    }
}

pub static INLINE_SCALAR_OPERANDS: &[Pattern] =
    &[Pattern::new("InlineScalarOperands", inline_scalars).rooted_at(&Generic)];

fn constant_subscripts(operand: &Indexed) -> Option<Vec<i64>> {
    operand.map.results.iter().map(AffineExpr::as_constant).collect()
}

fn inline_scalars(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Structured>(op);
    require!(view.is_on_tensors(), "the op is not on tensors");
    let mut nest = Nest::of(view);
    let scalars = nest.inputs.iter().enumerate().filter_map(|(at, it)| Some((at, it.value, constant_subscripts(it)?)));
    let scalars: Vec<_> = scalars.collect();
    require!(!scalars.is_empty(), "no input has constant subscripts");
    nest.inputs.retain(|input| constant_subscripts(input).is_none());
    let new = nest.create_with_body_of(rewriter, op, &mut Mapping::default());
    let block = rewriter.view::<Structured>(new).payload().id();
    let first = rewriter.block(block).first_op()?.id();
    rewriter.go_to(Position::Before(first));
    for (at, mut value, subscripts) in scalars.iter().cloned().rev() {
        if rewriter.value(value).ty().is_ranked_tensor() {
            let indices: ValueIds =
                subscripts.into_iter().map(|index| arith::index_constant(rewriter, index)).collect();
            value = Extract::builder(rewriter).tensor(value).indices(&indices).create_value();
        }
        rewriter.replace_all_uses(rewriter.block(block).argument(at).id(), value);
    }
    let is_inlined = |index| scalars.binary_search_by_key(&index, |scalar| scalar.0).is_ok();
    rewriter.modify(new, |body| body.erase_arguments(block, |argument| is_inlined(argument.index())));
    rewriter.replace_op_with(op, new);
    Some(())
}
