//! What an op on tensors does to the buffers that will hold them, and how it is rewritten to work on those.

use passlab_interfaces::destination::Destinations;
use passlab_ir::{Body, Diagnostic, Op, OpId, Region, Type, Use, Value, Verified};
use smallvec::{SmallVec, smallvec};

use crate::one_shot::{BufferTypes, Copies, Facts, Lowering};

pub type Outcome<T = ()> = Result<T, Diagnostic>;

/// An operand, by ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub op: OpId,
    pub index: usize,
}

impl Operand {
    pub fn of(used: Use<'_>) -> Self {
        Self { op: used.op.id(), index: used.index }
    }

    pub fn view(self, body: &Body) -> Use<'_> {
        Use { op: body.op(self.op), index: self.index }
    }
}

/// The value that an operand holds.
pub fn value_of(used: Use<'_>) -> Value<'_> {
    used.op.operand(used.index)
}

pub fn tensor_operands(op: Op<'_>) -> impl Iterator<Item = Use<'_>> {
    (0..op.operands().len()).map(move |index| Use { op, index }).filter(|&used| value_of(used).ty().is_tensor())
}

/// The op that a value is a result or a region argument of.
pub fn owner_of(value: Value<'_>) -> Op<'_> {
    value.defining_op().or_else(|| value.argument_of()?.parent_op()).expect("the value is in the IR")
}

/// The other end of a link between an operand and a value that share a buffer if the operand stays in place.
#[derive(Clone, Copy)]
pub struct Alias<T> {
    pub end: T,
    /// Whether the two are the whole of the same buffer.
    pub is_equivalent: bool,
    /// Whether they share it on every run.
    pub is_definite: bool,
}

impl<T> Alias<T> {
    pub fn same(end: T) -> Self {
        Self { end, is_equivalent: true, is_definite: true }
    }

    /// One of several buffers that the value may be.
    pub fn choice(end: T) -> Self {
        Self { end, is_equivalent: true, is_definite: false }
    }

    /// Nothing is known but that the two may overlap.
    pub fn overlap(end: T) -> Self {
        Self { end, is_equivalent: false, is_definite: false }
    }

    pub fn leading_to<U>(&self, end: U) -> Alias<U> {
        Alias { end, is_equivalent: self.is_equivalent, is_definite: self.is_definite }
    }
}

pub type Aliases<'a> = SmallVec<[Alias<Value<'a>>; 1]>;
pub type Sources<'a> = SmallVec<[Alias<Use<'a>>; 2]>;

/// The interface. The questions are only asked of operands and values that are tensors.
pub struct Bufferizable {
    /// Whether the op needs the elements that the operand holds.
    pub reads: fn(Use<'_>, &Facts<'_>) -> bool,
    pub writes: fn(Use<'_>, &Facts<'_>) -> bool,
    /// The values that may share the operand's buffer.
    pub aliases: for<'a> fn(Use<'a>, &Facts<'_>) -> Aliases<'a>,
    /// The operands whose buffer a value may share, where those are not the op's own.
    pub sources: Option<fn(Value<'_>) -> Sources<'_>>,
    /// Whether the result's elements are unspecified.
    pub is_undefined: fn(Op<'_>) -> bool,
    /// Whether the buffer of a result or a region argument may be written to.
    pub is_writable: fn(Value<'_>, &Facts<'_>) -> bool,
    /// Whether no operand may be replaced by a copy.
    pub stays_in_place: bool,
    /// Whether each element of the two operands is read before it is written, and at no other time.
    pub is_elementwise: fn(Use<'_>, Use<'_>) -> bool,
    /// Whether a region may run more than once each time that the op does.
    pub repeats: fn(Region<'_>) -> bool,
    /// Whether the runs of a region that repeats may overlap.
    pub is_parallel: bool,
    pub allows_branches: bool,
    /// Refuses an outcome of the analysis that the op cannot be lowered with.
    pub check_analysis: fn(Op<'_>, &Facts<'_>) -> Verified,
    /// Puts copies where the analysis has found that buffers cannot be shared.
    pub insert_copies: fn(&mut Copies<'_>, OpId) -> Outcome,
    /// The type of the buffer of a result or a region argument, unless it is that of the equivalent operand.
    pub buffer_type: Option<fn(Value<'_>, &mut BufferTypes<'_>) -> Outcome<Type>>,
    /// Rewrites the op, all of whose operands may now be used in place.
    pub lower: fn(&mut Lowering<'_>, OpId) -> Outcome,
}

impl Bufferizable {
    /// For an op that reads its operands, and whose results have buffers of their own.
    pub const READER: Self = Self {
        reads: |_, _| true,
        writes: |_, _| false,
        aliases: |_, _| Aliases::new(),
        sources: None,
        is_undefined: |_| false,
        is_writable: |_, _| true,
        stays_in_place: false,
        is_elementwise: |_, _| false,
        repeats: |_| false,
        is_parallel: false,
        allows_branches: false,
        check_analysis: |_, _| Ok(()),
        insert_copies: |copies, op| copies.resolve_operands(op),
        buffer_type: None,
        lower: |_, _| Ok(()),
    };

    /// For an op that touches no element, and whose result is its operand's buffer under another type.
    pub const VIEW: Self =
        Self { reads: |_, _| false, aliases: |used, _| smallvec![Alias::same(used.op.result(0))], ..Self::READER };

    /// For an op in destination-passing style.
    pub const UPDATER: Self = Self {
        writes: |used, _| updated_result(used).is_some(),
        aliases: |used, _| updated_result(used).map(Alias::same).into_iter().collect(),
        lower: |lowering, op| lowering.update_in_place(op),
        ..Self::READER
    };
}

/// The result that is an updated copy of this operand.
pub fn updated_result(used: Use<'_>) -> Option<Value<'_>> {
    let written = (used.op.interface::<Destinations>()?.operands)(used.op);
    written.contains(&used.index).then(|| used.op.results().get(used.index - written.start))?
}

/// What an op that says nothing of itself may do: hand the operand to any result, or to any of its regions.
pub fn any_alias(used: Use<'_>) -> Aliases<'_> {
    let arguments = used.op.regions().filter_map(Region::entry).flat_map(|block| block.arguments());
    used.op.results().chain(arguments).filter(|value| value.ty().is_tensor()).map(Alias::overlap).collect()
}
