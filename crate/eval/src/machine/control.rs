//! Running blocks, regions and functions.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, BlockId, Body, Op, OpRef, Region, Traits, ValueIds};
use smallvec::SmallVec;

use super::{Action, Machine, Meaning, Ran, Stop, Val};

/// The blocks of one function that have run.
pub(super) struct Code<'a> {
    body: &'a Body,
    blocks: Vec<OnceCell<Rc<Compiled<'a>>>>,
}

impl<'a> Code<'a> {
    pub fn of(body: &'a Body) -> Self {
        Self { body, blocks: vec![OnceCell::new(); body.block_capacity()] }
    }
}

/// A block that is ready to run.
struct Compiled<'a> {
    block: Block<'a>,
    actions: Vec<(Action<'a>, Op<'a>)>,
    exit: Exit<'a>,
    runs: Cell<u64>,
}

enum Exit<'a> {
    /// The region ends, with this terminator if it has one.
    Leave(Option<Op<'a>>),
    Jump {
        op: Op<'a>,
        pick: fn(&Machine<'a>, Op<'a>) -> Ran<usize>,
        edges: Vec<Edge>,
    },
}

struct Edge {
    to: BlockId,
    values: ValueIds,
    arguments: ValueIds,
}

/// A region that is ready to run many times.
pub struct Entry<'a> {
    first: Rc<Compiled<'a>>,
    frees_stack: bool,
}

/// How far a region has run.
pub struct Cursor {
    block: BlockId,
    next: usize,
}

impl Cursor {
    pub fn at_start(block: BlockId) -> Self {
        Self { block, next: 0 }
    }
}

