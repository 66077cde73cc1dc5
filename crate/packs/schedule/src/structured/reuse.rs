//! Computing the input of an elementwise op in that op's own init, where it would start from an empty tensor.

use passlab_ir::{Dominance, MAX_NESTING, Op, OpId, Rewriter, RuleKind, Value};
use passlab_structured::linalg::{Generic, IteratorType, Structured};
use passlab_structured::tensor::{Empty, destination_of};

/// The number of an init that an input can be computed in, and the empty tensor that the input starts from.
fn reusable<'a>(op: Structured<'a>, input: usize, dominance: &Dominance) -> Option<(usize, Value<'a>)> {
    let value = op.operand(input);
    let versions = std::iter::successors(Some(value), |&version| destination_of(version)).take(MAX_NESTING);
    let empty = versions.last()?.defined_by::<Empty>()?;
    let maps = op.maps();
    let is_spare = |&init: &usize| {
        let own = op.operand(init);
        !op.reads_element(init) && own.ty() == value.ty() && maps[init] == maps[input] && own != empty.result()
    };
    let init = (op.inputs().len()..op.operands().len()).find(is_spare)?;
    let is_usable =
        op.operand(init).ty() == empty.result().ty() && dominance.is_available_at(op.operand(init), empty.op);
    is_usable.then_some((init, empty.result()))
}

pub fn reuse_inits(rewriter: &mut Rewriter<'_>, scope: OpId) {
    let dominance = Dominance::new(rewriter);
    // The body of a named op is implied, and so cannot change.
    let is_parallel =
        |op: &Structured<'_>| op.is(&Generic) && op.iterators().iter().all(|&kind| kind == IteratorType::Parallel);
    let ops = rewriter.op(scope).walk_post_order().filter_map(Op::cast).filter(is_parallel);
    for (id, inputs) in ops.map(|op| (op.id(), op.inputs().len())).collect::<Vec<_>>() {
        for input in 0..inputs {
            let op = rewriter.view::<Structured>(id);
            let Some((init, empty)) = reusable(op, input, &dominance) else { continue };
            let [empty, old_init] = [empty.id(), op.operand(init).id()];
            let [read, unread] = [op.element(input).id(), op.element(init).id()];
            rewriter.silently().begin_rule(RuleKind::Step, "compute in the init", id);
            rewriter.replace_all_uses(empty, old_init);
            rewriter.set_operand(id, init, rewriter.op(id).operand(input).id());
            rewriter.set_operand(id, input, empty);
            rewriter.replace_all_uses(read, unread);
        }
    }
}
