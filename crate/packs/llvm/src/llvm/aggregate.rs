//! Reading and replacing the parts of structs, arrays and vectors.

use passlab_interfaces::chain::{Chain, Written};
use passlab_ir::text::{Directive, OpParser, Parsed, ParsedSlot};
use passlab_ir::{
    Attr, Body, Folded, I32Array, I64Array, OpState, PropertyKind, Rewriter, SIGNLESS_INTEGER, Type, TypeKind,
    TypeRule, Types, Value, ValueId, Verified, ensure, ops,
};

use super::DIALECT;
use super::constant::placeholder_op;
use super::types::{
    AGGREGATE, COMPATIBLE, PRIMITIVE, VECTOR, is_aggregate, is_compatible, is_scalable, is_vector, member,
};

ops! {
    pub(super) AGGREGATE_OPS;

    /// A part of a struct or an array.
    ExtractValue "llvm.extractvalue" {
        operands: [container: AGGREGATE],
        results: [res: COMPATIBLE],
        properties: [position: I64Array],
        traits: [PURE],
        infer: infer_part,
        format: "$container `` $position attr-dict `:` type($container) \
                 custom<Part>(type($res), ref(type($container)), ref($position))",
        directives: [PART],
        verify: verify_extraction,
        folds: [part_of_part, part_of_constant, part_past_insertions],
    }

    /// A struct or an array with one part replaced.
    InsertValue "llvm.insertvalue" {
        operands: [container: AGGREGATE, value: PRIMITIVE],
        results: [res: AGGREGATE],
        properties: [position: I64Array],
        traits: [PURE],
        types: [TypeRule::Same(&["container", "res"])],
        format: "$value `,` $container `` $position attr-dict `:` type($container) \
                 custom<Part>(type($value), ref(type($container)), ref($position))",
        directives: [PART],
        verify: verify_insertion,
    }

    /// An element of a vector.
    ExtractElement "llvm.extractelement" {
        operands: [vector: VECTOR, position: SIGNLESS_INTEGER],
        results: [res: COMPATIBLE],
        traits: [PURE],
        types: [element_rule("res", "result type matches vector element type")],
        format: "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    }

    /// A vector with one element replaced.
    InsertElement "llvm.insertelement" {
        operands: [vector: VECTOR, value: PRIMITIVE, position: SIGNLESS_INTEGER],
        results: [res: VECTOR],
        traits: [PURE],
        types: [element_rule("value", "argument type matches vector element type"), TypeRule::Same(&["res", "vector"])],
        format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    }

    /// A vector of elements picked from two others.
    ShuffleVector "llvm.shufflevector" {
        operands: [v1: VECTOR, v2: VECTOR],
        results: [res: VECTOR],
        properties: [mask: I32Array],
        traits: [PURE],
        types: [TypeRule::Same(&["v1", "v2"])],
        infer: infer_shuffled,
        format: "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<Shuffled>(ref(type($v1)), type($res), ref($mask))",
        directives: [Directive { name: "Shuffled", parse: parse_shuffled, print: |_, _, _| {} }],
        verify: verify_shuffle,
        folds: [shuffle_of_one_element],
    }
}

const fn element_rule(to: &'static str, description: &'static str) -> TypeRule {
    TypeRule::Derived { from: "vector", to, derive: Type::element, description }
}

/// Creates an `llvm.extractvalue`.
pub fn extract_value(rewriter: &mut Rewriter<'_>, container: ValueId, position: &[i64]) -> ValueId {
    ExtractValue::builder(rewriter).container(container).position(position).create_value()
}

/// Creates an `llvm.insertvalue`.
pub fn insert_value(rewriter: &mut Rewriter<'_>, container: ValueId, value: ValueId, position: &[i64]) -> ValueId {
    InsertValue::builder(rewriter).container(container).value(value).position(position).create_value()
}

/// The type at a position, or why there is none.
fn part_type(container: Type, position: &[i64]) -> Result<Type, String> {
    if !is_compatible(container) {
        return Err(format!("expected LLVM IR Dialect type, got '{container}'"));
    }
    position.iter().try_fold(container, |ty, &index| match is_aggregate(ty) {
        true => member(ty, index).ok_or_else(|| format!("position out of bounds: {index}")),
        false => Err(format!("expected LLVM IR structure/array type, got: '{ty}'")),
    })
}

const PART: Directive = Directive {
    name: "Part",
    parse: |parser, slots| {
        let position = slots[2].attr.and_then(I64Array::read).unwrap_or_default();
        let ty = part_type(slots[1].types[0], position).map_err(|why| parser.error(&why))?;
        slots[0].types.push(ty);
        Ok(())
    },
    print: |_, _, _| {},
};

fn infer_part(body: &Body, state: &OpState) -> Option<Types> {
    let container = body.value(*state.operands.first()?).ty();
    let position = I64Array::read(state.get("position")?)?;
    Some(Types::from_slice(&[position.iter().try_fold(container, |ty, &index| member(ty, index))?]))
}

fn verify_extraction(op: ExtractValue<'_>) -> Verified {
    let container = op.container().ty();
    let found = op.res().ty();
    let wanted = part_type(container, op.position()).map_err(|why| op.error(why))?;
    ensure!(
        op,
        found == wanted,
        "Type mismatch: extracting from '{container}' should produce '{wanted}' but this op returns '{found}'"
    );
    Ok(())
}

fn verify_insertion(op: InsertValue<'_>) -> Verified {
    let container = op.container().ty();
    let found = op.value().ty();
    let wanted = part_type(container, op.position()).map_err(|why| op.error(why))?;
    ensure!(op, found == wanted, "Type mismatch: cannot insert '{found}' into '{container}'");
    Ok(())
}

fn extracting(container: Value<'_>, position: &[i64]) -> Folded {
    let container = container.id();
    let position = Attr::int_array(Type::I64, position);
    Folded::in_place(move |body, op| {
        body.set_attr(op, &ExtractValue::key().position(), Some(position));
        body.set_operand(op, 0, container);
    })
}

fn part_of_part(op: ExtractValue<'_>) -> Option<Folded> {
    let inner = op.container().defined_by::<ExtractValue>().filter(|inner| inner.container() != op.container())?;
    Some(extracting(inner.container(), &[inner.position(), op.position()].concat()))
}

fn part_of_constant(op: ExtractValue<'_>) -> Option<Attr> {
    constant_part(op.container(), op.position())
}

fn constant_part(container: Value<'_>, position: &[i64]) -> Option<Attr> {
    position.iter().try_fold(container.constant()?, |value, &index| match value.as_array() {
        Some(parts) => parts.get(index as usize).copied(),
        None if placeholder_op(value).is_some() => Some(value),
        None => value.element_at(&[index]),
    })
}

static INSERTIONS: Chain =
    Chain { link: |value| value.defined_by::<InsertValue>().map(|it| (it.container(), Written::at(it.position()))) };

/// Looks past insertions elsewhere, and for the part itself also into one that holds it.
fn part_past_insertions(op: ExtractValue<'_>) -> Option<Folded> {
    let mut container = op.container();
    let mut position = op.position();
    let mut earliest = container;
    // In a graph region or in dead code the insertions may form a ring.
    for _ in 0..op.body().op_capacity() {
        let wanted = Written::at(position);
        container = INSERTIONS.skip(container, &|written| written.is_apart_from(&wanted));
        earliest = if position.len() == op.position().len() { container } else { earliest };
        match container.defined_by::<InsertValue>() {
            Some(insertion) if insertion.position() == position => return Some(insertion.value().into()),
            Some(insertion) if position.starts_with(insertion.position()) => {
                (container, position) = (insertion.value(), &position[insertion.position().len()..]);
            }
            _ if earliest != op.container() => return Some(extracting(earliest, op.position())),
            _ => return constant_part(container, position).map(Folded::from),
        }
    }
    None
}

fn shuffled_type(source: Type, mask: Option<Attr>) -> Option<Type> {
    let length = I32Array::read(mask?)?.len() as i64;
    let scalable = source.scalable_dimensions();
    let element = source.element()?;
    (is_vector(source) && length > 0).then(|| Type::new(TypeKind::Vector { shape: &[length], scalable, element }))
}

fn infer_shuffled(body: &Body, state: &OpState) -> Option<Types> {
    Some(Types::from_slice(&[shuffled_type(body.value(*state.operands.first()?).ty(), state.get("mask"))?]))
}

fn parse_shuffled(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let ty = shuffled_type(slots[0].types[0], slots[2].attr);
    slots[1].types.push(ty.ok_or_else(|| parser.error(&"expected an LLVM compatible vector type"))?);
    Ok(())
}

fn verify_shuffle(op: ShuffleVector<'_>) -> Verified {
    let holds = !is_scalable(op.v1().ty()) || op.mask().iter().all(|&index| index == 0);
    ensure!(op, holds, "expected a splat operation for scalable vectors");
    Ok(())
}

fn shuffle_of_one_element(op: ShuffleVector<'_>) -> Option<Value<'_>> {
    let is_single = op.v1().ty().shape() == Some(&[1]) && !is_scalable(op.v1().ty());
    (is_single && op.mask() == [0]).then(|| op.v1())
}
