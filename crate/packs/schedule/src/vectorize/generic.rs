//! A structured op as ops on vectors that have a lane for each of its iterations.
//!
//! Each operand is read whole, each op of the body is done on all lanes at once, a reduction becomes a
//! `vector.multi_reduction`, and each result is written whole. Where the vectors may be larger than the loops, the
//! transfers and the reductions are masked.

use passlab_core::arith;
use passlab_ir::{AffineExpr, AffineMap, Mapping, Op, OpId, OpState, Rewriter, Traits, Type, ValueId, ValueIds};
use passlab_loops::affine::{Apply, ValueMap};
use passlab_structured::linalg::{Index, Indexed, IteratorType, Nest, Structured, is_projected_permutation};
use passlab_structured::passes::lower_affine::arithmetic::expand_all;
use passlab_structured::tensor;
use passlab_structured::vector::shape::{Dim, dims, rank, vector_of};
use passlab_structured::vector::{self, CombiningKind, Contract, MultiReduction};
use passlab_vectors::build::VectorBuilder;
use passlab_vectors::transfer::{Access, Direction};
use rustc_hash::FxHashMap;

use super::lanes::{Lanes, are_full, loops_in, spread};
use super::transfers::{self, Guard, origin};
use super::{Options, Vectorized, ensure, extract, shape_for};
use crate::structured::reduction::combiner;

pub fn kind_of(combiner: Op<'_>) -> Option<CombiningKind> {
    Some(match combiner.name().strip_prefix("arith.")? {
        "addf" | "addi" => CombiningKind::Add,
        "mulf" | "muli" => CombiningKind::Mul,
        "andi" => CombiningKind::And,
        "ori" => CombiningKind::Or,
        "xori" => CombiningKind::Xor,
        "maxsi" => CombiningKind::MaxSI,
        "maxui" => CombiningKind::MaxUI,
        "minsi" => CombiningKind::MinSI,
        "minui" => CombiningKind::MinUI,
        "maximumf" => CombiningKind::MaximumF,
        "minimumf" => CombiningKind::MinimumF,
        "maxnumf" => CombiningKind::MaxNumF,
        "minnumf" => CombiningKind::MinNumF,
        _ => return None,
    })
}

/// The shape of the vectors, if the op can be vectorized.
fn check(op: Structured<'_>, options: &Options) -> Vectorized<Vec<Dim>> {
    let ranges = op.static_ranges();
    let shape = shape_for(&ranges, &options.sizes)?;
    let is_full = !are_full(&ranges, &shape, options.assumes_sizes).contains(&false);
    let is_number = |ty: Type| ty.is_integer_or_index() || ty.is_float();
    let is_lane_wise = |inner: Op<'_>| {
        // A lane past the end holds anything, and a division by it may trap.
        let is_elementwise = inner.has(Traits::ELEMENTWISE) && (is_full || inner.is_speculatable());
        let is_sum = inner.is(&Apply) && ValueMap::of(inner).map.results.iter().all(AffineExpr::is_pure_affine);
        let is_read = inner.is(&tensor::Extract) && (inner.operands().len() == 2 || options.gathers_from_any_rank);
        let is_known = is_elementwise || is_sum || is_read || inner.is(&Index) || inner.is(&arith::Constant);
        is_known && inner.results().all(|result| is_number(result.ty()))
    };
    let iterators = op.iterators();
    let maps = op.maps();
    let is_sound = |(init, map): (usize, &AffineMap)| {
        let is_reduced = |at: usize| iterators[at] == IteratorType::Reduction;
        let lacks_only_reduced = (0..iterators.len()).all(|at| loops_in(map).contains(&at) != is_reduced(at));
        loops_in(map).len() == iterators.len() || (lacks_only_reduced && combiner(op, init).and_then(kind_of).is_some())
    };
    let (of_inputs, of_inits) = maps.split_at(op.inputs().len());
    let without_zeros = |map: &AffineMap| {
        map.with_results(map.results.iter().filter(|subscript| subscript.as_constant() != Some(0)).cloned().collect())
    };
    let are_loops =
        of_inputs.iter().map(without_zeros).chain(of_inits.to_vec()).all(|map| is_projected_permutation(&map));
    ensure(are_loops, "a subscript is no loop")?;
    ensure(op.payload().arguments().all(|element| is_number(element.ty())), "an element is no number")?;
    ensure(
        op.payload().ops_before_terminator().all(is_lane_wise),
        "an op of the body cannot be done on all lanes at once",
    )?;
    ensure(of_inits.iter().enumerate().all(is_sound), "an init is not reduced into by one known op")?;
    Ok(shape)
}

struct Vectorizer<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    lanes: Lanes,
    vectors: Mapping,
}

