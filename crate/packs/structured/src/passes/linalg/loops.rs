//! The passes that turn structured ops on buffers into loop nests.

use crate::linalg::{Index, IteratorType, Structured};
use crate::tensor;
use passlab_core::arith;
use passlab_core::memref;
use passlab_core::scf;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, BlockId, DYNAMIC, FoldResult, Mapping, OpId, Pattern, Position, Rewriter, Type,
    ValueId, ValueIds, require,
};
use passlab_loops::affine::{self, ValueMap};
use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Turns linalg ops on buffers into `scf.for` loops.
    pub struct ConvertLinalgToLoopsPass: "convert-linalg-to-loops" {}
    counters: super::COUNTERS,
}

pass! {
    /// Turns linalg ops on buffers into `affine.for` loops.
    pub struct ConvertLinalgToAffineLoopsPass: "convert-linalg-to-affine-loops" {}
    counters: super::COUNTERS,
}

pass! {
    /// Turns linalg ops on buffers into `scf.parallel` loops, with an `scf.for` for each reduction.
    pub struct ConvertLinalgToParallelLoopsPass: "convert-linalg-to-parallel-loops" {}
    counters: super::COUNTERS,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loops {
    Sequential,
    Affine,
    Parallel,
}

impl Pass for ConvertLinalgToLoopsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        convert(cx, |rewriter, op| lower(rewriter, op, Loops::Sequential))
    }
}

impl Pass for ConvertLinalgToAffineLoopsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        convert(cx, |rewriter, op| lower(rewriter, op, Loops::Affine))
    }
}

impl Pass for ConvertLinalgToParallelLoopsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        convert(cx, |rewriter, op| lower(rewriter, op, Loops::Parallel))
    }
}

