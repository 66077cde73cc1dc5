//! Applying the ops that tile, fuse and vectorize.

use passlab_core::indexing::known;
use passlab_ir::{Attr, DYNAMIC, FoldResult, Op, OpDef, OpId, Rewriter, Severity, Values};
use passlab_structured::linalg::{Generic, IteratorType, Structured, generalize};
use passlab_structured::passes::linalg::{lower_to_loops, specialize::specialize};

use super::handles::Payload;
use super::{Applied, Failure, Interpreter, Rule, definite, refusal};
use crate::structured::loops::{Loops, Plan, normalize, tile};
use crate::structured::{Done, fusion, number, rearrange, reduction};
use crate::transform::structured as ops;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::TileUsingFor, tile_using_for),
    (&ops::TileUsingForall, tile_using_forall),
    (&ops::TileReduction, tile_reduction),
    (&ops::Scalarize, scalarize),
    (&ops::Fuse, fuse),
    (&ops::FuseInto, fuse_into),
    (&ops::Split, split),
    (&ops::Interchange, interchange),
    (&ops::Generalize, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            require_structured(rewriter, target)?;
            Ok(vec![vec![if rewriter.op(target).is(&Generic) { target } else { generalize(rewriter, target) }]])
        })
    }),
    (&ops::Specialize, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            require_structured(rewriter, target)?;
            let named = if rewriter.op(target).is(&Generic) { specialize(rewriter, target) } else { Some(target) };
            Ok(vec![vec![named.ok_or("failed to apply")?]])
        })
    }),
    (&ops::ToLoops, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            Ok(vec![lower_to_loops(rewriter, target).ok_or("passlab makes loops only of structured ops on buffers")?])
        })
    }),
];

fn require_structured(rewriter: &Rewriter<'_>, op: OpId) -> Done<()> {
    rewriter.op(op).cast::<Structured>().map(drop).ok_or_else(|| "transform applied to the wrong op kind".into())
}

pub(super) fn lacks_option(op: Op<'_>, option: &str) -> Failure {
    definite(op, format_args!("passlab cannot apply '{}' with {option}", op.name()))
}

fn integers(list: &[Attr]) -> Vec<i64> {
    list.iter().filter_map(|entry| entry.as_i64()).collect()
}

fn positions(list: &[i64]) -> Vec<usize> {
    list.iter().map(|&at| usize::try_from(at).unwrap_or(usize::MAX)).collect()
}

impl Interpreter<'_, '_> {
    /// For each target of the op, a list of sizes that has one of the handles' payloads wherever `statics` is dynamic.
    pub(super) fn sizes(
        &self,
        op: Op<'_>,
        statics: &[i64],
        mut handles: Values<'_>,
    ) -> Result<Vec<Vec<FoldResult>>, Failure> {
        let targets = self.targets(op.operand(0));
        let mut lists = vec![Vec::new(); targets.len()];
        for &size in statics {
            let Some(handle) = (size == DYNAMIC).then(|| handles.next()).flatten() else {
                lists.iter_mut().for_each(|list| list.push(number(size)));
                continue;
            };
            let given = self.payload(handle);
            if given.len() != targets.len() && given.len() != 1 {
                let counts = format_args!("({}) as target ops ({})", given.len(), targets.len());
                return Err(super::silenceable(op, format_args!("expected as many dynamic sizes {counts}")));
            }
            for ((list, target), payload) in lists.iter_mut().zip(&targets).zip(given.iter().cycle()) {
                let is_near = |size: &passlab_ir::Value<'_>| {
                    let user = target.resolve(self.cx.op()).filter(|user| user.body().id() == size.body().id());
                    size.ty().is_index()
                        && user.is_some_and(|user| passlab_ir::Dominance::new(user.body()).is_available_at(*size, user))
                };
                let size = match payload {
                    Payload::Param(size) => size.as_i64().map(number),
                    Payload::Op(place) => {
                        place.resolve(self.cx.op()).and_then(|op| op.results().only()).filter(is_near).map(Into::into)
                    }
                    Payload::Value(_) => self.value(payload).filter(is_near).map(Into::into),
                };
                list.push(
                    size.ok_or_else(|| refusal(op, "expected a size that is an index ahead of the target", target))?,
                );
            }
        }
        Ok(lists)
    }
}

