//! A pass: replaces each turn whose outcome is known by that heading.

use passlab::ir::{Dominance, Op, Severity};
use passlab::pass::Anchor;
use passlab::{Pass, PassContext, PassResult, pass};

use crate::dialect::{Face, Turn};
use crate::headings::Headings;

pass! {
    /// Replaces each turn whose outcome is known by that heading.
    pub struct ResolveHeadings: "toy-resolve" {
        /// Emit a remark at each turn that has to stay.
        explain: bool = false,
    }
    anchor: Anchor::op("func.func"),
    statistics: [("num-resolved", "Number of turns replaced")],
}

impl Pass for ResolveHeadings {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let headings = cx.analysis::<Headings>();
        let mut known = Vec::new();
        for turn in cx.op().walk().filter_map(Op::cast::<Turn>) {
            match headings.degrees(turn.result().id()) {
                Some(degrees) => known.push((turn.id(), degrees)),
                None if self.explain => cx.emit(turn.diagnostic(Severity::Remark, "starts from an unknown heading")),
                None => {}
            }
        }
        cx.count("num-resolved", known.len());
        cx.preserve::<Dominance>();
        for (turn, degrees) in known {
            Face::builder(cx.edit().at(turn)).degrees(degrees).replace(turn);
        }
        Ok(())
    }
}
