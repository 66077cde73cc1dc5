//! Ops that read or write a box of a vector's elements.

mod rules;

use passlab_ir::{Attr, I64Attr, Op, Type, TypeRule, Verified, View, ensure, ops, property_kinds, type_constraints};
pub(super) use rules::inserted_over;

use super::layout::unchanged_type;
use super::shape::{Dim, count, dims, is_scalable, rank, sizes, vector_of};
use super::{DIALECT, OPERAND_ELEMENT, PROPER_VECTOR, same_element};

type_constraints! {
    ROW " of ranks 1" = |ty| rank(ty) == 1;
    SCALABLE_ROW " of ranks 1" = |ty| rank(ty) == 1 && is_scalable(ty);
}

property_kinds! {
    pub Integers "64-bit integer array attribute": Vec<i64> {
        Array,
        |attr| attr.as_array()?.iter().map(|element| element.as_integer_of(Type::I64)).collect(),
        |values| integers(&values),
    }
}

fn integers(values: &[i64]) -> Attr {
    Attr::array(&values.iter().map(|&value| Attr::integer(Type::I64, value)).collect::<Vec<_>>())
}

ops! {
    pub(super) SLICE_OPS;

    /// Takes a box out of a vector. Dimensions that are not listed are taken whole.
    ExtractStridedSlice "vector.extract_strided_slice" {
        operands: [source: PROPER_VECTOR],
        results: [result: PROPER_VECTOR],
        properties: [offsets: Integers, sizes: Integers, strides: Integers],
        traits: [PURE],
        types: [OPERAND_ELEMENT],
        format: "$source attr-dict `:` type($source) `to` type($result)",
        verify: verify_extract,
        folds: [unchanged_type, rules::slice_of_inserted, rules::slice_of_constant],
        patterns: rules::EXTRACT,
    }

    /// Writes one vector over a box of another.
    InsertStridedSlice "vector.insert_strided_slice" {
        operands: [value as "valueToStore": PROPER_VECTOR, dest: PROPER_VECTOR],
        results: [result: PROPER_VECTOR],
        properties: [offsets: Integers, strides: Integers],
        traits: [PURE],
        types: [same_element::<0>("operand #0 and result have same element type"), TypeRule::Same(&["dest", "result"])],
        format: "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
        verify: verify_insert,
        folds: [unchanged_type],
        patterns: rules::INSERT,
    }

    /// Takes a run of elements out of a scalable vector.
    ScalableExtract "vector.scalable.extract" {
        operands: [source: SCALABLE_ROW],
        results: [result: ROW],
        properties: [pos: I64Attr],
        traits: [PURE],
        types: [
            same_element::<0>("all of {source, result} have same element type"),
            TypeRule::Holds {
                check: |op| ScalableExtract::wrap(op).pos() % count(op.result(0).ty()) == 0,
                description: "position is a multiple of the result length.",
            },
        ],
        format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
    }

    /// Writes a run of elements into a scalable vector.
    ScalableInsert "vector.scalable.insert" {
        operands: [value as "valueToStore": ROW, dest: SCALABLE_ROW],
        results: [result: SCALABLE_ROW],
        properties: [pos: I64Attr],
        traits: [PURE],
        types: [
            same_element::<0>("all of {valueToStore, dest} have same element type"),
            TypeRule::Same(&["dest", "result"]),
            TypeRule::Holds {
                check: |op| ScalableInsert::wrap(op).pos() % count(op.operand(0).ty()) == 0,
                description: "position is a multiple of the source length.",
            },
        ],
        format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
    }
}

/// Checks that each value is one of the `limits` of its dimension's numbers that start at `least`.
fn verify_confined(op: Op<'_>, name: &str, values: &[i64], least: i64, limits: &[i64]) -> Verified {
    for (dim, (value, limit)) in values.iter().zip(limits).enumerate() {
        let end = limit.saturating_add(least);
        ensure!(op, (least..end).contains(value), "expected {name} dimension {dim} to be confined to [{least}, {end})");
    }
    Ok(())
}

fn verify_ends(op: Op<'_>, name: &str, [offsets, extents, strides]: [&[i64]; 3], limits: &[i64]) -> Verified {
    ensure!(op, strides.iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    let ends: Vec<_> = offsets.iter().zip(extents).map(|(offset, &extent)| offset.saturating_add(extent)).collect();
    verify_confined(op, &format!("sum(offsets, {name})"), &ends, 1, limits)
}

fn verify_whole_if_scalable(op: Op<'_>, index: usize, part: Dim, whole: Dim) -> Verified {
    ensure!(op, part.is_scalable == whole.is_scalable, "mismatching scalable flags (at source vector idx={index})");
    ensure!(
        op,
        !whole.is_scalable || part == whole,
        "expected size at idx={index} to match the corresponding base size from the input vector ({} vs {})",
        part.size,
        whole.size
    );
    Ok(())
}

fn slice_type(source: Type, extents: &[i64]) -> Type {
    let mut dims = dims(source);
    dims.iter_mut().zip(extents).for_each(|(dim, &extent)| dim.size = extent);
    vector_of(&dims, source.scalar())
}

fn verify_extract(slice: ExtractStridedSlice<'_>) -> Verified {
    let offsets = slice.offsets();
    let extents = slice.sizes();
    let strides = slice.strides();
    let source = slice.source().ty();
    let have_one_length = offsets.len() == extents.len() && offsets.len() == strides.len();
    ensure!(slice, have_one_length, "expected offsets, sizes and strides attributes of same size");
    ensure!(slice, offsets.len() <= rank(source), "expected offsets attribute of rank no greater than vector rank");
    verify_confined(slice.op, "offsets", &offsets, 0, sizes(source))?;
    verify_confined(slice.op, "sizes", &extents, 1, sizes(source))?;
    verify_ends(slice.op, "sizes", [&offsets, &extents, &strides], sizes(source))?;
    let wanted = slice_type(source, &extents);
    ensure!(slice, slice.result().ty() == wanted, "expected result type to be '{wanted}'");
    let mut pairs = dims(wanted).into_iter().zip(dims(source)).enumerate();
    pairs.try_for_each(|(index, (part, whole))| verify_whole_if_scalable(slice.op, index, part, whole))
}

impl InsertStridedSlice<'_> {
    /// The size of the box in each dimension of the destination, where the value may lack leading ones.
    pub(super) fn extents(self) -> Vec<i64> {
        let missing = rank(self.dest().ty()) - rank(self.value().ty());
        std::iter::repeat_n(1, missing).chain(sizes(self.value().ty()).iter().copied()).collect()
    }
}

fn verify_insert(insert: InsertStridedSlice<'_>) -> Verified {
    let offsets = insert.offsets();
    let strides = insert.strides();
    let value = insert.value().ty();
    let dest = insert.dest().ty();
    ensure!(insert, offsets.len() == rank(dest), "expected offsets of same size as destination vector rank");
    ensure!(insert, strides.len() == rank(value), "expected strides of same size as source vector rank");
    ensure!(insert, rank(value) <= rank(dest), "expected source rank to be no greater than destination rank");
    verify_confined(insert.op, "offsets", &offsets, 0, sizes(dest))?;
    verify_ends(insert.op, "source vector shape", [&offsets, &insert.extents(), &strides], sizes(dest))?;
    let mut pairs = dims(value).into_iter().zip(dims(dest).split_off(rank(dest) - rank(value))).enumerate();
    pairs.try_for_each(|(index, (part, whole))| verify_whole_if_scalable(insert.op, index, part, whole))
}
