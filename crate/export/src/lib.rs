//! Writes a module of the `llvm` dialect as LLVM IR, with the text that `mlir-translate --mlir-to-llvmir` gives.
//!
//! There is no LLVM module in memory. Each op becomes its line at once, or else a constant that its users spell out, as
//! LLVM's builder folds an instruction whose operands are constants. LLVM numbers values, metadata and groups of
//! attributes in the order of the text, which is not the order of the work, so a line holds [marks](mark) in place of
//! numbers until all is written.

mod assemble;
mod attributes;
mod constant;
mod function;
mod globals;
mod intrinsics;
mod mark;
mod metadata;
mod module;
mod openmp;
mod spelling;
mod target;
mod types;

use passlab_ir::{Diagnostic, Module, OpRef};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Writes `[...]` for an array of more elements than this. That is for people, and LLVM cannot read it.
    pub elide_elements_above: Option<u64>,
}

/// A module as LLVM IR.
#[derive(Clone, Debug, Default)]
pub struct LlvmIr {
    pub text: String,
    /// For each line of the text, the op that it stands for.
    pub lines: Vec<Option<OpRef>>,
    /// About what was left out, as mlir-translate leaves it out.
    pub warnings: Vec<Diagnostic>,
}

/// Exports a valid module. An op that LLVM IR has no form for is an error at that op.
pub fn to_llvm_ir(module: &Module, options: Options) -> Result<LlvmIr, Diagnostic> {
    let Some(lowered) = openmp::lower(module)? else { return module::Exporter::new(module, options)?.run() };
    let mut ir = module::Exporter::new(&lowered.module, options)?.run()?;
    ir.lines.iter_mut().for_each(|line| *line = line.and_then(|op| lowered.origin_of(op)));
    Ok(ir)
}

/// Whether a module has ops, and all of them are of the `llvm` or the `omp` dialect.
pub fn is_lowered(module: &Module) -> bool {
    let mut ops = module.op().walk_deep().skip(1).peekable();
    let dialects = [Some(&passlab_llvm::llvm::DIALECT), Some(&passlab_parallel::omp::DIALECT)];
    ops.peek().is_some() && ops.all(|op| dialects.contains(&op.def().dialect))
}

type Exported<T = ()> = Result<T, Diagnostic>;
