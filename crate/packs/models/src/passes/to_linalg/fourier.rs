//! Lowers the Fourier transforms to their defining sums, over every input pixel for every output pixel.

use std::f64::consts::TAU;

use passlab_core::arith::{self, AddF, MulF, SubF};
use passlab_core::indexing::{statics_of, values_of};
use passlab_core::{index, math};
use passlab_ir::{FoldResult, OpId, Rewriter, Type, ValueId};
use passlab_rewrite::conversion::Converted;
use passlab_structured::linalg::IteratorType::{Parallel, Reduction};
use passlab_structured::{linalg, tensor};

use crate::passes::Lowering;
use crate::passes::build::{Build, picking, require_plain_tensors, sizes_of};
use crate::tosa::Fft2D;

fn to_float(rewriter: &mut Rewriter<'_>, index: ValueId, ty: Type) -> ValueId {
    let integer =
        rewriter.convert(&arith::IndexCastUI, index, if ty.width() > Some(32) { Type::I64 } else { Type::I32 });
    rewriter.convert(&arith::UIToFP, integer, ty)
}

fn half_and_one(rewriter: &mut Rewriter<'_>, size: FoldResult) -> FoldResult {
    let [one, two] = [1, 2].map(|number| rewriter.index(number));
    let size = arith::value_of(rewriter, size, Type::INDEX);
    let half = arith::DivUI::builder(rewriter).lhs(size).rhs(two).create_folded();
    let sum = arith::AddI::builder(rewriter).lhs(half).rhs(one).create_folded();
    rewriter.value(sum).constant().map_or(sum.into(), FoldResult::from)
}

pub(super) fn lower(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.op(op);
    require_plain_tensors(view)?;
    let inputs = view.operands().ids();
    let types = view.results().types();
    let ty = types[0].element_or_self();
    let is_inverse = view.cast::<Fft2D>().is_some_and(Fft2D::inverse);

    let mut sizes = sizes_of(lowering, inputs[0]);
    if inputs.len() == 1 {
        sizes[2] = half_and_one(lowering, sizes[2]);
    }
    let inits = [(); 2].map(|()| {
        let empty = lowering.empty(Type::tensor(&statics_of(&sizes), ty), &values_of(&sizes));
        let zero = lowering.number(ty, 0);
        lowering.fill(zero, empty)
    });
    let lengths = [1, 2].map(|at| {
        let index = lowering.index(at);
        tensor::Dim::builder(lowering).source(inputs[0]).index(index).create_folded()
    });
    let turn = lowering.real(ty, TAU);
    let divisors = lengths.map(|length| to_float(lowering, length, ty));

    let maps = [vec![picking(5, [0, 3, 4]); inputs.len()], vec![picking(5, 0..3); 2]].concat();
    let iterators = [Parallel, Parallel, Parallel, Reduction, Reduction];
    let generic = linalg::build_generic(lowering, &inputs, &inits, &maps, &iterators, &|rewriter, elements| {
        let counters = [1, 2, 3, 4].map(|at| rewriter.counter(at));
        let products = [0, 1].map(|axis| rewriter.binary(&index::Mul, counters[axis + 2], counters[axis]));
        let phases = [0, 1].map(|axis| rewriter.binary(&index::RemU, products[axis], lengths[axis]));
        let phases = phases.map(|phase| to_float(rewriter, phase, ty));
        let [down, across] = [0, 1].map(|axis| rewriter.binary(&arith::DivF, phases[axis], divisors[axis]));
        let turns = rewriter.binary(&AddF, down, across);
        let mut angle = rewriter.binary(&MulF, turn, turns);
        if is_inverse {
            let minus_one = rewriter.number(ty, -1);
            angle = rewriter.binary(&MulF, angle, minus_one);
        }
        let [cos, sin] = [&math::Cos, &math::Sin].map(|function| rewriter.unary(function, angle));
        add_term(rewriter, elements, cos, sin)
    });
    let results = lowering.op(generic).results().ids().into_iter().zip(types);
    Some(Converted::Values(results.map(|(result, ty)| lowering.cast(result, ty)).collect()))
}

/// Adds the input times `cos - i sin` to the sums, which are the last two elements.
fn add_term(rewriter: &mut Rewriter<'_>, elements: &[ValueId], cos: ValueId, sin: ValueId) -> Vec<ValueId> {
    let &[real, imaginary, real_sum, imaginary_sum] = elements else {
        let [along, across] = [cos, sin].map(|factor| rewriter.binary(&MulF, elements[0], factor));
        return vec![rewriter.binary(&AddF, elements[1], along), rewriter.binary(&SubF, elements[2], across)];
    };
    let [real, imaginary] = [(real, imaginary, &AddF), (imaginary, real, &SubF)].map(|(own, other, join)| {
        let along = rewriter.binary(&MulF, own, cos);
        let across = rewriter.binary(&MulF, other, sin);
        rewriter.binary(join, along, across)
    });
    vec![rewriter.binary(&AddF, real_sum, real), rewriter.binary(&AddF, imaginary_sum, imaginary)]
}