impl<'a> Machine<'a> {
    fn compile(&mut self, block: Block<'a>) -> Compiled<'a> {
        let mut compiled = Compiled { block, actions: Vec::new(), exit: Exit::Leave(None), runs: Cell::new(0) };
        for op in block.ops() {
            let failing = |stop: Stop| Box::new(move |_: &mut Machine<'a>| Err(stop.clone())) as Action<'a>;
            let action = match (op.interface::<Meaning>(), op.interface::<Branch>()) {
                (Some(&Meaning::Direct(run)), _) => Box::new(move |machine: &mut Machine<'a>| run(machine, op)),
                (Some(Meaning::Prepared(prepare)), _) => prepare(self, op).unwrap_or_else(failing),
                (Some(&Meaning::Jump(pick)), Some(branch)) => {
                    let edge = |(number, to): (usize, Block<'_>)| Edge {
                        to: to.id(),
                        values: branch.operands_for(op, number).ids(),
                        arguments: to.arguments().ids(),
                    };
                    compiled.exit = Exit::Jump { op, pick, edges: op.successors().enumerate().map(edge).collect() };
                    break;
                }
                (None, None) if op.has(Traits::TERMINATOR) && op.successors().len() == 0 => {
                    compiled.exit = Exit::Leave(Some(op));
                    break;
                }
                _ => failing(Stop::unsupported(format_args!("passlab cannot run '{}'", op.name()))),
            };
            compiled.actions.push((action, op));
        }
        compiled
    }

    #[inline]
    fn compiled(&mut self, block: BlockId) -> Rc<Compiled<'a>> {
        if let Some(compiled) = self.code.blocks[block.index()].get() {
            return compiled.clone();
        }
        let compiled = Rc::new(self.compile(self.code.body.block(block)));
        self.code.blocks[block.index()].get_or_init(|| compiled).clone()
    }

    /// `region` has a block, and belongs to the running function.
    pub fn entry_of(&mut self, region: Region<'a>) -> Ran<Entry<'a>> {
        let first = region.entry().ok_or_else(|| Stop::unsupported("the region to run is empty"))?;
        let frees_stack = region.parent_op().is_some_and(|owner| owner.has(Traits::ALLOCATION_SCOPE));
        Ok(Entry { first: self.compiled(first.id()), frees_stack })
    }

    /// Runs a region whose arguments are set, and gives the terminator that ended it.
    #[inline]
    pub fn enter(&mut self, entry: &Entry<'a>) -> Ran<Op<'a>> {
        self.depth.descend()?;
        let height = self.memory.stack_height();
        let ended = self.run_blocks(&entry.first);
        self.depth.ascend();
        if entry.frees_stack {
            self.memory.unwind(height);
        }
        ended
    }

    #[inline]
    fn run_blocks(&mut self, first: &Compiled<'a>) -> Ran<Op<'a>> {
        let mut later;
        let mut block = first;
        loop {
            block.runs.set(block.runs.get() + 1);
            self.spend(block.actions.len() as u64 + 1)?;
            for (action, op) in &block.actions {
                action(self).map_err(|stop| stop.at(*op))?;
            }
            if let Exit::Leave(Some(terminator)) = block.exit {
                return Ok(terminator);
            }
            let to = self.jump(&block.exit)?;
            later = self.compiled(to);
            block = &later;
        }
    }

    /// Passes a branch's values on, and gives the block that takes them.
    #[inline]
    fn jump(&mut self, exit: &Exit<'a>) -> Ran<BlockId> {
        let Exit::Jump { op, pick, edges } = exit else {
            return Err(Stop::unsupported("a block ends with no terminator that passlab knows"));
        };
        let edge = &edges[pick(self, *op).map_err(|stop| stop.at(*op))?];
        let passed: SmallVec<[Val; 4]> = edge.values.iter().map(|&value| self.register(value).clone()).collect();
        edge.arguments.iter().zip(passed).for_each(|(&argument, value)| self.set_register(argument, value));
        Ok(edge.to)
    }

    /// Runs a region on from a cursor, and gives its terminator, or the first op on the way that `pauses` takes. That op
    /// has not run, and the cursor is past it.
    pub fn resume(&mut self, cursor: &mut Cursor, pauses: &dyn Fn(Op<'a>) -> bool) -> Ran<Op<'a>> {
        loop {
            let block = self.compiled(cursor.block);
            if cursor.next == 0 {
                block.runs.set(block.runs.get() + 1);
                self.spend(block.actions.len() as u64 + 1)?;
            }
            while let Some((action, op)) = block.actions.get(cursor.next) {
                cursor.next += 1;
                if pauses(*op) {
                    return Ok(*op);
                }
                action(self).map_err(|stop| stop.at(*op))?;
            }
            if let Exit::Leave(Some(terminator)) = block.exit {
                return Ok(terminator);
            }
            *cursor = Cursor::at_start(self.jump(&block.exit)?);
        }
    }

    /// Runs a region of the running function, and gives the terminator that ended it.
    pub fn run_region(&mut self, region: Region<'a>, arguments: impl IntoIterator<Item = Val>) -> Ran<Op<'a>> {
        let entry = self.entry_of(region)?;
        self.set_all(entry.first.block.arguments(), arguments);
        self.enter(&entry)
    }

    /// As [`Machine::run_region`], and gives the terminator's operands.
    pub fn yielded_by(&mut self, region: Region<'a>, arguments: impl IntoIterator<Item = Val>) -> Ran<Vec<Val>> {
        let terminator = self.run_region(region, arguments)?;
        Ok(self.take_all(terminator.operands(), terminator))
    }

    /// Runs the first region of a function, or of another op with values of its own.
    pub fn call(&mut self, function: Op<'a>, arguments: Vec<Val>) -> Ran<Vec<Val>> {
        self.within(function, |machine| machine.yielded_by(function.contents().region(0), arguments))
    }

    /// Does some work with new registers for the values of such an op.
    #[inline]
    pub fn within<T>(&mut self, function: Op<'a>, work: impl FnOnce(&mut Self) -> Ran<T>) -> Ran<T> {
        let function = function.contents();
        let body = function.body();
        let code = self.codes.entry(body.id()).or_insert_with(|| Rc::new(Code::of(body))).clone();
        self.spend(body.value_capacity() as u64 / 16)?;
        let outer_code = std::mem::replace(&mut self.code, code);
        let outer_registers = std::mem::replace(&mut self.registers, vec![Val::Poison; body.value_capacity()]);
        let height = self.memory.stack_height();
        let results = work(self);
        self.memory.unwind(height);
        self.code = outer_code;
        self.registers = outer_registers;
        results.map_err(|stop| stop.at(function).leaving_function())
    }

    /// How often each op has been reached, for those that have.
    pub fn op_counts(&self) -> Vec<(OpRef, u64)> {
        let blocks = self.codes.values().flat_map(|code| code.blocks.iter().filter_map(OnceCell::get));
        let run = blocks.filter(|compiled| compiled.runs.get() > 0);
        run.flat_map(|compiled| compiled.block.ops().map(|op| (op.reference(), compiled.runs.get()))).collect()
    }
}
