//! Reading and writing one element.

use passlab_ir::{
    ANY_TYPE, Attr, INDEX, Mapping, OpId, Pattern, RANKED_TENSOR, Rewriter, Type, TypeRule, Value, ValueIds, Verified,
    ensure, ops,
};

use super::destination::{ABSORB_CASTS, SECOND_OPERAND};
use super::{Cast, DIALECT, FromElements, Generate, create, name_result, shape};
use passlab_core::arith;

ops! {
    pub(super) OPS;

    /// The element at these indices.
    Extract "tensor.extract" {
        operands: [tensor: RANKED_TENSOR, indices: INDEX[*]],
        results: [result: ANY_TYPE],
        traits: [PURE],
        types: [TypeRule::Derived {
            from: "tensor",
            to: "result",
            derive: Type::element,
            description: "result type matches element type of tensor",
        }],
        format: "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        result_names: name_result,
        verify: verify_extract,
        folds: [element_of_splat, listed_element, constant_element, inserted_element],
        patterns: [
            Pattern::new("ExtractFromTensorGenerate", generated_element),
            Pattern::new("ExtractElementFromIndexCast", element_before_index_cast),
            Pattern::new("ExtractFromTensorCast", element_before_cast),
        ],
    }

    /// A copy of a tensor with the element at these indices replaced.
    Insert "tensor.insert" {
        operands: [scalar: ANY_TYPE, dest: RANKED_TENSOR, indices: INDEX[*]],
        results: [result: RANKED_TENSOR],
        traits: [PURE],
        types: [
            TypeRule::Derived { from: "dest", to: "result", derive: Some, description: "result type matches type of dest" },
            TypeRule::Derived {
                from: "dest",
                to: "scalar",
                derive: Type::element,
                description: "scalar type matches element type of dest",
            },
        ],
        format: "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
        result_names: name_result,
        verify: verify_insert,
        folds: [same_as_splat],
        patterns: [ABSORB_CASTS],
        interfaces: [SECOND_OPERAND],
    }
}

fn verify_extract(extract: Extract<'_>) -> Verified {
    let has_all = extract.indices().len() == shape(extract.tensor()).len();
    ensure!(extract, has_all, "incorrect number of indices for extract_element");
    Ok(())
}

fn verify_insert(insert: Insert<'_>) -> Verified {
    ensure!(insert, insert.indices().len() == shape(insert.dest()).len(), "incorrect number of indices");
    Ok(())
}

/// The row-major position of the element, if the indices are constants within a static shape.
fn position(extract: Extract<'_>) -> Option<usize> {
    let position = extract.indices().zip(shape(extract.tensor())).try_fold(0i64, |position, (index, &size)| {
        position.checked_mul(size)?.checked_add(index.constant_i64().filter(|index| (0..size).contains(index))?)
    });
    position?.try_into().ok()
}

fn element_of_splat(extract: Extract<'_>) -> Option<Attr> {
    extract.tensor().constant()?.as_splat()
}

fn listed_element(extract: Extract<'_>) -> Option<Value<'_>> {
    extract.tensor().defined_by::<FromElements>()?.elements().get(position(extract)?)
}

fn constant_element(extract: Extract<'_>) -> Option<Attr> {
    let constant = extract.tensor().constant()?;
    constant.element_at(&extract.indices().map(Value::constant_i64).collect::<Option<Vec<_>>>()?)
}

/// The element that was just written at the same constant indices.
fn inserted_element(extract: Extract<'_>) -> Option<Value<'_>> {
    let insert = extract.tensor().defined_by::<Insert>()?;
    let mut pairs = extract.indices().zip(insert.indices());
    pairs
        .all(|(read, written)| read.constant().is_some() && read.constant() == written.constant())
        .then(|| insert.scalar())
}

/// An element of a generated tensor is computed in place.
fn generated_element(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let generate = extract.tensor().defined_by::<Generate>()?;
    let block =
        generate.elements().entry().filter(|_| generate.is_removable() && !generate.is_ancestor_of(extract.op))?;
    let mut mapping = Mapping::default();
    mapping.values.extend(block.arguments().ids().into_iter().zip(extract.indices().ids()));
    let element = create::yielded(generate.op)?.id();
    for inner in block.ops_before_terminator().map(|inner| inner.id()).collect::<Vec<_>>() {
        rewriter.clone_op(inner, &mut mapping);
    }
    rewriter.replace_op(op, &[mapping.value(element)]);
    Some(())
}

fn with_tensor(extract: Extract<'_>, tensor: Value<'_>) -> ValueIds {
    std::iter::once(tensor).chain(extract.indices()).map(Value::id).collect()
}

/// Casts only the element that is read.
fn element_before_index_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let source = extract.tensor().defined_by::<arith::IndexCast>()?.operand(0);
    let operands = source.ty().is_ranked_tensor().then(|| with_tensor(extract, source))?;
    let element = Extract::builder(rewriter).tensor(operands[0]).indices(&operands[1..]).create_value();
    arith::replace_by(rewriter, op, &arith::IndexCast, &[element])
}

fn element_before_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let source = extract.tensor().defined_by::<Cast>()?.source();
    let operands = source.ty().is_ranked_tensor().then(|| with_tensor(extract, source))?;
    arith::replace_by(rewriter, op, &Extract, &operands)
}

fn same_as_splat(insert: Insert<'_>) -> Option<Attr> {
    let splat = insert.dest().constant()?;
    (splat.as_splat()? == insert.scalar().constant()?).then_some(splat)
}
