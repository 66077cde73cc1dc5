//! Moving a reshape past a structured op, by splitting that op's loops.
//!
//! The reshape splits some dimensions of one operand, and so the loops that index those. Every other operand is
//! expanded to match, and every result collapsed back.

use passlab_core::arith;
use passlab_core::indexing::{Reassociation, output_shape, statics_of, values_of};
use passlab_ir::{
    AffineExpr, AffineMap, FoldResult, Mapping, Op, OpId, Position, Rewriter, Type, ValueId, ValueIds, require,
};
use passlab_loops::affine::composed_apply;
use rustc_hash::FxHashSet;

use super::sole_producer;
use crate::linalg::{
    CopyOp, Fill, Index, Indexed, NamedOp, Nest, Structured, Transpose, is_projected_permutation, replace_counters,
    shape_of,
};
use crate::tensor::{self, CollapseShape};

/// A reshape that splits the dimensions of one operand.
struct Split {
    operand: usize,
    groups: Reassociation,
    /// The operand before it was collapsed, for an input.
    source: Option<ValueId>,
}

/// For each loop, what it becomes: one entry for each new loop.
type Parts<T> = Vec<Vec<T>>;

fn loops_of(map: &AffineMap) -> impl Iterator<Item = usize> {
    map.results.iter().filter_map(AffineExpr::as_dim).map(|position| position as usize)
}

fn groups_of<T>(parts: &Parts<T>, map: &AffineMap) -> Reassociation {
    Reassociation::from_lengths(loops_of(map).map(|position| parts[position].len()))
}

fn along<T: Clone>(parts: &Parts<T>, map: &AffineMap) -> Vec<T> {
    loops_of(map).flat_map(|position| parts[position].clone()).collect()
}

impl Split {
    fn parts<T: Clone>(&self, map: &AffineMap, ranges: Vec<T>, sizes: &[T]) -> Parts<T> {
        let mut parts: Parts<T> = ranges.into_iter().map(|range| vec![range]).collect();
        loops_of(map)
            .zip(&self.groups.groups)
            .for_each(|(position, group)| parts[position] = sizes[group.clone()].to_vec());
        parts
    }

    /// Whether each operand's type can be expanded, if this one gets that shape.
    fn suits(&self, op: Structured<'_>, shape: &[i64]) -> bool {
        let maps = op.maps();
        if !op.is_on_tensors() || self.groups.groups.is_empty() || !maps.iter().all(is_projected_permutation) {
            return false;
        }
        let parts = self.parts(&maps[self.operand], op.static_ranges(), shape);
        let mut operands = op.operands().zip(&maps);
        operands.all(|(operand, map)| groups_of(&parts, map).collapse(&along(&parts, map)) == shape_of(operand.ty()))
    }

    /// Creates the op on expanded operands. Gives its results, and those collapsed back.
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[FoldResult]) -> Option<[ValueIds; 2]> {
        let old = Nest::of(rewriter.view(op));
        rewriter.at(op);
        let mut ranges = vec![None; old.iterators.len()];
        for operand in old.operands().filter(|operand| !operand.map.results.is_empty()) {
            for (position, size) in loops_of(&operand.map).zip(tensor::sizes_of(rewriter, operand.value)) {
                ranges[position].get_or_insert(size);
            }
        }
        let ranges = ranges.into_iter().collect::<Option<_>>()?;
        let parts = self.parts(&old.operands().nth(self.operand)?.map, ranges, sizes);
        let numbers = Reassociation::from_lengths(parts.iter().map(Vec::len)).groups;
        let dims: Parts<_> =
            numbers.iter().map(|run| run.clone().map(|at| AffineExpr::dim(at as u32)).collect()).collect();

        let mut nest = old.clone();
        nest.iterators = old.iterators.iter().zip(&parts).flat_map(|(&kind, part)| vec![kind; part.len()]).collect();
        let loops = nest.iterators.len() as u32;
        for (at, operand) in nest.operands_mut().enumerate() {
            let sizes = along(&parts, &operand.map);
            let value = match self.source.filter(|_| at == self.operand) {
                Some(source) => source,
                None if sizes.len() == operand.map.results.len() => operand.value,
                None => tensor::expand(rewriter, operand.value, &groups_of(&parts, &operand.map), &sizes),
            };
            *operand = Indexed { value, map: AffineMap::new(loops, 0, along(&dims, &operand.map)) };
        }
        let new = create_like(rewriter, op, &nest)?;
        replace_counters(rewriter, new, &mut |rewriter, position| {
            let run = numbers[position].clone();
            (run != (position..position + 1)).then(|| joined_counter(rewriter, run.start, &parts[position]))
        });
        let results = rewriter.op(new).results().ids();
        let collapsed = results.iter().zip(&old.inits).map(|(&result, init)| {
            match rewriter.value(result).ty() == rewriter.value(init.value).ty() {
                true => result,
                false => tensor::collapse(rewriter, result, &groups_of(&parts, &init.map)),
            }
        });
        let collapsed = collapsed.collect();
        Some([results, collapsed])
    }
}

