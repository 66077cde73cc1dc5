//! `convert-scf-to-openmp`: each `scf.parallel` as a team of threads that share one loop.
//!
//! A reduction gets a variable on the stack, which starts as the loop's initial value, and a declaration ahead of the
//! function. Each iteration combines its value into the thread's own copy of that variable.

use std::sync::Arc;

use passlab_core::memref::{AllocaScope, AllocaScopeReturn};
use passlab_core::scf::{Parallel, Reduce};
use passlab_ir::{
    Attr, Block, BlockId, Body, Departure, Diagnostic, Mapping, Name, Op, OpId, OpState, Position, Region, RegionId,
    Rewriter, RuleKind, Traits, Type, ValueId, ValueIds,
};
use passlab_llvm::llvm::types::{is_compatible, pointer};
use passlab_llvm::llvm::{self, AtomicOrdering};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashSet;

use super::combiner::{self, Combiner};
use crate::omp::{self, DeclareReduction};

pass! {
    /// Turns `scf.parallel` loops into OpenMP's parallel regions and shared loops.
    pub struct ConvertSCFToOpenMPPass: "convert-scf-to-openmp" {
        /// How many threads a team has, or 0 to leave that to the runtime.
        num_threads: u32 = 0,
    }
    anchor: Anchor::op("builtin.module"),
    counters: [("num-converted", "Loops converted")],
}

impl Pass for ConvertSCFToOpenMPPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let reductions = cx.op().walk_deep().filter(|op| op.is(&Reduce)).flat_map(Op::regions);
        if let Some(error) = reductions.filter_map(Region::entry).find_map(refusal) {
            return Err(cx.fail(error));
        }
        cx.count("num-converted", cx.op().walk_deep().filter(|op| op.is(&Parallel)).count());
        self.convert_table(cx.body_mut());
        Ok(())
    }
}

static FINITE_NEUTRAL: Departure = Departure {
    name: "openmp-finite-neutral",
    reference: "mlir-opt starts a minimum or a maximum of floats from the largest finite number, which hides an infinity",
};

/// Why a region of an `scf.reduce` cannot be declared to OpenMP.
fn refusal(block: Block<'_>) -> Option<Diagnostic> {
    let ty = block.argument(0).ty();
    let reason = match Combiner::of(block) {
        None => "a reduction must be one add, mul, and, or or xor, or a comparison and a select",
        Some(combiner) if !is_compatible(ty) || combiner.neutral(ty).is_none() => {
            "a reduction must be on an integer or a float that the llvm dialect has"
        }
        Some(_) => return None,
    };
    let end = block.last_op()?;
    Some(end.plain_error("unconverted operation found").with_advice(end.location(), reason))
}

/// The declarations that one symbol table gets.
struct Declarations {
    taken: FxHashSet<Name>,
    /// How many numbered names were tried.
    numbered: usize,
    /// Those that are not in the table yet.
    pending: Vec<Body>,
}

impl ConvertSCFToOpenMPPass {
    fn convert_table(&self, body: &mut Body) {
        let children: Vec<_> = body.root().region(0).ops().map(Op::id).collect();
        let taken = children.iter().filter_map(|&child| body.op(child).symbol_name()).collect();
        let mut declarations = Declarations { taken, numbered: 0, pending: Vec::new() };
        for child in children {
            let ahead = body.op(child).previous().map(Op::id);
            let top = body.op(child).block().map(|block| Position::Start(block.id()));
            self.convert_within(body, child, &mut declarations);
            for declaration in declarations.pending.drain(..).rev() {
                let stub = body.adopt(Arc::new(declaration));
                body.place_op(stub, ahead.map(Position::After).or(top).expect("a child is in a block"));
            }
        }
    }

    /// Inner loops go first.
    fn convert_within(&self, body: &mut Body, op: OpId, declarations: &mut Declarations) {
        if !body.op(op).walk_deep().any(|inner| inner.is(&Parallel)) {
            return;
        }
        let (body, op) = body.enter(op);
        if body.op(op).has(Traits::SYMBOL_TABLE) {
            return self.convert_table(body);
        }
        let found = body.op(op).walk_post_order().filter(|inner| inner.is(&Parallel) || inner.is_stub());
        for inner in found.map(Op::id).collect::<Vec<_>>() {
            if body.op(inner).is_stub() {
                self.convert_within(body, inner, declarations);
                continue;
            }
            let regions = body.view::<Parallel>(inner).reduce_op().regions();
            let symbols: Vec<_> = regions.filter_map(|region| declarations.add(region)).collect();
            body.begin_rule(RuleKind::Pattern, "ParallelOpLowering", inner);
            self.convert_loop(Rewriter::new(body).at(inner), inner, &symbols);
        }
    }

