//! `affine-fold-memref-alias-ops`.

use passlab_core::arith::value_of;
use passlab_core::bodies::apply_patterns;
use passlab_core::memref::{CollapseShape, ExpandShape, SubView};
use passlab_ir::{AffineMap, Departure, FoldResult, OpDef, OpId, Pattern, Rewriter, Type, ValueIds};
use passlab_loops::affine::{self, Access, Load, Role, Store, ValueMap, composed_apply, scope_of};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use super::{Translate, through_collapse, through_expansion, through_subview};

pass! {
    /// Makes affine loads and stores index the buffer behind a subview or a reshape.
    pub struct AffineFoldMemRefAliasOps: "affine-fold-memref-alias-ops" {}
}

static NOT_AFFINE: Departure = Departure {
    name: "view-not-affine",
    reference: "mlir-opt gives the access a subscript that is no affine dimension, which is invalid",
};

static VIEWS: [(&OpDef, Translate); 3] =
    [(&SubView, through_subview), (&ExpandShape, through_expansion), (&CollapseShape, through_collapse)];

impl Pass for AffineFoldMemRefAliasOps {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let patterns = [&Load, &Store].map(|def| Pattern::new("AffineAccessOfViewFolder", bypass).rooted_at(def));
        apply_patterns(cx, &patterns.to_vec());
        Ok(())
    }
}

fn bypass(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let access = Access::of(rewriter.op(op))?;
    let view = access.memref().defining_op().filter(|view| view.operands().all(|it| it != access.memref()))?;
    let &(_, translate) = VIEWS.iter().find(|(def, _)| view.is(def))?;
    let source = view.operand(0);
    let scope = scope_of(access.op);
    let has_fixed_sizes = || {
        let is_outside = source.parent_region().zip(scope).is_some_and(|(home, scope)| home.is_ancestor_of(scope));
        source.ty().has_static_shape() || is_outside
    };
    let is_affine = view.operands().skip(1).all(|operand| Role::Dim.suits_in(operand, scope));
    if !is_affine || (view.is(&CollapseShape) && !has_fixed_sizes()) {
        return access.op.decline_by(&NOT_AFFINE);
    } else if !view.is(&SubView) && source.ty().shape()?.contains(&0) {
        return None;
    }
    let (view, source, stored) = (view.id(), source.id(), access.is_store.then(|| access.value().id()));
    let subscripts = access.subscripts();
    let operands: Vec<_> = subscripts.operands.iter().map(|&operand| FoldResult::from(operand)).collect();
    let index = |result: &_| {
        let index = composed_apply(rewriter, &subscripts.map.with_results(vec![Clone::clone(result)]), &operands);
        value_of(rewriter, index, Type::INDEX)
    };
    let indices: ValueIds = subscripts.map.results.iter().map(index).collect();
    let indices = translate(rewriter, op, view, &indices)?;
    let subscripts = ValueMap::new(AffineMap::identity(indices.len() as u32), &indices);
    let results = match stored {
        Some(value) => {
            affine::store(rewriter, value, source, &subscripts);
            Vec::new()
        }
        None => vec![affine::load(rewriter, source, &subscripts)],
    };
    rewriter.replace_op(op, &results);
    Some(())
}
