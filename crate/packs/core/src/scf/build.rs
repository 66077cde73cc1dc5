//! Creating `scf` ops. Their blocks come with arguments but no ops: fill each, and end it with its terminator.

use passlab_ir::{BlockId, Body, OpId, Position, Rewriter, Type, Types, ValueId};

use super::{For, If, Parallel, While, Yield};

fn types_of(body: &Body, values: &[ValueId]) -> Types {
    values.iter().map(|&value| body.value(value).ty()).collect()
}

fn add_block(rewriter: &mut Rewriter<'_>, op: OpId, region: usize, arguments: &[Type]) -> BlockId {
    rewriter.create_block(rewriter.op(op).region(region).id(), None, arguments)
}

/// Gives an `scf.for` over `[lower, upper, step]`, and its body.
pub fn build_for(rewriter: &mut Rewriter<'_>, range: [ValueId; 3], inits: &[ValueId]) -> (OpId, BlockId) {
    let types = types_of(rewriter, &[&range[..1], inits].concat());
    let [lower, upper, step] = range;
    let op = For::builder(rewriter)
        .lower_bound(lower)
        .upper_bound(upper)
        .step(step)
        .inits(inits)
        .outputs(&types[1..])
        .create();
    (op, add_block(rewriter, op, 0, &types))
}

/// Gives an `scf.if`, its first block, and its second if `has_else`.
pub fn build_if(
    rewriter: &mut Rewriter<'_>,
    condition: ValueId,
    results: &[Type],
    has_else: bool,
) -> (OpId, BlockId, Option<BlockId>) {
    let op = If::builder(rewriter).condition(condition).outputs(results).create();
    (op, add_block(rewriter, op, 0, &[]), has_else.then(|| add_block(rewriter, op, 1, &[])))
}

/// Gives an `scf.while`, and its two blocks.
pub fn build_while(rewriter: &mut Rewriter<'_>, inits: &[ValueId], results: &[Type]) -> (OpId, BlockId, BlockId) {
    let op = While::builder(rewriter).inits(inits).outputs(results).create();
    let types = types_of(rewriter, inits);
    (op, add_block(rewriter, op, 0, &types), add_block(rewriter, op, 1, results))
}

/// Gives an `scf.parallel` over `[lowers, uppers, steps]`, and its body, which must end with an `scf.reduce`.
pub fn build_parallel(rewriter: &mut Rewriter<'_>, ranges: [&[ValueId]; 3], inits: &[ValueId]) -> (OpId, BlockId) {
    let [lowers, uppers, steps] = ranges;
    let types = types_of(rewriter, inits);
    let op = Parallel::builder(rewriter)
        .lower_bounds(lowers)
        .upper_bounds(uppers)
        .steps(steps)
        .inits(inits)
        .outputs(&types)
        .create();
    (op, add_block(rewriter, op, 0, &vec![Type::INDEX; steps.len()]))
}

/// Ends a block with an `scf.yield`. The rewriter's position stays where it is.
pub fn build_yield(rewriter: &mut Rewriter<'_>, block: BlockId, values: &[ValueId]) -> OpId {
    rewriter.inside(Position::End(block), |rewriter| Yield::builder(rewriter).values(values).create())
}
