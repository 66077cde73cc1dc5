//! The choices that bufferization leaves to its user.

use passlab_ir::{Attr, Op, Type};
use passlab_pass::option_enum;

use crate::bufferizable::{Bufferizable, Outcome};

option_enum! {
    /// The layout of a buffer whose origin cannot be seen.
    pub enum LayoutChoice {
        Infer = "infer-layout-map",
        Identity = "identity-layout-map",
        FullyDynamic = "fully-dynamic-layout-map",
    }
}

/// The order in which ops get to use their operands in place. Of two that conflict, the later one gets a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    BottomUp,
    TopDown,
    /// First the ops that lead to a value that a region yields.
    BottomUpFromTerminators,
    /// A random order, from this seed.
    Shuffled(u32),
}

/// The memory space of a buffer for which the IR names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemorySpaces {
    Default,
    /// Such a buffer is an error.
    MustInfer,
    FromEncoding,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub allow_return_allocs_from_loops: bool,
    pub allow_unknown_ops: bool,
    pub heuristic: Heuristic,
    pub function_boundaries: bool,
    pub check_parallel_regions: bool,
    pub copy_before_write: bool,
    /// If any, only the ops of these dialects are bufferized.
    pub dialects: Vec<String>,
    /// The functions that are treated as under `copy_before_write`.
    pub unanalyzed_functions: Vec<String>,
    pub boundary_layout: LayoutChoice,
    pub unknown_layout: LayoutChoice,
    pub memory_spaces: MemorySpaces,
    /// In bytes. Zero asks for none.
    pub alignment: u64,
    /// Writes the decisions into the IR as attributes, and changes nothing else.
    pub analysis_only: bool,
    pub print_conflicts: bool,
    pub dump_alias_sets: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            allow_return_allocs_from_loops: false,
            allow_unknown_ops: false,
            heuristic: Heuristic::BottomUp,
            function_boundaries: false,
            check_parallel_regions: true,
            copy_before_write: false,
            dialects: Vec::new(),
            unanalyzed_functions: Vec::new(),
            boundary_layout: LayoutChoice::Infer,
            unknown_layout: LayoutChoice::FullyDynamic,
            memory_spaces: MemorySpaces::Default,
            alignment: 64,
            analysis_only: false,
            print_conflicts: false,
            dump_alias_sets: false,
        }
    }
}

impl Options {
    /// Whether the op is among those to bufferize.
    pub fn allows(&self, op: Op<'_>) -> bool {
        let dialect = op.name().split('.').next().unwrap_or_default();
        (self.function_boundaries || dialect != "func")
            && (self.dialects.is_empty() || self.dialects.iter().any(|allowed| allowed == dialect))
    }

    /// The op's model, if it has one and is to be bufferized.
    pub fn model(&self, op: Op<'_>) -> Option<&'static Bufferizable> {
        op.interface().filter(|_| self.allows(op))
    }

    /// The memory space for a tensor of `op` that has none.
    pub fn memory_space(&self, op: Op<'_>, tensor: Type) -> Outcome<Option<Attr>> {
        match self.memory_spaces {
            MemorySpaces::Default => Ok(None),
            MemorySpaces::FromEncoding => Ok(tensor.encoding()),
            MemorySpaces::MustInfer => Err(op.plain_error("could not infer memory space")),
        }
    }

    pub fn alignment_attr(&self) -> Option<Attr> {
        (self.alignment != 0).then(|| Attr::integer(Type::I64, self.alignment as i64))
    }
}
