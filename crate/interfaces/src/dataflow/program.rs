//! Where each op can send control, and which values go with it.

use std::ops::Range;

use passlab_ir::interfaces::{Branch, Call, Function, Point, RegionBranch, RegionTerminator};
use passlab_ir::{Attr, Block, Op, OpRef, Region, SymbolTable, Traits, Value, Values, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

/// One way for control to leave an op.
pub struct Transfer<'a> {
    /// The block that control enters. Absent where it comes back to an op: a call, or one with regions.
    pub block: Option<Block<'a>>,
    /// The block's arguments, or that op's results.
    pub defined: Values<'a>,
    /// Those of `defined` that take operands. Nothing is known of the rest.
    pub inputs: Values<'a>,
    /// Which of the leaving op's operands they take.
    pub operands: Range<usize>,
}

impl<'a> Transfer<'a> {
    fn into_block(block: Block<'a>, inputs: Values<'a>, operands: Range<usize>) -> Self {
        Self { block: Some(block), defined: block.arguments(), inputs, operands }
    }

    /// The values that the op defines by itself, such as a loop's counter.
    pub fn unfed(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let fed = self.inputs.get(0).map_or(0..0, |first| first.index()..first.index() + self.inputs.len());
        self.defined.clone().filter(move |value| !fed.contains(&value.index()))
    }

    fn opaque(block: Block<'a>) -> Self {
        Self::into_block(block, block.arguments().slice(..0), 0..0)
    }
}

/// The ops under one root, with their calls resolved.
pub struct Program<'a> {
    root: Op<'a>,
    /// For each call whose callee has a body under the root.
    callees: FxHashMap<OpRef, Op<'a>>,
    callers: FxHashMap<OpRef, Vec<Op<'a>>>,
    /// The functions that only those calls can reach.
    closed: FxHashSet<OpRef>,
}

impl<'a> Program<'a> {
    /// `is_whole` tells that no op stands around the root.
    pub fn new(root: Op<'a>, is_whole: bool) -> Self {
        let (callees, callers, closed) = Default::default();
        let mut program = Self { root, callees, callers, closed };
        let mut escaped = Vec::new();
        for table in root.walk_deep().filter(|op| op.has(Traits::SYMBOL_TABLE)) {
            program.add_table(&SymbolTable::new(table), is_whole, &mut escaped);
        }
        escaped.iter().for_each(|function| _ = program.closed.remove(function));
        program
    }

    fn add_table(&mut self, table: &SymbolTable<'a>, is_whole: bool, escaped: &mut Vec<OpRef>) {
        let is_hidden =
            |op: &Op<'_>| op.visibility() == Visibility::Private || is_whole && op.visibility() == Visibility::Nested;
        let functions = || table.op().regions().flat_map(Region::ops).filter(|&op| has_body(op));
        self.closed.extend(functions().filter(is_hidden).map(Op::reference));
        for op in table.op().ops_in_symbol_scope() {
            if op.might_be_unknown_symbol_table() {
                escaped.extend(functions().map(Op::reference));
            }
            let mut called = op.called_symbol();
            op.for_each_symbol_ref(&mut |reference| {
                let Some(function) = table.resolve(reference).filter(|&symbol| has_body(symbol)) else { return };
                if called.take_if(|called| *called == reference).is_some() && fits(op, function) {
                    self.callees.insert(op.reference(), function);
                    self.callers.entry(function.reference()).or_default().push(op);
                } else {
                    escaped.push(function.reference());
                }
            });
        }
    }

