//! The rules that `expand_shape` and `collapse_shape` follow, on tensors and on memrefs alike.

use passlab_ir::{
    Attr, FoldResult, I64Array, Op, OpBuilder, OpDef, OpId, PropertyKind, Rewriter, Value, ValueId, Verified, ensure,
};

use super::{Reassociation, count_dynamic, known, mixed, with_list};
use crate::arith;

/// One dialect's reshapes. The source is the first operand of each, and an expansion has an `output_shape`.
pub struct Reshapes {
    pub expand: &'static OpDef,
    pub collapse: &'static OpDef,
    pub cast: &'static OpDef,
}

fn shape(value: Value<'_>) -> &'static [i64] {
    value.ty().shape().unwrap_or_default()
}

/// The sizes of an expansion's result.
pub fn output_shape(expand: Op<'_>) -> Vec<FoldResult> {
    let statics = expand.attr("static_output_shape").and_then(I64Array::read).unwrap_or_default();
    mixed(statics, expand.operands().slice(1..))
}

/// Checks that an expansion gives a size for each dimension of its result.
pub fn verify_output_shape(expand: Op<'_>) -> Verified {
    let statics = expand.attr("static_output_shape").and_then(I64Array::read).unwrap_or_default();
    let rank = shape(expand.result(0)).len();
    let given = statics.len();
    ensure!(
        expand,
        given == rank,
        "expected number of static shape dims to be equal to the output rank ({rank}) but found {given} inputs instead"
    );
    let needed = count_dynamic(statics);
    let given = expand.operands().len() - 1;
    ensure!(
        expand,
        given == needed,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {needed} dynamic \
         dims while output_shape has {given} values"
    );
    Ok(())
}

/// The op of kind `def` that gives `op` its source, if no type from its source to the result of `op` has a layout.
fn plain_producer<'a>(op: Op<'a>, def: &OpDef) -> Option<Op<'a>> {
    let inner = op.operand(0).defining_op().filter(|inner| inner.is(def) && *inner != op)?;
    [inner.operand(0), op.operand(0), op.result(0)]
        .iter()
        .all(|value| value.ty().has_identity_layout())
        .then_some(inner)
}

impl Reshapes {
    pub fn build_collapse<'r, 'a>(
        &self,
        rewriter: &'r mut Rewriter<'a>,
        source: ValueId,
        groups: &Reassociation,
    ) -> OpBuilder<'r, 'a> {
        rewriter.build(self.collapse).operand(source).attr("reassociation", groups.attr())
    }

    pub fn build_expand<'r, 'a>(
        &self,
        rewriter: &'r mut Rewriter<'a>,
        source: ValueId,
        groups: &Reassociation,
        sizes: &[FoldResult],
    ) -> OpBuilder<'r, 'a> {
        let builder = rewriter.build(self.expand).operand(source).attr("reassociation", groups.attr());
        with_list(builder, "static_output_shape", sizes)
    }

