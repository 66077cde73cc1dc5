//! Which ops may stay.

use passlab_ir::{Dialect, Op, OpDef};
use rustc_hash::FxHashMap;

pub enum Legality {
    Legal,
    Illegal,
    Dynamic(Box<dyn Fn(Op<'_>) -> bool>),
}

impl Legality {
    pub fn dynamic(is_legal: impl Fn(Op<'_>) -> bool + 'static) -> Self {
        Self::Dynamic(Box::new(is_legal))
    }
}

/// What is said of an op goes before what is said of its dialect, and that before what is said of all others.
#[derive(Default)]
pub struct Target {
    ops: FxHashMap<&'static OpDef, Legality>,
    dialects: FxHashMap<&'static Dialect, Legality>,
    others: Option<Legality>,
}

impl Target {
    pub fn op(&mut self, op: &'static OpDef, legality: Legality) -> &mut Self {
        self.ops.insert(op, legality);
        self
    }

    pub fn dialect(&mut self, dialect: &'static Dialect, legality: Legality) -> &mut Self {
        self.dialects.insert(dialect, legality);
        self
    }

    pub fn others(&mut self, legality: Legality) -> &mut Self {
        self.others = Some(legality);
        self
    }

    /// `None` if the target says nothing of this op.
    pub fn allows(&self, op: Op<'_>) -> Option<bool> {
        let of_dialect = || self.dialects.get(op.def().dialect?);
        Some(match self.ops.get(op.def()).or_else(of_dialect).or(self.others.as_ref())? {
            Legality::Legal => true,
            Legality::Illegal => false,
            Legality::Dynamic(is_legal) => is_legal(op),
        })
    }
}
