//! One-shot bufferization: gives each tensor a buffer, and shares buffers wherever no result can tell.
//!
//! It works on one function at a time, in three steps. The [`analysis`] decides for each tensor operand whether its op
//! may use the operand's own buffer. [`copies`] puts a `bufferization.alloc_tensor` wherever it may not, after which
//! every operand can be used in place. [`lowering`] then rewrites each op by itself. [`program`] orders the functions.

mod alias_sets;
mod analysis;
mod annotations;
mod buffer_types;
mod cause;
mod conflict;
mod copies;
mod corrections;
mod decisions;
mod explanation;
mod facts;
mod functions;
mod globals;
mod lowering;
mod new_buffers;
mod options;
mod order;
mod program;
mod spans;
mod subsets;

pub use buffer_types::{BufferTypes, dynamic_layout, identity_layout};
pub use cause::Cause;
pub use copies::{Copies, allocate_like};
pub use corrections::analyze;
pub use decisions::Decisions;
pub use facts::{Facts, Traversal};
pub use functions::{Functions, returns_of};
pub use lowering::{Lowering, is_bridge, lower_in_place};
pub use options::{Heuristic, LayoutChoice, MemorySpaces, Options};
pub use program::{Statistics, analyze_module, bufferize_function, bufferize_module};
pub use subsets::Insertion;
