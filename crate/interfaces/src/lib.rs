//! What passes may ask of ops that they do not know, and the analyses that stand on the answers.
//!
//! An interface is a struct of functions. An op lists a model of it in its definition, or a pack attaches one with
//! [`OpDef::attach`](passlab_ir::OpDef::attach). The few that the kernel itself needs are in [`passlab_ir::interfaces`].

pub mod alias;
pub mod chain;
pub mod data_layout;
pub mod dataflow;
pub mod destination;
pub mod parallel_write;
pub mod result_shapes;
pub mod slots;
pub mod stack;
pub mod undefined;
