//! The passes that lower to the `llvm` dialect. Each dialect's patterns are a [`Table`].

mod arith;
mod cf;
mod complex;
mod descriptor;
mod elementwise;
mod emitter;
mod func;
mod index;
mod math;
mod memref;
mod passes;
mod symbols;
mod types;
mod vector;

pub use emitter::Emitter;
pub use passes::*;
use passlab_ir::OpDef;
use passlab_rewrite::conversion::{ConversionPattern, Converter};
pub use types::LlvmTypes;
pub use vector::ConvertVectorToLLVMPass;

pub type Lowering<'a> = Converter<'a, LlvmTypes>;

/// Each op with the name of its pattern.
pub type Table = &'static [(&'static OpDef, &'static str, ConversionPattern<LlvmTypes>)];
