//! Applying the ops that compute a payload op's results in another way, or in other memory.

use passlab_ir::{Attr, Mapping, Op, OpDef, OpId, Position, Region, Rewriter, RuleKind, Traits};
use passlab_structured::linalg::{Generic, WinogradSize, generalize};
use passlab_structured::passes::linalg::{lower_to_loops, specialize::specialize};

use super::structured::{WRONG_KIND, integers, one_each};
use super::{Applied, Failure, Interpreter, Payload, Rule, definite, refusal, silenceable};
use crate::structured::allocation::{self, Allocation};
use crate::structured::promote::{Memory, Promotion};
use crate::structured::{Done, convolution, decompose, destination, rearrange, winograd};
use crate::transform::structured as ops;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::Generalize, |interpreter, op| {
        replace_structured(interpreter, op, &|rewriter, target| {
            Ok(if rewriter.op(target).is(&Generic) { target } else { generalize(rewriter, target) })
        })
    }),
    (&ops::Specialize, |interpreter, op| {
        replace_structured(interpreter, op, &|rewriter, target| {
            let named = if rewriter.op(target).is(&Generic) { specialize(rewriter, target) } else { Some(target) };
            Ok(named.ok_or("failed to apply")?)
        })
    }),
    (&ops::ToLoops, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            Ok(vec![lower_to_loops(rewriter, target).ok_or("passlab makes loops only of structured ops on buffers")?])
        })
    }),
    (&ops::Interchange, interchange),
    (&ops::Flatten, |interpreter, op| replace_structured(interpreter, op, &rearrange::flatten)),
    (&ops::TransposeMatmul, |interpreter, op| {
        let input = ops::TransposeMatmul { op }.side() as usize;
        replace_structured(interpreter, op, &|rewriter, target| rearrange::transpose_input(rewriter, target, input))
    }),
    (&ops::TransposeConv, |interpreter, op| replace_structured(interpreter, op, &convolution::transpose_filter)),
    (&ops::Decompose, |interpreter, op| replace_structured(interpreter, op, &convolution::drop_unit_axis)),
    (&ops::DecomposeInterface, |interpreter, op| interpreter.replace_each(op, &decompose::decompose_softmax)),
    (&ops::Img2Col, |interpreter, op| {
        interpreter
            .transform_structured(op, &|rewriter, target, _| convolution::to_product(rewriter, target).map(one_each))
    }),
    (&ops::Winograd, |interpreter, op| {
        let size = [WinogradSize::F2x3, WinogradSize::F4x3, WinogradSize::F2x5][ops::Winograd { op }.fmr() as usize];
        replace_structured(interpreter, op, &|rewriter, target| winograd::convolve(rewriter, target, size))
    }),
    (&ops::DecomposeWinograd, |interpreter, op| interpreter.replace_each(op, &winograd::decompose)),
    (&ops::WithDestination, |interpreter, op| interpreter.replace_each(op, &destination::with_destination)),
    (&ops::SliceToCopy, |interpreter, op| interpreter.replace_each(op, &destination::insert_by_copy)),
    (&ops::CopyToMemref, |interpreter, op| interpreter.replace_each(op, &destination::copy_to_memref)),
    (&ops::Promote, promote),
    (&ops::PromoteTensor, promote_tensor),
    (&ops::ToAllocation, to_allocation),
    (&ops::Replace, replace),
];

