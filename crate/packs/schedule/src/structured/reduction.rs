//! Reductions, and tiling one into partial results that are combined afterwards.

use passlab_core::arith;
use passlab_core::indexing::{known, statics_of};
use passlab_ir::{
    AffineExpr, Attr, DYNAMIC, Departure, Float, Int, Mapping, Op, OpId, Rewriter, Type, ValueId, ValueIds,
};
use passlab_structured::linalg::{
    self, Fill, Indexed, IteratorType, Nest, Reduce, Structured, is_projected_permutation, shape_of,
};
use passlab_structured::tensor;

use super::loops::{Loops, Plan};
use super::tile::{Tile, Tiled, copy_with};
use super::tileable::nest::{operands, shift_counters};
use super::{Done, evaluate, number, result_of, value_of};

pub static UNSHIFTED_COUNTER: Departure = Departure {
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
pub fn neutral(combiner: Op<'_>) -> Option<Attr> {
    let ty = combiner.result(0).ty();
    let float = |value: f64| Some(Attr::float(Float::from_f64(ty.float_kind()?, value)));
    let has_flag = |flag| {
        combiner.attr("fastmath").is_some_and(|it| [flag, "<fast>"].iter().any(|word| it.to_string().contains(word)))
    };
    let bound = |is_negative| {
        let kind = ty.float_kind()?;
        Some(Attr::float(
            if has_flag("ninf") { Float::largest(kind) } else { Float::infinity(kind) }.with_sign(is_negative),
        ))
    };
    let extreme = |make: fn(u32) -> Int| Some(Attr::int(ty, &make(ty.constant_width()?)));
    match combiner.name().strip_prefix("arith.")? {
        "addf" => float(0.0),
        "mulf" => float(1.0),
        "maximumf" => bound(true),
        "minimumf" => bound(false),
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

/// The combiner of each init, with its neutral value.
pub fn combiners(op: Structured<'_>) -> Option<Vec<(OpId, Attr)>> {
    (0..op.inits().len()).map(|init| combiner(op, init).and_then(|it| Some((it.id(), neutral(it)?)))).collect()
}

/// A `linalg.fill` of a tensor with a constant.
pub fn fill_with(rewriter: &mut Rewriter<'_>, tensor: ValueId, value: Attr) -> Done<OpId> {
    let value = arith::constant(rewriter, value);
    Ok(linalg::build_named(rewriter, &Fill, &[value], tensor).ok_or("the init cannot be filled")?.finish())
}

/// Fills the body of an op that has one input and one init with a copy of a combiner.
pub fn combine_by(rewriter: &mut Rewriter<'_>, op: OpId, combiner: OpId) {
    linalg::add_payload(rewriter, op, &|rewriter, elements| {
        let copy = rewriter.clone_op(combiner, &mut Mapping::default());
        rewriter.set_operands(copy, elements);
        vec![result_of(rewriter, copy)]
    });
}

/// Tiles some of the loops that an op reduces along, or all if none is `wanted`, so that partial results are combined
/// only afterwards.
///
/// Under `scf.for`, there is a partial result for each iteration of a tile, which all tiles add to. Under `scf.forall`,
/// there is one for each tile. Gives the fills, the op that computes a tile, the ops that combine, and the loop.
pub fn tile_reduction(rewriter: &mut Rewriter<'_>, op: OpId, plan: &Plan, wanted: &[usize]) -> Done<[Vec<OpId>; 4]> {
    let view = rewriter.op(op).cast::<Structured>().ok_or("Operation should implement PartialReductionOpInterface")?;
    let mut nest = Nest::of(view);
    let is_tiled = |&at: &usize| plan.sizes.get(at).is_some_and(|&size| known(rewriter, size) != Some(0));
    let tiled: Vec<_> = (0..nest.iterators.len()).filter(is_tiled).collect();
    let is_split =
        |at: &usize| nest.iterators[*at] == IteratorType::Reduction && (wanted.is_empty() || wanted.contains(at));
    let split: Vec<_> = tiled.iter().copied().filter(is_split).collect();
    let is_parallel = !matches!(plan.kind, Loops::For);
    if !view.is_on_tensors() || split.is_empty() || !nest.inits.iter().all(|init| is_projected_permutation(&init.map)) {
        return Err("expected a reduction on tensors, with a tile size for a loop that it reduces along".into());
    }
    if is_parallel && split != tiled {
        return Err("tiling parallel dimensions is not supported with partial reduction tiling strategies".into());
    }
    let combiners = combiners(view).ok_or("Failed to anaysis the reduction operation.")?;
    if view.counters().iter().any(|(_, at)| tiled.contains(at)) {
        view.depart(&UNSHIFTED_COUNTER);
    }
    let (plan, whole) = plan.completed(rewriter.at(op), op)?;
    let steps = plan.steps(rewriter, &whole);
    let originals = nest.inits.clone();
    let loops_of =
        |init: &Indexed| init.map.results.iter().filter_map(|it| Some(it.as_dim()? as usize)).collect::<Vec<_>>();
    let mut fills = Vec::new();
    for (init, &(_, neutral)) in originals.iter().zip(&combiners) {
        // The op that combines needs the partial result to have the static sizes of the init, and no others.
        let shape = shape_of(rewriter.value(init.value).ty());
        let size = |(at, &own): (usize, &i64)| match own {
            DYNAMIC => value_of(rewriter, whole.sizes[at]).into(),
            own => number(own),
        };
        let mut sizes: Vec<_> = loops_of(init).into_iter().zip(shape).map(size).collect();
        let count = AffineExpr::symbol(0).ceil_div(AffineExpr::symbol(1));
        sizes.extend(split.iter().map(|&at| match plan.kind {
            Loops::Forall { .. } => evaluate(rewriter, count.clone(), 0, &[whole.sizes[at], plan.sizes[at]]),
            _ => plan.sizes[at],
        }));
        let empty = tensor::empty_as(rewriter, &sizes, rewriter.value(init.value).ty());
        fills.push(fill_with(rewriter, empty, neutral)?);
    }
    for &at in &split {
        nest.iterators[at] = IteratorType::Parallel;
        nest.inits.iter_mut().for_each(|init| init.map.results.push(AffineExpr::dim(at as u32)));
    }
    let starts: ValueIds = fills.iter().map(|&fill| result_of(rewriter, fill)).collect();
    let loops = plan.build(rewriter, &whole, &steps, &starts, &mut |rewriter, tile, counters, carried| {
        // Where a tile's part of a partial result is.
        let place = |rewriter: &mut Rewriter<'_>, init: &Indexed| {
            let mut place = Tile::at_origin(Vec::new());
            loops_of(init).into_iter().for_each(|at| place.push(tile.offsets[at], tile.sizes[at]));
            for ((&at, &counter), &step) in split.iter().zip(counters).zip(&steps) {
                let quotient = AffineExpr::symbol(0).floor_div(AffineExpr::symbol(1));
                match plan.kind {
                    Loops::For => place.push(number(0), tile.sizes[at]),
                    Loops::Forall { .. } => place.push(evaluate(rewriter, quotient, 0, &[counter, step]), number(1)),
                    Loops::Threads { .. } => place.push(counter, number(1)),
                }
            }
            place.slice()
        };
        let places: Vec<_> = originals.iter().map(|init| place(rewriter, init)).collect();
        let (mut parts, slices) = operands(rewriter, op, tile, nest.inputs.len());
        for (&partial, place) in carried.iter().zip(&places) {
            let shape = statics_of(&place.sizes[..place.sizes.len() - if is_parallel { split.len() } else { 0 }]);
            parts.push(tensor::build_extract_slice(rewriter, partial, place, &shape).value());
        }
        let part = if is_parallel {
            copy_with(rewriter, op, &parts)
        } else {
            nest.operands_mut().zip(parts).for_each(|(operand, part)| operand.value = part);
            nest.create_with_body_of(rewriter, op, &mut Mapping::default())
        };
        shift_counters(rewriter, part, tile);
        (Tiled::by(rewriter, part, slices), originals.iter().map(|init| place(rewriter, init)).collect())
    });
    let mut merges = Vec::new();
    for ((init, &partial), &(combiner, _)) in originals.iter().zip(&loops.results).zip(&combiners) {
        let dimensions: Vec<_> = (init.map.results.len() as i64..).take(split.len()).collect();
        let ty = rewriter.value(init.value).ty();
        let merge = rewriter.at(op).build(&Reduce).operands(&[partial, init.value]).result(ty);
        let merge = merge.attr(&Reduce::key().dimensions(), Attr::int_array(Type::I64, &dimensions)).finish();
        combine_by(rewriter, merge, combiner);
        merges.push(merge);
    }
    let results: ValueIds = merges.iter().map(|&merge| rewriter.op(merge).result(0).id()).collect();
    rewriter.replace_op(op, &results);
    Ok([fills, vec![loops.tiled.op], merges, loops.loops[..1].into()])
}
