//! `convert-scf-to-cf`: structured control flow as branches between blocks.

use std::cell::LazyCell;

use super::counter::Counter;
use crate::arith::{self, SignedRange};
use crate::cf::{self, Target};
use crate::scf::{self, ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While, inline_with_exit};
use passlab_ir::{
    AttrKind, Block, BlockId, Body, Departure, Dominance, Int, MAX_NESTING, NamedAttr, Op, OpDef, OpId, Pattern,
    Position, RegionId, Rewriter, Type, ValueIds,
};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::UNREACHABLE_BLOCK;
use passlab_rewrite::{fold_once, try_pattern};

use crate::bodies::for_each_body;

static WIDE_SWITCH: Departure = Departure {
    name: "wide-switch",
    reference: "mlir-opt switches on the low 32 bits of the index, which is wrong when the index or a case needs \
                more",
};

pass! {
    /// Replaces the `scf` loops and conditionals by blocks and branches.
    pub struct ConvertScfToCf: "convert-scf-to-cf" {
        /// Makes no difference here: no pattern of this pass is ever undone.
        allow_pattern_rollback: bool = true,
    }
    name: "SCFToControlFlowPass",
    counters: [("num-lowered", "Ops lowered")],
}

static PATTERNS: &[Pattern] = &[
    Pattern::new("ForLowering", lower_for).rooted_at(&For),
    Pattern::new("IfLowering", lower_if).rooted_at(&If),
    Pattern::new("DoWhileLowering", lower_do_while).rooted_at(&While),
    Pattern::new("WhileLowering", lower_while).rooted_at(&While),
    Pattern::new("ParallelLowering", lower_parallel).rooted_at(&Parallel),
    Pattern::new("ForallLowering", lower_forall).rooted_at(&Forall),
    Pattern::new("IndexSwitchLowering", |rewriter, op| lower_index_switch(rewriter, op, 64)).rooted_at(&IndexSwitch),
    Pattern::new("ExecuteRegionLowering", lower_execute_region).rooted_at(&ExecuteRegion),
];

static NARROW_SWITCH: Pattern =
    Pattern::new("IndexSwitchLowering", |rewriter, op| lower_index_switch(rewriter, op, 32));

impl Pass for ConvertScfToCf {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let is_stuck = |op: &Op<'_>| op.is(&Forall) && !op.results().is_empty();
        if let Some(op) = cx.op().walk_deep().find(is_stuck) {
            let message = "failed to legalize operation 'scf.forall' that was explicitly marked illegal";
            return Err(cx.fail(op.plain_error(message)));
        }
        let [lowered, _] = for_each_body(cx, &|body| [lower_all(body), 0]);
        cx.count("num-lowered", lowered);
        Ok(())
    }
}

