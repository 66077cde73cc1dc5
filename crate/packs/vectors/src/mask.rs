//! Lowers the ops that make masks, to constants and comparisons.

use passlab_core::arith::{self, IntPredicate};
use passlab_ir::{Attr, Departure, Op, OpId, Pattern, Rewriter, Type, require};
use passlab_structured::vector::shape::{listable_count, rank, sizes};
use passlab_structured::vector::{ConstantMask, CreateMask, TransferRead, TransferWrite};

use crate::build::{VectorBuilder, replace, rows, without_leading};
use crate::range::fits_32_bits;
use crate::transfer::mask_out_of_bounds;

/// Takes masks apart, down to one dimension.
pub static CREATION: &[Pattern] = &[
    Pattern::new("CreateMaskOpLowering", computed_by_rows).rooted_at(&CreateMask),
    Pattern::new("ConstantMaskOpLowering", constant).rooted_at(&ConstantMask),
];

/// Turns masks of one dimension into comparisons, and gives a mask to each transfer that may leave its bounds.
pub fn materialization(prefers_32_bits: bool) -> Vec<Pattern> {
    let compare: fn(&mut Rewriter<'_>, OpId) -> Option<()> = match prefers_32_bits {
        true => |rewriter, op| to_comparison(rewriter, op, true),
        false => |rewriter, op| to_comparison(rewriter, op, false),
    };
    vec![
        Pattern::new("VectorCreateMaskOpConversion", compare).rooted_at(&CreateMask),
        Pattern::new("MaterializeTransferMask", mask_out_of_bounds).rooted_at(&TransferRead),
        Pattern::new("MaterializeTransferMask", mask_out_of_bounds).rooted_at(&TransferWrite),
        Pattern::new("FoldI1Select", spread_condition).rooted_at(&arith::Select),
    ]
}

fn computed_by_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let bounds = rewriter.op(op).operands().ids();
    require!(rank(ty) > 1, "the mask has one dimension at most");
    let rows = rows(ty)?;
    let row_type = without_leading(ty, 1);
    let inside = CreateMask::builder(rewriter).bounds(&bounds[1..]).result(row_type).create_value();
    let outside = rewriter.zero(row_type);
    let mut result = rewriter.zero(ty);
    for index in rows {
        let number = arith::index_constant(rewriter, index);
        let is_inside = arith::cmpi(rewriter, IntPredicate::Slt, number, bounds[0]);
        let row = arith::select(rewriter, is_inside, inside, outside);
        result = rewriter.insert(row, result, &[index]);
    }
    replace(rewriter, op, result)
}

/// A mask that is all set or all clear has folded before this is tried.
fn constant(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mask = rewriter.view::<ConstantMask>(op);
    let ty = mask.result().ty();
    let bounds = mask.bounds();
    let rows = rows(ty)?;
    if rank(ty) == 1 {
        let lanes = Attr::dense(ty, rows.map(|lane| Attr::bool(lane < bounds[0])));
        arith::Constant::builder(rewriter).value(lanes).replace(op);
        return Some(());
    }
    let row = ConstantMask::builder(rewriter).bounds(&bounds[1..]).result(without_leading(ty, 1)).create_value();
    let blank = rewriter.zero(ty);
    let result = (0..bounds[0]).fold(blank, |result, index| rewriter.insert(row, result, &[index]));
    replace(rewriter, op, result)
}

static WIDE_BOUND: Departure = Departure {
    name: "mask-bound-width",
    reference: "mlir-opt cuts the bound of a mask to 32 bits, which sets the wrong lanes when it does not fit",
};

/// The type in which a `vector.create_mask` of one dimension compares its bound with the lanes' numbers.
pub fn lane_number_type(create_mask: Op<'_>, prefers_32_bits: bool) -> Type {
    if !prefers_32_bits {
        return Type::I64;
    }
    if fits_32_bits(create_mask.operand(0)) {
        return Type::I32;
    }
    create_mask.depart(&WIDE_BOUND);
    Type::I64
}

fn to_comparison(rewriter: &mut Rewriter<'_>, op: OpId, prefers_32_bits: bool) -> Option<()> {
    let mask = rewriter.op(op);
    let ty = mask.result(0).ty();
    let bound = mask.operand(0).id();
    require!(rank(ty) <= 1, "the mask has several dimensions");
    let lanes = 0..listable_count(ty)? as i64;
    let number = lane_number_type(mask, prefers_32_bits);
    let numbers = ty.with_element(number);
    let lanes = arith::constant(rewriter, Attr::dense(numbers, lanes.map(|lane| Attr::integer(number, lane))));
    let bound = arith::convert(rewriter, &arith::IndexCast, bound, number);
    let bounds = rewriter.broadcast(bound, numbers);
    let result = arith::cmpi(rewriter, IntPredicate::Sgt, bounds, lanes);
    replace(rewriter, op, result)
}

/// A choice between one true lane and one false lane is the condition itself.
fn spread_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let select = rewriter.view::<arith::Select>(op);
    let ty = select.result().ty();
    let condition = select.condition();
    require!(sizes(ty) == [1] && !ty.scalable_dimensions()[0], "the result is not one lane");
    require!(!condition.ty().is_vector(), "the condition is a vector");
    let if_true = select.true_value().constant()?.as_splat()?.as_bool()?;
    let if_false = select.false_value().constant()?.as_splat()?.as_bool()?;
    require!(if_true && !if_false, "the choice is not between true and false");
    let result = rewriter.broadcast(condition.id(), ty);
    replace(rewriter, op, result)
}
