//! Carried values that a loop only accumulates, so that the order of its iterations does not matter to them.

use passlab_core::arith::{self, AtomicRmwKind};
use passlab_ir::{Attr, Float, Int, Op, OpDef, OpId, Type, Value};

use super::counted::Counted;

static COMBINERS: [(AtomicRmwKind, &OpDef); 15] = [
    (AtomicRmwKind::AddF, &arith::AddF),
    (AtomicRmwKind::MulF, &arith::MulF),
    (AtomicRmwKind::AddI, &arith::AddI),
    (AtomicRmwKind::MulI, &arith::MulI),
    (AtomicRmwKind::AndI, &arith::AndI),
    (AtomicRmwKind::OrI, &arith::OrI),
    (AtomicRmwKind::XOrI, &arith::XOrI),
    (AtomicRmwKind::MinimumF, &arith::MinimumF),
    (AtomicRmwKind::MaximumF, &arith::MaximumF),
    (AtomicRmwKind::MinNumF, &arith::MinNumF),
    (AtomicRmwKind::MaxNumF, &arith::MaxNumF),
    (AtomicRmwKind::MinS, &arith::MinSI),
    (AtomicRmwKind::MaxS, &arith::MaxSI),
    (AtomicRmwKind::MinU, &arith::MinUI),
    (AtomicRmwKind::MaxU, &arith::MaxUI),
];

/// One carried value, which each iteration combines with a term and uses for nothing else.
#[derive(Clone, Copy)]
pub struct Reduction {
    pub kind: AtomicRmwKind,
    pub def: &'static OpDef,
    pub combiner: OpId,
    /// Which operand of the combiner the term is.
    pub term: usize,
}

impl Reduction {
    /// One for each carried value, if all are reductions.
    pub fn all_of(op: Counted<'_>) -> Option<Vec<Self>> {
        let pairs = op.carried().zip(op.terminator().operands());
        pairs.map(|(carried, yielded)| Self::of(carried, yielded.defining_op()?)).collect()
    }

    fn of(carried: Value<'_>, combiner: Op<'_>) -> Option<Self> {
        let &(kind, def) = COMBINERS.iter().find(|(_, def)| combiner.is(def))?;
        let used = carried.uses().next().filter(|used| used.op == combiner)?;
        let is_private = carried.has_one_use() && combiner.result(0).has_one_use();
        is_private.then(|| Self { kind, def, combiner: combiner.id(), term: 1 - used.index })
    }

    /// Whether combining a value with itself gives that value.
    pub fn is_idempotent(&self) -> bool {
        use AtomicRmwKind::{AddF, AddI, MulF, MulI, XOrI};
        !matches!(self.kind, AddF | AddI | MulF | MulI | XOrI)
    }

    /// The term that changes nothing, if the type has one.
    pub fn neutral(&self, ty: Type) -> Option<Attr> {
        use AtomicRmwKind::{AddF, AndI, MaxS, MaximumF, MinS, MinU, MinimumF, MulF, MulI};
        let scalar = ty.element_or_self();
        let value = match scalar.float_kind() {
            Some(format) => {
                let number = match self.kind {
                    AddF => 0.0,
                    MulF => 1.0,
                    MaximumF => f64::NEG_INFINITY,
                    MinimumF => f64::INFINITY,
                    _ => f64::NAN,
                };
                Attr::float(Float::from_f64(format, number))
            }
            None => {
                let of_width = match self.kind {
                    MulI => Int::one,
                    AndI | MinU => Int::all_ones,
                    MaxS => Int::signed_min,
                    MinS => Int::signed_max,
                    _ => Int::zero,
                };
                Attr::int(scalar, &of_width(scalar.constant_width()?))
            }
        };
        (!ty.is_shaped() || ty.has_static_shape()).then(|| Attr::splat(ty, value))
    }

    /// Whether a value is the constant that changes nothing.
    pub fn is_neutral(&self, value: Value<'_>) -> bool {
        value.constant().is_some_and(|constant| Some(constant) == self.neutral(value.ty()))
    }
}
