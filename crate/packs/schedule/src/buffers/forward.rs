//! Forwarding a vector that was written to a buffer to the read of it, and erasing a write that another overwrites.
//!
//! One walk keeps the latest writes whose elements are still in place. An op that may write to the same memory ends
//! that, and one that may read it makes the write needed. A loop does both ahead of its body, since that runs again.

use passlab_interfaces::alias::{Aliases, ArgumentAliases, Origin, behind_views};
use passlab_ir::{Block, Departure, EffectKind, Op, OpId, Rewriter, RuleKind, Traits, Value, ValueId};
use passlab_structured::vector::{Mask, TransferRead, TransferWrite};

/// Bounds the work for each op.
const MAX_WRITES: usize = 64;

static THROUGH_ALIAS: Departure = Departure {
    name: "forward-past-alias",
    reference: "mlir-opt forwards a vector, or erases its write, past an access to another buffer that may be the same memory",
};

/// A transfer that stays within its buffer and has no mask.
#[derive(Clone, Copy)]
struct Transfer<'a> {
    op: Op<'a>,
    vector: Value<'a>,
    base: usize,
}

impl<'a> Transfer<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let (vector, base, in_bounds, mask) = match op.cast::<TransferRead>() {
            Some(read) => (read.vector(), 0, read.in_bounds(), read.mask()),
            None => op.cast::<TransferWrite>().map(|write| (write.vector(), 1, write.in_bounds(), write.mask()))?,
        };
        let is_masked = mask.is_some() || op.parent_op().is_some_and(|parent| parent.is(&Mask));
        (op.operand(base).ty().is_memref() && !is_masked && !in_bounds.contains(&false)).then_some(Self {
            op,
            vector,
            base,
        })
    }

    fn buffer(self) -> Value<'a> {
        self.op.operand(self.base)
    }

    fn indices(self) -> impl Iterator<Item = Value<'a>> {
        self.op.operands().skip(self.base + 1).take(self.buffer().ty().rank().unwrap_or(0))
    }

    fn has_layout_of(self, other: Self) -> bool {
        let map = |it: Self| it.op.attr("permutation_map");
        self.buffer() == other.buffer() && self.vector.ty() == other.vector.ty() && map(self) == map(other)
    }

    fn has_elements_of(self, other: Self) -> bool {
        self.has_layout_of(other) && self.indices().eq(other.indices())
    }

    fn is_apart_from(self, other: Self) -> bool {
        let Some(map) = self.op.attr("permutation_map").and_then(|map| map.as_affine_map()) else { return false };
        let shape = self.vector.ty().shape().unwrap_or_default();
        let extent = |at: u32| map.results.iter().position(|it| it.as_dim() == Some(at)).map_or(1, |dim| shape[dim]);
        let is_apart = |(at, (own, other)): (u32, (Value<'_>, Value<'_>))| {
            own.constant_i64().zip(other.constant_i64()).is_some_and(|(a, b)| a.abs_diff(b) >= extent(at) as u64)
        };
        self.has_layout_of(other)
            && !self.vector.ty().scalable_dimensions().contains(&true)
            && (0..).zip(self.indices().zip(other.indices())).any(is_apart)
    }
}

/// What an access may have done to a write's elements.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Contact {
    None,
    /// Only if two buffers are the same memory.
    ByAlias,
    Direct,
}

#[derive(Clone, Copy)]
struct Written<'a> {
    write: Transfer<'a>,
    changed: Contact,
    read: Contact,
}

struct Walk {
    aliases: Aliases,
    forwarded: Vec<(OpId, OpId)>,
    overwritten: Vec<OpId>,
}

impl Walk {
    /// Notes the effects of one op, without those of the ops inside it.
    fn note<'a>(&self, op: Op<'a>, writes: &mut [Written<'a>]) {
        let effects = op.effects();
        if effects.is_none() && op.has(Traits::RECURSIVE_EFFECTS) {
            return;
        }
        let transfer = Transfer::of(op);
        for written in writes.iter_mut().filter(|it| !transfer.is_some_and(|other| it.write.is_apart_from(other))) {
            let buffer = behind_views(written.write.buffer());
            let origin = Origin::of(buffer);
            let contact = |on: Option<Value<'a>>| match on {
                Some(other) if behind_views(other) == buffer => Contact::Direct,
                Some(other) if self.aliases.may_alias(origin, Origin::of(other)) => Contact::ByAlias,
                None if op.operands().any(|operand| behind_views(operand) == buffer) => Contact::Direct,
                None if self.aliases.may_reach(op, origin) => Contact::ByAlias,
                _ => Contact::None,
            };
            let of_kind = |kinds: &[EffectKind]| match &effects {
                Some(effects) => effects.iter().filter(|it| kinds.contains(&it.kind)).map(|it| contact(it.on)).max(),
                None => Some(contact(None)),
            };
            written.changed =
                written.changed.max(of_kind(&[EffectKind::Write, EffectKind::Free]).unwrap_or(Contact::None));
            written.read = written.read.max(of_kind(&[EffectKind::Read]).unwrap_or(Contact::None));
        }
    }

    fn block<'a>(&mut self, block: Block<'a>, mut writes: Vec<Written<'a>>) {
        for op in block.ops() {
            let transfer = Transfer::of(op);
            if let Some(transfer) = transfer
                && let Some(same) = writes.iter().rposition(|it| it.write.has_elements_of(transfer))
            {
                let Written { write, changed, read } = writes[same];
                let is_read = op.is(&TransferRead);
                match if is_read { changed } else { read } {
                    _ if !is_read && write.op.block() != op.block() => {}
                    Contact::None if is_read => {
                        self.forwarded.push((op.id(), write.op.id()));
                        continue;
                    }
                    Contact::None => self.overwritten.push(writes.remove(same).write.op.id()),
                    Contact::ByAlias => op.depart(&THROUGH_ALIAS),
                    Contact::Direct => {}
                }
            }
            let before = (op.name() == "scf.if").then(|| writes.clone());
            op.walk().for_each(|inner| self.note(inner, &mut writes));
            for inner in op.regions().filter(|_| !op.is_stub()).flat_map(|region| region.blocks()) {
                self.block(inner, before.as_ref().unwrap_or(&writes).clone());
            }
            writes.retain(|it| it.changed != Contact::Direct || it.read != Contact::Direct);
            if let Some(write) = transfer.filter(|_| op.is(&TransferWrite)) {
                writes.drain(..writes.len().saturating_sub(MAX_WRITES - 1));
                writes.push(Written { write, changed: Contact::None, read: Contact::None });
            }
        }
    }
}

pub fn forward_transfers(rewriter: &mut Rewriter<'_>, scope: OpId) {
    let aliases = Aliases::new(ArgumentAliases::unknown(rewriter.root()));
    let mut walk = Walk { aliases, forwarded: Vec::new(), overwritten: Vec::new() };
    let op = rewriter.op(scope);
    op.regions().flat_map(|region| region.blocks()).for_each(|block| walk.block(block, Vec::new()));
    for (read, write) in walk.forwarded {
        let vector: ValueId = rewriter.op(write).operand(0).id();
        rewriter.silently().begin_rule(RuleKind::Step, "forward written vector", read);
        rewriter.replace_op(read, &[vector]);
    }
    for write in walk.overwritten {
        rewriter.silently().begin_rule(RuleKind::Step, "erase overwritten write", write);
        rewriter.erase_op(write);
    }
}
