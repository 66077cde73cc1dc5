//! Pointing an affine access at a buffer that holds a window of its memref.

use passlab_ir::{AffineExpr, AffineMap, Attr, OpId, Rewriter, ValueId};

use super::analysis::normal_form;
use crate::affine::{Access, ValueMap};

/// The same map, with each symbol as one more dimension.
pub fn with_only_dims(map: &ValueMap) -> ValueMap {
    let inputs = map.map.inputs() as u32;
    let dims: Vec<_> = (map.map.dims..inputs).map(AffineExpr::dim).collect();
    ValueMap::new(map.map.replace_dims_and_symbols(&[], &dims, inputs, 0), &map.operands)
}

/// Has an access use `buffer`, whose first element stands for the element `corner` of its memref. The steps are those
/// of mlir-opt, since they decide the order of the operands, and which `affine.apply` ops stay behind.
pub fn redirect(rewriter: &mut Rewriter<'_>, op: OpId, buffer: ValueId, corner: &ValueMap) {
    let access = Access::of(rewriter.op(op)).expect("the op is an access");
    let old = access.subscripts();
    let mut operands: Vec<_> = access.is_store.then(|| access.value().id()).into_iter().chain([buffer]).collect();
    let (inputs, rank) = (corner.map.inputs() as u32, corner.map.results.len() as u32);
    let starts = with_only_dims(corner).map.results.into_iter().zip(inputs..);
    let shifts = starts.map(|(start, dim)| AffineExpr::dim(dim) - start);
    let shift = AffineMap::new(inputs + rank, 0, shifts.collect()).simplified();

    let mut steps = Vec::new();
    let mut apply = |rewriter: &mut Rewriter<'_>, map: &ValueMap| -> Vec<ValueId> {
        if map.map == AffineMap::identity(map.map.dims) {
            return map.operands.to_vec();
        }
        let results = map.map.results.iter().map(|result| map.with_results(vec![result.clone()]).apply(rewriter));
        let values: Vec<_> = results.collect();
        steps.extend(&values);
        values
    };
    let element = apply(rewriter.at(op), &old);
    let shifted = apply(rewriter, &ValueMap::new(shift, &[&corner.operands[..], &element].concat()));
    let new = normal_form(rewriter, &ValueMap::new(AffineMap::identity(rank), &shifted));
    operands.extend(&new.operands);
    rewriter.set_operands(op, &operands);
    rewriter.set_attr(op, "map", Some(Attr::affine_map(&new.map)));
    for step in steps {
        if let Some(unused) = rewriter.value(step).defining_op().filter(|op| op.is_unused()).map(|op| op.id()) {
            rewriter.erase_op(unused);
        }
    }
}
