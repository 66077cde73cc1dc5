//! Computing a reduction as partial ones and one that combines them, without loops.
//!
//! The loop that reduces becomes two, of which one is parallel. Either the inputs are reshaped to match, or their
//! subscripts join the two counters again and an unused input tells the sizes of both.

use passlab_core::indexing::{Reassociation, statics_of, values_of};
use passlab_ir::{AffineExpr, AffineMap, DYNAMIC, Departure, Mapping, OpId, Rewriter, Type};
use passlab_structured::bufferization::AllocTensor;
use passlab_structured::linalg::{
    Index, Indexed, IteratorType, Nest, Structured, is_projected_permutation, replace_counters,
};
use passlab_structured::tensor;

use super::reduction::{combine_by, combiners, fill_with};
use super::{Done, evaluate, maker_of, number, result_of, value_of};

static MOVED_COUNTER: Departure = Departure {
    name: "split-reduction-index",
    reference: "mlir-opt leaves each linalg.index as it is when it splits a reduction, though the loops have changed",
};

const FAILED: &str = "failed to apply";

pub struct Split {
    pub factor: i64,
    /// The dimension of the partial results that tells them apart.
    pub dimension: usize,
    /// Whether neighbouring iterations go to different partial results.
    pub is_inner_parallel: bool,
    pub scales_subscripts: bool,
    pub allocates: bool,
}

/// The two loops that take the place of the one that reduces.
struct Halves {
    old: usize,
    /// The outer and the inner one, each as its position and its size.
    parts: [(usize, i64); 2],
    /// Which of the two is parallel.
    parallel: usize,
}

impl Halves {
    /// What an old loop's counter is, by the new ones.
    fn counter(&self, old: usize) -> AffineExpr {
        let [(outer, _), (inner, size)] = self.parts;
        let dim = |at: usize| AffineExpr::dim(at as u32);
        match old == self.old {
            true => dim(outer) * size + dim(inner),
            false => dim(old + usize::from(old >= self.parts[self.parallel].0)),
        }
    }

    /// Splits each dimension of an operand that the old loop indexes.
    fn expand(&self, rewriter: &mut Rewriter<'_>, operand: &mut Indexed) {
        let mut shape = Vec::new();
        let mut subscripts = Vec::new();
        let mut lengths = Vec::new();
        let own = rewriter.value(operand.value).ty().shape().unwrap_or_default();
        for (position, &size) in operand.map.results.iter().filter_map(AffineExpr::as_dim).zip(own) {
            let is_split = position as usize == self.old;
            if is_split {
                shape.extend(self.parts.map(|(_, size)| size));
                subscripts.extend(self.parts.map(|(at, _)| AffineExpr::dim(at as u32)));
            } else {
                shape.push(size);
                subscripts.push(self.counter(position as usize));
            }
            lengths.push(1 + usize::from(is_split));
        }
        if lengths.contains(&2) {
            let groups = Reassociation::from_lengths(lengths);
            let ty = rewriter.value(operand.value).ty().with_shape(&groups.collapse(&shape));
            let source = tensor::cast_unless_same(rewriter, operand.value, ty);
            operand.value = tensor::expand_to(rewriter, source, &groups, &shape);
        }
        operand.map = AffineMap::new(operand.map.dims + 1, 0, subscripts);
    }
}

impl Split {
    fn halves(&self, op: Structured<'_>, nest: &Nest) -> Option<Halves> {
        let mut reductions = (0..nest.iterators.len()).filter(|&at| nest.iterators[at] == IteratorType::Reduction);
        let old = reductions.next().filter(|_| self.scales_subscripts || reductions.next().is_none())?;
        let size = Some(op.static_ranges()[old])
            .filter(|&size| size != DYNAMIC && self.factor > 1 && size % self.factor == 0)?;
        let is_plain =
            |input: &Indexed| self.scales_subscripts || input.map.results.iter().all(|it| it.as_dim().is_some());
        let fits = |init: &Indexed| is_projected_permutation(&init.map) && self.dimension <= init.map.results.len();
        let rest = size / self.factor;
        let (parts, parallel) = match () {
            _ if self.scales_subscripts => ([(old, rest), (old + 1, self.factor)], 0),
            _ if self.is_inner_parallel => ([(old, rest), (old + 1, self.factor)], 1),
            _ => ([(self.dimension, self.factor), (old + usize::from(old >= self.dimension), rest)], 0),
        };
        (op.is_on_tensors() && nest.inputs.iter().all(is_plain) && nest.inits.iter().all(fits)).then_some(Halves {
            old,
            parts,
            parallel,
        })
    }