/// The op for a nest. One that only moves elements keeps its name.
fn create_like(rewriter: &mut Rewriter<'_>, op: OpId, nest: &Nest) -> Option<OpId> {
    let old = rewriter.op(op);
    if old.is(&Transpose) {
        let [input, init] = [&nest.inputs[0], &nest.inits[0]];
        let source_of = |dim| input.map.results.iter().position(|other| other == dim).map(|at| at as i64);
        let permutation: Vec<_> = init.map.results.iter().map(source_of).collect::<Option<_>>()?;
        return NamedOp::transpose(input.value, init.value, &permutation).create(rewriter);
    }
    if old.is(&Fill) || old.is(&CopyOp) {
        let operands: ValueIds = nest.operands().map(|operand| operand.value).collect();
        let copy = rewriter.clone_op(op, &mut Mapping::default());
        rewriter.set_operands(copy, &operands);
        rewriter.set_result_type(copy, 0, rewriter.value(nest.inits[0].value).ty());
        return Some(copy);
    }
    Some(nest.create_with_body_of(rewriter, op, &mut Mapping::default()))
}

/// The counter of a loop that was split into those from `first` on, which have these sizes.
fn joined_counter(rewriter: &mut Rewriter<'_>, first: usize, sizes: &[FoldResult]) -> ValueId {
    let mut counter = |position: usize| FoldResult::from(Index::builder(rewriter).dim(position as i64).create_value());
    let inner: Vec<_> = (first + 1..first + sizes.len()).map(&mut counter).collect();
    let mut joined = counter(first);
    let step = AffineMap::new(2, 1, vec![AffineExpr::dim(0) + AffineExpr::dim(1) * AffineExpr::symbol(0)]);
    for (digit, &size) in inner.into_iter().zip(&sizes[1..]) {
        joined = composed_apply(rewriter, &step, &[digit, joined, size]);
    }
    arith::value_of(rewriter, joined, Type::INDEX)
}

/// An op reads the source of a collapse in its place.
pub fn expand_consumer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id).cast::<Structured>()?;
    let split = op.inputs().enumerate().find_map(|(operand, input)| {
        let collapse = sole_producer(input)?.cast::<CollapseShape>()?;
        let split = Split { operand, groups: Reassociation::of(*collapse), source: Some(collapse.src().id()) };
        split.suits(op, shape_of(collapse.src().ty())).then_some(split)
    })?;
    let sizes = tensor::sizes_of(rewriter, split.source?);
    let [_, collapsed] = split.apply(rewriter, id, &sizes)?;
    rewriter.replace_op(id, &collapsed);
    Some(())
}

/// An op gives the expansion of its result itself.
pub fn expand_producer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let expand = rewriter.op(id);
    let result = expand.operand(0);
    let producer = sole_producer(result)?.cast::<Structured>()?;
    let split =
        Split { operand: producer.inputs().len() + result.index(), groups: Reassociation::of(expand), source: None };
    let sizes = output_shape(expand);
    require!(split.suits(producer, &statics_of(&sizes)), "the producer's operands cannot be expanded to match");
    let late = definitions_after(*producer, &values_of(&sizes))?;
    let index = result.index();
    let ty = expand.result(0).ty();
    let producer = producer.id();
    late.into_iter().for_each(|op| rewriter.move_op(op, Position::Before(producer)));
    let [expanded, collapsed] = split.apply(rewriter, producer, &sizes)?;
    let value = tensor::cast_unless_same(rewriter, expanded[index], ty);
    rewriter.replace_op(id, &[value]);
    rewriter.replace_op(producer, &collapsed);
    Some(())
}

/// The ops that must move ahead of `point` for these values to be at hand there, in order. `None` if they cannot.
fn definitions_after(point: Op<'_>, values: &[ValueId]) -> Option<Vec<OpId>> {
    let mut late = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = values.iter().map(|&value| point.body().value(value)).collect();
    while let Some(value) = pending.pop() {
        let block = value.parent_block()?;
        let holder = block.ancestor_of(point);
        let is_at_hand = match (holder, value.defining_op()) {
            (Some(holder), Some(maker)) => maker.is_before(holder),
            (Some(_), None) => true,
            (None, _) => block.is_entry() && block.region()?.is_ancestor_of(point.parent_region()?),
        };
        if !is_at_hand && seen.insert(value.id()) {
            let maker = value.defining_op().filter(|maker| *maker != point && maker.block() == point.block())?;
            require!(maker.is_effect_free() && !maker.has_inline_regions(), "a size cannot be computed earlier");
            pending.extend(maker.operands());
            late.push(maker);
        }
    }
    late.sort_by(|a, b| b.is_before(*a).cmp(&a.is_before(*b)));
    late.dedup();
    Some(late.into_iter().map(Op::id).collect())
}
