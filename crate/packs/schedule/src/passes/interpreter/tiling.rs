//! Applying the ops that tile, fuse and split.

use passlab_core::indexing::known;
use passlab_ir::{Attr, DYNAMIC, FoldResult, Op, OpDef, OpId, Rewriter, Severity, Type, ValueId};
use passlab_rewrite::Patterns;
use passlab_structured::linalg::{CopyOp, IteratorType, Structured};
use passlab_structured::tensor::{ExtractSlice, Pad};

use super::structured::{WRONG_KIND, integers, one_each, position, share_a_body};
use super::{Applied, Chosen, Failure, Interpreter, Payload, Rule, definite, refusal, silenceable};
use crate::patterns::bubble::BUBBLE_UP_SLICE;
use crate::patterns::slices::MERGE_SLICES;
use crate::structured::loops::{Loops, Nest, Plan, normalize, tile};
use crate::structured::split_reduction::Split;
use crate::structured::threads::{MAX_THREADS, threads_for_copy};
use crate::structured::tile::tileable;
use crate::structured::tileable::nest::loop_sizes;
use crate::structured::{Done, fusion, number, rearrange, reduction, sizes};
use crate::transform::structured as ops;
use crate::transform::{Kind, kind_of};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::TileUsingFor, tile_using_for),
    (&ops::TileUsingForall, tile_using_forall),
    (&ops::TileReduction, tile_reduction_using_for),
    (&ops::TileReductionForall, tile_reduction_using_forall),
    (&ops::Scalarize, scalarize),
    (&ops::CopyToThreads, copy_to_threads),
    (&ops::Fuse, fuse),
    (&ops::FuseInto, fuse_into),
    (&ops::Split, split),
    (&ops::SplitReduction, split_reduction),
    (&ops::MultitileSizes, multitile_sizes),
    (&ops::ContinuousSizes, continuous_sizes),
];

fn positions(list: &[i64]) -> Vec<usize> {
    list.iter().copied().map(position).collect()
}

/// A plan for each target, from its sizes. Warns of each loop that is not cut as asked, or not safely.
fn plans(interpreter: &Interpreter, op: Op<'_>, sizes: Vec<Vec<FoldResult>>, like: &Plan) -> Vec<Plan> {
    let plans: Vec<_> = sizes.into_iter().map(|sizes| Plan { sizes, ..like.clone() }).collect();
    for (target, plan) in interpreter.targets(op.operand(0)).iter().zip(&plans) {
        let Some(target) = target.resolve(interpreter.cx.op()) else { continue };
        let warn = |message: String| interpreter.cx.emit(target.diagnostic(Severity::Warning, message));
        let obstacles = plan.obstacles(target);
        for (at, obstacle) in &obstacles {
            warn(format!("gets one tile along loop #{at}, since {}", obstacle.reason));
        }
        let least = match plan.kind {
            Loops::For => continue,
            Loops::Forall { .. } => 0,
            Loops::Threads { .. } => 1,
        };
        let iterators = tileable(target).map(|model| (model.iterators)(target)).unwrap_or_default();
        for (at, (kind, &size)) in iterators.into_iter().zip(&plan.sizes).enumerate() {
            let is_cut = known(target.body(), size).is_some_and(|size| size > least);
            if kind == IteratorType::Reduction && is_cut && obstacles.iter().all(|&(other, _)| other != at) {
                warn(format!("tiling is not thread safe at axis #{at}, which gets one tile"));
            }
        }
    }
    plans.into_iter().map(|plan| Plan { shares_results: true, ..plan }).collect()
}

fn tile_and_replace(op: Op<'_>, rewriter: &mut Rewriter<'_>, target: OpId, plan: &Plan) -> Done<Nest> {
    let loops = (tileable(rewriter.op(target))?.iterators)(rewriter.op(target)).len();
    let is_zero = |&size: &FoldResult| known(rewriter, size) == Some(0);
    if plan.sizes.len() > loops && (op.is(&ops::TileUsingFor) || !plan.sizes[loops..].iter().all(is_zero)) {
        return Err(format!("too many tiles provided, expected at most {loops} found {}", plan.sizes.len()));
    }
    let nest = tile(rewriter, target, plan)?;
    rewriter.replace_op(target, &nest.results);
    Ok(nest)
}