fn replace_structured(
    interpreter: &mut Interpreter,
    op: Op<'_>,
    replace: &dyn Fn(&mut Rewriter<'_>, OpId) -> Done<OpId>,
) -> Applied {
    interpreter.transform_structured(op, &|rewriter, target, _| Ok(one_each([replace(rewriter, target)?])))
}

fn interchange(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let order: Vec<_> = ops::Interchange { op }.iterator_interchange().iter().map(|&at| at as u32).collect();
    interpreter.replace_each(op, &|rewriter, target| {
        rewriter.op(target).cast::<Generic>().ok_or(WRONG_KIND)?;
        if !order.is_empty() {
            rearrange::interchange(rewriter, target, &order)?;
        }
        Ok(target)
    })
}

/// The memory of a GPU that a mapping names, and its address space.
fn gpu_memory(interpreter: &Interpreter, op: Op<'_>, mapping: &[Attr]) -> Result<(Memory, Option<Attr>), Failure> {
    let context = interpreter.cx.context();
    let is_named = |name: &&str| matches!(mapping, [only] if only.to_string() == format!("#gpu.memory_space<{name}>"));
    let name = ["workgroup", "private"].into_iter().find(is_named);
    let name = name.ok_or_else(|| definite(op, "expected a mapping to the workgroup's memory or to a thread's own"))?;
    let space =
        passlab_syntax::parse_attr(context, &format!("#gpu.address_space<{name}>")).map_err(Failure::Definite)?;
    let barrier = || context.op("gpu.barrier").ok_or_else(|| definite(op, "the gpu dialect is not registered"));
    Ok((Memory::Gpu { barrier: (name == "workgroup").then(barrier).transpose()? }, Some(space)))
}

fn promote(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::Promote { op };
    let (memory, space) = match op.attr(&ops::Promote::key().mapping()).and_then(Attr::as_array) {
        Some(mapping) => gpu_memory(interpreter, op, mapping)?,
        None => (if options.use_alloca().is_some() { Memory::Stack } else { Memory::Heap }, options.memory_space()),
    };
    let flags = op.attr(&ops::Promote::key().use_full_tile_buffers()).and_then(Attr::as_array).unwrap_or_default();
    let by_default = options.use_full_tiles_by_default().is_some();
    let promotion = Promotion {
        operands: &integers(options.operands_to_promote()),
        uses_full_tile: &|operand| flags.get(operand).and_then(|flag| flag.as_bool()).unwrap_or(by_default),
        is_exact: options.use_original_subview_size().is_some(),
        memory,
        space,
        alignment: op.attr(&ops::Promote::key().alignment()),
    };
    if options.alignment().is_some_and(|bytes| bytes <= 0 || bytes.count_ones() != 1) {
        return Err(definite(op, "expected an alignment that is a power of two"));
    }
    replace_structured(interpreter, op, &|rewriter, target| promotion.apply(rewriter, target).map(|()| target))
}

fn promote_tensor(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::PromoteTensor { op };
    // Each tensor is reached through an op beside it.
    let mut tensors = Vec::new();
    let mut anchors = Vec::new();
    for payload in interpreter.payload(options.tensor()) {
        let (Payload::Value((near, _)), Some(tensor)) = (&payload, interpreter.value(&payload)) else { continue };
        let is_beside = |other: Op<'_>| {
            other.block().is_some() && other.block() == tensor.parent_block() && other.body().id() == tensor.body().id()
        };
        let anchor = match near.resolve(interpreter.cx.op()).filter(|near| near.body().id() == tensor.body().id()) {
            Some(_) => tensor.parent_block().and_then(|block| block.last_op()).map(|last| near.beside(last)),
            None => near.find_inside(interpreter.cx.op(), &is_beside).pop(),
        };
        anchors.push(anchor.ok_or_else(|| silenceable(op, "nothing follows the tensor"))?);
        tensors.push(tensor.id());
    }
    let results = interpreter.transform(op, anchors, &|rewriter, _, at| {
        let new = allocation::promote_tensor(rewriter, tensors[at], options.memory_space())?;
        Ok(one_each(rewriter.value(new).defining_op().map(Op::id)))
    })?;
    Ok(with_values_first(interpreter, results))
}

/// Has the first handle point to the results of its ops.
fn with_values_first(interpreter: &Interpreter, mut results: Vec<Vec<Payload>>) -> Vec<Vec<Payload>> {
    for payload in results.iter_mut().take(1).flatten() {
        let value = payload.as_op().and_then(|place| Some(place.value(place.resolve(interpreter.cx.op())?.result(0))));
        value.into_iter().for_each(|value| *payload = value);
    }
    results
}

fn to_allocation(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::ToAllocation { op };
    let allocation = Allocation {
        space: options.memory_space(),
        copy: options.memcpy_op().as_str(),
        is_on_stack: options.alloc_op().as_str() == "memref.alloca",
        is_freed: options.emit_dealloc().is_some(),
        keeps_op: options.bufferize_destination_only().is_some(),
    };
    let results = interpreter.transform_each(op, &|rewriter, target, _| {
        let first_new = rewriter.op_capacity();
        let buffer = allocation.apply(rewriter, target)?;
        let made = (first_new..rewriter.op_capacity()).map(OpId::from_index).filter(|&id| !rewriter.op(id).is_erased());
        Ok(vec![rewriter.value(buffer).defining_op().map(Op::id).into_iter().collect(), made.collect()])
    })?;
    Ok(with_values_first(interpreter, results))
}

fn replace(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let pattern = op.contents().regions().flat_map(Region::ops).next().expect("a verified op has its replacement");
    let mut targets = interpreter.targets(op.operand(0));
    // A search for the targets may have found the replacement too.
    let is_own = |inner: Op<'_>| op.contents().body().find_body(inner.body().id()).is_some();
    targets.retain(|target| !target.resolve(interpreter.script).is_some_and(is_own));
    for target in &targets {
        interpreter.check_is_payload(op, target)?;
        let Some(old) = target.resolve(interpreter.cx.op()) else { continue };
        if !old.operands().is_empty() {
            return Err(definite(op, "expected target without operands"));
        }
        if !old.has(Traits::ISOLATED_FROM_ABOVE) && old.regions().len() > 0 {
            return Err(definite(op, "expected target that is isolated from above"));
        }
        if old.results().types() != pattern.results().types() && !old.is_unused() {
            return Err(refusal(op, "expected a replacement with the target's result types", target));
        }
    }
    let mut made = Vec::new();
    for target in &targets {
        let Some((parent, &old)) = target.parent(interpreter.cx.op()).zip(target.path.last()) else { continue };
        let body = parent.enter(interpreter.cx.body_mut()).0;
        body.begin_rule(RuleKind::Step, op.name(), old);
        let new = body.clone_op(Some(pattern.body()), pattern.id(), &mut Mapping::default());
        body.place_op(new, Position::Before(old));
        match body.op(old).is_unused() {
            true => body.erase_op(old),
            false => Rewriter::new(body).replace_op_with(old, new),
        }
        made.push(Payload::Op(target.beside(body.op(new))));
    }
    Ok(vec![made])
}
