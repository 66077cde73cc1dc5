//! A pool of references from ops to values or blocks, each threaded on its target's use list.
//!
//! A new use goes to the head of the list, as in MLIR: rewrites visit users in that order, and it shows in the output.

use super::{OpId, Slice, UseId, ValueId};

#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The index of the value or block.
    pub target: u32,
    pub user: OpId,
    previous: Option<UseId>,
    pub next: Option<UseId>,
}

impl Link {
    #[inline]
    pub fn value(self) -> ValueId {
        ValueId::from_index(self.target as usize)
    }
}

#[derive(Clone, Default)]
pub(crate) struct UseLists {
    pub heads: Vec<Option<UseId>>,
    pub links: Vec<Link>,
}

impl UseLists {
    #[inline]
    pub fn add_target(&mut self) {
        self.heads.push(None);
    }

    pub fn memory_size(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.links)
    }

    /// Makes `user` refer to `targets`, in new room.
    #[inline]
    pub fn append(&mut self, user: OpId, targets: impl Iterator<Item = usize>) -> Slice {
        let start = self.links.len();
        for target in targets {
            let id = Some(UseId::from_index(self.links.len()));
            let next = std::mem::replace(&mut self.heads[target], id);
            self.links.push(Link { target: target as u32, user, previous: None, next });
            if let Some(next) = next {
                self.links[next.index()].previous = id;
            }
        }
        Slice { start: start as u32, len: (self.links.len() - start) as u32 }
    }

    /// Makes `user` refer to `targets` instead of what `old` held, reusing that room where it is enough.
    pub fn assign(&mut self, user: OpId, old: Slice, targets: impl ExactSizeIterator<Item = usize>) -> Slice {
        self.release(old);
        let mut slots = Slice { len: targets.len() as u32, ..old };
        if !self.links.get(slots.range()).is_some_and(|room| room.iter().all(|link| link.user == user)) {
            // Old room is never used again, so an op that grows an operand at a time gets some to spare.
            slots.start = self.links.len() as u32;
            let spare = Link { target: 0, user, previous: None, next: None };
            self.links.resize(slots.range().end + targets.len() / 2, spare);
        }
        slots.range().zip(targets).for_each(|(slot, target)| self.attach(slot, target));
        slots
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
