//! The questions that can be asked of any operand or value, whether its op has a model or not.

use passlab_ir::{Departure, Op, Region, Traits, Use, Value};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Decisions, Functions, Options};
use crate::bufferizable::{Aliases, Operand, Sources, any_alias, owner_of, tensor_operands, value_of};

/// An op with no model is taken to read and write each operand, and to pass it anywhere.
#[derive(Clone, Copy)]
pub struct Facts<'f> {
    pub options: &'f Options,
    pub functions: &'f Functions,
    /// With no analysis, every write goes to a copy.
    pub decisions: Option<&'f Decisions>,
}

/// Which links a search from a use toward its definitions follows, and what it gives.
#[derive(Clone, Copy, Default)]
pub struct Traversal {
    /// Also give the values at which the search ends with no match.
    pub with_leaves: bool,
    /// Follow only links between equivalent buffers that keep the type or cast it.
    pub same_buffer_only: bool,
}

pub type Found<'a> = SmallVec<[Value<'a>; 2]>;

impl Facts<'_> {
    /// Whether to apply a rule that mlir-opt lacks. That is always so, but for the analysis that ours is compared with.
    pub fn corrects(&self, op: Op<'_>, departure: &'static Departure) -> bool {
        let Some(decisions) = self.decisions else {
            op.depart(departure);
            return true;
        };
        decisions.corrections.apply(op, departure)
    }

    pub fn reads(&self, used: Use<'_>) -> bool {
        self.options.model(used.op).is_none_or(|model| (model.reads)(used, self))
    }

    pub fn writes(&self, used: Use<'_>) -> bool {
        self.options.model(used.op).is_none_or(|model| (model.writes)(used, self))
    }

    pub fn aliases<'a>(&self, used: Use<'a>) -> Aliases<'a> {
        self.options.model(used.op).map_or_else(|| any_alias(used), |model| (model.aliases)(used, self))
    }

    /// The operands whose buffer the value may share.
    pub fn sources<'a>(&self, value: Value<'a>) -> Sources<'a> {
        let owner = owner_of(value);
        if let Some(sources) = self.options.model(owner).and_then(|model| model.sources) {
            return sources(value);
        }
        let link = |used| Some(self.aliases(used).iter().find(|alias| alias.end == value)?.leading_to(used));
        tensor_operands(owner).filter_map(link).collect()
    }

    pub fn is_writable(&self, value: Value<'_>) -> bool {
        self.options.model(owner_of(value)).is_some_and(|model| (model.is_writable)(value, self))
    }

    pub fn is_in_place(&self, used: Use<'_>) -> bool {
        match self.decisions {
            Some(decisions) => decisions.is_in_place(Operand::of(used)),
            None => !self.writes(used) || used.op.is(&passlab_structured::bufferization::ToBuffer),
        }
    }

    /// Whether the two are known to be the whole of one buffer.
    pub fn are_equivalent(&self, left: Value<'_>, right: Value<'_>) -> bool {
        self.decisions.is_some_and(|decisions| decisions.are_equivalent(left.id(), right.id()))
    }

    /// Whether the region is one that its op's model says may run again.
    pub fn repeats(&self, region: Region<'_>) -> bool {
        region.parent_op().and_then(|op| self.options.model(op)).is_some_and(|model| (model.repeats)(region))
    }

    /// Whether the region belongs to a loop that is left as it is.
    pub fn is_foreign_loop(&self, region: Region<'_>) -> bool {
        region.parent_op().is_some_and(|op| op.has(Traits::LOOP) && self.options.model(op).is_none())
    }

    /// Whether some op reads the value, or a view of it.
    pub fn is_read(&self, value: Value<'_>) -> bool {
        let is_read = self.reaches_read(value);
        if let Some(decisions) = self.decisions {
            decisions.known_reads.borrow_mut().insert(value.id(), is_read);
        }
        is_read
    }

    fn reaches_read(&self, value: Value<'_>) -> bool {
        let mut pending: Found<'_> = smallvec![value];
        let mut seen = FxHashSet::default();
        while let Some(value) = pending.pop() {
            match self.decisions.and_then(|decisions| decisions.known_reads.borrow().get(&value.id()).copied()) {
                Some(true) => return true,
                Some(false) => continue,
                None => {}
            }
            for used in value.uses() {
                if self.reads(used) {
                    return true;
                }
                if !self.writes(used) {
                    pending.extend(self.aliases(used).iter().map(|alias| alias.end).filter(|it| seen.insert(it.id())));
                }
            }
        }
        false
    }

    /// Whether the op reads the operand, or passes its elements on to one that does.
    pub fn needs_elements(&self, used: Use<'_>) -> bool {
        self.reads(used) || !self.writes(used) && self.aliases(used).iter().any(|alias| self.is_read(alias.end))
    }

    /// Whether a new tensor that takes the operand's place must start with its elements.
    pub fn needs_copy(&self, used: Use<'_>) -> bool {
        let is_undefined = self.decisions.is_some_and(|decisions| decisions.is_undefined(value_of(used).id()));
        !is_undefined && self.needs_elements(used)
    }

    /// Whether the value's elements come to be here, rather than being those of another value or unspecified.
    pub fn is_definition(&self, value: Value<'_>) -> bool {
        let Some((op, model)) = value.defining_op().and_then(|op| Some((op, self.options.model(op)?))) else {
            return true;
        };
        if (model.is_undefined)(op) {
            return false;
        }
        let sources = self.sources(value);
        sources.is_empty()
            || sources.iter().any(|source| self.writes(source.end))
            || sources.iter().any(|source| self.is_defined_within(op, value_of(source.end)))
    }

    fn is_defined_within(&self, op: Op<'_>, start: Value<'_>) -> bool {
        let is_inside = |value: Value<'_>| op.is_ancestor_of(owner_of(value));
        let ends = || self.search(start, Traversal::default(), &|value| !is_inside(value) || self.is_definition(value));
        op.has_inline_regions() && ends().into_iter().any(is_inside)
    }

    /// Goes from a value to those whose buffer it may share, and gives the first on each path that `is_wanted` takes.
    pub fn search<'a>(&self, start: Value<'a>, how: Traversal, is_wanted: &dyn Fn(Value<'a>) -> bool) -> Found<'a> {
        self.search_along(start, how, is_wanted, &mut |_| {})
    }

    /// Like [`Facts::search`], and shows `visit` each operand on the way.
    pub fn search_along<'a>(
        &self,
        start: Value<'a>,
        how: Traversal,
        is_wanted: &dyn Fn(Value<'a>) -> bool,
        visit: &mut dyn FnMut(Use<'a>),
    ) -> Found<'a> {
        let mut found = Found::new();
        let mut pending: Found<'a> = smallvec![start];
        let mut seen = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if is_wanted(value) {
                found.push(value);
                continue;
            }
            let has_model = self.options.model(owner_of(value)).is_some();
            let sources = if has_model { self.sources(value) } else { Sources::new() };
            let mut is_leaf = sources.is_empty();
            for source in sources {
                let next = value_of(source.end);
                let keeps_type = next.ty() == value.ty() || value.defining_op().is_some_and(|op| op.has(Traits::CAST));
                if how.same_buffer_only && !(source.is_equivalent && keeps_type) {
                    is_leaf = true;
                    continue;
                }
                visit(source.end);
                if next != start && seen.insert(next.id()) {
                    pending.push(next);
                }
            }
            if is_leaf && how.with_leaves {
                found.push(value);
            }
        }
        found
    }
}