fn require_loop_count(op: Op<'_>, rewriter: &Rewriter<'_>, target: OpId, sizes: &[FoldResult]) -> Done<()> {
    let loops = rewriter.op(target).cast::<Structured>().map_or(usize::MAX, |it| it.iterators().len());
    let is_zero = |&size: &FoldResult| known(rewriter, size) == Some(0);
    match sizes.len() > loops && (op.is(&ops::TileUsingFor) || !sizes[loops..].iter().all(is_zero)) {
        true => Err(format!("too many tiles provided, expected at most {loops} found {}", sizes.len())),
        false => Ok(()),
    }
}

/// The tile's op, and then each loop by itself.
fn one_each(tiled: OpId, loops: Vec<OpId>) -> Vec<Vec<OpId>> {
    std::iter::once(tiled).chain(loops).map(|op| vec![op]).collect()
}

fn tile_using_for(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileUsingFor { op };
    if tiling.scalable_sizes().iter().any(|&is_scalable| is_scalable != 0) {
        return Err(lacks_option(op, "scalable sizes"));
    }
    let sizes = interpreter.sizes(op, tiling.static_sizes(), tiling.sizes())?;
    interpreter.transform_each(op, &|rewriter, target, at| {
        require_loop_count(op, rewriter, target, &sizes[at])?;
        let nest = tile(
            rewriter,
            target,
            &Plan { sizes: sizes[at].clone(), order: positions(tiling.interchange()), kind: Loops::For },
        )?;
        rewriter.replace_op(target, &nest.results);
        Ok(one_each(nest.tiled.op, nest.loops))
    })
}

fn tile_using_forall(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileUsingForall { op };
    let mapping = op.attr(&ops::TileUsingForall::key().mapping());
    let counts_threads = !tiling.static_num_threads().is_empty() || tiling.packed_threads().is_some();
    let (kind, sizes) = match tiling.packed_threads().or(tiling.packed_sizes()) {
        Some(_) => return Err(lacks_option(op, "packed sizes")),
        None if counts_threads => {
            (Loops::Threads { mapping }, interpreter.sizes(op, tiling.static_num_threads(), tiling.threads())?)
        }
        None => (Loops::Forall { mapping }, interpreter.sizes(op, tiling.static_tile_sizes(), tiling.sizes())?),
    };
    for (target, sizes) in interpreter.targets(op.operand(0)).iter().zip(&sizes) {
        let Some(view) = target.resolve(interpreter.cx.op()).and_then(Op::cast::<Structured>) else { continue };
        let least = if counts_threads { 1 } else { 0 };
        let is_shared = |(at, kind): &(usize, IteratorType)| {
            *kind == IteratorType::Reduction
                && sizes.get(*at).and_then(|&size| known(view.body(), size)).is_some_and(|size| size > least)
        };
        for (at, _) in view.iterators().into_iter().enumerate().filter(is_shared) {
            interpreter
                .cx
                .emit(view.diagnostic(Severity::Warning, format_args!("tiling is not thread safe at axis #{at}")));
        }
    }
    interpreter.transform_each(op, &|rewriter, target, at| {
        require_loop_count(op, rewriter, target, &sizes[at])?;
        let nest = tile(rewriter, target, &Plan { sizes: sizes[at].clone(), order: Vec::new(), kind })?;
        rewriter.replace_op(target, &nest.results);
        Ok(one_each(nest.tiled.op, nest.loops.into_iter().map(|each| normalize(rewriter, each)).collect()))
    })
}

