//! Dominance, post-dominance and symbol tables as analyses.

use std::ops::Deref;

use passlab_ir::{Dominance, Name, Op, OpId, Region};
use rustc_hash::FxHashMap;

use crate::{Analysis, PassContext};

/// It covers the op's own body. A function inside a module has an analysis of its own.
impl Analysis for Dominance {
    const NAME: &'static str = "DominanceInfo";

    fn compute(op: Op<'_>, _: &PassContext) -> Self {
        Self::new(op.body())
    }
}

/// [`Dominance`] in the reversed graph: "dominates" reads "post-dominates".
pub struct PostDominance(Dominance);

impl Deref for PostDominance {
    type Target = Dominance;

    fn deref(&self) -> &Dominance {
        &self.0
    }
}

impl Analysis for PostDominance {
    const NAME: &'static str = "PostDominanceInfo";

    fn compute(op: Op<'_>, _: &PassContext) -> Self {
        Self(Dominance::post(op.body()))
    }
}

/// The symbols directly inside an op, by name.
pub struct Symbols(FxHashMap<Name, OpId>);

impl Symbols {
    /// The id belongs to the body of the analysed op.
    pub fn get(&self, name: Name) -> Option<OpId> {
        self.0.get(&name).copied()
    }
}

impl Analysis for Symbols {
    const NAME: &'static str = "SymbolTable";

    fn compute(op: Op<'_>, _: &PassContext) -> Self {
        let ops = op.regions().flat_map(Region::ops);
        Self(ops.filter_map(|symbol| Some((symbol.symbol_name()?, symbol.id()))).collect())
    }
}
