//! `scf-parallel-loop-fusion`.
//!
//! Two loops are fused if mlir-opt would fuse them, by a comparison of their loads and stores, and if the dependence
//! analysis also finds that no element is touched at two different points.

use passlab_core::memref::{Load, Store};
use passlab_core::scf::{self, Parallel, Reduce};
use passlab_interfaces::alias::{Aliases, Origin};
use passlab_ir::{Block, Departure, Op, OpId, Position, Rewriter, RuleKind, Value, ValueIds, decline, require};
use passlab_pass::{Pass, PassContext, PassResult, SharedAnalysis, pass};

use crate::passes::affine::analysis::{fusing_reorders, survey_calls};
use crate::passes::functions::for_each_body_with_aliases;

pass! {
    /// Fuses neighbouring `scf.parallel` loops over the same points.
    pub struct ScfParallelLoopFusion: "scf-parallel-loop-fusion" {}
    name: "SCFParallelLoopFusion",
}

static REORDERING: Departure = Departure {
    name: "parallel-fusion-dependence",
    reference: "mlir-opt fuses the loops, which is wrong when they touch the same memory at different points",
};

impl Pass for ScfParallelLoopFusion {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        for_each_body_with_aliases(cx, &|body, aliases| {
            let blocks = body.root().walk_post_order().filter(|op| !op.is_stub()).flat_map(Op::regions);
            let chains: Vec<_> = blocks.flat_map(|region| region.blocks()).flat_map(chains).collect();
            let rewriter = &mut Rewriter::new(body);
            for chain in chains {
                chain.into_iter().reduce(|first, second| {
                    rewriter.silently().begin_rule(RuleKind::Pattern, "fuse parallel loops", second);
                    if check([first, second].map(|op| rewriter.view(op)), aliases).is_none() {
                        rewriter.silently().decline_rule();
                        return second;
                    }
                    fuse_parallel(rewriter, first, second)
                });
            }
        });
        Ok(())
    }
}

/// The runs of loops that have only ops without effects and regions between them.
fn chains(block: Block<'_>) -> Vec<Vec<OpId>> {
    let ops: Vec<_> = block.ops().collect();
    let runs = ops.split(|op| !op.is(&Parallel) && (op.regions().len() > 0 || !op.is_effect_free()));
    let loops = runs.map(|run| run.iter().filter(|op| op.is(&Parallel)).map(|op| op.id()).collect::<Vec<_>>());
    loops.filter(|chain| chain.len() > 1).collect()
}

fn check(loops: [Parallel<'_>; 2], aliases: &Aliases) -> Option<()> {
    let [first, second] = loops;
    require!(loops.iter().all(|op| !op.walk().skip(1).any(|inner| inner.is(&Parallel))), "a loop holds another");
    let [own, other] = loops.map(|op| op.operands().slice(..3 * op.steps().len()));
    require!(own.eq(other), "the loops have different ranges");
    require!(
        reads_where_written(first, second) && reads_where_written(second, first),
        "one loop may load what the other stores at another point"
    );
    let is_too_early =
        |user| second.block().and_then(|it| it.ancestor_of(user)).is_some_and(|it| !second.is_before(it));
    require!(!first.users().any(is_too_early), "a result of the first loop is needed before the second ends");
    if fusing_reorders(loops, aliases) {
        second.depart_by_keeping(&REORDERING);
        return decline("the loops may touch one element at different points");
    }
    Some(())
}

/// Whether two memrefs are distinct whoever calls the function.
fn are_distinct<'a>(first: Value<'a>, second: Value<'a>) -> bool {
    match (Origin::of(first), Origin::of(second)) {
        (Origin::Allocation(first), Origin::Allocation(second)) => first != second,
        (Origin::Allocation(_), Origin::Argument(_)) | (Origin::Argument(_), Origin::Allocation(_)) => true,
        _ => false,
    }
}

/// Whether each load of `reader` from memory that `writer` stores to has the very subscripts of those stores.
fn reads_where_written<'a>(writer: Parallel<'a>, reader: Parallel<'a>) -> bool {
    let translated = |value: Value<'a>| match value.argument_of() == Some(writer.loop_body()) {
        true => reader.loop_body().argument(value.index()),
        false => value,
    };
    let is_same = |(stored, loaded): (Value<'a>, Value<'a>)| {
        translated(stored) == loaded
            || stored.defining_op().zip(loaded.defining_op()).is_some_and(|(a, b)| {
                a.is_effect_free() && a.has_same_shape_as(b) && a.operands().map(translated).eq(b.operands())
            })
    };
    let stores: Vec<_> = writer.walk().filter_map(Op::cast::<Store>).collect();
    reader.walk().filter_map(Op::cast::<Load>).all(|load| {
        let memref = load.memref();
        let first = stores.iter().find(|store| store.memref() == memref);
        let is_harmless = |store: &Store<'a>| match first.filter(|_| store.memref() == memref) {
            Some(first) => store.indices().eq(first.indices()) && store.indices().zip(load.indices()).all(is_same),
            None => are_distinct(store.memref(), memref),
        };
        memref.defining_op().is_none_or(|maker| maker.block() != load.block()) && stores.iter().all(is_harmless)
    })
}

/// Replaces two loops over the same points by one, in the place of the second.
fn fuse_parallel(rewriter: &mut Rewriter<'_>, first: OpId, second: OpId) -> OpId {
    let views = [first, second].map(|op| rewriter.view::<Parallel>(op));
    let ranges = [views[1].lower_bounds(), views[1].upper_bounds(), views[1].steps()].map(|list| list.ids());
    let inits: ValueIds = views.iter().flat_map(|op| op.inits().ids()).collect();
    let parts = views.map(|op| (op.loop_body().id(), op.reduce_op().id()));
    let (fused, block) = scf::build_parallel(rewriter.at(second), ranges.each_ref().map(|list| &list[..]), &inits);
    let counters = rewriter.block(block).arguments().ids();
    let (mut values, mut regions) = (ValueIds::new(), Vec::new());
    for (body, end) in parts {
        rewriter.inline_block(body, Position::End(block), &counters);
        values.extend(rewriter.op(end).operands().ids());
        for old in rewriter.op(end).region_ids() {
            let new = rewriter.silently().create_region();
            rewriter.inline_region(old, new, None);
            regions.push(new);
        }
        rewriter.erase_op(end);
    }
    Reduce::builder(rewriter.go_to(Position::End(block))).values(&values).reductions(&regions).create();
    let results = rewriter.op(fused).results().ids();
    let (own, other) = results.split_at(rewriter.op(first).results().len());
    rewriter.replace_op(first, own);
    rewriter.replace_op(second, other);
    fused
}
