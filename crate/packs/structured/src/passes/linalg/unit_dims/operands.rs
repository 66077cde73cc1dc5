//! Dropping dimensions of size 1 from a `linalg.generic` or a `tensor.pad`.

use passlab_core::arith;
use passlab_core::indexing::known;
use passlab_core::memref::without_dropped;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Departure, Mapping, OpId, Position, Rewriter, Type, Value, ValueIds, require,
};

use super::ranks::Strategy;
use crate::linalg::{Index, Nest, Structured, is_projected_permutation, replace_counters, shape_of};
use crate::tensor::{self, Pad, UniformPad};

static INIT_NOT_ELEMENTWISE: Departure = Departure {
    name: "init-as-input",
    reference: "mlir-opt reads the init as an input and writes to an empty tensor, which is wrong when the op writes \
                some elements never or several times",
};

fn can_change_rank(ty: Type) -> bool {
    (ty.is_ranked_memref() && ty.has_identity_layout()) || (ty.is_ranked_tensor() && ty.encoding().is_none())
}

pub fn drop_from_generic(rewriter: &mut Rewriter<'_>, id: OpId, strategy: Strategy) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let old = Nest::of(op);
    let is_unit: Vec<_> = op.static_ranges().into_iter().map(|range| range == 1).collect();
    let mut numbers = 0..;
    let counter = |&is_unit: &bool| if is_unit { Some(0.into()) } else { numbers.next().map(AffineExpr::dim) };
    let counters: Vec<_> = is_unit.iter().filter_map(counter).collect();

    let mut nest = Nest { iterators: without_dropped(old.iterators.clone(), &is_unit), ..old.clone() };
    let loops = nest.iterators.len() as u32;
    let mut dropped = Vec::new();
    for operand in nest.operands_mut() {
        let ty = rewriter.value(operand.value).ty();
        let subscripts = operand.map.replace_dims_and_symbols(&counters, &[], loops, 0).results;
        let is_dropped =
            |(at, subscript): (usize, &AffineExpr)| shape_of(ty)[at] == 1 && subscript.as_constant() == Some(0);
        let own: Vec<_> = subscripts.iter().enumerate().map(is_dropped).collect();
        require!(can_change_rank(ty) || !own.contains(&true), "an operand has a layout or an encoding");
        operand.map = AffineMap::new(loops, 0, without_dropped(subscripts, &own));
        dropped.push(own);
    }
    require!(!nest.operands().eq(old.operands()), "no loop and no dimension has the size 1");
    require!(nest.is_bounded(), "a loop would have no range");

    for (operand, dropped) in nest.operands_mut().zip(&dropped).filter(|(_, dropped)| dropped.contains(&true)) {
        operand.value = strategy.reduce(rewriter, operand.value, dropped)?;
    }
    let new = nest.create_with_body_of(rewriter, id, &mut Mapping::default());
    replace_counters(rewriter, new, &mut |rewriter, position| match counters[position].as_dim() {
        None => Some(arith::index_constant(rewriter, 0)),
        Some(new) => (new as usize != position).then(|| Index::builder(rewriter).dim(i64::from(new)).create_value()),
    });
    let mut inits = old.inits.iter().zip(&dropped[old.inputs.len()..]);
    let mut results = rewriter.op(new).results().ids();
    for result in &mut results {
        let (init, dropped) = inits.find(|(init, _)| rewriter.value(init.value).ty().is_tensor())?;
        if dropped.contains(&true) {
            *result = strategy.restore(rewriter, *result, init.value, dropped);
        }
    }
    rewriter.replace_op(id, &results);
    Some(())
}

pub fn drop_from_pad(rewriter: &mut Rewriter<'_>, op: OpId, strategy: Strategy) -> Option<()> {
    let pad = rewriter.view::<Pad>(op);
    require!(can_change_rank(pad.source().ty()), "the source has an encoding");
    let mut new = UniformPad::of(pad)?;
    let is_unit = |(at, &size): (usize, &i64)| {
        size == 1 && new.shape[at] == 1 && [new.low[at], new.high[at]].iter().all(|&it| known(rewriter, it) == Some(0))
    };
    let dropped: Vec<_> = shape_of(pad.source().ty()).iter().enumerate().map(is_unit).collect();
    require!(dropped.contains(&true), "no dimension of size 1 is left unpadded");
    new.low = without_dropped(new.low, &dropped);
    new.high = without_dropped(new.high, &dropped);
    new.shape = without_dropped(new.shape, &dropped);
    let mut model = pad.result().id();
    let ty = pad.result().ty();
    let source = pad.source().id();
    let source = strategy.reduce(rewriter, source, &dropped)?;
    let padded = new.create(rewriter, source);
    if strategy == Strategy::Slices {
        let mut kept = tensor::sizes_of(rewriter, padded).into_iter();
        let size = |&is_dropped: &bool| if is_dropped { Some(Attr::index(1).into()) } else { kept.next() };
        model = tensor::empty_as(rewriter, &dropped.iter().filter_map(size).collect::<Vec<_>>(), ty);
    }
    let restored = strategy.restore(rewriter, padded, model, &dropped);
    rewriter.replace_op(op, &[restored]);
    Some(())
}

/// Without a reduction, an init that the body reads can be an input, and the result go to an empty tensor.
pub fn read_inits_as_inputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let mut nest = Nest::of(op);
    require!(op.is_on_tensors() && nest.is_parallel(), "the op is not elementwise on tensors");
    let inputs = nest.inputs.len();
    let mut read: Vec<_> = (0..nest.inits.len()).filter(|&at| op.reads_element(inputs + at)).collect();
    read.retain(|&at| {
        let init = &nest.inits[at];
        let sizes = init.map.results.iter().zip(shape_of(rewriter.value(init.value).ty()));
        let is_whole = is_projected_permutation(
            &init.map.with_results(sizes.filter(|it| *it.1 != 1).map(|it| it.0.clone()).collect()),
        );
        let mut loops = op.static_ranges().into_iter().zip(init.map.used_inputs());
        let is_once = loops.all(|(range, is_used)| is_used || range == 1);
        if !is_whole || !is_once {
            op.depart(&INIT_NOT_ELEMENTWISE);
        }
        is_whole && is_once
    });
    require!(!read.is_empty(), "the body reads no init");
    let attributes = op.attributes();
    let elements = op.payload().arguments().ids();
    let ops = op.payload().op_ids();
    for &at in &read {
        let init = nest.inits[at].clone();
        let position = tensor::after_definition(rewriter.value(init.value))?;
        nest.inits[at].value = rewriter.inside(position, |rewriter| tensor::empty_like(rewriter, init.value));
        nest.inputs.push(init);
    }
    let (new, block) = nest.create_with_block(rewriter, attributes);
    let moved: ValueIds =
        elements[..inputs].iter().copied().chain(read.iter().map(|&at| elements[inputs + at])).collect();
    let arguments = rewriter.block(block).arguments().map(Value::id);
    let mut mapping = Mapping::default();
    mapping.values.extend(elements[inputs..].iter().copied().zip(arguments.clone().skip(moved.len())));
    mapping.values.extend(moved.into_iter().zip(arguments));
    rewriter.go_to(Position::End(block));
    for op in ops {
        rewriter.clone_op(op, &mut mapping);
    }
    rewriter.replace_op_with(id, new);
    Some(())
}