    fn convert_loop(&self, rewriter: &mut Rewriter<'_>, op: OpId, symbols: &[Attr]) {
        let old = rewriter.view::<Parallel>(op);
        let [lowers, uppers, steps, inits] = [0, 1, 2, 3].map(|group| old.operand_group(group).ids());
        let types = old.outputs().types();
        let work = old.loop_body().id();
        let end = old.reduce_op().id();

        let one = constant(rewriter, Type::I64, 1);
        let mut variables = ValueIds::new();
        for (&init, &ty) in inits.iter().zip(&types) {
            let variable = llvm::Alloca::builder(rewriter).size(one).res(pointer(0)).elem_type(ty).create_value();
            llvm::Store::builder(rewriter).value(init).addr(variable).create();
            variables.push(variable);
        }
        let threads = (self.num_threads > 0).then(|| constant(rewriter, Type::I32, self.num_threads.into()));
        let team = omp::Parallel::builder(rewriter).num_threads(threads).create();
        let team_block = enter_new_block(rewriter, team, &[]);
        let mut shared = omp::Wsloop::builder(rewriter).reduction_vars(&variables);
        if !symbols.is_empty() {
            shared = shared.reduction_byref(&vec![0; symbols.len()][..]).reduction_syms(symbols);
        }
        let shared = shared.create();
        omp::Terminator::builder(rewriter.go_to(Position::End(team_block))).create();
        let shared_block = enter_new_block(rewriter, shared, &vec![pointer(0); variables.len()]);
        let nest = omp::LoopNest::builder(rewriter).lower_bounds(&lowers).upper_bounds(&uppers).steps(&steps);
        let nest = nest.collapse_num_loops(steps.len() as i64).create();
        let nest_block = enter_new_block(rewriter, nest, &vec![Type::INDEX; steps.len()]);
        let scope = AllocaScope::builder(rewriter).create();
        omp::Yield::builder(rewriter).create();
        let scope_block = enter_new_block(rewriter, scope, &[]);
        AllocaScopeReturn::builder(rewriter).create();

        accumulate(rewriter, end, &rewriter.block(shared_block).arguments().ids());
        rewriter.inline_block(work, Position::Start(scope_block), &rewriter.block(nest_block).arguments().ids());
        rewriter.at(op);
        let results: ValueIds =
            variables.iter().zip(types).map(|(&variable, ty)| load(rewriter, variable, ty)).collect();
        rewriter.replace_op(op, &results);
    }
}

fn constant(rewriter: &mut Rewriter<'_>, ty: Type, value: i64) -> ValueId {
    llvm::Constant::builder(rewriter).res(ty).value(Attr::integer(ty, value)).create_value()
}

fn load(rewriter: &mut Rewriter<'_>, address: ValueId, ty: Type) -> ValueId {
    llvm::Load::builder(rewriter).addr(address).res(ty).create_value()
}

/// Gives the region of a new op its block, and moves there.
fn enter_new_block(rewriter: &mut Rewriter<'_>, op: OpId, arguments: &[Type]) -> BlockId {
    let block = rewriter.create_block(rewriter.op(op).region(0).id(), None, arguments);
    rewriter.go_to(Position::End(block));
    block
}

/// Puts in place of an `scf.reduce` the ops that combine each of its values into a variable.
fn accumulate(rewriter: &mut Rewriter<'_>, reduce: OpId, variables: &[ValueId]) {
    rewriter.at(reduce);
    for (index, &variable) in variables.iter().enumerate() {
        let value = rewriter.op(reduce).operand(index);
        let (value, ty) = (value.id(), value.ty());
        let so_far = load(rewriter, variable, ty);
        let region = rewriter.op(reduce).region(index).id();
        let combined = combiner::apply(rewriter, region, [so_far, value]);
        llvm::Store::builder(rewriter).value(combined).addr(variable).create();
    }
    rewriter.erase_op(reduce);
}

impl Declarations {
    fn unused_name(&mut self) -> Name {
        let mut name = Name::new("__scf_reduction");
        while !self.taken.insert(name) {
            name = Name::new(&format!("__scf_reduction_{}", self.numbered));
            self.numbered += 1;
        }
        name
    }

    /// Declares what a region of an `scf.reduce` does, and gives the reference to that.
    fn add(&mut self, source: Region<'_>) -> Option<Attr> {
        let reduce = source.parent_op()?;
        let combiner = Combiner::of(source.entry()?)?;
        let ty = source.entry()?.argument(0).ty();
        let neutral = combiner.neutral(ty)?;
        if neutral.as_float().is_some_and(|float| float.is_infinite()) {
            reduce.depart(&FINITE_NEUTRAL);
        }
        let mut body = Body::default();
        let regions: [RegionId; 6] = std::array::from_fn(|_| body.create_region());
        let [_, init, combine, atomic, ..] = regions;
        let name = self.unused_name();
        let state =
            OpState { regions: regions[..].into(), location: reduce.location(), ..OpState::new(&DeclareReduction) };
        body.create_root(&state.with(DeclareReduction::key().sym_name(), name).with(DeclareReduction::key().ty(), ty));
        body.clone_region(Some(source.body()), source.id(), combine, None, &mut Mapping::default());

        let rewriter = &mut Rewriter::new(&mut body);
        let end = rewriter.region(combine).entry()?.last_op()?;
        let (end, combined) = (end.id(), end.operands().ids());
        omp::Yield::builder(rewriter.at(end)).values(&combined).replace(end);

        let block = rewriter.set_location(reduce.location()).create_block(init, None, &[ty]);
        let start = llvm::Constant::builder(rewriter.go_to(Position::End(block))).res(ty).value(neutral).create_value();
        omp::Yield::builder(rewriter).values(&[start]).create();

        if let Some(instruction) = combiner.atomic(ty) {
            let block = rewriter.create_block(atomic, None, &[pointer(0); 2]);
            let addresses = rewriter.block(block).arguments().ids();
            let value = load(rewriter.go_to(Position::End(block)), addresses[1], ty);
            let update = llvm::AtomicRmw::builder(rewriter).ptr(addresses[0]).val(value).res(ty);
            update.bin_op(instruction).ordering(AtomicOrdering::Monotonic).create();
            omp::Yield::builder(rewriter).create();
        }
        self.pending.push(body);
        Some(Attr::symbol_ref(name))
    }
}
