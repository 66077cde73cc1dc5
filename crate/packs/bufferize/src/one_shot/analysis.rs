//! Deciding which tensor operands are used in place.
//!
//! At first each tensor has a buffer of its own. Using an operand in place joins its buffer with those of the values
//! that alias it, and adds the op's write, if there is one. That is allowed unless the joined buffer would be both
//! written and read-only, or a write would come between a definition and a read of it. Operands are tried one by one,
//! and no decision is taken back.
//!
//! The accesses of one buffer are known not to conflict, so only pairs from two buffers are judged, and of those only
//! the ones whose [spans](super::spans) overlap. A long chain of updates so takes time in proportion to its length.

use passlab_ir::{Body, Dominance, Op, Region, Use, Value, ValueId, ValueIds, Verified};
use passlab_structured::bufferization::ToTensor;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::conflict::Judge;
use super::corrections::Corrections;
use super::facts::Found;
use super::order::{check_order, ops_in_order};
use super::spans::{Accesses, Numbering};
use super::{Cause, Decisions, Facts, Functions, Options, Traversal};
use crate::bufferizable::{Operand, Outcome, owner_of, tensor_operands, value_of};
use crate::departures::RETURNED_CONSTANT;

/// What is done to the buffer of one alias set.
#[derive(Default)]
struct Buffer {
    reads: Accesses,
    /// Whether it is read at all, be it only where its elements are unspecified.
    is_read: bool,
    writes: Accesses,
    read_only: Option<ValueId>,
    /// A write that is a conflict as soon as anything reads the buffer.
    shared_write: Option<Cause>,
    /// A conflict among operands that had to be in place.
    conflict: Option<Cause>,
}

impl Buffer {
    fn absorb(&mut self, other: Self) {
        self.reads.absorb(other.reads);
        self.writes.absorb(other.writes);
        self.is_read |= other.is_read;
        self.read_only = self.read_only.or(other.read_only);
        self.shared_write = self.shared_write.or(other.shared_write);
        self.conflict = self.conflict.or(other.conflict);
    }
}

struct Analysis<'a, 'j> {
    body: &'a Body,
    judge: Judge<'j>,
    numbering: Numbering,
    definitions: FxHashMap<ValueId, Found<'a>>,
    /// By the leader of the alias set.
    buffers: FxHashMap<ValueId, Buffer>,
    decisions: Decisions,
}

pub fn decide_all(
    body: &Body,
    options: &Options,
    functions: &Functions,
    corrections: Corrections,
) -> Outcome<Decisions> {
    check_order(body)?;
    let ops: Vec<_> = body.root().walk_post_order().filter(|op| !op.is_stub()).collect();
    let modelled = || ops.iter().filter_map(|&op| Some((op, options.model(op)?)));
    modelled().try_for_each(|(op, _)| check_control_flow(op, options))?;

    // Nothing is equivalent to anything else until all decisions are made.
    let undecided = Decisions { corrections, ..Decisions::default() };
    let facts = Facts { options, functions, decisions: Some(&undecided) };
    let dominance = Dominance::new(body);
    let mut analysis = Analysis {
        body,
        judge: Judge { facts, dominance: &dominance },
        numbering: Numbering::new(body),
        definitions: FxHashMap::default(),
        buffers: FxHashMap::default(),
        decisions: Decisions::default(),
    };
    // Asked from the end, each answer follows from the last, however long a chain of views is.
    ops.iter().rev().flat_map(|&op| tensors_defined_by(op)).for_each(|value| _ = facts.is_read(value));
    ops.iter().flat_map(|&op| tensors_defined_by(op)).for_each(|value| analysis.add_buffer(value));
    for (op, _) in modelled().filter(|(_, model)| model.stays_in_place) {
        tensor_operands(op).for_each(|used| analysis.force(used));
    }
    modelled().try_for_each(|(op, _)| analysis.check_constraints(op))?;
    ops_in_order(body, &facts).into_iter().flat_map(tensor_operands).for_each(|used| analysis.decide(used));

    let Analysis { mut decisions, definitions, .. } = analysis;
    decisions.undefined = definitions.iter().filter(|(_, found)| found.is_empty()).map(|(&value, _)| value).collect();
    decisions.corrections = undecided.corrections.clone();
    for result in modelled().flat_map(|(op, _)| op.results()).filter(|result| result.ty().is_tensor()) {
        if let Some(operand) = equivalent_operand(result, &Facts { decisions: Some(&decisions), ..facts }) {
            decisions.equivalents.join(result.id(), operand);
        }
    }
    let facts = Facts { decisions: Some(&decisions), ..facts };
    modelled().try_for_each(|(op, model)| (model.check_analysis)(op, &facts))?;
    Ok(decisions)
}

