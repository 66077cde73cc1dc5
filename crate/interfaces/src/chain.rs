//! Going back along a chain of updates, in which each op writes a part of what the one before it gave.
//!
//! A fold on a read looks for the last write that it meets. On a long chain with many reads, stepping back link by link
//! would be quadratic. So each link also remembers one that is farther back, and a box around all that is written in
//! between. The distances are those of a skew binary number, which makes a search past `n` links take about `log n`
//! steps where neighbours write near each other.

use std::ops::Range;

use passlab_ir::{Body, Op, OpId, Traits, Type, Value, ValueId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A search that ends within this many links needs no memo.
const SHORT: usize = 16;

/// A box that holds all that some links write.
#[derive(Clone, Default, PartialEq)]
pub struct Written {
    /// The type of what they write, if that is the same for all.
    pub ty: Option<Type>,
    /// One for each of the first dimensions. In the others it may be anywhere.
    pub ranges: SmallVec<[Range<i64>; 2]>,
}

impl Written {
    pub const ANYWHERE: Range<i64> = i64::MIN..i64::MAX;

    /// One element, or one part, at a position in which a negative number is not known.
    pub fn at(position: &[i64]) -> Self {
        let range = |&index: &i64| if index < 0 { Self::ANYWHERE } else { index..index.saturating_add(1) };
        Self { ty: None, ranges: position.iter().map(range).collect() }
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.ranges.iter().zip(&other.ranges).any(|(own, other)| own.end <= other.start || other.end <= own.start)
    }

    fn with(&self, other: &Self) -> Self {
        let both = self.ranges.iter().zip(&other.ranges);
        let ranges = both.map(|(own, other)| own.start.min(other.start)..own.end.max(other.end)).collect();
        Self { ty: self.ty.filter(|_| self.ty == other.ty), ranges }
    }
}

/// One kind of chain. It must be a `static`, since it goes by its address.
pub struct Chain {
    /// What a value is an update of, and where, if it is a link. It reads only the defining op and its constant operands.
    pub link: for<'a> fn(Value<'a>) -> Option<(Value<'a>, Written)>,
}

struct Link {
    earlier: ValueId,
    written: Written,
    /// The number of links up to the chain's start.
    depth: u32,
    /// What the value is an update of, some links back, and what those write.
    far: ValueId,
    far_written: Written,
}

#[derive(Default)]
struct Links(FxHashMap<ValueId, Link>);

/// The links of each kind of chain.
#[derive(Default)]
struct Known(Vec<(&'static Chain, Links)>);

impl Chain {
    /// The first value, back from `last`, that is no link or that `can_pass` refuses. If that accepts a box, it must
    /// accept any that is inside.
    pub fn skip<'a>(&'static self, last: Value<'a>, can_pass: &dyn Fn(&Written) -> bool) -> Value<'a> {
        let mut value = last;
        for _ in 0..SHORT {
            let Some((earlier, _)) = (self.link)(value).filter(|(_, written)| can_pass(written)) else { return value };
            value = earlier;
        }
        last.body().memo(|known: &mut Known, changed| {
            known.0.iter_mut().for_each(|(chain, links)| links.check(chain, last.body(), changed));
            let found = known.0.iter().position(|(chain, _)| std::ptr::eq(*chain, self));
            let at = found.unwrap_or_else(|| {
                known.0.push((self, Links::default()));
                known.0.len() - 1
            });
            let links = &mut known.0[at].1;
            // In a graph region or in dead code, the links may form a ring.
            let Some(()) = links.learn(self, value) else { return last };
            last.body().value(links.search(value.id(), can_pass))
        })
    }
}

impl Links {
    /// Forgets everything if a link has changed.
    fn check(&mut self, chain: &Chain, body: &Body, changed: &[OpId]) {
        let is_stale = |value: Value<'_>| {
            let is_same = |link: &Link| {
                (chain.link)(value).is_some_and(|(from, at)| from.id() == link.earlier && at == link.written)
            };
            let starts_chain = || value.users().flat_map(Op::results).any(|next| self.0.contains_key(&next.id()));
            // The start of a chain may have become a link.
            self.0
                .get(&value.id())
                .map_or_else(|| (chain.link)(value).is_some() && starts_chain(), |link| !is_same(link))
        };
        let mut ops = changed.iter().map(|&op| body.op(op)).filter(|op| !op.is_erased());
        let has_stale_user =
            |op: Op<'_>| op.has(Traits::CONSTANT_LIKE) && op.users().flat_map(Op::results).any(is_stale);
        if ops.any(|op| op.results().any(is_stale) || has_stale_user(op)) {
            self.0.clear();
        }
    }

    /// Adds the links up to a value, unless they form a ring.
    fn learn(&mut self, chain: &Chain, last: Value<'_>) -> Option<()> {
        let mut new = Vec::new();
        let mut value = last;
        while let Some((earlier, written)) = (chain.link)(value).filter(|_| !self.0.contains_key(&value.id())) {
            new.push((value.id(), earlier.id(), written));
            value = earlier;
            if new.len() > last.body().op_capacity() {
                return None;
            }
        }
        for (value, earlier, written) in new.into_iter().rev() {
            let depth_of = |value| self.0.get(&value).map_or(0, |link: &Link| link.depth);
            let first = self.0.get(&earlier);
            let both = first.and_then(|first| Some((first, self.0.get(&first.far)?)));
            let (far, far_written) = match both {
                Some((first, second)) if first.depth + depth_of(second.far) == 2 * second.depth => {
                    (second.far, written.with(&first.far_written).with(&second.far_written))
                }
                _ => (earlier, written.clone()),
            };
            self.0.insert(value, Link { earlier, written, depth: depth_of(earlier) + 1, far, far_written });
        }
        Some(())
    }

    fn search(&self, mut value: ValueId, can_pass: &dyn Fn(&Written) -> bool) -> ValueId {
        while let Some(link) = self.0.get(&value).filter(|link| can_pass(&link.written)) {
            value = if can_pass(&link.far_written) { link.far } else { link.earlier };
        }
        value
    }
}