    pub fn root(&self) -> Op<'a> {
        self.root
    }

    pub fn callee(&self, call: Op<'_>) -> Option<Op<'a>> {
        self.callees.get(&call.reference()).copied()
    }

    pub fn callers(&self, function: Op<'_>) -> &[Op<'a>] {
        self.callers.get(&function.reference()).map_or(&[], Vec::as_slice)
    }

    /// Whether [`Program::callers`] lists all that can call this function.
    pub fn is_closed(&self, function: Op<'_>) -> bool {
        self.closed.contains(&function.reference())
    }

    /// Whether transfers say all there is to say about the op's results.
    pub fn explains_results_of(&self, op: Op<'_>) -> bool {
        op.interface::<RegionBranch>().is_some() || self.callee(op).is_some()
    }

    /// Where control can go from an op, other than to the next one, given which operands are constant.
    pub fn transfers(&self, op: Op<'a>, constants: &[Option<Attr>]) -> Vec<Transfer<'a>> {
        let mut transfers = successor_transfers(op, constants);
        if let Some(branch) = op.interface::<RegionBranch>() {
            let points = (branch.entered)(op, constants).unwrap_or_else(|| (branch.successors)(op, Point::Parent));
            transfers.extend(
                points.into_iter().filter_map(|to| to_point(op, branch, to, Some((branch.entry_operands)(op, to)))),
            );
        } else if !self.is_closed(op) {
            transfers.extend(op.regions().filter_map(Region::entry).map(Transfer::opaque));
        }
        if let Some((call, entry)) =
            op.interface::<Call>().and_then(|call| Some((call, self.callee(op)?.region(0).entry()?)))
        {
            transfers.push(Transfer::into_block(entry, entry.arguments(), (call.arguments)(op)));
        }
        if leaves_region(op) {
            self.add_exits(op, constants, &mut transfers);
        }
        transfers
    }

    fn add_exits(&self, op: Op<'a>, constants: &[Option<Attr>], transfers: &mut Vec<Transfer<'a>>) {
        let Some((region, parent)) = op.parent_region().zip(op.parent_op()) else { return };
        if let Some(branch) = parent.interface::<RegionBranch>() {
            let taken = op.interface::<RegionTerminator>().and_then(|terminator| (terminator.taken)(op, constants));
            let points = taken.unwrap_or_else(|| (branch.successors)(parent, Point::Region(region.index())));
            transfers.extend(
                points.into_iter().filter_map(|to| to_point(parent, branch, to, op.forwarded_out_of_region(to))),
            );
        } else if parent.interface::<Function>().is_some() {
            let passed = if op.has(Traits::RETURN_LIKE) { op.operands().len() } else { 0 };
            transfers.extend(self.callers(parent).iter().map(|call| Transfer {
                block: None,
                defined: call.results(),
                inputs: call.results().slice(..passed),
                operands: 0..passed,
            }));
        }
    }
}

/// Whether the op ends a block and names no other.
pub fn leaves_region(op: Op<'_>) -> bool {
    op.next().is_none() && op.successors().len() == 0 && op.might_have(Traits::TERMINATOR)
}

fn has_body(op: Op<'_>) -> bool {
    op.interface::<Function>().is_some() && !op.region(0).is_empty()
}

/// Whether a call passes one operand for each argument, which one to a variadic function may not.
fn fits(call: Op<'_>, function: Op<'_>) -> bool {
    let passed = call.interface::<Call>().map(|interface| (interface.arguments)(call).len());
    passed == function.region(0).entry().map(|entry| entry.arguments().len())
}

fn successor_transfers<'a>(op: Op<'a>, constants: &[Option<Attr>]) -> Vec<Transfer<'a>> {
    let Some(branch) = op.interface::<Branch>() else { return op.successors().map(Transfer::opaque).collect() };
    // Like mlir-opt, this does not tell apart two edges to one block.
    let taken = (branch.taken)(op, constants);
    let possible =
        op.successors().enumerate().filter(|&(_, block)| taken.is_none_or(|taken| op.successor(taken) == block));
    let transfer = |(index, block): (usize, Block<'a>)| {
        Transfer::into_block(
            block,
            block.arguments().slice((branch.produced)(op, index)..),
            (branch.forwarded)(op, index),
        )
    };
    possible.map(transfer).collect()
}

fn to_point<'a>(op: Op<'a>, branch: &RegionBranch, to: Point, operands: Option<Range<usize>>) -> Option<Transfer<'a>> {
    let operands = operands.unwrap_or_default();
    let inputs = (branch.inputs)(op, to).slice(..operands.len());
    Some(match to {
        Point::Parent => Transfer { block: None, defined: op.results(), inputs, operands },
        Point::Region(index) => Transfer::into_block(op.region(index).entry()?, inputs, operands),
    })
}
