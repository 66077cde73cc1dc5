//! The three transforms of Winograd's convolution `F(m, r)`, which gets `m` outputs of an `r`-tap filter from a tile of
//! `m + r - 1` inputs.

use passlab_ir::{DYNAMIC, Op, TypeRule, Verified, ensure, enum_attr, shapes_are_compatible, type_constraints};

use super::DIALECT;
use super::structured::{rules, shape_of, verify};

enum_attr! {
    /// The `m` and `r` of the algorithm.
    pub WinogradSize "allowed 32-bit signless integer cases: 0, 1, 2": Integer(32) {
        F2x3 = 0 "F_2_3", F4x3 = 1 "F_4_3", F2x5 = 2 "F_2_5",
    }
}

impl WinogradSize {
    pub fn m_and_r(self) -> (i64, i64) {
        [(2, 3), (4, 3), (2, 5)][self as usize]
    }
}

type_constraints! {
    TENSOR_4D "4D tensor of any type values" = |ty| ty.is_tensor() && ty.rank() == Some(4);
    TENSOR_6D "6D tensor of any type values" = |ty| ty.is_tensor() && ty.rank() == Some(6);
}

const fn same_elements(description: &'static str) -> TypeRule {
    TypeRule::Holds { check: |op| op.operand(0).ty().element() == op.operand(1).ty().element(), description }
}

passlab_ir::op_families! {
    pub(super) WINOGRAD_OPS;

    each {
        properties: [fmr: WinogradSize],
        format: "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` \
                 `outs` `(` $output `:` type($output) `)` `->` type($result)",
        patterns: [crate::tensor::ABSORB_CASTS],
        interfaces: [rules::DESTINATION],
    }

    /// Transforms an FHWC filter for a Winograd convolution.
    WinogradFilterTransform "linalg.winograd_filter_transform" {
        operands: [input: TENSOR_4D, output: TENSOR_4D],
        results: [result: TENSOR_4D],
        types: [same_elements("all of {filter, output} have same element type")],
        verify: verify_filter,
    }

    /// Cuts an NHWC image into tiles, and transforms each for a Winograd convolution.
    WinogradInputTransform "linalg.winograd_input_transform" {
        operands: [input: TENSOR_4D, output: TENSOR_6D],
        results: [result: TENSOR_6D],
        types: [same_elements("all of {input, output} have same element type")],
        verify: verify_input,
    }

    /// Turns the products of a Winograd convolution into an NHWF image.
    WinogradOutputTransform "linalg.winograd_output_transform" {
        operands: [input: TENSOR_6D, output: TENSOR_4D],
        results: [result: TENSOR_4D],
        types: [same_elements("all of {value, output} have same element type")],
        verify: verify_output,
    }
}

fn verify_shape(op: Op<'_>, expected: &[i64]) -> Verified {
    ensure!(op, shapes_are_compatible(expected, shape_of(op.operand(1).ty())), "the output shape is not expected");
    verify::verify_destinations(op, 1..2)
}

fn verify_filter(op: WinogradFilterTransform<'_>) -> Verified {
    let (m, r) = op.fmr().m_and_r();
    let filter = shape_of(op.input().ty());
    for (noun, size) in [("height", filter[1]), ("width", filter[2])] {
        ensure!(op, size == r || size == 1, "expect filter {noun} either equals to r or 1");
    }
    ensure!(op, filter[1..3].contains(&r), "expect either filter height or width equals to r");
    let tile = |size| if size == r { m + r - 1 } else { 1 };
    verify_shape(*op, &[tile(filter[1]), tile(filter[2]), filter[3], filter[0]])
}

/// An axis whose tiles have size one is not transformed.
fn verify_input(op: WinogradInputTransform<'_>) -> Verified {
    let (m, r) = op.fmr().m_and_r();
    let image = shape_of(op.input().ty());
    let tiles = shape_of(op.output().ty());
    let [(tile_height, rows), (tile_width, columns)] = [0, 1].map(|axis| match image[axis + 1] {
        DYNAMIC => (m + r - 1, DYNAMIC),
        size if tiles[axis] == 1 => (1, size),
        size => (m + r - 1, (size - (r - 1)) / m),
    });
    verify_shape(*op, &[tile_height, tile_width, rows, columns, image[0], image[3]])
}

fn verify_output(op: WinogradOutputTransform<'_>) -> Verified {
    let (m, r) = op.fmr().m_and_r();
    let tiles = shape_of(op.input().ty());
    let mut expected = [tiles[4], DYNAMIC, DYNAMIC, tiles[5]];
    for (axis, noun) in ["height", "width"].into_iter().enumerate() {
        let size = tiles[axis];
        let count = tiles[axis + 2];
        if size != DYNAMIC && count != DYNAMIC {
            ensure!(op, size == 1 || size == m + r - 1, "expect input {noun} equals to input tile size");
            expected[axis + 1] = count.saturating_mul(if size == 1 { 1 } else { m });
        }
    }
    verify_shape(*op, &expected)
}