pub fn check_control_flow(op: Op<'_>, options: &Options) -> Verified {
    if options.model(op).is_some_and(|model| !model.allows_branches) && op.regions().any(Region::has_several_blocks) {
        return Err(op.error(
            "op or BufferizableOpInterface implementation does not support unstructured control flow, but at least \
             one region has multiple blocks",
        ));
    }
    Ok(())
}

fn tensors_defined_by(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
    op.results().chain(arguments).filter(|value| value.ty().is_tensor())
}

/// An operand whose buffer is the result's on every run.
fn equivalent_operand(result: Value<'_>, facts: &Facts<'_>) -> Option<ValueId> {
    let sources = facts.sources(result);
    let shared = || sources.iter().filter(|source| source.is_equivalent && facts.is_in_place(source.end));
    if let Some(definite) = shared().find(|source| source.is_definite) {
        return Some(value_of(definite.end).id());
    }
    let first = value_of(sources.first()?.end);
    let agreeing = shared().filter(|source| facts.are_equivalent(value_of(source.end), first));
    (agreeing.count() == sources.len()).then(|| first.id())
}

impl<'a> Analysis<'a, '_> {
    /// The values that last gave this one its elements. None, if those are unspecified.
    fn definitions_of(&self, value: Value<'a>) -> Found<'a> {
        let facts = self.judge.facts;
        let ends_search = |value: Value<'_>| self.definitions.contains_key(&value.id()) || facts.is_definition(value);
        let ends = facts.search(value, Traversal::default(), &ends_search);
        let behind = |end: Value<'a>| self.definitions.get(&end.id()).cloned().unwrap_or(Found::from_elem(end, 1));
        let mut seen = FxHashSet::default();
        ends.into_iter().flat_map(behind).filter(|definition| seen.insert(definition.id())).collect()
    }

    fn add_buffer(&mut self, value: Value<'a>) {
        let facts = self.judge.facts;
        let definitions = self.definitions_of(value);
        let mut buffer = Buffer { read_only: (!facts.is_writable(value)).then(|| value.id()), ..Buffer::default() };
        for read in value.uses().filter(|&used| facts.needs_elements(used)) {
            buffer.is_read = true;
            if !definitions.is_empty() {
                buffer.reads.insert(self.numbering.exposure(read.op, &definitions, &facts), Operand::of(read));
            }
        }
        self.definitions.insert(value.id(), definitions);
        self.buffers.insert(value.id(), buffer);
    }

    /// The operand's own write, as a buffer that holds nothing else.
    fn write_of(&self, used: Use<'a>) -> Buffer {
        let mut buffer = Buffer::default();
        if self.judge.facts.writes(used) {
            let write = Operand::of(used);
            buffer.writes.insert(self.numbering.of(used.op), write);
            if self.judge.facts.options.check_parallel_regions {
                let shared = self.judge.shared_by_threads(used);
                buffer.shared_write = shared.map(|value| Cause::SharedByThreads { definition: value.id(), write });
            }
        }
        buffer
    }

    /// The buffers that become one if the operand is used in place.
    fn joined_by<'s>(&'s self, used: Use<'a>, own: &'s Buffer) -> SmallVec<[&'s Buffer; 3]> {
        let aliases = self.judge.facts.aliases(used);
        let values = std::iter::once(value_of(used)).chain(aliases.iter().map(|alias| alias.end));
        let mut leaders: ValueIds = values.map(|value| self.decisions.aliases.leader(value.id())).collect();
        leaders.sort_by_key(|leader| leader.index());
        leaders.dedup();
        std::iter::once(own).chain(leaders.iter().filter_map(|leader| self.buffers.get(leader))).collect()
    }

    fn write_to_read_only(&self, buffers: &[&Buffer]) -> Option<Cause> {
        let (_, write) = buffers.iter().find_map(|buffer| buffer.writes.iter().next())?;
        let value = buffers.iter().find_map(|buffer| buffer.read_only)?;
        let maker = owner_of(self.body.value(value));
        let is_callees = maker.called_symbol().is_some() && self.judge.facts.options.model(maker).is_some();
        (!is_callees || self.judge.facts.corrects(maker, &RETURNED_CONSTANT))
            .then_some(Cause::ReadOnly { value, write })
    }

    fn read_after_write(&self, buffers: &[&Buffer]) -> Option<Cause> {
        let shared_write = buffers.iter().find_map(|buffer| buffer.shared_write);
        let known = buffers.iter().find_map(|buffer| buffer.conflict);
        known.or(shared_write.filter(|_| buffers.iter().any(|buffer| buffer.is_read))).or_else(|| {
            let writers = buffers.iter().enumerate().filter(|(_, buffer)| !buffer.writes.is_empty());
            let mut pairs = writers.flat_map(|(at, writer)| {
                buffers
                    .iter()
                    .enumerate()
                    .filter(move |&(other, _)| other != at)
                    .map(move |(_, reader)| (reader, writer))
            });
            pairs.find_map(|(reader, writer)| self.conflict_between(&reader.reads, &writer.writes))
        })
    }

    fn conflict_between(&self, reads: &Accesses, writes: &Accesses) -> Option<Cause> {
        let judge = |read: Operand, write: Operand| {
            let definitions = self.definitions.get(&value_of(read.view(self.body)).id())?;
            let definition = self.judge.spoiled(read.view(self.body), write.view(self.body), definitions)?.id();
            Some(Cause::ReadAfterWrite { definition, write, read })
        };
        if reads.len() < writes.len() {
            reads.iter().find_map(|(span, read)| writes.overlapping(span).find_map(|write| judge(read, write)))
        } else {
            writes.iter().find_map(|(span, write)| reads.overlapping(span).find_map(|read| judge(read, write)))
        }
    }

    fn use_in_place(&mut self, used: Use<'a>, own: Buffer) {
        let value = value_of(used).id();
        self.decisions.in_place.insert(Operand::of(used));
        self.buffers.entry(self.decisions.aliases.leader(value)).or_default().absorb(own);
        for alias in self.judge.facts.aliases(used) {
            if let Some((kept, lost)) = self.decisions.aliases.join(alias.end.id(), value) {
                let lost = self.buffers.remove(&lost).unwrap_or_default();
                self.buffers.entry(kept).or_default().absorb(lost);
            }
        }
    }

    fn force(&mut self, used: Use<'a>) {
        let own = self.write_of(used);
        let conflict = self.read_after_write(&self.joined_by(used, &own));
        self.use_in_place(used, Buffer { conflict, ..own });
    }

    fn decide(&mut self, used: Use<'a>) {
        if self.decisions.is_in_place(Operand::of(used)) {
            return;
        }
        let own = self.write_of(used);
        let buffers = self.joined_by(used, &own);
        let obstacle = self.write_to_read_only(&buffers).or_else(|| self.read_after_write(&buffers));
        drop(buffers);
        match obstacle {
            Some(cause) => self.decisions.refusals.push((Operand::of(used), cause)),
            None => self.use_in_place(used, own),
        }
    }

    /// Refuses IR in which the operands that must be in place already conflict.
    fn check_constraints(&self, op: Op<'a>) -> Verified {
        if op.cast::<ToTensor>().is_some_and(|op| op.restrict().is_none()) && !op.is_unused() {
            return Err(op.error("to_tensor ops without `restrict` are not supported by One-Shot Analysis"));
        }
        let nothing = Buffer::default();
        for used in tensor_operands(op) {
            let buffers = self.joined_by(used, &nothing);
            if self.read_after_write(&buffers).is_some() {
                return Err(op.error("not bufferizable under the given constraints: cannot avoid RaW conflict"));
            }
            if self.decisions.is_in_place(Operand::of(used)) && self.write_to_read_only(&buffers).is_some() {
                return Err(op.error("not bufferizable under the given constraints: would write to read-only buffer"));
            }
        }
        Ok(())
    }
}
