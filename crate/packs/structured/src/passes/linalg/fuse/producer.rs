//! Fusing a `linalg.generic` into the one that reads its result.
//!
//! The fused op has the consumer's loops. The producer writes each element of its result in one iteration, so the
//! subscripts with which the consumer reads it tell the producer's counters, and those its operands' subscripts.

use passlab_ir::{AffineMap, Departure, Mapping, OpId, Position, Rewriter, Value, ValueId, ValueIds, require};
use passlab_loops::affine::ValueMap;

use super::sole_producer;
use crate::linalg::{Generic, Index, Indexed, Nest, Structured, Yield, bound_all_loops};

static REREAD_INIT: Departure = Departure {
    name: "fuse-reread-init",
    reference: "mlir-opt fuses a producer that reads its init into loops that visit an element several times, and so \
                reads what an earlier visit wrote",
};
static EFFECTS: Departure = Departure {
    name: "fuse-side-effects",
    reference: "mlir-opt copies the producer's body into the consumer and keeps the producer, so that its side \
                effects happen twice",
};

struct Fusion {
    producer: OpId,
    /// Which result of the producer is which operand of the consumer.
    result: usize,
    operand: usize,
    /// The producer's counters in terms of the consumer's.
    counters: AffineMap,
    /// The results of the producer that the fused op has too.
    kept: Vec<usize>,
    nest: Nest,
}

pub fn fuse_producer(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let consumer = rewriter.view::<Structured>(op);
    let fusion = (0..consumer.inputs().len()).find_map(|operand| Fusion::plan(consumer, operand))?;
    fusion.apply(rewriter, op);
    Some(())
}

impl Fusion {
    fn plan(consumer: Structured<'_>, operand: usize) -> Option<Self> {
        let value = consumer.operand(operand);
        let producer = Structured { op: sole_producer(value).filter(|op| op.is(&Generic) && *op != consumer.op)? };
        let early = Nest::of(producer);
        require!(producer.is_on_tensors() && early.is_parallel(), "the producer is not elementwise on tensors");
        let late = Nest::of(consumer);
        let written = &early.inits[value.index()].map;
        require!(written.is_permutation(), "the producer does not write each element once");
        let counters = written.inverse_permutation()?.compose(&late.inputs[operand].map);
        let moved = |operand: &Indexed| Indexed { value: operand.value, map: operand.map.compose(&counters) };

        let kept = kept_results(producer, &early, &late, operand);
        let mut nest = late.clone();
        nest.inputs.splice(operand..=operand, early.inputs.iter().map(moved));
        require!(nest.is_parallel() || nest.is_bounded(), "only the fused operand tells the range of a loop");
        nest.inits.splice(..0, kept.iter().map(|&result| moved(&early.inits[result])));
        require!(nest.is_bounded(), "only the fused operand tells the range of a loop");
        // An init that is read must be read as the producer found it, once for each element.
        let reads_init = kept.iter().any(|&result| producer.reads_element(early.inputs.len() + result));
        if reads_init && !counters.is_permutation() {
            consumer.depart_by_keeping(&REREAD_INIT);
            return None;
        }
        if !producer.is_effect_free() {
            consumer.depart_by_keeping(&EFFECTS);
            return None;
        }
        Some(Self { producer: producer.id(), result: value.index(), operand, counters, kept, nest })
    }

    /// The fused op takes over the producer's block, which grows along a chain, and copies the consumer's ops.
    fn apply(&self, rewriter: &mut Rewriter<'_>, consumer: OpId) {
        let fused = self.nest.create(rewriter, &[]);
        self.translate_counters(rewriter);
        let producer = rewriter.view::<Structured>(self.producer);
        let block = producer.payload().id();
        let own_inputs = producer.inputs().len();
        let after_own = self.operand + own_inputs;
        let terminator = producer.terminator().id();
        let produced = producer.terminator().operands().ids();
        rewriter.erase_op(terminator);
        let [from, to] = [self.producer, fused].map(|owner| rewriter.op(owner).region(0).id());
        rewriter.inline_region(from, to, None);

        let is_dropped = |index: usize| index >= own_inputs && !self.kept.contains(&(index - own_inputs));
        rewriter.silently().erase_arguments(block, |argument| is_dropped(argument.index()));
        let first_init = self.nest.inputs.len();
        let added = (0..self.operand).chain(after_own..first_init);
        for at in added.chain(first_init + self.kept.len()..first_init + self.nest.inits.len()) {
            let ty = rewriter.op(fused).operand(at).ty();
            let element = if ty.is_vector() { ty } else { ty.element_or_self() };
            let location = rewriter.location();
            rewriter.silently().insert_argument(block, at, element, location);
        }
        let arguments = rewriter.block(block).arguments().ids();
        let (inputs, inits) = arguments.split_at(first_init);

        rewriter.go_to(Position::End(block));
        let late = rewriter.view::<Structured>(consumer);
        let elements =
            [&inputs[..self.operand], &[produced[self.result]], &inputs[after_own..], &inits[self.kept.len()..]];
        let mut mapping = Mapping::default();
        mapping.values.extend(late.payload().arguments().map(Value::id).zip(elements.concat()));
        let consumed = late.terminator().operands().ids();
        for op in late.payload().ops_before_terminator().map(|op| op.id()).collect::<Vec<_>>() {
            rewriter.clone_op(op, &mut mapping);
        }
        let kept = self.kept.iter().map(|&result| produced[result]);
        let yielded: ValueIds = kept.chain(consumed.iter().map(|&value| mapping.value(value))).collect();
        Yield::builder(rewriter).values(&yielded).create();
        let results = rewriter.op(fused).results().slice(self.kept.len()..).ids();
        rewriter.replace_op(consumer, &results);
        rewriter.erase_op(self.producer);
    }

    /// Computes the producer's counters from those of the fused op.
    fn translate_counters(&self, rewriter: &mut Rewriter<'_>) {
        let old = rewriter.view::<Structured>(self.producer).counters();
        let first = rewriter.view::<Structured>(self.producer).payload().first_op().filter(|_| !old.is_empty());
        let Some(first) = first.map(|first| first.id()) else { return };
        rewriter.go_to(Position::Before(first));
        let loops = 0..self.nest.iterators.len() as i64;
        let own: Vec<ValueId> = loops.map(|position| Index::builder(rewriter).dim(position).create_value()).collect();
        let mut translated = Vec::new();
        for (counter, position) in old {
            let map = self.counters.with_results(vec![self.counters.results[position].clone()]);
            translated.push((counter, ValueMap::new(map, &own).apply(rewriter)));
        }
        translated.into_iter().for_each(|(counter, value)| rewriter.replace_op(counter, &[value]));
    }
}

/// The results of a producer whose init its body reads, or without whose init a loop would have no range.
fn kept_results(producer: Structured<'_>, early: &Nest, late: &Nest, operand: usize) -> Vec<usize> {
    let loops = early.iterators.len().max(late.iterators.len());
    let mut kept = Vec::new();
    for result in 0..early.inits.len() {
        let of_consumer = late.operands().enumerate().filter(|&(at, _)| at != operand).map(|(_, other)| other);
        let inits = kept.iter().map(|&at| &early.inits[at]).chain(&early.inits[result + 1..]);
        let maps = of_consumer.chain(&early.inputs).chain(inits).map(|other| &other.map);
        if producer.reads_element(early.inputs.len() + result) || !bound_all_loops(maps, loops) {
            kept.push(result);
        }
    }
    kept
}
