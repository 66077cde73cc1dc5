//! The commands that read the IR.

use std::sync::Arc;

use passlab::ir::{Arity, Attr, Body, Op, Traits, ValueDef, Values, verify};
use passlab::syntax::{self, Printer, has_custom_form};

use super::Port;
use crate::attribute::attribute_name;
use crate::boundary::{Answer, refusal};
use crate::command::{Read, Trait, WalkOrder};
use crate::wire::{Data, OpHandle};

/// An op with all that is inside it.
pub(super) struct Whole<'a> {
    op: Op<'a>,
    /// For an op around the lent one, a copy of its body in which the lent one is back in its place.
    restored: Option<Body>,
}

impl Whole<'_> {
    pub(super) fn op(&self) -> Op<'_> {
        self.restored.as_ref().map_or(self.op, |body| body.op(self.op.id()))
    }
}

impl Port<'_> {
    pub(super) fn read(&self, command: Read) -> Answer {
        let op_handle = |op| self.op_handle(op);
        let block_handle = |block| self.block_handle(block);
        Ok(match command {
            Read::OpIsErased(op, reply) => reply.with(self.op(op).is_err()),
            Read::OpName(op, reply) => reply.with(self.op(op)?.name().into()),
            Read::OpLocation(op, reply) => reply.with(self.op(op)?.location().to_string()),
            Read::OpOperands(op, reply) => reply.with(self.values(self.op(op)?.operands())),
            Read::OpResults(op, reply) => reply.with(self.values(self.op(op)?.results())),
            Read::OpValuesNamed(op, name, reply) => reply.with(self.values(values_named(self.op(op)?, &name)?)),
            Read::OpSuccessors(op, reply) => reply.with(self.blocks(self.op(op)?.successors())),
            Read::OpRegions(op, reply) => {
                reply.with(self.op(op)?.regions().map(|region| self.region_handle(region)).collect())
            }
            Read::OpBlock(op, reply) => reply.with(self.placed(self.op(op)?).block().map(block_handle)),
            Read::OpNext(op, reply) => reply.with(self.placed(self.op(op)?).next().map(op_handle)),
            Read::OpPrevious(op, reply) => reply.with(self.placed(self.op(op)?).previous().map(op_handle)),
            Read::OpAttribute(op, name, reply) => reply.with(self.op(op)?.attr(attribute_name(&name)?)),
            Read::OpAttributes(op, reply) => reply.with(all_attributes(self.op(op)?)),
            Read::OpHasTrait(op, Data(name), reply) => reply.with(self.op(op)?.has(name.into())),
            Read::OpIsPure(op, reply) => reply.with(self.is_pure(self.whole(op)?.op())),
            Read::OpIsEquivalent(op, other, reply) => {
                reply.with(self.whole(op)?.op().is_equivalent_to(self.whole(other)?.op()))
            }
            Read::OpWalk(op, Data(order), name, reply) => reply.with(self.walk(self.whole(op)?.op(), order, name)),
            Read::OpVerify(op, reply) => self.verify(self.whole(op)?.op()).map(|()| reply.with(()))?,
            Read::OpPrint(op, Data(options), reply) => reply.with(self.print(self.whole(op)?.op(), options.into())),

            Read::ValueType(value, reply) => reply.with(self.value(value)?.ty().to_string()),
            Read::ValueDefiningOp(value, reply) => reply.with(self.value(value)?.defining_op().map(op_handle)),
            Read::ValueBlock(value, reply) => {
                reply.with(block_handle(self.value(value)?.parent_block().expect("a live value is in a block")))
            }
            Read::ValueIndex(value, reply) => reply.with(self.value(value)?.index()),
            Read::ValueConstant(value, reply) => reply.with(self.value(value)?.constant()),
            Read::ValueUses(value, reply) => {
                reply.with(self.value(value)?.uses().map(|used| (op_handle(used.op), used.index)).collect())
            }

            Read::BlockArguments(block, reply) => reply.with(self.values(self.block(block)?.arguments())),
            Read::BlockOperations(block, reply) => reply.with(self.ops(self.block(block)?.ops())),
            Read::BlockTerminator(block, reply) => reply.with(self.block(block)?.terminator().map(op_handle)),
            Read::BlockRegion(block, reply) => {
                reply.with(self.region_handle(self.block(block)?.region().expect("a live block is in a region")))
            }
            Read::BlockPredecessors(block, reply) => reply.with(self.blocks(self.block(block)?.predecessors())),

            Read::RegionBlocks(region, reply) => reply.with(self.blocks(self.region(region)?.blocks())),
            Read::RegionParent(region, reply) => {
                reply.with(op_handle(self.region(region)?.parent_op().expect("a live region is in an op")))
            }
        })
    }

    /// While a pass runs on an op, the bodies around it hold a mere declaration in its place.
    pub(super) fn whole(&self, handle: OpHandle) -> Answer<Whole<'_>> {
        let op = self.op(handle)?;
        let stubs = self.ir.stubs();
        let level = stubs.iter().position(|stub| stub.body().id() == op.body().id() && op.is_ancestor_of(*stub));
        let put_back = |inner: Body, stub: &Op<'_>| {
            let mut outer = stub.body().clone();
            outer.replace_nested(stub.id(), Arc::new(inner));
            outer
        };
        let restored = level.map(|level| stubs[..=level].iter().fold(self.ir.body().clone(), put_back));
        Ok(Whole { op, restored })
    }

    /// What an op does to memory is read from its operands and attributes, which only a valid op is sure to have.
    fn is_pure(&self, op: Op<'_>) -> bool {
        verify(&self.setting.context, op).is_ok() && op.is_pure()
    }

    fn walk(&self, root: Op<'_>, order: WalkOrder, name: Option<String>) -> Vec<OpHandle> {
        let mut ops = Vec::new();
        match order {
            WalkOrder::Pre => ops.extend(root.walk_deep()),
            WalkOrder::Post => walk_post_order(root, &mut ops),
        }
        ops.retain(|op| name.as_deref().is_none_or(|name| op.name() == name));
        self.ops(ops)
    }

    pub fn verify(&self, op: Op<'_>) -> Answer<()> {
        verify(&self.setting.context, op).map_err(|errors| self.setting.thrown(errors, op.body().root()))
    }

    /// Custom syntax relies on a valid op, so any other prints in the generic form, as in MLIR.
    fn print(&self, op: Op<'_>, mut options: syntax::PrintOptions) -> String {
        options.generic = options.generic || !(self.is_known_valid || has_custom_form(op));
        let printer =
            Printer { options: &options, source: Some(&self.setting.source), resources: &self.setting.resources };
        if self.placed(op).block().is_some() { printer.print_nested(op, &[]) } else { printer.print(op) }
    }
}