fn patterns_for(def: &'static OpDef) -> impl Iterator<Item = &'static Pattern> {
    PATTERNS.iter().filter(move |pattern| pattern.root == Some(def))
}

/// Goes from the last op to the first, so that splitting a block moves each op only once.
fn lower_all(body: &mut Body) -> usize {
    let structured = body.root().walk_post_order().filter(|op| patterns_for(op.def()).next().is_some());
    let ops = structured.map(Op::id).collect::<Vec<_>>();
    note_unreachable(body, &ops);
    // The range of a loop's counter is known only while the loop is there.
    let narrow: Vec<_> = ops.iter().map(|&op| body.op(op).cast().is_some_and(fits_32_bits)).collect();
    let mut rewriter = Rewriter::new(body);
    for (&op, is_narrow) in ops.iter().zip(narrow).rev() {
        if !(is_narrow && try_pattern(&mut rewriter, op, &NARROW_SWITCH)) {
            lower(&mut rewriter, op);
        }
    }
    ops.len()
}

fn fits_32_bits(switch: IndexSwitch<'_>) -> bool {
    let fits = SignedRange::of(switch.arg(), 64).is_within(SignedRange::of_width(32));
    switch.cases().iter().all(|&case| fits && i32::try_from(case).is_ok())
}

fn note_unreachable(body: &Body, ops: &[OpId]) {
    let dominance = LazyCell::new(|| Dominance::new(body));
    let is_cut_off = |block: Block<'_>| !block.is_entry() && !dominance.is_reachable(block);
    let cut_off = ops.iter().map(|&op| body.op(op)).filter(|op| op.block().is_some_and(is_cut_off));
    cut_off.for_each(|op| op.depart(&UNREACHABLE_BLOCK));
}

fn lower(rewriter: &mut Rewriter<'_>, op: OpId) {
    // Negations may form a ring in a graph region or in dead code.
    (0..MAX_NESTING).find(|_| !fold_once(rewriter, op));
    patterns_for(rewriter.op(op).def()).find(|pattern| try_pattern(rewriter, op, pattern));
}

/// Splits the op's block just before it, and gives both halves.
fn split_at(rewriter: &mut Rewriter<'_>, op: OpId) -> (BlockId, BlockId) {
    (rewriter.resolve(Position::Before(op)).0, rewriter.split_block(Position::Before(op)))
}

fn region_around(body: &Body, block: BlockId) -> RegionId {
    body.block(block).region().expect("the block is in a region").id()
}

/// Passes a loop's LLVM attributes on to the branch that closes it, which is where LLVM looks for them.
fn mark_latch(rewriter: &mut Rewriter<'_>, loop_op: OpId, latch: OpId) {
    let is_llvm = |entry: &&NamedAttr| matches!(entry.value.kind(), AttrKind::Dialect { def, .. } if def.name.starts_with("llvm."));
    let entries: Vec<_> = rewriter.op(loop_op).attributes().iter().filter(is_llvm).copied().collect();
    rewriter.set_attributes(latch, &entries);
}

fn lower_for(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let for_op = rewriter.view::<For>(op);
    let counter = Counter::of(for_op);
    let header = for_op.loop_body().id();
    let carried = for_op.loop_body().arguments().ids();
    let end = for_op.yield_op().id();
    let inits = [&[for_op.lower_bound().id()], &for_op.inits().ids()[..]].concat();

    let (head, rest) = split_at(rewriter, op);
    let work = rewriter.split_block(Position::Start(header));
    rewriter.inline_region(rewriter.op(op).region(0).id(), region_around(rewriter, rest), Some(rest));
    let next = counter.advance(rewriter.go_to(Position::Before(end)), carried[0]);
    let again = Target::new(header, &[&[next], &rewriter.op(end).operands().ids()[..]].concat());
    let latch = cf::branch(rewriter, &again);
    mark_latch(rewriter, op, latch);
    rewriter.erase_op(end);

    cf::branch(rewriter.go_to(Position::End(head)), &Target::new(header, &inits));
    let goes_on = counter.goes_on(rewriter.go_to(Position::End(header)), carried[0]);
    cf::branch_if(rewriter, goes_on, &Target::new(work, &[]), &Target::new(rest, &[]));
    rewriter.replace_op(op, &carried[1..]);
    Some(())
}

/// Moves one of the op's regions to just before `exit`, and gives the block where it starts.
fn inline_arm(rewriter: &mut Rewriter<'_>, op: OpId, region: usize, exit: BlockId) -> Target {
    let region = rewriter.op(op).region(region);
    let entry = region.entry().map_or(exit, Block::id);
    inline_with_exit(rewriter, region.id(), exit);
    Target::new(entry, &[])
}

fn lower_if(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let condition = rewriter.op(op).operand(0).id();
    let types = rewriter.op(op).results().types();
    let (head, mut exit) = split_at(rewriter, op);
    if !types.is_empty() {
        let rest = Target::new(exit, &[]);
        exit = rewriter.create_block(region_around(rewriter, exit), Some(exit), &types);
        cf::branch(rewriter.go_to(Position::End(exit)), &rest);
    }
    let [then, otherwise] = [0, 1].map(|region| inline_arm(rewriter, op, region, exit));
    cf::branch_if(rewriter.locate_at(op).go_to(Position::End(head)), condition, &then, &otherwise);
    rewriter.replace_op(op, &rewriter.block(exit).arguments().ids());
    Some(())
}

fn lower_index_switch(rewriter: &mut Rewriter<'_>, op: OpId, width: u32) -> Option<()> {
    let switch = rewriter.view::<IndexSwitch>(op);
    let index = switch.arg().id();
    let values = switch.cases();
    let types = switch.results().types();
    let location = switch.location();
    if width == 64 {
        switch.depart(&WIDE_SWITCH);
    }
    let (head, exit) = split_at(rewriter, op);
    let results: ValueIds = types.iter().map(|&ty| rewriter.silently().add_argument(exit, ty, location)).collect();
    let cases =
        values.iter().zip(1..).map(|(&value, at)| (Int::from_i64(width, value), inline_arm(rewriter, op, at, exit)));
    let cases = cases.collect::<Vec<_>>();
    let default = inline_arm(rewriter, op, 0, exit);
    rewriter.locate_at(op).go_to(Position::End(head));
    let flag = arith::convert(rewriter, &arith::IndexCast, index, Type::integer(width));
    cf::switch(rewriter, flag, &default, &cases);
    rewriter.replace_op(op, &results);
    Some(())
}

fn lower_execute_region(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    scf::inline_execute_region(rewriter, op);
    Some(())
}

/// A loop whose second region only hands its arguments back needs no block for it.
fn lower_do_while(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let after = while_op.after_block();
    after.only_op().filter(|end| end.operands().eq(after.arguments()))?;
    let (test, _, results) = lower_test(rewriter, op, while_op.before_block().id());
    mark_latch(rewriter, op, test);
    rewriter.replace_op(op, &results);
    Some(())
}

fn lower_while(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let before = while_op.before_block().id();
    let after = while_op.after_block().id();
    let end = while_op.yield_op().id();
    let (_, rest, results) = lower_test(rewriter, op, after);
    rewriter.inline_region(region_around(rewriter, after), region_around(rewriter, rest), Some(rest));
    let again = Target::new(before, &rewriter.op(end).operands().ids());
    let latch = cf::branch(rewriter.at(end), &again);
    mark_latch(rewriter, op, latch);
    rewriter.erase_op(end);
    rewriter.replace_op(op, &results);
    Some(())
}

/// Puts the first region of an `scf.while` in the loop's place, going on to `next` while its condition holds. Gives
/// that branch, the block after the loop, and the loop's results.
fn lower_test(rewriter: &mut Rewriter<'_>, op: OpId, next: BlockId) -> (OpId, BlockId, ValueIds) {
    let while_op = rewriter.view::<While>(op);
    let entry = Target::new(while_op.before_block().id(), &while_op.inits().ids());
    let end = while_op.condition_op();
    let condition = end.condition().id();
    let passed = end.args().ids();
    let end = end.id();
    let (head, rest) = split_at(rewriter, op);
    rewriter.inline_region(region_around(rewriter, entry.block), region_around(rewriter, rest), Some(rest));
    cf::branch(rewriter.go_to(Position::End(head)), &entry);
    let test = cf::branch_if(rewriter.at(end), condition, &Target::new(next, &passed), &Target::new(rest, &[]));
    rewriter.erase_op(end);
    (test, rest, passed)
}

/// A loop that shares no tensor is an `scf.parallel`.
fn lower_forall(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let forall = rewriter.view::<Forall>(op);
    let work = forall.loop_body().id();
    let end = forall.in_parallel().id();
    let ranges = forall.ranges();
    let mut values = |list: Vec<_>| list.into_iter().map(|one| arith::value_of(rewriter, one, Type::INDEX)).collect();
    let [lowers, uppers, steps]: [ValueIds; 3] = ranges.map(&mut values);
    rewriter.erase_op(end);
    if steps.is_empty() {
        rewriter.inline_block(work, Position::Before(op), &[]);
        rewriter.erase_op(op);
        return Some(());
    }
    let (parallel, block) = scf::build_parallel(rewriter, [&lowers, &uppers, &steps], &[]);
    rewriter.inline_block(work, Position::End(block), &rewriter.block(block).arguments().ids());
    scf::Reduce::builder(rewriter.go_to(Position::End(block))).create();
    rewriter.erase_op(op);
    lower(rewriter, parallel);
    Some(())
}

/// One `scf.for` for each dimension, which carries the reduced values.
fn lower_parallel(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let parallel = rewriter.view::<Parallel>(op);
    let work = parallel.loop_body().id();
    let reduce = parallel.reduce_op().id();
    let mut carried = parallel.inits().ids();
    let ranges = (0..parallel.steps().len()).map(|at| [0, 1, 2].map(|group| parallel.operand_group(group).at(at).id()));
    let mut nest = Vec::<(OpId, BlockId)>::new();
    let mut variables = ValueIds::new();
    for range in ranges.collect::<Vec<_>>() {
        let (for_op, block) = scf::build_for(rewriter, range, &carried);
        if let Some(&(_, outer)) = nest.last() {
            scf::build_yield(rewriter, outer, &rewriter.op(for_op).results().ids());
        }
        carried = rewriter.block(block).arguments().ids();
        variables.push(carried.remove(0));
        nest.push((for_op, block));
        rewriter.go_to(Position::End(block));
    }

    let innermost = nest.last()?.1;
    rewriter.inline_block(work, Position::End(innermost), &variables);
    for (at, value) in carried.iter_mut().enumerate() {
        let block = rewriter.op(reduce).region(at).entry()?;
        let operand = rewriter.op(reduce).operand(at).id();
        let end = block.last_op()?.id();
        rewriter.inline_block(block.id(), Position::Before(reduce), &[*value, operand]);
        *value = rewriter.op(end).operand(0).id();
        rewriter.erase_op(end);
    }
    rewriter.erase_op(reduce);
    scf::build_yield(rewriter, innermost, &carried);
    rewriter.replace_op_with(op, nest[0].0);
    nest.into_iter().for_each(|(for_op, _)| lower(rewriter, for_op));
    Some(())
}
