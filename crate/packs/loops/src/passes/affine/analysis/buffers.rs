//! The memory that the ops of a loop read and write.

use std::sync::Arc;

use crate::affine::{self, Access, ValueMap};
use passlab_core::memref;
use passlab_interfaces::alias::{Aliases, ArgumentAliases, CallAliases, Origin};
use passlab_ir::{AffineMap, EffectKind, Op, Traits, Value};
use passlab_pass::{PassContext, SharedAnalysis};

/// The survey of a pass that uses [`aliases_for`].
pub fn survey_calls(module: Op<'_>) -> SharedAnalysis {
    Arc::new(CallAliases::of(module))
}

pub fn aliases_for(cx: &PassContext) -> Aliases {
    Aliases::new(ArgumentAliases::of_pass(cx))
}

/// One op's reading or writing of memory.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub op: Op<'a>,
    pub writes: bool,
    /// Absent if it could be any memory.
    pub memref: Option<Value<'a>>,
    origin: Option<Origin<'a>>,
}

impl<'a> Touch<'a> {
    fn new(op: Op<'a>, writes: bool, memref: Option<Value<'a>>) -> Self {
        Self { op, writes, memref, origin: memref.map(Origin::of) }
    }

    pub fn of_access(access: Access<'a>) -> Self {
        Self::new(access.op, access.is_store, Some(access.memref()))
    }

    /// The subscripts, if it is a load or a store of one element.
    pub fn scalar_subscripts(&self) -> Option<ValueMap> {
        if let Some(access) = Access::of(self.op) {
            return (!access.is_vector).then(|| access.subscripts());
        }
        let indices =
            (self.op.is(&memref::Load) || self.op.is(&memref::Store)).then(|| self.op.values_named("indices"))??;
        Some(ValueMap::new(AffineMap::identity(indices.len() as u32), &indices.ids()))
    }

    /// The value, if it is a store of one element.
    pub fn stored(&self) -> Option<Value<'a>> {
        (self.op.is(&affine::Store) || self.op.is(&memref::Store)).then(|| self.op.operand(0))
    }

    /// Whether the order of the two can matter.
    pub fn conflicts_with(&self, other: &Self, aliases: &Aliases) -> bool {
        let may_overlap = || match (self.origin, other.origin) {
            (Some(own), Some(other)) => aliases.may_alias(own, other),
            (Some(origin), None) => aliases.may_reach(other.op, origin),
            (None, Some(origin)) => aliases.may_reach(self.op, origin),
            (None, None) => true,
        };
        (self.writes || other.writes) && may_overlap()
    }

    /// Whether the two use one memref that is the same throughout `op`, so that their subscripts can be compared.
    pub fn shares_memref_with(&self, other: &Self, op: Op<'_>) -> bool {
        self.memref == other.memref && self.memref.is_some_and(|memref| !memref.is_defined_inside(op))
    }

    /// Whether its buffer is allocated inside `op`, and so anew in each iteration.
    pub fn is_private_to(&self, op: Op<'_>) -> bool {
        matches!(self.origin, Some(Origin::Allocation(buffer)) if buffer.is_defined_inside(op))
    }
}

/// All reading and writing inside an op. Freeing counts as writing.
pub fn touches(root: Op<'_>) -> Vec<Touch<'_>> {
    let mut touches = Vec::new();
    root.walk().for_each(|op| add_touches(op, &mut touches));
    touches
}

/// Adds those of one op, without the ops inside it.
pub(super) fn add_touches<'a>(op: Op<'a>, touches: &mut Vec<Touch<'a>>) {
    match op.effects() {
        Some(effects) => {
            let effects = effects.iter().filter(|effect| effect.kind != EffectKind::Allocate);
            touches.extend(effects.map(|effect| Touch::new(op, effect.kind != EffectKind::Read, effect.on)));
        }
        None if op.has(Traits::RECURSIVE_EFFECTS) || op.is(&affine::Prefetch) => {}
        None => touches.push(Touch::new(op, true, None)),
    }
}
