//! The `omp` ops as calls of LLVM's OpenMP runtime, in a copy of the module that is then exported like any other.
//!
//! Inner ops go first. A shared loop becomes branches over the range that the runtime gives its thread. A parallel region
//! becomes a function, which gets the values that it used from outside in one struct. Each thread reduces into a copy
//! of the variable, and combines that with the original under a lock.

mod reduction;
mod runtime;
mod shared_loop;
mod team;

use std::sync::Arc;

use passlab_ir::{Attr, Body, Module, Name, Op, OpId, OpRef, Position, Rewriter, SymbolTable, Type};
use passlab_llvm::llvm::{Func, types};
use passlab_llvm::passes::to_llvm::{Emitter, LlvmTypes};
use passlab_parallel::omp::{self, Barrier, Bindings, DeclareReduction, LoopNest, Parallel, Wsloop};
use rustc_hash::{FxHashMap, FxHashSet};

use self::runtime::Runtime;
use crate::Exported;

/// A module without `omp` ops.
pub struct Lowered {
    pub module: Module,
    /// For each op that is new, the one that it stands for, if any.
    origins: FxHashMap<OpRef, Option<OpRef>>,
}

impl Lowered {
    pub fn origin_of(&self, op: OpRef) -> Option<OpRef> {
        self.origins.get(&op).map_or(Some(op), |&origin| self.origin_of(origin?))
    }
}

/// `None` if the module has no `omp` op.
pub fn lower(module: &Module) -> Exported<Option<Lowered>> {
    let is_openmp = |op: &Op<'_>| op.def().dialect == Some(&omp::DIALECT);
    if !module.op().walk_deep().any(|op| is_openmp(&op)) {
        return Ok(None);
    }
    if let Some(op) = module.op().walk_deep().find(|op| op.name().starts_with("omp.") && !is_openmp(op)) {
        return Err(crate::module::refusal(op));
    }
    module.op().walk_deep().filter(is_openmp).try_for_each(check_clauses)?;
    let symbols = SymbolTable::new(module.op());
    let mut lowering = Lowering {
        symbols: &symbols,
        runtime: Runtime::default(),
        origins: FxHashMap::default(),
        names: FxHashSet::default(),
    };
    let mut copy = module.clone();
    let body = copy.body_mut();
    for op in module.op().regions().flat_map(|region| region.ops()) {
        if op.is(&DeclareReduction) {
            body.erase_op(op.id());
        } else if op.is(&Func) && op.walk_deep().any(|inner| is_openmp(&inner)) {
            for outlined in lowering.function(body.enter(op.id()).0) {
                let stub = body.adopt(Arc::new(outlined));
                body.place_op(stub, Position::After(op.id()));
                lowering.origins.insert(body.op(stub).reference(), None);
            }
        }
    }
    for added in lowering.runtime.declare(body, &symbols) {
        lowering.origins.extend([added.reference(), added.contents().reference()].map(|op| (op, None)));
    }
    Ok(Some(Lowered { module: copy, origins: lowering.origins }))
}

fn check_clauses(op: Op<'_>) -> Exported {
    let has_values = |group: &&str| op.values_named(group).is_some_and(|values| !values.is_empty());
    let lists = ["allocate_vars", "linear_vars", "private_vars"].into_iter().find(has_values);
    let has_property = |name: &&str| op.attr(name).is_some();
    let others =
        ["ordered", "proc_bind_kind", "reduction_mod", "schedule_kind", "tile_sizes"].into_iter().find(has_property);
    if let Some(clause) = lists.or(others) {
        return Err(op.plain_error(format_args!("passlab cannot export an '{}' with '{clause}'", op.name())));
    }
    let fault = if op.is(&Parallel) || op.is(&Wsloop) {
        let Bindings { variables, by_reference, .. } = Bindings::reductions(op);
        let is_plain =
            by_reference.iter().all(|&flag| flag == 0) && variables.types().into_iter().all(types::is_pointer);
        let has_body = op.region(0).ops().next().is_some_and(|first| op.is(&Parallel) || first.is(&LoopNest));
        (!is_plain).then_some("a reduction by reference").or((!has_body).then_some("this kind of body"))
    } else {
        let is_narrow = |ty: Type| ty.is_signless_integer() && ty.width() <= Some(64);
        (op.is(&LoopNest) && !is_narrow(op.operand(0).ty()))
            .then_some("counters that are not integers of up to 64 bits")
    };
    fault.map_or(Ok(()), |fault| {
        Err(op.plain_error(format_args!("passlab cannot export an '{}' with {fault}", op.name())))
    })
}

struct Lowering<'a> {
    /// Those of the original module.
    symbols: &'a SymbolTable<'a>,
    runtime: Runtime,
    origins: FxHashMap<OpRef, Option<OpRef>>,
    /// Those of the functions that were outlined.
    names: FxHashSet<Name>,
}

impl<'a> Lowering<'a> {
    /// Gives the functions that the parallel regions became.
    fn function(&mut self, body: &mut Body) -> Vec<Body> {
        let is_lowered = |op: &Op<'_>| op.is(&Parallel) || op.is(&Wsloop) || op.is(&Barrier);
        let ops: Vec<_> = body.root().walk_post_order().filter(is_lowered).map(Op::id).collect();
        let mut outlined = Vec::new();
        for op in ops {
            let origin = Some(body.op(op).reference());
            let first_new = body.op_capacity();
            let mut rewriter = Rewriter::new(body);
            let emit = &mut Emitter::new(rewriter.at(op), LlvmTypes::new(0));
            if emit.op(op).is(&Parallel) {
                outlined.push(self.fork(emit, op));
            } else if emit.op(op).is(&Wsloop) {
                self.share_loop(emit, op);
            } else {
                self.runtime.call(emit, "__kmpc_barrier", &[]);
            }
            emit.erase_op(op);
            let made = (first_new..body.op_capacity()).map(|id| body.op(OpId::from_index(id)).reference());
            self.origins.extend(made.map(|new| (new, origin)));
        }
        outlined
    }

    fn declaration(&self, symbol: Attr) -> DeclareReduction<'a> {
        let found = self.symbols.resolve(symbol).and_then(|op| op.contents().cast());
        found.expect("a verified reduction names its declaration")
    }
}
