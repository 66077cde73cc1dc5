//! Ops that take elements or rows out of a vector, or put them in.

mod extract;
mod insert;
mod lists;
mod position;

use passlab_ir::{ANY_TYPE, ANY_VECTOR, Body, I64Array, INDEX, OpState, Pattern, Type, TypeRule, Types, Values, ops};
pub(super) use position::{POISON_INDEX, extract};

use super::layout::unchanged_type;
use super::shape::{count, listable_count};
use super::{DIALECT, FIXED_VECTOR, OPERAND_ELEMENT, SOURCE_ELEMENT};
use passlab_core::indexing::DYNAMIC_INDEX_LIST;

ops! {
    pub(super) ELEMENT_OPS;

    /// The element, or the smaller vector, at a position.
    Extract "vector.extract" {
        operands: [source: ANY_VECTOR, dynamic_position: INDEX[*]],
        results: [result: ANY_TYPE],
        properties: [position as "static_position": I64Array],
        traits: [PURE],
        types: [OPERAND_ELEMENT],
        format: "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict \
                 `:` type($result) `from` type($source)",
        directives: [DYNAMIC_INDEX_LIST],
        verify: extract::verify,
        folds: [
            unchanged_type,
            position::poison_position,
            extract::of_constant,
            position::constant_indices,
            extract::of_extract,
            extract::through_inserts_and_transposes,
            extract::of_broadcast,
            extract::of_shuffle,
            extract::of_shape_cast,
            extract::of_slice,
            extract::of_inserted_slice,
            lists::listed_element,
        ],
        patterns: [
            Pattern::new("ExtractOpFromBroadcast", extract::broadcast_less),
            Pattern::new("ExtractOpFromCreateMask", extract::smaller_mask),
            Pattern::new("foldExtractFromShapeCastToShapeCast", extract::cast_directly),
            Pattern::new("foldExtractFromFromElements", lists::shorter_list),
        ],
    }

    /// A vector with the element, or the smaller vector, at a position replaced.
    Insert "vector.insert" {
        operands: [value as "valueToStore": ANY_TYPE, dest: ANY_VECTOR, dynamic_position: INDEX[*]],
        results: [result: ANY_VECTOR],
        properties: [position as "static_position": I64Array],
        traits: [PURE],
        types: [SOURCE_ELEMENT, TypeRule::Same(&["dest", "result"])],
        format: "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict \
                 `:` type($valueToStore) `into` type($dest)",
        directives: [DYNAMIC_INDEX_LIST],
        verify: insert::verify,
        folds: [
            unchanged_type,
            position::constant_indices,
            insert::skip_overwritten,
            position::poison_position,
            insert::into_constant,
        ],
        patterns: insert::PATTERNS,
    }

    /// A vector of these elements, in row-major order.
    FromElements "vector.from_elements" {
        operands: [elements: ANY_TYPE[*]],
        results: [dest: FIXED_VECTOR],
        traits: [PURE],
        types: [
            TypeRule::Holds {
                check: |op| lists_elements_of(op.operands(), op.result(0).ty()),
                description: "shaped type 'dest' matches 'elements' element count and types",
            },
            TypeRule::Derived { from: "dest", to: "elements", derive: Type::element, description: "" },
        ],
        format: "$elements attr-dict `:` type($dest)",
        folds: [lists::reassembled, lists::constant_list],
        patterns: [
            Pattern::new("rewriteFromElementsAsBroadcast", lists::repeated_element),
            Pattern::new("FromElementsToShapeCast", lists::consecutive_elements),
        ],
    }

    /// All elements of a vector, in row-major order.
    ToElements "vector.to_elements" {
        operands: [source: ANY_VECTOR],
        results: [elements: ANY_TYPE[*]],
        traits: [PURE],
        types: [TypeRule::Holds {
            check: |op| lists_elements_of(op.results(), op.operand(0).ty()),
            description: "shaped type 'source' matches 'elements' element count and types",
        }],
        infer: element_types,
        format: "$source attr-dict `:` type($source)",
        folds: [lists::elements_as_listed, lists::elements_of_splat],
        patterns: [Pattern::new("ToElementsOfBroadcast", lists::elements_before_broadcast)],
    }
}

fn lists_elements_of(mut values: Values<'_>, vector: Type) -> bool {
    values.len() as i64 == count(vector) && values.all(|value| Some(value.ty()) == vector.element())
}

fn element_types(body: &Body, state: &OpState) -> Option<Types> {
    let vector = Some(body.value(*state.operands.first()?).ty()).filter(|ty| ty.is_vector())?;
    let least = Type::vector(vector.shape()?, vector.element()?);
    Some(Types::from_elem(vector.element()?, listable_count(least)?))
}
