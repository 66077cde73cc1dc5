//! Giving the transpositions and broadcasts in the maps of a `linalg.generic` ops of their own.

use passlab_ir::{AffineExpr, AffineMap, OpId, Rewriter, Type, ValueId, require};

use crate::linalg::{NamedOp, Nest, Structured, is_projected_permutation};
use crate::tensor::Empty;

fn empty(rewriter: &mut Rewriter<'_>, shape: &[i64], element: Type) -> ValueId {
    Empty::builder(rewriter).result(Type::tensor(shape, element)).create_value()
}

pub fn rearrange_inputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let mut nest = Nest::of(op);
    let is_single = nest.inputs.len() == 1 && nest.inits.len() == 1;
    require!(nest.is_parallel() && !is_single, "the op is not elementwise on several operands");
    let only_forwards =
        nest.inits.len() == 1 && op.payload().only_op().is_some_and(|end| end.operand(0) == op.element(0));
    require!(!only_forwards, "the body only hands its first input on");
    require!(nest.operands().all(|operand| is_projected_permutation(&operand.map)), "a subscript is not one loop");
    let is_static = op.operands().all(|operand| operand.ty().is_ranked_tensor() && operand.ty().has_static_shape());
    require!(is_static, "an operand is no tensor of static shape");
    require!(nest.inputs.iter().any(|input| !input.map.is_identity()), "each input is read in order");
    let ranges = op.static_ranges();
    for input in nest.inputs.iter_mut().filter(|input| !input.map.is_identity()) {
        let element = rewriter.value(input.value).ty().element_or_self();
        let loops: Vec<_> = input.map.results.iter().filter_map(AffineExpr::as_dim).map(i64::from).collect();
        let mut order: Vec<_> = (0..loops.len() as i64).collect();
        order.sort_by_key(|&at| loops[at as usize]);
        if !order.is_sorted() {
            let shape: Vec<_> = order.iter().map(|&at| ranges[loops[at as usize] as usize]).collect();
            let init = empty(rewriter, &shape, element);
            input.value = NamedOp::transpose(input.value, init, &order).create_value(rewriter)?;
        }
        let added: Vec<_> = (0..ranges.len() as i64).filter(|position| !loops.contains(position)).collect();
        if !added.is_empty() {
            let init = empty(rewriter, &ranges, element);
            input.value = NamedOp::broadcast(input.value, init, &added).create_value(rewriter)?;
        }
        input.map = AffineMap::identity(ranges.len() as u32);
    }
    let new = nest.create(rewriter, &[]);
    rewriter.inline_region(rewriter.op(id).region(0).id(), rewriter.op(new).region(0).id(), None);
    rewriter.replace_op_with(id, new);
    Some(())
}
