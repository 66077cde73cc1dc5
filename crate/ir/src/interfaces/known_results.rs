//! Ops that have some constant results beside others, so that no fold can replace them whole.

use crate::{Attr, Op, OpId, Rewriter};

pub struct KnownResults {
    /// For each result, its value if the op's types tell it.
    pub constants: fn(Op<'_>) -> Vec<Option<Attr>>,
}

impl Rewriter<'_> {
    /// Gives the users of each known result a constant, made just before the op, and counts those results.
    pub fn use_known_results(&mut self, id: OpId) -> usize {
        let op = self.op(id);
        let Some((known, dialect)) = op.interface::<KnownResults>().zip(op.def().dialect) else { return 0 };
        let used = op.results().zip((known.constants)(op)).filter(|(result, _)| !result.is_unused());
        let used: Vec<_> = used.filter_map(|(result, value)| Some((result.id(), result.ty(), value?))).collect();
        let replace = |(result, ty, value)| {
            let constant = self.at(id).constant(dialect, value, ty)?;
            self.replace_all_uses(result, constant);
            Some(())
        };
        used.into_iter().filter_map(replace).count()
    }
}
