//! What one walk of a body found, kept until the body changes. After an edit, most bodies need no new walk.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Body, Op, OpId, Traits};

static NEXT_VERSION: AtomicU64 = AtomicU64::new(0);

pub(super) struct Census {
    version: u64,
    /// With the root and the stubs.
    ops: usize,
    /// Absent if the body holds another body or a symbol table.
    symbol_users: Option<Box<[OpId]>>,
}

impl Body {
    fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut ops = 1;
            let mut is_flat = true;
            let mut users = Vec::new();
            for op in self.root().walk().skip(1) {
                ops += 1;
                is_flat &= !op.is_stub() && !op.has(Traits::SYMBOL_TABLE);
                if op.def().verify_symbol_uses.is_some() {
                    users.push(op.id());
                }
            }
            Arc::new(Census {
                version: NEXT_VERSION.fetch_add(1, Ordering::Relaxed),
                ops,
                symbol_users: is_flat.then(|| users.into()),
            })
        })
    }

    /// Walks the body now, while it is in the cache, for the questions that the check of its module will ask.
    pub fn take_census(&self) {
        self.census();
    }

    /// Two bodies have the same version only if their own ops are the same, apart from where they stand in the text.
    /// A revision tells less: two copies may reach the same one by different changes.
    pub fn version(&self) -> u64 {
        self.census().version
    }

    /// The ops under the root whose symbol uses need verifying, in source order, if all are in this body and one scope.
    pub(crate) fn symbol_users(&self) -> Option<&[OpId]> {
        self.census().symbol_users.as_deref()
    }
}

impl Op<'_> {
    /// How many ops [`Op::walk_deep`] yields.
    pub fn count_ops(self) -> usize {
        let body = self.contents().body();
        if self.contents() != body.root() {
            return self.walk_deep().count();
        }
        let inside = body.nested_bodies().map(|(_, inner)| inner.root().count_ops() - 1);
        body.census().ops + inside.sum::<usize>()
    }
}
