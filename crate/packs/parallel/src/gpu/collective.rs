//! What the threads of a block, or of a subgroup, do together.

use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot};
use passlab_ir::{
    ANY_TYPE, Attr, Block, Folded, I1, I32, I32Attr, Op, OpId, Pattern, PropertyKind, Rewriter, Type, TypeRule,
    UnitAttr, Value, Verified, ensure, enum_attr, name_results_as_declared, ops, property_kinds, require,
    type_constraints,
};

use super::{DIALECT, Launch};

enum_attr! {
    /// How the values of two threads combine.
    pub Reduction "built-in reduction operations supported by gpu.allreduce.": Bare("gpu.all_reduce_op") {
        Add = 0 "add", Mul = 1 "mul", MinUI = 2 "minui", MinSI = 3 "minsi", MinNumF = 4 "minnumf", MaxUI = 5 "maxui",
        MaxSI = 6 "maxsi", MaxNumF = 7 "maxnumf", And = 8 "and", Or = 9 "or", Xor = 10 "xor",
        MinimumF = 11 "minimumf", MaximumF = 12 "maximumf",
    }

    /// How a lane finds the one that it reads from.
    pub ShuffleMode "Indexing modes supported by gpu.shuffle.": Bare("gpu.shuffle_mode") {
        Xor = 0 "xor", Up = 2 "up", Down = 1 "down", Index = 3 "idx",
    }

    /// Which lane all the others read from.
    pub BroadcastType "a lane to broadcast from": Bare("gpu.broadcast") {
        FirstActive = 0 "first_active_lane", Specific = 1 "specific_lane",
    }
}

fn is_number(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

type_constraints! {
    pub(super) SCALAR "Integer or Float" = is_number;
    SCALAR_OR_ROW "Integer or Float or fixed-length vector of Integer or Float values of ranks 1" =
        |ty| is_number(ty) || (ty.is_vector() && ty.rank() == Some(1) && !ty.scalable_dimensions().contains(&true) && is_number(ty.scalar()));
}

property_kinds! {
    pub Offset "32-bit signless integer attribute whose minimum value is 0": i64 {
        Typed(Type::I32), |attr| I32Attr::read(attr).filter(|&offset| offset >= 0), I32Attr::write
    }
    pub Width "32-bit signless integer attribute whose value is a power of two > 0": i64 {
        Typed(Type::I32), |attr| I32Attr::read(attr).filter(|&width| is_power_of_two(width)), I32Attr::write
    }
}

fn is_power_of_two(number: i64) -> bool {
    (number as u32).is_power_of_two()
}

const REDUCTION: Directive = Directive { name: "Reduction", parse: parse_reduction, print: print_reduction };

ops! {
    pub(super) COLLECTIVE_OPS;

    /// Waits until every thread of the block has come this far, and sees what they wrote.
    Barrier "gpu.barrier" { format: "attr-dict", patterns: [Pattern::new("eraseRedundantGpuBarrierOps", erase_repeated_barrier)] }

    /// Combines one value from each thread of the block, and gives the result to all.
    AllReduce "gpu.all_reduce" {
        operands: [value: SCALAR],
        results: [result: SCALAR],
        properties: [kind as "op": Reduction[?], uniform: UnitAttr[?]],
        regions: [combiner: Any],
        traits: [SAME_OPERANDS_AND_RESULT_TYPE, ISOLATED_FROM_ABOVE],
        format: "custom<Reduction>($op) $value (`uniform` $uniform^)? $combiner attr-dict `:` functional-type(operands, results)",
        directives: [REDUCTION],
        verify_regions: verify_all_reduce,
        folds: [mark_uniform],
    }

    /// Combines one value from each thread of the subgroup, or of each cluster in it.
    SubgroupReduce "gpu.subgroup_reduce" {
        operands: [value: SCALAR_OR_ROW],
        results: [result: SCALAR_OR_ROW],
        properties: [kind as "op": Reduction, uniform: UnitAttr[?], cluster_size: I32Attr[?], cluster_stride: I32Attr = 1],
        traits: [SAME_OPERANDS_AND_RESULT_TYPE],
        format: "custom<Reduction>($op) $value (`uniform` $uniform^)? \
                 (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? \
                 attr-dict `:` functional-type(operands, results)",
        directives: [REDUCTION],
        verify: verify_subgroup_reduce,
        folds: [cluster_of_one, mark_uniform],
    }

    /// Gives values to the `gpu` op around it.
    Yield "gpu.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "attr-dict ($values^ `:` type($values))?",
    }

    /// Reads a value of another lane of the subgroup.
    Shuffle "gpu.shuffle" {
        operands: [value: SCALAR_OR_ROW, offset: I32, width: I32],
        results: [result as "shuffleResult": SCALAR_OR_ROW, valid: I1],
        properties: [mode: ShuffleMode],
        traits: [PURE],
        types: [TypeRule::Same(&["value", "shuffleResult"])],
        format: "` ` $mode $value `,` $offset `,` $width attr-dict `:` type($value)",
        result_names: name_results_as_declared,
    }

    /// Reads a value of the lane that is a fixed distance on, wrapping around.
    Rotate "gpu.rotate" {
        operands: [value: SCALAR_OR_ROW],
        results: [result as "rotateResult": SCALAR_OR_ROW, valid: I1],
        properties: [offset: Offset, width: Width],
        traits: [PURE],
        types: [TypeRule::Same(&["value", "rotateResult"])],
        format: "$value `,` $offset `,` $width attr-dict `:` type($value)",
        result_names: name_results_as_declared,
        verify: verify_rotate,
    }

    /// Gives one lane's value to the whole subgroup.
    SubgroupBroadcast "gpu.subgroup_broadcast" {
        operands: [src: ANY_TYPE, lane: I32[?]],
        results: [result: ANY_TYPE],
        properties: [broadcast_type: BroadcastType],
        traits: [NO_MEMORY_EFFECT],
        speculatable: names_lane,
        types: [TypeRule::Same(&["result", "src"])],
        format: "$src `,` ` ` $broadcast_type ($lane^)? attr-dict `:` type($result)",
        verify: verify_broadcast,
        folds: [broadcast_of_broadcast],
    }
}