    /// The value that a reshape gives back unchanged: its own source, or that of the reshape which it undoes.
    pub fn original<'a>(&self, op: Op<'a>) -> Option<Value<'a>> {
        let source = op.operand(0);
        let ty = op.result(0).ty();
        if source.ty() == ty {
            return Some(source);
        }
        let inverse = if op.is(self.expand) { self.collapse } else { self.expand };
        let inner = source.defining_op().filter(|inner| inner.is(inverse) && inner.operand(0).ty() == ty)?;
        let groups = Reassociation::of(op);
        let is_undone = ty.dynamic_dimensions() < 2
            || (groups == Reassociation::of(inner) && (op.is(self.collapse) || groups.determines(ty.shape()?)));
        is_undone.then(|| inner.operand(0))
    }

    /// Two expansions are one, and so are two collapses.
    pub fn merge_same(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let outer = rewriter.op(op);
        let inner = plain_producer(outer, outer.def())?;
        let source = inner.operand(0).id();
        let ty = outer.result(0).ty();
        let first = Reassociation::of(inner);
        let second = Reassociation::of(outer);
        if first.groups.len() == second.groups.len() {
            return None;
        }
        let builder = if outer.is(self.expand) {
            let sizes = output_shape(outer);
            self.build_expand(rewriter, source, &second.followed_by(&first), &sizes)
        } else {
            self.build_collapse(rewriter, source, &first.followed_by(&second))
        };
        builder.result(ty).replace(op);
        Some(())
    }

    /// A collapse of an expansion is one reshape, if the groups of one lie within those of the other.
    pub fn merge_collapse_of_expand(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let collapse = rewriter.op(op);
        let expand = plain_producer(collapse, self.expand)?;
        let source = expand.operand(0).id();
        let from = expand.operand(0).ty();
        let to = collapse.result(0).ty();
        let expanding = Reassociation::of(expand);
        let collapsing = Reassociation::of(collapse);
        let builder = if from == to {
            return None;
        } else if from.rank() > to.rank() {
            self.build_collapse(rewriter, source, &expanding.remainder_to(&collapsing)?)
        } else if from.rank() < to.rank() {
            let groups = collapsing.remainder_to(&expanding)?;
            let sizes = output_shape(expand);
            let sizes: Vec<_> = collapsing.groups.into_iter().map(|group| multiply(rewriter, &sizes[group])).collect();
            self.build_expand(rewriter, source, &groups, &sizes)
        } else {
            collapsing.remainder_to(&expanding)?;
            rewriter.build(self.cast).operand(source)
        };
        builder.result(to).replace(op);
        Some(())
    }

    /// An expansion of a collapse is one reshape, if the shapes tell which.
    pub fn merge_expand_of_collapse(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let expand = rewriter.op(op);
        let collapse = plain_producer(expand, self.collapse)?;
        let source = collapse.operand(0).id();
        let ty = expand.result(0).ty();
        let from = (shape(collapse.operand(0)), Reassociation::of(collapse));
        let to = (shape(expand.result(0)), Reassociation::of(expand));
        let builder = if from.0.len() > to.0.len() {
            self.build_collapse(rewriter, source, &collapse_within_groups(from, to)?)
        } else if from.0.len() < to.0.len() {
            let sizes = output_shape(expand);
            self.build_expand(rewriter, source, &collapse_within_groups(to, from)?, &sizes)
        } else {
            return None;
        };
        builder.result(ty).replace(op);
        Some(())
    }
}

/// How the first shape collapses into the second, where both collapse into a third by the groups given with them.
fn collapse_within_groups(high: (&[i64], Reassociation), low: (&[i64], Reassociation)) -> Option<Reassociation> {
    if high.1.groups.is_empty() {
        return Reassociation::between(high.0, low.0);
    }
    let mut lengths = Vec::new();
    for (many, few) in high.1.groups.into_iter().zip(low.1.groups) {
        let many = &high.0[many];
        let few = &low.0[few];
        if count_dynamic(many) >= 2 && count_dynamic(few) >= 2 {
            return None;
        } else if many == few {
            lengths.extend(many.iter().map(|_| 1));
        } else {
            lengths.extend(Reassociation::between(many, few)?.groups.iter().map(ExactSizeIterator::len));
        }
    }
    Some(Reassociation::from_lengths(lengths))
}

fn multiply(rewriter: &mut Rewriter<'_>, sizes: &[FoldResult]) -> FoldResult {
    let mut factor = 1i64;
    let mut values = Vec::new();
    for &size in sizes {
        match (known(rewriter, size), size) {
            (None, FoldResult::Value(value)) => values.push(value),
            (number, _) => factor = factor.wrapping_mul(number.unwrap_or(1)),
        }
    }
    match values.into_iter().reduce(|product, value| arith::binary(rewriter, &arith::MulI, product, value)) {
        None => Attr::index(factor).into(),
        Some(product) if factor == 1 => product.into(),
        Some(product) => {
            let factor = arith::index_constant(rewriter, factor);
            arith::binary(rewriter, &arith::MulI, product, factor).into()
        }
    }
}
