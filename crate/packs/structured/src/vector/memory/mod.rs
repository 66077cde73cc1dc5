//! Ops that move vectors to and from memory, with or without a mask.

mod patterns;
mod verify;

use passlab_interfaces::alias::ViewLike;
use passlab_ir::{
    ANY_VECTOR, BoolAttr, EffectKind, INDEX, Op, Pattern, RANKED_MEMREF, RANKED_TENSOR, Type, Value, Values, View,
    type_constraints,
};

use self::patterns::{drop_uniform_mask, skip_empty_access, to_consecutive};
use super::mask::Maskable;
use super::shape::{is_proper_vector, is_scalable};
use super::{DIALECT, MASK, PROPER_VECTOR};
use passlab_core::memref::constraints::{Alignment, STATIC_MEMREF};
use passlab_core::memref::look_through_casts;
use passlab_ir::op_families;

type_constraints! {
    FIXED_MASK "fixed-length vector of 1-bit signless integer values" = |ty| (MASK.accepts)(ty) && !is_scalable(ty);
    OFFSETS "vector of integer or index values" in Vector = |ty| is_proper_vector(ty) && ty.scalar().is_integer_or_index();
    STORAGE "Tensor or MemRef of any type values" = |ty| ty.is_ranked_tensor() || ty.is_ranked_memref();
}

op_families! {
    pub(super) MEMORY_OPS;

    each { properties: [nontemporal: BoolAttr[?] = false, alignment: Alignment[?]], folds: [look_through_casts], }
    /// Reads consecutive elements of a memref.
    Load "vector.load" {
        operands: [base: RANKED_MEMREF, indices: INDEX[*]],
        results: [result: ANY_VECTOR],
        format: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
        verify: verify::load,
        effects: [Read(base)],
    }
    /// Writes consecutive elements of a memref.
    Store "vector.store" {
        operands: [value as "valueToStore": ANY_VECTOR, base: RANKED_MEMREF, indices: INDEX[*]],
        format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
        verify: verify::store,
        effects: [Write(base)],
    }

    each {
        results: [result: PROPER_VECTOR],
        properties: [alignment: Alignment[?]],
        format: "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict \
                 `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        verify: verify::masked,
        effects: [Read(base)],
    }
    /// Reads the consecutive elements that a mask sets.
    MaskedLoad "vector.maskedload" {
        operands: [base: RANKED_MEMREF, indices: INDEX[*], mask: MASK, pass_thru: PROPER_VECTOR],
        folds: [look_through_casts],
        patterns: [Pattern::new("MaskedLoadFolder", drop_uniform_mask)],
    }
    /// Reads consecutive elements into the lanes that a mask sets.
    ExpandLoad "vector.expandload" {
        operands: [base: RANKED_MEMREF, indices: INDEX[*], mask: FIXED_MASK, pass_thru: PROPER_VECTOR],
        patterns: [Pattern::new("ExpandLoadFolder", drop_uniform_mask)],
    }

    each {
        properties: [alignment: Alignment[?]],
        format: "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict \
                 `:` type($base) `,` type($mask) `,` type($valueToStore)",
        verify: verify::masked,
        effects: [Write(base)],
    }
    /// Writes the consecutive elements that a mask sets.
    MaskedStore "vector.maskedstore" {
        operands: [base: RANKED_MEMREF, indices: INDEX[*], mask: MASK, value as "valueToStore": PROPER_VECTOR],
        folds: [look_through_casts],
        patterns: [Pattern::new("MaskedStoreFolder", drop_uniform_mask)],
    }
    /// Writes the lanes that a mask sets to consecutive elements.
    CompressStore "vector.compressstore" {
        operands: [base: RANKED_MEMREF, indices: INDEX[*], mask: FIXED_MASK, value as "valueToStore": PROPER_VECTOR],
        patterns: [Pattern::new("CompressStoreFolder", drop_uniform_mask)],
    }

    each { properties: [alignment: Alignment[?]], verify: verify::masked, }
    /// Reads an element for each lane that a mask sets, each at its own distance from one start.
    Gather "vector.gather" {
        operands: [base: STORAGE, offsets: INDEX[*], indices: OFFSETS, mask: MASK, pass_thru: PROPER_VECTOR],
        results: [result: PROPER_VECTOR],
        format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict \
                 `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        effects: [Read(base)],
        patterns: [
            Pattern::new("GatherFolder", skip_empty_access),
            Pattern::new("FoldContiguousGather", to_consecutive),
        ],
        interfaces: [Maskable::with(|op| Some(Gather::wrap(op).indices().ty().with_element(Type::I1)))],
    }
    /// Writes each lane that a mask sets, each at its own distance from one start.
    Scatter "vector.scatter" {
        operands: [
            base: STORAGE, offsets: INDEX[*], indices: OFFSETS, mask: MASK, value as "valueToStore": PROPER_VECTOR,
        ],
        results: [updated as "result": RANKED_TENSOR[?]],
        format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict \
                 `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
        effects: [Write(base)],
        patterns: [
            Pattern::new("ScatterFolder", skip_empty_access),
            Pattern::new("FoldContiguousScatter", to_consecutive),
        ],
    }

    each { traits: [PURE], }
    /// Views the trailing dimensions of a memref as those of a vector.
    TypeCast "vector.type_cast" {
        operands: [memref: STATIC_MEMREF],
        results: [result: RANKED_MEMREF],
        format: "$memref attr-dict `:` type($memref) `to` type($result)",
        verify: verify::type_cast,
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

/// The operands that every masked access has, in this order.
struct MaskedAccess<'a> {
    base: Value<'a>,
    start: Values<'a>,
    /// Only a gather or a scatter has these.
    distances: Option<Value<'a>>,
    mask: Value<'a>,
    /// What is stored, or what the lanes that are not loaded hold.
    value: Value<'a>,
}

impl<'a> MaskedAccess<'a> {
    fn of(op: Op<'a>) -> Self {
        let start = op.operand_group(1);
        let end = op.operands().len();
        let distances = (start.len() + 3 < end).then(|| op.operand(end - 3));
        Self { base: op.operand(0), start, distances, mask: op.operand(end - 2), value: op.operand(end - 1) }
    }
}

fn is_read(op: Op<'_>) -> bool {
    op.def().effects[0].kind == EffectKind::Read
}
