//! A partition of a body's values.

use passlab_ir::ValueId;
use rustc_hash::FxHashMap;

/// A value that was never joined to another is alone in its set. The smaller of two sets is the one that is renamed.
#[derive(Default)]
pub struct AliasSets {
    leaders: FxHashMap<ValueId, ValueId>,
    members: FxHashMap<ValueId, Vec<ValueId>>,
    /// The order in which a set is listed, as its first and last member and a link from each to the next.
    ends: FxHashMap<ValueId, (ValueId, ValueId)>,
    next: FxHashMap<ValueId, ValueId>,
}

impl AliasSets {
    /// The value that stands for the set.
    pub fn leader(&self, value: ValueId) -> ValueId {
        self.leaders.get(&value).copied().unwrap_or(value)
    }

    pub fn are_together(&self, left: ValueId, right: ValueId) -> bool {
        self.leader(left) == self.leader(right)
    }

    pub fn members(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        let first = self.ends.get(&self.leader(value)).map_or(value, |ends| ends.0);
        std::iter::successors(Some(first), |member| self.next.get(member).copied())
    }

    /// Joins two sets, with the members of `front` listed first. Gives the new leader and the one that is no more.
    pub fn join(&mut self, front: ValueId, back: ValueId) -> Option<(ValueId, ValueId)> {
        let leaders = [self.leader(front), self.leader(back)];
        if leaders[0] == leaders[1] {
            return None;
        }
        let [front, back] = leaders.map(|leader| self.ends.remove(&leader).unwrap_or((leader, leader)));
        let mut sets = leaders.map(|leader| (leader, self.members.remove(&leader).unwrap_or_else(|| vec![leader])));
        sets.sort_by_key(|(_, members)| members.len());
        let [(lost, moved), (kept, mut members)] = sets;
        self.leaders.extend(moved.iter().map(|&member| (member, kept)));
        members.extend(moved);
        self.members.insert(kept, members);
        self.next.insert(front.1, back.0);
        self.ends.insert(kept, (front.0, back.1));
        Some((kept, lost))
    }
}
