//! Conversions between integers, floats and pointers.

use passlab_ir::{Attr, Folded, Op, UnitAttr, Verified, ensure};

use super::arithmetic::{OVERFLOW, integer_of};
use super::attrs::DereferenceableAttr;
use super::types::{FLOATS, INTS, NON_AGGREGATE, PTRS, address_space, is_scalable};
use super::{DIALECT, Overflow, OverflowBits};
use passlab_ir::op_families;

const NON_NEGATIVE: &str = "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)";

op_families! {
    pub(super) CAST_OPS;

    each {
        traits: [PURE],
        format: "$arg attr-dict `:` type($arg) `to` type($res)",
    }
    /// The same bits as another type.
    Bitcast "llvm.bitcast" {
        operands: [arg: NON_AGGREGATE],
        results: [res: NON_AGGREGATE],
        verify: verify_bitcast,
        folds: [chained_cast],
    }
    /// A pointer in another address space.
    AddrSpaceCast "llvm.addrspacecast" { operands: [arg: PTRS], results: [res: PTRS], folds: [chained_cast] }
    /// The pointer to an address.
    IntToPtr "llvm.inttoptr" {
        operands: [arg: INTS],
        results: [res: PTRS],
        properties: [dereferenceable: DereferenceableAttr[?]],
        format: "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)",
        verify: super::memory::verify_dereferenceable,
    }
    /// The address of a pointer.
    PtrToInt "llvm.ptrtoint" { operands: [arg: PTRS], results: [res: INTS] }
    /// Widens an integer, filling with its sign.
    SExt "llvm.sext" { operands: [arg: INTS], results: [res: INTS], verify: verify_extension }
    /// Widens an integer, filling with zeros.
    ZExt "llvm.zext" {
        operands: [arg: INTS],
        results: [res: INTS],
        properties: [non_neg as "nonNeg": UnitAttr[?]],
        format: NON_NEGATIVE,
        verify: verify_extension,
        folds: [zext_of_constant],
    }
    /// The low bits of an integer.
    Trunc "llvm.trunc" {
        operands: [arg: INTS],
        results: [res: INTS],
        properties: [overflow as "overflowFlags": OverflowBits = Overflow::NONE],
        format: "$arg `` custom<Overflow>($overflowFlags) attr-dict `:` type($arg) `to` type($res)",
        directives: [OVERFLOW],
    }
    /// The float nearest to a signed integer.
    SIToFP "llvm.sitofp" { operands: [arg: INTS], results: [res: FLOATS] }
    /// The float nearest to an unsigned integer.
    UIToFP "llvm.uitofp" {
        operands: [arg: INTS],
        results: [res: FLOATS],
        properties: [non_neg as "nonNeg": UnitAttr[?]],
        format: NON_NEGATIVE,
    }
    /// A float as a signed integer, rounded towards zero.
    FPToSI "llvm.fptosi" { operands: [arg: FLOATS], results: [res: INTS] }
    /// A float as an unsigned integer, rounded towards zero.
    FPToUI "llvm.fptoui" { operands: [arg: FLOATS], results: [res: INTS] }
    /// Widens a float.
    FPExt "llvm.fpext" { operands: [arg: FLOATS], results: [res: FLOATS] }
    /// Narrows a float.
    FPTrunc "llvm.fptrunc" { operands: [arg: FLOATS], results: [res: FLOATS] }
}

fn verify_bitcast(op: Op<'_>) -> Verified {
    let from = op.operand(0).ty();
    let to = op.result(0).ty();
    let spaces = [from, to].map(|ty| address_space(ty.element_or_self()));
    ensure!(op, spaces[0].is_some() == spaces[1].is_some(), "can only cast pointers from and to pointers");
    if spaces[0].is_some() {
        ensure!(op, from.is_vector() || !to.is_vector(), "cannot cast pointer to vector of pointers");
        ensure!(op, to.is_vector() || !from.is_vector(), "cannot cast vector of pointers to pointer");
    }
    let message = "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead";
    ensure!(op, spaces[0] == spaces[1], "{message}");
    Ok(())
}

fn verify_extension(op: Op<'_>) -> Verified {
    let from = op.operand(0).ty();
    let to = op.result(0).ty();
    ensure!(op, to.is_vector() || !from.is_vector(), "input type is a vector but output type is an integer");
    ensure!(op, from.is_vector() || !to.is_vector(), "input type is an integer but output type is a vector");
    let is_same_shape = from.shape() == to.shape() && is_scalable(from) == is_scalable(to);
    ensure!(op, is_same_shape, "input and output vectors are of incompatible shape");
    ensure!(
        op,
        to.element_or_self().width() > from.element_or_self().width(),
        "integer width of the output type is smaller or equal to the integer width of the input type"
    );
    Ok(())
}

/// A cast to the same type goes, and a cast of a cast starts from that one's operand.
fn chained_cast(op: Op<'_>) -> Option<Folded> {
    let input = op.operand(0);
    let ty = op.result(0).ty();
    if input.ty() == ty {
        return Some(input.into());
    }
    let source = input.defining_op().filter(|inner| inner.is(op.def()))?.operand(0);
    (source != input).then(|| if source.ty() == ty { source.into() } else { Folded::with_operand(0, source) })
}

fn zext_of_constant(op: Op<'_>) -> Option<Attr> {
    let ty = op.result(0).ty();
    Some(Attr::int(ty, &integer_of(op.operand(0))?.resize_unsigned(ty.width()?)))
}
