//! Ops that make a tensor from sizes and scalars.

use passlab_ir::{
    ANY_TYPE, Attr, Block, DYNAMIC, Dense, Departure, FoldResult, INDEX, Op, OpId, Pattern, RANKED_TENSOR, Rewriter,
    Type, TypeRule, Value, ValueId, Verified, ensure, ops, require, type_constraints,
};

use super::cast::{refines, replace_by_cast};
use super::{Cast, DIALECT, Pad, dense_element, name_result, shape};
use passlab_core::indexing::{make_constants_static, mixed, statics_of, values_of, verify_dynamic_sizes};

static UNDEFINED_ELEMENT: Departure = Departure {
    name: "undefined-element",
    reference: "mlir-opt takes poison for 0 in a constant, and crashes on other constants that are no numbers",
};

type_constraints! {
    STATIC_TENSOR "statically shaped tensor of any type values" in RankedTensor = |ty| ty.is_tensor() && ty.has_static_shape();
}

const ELEMENTS_MATCH: &str = "operand types match result element type";

ops! {
    pub(super) OPS;

    /// A tensor of a given shape whose elements are unspecified.
    Empty "tensor.empty" {
        operands: [dynamic_sizes as "dynamicSizes": INDEX[*]],
        results: [result: RANKED_TENSOR],
        traits: [PURE],
        format: "`(` $dynamicSizes `)` attr-dict `:` type($result)",
        verify: verify_sizes,
        patterns: [
            Pattern::new("ReplaceEmptyTensorStaticShapeDims", constant_sizes),
            Pattern::new("FoldEmptyTensorWithDimOp", super::dimension::size_of_empty)
                .rooted_at(&super::Dim),
        ],
    }

    /// A tensor of these elements, in row-major order.
    FromElements "tensor.from_elements" {
        operands: [elements: ANY_TYPE[*]],
        results: [result: STATIC_TENSOR],
        traits: [PURE],
        types: [
            TypeRule::Derived { from: "result", to: "elements", derive: Type::element, description: ELEMENTS_MATCH },
            TypeRule::Holds { check: has_every_element, description: ELEMENTS_MATCH },
        ],
        format: "$elements attr-dict `:` type($result)",
        result_names: name_result,
        folds: [constant_elements],
    }

    /// A tensor whose region computes each element from its indices.
    Generate "tensor.generate" {
        operands: [dynamic_extents as "dynamicExtents": INDEX[*]],
        results: [result: RANKED_TENSOR],
        regions: [elements as "body": One],
        traits: [RECURSIVE_EFFECTS, SINGLE_BLOCK],
        terminator: Yield,
        format: "$dynamicExtents $body attr-dict `:` type($result)",
        result_names: name_result,
        verify: verify_sizes,
        verify_regions: verify_generator,
        patterns: [Pattern::new("StaticTensorGenerate", constant_sizes)],
    }

    /// A tensor with one value everywhere.
    Splat "tensor.splat" {
        operands: [input: ANY_TYPE, dynamic_sizes as "dynamicSizes": INDEX[*]],
        results: [aggregate: RANKED_TENSOR],
        traits: [PURE],
        types: [TypeRule::Derived {
            from: "aggregate",
            to: "input",
            derive: Type::element,
            description: "operand type matches element type of result",
        }],
        format: "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
        result_names: name_result,
        verify: verify_sizes,
        folds: [constant_splat],
    }

    /// Gives one element of a `tensor.generate`, or of the padding of a `tensor.pad`.
    Yield "tensor.yield" {
        operands: [value: ANY_TYPE],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parents: [Generate, Pad],
        format: "$value attr-dict `:` type($value)",
    }
}

/// A `tensor.empty` of these sizes.
pub fn empty(rewriter: &mut Rewriter<'_>, sizes: &[FoldResult], element: Type) -> ValueId {
    Empty::builder(rewriter)
        .dynamic_sizes(&values_of(sizes))
        .result(Type::tensor(&statics_of(sizes), element))
        .create_value()
}

fn verify_sizes(op: Op<'_>) -> Verified {
    verify_dynamic_sizes(op, op.result(0).ty(), op.operand_group(op.def().operands.len() - 1))
}

fn has_every_element(op: Op<'_>) -> bool {
    let ty = op.result(0).ty();
    ty.element_count() == Some(op.operands().len() as u64) && op.operands().all(|it| Some(it.ty()) == ty.element())
}

/// The element that the region of a `tensor.generate` or a `tensor.pad` gives.
pub(super) fn yielded(op: Op<'_>) -> Option<Value<'_>> {
    op.region(0).entry()?.last_op()?.operands().only()
}

fn verify_generator(generate: Generate<'_>) -> Verified {
    let ty = generate.result().ty();
    let indices = generate.elements().blocks().flat_map(Block::arguments);
    if !indices.clone().all(|index| index.ty().is_index()) {
        return Err(generate.plain_error("all body arguments must be index"));
    }
    if Some(indices.count()) != ty.rank() {
        return Err(generate.plain_error("must have one body argument per input dimension"));
    }
    let is_element = yielded(generate.op).map(Value::ty) == ty.element();
    ensure!(generate, is_element, "body must be terminated with a `yield` operation of the tensor element type");
    Ok(())
}

fn constant_elements(op: FromElements<'_>) -> Option<Attr> {
    let ty = op.result().ty();
    Dense::element_size(ty.element()?)?;
    require!(op.elements().all(|element| element.constant().is_some()), "an element is not a constant");
    let elements = op.elements().map(dense_element).collect::<Option<Vec<_>>>();
    Some(Attr::dense(ty, elements.or_else(|| op.decline_by(&UNDEFINED_ELEMENT))?))
}

fn constant_splat(splat: Splat<'_>) -> Option<Attr> {
    let ty = splat.aggregate().ty();
    let value = dense_element(splat.input())?;
    (ty.has_static_shape() && value.is_number()).then(|| Attr::splat(ty, value))
}

/// The sizes of a `tensor.empty` or a `tensor.generate`.
pub(super) fn sizes(op: Op<'_>) -> Vec<FoldResult> {
    mixed(shape(op.result(0)), op.operands())
}

/// Sizes that are constants move into the type.
fn constant_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    let def = old.def();
    let mut sizes = sizes(old);
    let region = old.regions().next().map(|region| region.id());
    require!(make_constants_static(rewriter, &mut sizes, |size| size >= 0), "no dynamic size is a constant");
    let ty = old.result(0).ty().with_shape(&statics_of(&sizes));
    let new = rewriter.build(def).operands(&values_of(&sizes)).result(ty).finish();
    if let Some(region) = region {
        rewriter.inline_region(region, rewriter.op(new).region(0).id(), None);
    }
    replace_by_cast(rewriter, op, rewriter.op(new).result(0).id())
}

pub const CAST_OF_EMPTY: Pattern = Pattern::new("FoldEmptyTensorWithCastOp", cast_of_empty);

/// An empty tensor takes on the static sizes that a cast gives it.
fn cast_of_empty(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let cast = rewriter.view::<Cast>(op);
    let empty = cast.source().defined_by::<Empty>().filter(|_| refines(cast.dest().ty(), cast.source().ty()))?;
    let still_dynamic = sizes(empty.op).into_iter().zip(shape(cast.dest())).filter(|&(_, &size)| size == DYNAMIC);
    let sizes = values_of(&still_dynamic.map(|(size, _)| size).collect::<Vec<_>>());
    passlab_core::arith::replace_by(rewriter, op, &Empty, &sizes)
}