/// Only an op that has its declared shape can be split into its groups.
fn values_named<'a>(op: Op<'a>, name: &str) -> Answer<Values<'a>> {
    let def = op.def();
    let fixed = |groups: &[ValueDef]| groups.iter().filter(|group| group.arity == Arity::One).count();
    let sizes_agree = |sizes: &[i64]| {
        let total = sizes.iter().try_fold(0_usize, |total, &size| total.checked_add(size.try_into().ok()?));
        sizes.len() == def.operands.len() && total == Some(op.operands().len())
    };
    let has_segments = !op.has(Traits::OPERAND_SEGMENTS) || op.operand_segments().is_some_and(sizes_agree);
    if !has_segments || op.operands().len() < fixed(def.operands) || op.results().len() < fixed(def.results) {
        return Err(refusal(format_args!("'{}' lacks operands or results that it declares", op.name())));
    }
    op.values_named(name).ok_or_else(|| refusal(format_args!("'{}' has no operand or result '{name}'", op.name())))
}

fn all_attributes(op: Op<'_>) -> Vec<(String, Attr)> {
    let discardable = op.attributes().iter().map(|entry| (entry.name.as_str(), entry.value));
    let properties = op.properties().filter(|(name, _)| !name.is_empty());
    properties.chain(discardable).map(|(name, value)| (name.into(), value)).collect()
}

fn walk_post_order<'a>(root: Op<'a>, ops: &mut Vec<Op<'a>>) {
    for op in root.walk_post_order() {
        if op.is_stub() {
            walk_post_order(op.contents(), ops);
            ops.pop();
        }
        ops.push(op);
    }
}

impl From<Trait> for Traits {
    fn from(name: Trait) -> Self {
        match name {
            Trait::Commutative => Self::COMMUTATIVE,
            Trait::ConstantLike => Self::CONSTANT_LIKE,
            Trait::IsolatedFromAbove => Self::ISOLATED_FROM_ABOVE,
            Trait::Symbol => Self::SYMBOL,
            Trait::SymbolTable => Self::SYMBOL_TABLE,
            Trait::Terminator => Self::TERMINATOR,
        }
    }
}
