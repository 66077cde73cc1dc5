//! The regions of an `scf.reduce`: recognizing what one computes, and applying it.

use passlab_core::arith::{self, CmpF, CmpI, FloatPredicate, IntPredicate, Select};
use passlab_ir::{Attr, Block, Float, Int, Mapping, Op, OpDef, RegionId, Rewriter, Type, Value, ValueId};
use passlab_llvm::llvm::{self, AtomicBinOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Combiner {
    Add,
    Mul,
    And,
    Or,
    Xor,
    Min { is_signed: bool },
    Max { is_signed: bool },
}

static SINGLE_OPS: &[(&OpDef, Combiner)] = &[
    (&arith::AddF, Combiner::Add),
    (&arith::AddI, Combiner::Add),
    (&arith::MulF, Combiner::Mul),
    (&arith::MulI, Combiner::Mul),
    (&arith::AndI, Combiner::And),
    (&arith::OrI, Combiner::Or),
    (&arith::XOrI, Combiner::Xor),
    (&llvm::FAdd, Combiner::Add),
    (&llvm::Add, Combiner::Add),
    (&llvm::FMul, Combiner::Mul),
    (&llvm::Mul, Combiner::Mul),
    (&llvm::And, Combiner::And),
    (&llvm::Or, Combiner::Or),
    (&llvm::XOr, Combiner::Xor),
];

impl Combiner {
    /// For a block that is one such op on its two arguments, or a comparison of them and a choice by that.
    pub fn of(block: Block<'_>) -> Option<Self> {
        let last = block.terminator()?.operands().only()?.defining_op()?;
        let is_swapped = |pair: [Value<'_>; 2]| {
            let arguments = [block.argument(0), block.argument(1)];
            (pair == arguments || pair == [arguments[1], arguments[0]]).then(|| pair != arguments)
        };
        match block.ops_before_terminator().take(3).collect::<Vec<_>>()[..] {
            [only] if only == last => {
                let &(_, combiner) = SINGLE_OPS.iter().find(|(def, _)| only.is(def))?;
                is_swapped([only.operand(0), only.operand(1)]).map(|_| combiner)
            }
            [compare, select]
                if select == last && select.is(&Select) && select.operand(0).defining_op() == Some(compare) =>
            {
                let (is_less, is_signed) = ordering(compare)?;
                let picks_left = is_swapped([compare.operand(0), compare.operand(1)])?
                    == is_swapped([select.operand(1), select.operand(2)])?;
                Some(if is_less == picks_left { Self::Min { is_signed } } else { Self::Max { is_signed } })
            }
            _ => None,
        }
    }

    /// The number that leaves any other as it is.
    pub fn neutral(self, ty: Type) -> Option<Attr> {
        if let Some(kind) = ty.float_kind() {
            return Some(Attr::float(match self {
                Self::Mul => Float::from_f64(kind, 1.0),
                Self::Min { .. } => Float::infinity(kind),
                Self::Max { .. } => Float::infinity(kind).negated(),
                _ => Float::zero(kind),
            }));
        }
        let width = ty.constant_width().filter(|&width| width > 0 && ty.is_integer_or_index())?;
        let value = match self {
            Self::Add | Self::Or | Self::Xor | Self::Max { is_signed: false } => Int::zero(width),
            Self::Mul => Int::one(width),
            Self::And | Self::Min { is_signed: false } => Int::all_ones(width),
            Self::Min { is_signed: true } => Int::signed_max(width),
            Self::Max { is_signed: true } => Int::signed_min(width),
        };
        Some(Attr::int(ty, &value))
    }

    /// The one instruction that does the same to memory.
    pub fn atomic(self, ty: Type) -> Option<AtomicBinOp> {
        if ty.is_float() {
            return (self == Self::Add).then_some(AtomicBinOp::FAdd);
        }
        ty.width().filter(|width| ty.is_integer() && [8, 16, 32, 64].contains(width))?;
        Some(match self {
            Self::Mul => return None,
            Self::Add => AtomicBinOp::Add,
            Self::And => AtomicBinOp::And,
            Self::Or => AtomicBinOp::Or,
            Self::Xor => AtomicBinOp::Xor,
            Self::Min { is_signed: true } => AtomicBinOp::Min,
            Self::Min { is_signed: false } => AtomicBinOp::UMin,
            Self::Max { is_signed: true } => AtomicBinOp::Max,
            Self::Max { is_signed: false } => AtomicBinOp::UMax,
        })
    }
}

/// Whether a comparison holds for a lesser left side rather than a greater one, and whether it reads signs.
fn ordering(compare: Op<'_>) -> Option<(bool, bool)> {
    if let Some(floats) = compare.cast::<CmpF>() {
        return match floats.predicate() {
            FloatPredicate::Olt | FloatPredicate::Ole => Some((true, true)),
            FloatPredicate::Ogt | FloatPredicate::Oge => Some((false, true)),
            _ => None,
        };
    }
    match compare.cast::<CmpI>()?.predicate() {
        IntPredicate::Slt | IntPredicate::Sle => Some((true, true)),
        IntPredicate::Sgt | IntPredicate::Sge => Some((false, true)),
        IntPredicate::Ult | IntPredicate::Ule => Some((true, false)),
        IntPredicate::Ugt | IntPredicate::Uge => Some((false, false)),
        IntPredicate::Eq | IntPredicate::Ne => None,
    }
}

/// Copies the ops of a region of an `scf.reduce`, and gives what they make of two values.
pub(super) fn apply(rewriter: &mut Rewriter<'_>, region: RegionId, values: [ValueId; 2]) -> ValueId {
    let block = rewriter.region(region).entry().expect("a verified region has its block");
    let result = block.last_op().expect("a verified block has its terminator").operand(0).id();
    let mut mapping = Mapping::default();
    mapping.values.extend(block.arguments().ids().into_iter().zip(values));
    for op in block.ops_before_terminator().map(Op::id).collect::<Vec<_>>() {
        rewriter.clone_op(op, &mut mapping);
    }
    mapping.value(result)
}
