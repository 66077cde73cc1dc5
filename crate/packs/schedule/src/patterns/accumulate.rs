//! Accumulating a contraction into what is added to it.

use passlab_ir::{Dominance, MAX_NESTING, OpId, Pattern, Rewriter, Value, require};
use passlab_structured::linalg::{Add, Fill, Structured};

use crate::structured::classify::is_contraction;

pub static FOLD_ADD_INTO_DEST: &[Pattern] = &[Pattern::new("FoldAddIntoDest", add_into_init).rooted_at(&Add)];

fn is_zero<'a>(value: Value<'a>) -> bool {
    let source = |copy: &Value<'a>| {
        copy.defining_op().filter(|op| op.is(&Fill) || op.name() == "linalg.copy").map(|op| op.operand(0))
    };
    let value = std::iter::successors(Some(value), source).take(MAX_NESTING).last().unwrap_or(value);
    let Some(scalar) = value.constant().map(|constant| constant.unsplat()) else { return false };
    scalar.as_i64() == Some(0) || scalar.as_float().is_some_and(|float| float.is_zero())
}

fn add_into_init(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let add = rewriter.view::<Structured>(id);
    require!(add.is_on_tensors(), "the sum is not of tensors");
    let dominance = Dominance::new(rewriter);
    let (product, term) = [(0, 1), (1, 0)].into_iter().find_map(|(own, other)| {
        let product = add.operand(own).defined_by::<Structured>()?;
        dominance.is_available_at(add.operand(other), product.op).then_some((product, add.operand(other)))
    })?;
    require!(is_contraction(product), "the later term is no contraction");
    let result = product.results().only().filter(|result| result.has_one_use())?;
    require!(is_zero(product.operand(2)), "the contraction does not start from zero");
    require!(term.ty() == result.ty() && add.result(0).ty() == result.ty(), "the terms differ in type");
    let is_ordered = product.maps()[2].results.iter().map(|subscript| subscript.as_dim()).is_sorted();
    require!(is_ordered, "the contraction's result is transposed");
    let (product, term, result) = (product.id(), term.id(), result.id());
    rewriter.set_operand(product, 2, term);
    rewriter.replace_op(id, &[result]);
    Some(())
}
