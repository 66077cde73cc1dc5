//! Ops that give the same buffer under another type, or with a promise about it.

use passlab_interfaces::alias::ViewLike;
use passlab_ir::{
    ANY_MEMREF, Body, DYNAMIC, Departure, Folded, I32Attr, Op, OpId, OpState, RANKED_MEMREF, Rewriter, Type, Types,
    Value, ValueId, Verified, ensure, ops, property_kinds, shapes_are_compatible,
};

use super::layout::may_equal;
use super::{DIALECT, Layout};

pub(super) static CONTRADICTING_CAST: Departure = Departure {
    name: "contradicting-cast",
    reference: "mlir-opt merges this with a cast that contradicts it, into an op that does not verify",
};

ops! {
    pub(super) CAST_OPS;

    /// The same buffer, under a type that knows more or less about it.
    Cast "memref.cast" {
        operands: [source: ANY_MEMREF],
        results: [dest: ANY_MEMREF],
        traits: [PURE, CAST],
        format: "$source attr-dict `:` type($source) `to` type($dest)",
        result_names: name_cast,
        verify: verify_cast,
        folds: [cast_of_cast],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// The same buffer, seen from another memory space.
    MemorySpaceCast "memref.memory_space_cast" {
        operands: [source: ANY_MEMREF],
        results: [dest: ANY_MEMREF],
        traits: [PURE, CAST],
        format: "$source attr-dict `:` type($source) `to` type($dest)",
        result_names: name_space_cast,
        verify: verify_space_cast,
        folds: [space_cast_of_space_cast],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// The same buffer, with the promise that its address is a multiple of a number of bytes.
    AssumeAlignment "memref.assume_alignment" {
        operands: [memref: RANKED_MEMREF],
        results: [result: RANKED_MEMREF],
        properties: [alignment: PositiveI32],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$memref `,` $alignment attr-dict `:` type($memref)",
        result_names: name_assumption,
        verify: verify_assumption,
        folds: [same_assumption_twice],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// The same buffers, with the promise that no two of them overlap.
    DistinctObjects "memref.distinct_objects" {
        operands: [inputs: RANKED_MEMREF[*]],
        results: [outputs: RANKED_MEMREF[*]],
        traits: [PURE],
        infer: operand_types,
        format: "$inputs attr-dict `:` type($inputs)",
        verify: verify_distinct,
        interfaces: [ViewLike { source: |result| result.defining_op()?.operands().get(result.index()) }],
    }
}

property_kinds! {
    pub PositiveI32 "32-bit signless integer attribute whose value is positive": i64 {
        Typed(Type::I32), |attr| I32Attr::read(attr).filter(|&value| value > 0), I32Attr::write
    }
}

super::result_names!(name_cast "cast", name_space_cast "memspacecast", name_assumption "assume_align");

/// Whether `memref.cast` can take one type to the other.
pub fn are_cast_compatible(from: Type, to: Type) -> bool {
    let layouts_agree = || {
        let layouts = Layout::of(from).zip(Layout::of(to));
        layouts.is_some_and(|(from, to)| from.numbers().zip(to.numbers()).all(|(from, to)| may_equal(from, to)))
    };
    let shapes_agree = match (from.shape(), to.shape()) {
        (Some(left), Some(right)) => {
            shapes_are_compatible(left, right) && (from.layout() == to.layout() || layouts_agree())
        }
        (left, right) => left.or(right).is_some(),
    };
    shapes_agree && from.element() == to.element() && from.memory_space() == to.memory_space()
}

fn verify_cast(cast: Cast<'_>) -> Verified {
    verify_compatible(cast.op, are_cast_compatible(cast.source().ty(), cast.dest().ty()))
}

fn verify_space_cast(cast: MemorySpaceCast<'_>) -> Verified {
    let from = cast.source().ty();
    let to = cast.dest().ty();
    verify_compatible(
        cast.op,
        from.shape() == to.shape() && from.element() == to.element() && from.layout() == to.layout(),
    )
}

fn verify_compatible(cast: Op<'_>, holds: bool) -> Verified {
    let from = cast.operand(0).ty();
    let to = cast.result(0).ty();
    ensure!(cast, holds, "operand type '{from}' and result type '{to}' are cast incompatible");
    Ok(())
}

fn verify_assumption(assumption: AssumeAlignment<'_>) -> Verified {
    ensure!(assumption, assumption.alignment().count_ones() == 1, "alignment must be power of 2");
    Ok(())
}

fn operand_types(body: &Body, state: &OpState) -> Option<Types> {
    Some(state.operands.iter().map(|&operand| body.value(operand).ty()).collect())
}

fn verify_distinct(op: DistinctObjects<'_>) -> Verified {
    ensure!(op, op.inputs().types() == op.outputs().types(), "operand types and result types must match");
    ensure!(op, !op.inputs().is_empty(), "expected at least one operand");
    Ok(())
}

/// The source of the cast that defines a value, if that has a rank.
pub fn ranked_source(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by::<Cast>()?.source()).filter(|&source| source.ty().is_ranked_memref() && source != value)
}

/// The source of the cast that defines a value, if the cast only forgets sizes, strides or the offset.
pub fn more_static_source(value: Value<'_>) -> Option<Value<'_>> {
    let source = ranked_source(value)?;
    let from = source.ty();
    let to = value.ty();
    let keeps_sizes =
        from.shape()?.iter().zip(to.shape()?).all(|(&known, &claimed)| known != DYNAMIC || claimed == DYNAMIC);
    (keeps_sizes && Layout::of(from)?.tells_all_of(&Layout::of(to)?)).then_some(source)
}

/// The op stays, with each operand that `better` has a replacement for replaced.
pub(super) fn with_operands<'a>(op: Op<'a>, better: &dyn Fn(Value<'a>) -> Option<Value<'a>>) -> Option<Folded> {
    op.operands().find_map(better)?;
    let changes: Vec<_> = op.operands().map(|operand| better(operand).map(Value::id)).enumerate().collect();
    Some(Folded::in_place(move |body, op| {
        for (index, change) in changes {
            change.into_iter().for_each(|value| body.set_operand(op, index, value));
        }
    }))
}

/// An op that takes any ranked memref uses a cast's source instead of its result.
pub fn look_through_casts(op: Op<'_>) -> Option<Folded> {
    with_operands(op, &ranked_source)
}

/// Two casts are one, unless they contradict each other: then the program is wrong, but the IR stays valid.
fn cast_of_cast(cast: Cast<'_>) -> Option<Folded> {
    let source = ranked_source(cast.source())?;
    if !are_cast_compatible(source.ty(), cast.dest().ty()) {
        return cast.decline_by(&CONTRADICTING_CAST);
    }
    Some(Folded::with_operand(0, source))
}

fn space_cast_of_space_cast(cast: MemorySpaceCast<'_>) -> Option<Folded> {
    let source = cast.source().defined_by::<MemorySpaceCast>()?.source();
    (source != cast.source()).then(|| Folded::with_operand(0, source))
}

fn same_assumption_twice(outer: AssumeAlignment<'_>) -> Option<Value<'_>> {
    (outer.memref().defined_by::<AssumeAlignment>()?.alignment() == outer.alignment()).then(|| outer.memref())
}

/// Replaces an op by a cast of `value` to the type of its result.
pub(super) fn replace_with_cast(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) {
    let ty = rewriter.op(op).result(0).ty();
    Cast::builder(rewriter).source(value).dest(ty).replace(op);
}

/// Replaces an op by `value`, through a cast if the types differ.
pub fn replace_or_cast(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) {
    match rewriter.value(value).ty() == rewriter.op(op).result(0).ty() {
        true => rewriter.replace_op(op, &[value]),
        false => replace_with_cast(rewriter, op, value),
    }
}