fn scalarize(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_each(op, &|rewriter, target, _| {
        require_structured(rewriter, target)?;
        let sizes = rewriter
            .view::<Structured>(target)
            .static_ranges()
            .into_iter()
            .map(|size| number((size == DYNAMIC).into()));
        let nest = tile(rewriter, target, &Plan { sizes: sizes.collect(), ..Plan::default() })?;
        rewriter.replace_op(target, &nest.results);
        Ok(vec![vec![nest.tiled.op]])
    })
}

fn tile_reduction(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let tiling = ops::TileReduction { op };
    let plan = Plan { sizes: integers(tiling.tile_sizes()).into_iter().map(number).collect(), ..Plan::default() };
    interpreter.transform_each(op, &|rewriter, target, _| {
        let [fills, rest @ ..] =
            reduction::tile_reduction(rewriter, target, &plan, &positions(&integers(tiling.reduction_dims())))?;
        Ok(fills.into_iter().map(|fill| vec![fill]).chain(rest).collect())
    })
}

fn fuse(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let fuse = ops::Fuse { op };
    if fuse.apply_cleanup().is_some() || !fuse.tile_interchange().is_empty() {
        return Err(lacks_option(op, "apply_cleanup, or an interchange that is no constant"));
    }
    let sizes = interpreter.sizes(op, fuse.static_tile_sizes(), fuse.tile_sizes())?;
    let kind = if fuse.use_forall().is_some() { Loops::Forall { mapping: None } } else { Loops::For };
    interpreter.transform_each(op, &|rewriter, target, at| {
        let plan = Plan { sizes: sizes[at].clone(), order: positions(fuse.static_tile_interchange()), kind };
        fusion::tile_and_fuse(rewriter, target, &plan).map(|nest| one_each(nest.tiled.op, nest.loops))
    })
}

fn fuse_into(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let producers = interpreter.targets(op.operand(0));
    let containers = interpreter.targets(op.operand(1));
    let [container] = &containers[..] else {
        return Err(definite(op, format_args!("requires exactly one containing_op handle (got {})", containers.len())));
    };
    let stubs = |place: &super::Place| place.path.split_last().map(|(_, stubs)| stubs.to_vec());
    let is_stub = container.resolve(interpreter.cx.op()).is_some_and(Op::is_stub);
    if is_stub || producers.iter().any(|producer| stubs(producer) != stubs(container) || producer.path.is_empty()) {
        return Err(refusal(op, "could not find next producer to fuse into container", container));
    }
    let mut ids: Vec<_> = producers.iter().filter_map(|producer| producer.path.last().copied()).collect();
    super::navigation::without_repeats(&mut ids);
    interpreter.handles.consume(op, 0).map_err(Failure::Definite)?;
    interpreter.transform(op, containers.clone(), &|rewriter, container, _| {
        fusion::fuse_into(rewriter, ids.clone(), container).map(|(fused, container)| vec![fused, vec![container]])
    })
}

fn split(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let split = ops::Split { op };
    if split.multiway().is_some() {
        return Err(lacks_option(op, "multiway"));
    }
    let points = interpreter.sizes(op, &[split.static_chunk_sizes()], op.operands().slice(1..))?;
    let halves = interpreter.transform_each(op, &|rewriter, target, at| {
        rearrange::split(rewriter, target, positions(&[split.dimension()])[0], points[at][0])
            .map(|parts| one_each(parts[0], vec![parts[1]]))
    })?;
    Ok(vec![halves.concat()])
}

fn interchange(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let order: Vec<_> = ops::Interchange { op }.iterator_interchange().iter().map(|&at| at as u32).collect();
    interpreter.transform_each(op, &|rewriter, target, _| {
        if !rewriter.op(target).is(&Generic) {
            return Err("transform applied to the wrong op kind".into());
        }
        if !order.is_empty() {
            rearrange::interchange(rewriter, target, &order)?;
        }
        Ok(vec![vec![target]])
    })
}
