//! The machine that runs IR: its registers, its memory, and the flow through blocks and calls.
//!
//! A function has a register for each of its values. The first time that a block runs, each of its ops is turned into a
//! closure by its [`Meaning`], so an op that has none is no obstacle until it is reached.

mod cache;
mod control;
mod depth;
mod memory;
mod stop;
mod storage;
mod thread;
mod value;

use std::rc::Rc;

use control::Code;
pub use control::{Cursor, Entry};
use depth::Depth;
pub use depth::probe_stack_with;
pub use memory::{Costs, Lifetime, Memory};
use passlab_ir::{BodyId, Module, Op, OpRef, SymbolTable, Type, Value, ValueId, Values};
use rustc_hash::FxHashMap;
pub use stop::{Ran, Site, Stop, StopData, StopKind};
pub use storage::{Form, Storage};
pub use thread::Thread;
pub use value::*;

/// What one op does, each time that it runs.
pub type Action<'a> = Box<dyn Fn(&mut Machine<'a>) -> Ran + 'a>;

/// The interface through which an op runs. A terminator with no meaning ends its region, if it is pure.
pub enum Meaning {
    /// Reads the op, and does what it says.
    Direct(for<'a> fn(&mut Machine<'a>, Op<'a>) -> Ran),
    /// Reads the op once, for an op that runs often.
    Prepared(for<'a> fn(&mut Machine<'a>, Op<'a>) -> Ran<Action<'a>>),
    /// Picks a successor, which gets its arguments through the `Branch` interface.
    Jump(for<'a> fn(&Machine<'a>, Op<'a>) -> Ran<usize>),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Ops run, where an op on many elements counts once for each.
    pub steps: u64,
    /// Bytes that are live at once.
    pub memory: u64,
    /// Regions inside each other, through all calls. The thread's stack must have room for them.
    pub depth: usize,
    /// Bytes printed.
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 200_000_000, memory: 256 << 20, depth: 1_000, output: 64 << 20 }
    }
}

pub struct Machine<'a> {
    pub module: &'a Module,
    pub symbols: SymbolTable<'a>,
    pub memory: Memory,
    pub output: Vec<u8>,
    /// How much of the output a C library would have flushed.
    pub flushed: usize,
    /// Whether an op has run that may round in more ways than one.
    pub rounds_freely: bool,
    /// Whether the program has asked for the time.
    pub reads_clock: bool,
    /// The address of each global and function that has been asked for.
    pub addresses: FxHashMap<OpRef, u64>,
    /// The functions that have addresses, by number.
    pub functions: Vec<Op<'a>>,
    pub storages: FxHashMap<Type, Rc<Storage>>,
    /// The counters of the innermost loop nest that has no values for them.
    pub counters: Vec<i64>,
    /// The thread of a GPU that is running, if one is.
    pub thread: Option<Thread>,
    registers: Vec<Val>,
    /// That of the running function.
    code: Rc<Code<'a>>,
    codes: FxHashMap<BodyId, Rc<Code<'a>>>,
    limits: Limits,
    steps: u64,
    depth: Depth,
}

impl<'a> Machine<'a> {
    /// `table` is the op of the module whose symbols the program uses.
    pub fn new(module: &'a Module, table: Op<'a>, limits: Limits, cache_bytes: Option<u64>) -> Self {
        Self {
            module,
            symbols: SymbolTable::new(table),
            memory: Memory::new(limits.memory, cache_bytes),
            output: Vec::new(),
            flushed: 0,
            rounds_freely: false,
            reads_clock: false,
            addresses: FxHashMap::default(),
            functions: Vec::new(),
            storages: FxHashMap::default(),
            counters: Vec::new(),
            thread: None,
            registers: Vec::new(),
            code: Rc::new(Code::of(table.body())),
            codes: FxHashMap::default(),
            limits,
            steps: 0,
            depth: Depth::new(limits.depth),
        }
    }

    #[inline]
    pub fn register(&self, value: ValueId) -> &Val {
        &self.registers[value.index()]
    }

    #[inline]
    pub fn set_register(&mut self, value: ValueId, to: Val) {
        self.registers[value.index()] = to;
    }

    /// A register together with the memory, to use both at once.
    #[inline]
    pub fn registers_and_memory(&mut self) -> (&[Val], &mut Memory) {
        (&self.registers, &mut self.memory)
    }

    /// A copy of the running function's registers, for another thread to start from.
    pub fn copy_registers(&mut self) -> Ran<Vec<Val>> {
        self.spend(self.registers.len() as u64 / 16)?;
        Ok(self.registers.clone())
    }

