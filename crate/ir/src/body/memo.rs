//! What queries remember about a body, so that asking about each op of a long chain does not walk it each time.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use crate::{Body, OpId};

/// A memo that has missed more changes than this is cheaper to make anew than to check.
const MOST_CHANGES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Memos(Mutex<Vec<Memo>>);

struct Memo {
    content: Box<dyn Any + Send>,
    changed: Vec<OpId>,
}

/// A copy of a body goes its own way, and so starts with none.
impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Memos {
    fn all(&mut self) -> &mut Vec<Memo> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn note_changed(&mut self, op: Option<OpId>) {
        if !self.all().is_empty() {
            self.tell(op);
        }
    }

    #[cold]
    fn tell(&mut self, op: Option<OpId>) {
        self.all().retain_mut(|memo| {
            memo.changed.extend(op);
            memo.changed.len() <= MOST_CHANGES
        });
    }

    pub fn clear(&mut self) {
        self.all().clear();
    }
}

impl Body {
    /// Gives `consult` this body's memo of one type, and the ops that were made, changed, moved or erased since it last
    /// had it. A memo may start anew at any time, so no answer may depend on what it holds.
    pub fn memo<M: Any + Send + Default, T>(&self, consult: impl FnOnce(&mut M, &[OpId]) -> T) -> T {
        let lock = || self.memos.0.lock().unwrap_or_else(PoisonError::into_inner);
        // It is taken out meanwhile, so that `consult` may ask for another.
        let kept = {
            let mut all = lock();
            all.iter().position(|memo| memo.content.is::<M>()).map(|at| all.swap_remove(at))
        };
        let mut memo = kept.unwrap_or_else(|| Memo { content: Box::new(M::default()), changed: Vec::new() });
        let answer = consult(memo.content.downcast_mut().expect("it was found by its type"), &memo.changed);
        memo.changed.clear();
        let mut all = lock();
        all.retain(|other| !other.content.is::<M>());
        all.push(memo);
        answer
    }
}