pub fn vectorize(rewriter: &mut Rewriter<'_>, op: OpId, options: &Options) -> Vectorized {
    let view = rewriter.view::<Structured>(op);
    let shape = check(view, options)?;
    for apply in view.payload().ops().filter(|inner| inner.is(&Apply)).map(Op::id).collect::<Vec<_>>() {
        let map = ValueMap::of(rewriter.op(apply));
        let values = expand_all(rewriter.at(apply), &map);
        rewriter.replace_op(apply, &values);
    }
    let view = rewriter.view::<Structured>(op);
    let ranges = view.static_ranges();
    let nest = Nest::of(view);
    let readings = extract::readings(view, &shape);
    let elements = view.payload().arguments().ids();
    let body: Vec<_> = view.payload().ops_before_terminator().map(Op::id).collect();
    let yielded = view.terminator().operands().ids();
    let reduces = |(at, init): (usize, &Indexed)| {
        let combiner = combiner(view, at).filter(|_| init.map.results.len() < shape.len())?;
        Some((combiner.id(), elements[nest.inputs.len() + at]))
    };
    let combiners: FxHashMap<_, _> = nest.inits.iter().enumerate().filter_map(reduces).collect();
    let is_contraction = options.names_contractions && is_named_contraction(view);
    let lanes = Lanes::new(rewriter.at(op), op, &nest, &ranges, shape, options.assumes_sizes);
    let mut this = Vectorizer { rewriter, lanes, vectors: Mapping::default() };
    if is_contraction {
        let results = this.contract(&nest);
        rewriter.replace_op(op, &results);
        return Ok(());
    }

    let zero = arith::index_constant(this.rewriter, 0);
    for (at, (operand, element)) in nest.operands().zip(elements).enumerate() {
        let is_shaped = this.rewriter.value(operand.value).ty().is_shaped();
        let vector = if is_shaped { this.read(operand, zero, at < nest.inputs.len()) } else { operand.value };
        this.vectors.values.insert(element, vector);
    }
    for inner in body {
        let results = match (combiners.get(&inner), readings.get(&inner)) {
            (Some(&element), _) => this.reduce(inner, element, &nest.iterators),
            (_, Some(&reading)) => {
                ValueIds::from_elem(extract::read(this.rewriter, &mut this.lanes, inner, reading, &this.vectors), 1)
            }
            _ => this.compute(inner),
        };
        this.vectors.values.extend(this.rewriter.op(inner).results().ids().into_iter().zip(results));
    }
    let results: ValueIds = nest.inits.iter().zip(yielded).flat_map(|(init, value)| this.write(value, init)).collect();
    rewriter.replace_op(op, &results);
    Ok(())
}

/// Whether a named op adds up products of two factors that each loop runs along, and widens them as a
/// `vector.contract` would.
fn is_named_contraction(op: Structured<'_>) -> bool {
    let allowed = [&arith::ExtF, &arith::ExtSI, &arith::MulF, &arith::MulI, &arith::AddF, &arith::AddI];
    let maps = op.maps();
    let is_shared = |at: usize| maps.iter().filter(|map| loops_in(map).contains(&at)).count() > 1;
    let has_two_factors = op.inputs().len() == 2 && op.element(0).ty() == op.element(1).ty();
    has_two_factors
        && !op.is(&passlab_structured::linalg::Generic)
        && op.iterators().contains(&IteratorType::Reduction)
        && op.payload().ops_before_terminator().all(|inner| allowed.contains(&inner.def()))
        && (0..op.iterators().len()).all(is_shared)
}

impl Vectorizer<'_, '_> {
    /// A transfer between an operand and a vector over `loops`.
    fn transfer(&mut self, direction: Direction, operand: &Indexed, indices: ValueIds, loops: &[usize]) -> ValueIds {
        let base_type = self.rewriter.type_of(operand.value);
        let subscript = |&at: &usize| operand.map.results.iter().position(|used| used.as_dim() == Some(at as u32));
        let own = loops_in(&operand.map);
        let is_inside = |at| self.lanes.needs_mask(&own) || (self.lanes.assumes_sizes && own.contains(at));
        let access = Access {
            direction,
            vector_type: self.lanes.vector_over(loops, base_type.element_or_self()),
            base: operand.value,
            base_type,
            indices,
            mask: None,
            along: loops.iter().map(subscript).collect(),
            in_bounds: loops.iter().map(is_inside).collect(),
        };
        let transfer = access.create(self.rewriter);
        self.lanes.masked(self.rewriter, transfer, own)
    }

