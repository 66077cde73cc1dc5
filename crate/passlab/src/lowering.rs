//! Finds the passes that take a module down to the llvm dialect.
//!
//! The stages below are in the order of lowering, and each says which ops it is for. The search takes the first stage
//! that has ops in the module, tries it on a clone, and keeps it if fewer of those ops are left. It then starts from the
//! top again, since a lowering may make ops for an earlier stage. So every pass that it names has something to do.

use std::sync::Arc;

use passlab_ir::{Module, Op, Type};
use passlab_pass::{PassManager, Registry};

/// A bound on stages that undo each other. Real programs take about twenty.
const MOST_PASSES: usize = 64;

/// The way from a module to the llvm dialect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lowering {
    /// Text to append to the module's pipeline, an item each. If a pass fails on the way, it is the last.
    pub passes: Vec<&'static str>,
    /// The names of the ops that are left, besides those of `llvm` and `omp`, after those passes, sorted.
    pub remaining: Vec<&'static str>,
}

struct Stage {
    pass: &'static str,
    lowers: Ops,
}

enum Ops {
    Dialect(&'static str),
    /// With spaces between them.
    Named(&'static str),
    Where(fn(Op<'_>) -> bool),
}

const fn stage(pass: &'static str, lowers: Ops) -> Stage {
    Stage { pass, lowers }
}

#[rustfmt::skip]
static STAGES: &[Stage] = &[
    stage("func.func(tosa-to-scf)", Ops::Named("tosa.cond_if tosa.while_loop tosa.scatter")),
    stage("func.func(tosa-to-linalg-named)", Ops::Named("tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.matmul \
        tosa.max_pool2d tosa.avg_pool2d tosa.transpose")),
    stage("func.func(tosa-to-linalg)", Ops::Where(is_tosa_computation)),
    stage("tosa-to-arith{include-apply-rescale=true}", Ops::Named("tosa.const tosa.apply_scale")),
    stage("tosa-to-tensor", Ops::Named(TOSA_DATA_LAYOUT)),
    stage("canonicalize", Ops::Named("tosa.const_shape")),
    stage("convert-elementwise-to-linalg", Ops::Where(is_elementwise_on_tensors)),
    stage("one-shot-bufferize{bufferize-function-boundaries=true function-boundary-type-conversion=identity-layout-map}",
        Ops::Where(has_tensors)),
    stage("expand-realloc", Ops::Named("memref.realloc")),
    stage("bufferization-lower-deallocations", Ops::Named("bufferization.dealloc")),
    stage("convert-bufferization-to-memref", Ops::Named("bufferization.clone")),
    stage("convert-linalg-to-loops", Ops::Dialect("linalg")),
    stage("func.func(lower-vector-mask)", Ops::Named("vector.mask")),
    stage("func.func(lower-vector-multi-reduction)", Ops::Named("vector.multi_reduction")),
    stage("convert-vector-to-scf", Ops::Where(needs_vector_loops)),
    // Of the transfers of one dimension, it takes those that are not contiguous.
    stage("convert-vector-to-scf", Ops::Named("vector.transfer_read vector.transfer_write")),
    stage("memref-expand", Ops::Named("memref.reshape")),
    stage("expand-strided-metadata", Ops::Named("memref.subview memref.expand_shape memref.collapse_shape")),
    stage("lower-affine", Ops::Dialect("affine")),
    // The scope around the body of an OpenMP loop takes one block, so it goes before that body gets branches.
    stage("convert-openmp-to-llvm", Ops::Where(is_openmp_scope)),
    stage("convert-scf-to-cf", Ops::Dialect("scf")),
    stage("convert-complex-to-standard", Ops::Where(is_complex_function)),
    stage("convert-vector-to-llvm", Ops::Dialect("vector")),
    stage("convert-complex-to-llvm", Ops::Dialect("complex")),
    stage("convert-math-to-funcs", Ops::Named("math.ipowi")),
    stage("convert-math-to-llvm", Ops::Dialect("math")),
    stage("convert-math-to-libm", Ops::Dialect("math")),
    stage("convert-arith-to-llvm", Ops::Dialect("arith")),
    stage("arith-expand", Ops::Dialect("arith")),
    stage("convert-index-to-llvm", Ops::Dialect("index")),
    stage("convert-ub-to-llvm", Ops::Dialect("ub")),
    stage("finalize-memref-to-llvm", Ops::Dialect("memref")),
    stage("convert-func-to-llvm", Ops::Dialect("func")),
    stage("convert-cf-to-llvm", Ops::Dialect("cf")),
    stage("reconcile-unrealized-casts", Ops::Named("builtin.unrealized_conversion_cast")),
];

fn is_openmp_scope(op: Op<'_>) -> bool {
    op.name() == "memref.alloca_scope" && op.parent_op().is_some_and(|parent| parent.name() == "omp.loop_nest")
}

const TOSA_DATA_LAYOUT: &str = "tosa.concat tosa.pad tosa.reshape tosa.slice";

impl Lowering {
    /// A pass that `registry` lacks is passed over, so its ops remain.
    pub fn to_llvm(module: &Module, registry: &Arc<Registry>) -> Self {
        let mut module = module.clone();
        let mut passes = Vec::new();
        // For each stage, how many of its ops it has already been seen to leave.
        let mut left = vec![0; STAGES.len()];
        let mut next = 0;
        while let Some(stage) = STAGES.get(next).filter(|_| passes.len() < MOST_PASSES) {
            let before = stage.lowers.count_in(&module);
            let index = next;
            next += 1;
            if before == 0 || before == left[index] {
                continue;
            }
            left[index] = before;
            let Ok(manager) = PassManager::parse(&format!("builtin.module({})", stage.pass), registry.clone()) else {
                continue;
            };
            let Ok((lowered, _)) = manager.apply_to_clone(&module) else {
                passes.push(stage.pass);
                break;
            };
            let after = stage.lowers.count_in(&lowered);
            if after < before {
                passes.push(stage.pass);
                module = lowered;
                left[index] = after;
                next = 0;
            }
        }
        Self { passes, remaining: beyond_llvm(&module) }
    }
}

impl Ops {
    fn count_in(&self, module: &Module) -> usize {
        let ops = module.op().walk_deep().filter(|&op| match self {
            Self::Dialect(dialect) => is_of(op, dialect),
            Self::Named(names) => is_among(op, names),
            Self::Where(accepts) => accepts(op),
        });
        ops.count()
    }
}

fn beyond_llvm(module: &Module) -> Vec<&'static str> {
    let mut names = Vec::new();
    let is_final = |op: Op<'_>| {
        is_of(op, "llvm") || (is_of(op, "omp") && op.def().is_registered()) || op.name() == "builtin.module"
    };
    for op in module.op().walk_deep().filter(|&op| !is_final(op)) {
        if let Err(place) = names.binary_search(&op.name()) {
            names.insert(place, op.name());
        }
    }
    names
}

fn is_of(op: Op<'_>, dialect: &str) -> bool {
    op.name().strip_prefix(dialect).is_some_and(|rest| rest.starts_with('.'))
}

fn is_among(op: Op<'_>, names: &str) -> bool {
    let name = op.name();
    names.split(' ').any(|known| known == name)
}

fn any_type(op: Op<'_>, accepts: fn(Type) -> bool) -> bool {
    op.operands().chain(op.results()).any(|value| accepts(value.ty()))
}

fn is_tosa_computation(op: Op<'_>) -> bool {
    is_of(op, "tosa")
        && !is_among(op, TOSA_DATA_LAYOUT)
        && !is_among(op, "tosa.const tosa.const_shape tosa.apply_scale")
}

fn is_elementwise_on_tensors(op: Op<'_>) -> bool {
    (is_of(op, "arith") || is_of(op, "math"))
        && !op.operands().is_empty()
        && op.operands().all(|it| it.ty().is_tensor())
}

/// A function can have tensors in its signature alone.
fn has_tensors(op: Op<'_>) -> bool {
    let signature = op.attr("function_type").and_then(|attr| attr.as_type()).and_then(Type::signature);
    let in_signature = signature.is_some_and(|(inputs, results)| inputs.iter().chain(results).any(|ty| ty.is_tensor()));
    in_signature || any_type(op, Type::is_tensor)
}

/// LLVM has transfers of one dimension, and prints scalars.
fn needs_vector_loops(op: Op<'_>) -> bool {
    match op.name() {
        "vector.transfer_read" | "vector.transfer_write" => any_type(op, |ty| ty.is_vector() && ty.rank() > Some(1)),
        "vector.print" => any_type(op, Type::is_vector),
        _ => false,
    }
}

fn is_complex_function(op: Op<'_>) -> bool {
    is_of(op, "complex") && !is_among(op, "complex.constant complex.create complex.re complex.im complex.bitcast")
}