/// The tile's op, and then each loop by itself.
fn handles(nest: Nest) -> Vec<Vec<OpId>> {
    one_each([nest.tiled.op].into_iter().chain(nest.loops))
}

fn tile_using_for(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileUsingFor { op };
    let sizes = interpreter.sizes(op, tiling.static_sizes(), tiling.sizes())?;
    let scalable =
        tiling.scalable_sizes().iter().zip(tiling.static_sizes()).map(|(&flag, &size)| flag != 0 && size != 0);
    let like = Plan { order: positions(tiling.interchange()), scalable: scalable.collect(), ..Plan::default() };
    let plans = plans(interpreter, op, sizes, &like);
    interpreter
        .transform_each(op, &|rewriter, target, at| tile_and_replace(op, rewriter, target, &plans[at]).map(handles))
}

fn tile_using_forall(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileUsingForall { op };
    let mapping = op.attr(&ops::TileUsingForall::key().mapping());
    let counts_threads = !tiling.static_num_threads().is_empty() || tiling.packed_threads().is_some();
    let sizes = match tiling.packed_threads().or(tiling.packed_sizes()) {
        Some(handle) => interpreter.packed_sizes(op, handle)?,
        None if counts_threads => interpreter.sizes(op, tiling.static_num_threads(), tiling.threads())?,
        None => interpreter.sizes(op, tiling.static_tile_sizes(), tiling.sizes())?,
    };
    let kind = if counts_threads { Loops::Threads { mapping } } else { Loops::Forall { mapping } };
    let plans = plans(interpreter, op, sizes, &Plan { kind, ..Plan::default() });
    interpreter.transform_each(op, &|rewriter, target, at| {
        let mut nest = tile_and_replace(op, rewriter, target, &plans[at])?;
        nest.loops.iter_mut().for_each(|each| *each = normalize(rewriter, *each));
        Ok(handles(nest))
    })
}

fn scalarize(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_structured(op, &|rewriter, target, _| {
        let ranges = rewriter.view::<Structured>(target).static_ranges();
        let plan = Plan {
            sizes: ranges.into_iter().map(|size| number((size == DYNAMIC).into())).collect(),
            ..Plan::default()
        };
        let nest = tile(rewriter, target, &plan)?;
        // mlir-opt measures the operands once more.
        loop_sizes(rewriter, target);
        rewriter.replace_op(target, &nest.results);
        Ok(one_each([nest.tiled.op]))
    })
}

fn copy_to_threads(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::CopyToThreads { op };
    let context = interpreter.cx.context();
    let [threads, alignment] =
        [options.total_num_threads(), options.desired_bit_alignment()].map(|it| it.max(0) as u64);
    interpreter.transform_each(op, &|rewriter, target, _| {
        let copy = Some(rewriter.op(target)).filter(|copy| copy.is(&CopyOp) || copy.is(&Pad));
        let copy = copy.ok_or("only linalg.copy and tensor.pad target ops are supported")?;
        let ty = if copy.is(&Pad) { copy.result(0) } else { copy.operand(1) }.ty();
        let shape = ty.shape().filter(|shape| (1..=3).contains(&shape.len()) && shape.iter().all(|&size| size > 0));
        let shape: Vec<_> = shape
            .ok_or("only statically sized ops of rank <= 3 are supported")?
            .iter()
            .map(|&size| size as u64)
            .collect();
        let bits =
            ty.element_or_self().constant_width().filter(|&bits| bits > 0).ok_or("the elements have no width")?;
        let counts = threads_for_copy(&shape, bits.into(), alignment, threads.min(MAX_THREADS)).ok_or(
            "too few threads to map copy op to threads on the most minor dimension, given alignment and vector size \
             constraints, try smaller tile size of mapping to more threads",
        )?;
        let units: Vec<_> = (0..counts.len()).rev().map(|at| format!("#gpu.thread<linear_dim_{at}>")).collect();
        let mapping = passlab_syntax::parse_attr(context, &format!("[{}]", units.join(", ")));
        let kind = Loops::Threads { mapping: Some(mapping.map_err(|error| error.message.to_string())?) };
        let plan =
            Plan { sizes: counts.into_iter().map(|count| number(count as i64)).collect(), kind, ..Plan::default() };
        let nest = tile_and_replace(op, rewriter, target, &plan)?;
        Ok(vec![nest.loops, vec![nest.tiled.op]])
    })
}

