//! `linalg-generalize-named-ops`.

use crate::linalg::{Generic, Structured, generalize};
use passlab_ir::{OpId, Pattern, Rewriter};
use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Writes each named linalg op out as the `linalg.generic` that it stands for.
    pub struct LinalgGeneralizeNamedOpsPass: "linalg-generalize-named-ops" {}
    counters: super::COUNTERS,
}

impl Pass for LinalgGeneralizeNamedOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        super::rewrite(cx, GENERALIZE.to_vec())
    }
}

pub static GENERALIZE: &[Pattern] = &[Pattern::new("LinalgGeneralizationPattern", generalize_named)];

fn generalize_named(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rewriter.op(op).cast::<Structured>().filter(|op| !op.is(&Generic))?;
    generalize(rewriter, op);
    Some(())
}
