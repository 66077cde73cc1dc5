//! Reductions, and tiling one into partial results that are combined afterwards.

use passlab_core::arith;
use passlab_core::indexing::Slice;
use passlab_ir::{AffineExpr, Attr, Departure, Float, Int, Mapping, Op, OpId, Rewriter, Type, ValueIds};
use passlab_structured::linalg::{self, Fill, Indexed, IteratorType, Nest, Reduce, Structured};
use passlab_structured::tensor;

use super::loops::Plan;
use super::tile::{Tiled, extract, loop_sizes, require_tileable};
use super::{Done, number};

static UNSHIFTED_COUNTER: Departure = Departure {
    name: "partial-reduction-index",
    reference: "mlir-opt lets a linalg.index count from the start of each tile of a partial reduction",
};

/// The one op that folds each new value into an init.
pub fn combiner(op: Structured<'_>, init: usize) -> Option<Op<'_>> {
    let mut users = op.element(op.inputs().len() + init).users();
    let combiner = users.next().filter(|user| users.next().is_none() && user.operands().len() == 2)?;
    let result = combiner.results().only()?;
    (op.terminator().operand(init) == result && result.users().count() == 1).then_some(combiner)
}

/// What a combiner leaves any value as it is with.
fn neutral(combiner: Op<'_>) -> Option<Attr> {
    let ty = combiner.result(0).ty();
    let float = |value: f64| Some(Attr::float(Float::from_f64(ty.float_kind()?, value)));
    let extreme = |make: fn(u32) -> Int| Some(Attr::int(ty, &make(ty.constant_width()?)));
    match combiner.name().strip_prefix("arith.")? {
        "addf" => float(0.0),
        "mulf" => float(1.0),
        "maximumf" => float(f64::NEG_INFINITY),
        "minimumf" => float(f64::INFINITY),
        "maxnumf" => float(-f64::NAN),
        "minnumf" => float(f64::NAN),
        "addi" | "ori" | "xori" | "maxui" => extreme(Int::zero),
        "andi" | "minui" => extreme(|width| Int::from_i64(width, -1)),
        "muli" => extreme(|width| Int::from_i64(width, 1)),
        "maxsi" => extreme(Int::signed_min),
        "minsi" => extreme(Int::signed_max),
        _ => None,
    }
}

/// Gives the fills, the op that computes a tile, the ops that combine, and the loops.
pub fn tile_reduction(rewriter: &mut Rewriter<'_>, op: OpId, plan: &Plan, wanted: &[usize]) -> Done<[Vec<OpId>; 4]> {
    require_tileable(rewriter, op)?;
    let plan = plan.completed(rewriter, op)?;
    let view = rewriter.view::<Structured>(op);
    let mut nest = Nest::of(view);
    let is_split =
        |at: &usize| nest.iterators[*at] == IteratorType::Reduction && (wanted.is_empty() || wanted.contains(at));
    let tiled_loops = plan.tiled_loops(rewriter);
    let split: Vec<_> = tiled_loops.iter().copied().filter(is_split).collect();
    if !view.is_on_tensors()
        || split.is_empty()
        || !nest.inits.iter().all(|init| linalg::is_projected_permutation(&init.map))
    {
        return Err("expected a reduction on tensors, with a tile size for a loop that it reduces along".into());
    }
    let combiners = (0..nest.inits.len()).map(|init| combiner(view, init).and_then(|it| Some((it.id(), neutral(it)?))));
    let combiners: Vec<_> = combiners.collect::<Option<_>>().ok_or("Failed to anaysis the reduction operation.")?;
    if view.counters().iter().any(|(_, at)| tiled_loops.contains(at)) {
        view.depart(&UNSHIFTED_COUNTER);
    }
    let originals = nest.inits.clone();
    let whole = loop_sizes(rewriter.at(op), op);
    let loops_of = |init: &Indexed| {
        init.map.results.iter().filter_map(AffineExpr::as_dim).map(|at| at as usize).collect::<Vec<_>>()
    };
    split.iter().for_each(|&at| nest.iterators[at] = IteratorType::Parallel);
    let mut fills = Vec::new();
    for (init, &(_, neutral)) in nest.inits.iter_mut().zip(&combiners) {
        init.map.results.extend(split.iter().map(|&at| AffineExpr::dim(at as u32)));
        let sizes: Vec<_> =
            loops_of(init).into_iter().map(|at| if split.contains(&at) { plan.sizes[at] } else { whole[at] }).collect();
        let empty = tensor::empty_as(rewriter, &sizes, rewriter.value(init.value).ty());
        let neutral = arith::constant(rewriter, neutral);
        fills
            .push(linalg::build_named(rewriter, &Fill, &[neutral], empty).ok_or("the init cannot be filled")?.finish());
    }
    let inputs: ValueIds = nest.inputs.iter().map(|input| input.value).collect();
    let starts: ValueIds = fills.iter().map(|&fill| rewriter.op(fill).result(0).id()).collect();
    let loops = plan.build(rewriter, &whole, &starts, &mut |rewriter, tile, carried| {
        let (parts, slices) = tile.operands(rewriter, op, &inputs);
        nest.inputs.iter_mut().zip(parts).for_each(|(input, part)| input.value = part);
        let mut places = Vec::new();
        for (init, &partial) in nest.inits.iter_mut().zip(carried) {
            let offset = |at: usize| if split.contains(&at) { number(0) } else { tile.offsets[at] };
            let (offsets, sizes): (Vec<_>, _) =
                loops_of(init).into_iter().map(|at| (offset(at), tile.sizes[at])).unzip();
            let place = Slice { strides: vec![number(1); offsets.len()], offsets, sizes };
            let slice = extract(rewriter, partial, &place);
            init.value = rewriter.op(slice).result(0).id();
            places.push(place);
        }
        let generic = nest.create_with_body_of(rewriter, op, &mut Mapping::default());
        tile.shift_counters(rewriter, generic);
        (Tiled { op: generic, slices }, places)
    });
    let mut merges = Vec::new();
    for ((init, &partial), &(combiner, _)) in originals.iter().zip(&loops.results).zip(&combiners) {
        let dimensions: Vec<_> = (init.map.results.len() as i64..).take(split.len()).collect();
        let ty = rewriter.value(init.value).ty();
        let merge = rewriter.at(op).build(&Reduce).operands(&[partial, init.value]).result(ty);
        let merge = merge.attr(&Reduce::key().dimensions(), Attr::int_array(Type::I64, &dimensions)).finish();
        linalg::add_payload(rewriter, merge, &|rewriter, elements| {
            let copy = rewriter.clone_op(combiner, &mut Mapping::default());
            rewriter.set_operands(copy, elements);
            vec![rewriter.op(copy).result(0).id()]
        });
        merges.push(merge);
    }
    let results: ValueIds = merges.iter().map(|&merge| rewriter.op(merge).result(0).id()).collect();
    rewriter.replace_op(op, &results);
    Ok([fills, vec![loops.tiled.op], merges, loops.loops[..1].into()])
}
