//! A structured op as ops on vectors that have a lane for each of its iterations.
//!
//! Each operand is read whole, each op of the body is done on all lanes at once, a reduction becomes a
//! `vector.multi_reduction`, and each result is written whole. Where the vectors may be larger than the loops, the
//! transfers and the reductions are masked.

use passlab_core::{arith, ub};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, DYNAMIC, Mapping, Op, OpId, OpState, Rewriter, Traits, Type, TypeKind, ValueId,
    ValueIds,
};
use passlab_loops::affine::{Apply, ValueMap};
use passlab_structured::linalg::{Index, IteratorType, Nest, Structured, is_projected_permutation};
use passlab_structured::passes::lower_affine::arithmetic::expand_all;
use passlab_structured::vector::{self, CombiningKind, CreateMask, MultiReduction, TransferRead, TransferWrite};
use passlab_vectors::build::VectorBuilder;
use rustc_hash::FxHashMap;

use super::Done;
use super::reduction::combiner;
use super::tile::size_of;

/// A vector of more lanes is of no use, and would only take memory where it is a constant.
const MOST_LANES: i64 = 1 << 32;

fn kind_of(combiner: Op<'_>) -> Option<CombiningKind> {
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

fn vector_of(shape: &[i64], element: Type) -> Type {
    Type::new(TypeKind::Vector { shape, scalable: &vec![false; shape.len()], element })
}

fn loops_in(map: &AffineMap) -> Vec<usize> {
    map.results.iter().filter_map(AffineExpr::as_dim).map(|at| at as usize).collect()
}

/// The shape of the vectors, if the op can be vectorized. `sizes` may be empty.
fn lanes_for(op: Structured<'_>, sizes: &[i64]) -> Result<Vec<i64>, &'static str> {
    let ranges = op.static_ranges();
    let lanes = if sizes.is_empty() { ranges.clone() } else { sizes.into() };
    let is_number = |ty: Type| ty.is_integer_or_index() || ty.is_float();
    let is_lane_wise = |inner: Op<'_>| {
        let may_trap = inner.name().contains("div") || inner.name().contains("rem");
        let is_safe = lanes == ranges || !may_trap || inner.result(0).ty().is_float();
        let is_sum = inner.is(&Apply) && ValueMap::of(inner).map.results.iter().all(AffineExpr::is_pure_affine);
        let is_known =
            is_sum || inner.is(&Index) || inner.is(&arith::Constant) || (inner.has(Traits::ELEMENTWISE) && is_safe);
        is_known && inner.results().all(|result| is_number(result.ty()))
    };
    let iterators = op.iterators();
    let maps = op.maps();
    let is_sound = |(init, map): (usize, &AffineMap)| match loops_in(map).len() == iterators.len() {
        true => true,
        false => {
            let is_reduced = |at: usize| iterators[at] == IteratorType::Reduction;
            (0..iterators.len()).all(|at| loops_in(map).contains(&at) != is_reduced(at))
                && combiner(op, init).and_then(kind_of).is_some()
        }
    };
    let lane_count = lanes.iter().try_fold(1_i64, |count, &size| count.checked_mul(size).filter(|_| size > 0));
    let checks = [
        (lanes.len() == ranges.len(), "there is not one vector size for each loop"),
        (!lanes.contains(&DYNAMIC), "a dynamic shape needs vector sizes"),
        (lane_count.is_some_and(|count| count <= MOST_LANES), "the vectors would be empty or too large"),
        (lanes.iter().zip(&ranges).all(|(lanes, range)| range <= lanes), "a vector size is less than its loop's"),
        (maps.iter().all(is_projected_permutation), "passlab vectorizes only ops whose subscripts are loops"),
        (op.payload().arguments().all(|element| is_number(element.ty())), "an element is no number"),
        (
            op.payload().ops_before_terminator().all(is_lane_wise),
            "passlab cannot do an op of the body on all lanes at once",
        ),
        (maps[op.inputs().len()..].iter().enumerate().all(is_sound), "an init is not reduced into by one known op"),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(lanes), |(_, why)| Err(why))
}

pub fn is_vectorizable(op: Op<'_>) -> Result<(), &'static str> {
    lanes_for(op.cast().ok_or("the op is not structured")?, &[]).map(drop)
}

struct Vectorizer<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    lanes: Vec<i64>,
    ranges: Vec<i64>,
    /// The size of each loop.
    sizes: ValueIds,
    masks: FxHashMap<Vec<usize>, ValueId>,
    vectors: Mapping,
}

pub fn vectorize(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[i64]) -> Done<()> {
    let name = rewriter.op(op).name();
    let view = rewriter.op(op).cast::<Structured>().ok_or_else(|| format!("passlab cannot vectorize '{name}'"))?;
    let lanes = lanes_for(view, sizes)?;
    for apply in view.payload().ops().filter(|inner| inner.is(&Apply)).map(Op::id).collect::<Vec<_>>() {
        let map = ValueMap::of(rewriter.op(apply));
        let values = expand_all(rewriter.at(apply), &map);
        rewriter.replace_op(apply, &values);
    }
    let view = rewriter.view::<Structured>(op);
    let ranges = view.static_ranges();
    let nest = Nest::of(view);
    let elements = view.payload().arguments().ids();
    let body: Vec<_> = view.payload().ops_before_terminator().map(Op::id).collect();
    let yielded = view.terminator().operands().ids();
    let reduces = |(at, init): (usize, &passlab_structured::linalg::Indexed)| {
        let combiner = combiner(view, at).filter(|_| init.map.results.len() < lanes.len())?;
        Some((combiner.id(), elements[nest.inputs.len() + at]))
    };
    let combiners: FxHashMap<_, _> = nest.inits.iter().enumerate().filter_map(reduces).collect();
    rewriter.at(op);
    let mut size_of_loop = |at: usize| {
        let place =
            nest.operands().find_map(|it| Some((it.value, loops_in(&it.map).iter().position(|&used| used == at)?)));
        let (operand, dimension) = place.expect("each loop is a subscript");
        let size = size_of(rewriter, operand, dimension);
        super::value_of(rewriter, size)
    };
    let sizes = (0..lanes.len()).map(&mut size_of_loop).collect();
    let zero = arith::index_constant(rewriter, 0);
    let mut this =
        Vectorizer { rewriter, lanes, ranges, sizes, masks: FxHashMap::default(), vectors: Mapping::default() };
    for (at, (operand, element)) in nest.operands().zip(elements).enumerate() {
        let is_shaped = this.rewriter.value(operand.value).ty().is_shaped();
        let vector = if is_shaped {
            this.read(operand.value, &operand.map, zero, at < nest.inputs.len())
        } else {
            operand.value
        };
        this.vectors.values.insert(element, vector);
    }
    for inner in body {
        let results = match combiners.get(&inner) {
            Some(&element) => this.reduce(inner, element, &nest.iterators),
            None => this.compute(inner),
        };
        this.vectors.values.extend(this.rewriter.op(inner).results().ids().into_iter().zip(results));
    }
    let results: ValueIds =
        nest.inits.iter().zip(yielded).flat_map(|(init, value)| this.write(value, init.value, &init.map)).collect();
    rewriter.replace_op(op, &results);
    Ok(())
}

impl Vectorizer<'_, '_> {
    fn shape_over(&self, loops: &[usize]) -> Vec<i64> {
        loops.iter().map(|&at| self.lanes[at]).collect()
    }

    fn needs_mask(&self, loops: &[usize]) -> bool {
        loops.iter().any(|&at| self.lanes[at] != self.ranges[at])
    }

    /// The results of an op over these loops, under a mask if it needs one.
    fn masked(&mut self, op: OpId, loops: Vec<usize>) -> ValueIds {
        if !self.needs_mask(&loops) {
            return self.rewriter.op(op).results().ids();
        }
        let ty = vector_of(&self.shape_over(&loops), Type::I1);
        let sizes: ValueIds = loops.iter().map(|&at| self.sizes[at]).collect();
        let rewriter = &mut *self.rewriter;
        let mask =
            *self.masks.entry(loops).or_insert_with(|| rewriter.build(&CreateMask).operands(&sizes).result(ty).value());
        let types = rewriter.op(op).results().types();
        let wrapper = rewriter.build(&vector::Mask).operand(mask).results(&types).finish();
        let block = rewriter.create_block(rewriter.op(wrapper).region(0).id(), None, &[]);
        let (end, results) = (passlab_ir::Position::End(block), rewriter.op(op).results().ids());
        rewriter.move_op(op, end);
        rewriter.inside(end, |rewriter| rewriter.build(&vector::Yield).operands(&results).finish());
        rewriter.op(wrapper).results().ids()
    }

    /// From the subscripts of an operand to the dimensions of a vector over `loops`, and which of those are in bounds.
    fn transfer_attributes(&self, map: &AffineMap, loops: &[usize]) -> (Attr, Attr) {
        let own = loops_in(map);
        let subscript = |at: &usize| own.iter().position(|used| used == at).map(|it| AffineExpr::dim(it as u32));
        let is_inside = Attr::bool(self.needs_mask(&own));
        let results = loops.iter().map(|at| subscript(at).unwrap_or(AffineExpr::constant(0))).collect();
        (Attr::affine_map(&AffineMap::new(own.len() as u32, 0, results)), Attr::array(&vec![is_inside; loops.len()]))
    }

    /// An input is spread over all loops, and an init over its own.
    fn read(&mut self, operand: ValueId, map: &AffineMap, zero: ValueId, is_input: bool) -> ValueId {
        let loops: Vec<_> = (0..self.lanes.len()).filter(|at| is_input || loops_in(map).contains(at)).collect();
        let element = self.rewriter.value(operand).ty().element_or_self();
        let (permutation, in_bounds) = self.transfer_attributes(map, &loops);
        let ty = vector_of(&self.shape_over(&loops), element);
        let padding = ub::Poison::builder(self.rewriter).result(element).create_value();
        let read = self
            .rewriter
            .build(&TransferRead)
            .operand(operand)
            .operands(&vec![zero; map.results.len()])
            .operand(padding);
        let read = read.operands(&[]).attr(&TransferRead::key().permutation_map(), permutation);
        let read = read.attr(&TransferRead::key().in_bounds(), in_bounds).result(ty).finish();
        let vector = self.masked(read, loops_in(map))[0];
        if loops.is_empty() { self.rewriter.extract(vector, &[]) } else { vector }
    }

    fn write(&mut self, value: ValueId, init: ValueId, map: &AffineMap) -> ValueIds {
        let mut loops = loops_in(map);
        loops.sort_unstable();
        let indices: ValueIds = if loops.is_empty() {
            ValueIds::new()
        } else {
            ValueIds::from_elem(arith::index_constant(self.rewriter, 0), loops.len())
        };
        let vector = self.spread(self.vectors.value(value), &self.shape_over(&loops));
        let (permutation, in_bounds) = self.transfer_attributes(map, &loops);
        let result = Some(self.rewriter.value(init).ty()).filter(|ty| ty.is_tensor());
        let write = self.rewriter.build(&TransferWrite).operand(vector).operand(init).operands(&indices).operands(&[]);
        let write = write
            .attr(&TransferWrite::key().permutation_map(), permutation)
            .attr(&TransferWrite::key().in_bounds(), in_bounds);
        let write = write.results(result.as_slice()).finish();
        self.masked(write, loops_in(map))
    }

    fn spread(&mut self, value: ValueId, shape: &[i64]) -> ValueId {
        let own = self.rewriter.value(value).ty();
        let ty = vector_of(shape, own.element_or_self());
        if own == ty { value } else { self.rewriter.build(&vector::Broadcast).operand(value).result(ty).folded() }
    }

    fn reduce(&mut self, combiner: OpId, element: ValueId, iterators: &[IteratorType]) -> ValueIds {
        let op = self.rewriter.op(combiner);
        let kind = kind_of(op).expect("the combiner was checked");
        let term = op
            .operands()
            .map(|operand| operand.id())
            .find(|&operand| operand != element)
            .expect("the init is used once");
        let terms = self.spread(self.vectors.value(term), &self.lanes.clone());
        let reduced: Vec<_> =
            (0..).zip(iterators).filter(|(_, kind)| **kind == IteratorType::Reduction).map(|(at, _)| at).collect();
        let start = self.vectors.value(element);
        let ty = self.rewriter.value(start).ty();
        let reduction = self
            .rewriter
            .build(&MultiReduction)
            .operands(&[terms, start])
            .attr(&MultiReduction::key().kind(), Attr::from(kind));
        let reduction = reduction
            .attr(&MultiReduction::key().reduction_dims(), Attr::int_array(Type::I64, &reduced))
            .result(ty)
            .finish();
        self.masked(reduction, (0..self.lanes.len()).collect())
    }

    fn compute(&mut self, op: OpId) -> ValueIds {
        let original = self.rewriter.op(op);
        if let Some(counter) = original.cast::<Index>() {
            return ValueIds::from_elem(self.counter(counter.dim() as usize), 1);
        }
        let mut state = OpState::like(original);
        state.operands.iter_mut().for_each(|operand| *operand = self.vectors.value(*operand));
        let shapes = state.operands.iter().filter_map(|&operand| self.rewriter.value(operand).ty().shape());
        if let Some(lanes) = shapes.max_by_key(|shape| shape.len()) {
            state.operands.iter_mut().for_each(|operand| *operand = self.spread(*operand, lanes));
            state.result_types.iter_mut().for_each(|ty| *ty = vector_of(lanes, *ty));
        }
        let new = self.rewriter.create(state);
        self.rewriter.op(new).results().ids()
    }

    /// The number of each lane along one loop.
    fn counter(&mut self, position: usize) -> ValueId {
        let ty = vector_of(&self.lanes[position..=position], Type::INDEX);
        let steps = self.rewriter.build(&vector::Step).result(ty).value();
        let last = self.lanes.len() - 1;
        if position == last {
            return steps;
        }
        let mut order: Vec<_> = (0..=last).collect();
        order.swap(position, last);
        let spread = self.spread(steps, &self.shape_over(&order));
        self.rewriter.transpose(spread, &order.into_iter().map(|at| at as i64).collect::<Vec<_>>())
    }
}
