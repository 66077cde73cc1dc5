//! Fusing two loops over the same range, which a script vouches are independent.

use passlab_core::scf::{self, For, Forall, InParallel};
use passlab_ir::{Diagnostic, Mapping, Op, OpId, Position, Rewriter, Value, ValueIds};

use crate::structured::loops::bare_forall;

/// Checks that `target` can move to `source`, and that the two count alike.
pub fn check<'a>(target: Op<'a>, source: Op<'a>) -> Result<(), Diagnostic> {
    let Some(block) =
        source.block().filter(|&block| target.body().id() == source.body().id() && target.block() == Some(block))
    else {
        return Err(source.plain_error("target and source are not in the same block"));
    };
    let is_too_late = |value: Value<'a>| {
        let maker = value.defining_op().filter(|maker| maker.block() == Some(block));
        maker.is_some_and(|maker| !maker.is_before(source))
    };
    if target == source {
        return Err(source.plain_error("target and source need to be different loops"));
    } else if target.is_before(source) {
        if target.users().filter_map(|user| block.ancestor_of(user)).any(|user| !source.is_before(user)) {
            return Err(target.plain_error("user of results of target should be properly dominated by source"));
        }
    } else if target.operands().any(is_too_late) {
        return Err(target.plain_error("operands of target should be properly dominated by source"));
    } else if let Some(user) = target.walk().find(|op| op.operands().any(is_too_late)) {
        return Err(user.plain_error("values used inside regions of target should be properly dominated by source"));
    }
    let counts_alike = match target.cast::<Forall>().zip(source.cast::<Forall>()) {
        Some((own, other)) => own.ranges() == other.ranges() && own.mapping() == other.mapping(),
        None => target.cast::<For>().zip(source.cast::<For>()).is_some_and(|(own, other)| {
            own.operands().slice(..3).eq(other.operands().slice(..3)) && own.is_unsigned() == other.is_unsigned()
        }),
    };
    if counts_alike { Ok(()) } else { Err(target.plain_error("operations cannot be fused")) }
}

/// Replaces two loops that have passed [`check`] by one, in the place of `source`.
pub fn fuse(rewriter: &mut Rewriter<'_>, target: OpId, source: OpId) -> OpId {
    let last_operands = |op: Op<'_>| op.operands().slice(op.operands().len() - op.results().len()..).ids();
    let inits = [target, source].map(|op| last_operands(rewriter.op(op))).concat();
    let forall = rewriter.op(source).cast::<Forall>().map(|op| (op.ranges(), op.attr(&Forall::key().mapping())));
    rewriter.at(source);
    let (fused, block) = match &forall {
        Some((ranges, mapping)) => bare_forall(rewriter, ranges.each_ref().map(Vec::as_slice), &inits, *mapping),
        None => {
            let made = scf::build_for(rewriter, [0, 1, 2].map(|at| rewriter.op(source).operand(at).id()), &inits);
            let key = For::key().unsigned_cmp();
            rewriter.set_attr(made.0, &key, rewriter.op(source).attr(&key));
            made
        }
    };
    let arguments = rewriter.block(block).arguments().ids();
    let (counters, carried) = arguments.split_at(arguments.len() - inits.len());
    let own_count = rewriter.op(target).results().len();
    let mut ends = Vec::new();
    for (op, carried) in [(target, &carried[..own_count]), (source, &carried[own_count..])] {
        let body = rewriter.op(op).region(0).entry().expect("a verified loop has a body");
        let (body, end) = (body.id(), body.last_op().expect("it has a terminator").id());
        rewriter.inline_block(body, Position::End(block), &[counters, carried].concat());
        ends.push(end);
    }
    if forall.is_some() {
        let end = InParallel::builder(rewriter.go_to(Position::End(block))).create();
        let writes = rewriter.create_block(rewriter.op(end).region(0).id(), None, &[]);
        for write in ends.iter().flat_map(|&end| rewriter.op(end).region(0).ops().map(Op::id)).collect::<Vec<_>>() {
            rewriter.go_to(Position::End(writes)).clone_op(write, &mut Mapping::default());
        }
    } else {
        let yielded: ValueIds = ends.iter().flat_map(|&end| rewriter.op(end).operands().ids()).collect();
        scf::build_yield(rewriter, block, &yielded);
    }
    ends.into_iter().for_each(|end| rewriter.erase_op(end));
    let results = rewriter.op(fused).results().ids();
    rewriter.replace_op(target, &results[..own_count]);
    rewriter.replace_op(source, &results[own_count..]);
    fused
}
