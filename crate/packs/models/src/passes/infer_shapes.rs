//! `tosa-infer-shapes`: gives each result as much of a shape as its operands tell.
//!
//! Ops are visited in order, so what one learns reaches the next. A conditional hands its operands' shapes to its
//! regions. A loop's regions are visited again and again, with what its inputs and its last trip have in common, until
//! that settles. In the end, an op that is not of `tosa` gets a cast back to the type that it had.

use passlab_core::func;
use passlab_ir::{BlockId, DYNAMIC, OpId, Position, Rewriter, RuleKind, Type, ValueId, shapes_are_compatible};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_structured::tensor;

use crate::tosa::{self, If, Inferred, ShapeInference, While};

pass! {
    /// Gives the results of `tosa` ops the shapes that their operands imply.
    pub struct TosaInferShapesPass: "tosa-infer-shapes" {}
    anchor: Anchor::op(func::Func.name),
}

impl Pass for TosaInferShapesPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let rewriter = &mut cx.edit();
        let mut changed = Vec::new();
        for block in rewriter.root().region(0).block_ids() {
            visit_block(rewriter, block, &mut changed, 0);
        }
        for (value, old) in changed {
            cast_for_others(rewriter, value, old);
        }
        Ok(())
    }
}

/// Each value whose type has changed, with the type that it had.
type Changed = Vec<(ValueId, Type)>;

/// Loops inside this many others are left alone, since each level multiplies the visits.
const MOST_LOOP_DEPTH: usize = 4;

fn refine(rewriter: &mut Rewriter<'_>, value: ValueId, shape: Option<&[i64]>, changed: &mut Changed) {
    let old = rewriter.value(value).ty();
    let Some(shape) = shape.filter(|shape| old.shape().is_none_or(|old| shapes_are_compatible(old, shape))) else {
        return;
    };
    let size = |(at, &size): (usize, &i64)| old.shape().filter(|_| size == DYNAMIC).map_or(size, |old| old[at]);
    let shape: Vec<_> = shape.iter().enumerate().map(size).collect();
    if old.shape() != Some(&shape) && !shape.iter().any(|&size| size <= 0 && size != DYNAMIC) {
        rewriter.silently().set_type(value, Type::tensor(&shape, old.element_or_self()));
        changed.push((value, old));
    }
}

fn visit_block(rewriter: &mut Rewriter<'_>, block: BlockId, changed: &mut Changed, depth: usize) {
    for op in rewriter.block(block).op_ids() {
        let Some(inference) = rewriter.op(op).interface::<ShapeInference>() else { continue };
        if rewriter.op(op).is(&If) {
            let shapes = shapes_of(rewriter, &rewriter.view::<If>(op).inputs().ids());
            visit_regions(rewriter, op, &shapes, changed, depth);
        } else if rewriter.op(op).is(&While) && depth < MOST_LOOP_DEPTH {
            visit_loop(rewriter, op, changed, depth + 1);
        }
        rewriter.silently().begin_rule(RuleKind::Step, "infer shape", op);
        let shapes = (inference.infer)(rewriter.op(op)).unwrap_or_default();
        for (result, shape) in rewriter.op(op).results().ids().into_iter().zip(shapes) {
            refine(rewriter, result, shape.as_deref(), changed);
        }
    }
}

fn shapes_of(rewriter: &Rewriter<'_>, values: &[ValueId]) -> Vec<Inferred> {
    values.iter().map(|&value| rewriter.value(value).ty().shape().map(<[i64]>::to_vec)).collect()
}

fn visit_regions(rewriter: &mut Rewriter<'_>, op: OpId, shapes: &[Inferred], changed: &mut Changed, depth: usize) {
    let blocks: Vec<_> = rewriter.op(op).regions().filter_map(|region| Some(region.entry()?.id())).collect();
    for block in blocks {
        for (argument, shape) in rewriter.block(block).arguments().ids().into_iter().zip(shapes) {
            refine(rewriter, argument, shape.as_deref(), changed);
        }
        visit_block(rewriter, block, changed, depth);
    }
}

fn visit_loop(rewriter: &mut Rewriter<'_>, op: OpId, changed: &mut Changed, depth: usize) {
    let mut shapes = shapes_of(rewriter, &rewriter.op(op).operands().ids());
    loop {
        let mut trial = Vec::new();
        visit_regions(rewriter, op, &shapes, &mut trial, depth);
        let yielded = rewriter.op(op).region(1).ops().last().map(|last| last.operands().ids()).unwrap_or_default();
        let common = |(own, next): (&Inferred, Inferred)| {
            let (own, next) = own.as_ref().zip(next).filter(|(own, next)| own.len() == next.len())?;
            Some(own.iter().zip(next).map(|(&own, next)| if own == next { own } else { DYNAMIC }).collect())
        };
        let next: Vec<Inferred> = shapes.iter().zip(shapes_of(rewriter, &yielded)).map(common).collect();
        if next == shapes {
            return changed.append(&mut trial);
        }
        trial.into_iter().rev().for_each(|(value, old)| rewriter.silently().set_type(value, old));
        shapes = next;
    }
}

fn cast_for_others(rewriter: &mut Rewriter<'_>, value: ValueId, old: Type) {
    let is_other = |used: passlab_ir::Use<'_>| used.op.def().dialect != Some(&tosa::DIALECT);
    let uses: Vec<_> =
        rewriter.value(value).uses().filter(|&used| is_other(used)).map(|used| (used.op.id(), used.index)).collect();
    let view = rewriter.value(value);
    let after_definition = view.defining_op().map(|op| Position::After(op.id()));
    let Some(position) = after_definition.or(view.argument_of().map(|block| Position::Start(block.id()))) else {
        return;
    };
    if !uses.is_empty() {
        let location = view.location();
        let cast = tensor::cast_to(rewriter.go_to(position).set_location(location), value, old);
        uses.into_iter().for_each(|(user, index)| rewriter.set_operand(user, index, cast));
    }
}