fn tile_reduction(interpreter: &mut Interpreter, op: Op<'_>, sizes: &[i64], kind: Loops, wanted: &[Attr]) -> Applied {
    let plan = Plan { sizes: sizes.iter().copied().map(number).collect(), kind, ..Plan::default() };
    interpreter.transform_each(op, &|rewriter, target, _| {
        let [fills, rest @ ..] = reduction::tile_reduction(rewriter, target, &plan, &positions(&integers(wanted)))?;
        // Each fill has a result of its own, unless the script names only one.
        let fills = if op.results().len() == fills.len() + 3 { one_each(fills) } else { vec![fills] };
        Ok(fills.into_iter().chain(rest).collect())
    })
}

fn tile_reduction_using_for(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileReduction { op };
    tile_reduction(interpreter, op, &integers(tiling.tile_sizes()), Loops::For, tiling.reduction_dims())
}

fn tile_reduction_using_forall(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileReductionForall { op };
    let mapping = op.attr(&ops::TileReductionForall::key().mapping());
    let (sizes, kind) = match tiling.num_threads() {
        [] => (tiling.tile_sizes(), Loops::Forall { mapping }),
        threads => (threads, Loops::Threads { mapping }),
    };
    tile_reduction(interpreter, op, sizes, kind, tiling.reduction_dims())
}

fn fuse(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let fuse = ops::Fuse { op };
    let sizes = interpreter.sizes(op, fuse.static_tile_sizes(), fuse.tile_sizes())?;
    let orders = interpreter.sizes(op, fuse.static_tile_interchange(), fuse.tile_interchange())?;
    let kind = if fuse.use_forall().is_some() { Loops::Forall { mapping: None } } else { Loops::For };
    let plans = plans(interpreter, op, sizes, &Plan { kind, ..Plan::default() });
    let mut cleanup = Chosen::new(interpreter.cx.context());
    cleanup.canonicalize(|def| def == &ExtractSlice);
    cleanup.add(MERGE_SLICES);
    cleanup.add(BUBBLE_UP_SLICE);
    interpreter.transform_each(op, &|rewriter, target, at| {
        let order: Option<_> = orders[at].iter().map(|&entry| known(rewriter, entry).map(position)).collect();
        let plan = Plan { order: order.ok_or("expected a constant interchange")?, ..plans[at].clone() };
        fusion::tile_and_fuse(rewriter, target, &plan, fuse.apply_cleanup().map(|_| &cleanup as &dyn Patterns))
            .map(handles)
    })
}

fn fuse_into(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let producers = interpreter.targets(op.operand(0));
    let containers = interpreter.targets(op.operand(1));
    let [container] = &containers[..] else {
        return Err(definite(op, format_args!("requires exactly one containing_op handle (got {})", containers.len())));
    };
    if producers.iter().any(|producer| !share_a_body(interpreter, producer, container)) {
        return Err(refusal(op, "could not find next producer to fuse into container", container));
    }
    let mut ids: Vec<_> = producers.iter().filter_map(|producer| producer.path.last().copied()).collect();
    super::navigation::without_repeats(&mut ids);
    interpreter.transform(op, containers.clone(), &|rewriter, container, _| {
        fusion::fuse_into(rewriter, ids.clone(), container).map(|(fused, container)| vec![fused, vec![container]])
    })
}

fn split(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let split = ops::Split { op };
    let count = interpreter.targets(split.target()).len();
    let is_multiway = split.multiway().is_some();
    if is_multiway && count != 1 {
        let message = format_args!("requires exactly one target when multiway split is enabled (got {count})");
        return Err(silenceable(op, message));
    }
    let points = match split.dynamic_chunk_sizes() {
        Some(handle) if is_multiway => interpreter.packed_sizes(op, handle)?,
        _ => interpreter.sizes(op, &[split.static_chunk_sizes()], op.operands().slice(1..))?,
    };
    let parts = interpreter.transform_each(op, &|rewriter, target, at| {
        let mut heads = Vec::new();
        let mut rest = Some(target);
        for &point in &points[at] {
            let Some(whole) = rest else { break };
            let (head, tail) = rearrange::split(rewriter, whole, position(split.dimension()), point)?;
            heads.push(head);
            rest = tail;
        }
        Ok(vec![heads, rest.into_iter().collect()])
    })?;
    if !is_multiway && parts.get(1).is_some_and(|tails| ![0, count].contains(&tails.len())) {
        return Err(silenceable(op, "splitting does not produce the second part for a subset of targets"));
    }
    Ok(vec![parts.concat()])
}

