//! Creating `affine.apply`, `affine.min` and `affine.max` in their simplest form.

use passlab_ir::affine::{LinearForm, System, Variable};
use passlab_ir::{AffineMap, Attr, FoldResult, OpBuilder, OpDef, OpId, Rewriter, ValueId};

use super::{Apply, Extreme};
use crate::affine::ValueMap;

impl ValueMap {
    /// Starts an `affine.apply`, `affine.min` or `affine.max` of this map as it is.
    pub fn build<'r, 'a>(&self, rewriter: &'r mut Rewriter<'a>, def: &'static OpDef) -> OpBuilder<'r, 'a> {
        rewriter.build(def).operands(&self.operands).attr("map", Attr::affine_map(&self.map))
    }

    /// An `affine.apply` of this map as it is.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        self.build(rewriter, &Apply).value()
    }
}

/// An `affine.apply` that takes in those behind its operands.
pub fn composed_apply_op(rewriter: &mut Rewriter<'_>, map: &AffineMap, operands: &[FoldResult]) -> ValueId {
    ValueMap::with_constants(map, operands).composed(rewriter).apply(rewriter)
}

/// Like [`composed_apply_op`], but creates no op where the result is a constant or an operand.
pub fn composed_apply(rewriter: &mut Rewriter<'_>, map: &AffineMap, operands: &[FoldResult]) -> FoldResult {
    ValueMap::with_constants(map, operands).composed(rewriter).build(rewriter, &Apply).fold_result()
}

/// Like [`composed_apply`], for the least of the map's results.
pub fn composed_min(rewriter: &mut Rewriter<'_>, map: &AffineMap, operands: &[FoldResult]) -> FoldResult {
    ValueMap::with_constants(map, operands).composed_by_result(rewriter).build(rewriter, &super::Min).fold_result()
}

/// Like [`composed_apply`], for the greatest of the map's results.
pub fn composed_max(rewriter: &mut Rewriter<'_>, map: &AffineMap, operands: &[FoldResult]) -> FoldResult {
    ValueMap::with_constants(map, operands).composed_by_result(rewriter).build(rewriter, &super::Max).fold_result()
}

/// Replaces an `affine.min` or `affine.max` by an `affine.apply` of the one result that always wins, given that no
/// result of `facts` is negative. Any other op is left alone.
pub fn simplify_min_max_under(rewriter: &mut Rewriter<'_>, op: OpId, facts: &ValueMap) -> Option<()> {
    let extreme = Extreme::of(rewriter.op(op))?;
    let own = ValueMap::of(rewriter.op(op));
    let mut joint = facts.clone();
    let meanings =
        own.operands.iter().map(|&operand| match joint.operands.iter().position(|&known| known == operand) {
            Some(index) => Variable::of_input(index, joint.map.dims).into(),
            None => joint.absorb(&ValueMap::new(AffineMap::symbol_identity(), &[operand])).remove(0),
        });
    let meanings: Vec<_> = meanings.collect();
    let (dims, symbols) = meanings.split_at(own.map.dims as usize);
    let candidates = own.map.replace_dims_and_symbols(dims, symbols, joint.map.dims, joint.map.symbols);

    let mut system = System::default();
    let inputs = joint.constants(rewriter).into_iter();
    let inputs: Vec<_> =
        inputs.map(|value| value.map_or_else(|| LinearForm::unknown(system.add_unknown()), Into::into)).collect();
    for fact in system.apply(&joint.map, &inputs) {
        system.require_at_most(&0.into(), &fact);
    }
    let forms = system.apply(&candidates, &inputs);
    let never_beats = |other: &LinearForm, form: &LinearForm| {
        let (low, high) = if extreme == Extreme::Min { (other, form) } else { (form, other) };
        let mut system = system.clone();
        system.require_less(low, high);
        system.is_empty()
    };
    let winner = forms.iter().position(|form| forms.iter().all(|other| never_beats(other, form)))?;
    if system.is_empty() {
        return None;
    }
    let result = joint.with_results(vec![candidates.results[winner].clone()]).simplified().canonical(rewriter);
    let value = result.apply(rewriter.at(op));
    rewriter.replace_op(op, &[value]);
    Some(())
}
