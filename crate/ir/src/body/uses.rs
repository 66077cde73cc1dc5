//! A pool of references from ops to values or blocks, each threaded on its target's use list.
//!
//! A new use goes to the head of the list, as in MLIR: rewrites visit users in that order, and it shows in the output.

use super::{OpId, Slice, UseId};

#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The index of the value or block.
    pub target: u32,
    pub user: OpId,
    previous: Option<UseId>,
    pub next: Option<UseId>,
}

#[derive(Clone, Default)]
pub(crate) struct UseLists {
    pub heads: Vec<Option<UseId>>,
    pub links: Vec<Link>,
}

impl UseLists {
    pub fn add_target(&mut self) {
        self.heads.push(None);
    }

    pub fn memory_size(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.links)
    }

    /// Makes `user` refer to `targets` instead of what `old` held, reusing that room where it is enough.
    pub fn assign(&mut self, user: OpId, old: Slice, targets: impl ExactSizeIterator<Item = usize>) -> Slice {
        self.release(old);
        let len = targets.len();
        let start = if len <= old.len as usize { old.start as usize } else { self.links.len() };
        if start + len > self.links.len() {
            self.links.resize(start + len, Link { target: 0, user, previous: None, next: None });
        }
        for (slot, target) in (start..).zip(targets) {
            self.attach(slot, target);
        }
        Slice { start: start as u32, len: len as u32 }
    }

    pub fn release(&mut self, slots: Slice) {
        slots.range().for_each(|slot| self.detach(slot));
    }

    pub fn retarget(&mut self, slot: usize, target: usize) {
        self.detach(slot);
        self.attach(slot, target);
    }

    fn attach(&mut self, slot: usize, target: usize) {
        let id = Some(UseId::from_index(slot));
        let next = std::mem::replace(&mut self.heads[target], id);
        self.links[slot] = Link { target: target as u32, previous: None, next, ..self.links[slot] };
        if let Some(next) = next {
            self.links[next.index()].previous = id;
        }
    }

    fn detach(&mut self, slot: usize) {
        let Link { target, previous, next, .. } = self.links[slot];
        match previous {
            Some(previous) => self.links[previous.index()].next = next,
            None => self.heads[target as usize] = next,
        }
        if let Some(next) = next {
            self.links[next.index()].previous = previous;
        }
    }
}
