//! What the custom syntax of ops, types and attributes is written against.

mod parser;
mod printer;
mod writer;

pub use parser::*;
pub use printer::*;
pub use writer::*;

use crate::{Attr, Block, BlockId, Op, Region, RegionId, Types, Values};

/// Hand-written syntax inside a format string: `custom<Name>($a, type($a), ref($b))`.
#[derive(Clone, Copy)]
pub struct Directive {
    pub name: &'static str,
    /// Fills one slot for each argument. The slot of a `ref(…)` comes filled.
    pub parse: fn(&mut dyn OpParser, &mut [ParsedSlot]) -> Parsed,
    pub print: fn(&mut dyn OpPrinter, Op<'_>, &[PrintedSlot<'_>]),
}

/// One argument of a directive. Only the field that suits it is used.
#[derive(Clone, Default)]
pub struct ParsedSlot {
    pub operands: Operands,
    pub types: Types,
    /// A property, or for `attr-dict` a dictionary.
    pub attr: Option<Attr>,
    pub regions: Vec<RegionId>,
    pub successors: Vec<BlockId>,
}

/// One argument of a directive. Only the field that suits it is filled.
pub struct PrintedSlot<'a> {
    pub values: Values<'a>,
    pub types: Types,
    pub attr: Option<Attr>,
    pub regions: Vec<Region<'a>>,
    pub successors: Vec<Block<'a>>,
}