    pub fn swap_registers(&mut self, other: &mut Vec<Val>) {
        std::mem::swap(&mut self.registers, other);
    }

    #[inline]
    pub fn get(&self, value: Value<'_>) -> Val {
        self.register(value.id()).clone()
    }

    /// As [`Machine::get`], for an op that may change a tensor or an aggregate. Its last user takes it out of its
    /// register, and so changes it in place.
    pub fn take(&mut self, value: Value<'_>, user: Op<'_>) -> Val {
        const MOST_USES: usize = 8;
        let register = &mut self.registers[value.id().index()];
        let is_large = matches!(register, Val::Tensor(_)) || register.parts().len() > 16;
        let Some(block) = user.block().filter(|&block| is_large && value.parent_block() == Some(block)) else {
            return register.clone();
        };
        let mut later = value
            .users()
            .take(MOST_USES)
            .filter(|&other| !block.ancestor_of(other).is_some_and(|it| it.is_before(user)));
        let is_last = later.next() == Some(user) && later.next().is_none() && value.users().nth(MOST_USES).is_none();
        if is_last { std::mem::take(register) } else { register.clone() }
    }

    /// [`Machine::take`] of each.
    pub fn take_all(&mut self, values: Values<'_>, user: Op<'_>) -> Vec<Val> {
        values.map(|value| self.take(value, user)).collect()
    }

    pub fn get_all(&self, values: Values<'_>) -> Vec<Val> {
        values.map(|value| self.get(value)).collect()
    }

    /// Gives an op its first result.
    pub fn give(&mut self, op: Op<'_>, result: impl Into<Val>) -> Ran {
        self.set_register(op.result(0).id(), result.into());
        Ok(())
    }

    pub fn set_all(&mut self, values: Values<'_>, to: impl IntoIterator<Item = Val>) {
        values.zip(to).for_each(|(value, to)| self.set_register(value.id(), to));
    }

    /// Gives an op all its results.
    pub fn give_all(&mut self, op: Op<'_>, results: impl IntoIterator<Item = Val>) -> Ran {
        self.set_all(op.results(), results);
        Ok(())
    }

    /// An index, an address or another number that decides what the program does, and so may not be poison.
    #[inline]
    pub fn bits(&self, value: ValueId) -> Ran<u64> {
        self.register(value).bits().ok_or_else(never_set)
    }

    /// [`Machine::bits`], read as signed.
    pub fn index(&self, value: Value<'_>) -> Ran<i64> {
        match self.register(value.id()) {
            Val::Wide(number) => number.to_i64().ok_or_else(|| Stop::unsupported("an index has more than 64 bits")),
            _ => Ok(sign_extended(self.bits(value.id())?, width_of(value.ty()).clamp(1, 64))),
        }
    }

    pub fn indices(&self, values: Values<'_>) -> Ran<Indices> {
        values.map(|value| self.index(value)).collect()
    }

    pub fn condition(&self, value: Value<'_>) -> Ran<bool> {
        let bits = self.register(value.id()).bits();
        bits.map(|bits| bits != 0).ok_or_else(|| Stop::undefined("a branch on poison, or on what was never set"))
    }

    /// Counts work toward the limit on steps.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Ran {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= self.limits.steps { Ok(()) } else { Err(self.out_of_steps()) }
    }

    #[cold]
    fn out_of_steps(&self) -> Stop {
        let message = format_args!("the program has not ended after {} steps, and may never end", self.limits.steps);
        Stop::new(StopKind::Limit, &message)
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many elements a new tensor or vector of this shape has, if there is room and time for them.
    pub fn reserve(&mut self, shape: &[i64]) -> Ran<usize> {
        crate::defined_if!(shape.iter().all(|&size| size >= 0), "a size is negative, in {shape:?}");
        let count = shape.iter().fold(1_u64, |count, &size| count.saturating_mul(size as u64));
        self.memory.require_room(count.saturating_mul(size_of::<Val>() as u64))?;
        self.spend(count)?;
        Ok(count as usize)
    }

    pub fn flush(&mut self) {
        self.flushed = self.output.len();
    }

    pub fn print(&mut self, text: &[u8]) -> Ran {
        self.output.extend(text);
        if self.output.len() <= self.limits.output {
            return Ok(());
        }
        Err(Stop::new(StopKind::Limit, &format_args!("the program has printed more than {} bytes", self.limits.output)))
    }
}

#[cold]
pub fn never_set() -> Stop {
    Stop::undefined("it depends on poison, or on what was never set")
}