fn split_reduction(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::SplitReduction { op };
    let split = Split {
        factor: options.split_factor(),
        dimension: position(options.insert_split_dimension()),
        is_inner_parallel: options.inner_parallel().is_some(),
        scales_subscripts: options.use_scaling_algorithm().is_some(),
        allocates: options.use_alloc().is_some(),
    };
    interpreter.transform_structured(op, &|rewriter, target, _| split.apply(rewriter, target).map(Into::into))
}

/// If the op's results are parameters, the static size of one loop of each target.
fn static_lengths(interpreter: &Interpreter, op: Op<'_>, dimension: i64) -> Result<Option<Vec<i64>>, Failure> {
    let length = |target: &super::Place| {
        let view = target.resolve(interpreter.cx.op()).and_then(Op::cast::<Structured>);
        let ranges = view.ok_or_else(|| refusal(op, WRONG_KIND, target))?.static_ranges();
        let length =
            ranges.get(position(dimension)).ok_or_else(|| refusal(op, "the target has no such loop", target))?;
        let message = "cannot compute parametric tile sizes for dynamically shaped payload op";
        Some(*length).filter(|&length| length != DYNAMIC).ok_or_else(|| refusal(op, message, target))
    };
    let gives_params = matches!(kind_of(op.result(0).ty()), Some(Kind::Params));
    gives_params.then(|| interpreter.targets(op.operand(0)).iter().map(length).collect()).transpose()
}

/// Each row has one number for each result.
fn as_params<const N: usize>(rows: &[[i64; N]]) -> Vec<Vec<Payload>> {
    (0..N).map(|at| rows.iter().map(|row| Payload::Param(Attr::integer(Type::I64, row[at]))).collect()).collect()
}

/// Each row has one value for each result.
fn makers<const N: usize>(rewriter: &Rewriter<'_>, rows: &[[ValueId; N]]) -> Vec<Vec<OpId>> {
    (0..N).map(|at| rows.iter().filter_map(|row| rewriter.value(row[at]).defining_op()).map(Op::id).collect()).collect()
}

fn multitile_sizes(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::MultitileSizes { op };
    let wanted @ [target_size, divisor] = [options.target_size(), options.divisor()];
    let failure = || silenceable(op, "failed to compute multi-size tiling sizes");
    if target_size <= 0 || divisor <= 0 {
        return Err(failure());
    }
    if let Some(lengths) = static_lengths(interpreter, op, options.dimension())? {
        let rows: Option<Vec<_>> = lengths.into_iter().map(|it| sizes::two_sizes(it, target_size, divisor)).collect();
        return Ok(as_params(&rows.ok_or_else(failure)?));
    }
    interpreter.transform_structured(op, &|rewriter, target, _| {
        let row = sizes::compute_two_sizes(rewriter, target, position(options.dimension()), wanted)?;
        Ok(makers(rewriter, &[row]))
    })
}

fn continuous_sizes(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::ContinuousSizes { op };
    let count = interpreter.targets(options.target()).len();
    if count != 1 {
        return Err(silenceable(op, format_args!("requires exactly one target (got {count})")));
    }
    if options.target_size() <= 0 {
        return Err(silenceable(op, "failed to compute multi-size tiling sizes"));
    }
    if let Some(lengths) = static_lengths(interpreter, op, options.dimension())? {
        return Ok(as_params(&sizes::falling_sizes(lengths[0], options.target_size())));
    }
    interpreter.transform_each(op, &|rewriter, target, _| {
        let rows =
            sizes::compute_falling_sizes(rewriter, target, position(options.dimension()), options.target_size())?;
        Ok(makers(rewriter, &rows))
    })
}
