//! Applying the ops that pad and pack.

use passlab_core::indexing::known;
use passlab_ir::{Attr, Op, OpDef, OpId};
use passlab_structured::linalg::{Pack, Structured, Unpack};

use super::structured::{WRONG_KIND, integers, one_each, position, share_a_body};
use super::{Applied, Failure, Interpreter, Place, Rule, definite, refusal, silenceable};
use crate::structured::pad::{CopyBack, Padding};
use crate::structured::{hoist_pad, lower_pack, pack, pad};
use crate::transform::structured as ops;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::Pad, pad),
    (&ops::PadLoops, pad_loops),
    (&ops::HoistPad, |interpreter, op| {
        let options = ops::HoistPad { op };
        let count = options.num_loops().max(0) as usize;
        interpreter.replace_each(op, &|rewriter, pad| hoist_pad::hoist(rewriter, pad, count, options.transpose()))
    }),
    (&ops::PackingLoops, packing_loops),
    (&ops::Pack, pack),
    (&ops::PackGreedily, pack_greedily),
    (&ops::PackTranspose, pack_transpose),
    (&ops::LowerPack, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            rewriter.op(target).cast::<Pack>().ok_or(WRONG_KIND)?;
            lower_pack::lower_pack(rewriter, target, ops::LowerPack { op }.with_slice()).map(one_each)
        })
    }),
    (&ops::LowerUnpack, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            rewriter.op(target).cast::<Unpack>().ok_or(WRONG_KIND)?;
            let made = lower_pack::lower_unpack(rewriter, target, ops::LowerUnpack { op }.with_slice());
            Ok(made.into_iter().map(Vec::from_iter).collect())
        })
    }),
];

/// A string stands for the attribute that it spells.
fn padding_values(interpreter: &Interpreter, op: Op<'_>, given: &[Attr]) -> Result<Vec<Attr>, Failure> {
    let read = |&value: &Attr| {
        let Some(text) = value.as_string() else { return Ok(value) };
        passlab_syntax::parse_attr(interpreter.cx.context(), &text)
            .map_err(|_| definite(op, format_args!("expects a padding that parses, got {value}")))
    };
    given.iter().map(read).collect()
}

fn pad(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::Pad { op };
    let values = padding_values(interpreter, op, options.padding_values())?;
    let multiples = interpreter.sizes(op, options.static_pad_to_multiple_of(), options.multiples())?;
    let copy_back = match options.copy_back_op().as_str() {
        "none" => CopyBack::None,
        "linalg.copy" => CopyBack::Copy,
        _ => CopyBack::Materialize,
    };
    interpreter.transform_each(op, &|rewriter, target, at| {
        let multiples: Option<Vec<_>> = multiples[at].iter().map(|&multiple| known(rewriter, multiple)).collect();
        let multiples = multiples.ok_or("expected constant multiples")?.into_iter().chain(std::iter::repeat(1));
        let padding = Padding {
            values: &values,
            loops: integers(options.padding_dimensions()).into_iter().map(position).zip(multiples).collect(),
            kept: &integers(options.nofold_flags()),
            keeps_dynamic_sizes: options.use_prescribed_tensor_shapes().is_some(),
            copy_back,
        };
        pad::pad_to_bounds(rewriter, target, &padding).map(Into::into)
    })
}

fn pad_loops(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::PadLoops { op };
    let values = padding_values(interpreter, op, options.padding_values())?;
    let sizes = interpreter.sizes(op, options.static_padding_sizes(), options.sizes())?;
    interpreter.transform_each(op, &|rewriter, target, at| {
        pad::pad_loops(rewriter, target, (&sizes[at], options.pad_to_multiple_of().is_some()), &values).map(Into::into)
    })
}

/// The one op of the second operand, which must be beside the one op of the first.
fn second_op(interpreter: &Interpreter, op: Op<'_>, wanted: &str) -> Result<OpId, Failure> {
    let [firsts, seconds]: [Vec<Place>; 2] = [0, 1].map(|at| interpreter.targets(op.operand(at)));
    let ([first], [second]) = (&firsts[..], &seconds[..]) else {
        let counts = format_args!("(got {} and {})", firsts.len(), seconds.len());
        return Err(silenceable(op, format_args!("requires {wanted} {counts}")));
    };
    let id = second.path.last().copied().filter(|_| share_a_body(interpreter, first, second));
    id.ok_or_else(|| refusal(op, "the two ops are in different functions", first))
}

fn packing_loops(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let outermost = second_op(interpreter, op, "exactly one target and one loop handle")?;
    let order = ops::PackingLoops { op }.transpose();
    interpreter
        .replace_each(op, &|rewriter, pad| Ok(hoist_pad::pack_ahead_of(rewriter, pad, outermost, order)?.outermost))
}

fn pack(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::Pack { op };
    let count = interpreter.targets(options.target()).len();
    if count > 1 {
        return Err(silenceable(op, format_args!("requires target to map to exactly 1 LinalgOp (got {count})")));
    }
    let sizes = interpreter.sizes(op, options.static_packed_sizes(), options.sizes())?;
    interpreter
        .transform_structured(op, &|rewriter, target, at| Ok(one_each([pack::pack(rewriter, target, &sizes[at])?])))
}

fn pack_greedily(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::PackGreedily { op };
    let sizes = interpreter.sizes(op, options.static_sizes(), options.sizes())?;
    interpreter.transform_each(op, &|rewriter, target, at| {
        if rewriter.op(target).cast::<Structured>().is_none() {
            return Ok(Vec::new());
        }
        let product = pack::Product { order: options.order(), sizes: &sizes[at], multiples: options.multiples() };
        Ok(one_each([pack::pack_product(rewriter, target, &product)?]))
    })
}

fn pack_transpose(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = ops::PackTranspose { op };
    if interpreter.targets(options.target()).is_empty() {
        return Ok(Vec::new());
    }
    let compute = second_op(interpreter, op, "target to map to exactly 1 packing op and 1 packed op")?;
    interpreter.transform_each(op, &|rewriter, target, _| {
        let orders = [options.outer_perm(), options.inner_perm()];
        let (compute, pack, unpack) = pack::transpose_packing(rewriter, target, compute, orders)?;
        Ok(one_each([compute, pack].into_iter().chain(unpack)))
    })
}