fn parse_reduction(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    if let Some(word) = parser.take_keyword() {
        let kind = Reduction.case_named(&word).ok_or_else(|| parser.error(&"invalid op kind"))?;
        slots[0].attr = Some(Reduction.attr(kind));
    }
    Ok(())
}

fn print_reduction(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    if let Some(kind) = slots[0].attr {
        printer.text(" ");
        printer.property(Reduction::CONSTRAINT, kind);
    }
}

fn verify_reduction(op: Op<'_>, kind: Reduction) -> Verified {
    use Reduction::{Add, MaxNumF, MaximumF, MinNumF, MinimumF, Mul};
    let ty = op.result(0).ty();
    let is_on_floats = matches!(kind, MinNumF | MaxNumF | MinimumF | MaximumF);
    if matches!(kind, Add | Mul) || is_on_floats == ty.scalar().is_float() {
        return Ok(());
    }
    let word = Reduction.spell(kind as u64);
    Err(op.plain_error(format_args!("`{word}` reduction operation is not compatible with type '{ty}'")))
}

fn verify_all_reduce(op: AllReduce<'_>) -> Verified {
    let fail = |message: &str| Err(op.plain_error(message));
    let entry = match (op.kind(), op.combiner().entry()) {
        (Some(kind), None) => return verify_reduction(op.op, kind),
        (None, Some(entry)) => entry,
        _ => return fail("expected either an op attribute or a non-empty body"),
    };
    let ty = op.result().ty();
    match entry.arguments().types()[..] {
        [left, right] if left == ty && right == ty => {}
        [_, _] => return fail("incorrect region argument type"),
        _ => return fail("expected two region arguments"),
    }
    let mut yields = op.combiner().blocks().filter_map(Block::last_op).filter(|end| end.is(&Yield)).peekable();
    if yields.peek().is_none() {
        return fail("expected gpu.yield op in region");
    }
    yields.try_for_each(|end| match end.operands().only() {
        None => fail("expected one gpu.yield operand"),
        Some(value) if value.ty() != ty => fail("incorrect gpu.yield type"),
        Some(_) => Ok(()),
    })
}

fn verify_subgroup_reduce(op: SubgroupReduce<'_>) -> Verified {
    verify_reduction(op.op, op.kind())?;
    let stride = op.cluster_stride();
    match op.cluster_size() {
        Some(size) => ensure!(op, is_power_of_two(size), "cluster size {size} is not a power of two"),
        None => ensure!(op, stride == 1, "cluster stride can only be specified if cluster size is specified"),
    }
    ensure!(op, is_power_of_two(stride), "cluster stride {stride} is not a power of two");
    Ok(())
}

fn verify_rotate(op: Rotate<'_>) -> Verified {
    ensure!(op, op.offset() < op.width(), "offset must be in the range [0, {})", op.width());
    Ok(())
}

fn names_lane(op: SubgroupBroadcast<'_>) -> bool {
    op.broadcast_type() == BroadcastType::Specific
}

fn verify_broadcast(op: SubgroupBroadcast<'_>) -> Verified {
    ensure!(op, names_lane(op) || op.lane().is_none(), "lane can only be specified for `specific_lane` broadcast");
    ensure!(op, !names_lane(op) || op.lane().is_some(), "lane must be specified for `specific_lane` broadcast");
    Ok(())
}

/// Of two barriers in a row, one is enough.
fn erase_repeated_barrier(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    require!(rewriter.op(op).next()?.is(&Barrier), "the next op is not a barrier");
    rewriter.erase_op(op);
    Some(())
}

/// Every thread runs the first block of a launch.
fn mark_uniform(op: Op<'_>) -> Option<Folded> {
    require!(op.attr("uniform").is_none(), "it is marked already");
    require!(op.parent_op()?.is(&Launch) && op.block()?.is_entry(), "it is not in the first block of a launch");
    Some(Folded::in_place(|body, op| body.set_attr(op, "uniform", Some(Attr::UNIT))))
}

/// A lane that is alone in its cluster keeps its value.
fn cluster_of_one(op: SubgroupReduce<'_>) -> Option<Value<'_>> {
    require!(op.cluster_size() == Some(1), "a cluster may have several lanes");
    Some(op.value())
}

/// All lanes have the same value after the first broadcast.
fn broadcast_of_broadcast(op: SubgroupBroadcast<'_>) -> Option<Value<'_>> {
    op.src().defined_by::<SubgroupBroadcast>().map(SubgroupBroadcast::result)
}