fn convert(cx: &mut PassContext, lower: fn(&mut Rewriter<'_>, OpId) -> Option<()>) -> PassResult {
    let mut patterns = vec![Pattern::new("LinalgRewritePattern", lower)];
    for def in [&memref::Dim, &tensor::Dim, &affine::Apply] {
        patterns.extend(def.patterns.iter().map(|pattern| pattern.rooted_at(pattern.root.unwrap_or(def))));
    }
    super::rewrite(cx, patterns)
}

/// Replaces a structured op on buffers by `scf.for` loops, and gives those.
pub fn lower_to_loops(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Vec<OpId>> {
    let counters = lower_to_nest(rewriter, op, Loops::Sequential)?;
    counters.iter().map(|&counter| Some(rewriter.value(counter).argument_of()?.parent_op()?.id())).collect()
}

fn lower(rewriter: &mut Rewriter<'_>, op: OpId, loops: Loops) -> Option<()> {
    lower_to_nest(rewriter, op, loops).map(drop)
}

/// Gives the counters of the loops.
fn lower_to_nest(rewriter: &mut Rewriter<'_>, op: OpId, loops: Loops) -> Option<ValueIds> {
    let view = rewriter.op(op).cast::<Structured>().filter(|view| view.is_on_buffers())?;
    require!(
        view.operands().all(|operand| !operand.ty().is_memref() || operand.ty().is_ranked_memref()),
        "an operand is an unranked memref"
    );
    let maps = view.maps();
    let iterators = view.iterators();
    let ranges = loop_ranges(rewriter, op, &maps, iterators.len());
    let mut counters = ValueIds::new();
    while let rest @ [first, ..] = &iterators[counters.len()..] {
        let ranges = &ranges[counters.len()..];
        let body = match (loops, first) {
            (Loops::Affine, _) => affine_loop(rewriter, ranges[0]),
            (Loops::Parallel, IteratorType::Parallel) => {
                parallel_loop(rewriter, &ranges[..rest.iter().take_while(|kind| *kind == first).count()])
            }
            _ => sequential_loop(rewriter, ranges[0]),
        };
        counters.extend(rewriter.block(body).arguments().ids());
        rewriter.go_to(Position::Start(body));
    }
    Point { counters: counters.clone(), is_affine: loops == Loops::Affine }.compute(rewriter, op, &maps);
    rewriter.erase_op(op);
    Some(counters)
}

/// The start, the end and the step of each loop.
fn loop_ranges(rewriter: &mut Rewriter<'_>, op: OpId, maps: &[AffineMap], count: usize) -> Vec<[ValueId; 3]> {
    let mut sizes = vec![None; count];
    for (operand, map) in rewriter.op(op).operands().ids().into_iter().zip(maps) {
        let shape = rewriter.value(operand).ty().shape().unwrap_or_default();
        for ((subscript, &size), dim) in map.results.iter().zip(shape).zip(0..) {
            let size = match size {
                DYNAMIC => {
                    let dim = arith::index_constant(rewriter, dim);
                    memref::Dim::builder(rewriter).source(operand).index(dim).create_folded().into()
                }
                _ => FoldResult::from(Attr::index(size)),
            };
            if let Some(position) = subscript.as_dim() {
                sizes[position as usize].get_or_insert(size);
            }
        }
    }
    let range = |size| {
        [Attr::index(0).into(), size, Attr::index(1).into()].map(|it| arith::value_of(rewriter, it, Type::INDEX))
    };
    sizes.into_iter().flatten().map(range).collect()
}

fn sequential_loop(rewriter: &mut Rewriter<'_>, range: [ValueId; 3]) -> BlockId {
    let (_, body) = scf::build_for(rewriter, range, &[]);
    scf::build_yield(rewriter, body, &[]);
    body
}

fn parallel_loop(rewriter: &mut Rewriter<'_>, ranges: &[[ValueId; 3]]) -> BlockId {
    let [starts, ends, steps] = [0, 1, 2].map(|part| ranges.iter().map(|range| range[part]).collect::<ValueIds>());
    let (_, body) = scf::build_parallel(rewriter, [&starts, &ends, &steps], &[]);
    rewriter.inside(Position::End(body), |rewriter| scf::Reduce::builder(rewriter).create());
    body
}

fn affine_loop(rewriter: &mut Rewriter<'_>, [start, end, _]: [ValueId; 3]) -> BlockId {
    let [lower, upper] = match rewriter.value(end).constant_i64() {
        Some(end) => [0, end].map(ValueMap::constant),
        None => [start, end].map(|bound| ValueMap::new(AffineMap::identity(1), &[bound])),
    };
    let op = affine::for_loop(rewriter, &lower, &upper, 1);
    rewriter.view::<affine::For>(op).loop_body().id()
}

/// One iteration of the innermost loop.
struct Point {
    counters: ValueIds,
    is_affine: bool,
}

impl Point {
    /// Loads an element of each operand, runs a copy of the op's body on them, and stores what that yields.
    fn compute(&self, rewriter: &mut Rewriter<'_>, op: OpId, maps: &[AffineMap]) {
        let view = rewriter.view::<Structured>(op);
        let operands = view.operands().ids();
        let inputs = view.inputs().len();
        let arguments = view.payload().arguments().ids();
        let mut ops = view.payload().op_ids();
        let mut mapping = Mapping::default();
        for ((&operand, map), argument) in operands.iter().zip(maps).zip(arguments) {
            let is_buffer = rewriter.value(operand).ty().is_memref();
            mapping.values.insert(argument, if is_buffer { self.load(rewriter, operand, map) } else { operand });
        }
        let places: Vec<_> = maps[inputs..].iter().map(|map| self.subscripts(rewriter, map)).collect();
        let terminator = ops.pop().expect("a verified body has a terminator");
        for inner in ops {
            match rewriter.op(inner).cast::<Index>() {
                Some(index) => drop(mapping.values.insert(index.result().id(), self.counters[index.dim() as usize])),
                None => drop(rewriter.clone_op(inner, &mut mapping)),
            }
        }
        let yielded = rewriter.op(terminator).operands().ids();
        for ((value, &output), place) in yielded.into_iter().zip(&operands[inputs..]).zip(places) {
            self.store(rewriter, mapping.value(value), output, &place);
        }
    }

    /// The identity over an `affine.apply` for each result of the map.
    fn subscripts(&self, rewriter: &mut Rewriter<'_>, map: &AffineMap) -> ValueMap {
        let whole = ValueMap::new(map.clone(), &self.counters);
        let applied =
            |result: &AffineExpr| whole.with_results(vec![result.clone()]).canonical(rewriter).apply(rewriter);
        let values: ValueIds = map.results.iter().map(applied).collect();
        ValueMap::new(AffineMap::identity(values.len() as u32), &values)
    }

    fn load(&self, rewriter: &mut Rewriter<'_>, buffer: ValueId, map: &AffineMap) -> ValueId {
        let place = self.subscripts(rewriter, map);
        match self.is_affine {
            true => affine::load(rewriter, buffer, &place),
            false => memref::Load::builder(rewriter).memref(buffer).indices(&place.operands).create_value(),
        }
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, value: ValueId, buffer: ValueId, place: &ValueMap) {
        match self.is_affine {
            true => affine::store(rewriter, value, buffer, place),
            false => memref::Store::builder(rewriter).value(value).memref(buffer).indices(&place.operands).create(),
        };
    }
}