    /// Gives the empty tensors, the fills, the op that computes partial results, and those that combine.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Done<[Vec<OpId>; 4]> {
        let view = rewriter.view::<Structured>(op);
        let mut nest = Nest::of(view);
        let (halves, combiners) = self.halves(view, &nest).zip(combiners(view)).ok_or(FAILED)?;
        let (added, count) = halves.parts[halves.parallel];
        if view.counters().iter().any(|&(_, at)| halves.counter(at).as_dim() != Some(at as u32)) {
            view.depart(&MOVED_COUNTER);
        }
        let counters: Vec<_> = (0..nest.iterators.len()).map(|at| halves.counter(at)).collect();
        let loops = counters.len() as u32 + 1;
        nest.iterators.insert(added, IteratorType::Parallel);
        for input in &mut nest.inputs {
            if self.scales_subscripts {
                input.map = input.map.replace_dims_and_symbols(&counters, &[], loops, 0);
            } else {
                halves.expand(rewriter, input);
            }
        }
        let originals = nest.inits.clone();
        let [mut empties, mut fills, mut merges] = [(); 3].map(|()| Vec::new());
        for (init, &(_, neutral)) in nest.inits.iter_mut().zip(&combiners) {
            let mut sizes = tensor::sizes_of(rewriter, init.value);
            sizes.insert(self.dimension, number(count));
            init.map = init.map.replace_dims_and_symbols(&counters, &[], loops, 0);
            init.map.results.insert(self.dimension, AffineExpr::dim(added as u32));
            let ty = rewriter.value(init.value).ty().with_shape(&statics_of(&sizes));
            let empty = match self.allocates {
                true => AllocTensor::builder(rewriter).dynamic_sizes(&values_of(&sizes)).result(ty).create_value(),
                false => tensor::empty_as(rewriter, &sizes, ty),
            };
            let fill = fill_with(rewriter, empty, neutral)?;
            init.value = result_of(rewriter, fill);
            empties.push(maker_of(rewriter, empty));
            fills.push(fill);
        }
        if self.scales_subscripts {
            let value = tensor::empty(rewriter, &halves.parts.map(|(_, size)| number(size)), Type::I1);
            let subscripts = halves.parts.map(|(at, _)| AffineExpr::dim(at as u32));
            nest.inputs.push(Indexed { value, map: AffineMap::new(loops, 0, subscripts.into()) });
        }
        let partial = nest.create_with_body_of(rewriter, op, &mut Mapping::default());
        if self.scales_subscripts {
            let (body, location) = (rewriter.view::<Structured>(partial).payload().id(), rewriter.location());
            rewriter.silently().insert_argument(body, nest.inputs.len() - 1, Type::I1, location);
        }
        replace_counters(rewriter, partial, &mut |rewriter, position| {
            let counter = Some(&counters[position]).filter(|counter| counter.as_dim() != Some(position as u32))?;
            let all: Vec<_> =
                (0..loops).map(|at| Index::builder(rewriter).dim(at.into()).create_value().into()).collect();
            let counter = evaluate(rewriter, counter.clone(), all.len(), &all);
            Some(value_of(rewriter, counter))
        });
        for ((init, value), &(combiner, _)) in
            originals.iter().zip(rewriter.op(partial).results().ids()).zip(&combiners)
        {
            let map = AffineMap::identity(init.map.results.len() as u32 + 1);
            let mut iterators = vec![IteratorType::Parallel; map.results.len()];
            iterators[self.dimension] = IteratorType::Reduction;
            let mut init = Indexed { value: init.value, map: map.clone() };
            init.map.results.remove(self.dimension);
            let merge =
                Nest { inputs: vec![Indexed { value, map }], inits: vec![init], iterators }.create(rewriter, &[]);
            combine_by(rewriter, merge, combiner);
            merges.push(merge);
        }
        let results: Vec<_> = merges.iter().map(|&merge| result_of(rewriter, merge)).collect();
        rewriter.replace_op(op, &results);
        Ok([empties, fills, vec![partial], merges])
    }
}
