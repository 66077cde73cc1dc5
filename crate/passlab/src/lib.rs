//! MLIR's pass manager, in Rust: text in, trace out.
//!
//! ```
//! let text = "func.func private @unused() { return }";
//! let (module, trace) = passlab::run(text, "builtin.module(symbol-dce)")?;
//! assert_eq!(passlab::print(&module), "module {\n}\n");
//! assert_eq!(trace.passes().count(), 1);
//! # Ok::<(), passlab::Error>(())
//! ```

pub mod dialects;
mod error;
mod fragment;
mod lowering;

use std::sync::Arc;

pub use error::Error;
pub use fragment::wrap_fragment;
pub use lowering::Lowering;
#[cfg(feature = "full")]
pub use passlab_bufferize as bufferize;
#[cfg(feature = "full")]
pub use passlab_declare as declare;
#[cfg(feature = "full")]
pub use passlab_eval as eval;
#[cfg(feature = "full")]
pub use passlab_export as export;
pub use passlab_interfaces as interfaces;
pub use passlab_ir as ir;
pub use passlab_ir::{Context, Module, Source};
pub use passlab_pass as pass;
pub use passlab_pass::{Pass, PassContext, PassManager, PassResult, Registry, Trace, pass};
pub use passlab_rewrite as rewrite;
#[cfg(feature = "full")]
pub use passlab_schedule::{passes::interpreter, tiling};
pub use passlab_syntax as syntax;
use passlab_syntax::{PrintOptions, Printer};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust-api.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Guide;

#[cfg(all(doctest, feature = "full"))]
#[doc = include_str!("../../../docs/schedules.md")]
struct Schedules;

#[cfg(all(doctest, feature = "full"))]
#[doc = include_str!("../../../docs/running.md")]
struct Running;

#[cfg(all(doctest, feature = "full"))]
#[doc = include_str!("../../../docs/declaring.md")]
struct Declaring;

/// Every dialect and pass that passlab has. Add your own to it.
pub fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.set_upstream_names(include_str!("upstream_passes.txt"));
    passlab_core::register(&mut registry);
    #[cfg(feature = "full")]
    {
        passlab_loops::register(&mut registry);
        passlab_structured::register(&mut registry);
        passlab_vectors::register(&mut registry);
        passlab_models::register(&mut registry);
        passlab_bufferize::register(&mut registry);
        passlab_llvm::register(&mut registry);
        passlab_parallel::register(&mut registry);
        passlab_expand::register(&mut registry);
        passlab_bufferize::register_pipeline(&mut registry);
        passlab_declare::register(&mut registry);
        passlab_schedule::register(&mut registry);
    }
    registry
}

/// Parses and verifies IR. Its locations name the file `-`.
pub fn parse(context: &Context, text: &str) -> Result<Module, Error> {
    parse_source(context, Source::new("-", text))
}

/// Parses and verifies a named file.
pub fn parse_source(context: &Context, source: impl Into<Arc<Source>>) -> Result<Module, Error> {
    let source = source.into();
    let refused = |diagnostics| Error::Input { source: source.clone(), diagnostics };
    let module = syntax::parse(context, source.clone()).map_err(refused)?;
    ir::verify(context, module.op()).map_err(|mut errors| {
        errors
            .iter_mut()
            .for_each(|error| syntax::attach_current_op(error, module.op(), true, &PrintOptions::default()));
        refused(errors)
    })?;
    Ok(module)
}

/// Adds the dialects that a file of `irdl.dialect`s defines to a context, as `--irdl-file` does, and gives them.
#[cfg(feature = "full")]
pub fn load_irdl(context: &mut Context, source: impl Into<Arc<Source>>) -> Result<Vec<&'static ir::Dialect>, Error> {
    let module = parse_source(context, source)?;
    declare::loading::load(context, module.op()).map_err(|mut error| {
        syntax::attach_current_op(&mut error, module.op(), true, &PrintOptions::default());
        Error::Input { source: module.source.clone(), diagnostics: vec![error] }
    })
}

/// A valid module as mlir-opt prints it. [`syntax::Printer`] has the options.
pub fn print(module: &Module) -> String {
    Printer::for_module(module, &PrintOptions::default()).print(module.op())
}

/// A valid module of the `llvm` dialect as LLVM IR. [`export::to_llvm_ir`] has options, and tells each line's op.
#[cfg(feature = "full")]
pub fn to_llvm_ir(module: &Module) -> Result<String, Error> {
    let refused = |error| Error::Input { source: module.source.clone(), diagnostics: vec![error] };
    export::to_llvm_ir(module, export::Options::default()).map(|ir| ir.text).map_err(refused)
}

/// Runs a pipeline on IR, with everything in [`registry`].
pub fn run(text: &str, pipeline: &str) -> Result<(Module, Trace), Error> {
    let manager = PassManager::parse(pipeline, registry())?;
    let mut module = parse(manager.context(), text)?;
    let trace = manager.run(&mut module)?;
    Ok((module, trace))
}
