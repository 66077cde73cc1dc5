//! Transfers: reading a vector from a slice of a memref or a tensor, or writing one there.

mod forward;
mod rules;
mod syntax;
mod verify;

use passlab_ir::{
    ANY_SHAPED, ANY_TYPE, ANY_VECTOR, AffineExpr, AffineMap, AffineMapAttr, Attr, Effect, EffectKind, Effects, INDEX,
    Op, Pattern, RANKED_TENSOR, Type, Value, Values, View, property_kinds,
};

use super::mask::{Maskable, masking};
use super::shape::{Dim, dims, rank, vector_of};
use super::{DIALECT, MASK};
use crate::tensor::{ABSORB_CASTS, Destinations, InsertSlice};
use passlab_core::memref::look_through_casts;
use passlab_ir::op_families;

property_kinds! {
    pub Flags "1-bit boolean array attribute": Vec<bool> {
        Array,
        |attr| attr.as_array()?.iter().map(|flag| flag.as_bool()).collect(),
        |flags| Attr::array(&flags.into_iter().map(Attr::bool).collect::<Vec<_>>()),
    }
}

op_families! {
    pub(super) TRANSFER_OPS;

    each {
        properties: [permutation_map: AffineMapAttr, in_bounds: Flags],
        traits: [OPERAND_SEGMENTS],
        parse: syntax::parse,
        print: syntax::print,
        effects_of: effects,
        speculatable: is_on_tensor,
    }
    /// Reads a vector, with a padding value wherever it reaches outside the source.
    TransferRead "vector.transfer_read" {
        operands: [base: ANY_SHAPED, indices: INDEX[*], padding: ANY_TYPE, mask: MASK[?]],
        results: [vector: ANY_VECTOR],
        verify: verify::read,
        folds: [
            forward::read_after_write,
            rules::known_in_bounds,
            rules::drop_full_mask,
            look_through_casts,
            rules::look_through_tensor_cast,
        ],
        patterns: [Pattern::new("TransferReadAfterWriteToBroadcast", forward::rearrange_written)],
        interfaces: [Maskable { takes_passthru: true, ..MASKABLE }],
    }
    /// Writes a vector, but for any part that reaches outside the destination.
    TransferWrite "vector.transfer_write" {
        operands: [vector as "valueToStore": ANY_VECTOR, base: ANY_SHAPED, indices: INDEX[*], mask: MASK[?]],
        results: [updated as "result": RANKED_TENSOR[?]],
        verify: verify::write,
        folds: [
            forward::copy_of_whole_tensor,
            forward::write_after_read,
            rules::known_in_bounds,
            rules::drop_full_mask,
            look_through_casts,
        ],
        patterns: [
            Pattern::new("FoldWaw", forward::skip_overwritten),
            Pattern::new("SwapExtractSliceOfTransferWrite", rules::write_into_slice).rooted_at(&InsertSlice),
            Pattern::new(ABSORB_CASTS.name, rules::absorb_cast),
        ],
        interfaces: [MASKABLE, Destinations { operands: |_| 1..2 }],
    }
}

const MASKABLE: Maskable = Maskable::with(|op| mask_type(Transfer::of(op).vector.ty(), Transfer::of(op).map));

/// What a read and a write have in common.
struct Transfer<'a> {
    op: Op<'a>,
    vector: Value<'a>,
    base: Value<'a>,
    indices: Values<'a>,
    mask: Option<Value<'a>>,
    /// For each dimension of the vector, the dimension of the base that it runs along, or 0 where it repeats.
    map: &'static AffineMap,
    in_bounds: Vec<bool>,
}

impl<'a> Transfer<'a> {
    fn of(op: Op<'a>) -> Self {
        // The two ops keep their mask and their properties in the same places.
        let read = TransferRead::wrap(op);
        let (vector, base, indices) = match op.cast::<TransferWrite>() {
            Some(write) => (write.vector(), write.base(), write.indices()),
            None => (read.vector(), read.base(), read.indices()),
        };
        Self { op, vector, base, indices, mask: read.mask(), map: read.permutation_map(), in_bounds: read.in_bounds() }
    }

    fn is_in_bounds(&self) -> bool {
        !self.in_bounds.contains(&false)
    }

    /// Whether it has a mask of its own, or stands inside a `vector.mask`.
    fn is_masked(&self) -> bool {
        self.mask.is_some() || masking(self.op).is_some()
    }

    /// The dimension of the vector that runs along a dimension of the base.
    fn vector_dim_along(&self, base_dim: usize) -> Option<Dim> {
        dim_along(self.vector.ty(), self.map, base_dim)
    }

    fn has_same_place_as(&self, other: &Self) -> bool {
        self.vector.ty() == other.vector.ty() && self.map == other.map && self.indices.clone().eq(other.indices.clone())
    }
}

fn dim_along(vector: Type, map: &AffineMap, base_dim: usize) -> Option<Dim> {
    dims(vector).get(map.results.iter().position(|result| result.as_dim() == Some(base_dim as u32))?).copied()
}

/// The map that runs a vector's dimensions along the last ones of the base.
fn trailing_map(base_rank: usize, results: usize) -> Option<AffineMap> {
    let dims = base_rank.checked_sub(results)?..base_rank;
    Some(AffineMap::new(base_rank as u32, 0, dims.map(|dim| AffineExpr::dim(dim as u32)).collect()))
}

fn is_trailing(map: &AffineMap) -> bool {
    trailing_map(map.dims as usize, map.results.len()).as_ref() == Some(map)
}

/// A mask has the dimensions that the vector runs along, in the order of the base.
fn mask_type(vector: Type, map: &AffineMap) -> Option<Type> {
    let along: Vec<_> = (0..map.dims as usize).filter_map(|dim| dim_along(vector, map, dim)).collect();
    (rank(vector) == map.results.len())
        .then(|| vector_of(if along.is_empty() { &[Dim::UNIT] } else { &along }, Type::I1))
}

fn base_of(op: Op<'_>) -> Value<'_> {
    op.operand(op.is(&TransferWrite).into())
}

fn is_on_tensor(op: Op<'_>) -> bool {
    base_of(op).ty().is_tensor()
}

fn effects(op: Op<'_>) -> Option<Effects<'_>> {
    let kind = if op.is(&TransferWrite) { EffectKind::Write } else { EffectKind::Read };
    Some((!is_on_tensor(op)).then_some(Effect { kind, on: Some(base_of(op)) }).into_iter().collect())
}
