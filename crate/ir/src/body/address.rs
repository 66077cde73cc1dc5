//! Finding the op that an [`OpRef`] stands for, among any number of functions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Body, BodyId, Op, OpId, OpRef};

/// The bodies directly inside one. It is built when it is first asked, and dropped when one of them may change.
#[derive(Default)]
pub(super) struct NestedIndex {
    stubs: FxHashMap<BodyId, OpId>,
    /// The stubs of those that hold further bodies.
    holders: Vec<OpId>,
}

impl Body {
    fn nested_index(&self) -> &NestedIndex {
        self.nested_index.get_or_init(|| {
            let mut index = NestedIndex::default();
            for (stub, inner) in self.nested_bodies() {
                index.stubs.insert(inner.id, stub);
                if !inner.nested.is_empty() {
                    index.holders.push(stub);
                }
            }
            Arc::new(index)
        })
    }

    /// The stubs that lead to a body inside this one, each in the body of the one before. Empty for this body itself.
    pub fn path_to(&self, id: BodyId) -> Option<Vec<OpId>> {
        if self.id == id {
            return Some(Vec::new());
        }
        let index = self.nested_index();
        let mut candidates = index.stubs.get(&id).into_iter().chain(&index.holders);
        candidates.find_map(|&stub| Some([vec![stub], self.nested(stub)?.path_to(id)?].concat()))
    }

    /// This body or one inside it.
    pub fn find_body(&self, id: BodyId) -> Option<&Body> {
        self.path_to(id)?.into_iter().try_fold(self, |body, stub| body.nested(stub).map(|inner| &**inner))
    }

    /// An op of this body or of one inside it, unless it is erased.
    pub fn find_op(&self, reference: OpRef) -> Option<Op<'_>> {
        let body = self.find_body(reference.body)?;
        (!body.ops.get(reference.op.index())?.is_erased).then(|| body.op(reference.op))
    }
}
