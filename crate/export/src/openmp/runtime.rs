//! The functions of the OpenMP runtime, and the globals that they take.

use passlab_ir::{Attr, Body, Name, Op, OpState, Position, SymbolTable, Type, Types, ValueId};
use passlab_llvm::llvm::types::{array, function, pointer};
use passlab_llvm::llvm::{AddressOf, Call, Func, Global, Linkage};
use passlab_llvm::passes::to_llvm::Emitter;

/// An `ident_t` that names no place in the source. Its one flag says that the caller is a compiler.
const CALLER: (&str, [u8; 24]) =
    (".omp.caller", [0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
/// The lock under which threads combine their reductions.
const LOCK: (&str, [u8; 32]) = (".omp.lock", [0; 32]);

const FORK: &str = "__kmpc_fork_call";

/// What has been used so far.
#[derive(Default)]
pub struct Runtime {
    /// Each function with its type.
    functions: Vec<(&'static str, Type)>,
    has_lock: bool,
}

pub fn address_of(emit: &mut Emitter<'_, '_>, symbol: &str) -> ValueId {
    AddressOf::builder(emit).global_name(Name::new(symbol)).res(pointer(0)).create_value()
}

impl Runtime {
    fn require(&mut self, name: &'static str, ty: Type) {
        if self.functions.iter().all(|known| known.0 != name) {
            self.functions.push((name, ty));
        }
    }

    /// Calls a function that takes the caller, the thread's number, and then these arguments.
    pub fn call(&mut self, emit: &mut Emitter<'_, '_>, name: &'static str, arguments: &[ValueId]) {
        const THREAD: &str = "__kmpc_global_thread_num";
        let caller = address_of(emit, CALLER.0);
        self.require(THREAD, function(Some(Type::I32), &[pointer(0)], false));
        let thread = emit.call(THREAD, &[caller], Some(Type::I32));
        let all: Vec<_> = [caller].into_iter().chain(thread).chain(arguments.iter().copied()).collect();
        self.require(name, function(None, &all.iter().map(|&value| emit.type_of(value)).collect::<Types>(), false));
        emit.call(name, &all, None);
    }

    /// Has a new team run a function on one pointer.
    pub fn fork(&mut self, emit: &mut Emitter<'_, '_>, callee: Name, argument: ValueId) {
        let ty = function(None, &[pointer(0), Type::I32, pointer(0)], true);
        self.require(FORK, ty);
        let arguments = [address_of(emit, CALLER.0), emit.integer(Type::I32, 1), address_of(emit, &callee), argument];
        Call::builder(emit).callee(Name::new(FORK)).var_callee_type(ty).callee_operands(&arguments).create();
    }

    pub fn lock(&mut self, emit: &mut Emitter<'_, '_>) -> ValueId {
        self.has_lock = true;
        address_of(emit, LOCK.0)
    }

    /// Adds to the module what was used and is not among its symbols, and gives that.
    pub fn declare<'b>(&self, module: &'b mut Body, symbols: &SymbolTable<'_>) -> Vec<Op<'b>> {
        let global = |(name, bytes): (&str, &[u8])| {
            let contents = Attr::dense_from_bytes(Type::tensor(&[bytes.len() as i64], Type::I8), bytes);
            let state = OpState::new(&Global).with(Global::key().sym_name(), Name::new(name));
            let state = state.with(Global::key().global_type(), array(Type::I8, bytes.len() as u64));
            state
                .with(Global::key().linkage(), Linkage::Internal)
                .with(Global::key().alignment(), 8)
                .with(Global::key().value(), contents)
        };
        let declaration = |&(name, ty): &(&str, Type)| {
            OpState::new(&Func).with(Func::key().sym_name(), Name::new(name)).with(Func::key().function_type(), ty)
        };
        let globals =
            [(CALLER.0, &CALLER.1[..]), (LOCK.0, &LOCK.1[..])].into_iter().take(1 + usize::from(self.has_lock));
        let missing = self.functions.iter().filter(|(name, _)| symbols.get(Name::new(name)).is_none());
        let end = Position::End(module.root().region(0).entry().expect("a module has its block").id());
        let mut added = Vec::new();
        for mut state in globals.map(global).chain(missing.map(declaration)) {
            state.regions.push(module.create_region());
            let op = module.create_op(state);
            module.place_op(op, end);
            added.push(op);
        }
        added.into_iter().map(|op| module.op(op)).collect()
    }
}
