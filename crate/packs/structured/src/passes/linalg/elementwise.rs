//! `convert-elementwise-to-linalg`.

use passlab_ir::{AffineMap, Op, OpId, OpState, Pattern, Position, Rewriter, Traits, Type, ValueId, ValueIds};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::linalg::{Indexed, IteratorType, Nest, Yield};
use crate::passes::drivers::Lowering;
use crate::tensor;

pass! {
    /// Writes each elementwise op on ranked tensors as a `linalg.generic` of the same op on scalars.
    pub struct ConvertElementwiseToLinalgPass: "convert-elementwise-to-linalg" {}
    counters: super::COUNTERS,
}

impl Pass for ConvertElementwiseToLinalgPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        LOWERING.run(cx);
        Ok(())
    }
}

const NAME: &str = "ConvertAnyElementwiseMappableOpOnRankedTensors";
static LOWERING: Lowering = Lowering { name: NAME, applies_to, also_folds: |_| false, lower };
pub static ELEMENTWISE_TO_LINALG: &[Pattern] = &[Pattern::new(NAME, |rewriter, op| LOWERING.replace(rewriter, op))];

fn applies_to(op: Op<'_>) -> bool {
    op.has(Traits::ELEMENTWISE)
        && op.operands().any(|operand| operand.ty().is_ranked_tensor())
        && op.operands().all(|operand| operand.ty().is_ranked_tensor() || !operand.ty().is_shaped())
        && !op.results().is_empty()
        && op.results().all(|result| result.ty().is_ranked_tensor())
}

/// An operand of this type if there is one, or else an empty tensor of the operands' sizes.
fn destination(rewriter: &mut Rewriter<'_>, op: OpId, ty: Type) -> ValueId {
    let operands = rewriter.op(op).operands();
    if let Some(same) = operands.clone().find(|operand| operand.ty() == ty) {
        return same.id();
    }
    let model = operands.clone().find(|operand| operand.ty().is_tensor()).expect("an operand is a tensor").id();
    let sizes = tensor::sizes_of(rewriter, model);
    let empty = tensor::empty_as(rewriter, &sizes, ty);
    tensor::cast_unless_same(rewriter, empty, ty)
}

fn lower(rewriter: &mut Rewriter<'_>, id: OpId) -> ValueIds {
    let op = rewriter.op(id);
    let types = op.results().types();
    let rank = types[0].rank().unwrap_or(0);
    let identity = AffineMap::identity(rank as u32);
    let inputs = op.operands().map(|operand| Indexed {
        value: operand.id(),
        map: if operand.ty().is_tensor() { identity.clone() } else { identity.with_results(Vec::new()) },
    });
    let inputs: Vec<_> = inputs.collect();
    let mut scalar = OpState::like(op);
    let inits = types.iter().map(|&ty| Indexed { value: destination(rewriter, id, ty), map: identity.clone() });
    let nest = Nest { inits: inits.collect(), inputs, iterators: vec![IteratorType::Parallel; rank] };
    let (generic, block) = nest.create_with_block(rewriter, &[]);
    scalar.operands = rewriter.block(block).arguments().slice(..nest.inputs.len()).ids();
    scalar.result_types = types.iter().map(|ty| ty.element_or_self()).collect();
    rewriter.inside(Position::End(block), |rewriter| {
        let scalar = rewriter.create(scalar);
        let results = rewriter.op(scalar).results().ids();
        Yield::builder(rewriter).values(&results).create();
    });
    rewriter.op(generic).results().ids()
}
