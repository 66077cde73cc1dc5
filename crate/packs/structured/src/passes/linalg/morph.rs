//! `linalg-morph-ops`.

use passlab_ir::{OpId, Pattern, Rewriter, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use super::GENERALIZE;
use super::specialize::SPECIALIZE;
use crate::linalg::{Elementwise, ElementwiseKind, NamedOp, Structured, elementwise_kind};

pass! {
    /// Converts linalg ops between their named, category and generic forms.
    pub struct LinalgMorphOpsPass: "linalg-morph-ops" {
        /// Whether a named op such as `linalg.add` becomes a `linalg.elementwise`.
        named_to_category: bool = false,
        /// Whether a `linalg.elementwise`, like any op that is not generic, becomes a `linalg.generic`.
        category_to_generic: bool = false,
        /// Whether a named op becomes a `linalg.generic`.
        named_to_generic: bool = false,
        /// Whether a `linalg.generic` becomes the named op that it stands for, if there is one.
        generic_to_named: bool = false,
    }
    counters: super::COUNTERS,
}

impl Pass for LinalgMorphOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let sets = [
            (self.named_to_category, NAMED_TO_ELEMENTWISE),
            (self.named_to_generic || self.category_to_generic, GENERALIZE),
            (self.generic_to_named, SPECIALIZE),
        ];
        super::rewrite(cx, sets.iter().filter(|set| set.0).flat_map(|set| set.1).copied().collect())
    }

    fn check_options(&self) -> Result<(), String> {
        match self.generic_to_named && (self.named_to_generic || self.category_to_generic) {
            true => Err("generic-to-named would undo named-to-generic and category-to-generic without end".into()),
            false => Ok(()),
        }
    }
}

pub static NAMED_TO_ELEMENTWISE: &[Pattern] = &[Pattern::new("NamedToElementwisePattern", to_category)];

fn to_category(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let kind = elementwise_kind(rewriter.op(id).def())?;
    require!(!matches!(kind, ElementwiseKind::MaxSigned | ElementwiseKind::MinSigned), "extrema keep their names");
    let op = rewriter.view::<Structured>(id);
    let named = NamedOp::new(&Elementwise, &op.inputs().ids(), op.inits().only()?.id());
    let new = named.with(&Elementwise::key().kind(), kind.into()).with_maps(&op.maps()).create(rewriter)?;
    rewriter.replace_op_with(id, new);
    Some(())
}
