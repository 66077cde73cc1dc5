//! The memory that the ops of a loop read and write.
//!
//! Views and casts lead back to the buffer that they look into. As elsewhere in the affine dialect, the memrefs that a
//! function is given are taken not to overlap.

use crate::affine::{self, Access, ValueMap};
use passlab_core::memref;
use passlab_ir::{AffineMap, EffectKind, MAX_NESTING, Op, Traits, Value};

/// One op's reading or writing of memory.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub op: Op<'a>,
    pub writes: bool,
    /// Absent if it could be any memory.
    pub memref: Option<Value<'a>>,
    buffer: Option<Value<'a>>,
}

impl<'a> Touch<'a> {
    fn new(op: Op<'a>, writes: bool, memref: Option<Value<'a>>) -> Self {
        Self { op, writes, memref, buffer: memref.and_then(buffer_behind) }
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
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let may_overlap = || match (self.buffer, other.buffer) {
            (Some(own), Some(other)) => own == other || are_same_global(own, other),
            _ => true,
        };
        (self.writes || other.writes) && may_overlap()
    }

    /// Whether the two use one memref that is the same throughout `op`, so that their subscripts can be compared.
    pub fn shares_memref_with(&self, other: &Self, op: Op<'_>) -> bool {
        self.memref == other.memref && self.memref.is_some_and(|memref| !memref.is_defined_inside(op))
    }

    /// Whether its buffer is allocated inside `op`, and so anew in each iteration.
    pub fn is_private_to(&self, op: Op<'_>) -> bool {
        self.buffer.is_some_and(|buffer| buffer.is_defined_inside(op) && is_allocation(buffer))
    }

    /// Whether it is an op of unknown effects that could only reach the buffer of `other` by way of an earlier escape.
    pub fn is_out_of_reach(&self, other: &Self) -> bool {
        let reaches = |operand: Value<'_>| {
            operand.ty().is_memref() && Touch::new(self.op, true, Some(operand)).conflicts_with(other)
        };
        let is_global = other.buffer.is_none_or(|buffer| buffer.defining_op().is_some() && !is_allocation(buffer));
        self.memref.is_none() && !is_global && !self.op.operands().any(reaches)
    }
}

fn is_allocation(buffer: Value<'_>) -> bool {
    let effects = buffer.defining_op().and_then(Op::effects).unwrap_or_default();
    effects.iter().any(|effect| effect.kind == EffectKind::Allocate)
}

fn are_same_global(left: Value<'_>, right: Value<'_>) -> bool {
    let ops = left.defining_op().zip(right.defining_op());
    ops.is_some_and(|(left, right)| left.is_effect_free() && left.computes_same_as(right))
}

/// The buffer that a memref looks into, unless it could be one of several.
fn buffer_behind(mut memref: Value<'_>) -> Option<Value<'_>> {
    for _ in 0..MAX_NESTING {
        let Some(op) = memref.defining_op() else {
            return (memref.argument_of()?.parent_op()? == memref.body().root()).then_some(memref);
        };
        let mut sources = op.operands().filter(|operand| operand.ty().is_memref());
        match (sources.next(), sources.next()) {
            _ if op.has_inline_regions() => return None,
            _ if is_allocation(memref) => return Some(memref),
            (None, _) => return Some(memref),
            (Some(source), None) => memref = source,
            _ => return None,
        }
    }
    None
}

/// All reading and writing inside an op. Freeing counts as writing.
pub fn touches(root: Op<'_>) -> Vec<Touch<'_>> {
    let mut touches = Vec::new();
    for op in root.walk() {
        match op.effects() {
            Some(effects) => {
                let effects = effects.iter().filter(|effect| effect.kind != EffectKind::Allocate);
                touches.extend(effects.map(|effect| Touch::new(op, effect.kind != EffectKind::Read, effect.on)));
            }
            None if op.has(Traits::RECURSIVE_EFFECTS) || op.is(&affine::Prefetch) => {}
            None => touches.push(Touch::new(op, true, None)),
        }
    }
    touches
}