    /// An input is spread over all loops, and an init over its own.
    fn read(&mut self, operand: &Indexed, zero: ValueId, is_input: bool) -> ValueId {
        let mut loops = self.lanes.all_loops();
        loops.retain(|at| is_input || loops_in(&operand.map).contains(at));
        let padding = self.rewriter.poison(self.rewriter.type_of(operand.value).element_or_self());
        let indices = ValueIds::from_elem(zero, operand.map.results.len());
        let vector = self.transfer(Direction::Read { padding }, operand, indices, &loops)[0];
        if loops.is_empty() { self.rewriter.extract(vector, &[]) } else { vector }
    }

    fn write(&mut self, value: ValueId, init: &Indexed) -> ValueIds {
        let mut loops = loops_in(&init.map);
        loops.sort_unstable();
        let indices = if loops.is_empty() { ValueIds::new() } else { origin(self.rewriter, init.value) };
        let shape = dims(self.lanes.vector_over(&loops, Type::I1));
        let vector = spread(self.rewriter, self.vectors.value(value), &shape);
        self.transfer(Direction::Write { vector }, init, indices, &loops)
    }

    fn contract(&mut self, nest: &Nest) -> ValueIds {
        let mut read = |operand: &Indexed| {
            let element = self.rewriter.type_of(operand.value).element_or_self();
            let ty = self.lanes.vector_over(&loops_in(&operand.map), element);
            let zero = self.rewriter.zero(element);
            let vector = transfers::read(self.rewriter, operand.value, ty, Some(zero), Guard::Mask);
            if rank(ty) == 0 { self.rewriter.extract(vector, &[]) } else { vector }
        };
        let [lhs, rhs, sum] = [&nest.inputs[0], &nest.inputs[1], &nest.inits[0]].map(&mut read);
        let maps: Vec<_> = nest.operands().map(|operand| passlab_ir::Attr::affine_map(&operand.map)).collect();
        let kind = |&kind| match kind {
            IteratorType::Reduction => vector::IteratorType::Reduction,
            _ => vector::IteratorType::Parallel,
        };
        let ty = self.rewriter.type_of(sum);
        let contract = Contract::builder(self.rewriter).lhs(lhs).rhs(rhs).acc(sum).indexing_maps(&maps);
        let contract = contract.iterator_types(nest.iterators.iter().map(kind).collect()).result(ty).create();
        let sum = self.lanes.masked(self.rewriter, contract, self.lanes.all_loops())[0];
        let vector = spread(self.rewriter, sum, &dims(ty));
        transfers::write(self.rewriter, vector, nest.inits[0].value, Guard::Mask)
    }

    fn reduce(&mut self, combiner: OpId, element: ValueId, iterators: &[IteratorType]) -> ValueIds {
        let op = self.rewriter.op(combiner);
        let kind = kind_of(op).expect("the combiner was checked");
        let term = op.operands().find(|operand| operand.id() != element).expect("the init is used once").id();
        let terms = spread(self.rewriter, self.vectors.value(term), &self.lanes.shape);
        let reduced: Vec<_> =
            (0..).zip(iterators).filter(|(_, kind)| **kind == IteratorType::Reduction).map(|(at, _)| at).collect();
        let start = self.vectors.value(element);
        let reduction = MultiReduction::builder(self.rewriter).source(terms).acc(start).kind(kind);
        let reduction = reduction.reduction_dims(&reduced).create();
        self.lanes.masked(self.rewriter, reduction, self.lanes.all_loops())
    }

    fn compute(&mut self, op: OpId) -> ValueIds {
        let original = self.rewriter.op(op);
        if let Some(counter) = original.cast::<Index>() {
            return ValueIds::from_elem(self.counter(counter.dim() as usize), 1);
        }
        let mut state = OpState::like(original);
        state.operands.iter_mut().for_each(|operand| *operand = self.vectors.value(*operand));
        let types = state.operands.iter().map(|&operand| self.rewriter.type_of(operand)).filter(|ty| ty.is_vector());
        if let Some(shape) = types.max_by_key(|&ty| rank(ty)).map(dims) {
            state.operands.iter_mut().for_each(|operand| *operand = spread(self.rewriter, *operand, &shape));
            state.result_types.iter_mut().for_each(|ty| *ty = vector_of(&shape, *ty));
        }
        let new = self.rewriter.create(state);
        self.rewriter.op(new).results().ids()
    }

    /// The number of each lane along one loop.
    fn counter(&mut self, position: usize) -> ValueId {
        let ty = self.lanes.vector_over(&[position], Type::INDEX);
        let steps = vector::Step::builder(self.rewriter).result(ty).create_value();
        let mut order = self.lanes.all_loops();
        let last = order.len() - 1;
        if position == last {
            return steps;
        }
        order.swap(position, last);
        let turned = spread(self.rewriter, steps, &dims(self.lanes.vector_over(&order, Type::INDEX)));
        self.rewriter.transpose(turned, &order.into_iter().map(|at| at as i64).collect::<Vec<_>>())
    }
}
