//! Moving expansions up, and collapses down, past pads and past each other.

use passlab_core::indexing::{Reassociation, count_dynamic, output_shape, statics_of};
use passlab_ir::{Attr, FoldResult, OpId, Position, Rewriter, require};

use super::sole_producer;
use crate::linalg::shape_of;
use crate::tensor::{self, CollapseShape, Pad, UniformPad};

/// The pad on a tensor whose dimensions are split into those of `shape`. Only those that stay whole may be padded.
fn expanded_pad(pad: Pad<'_>, groups: &Reassociation, shape: &[i64]) -> Option<UniformPad> {
    let old = UniformPad::of(pad)?;
    let zero = FoldResult::from(Attr::index(0));
    let mut new = UniformPad::of(pad)?;
    new.low = vec![zero; shape.len()];
    new.high = vec![zero; shape.len()];
    new.shape = shape.to_vec();
    for (dimension, group) in groups.groups.iter().enumerate() {
        if group.len() == 1 {
            new.low[group.start] = old.low[dimension];
            new.high[group.start] = old.high[dimension];
            new.shape[group.start] = old.shape[dimension];
        } else {
            require!(old.low[dimension] == zero && old.high[dimension] == zero, "a split dimension is padded");
        }
    }
    Some(new)
}

pub fn pad_before_collapse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pad = rewriter.view::<Pad>(op);
    let collapse = sole_producer(pad.source())?.cast::<CollapseShape>()?;
    let groups = Reassociation::of(*collapse);
    let new = expanded_pad(pad, &groups, shape_of(collapse.src().ty()))?;
    let ty = pad.result().ty();
    let source = collapse.src().id();
    let padded = new.create(rewriter, source);
    let collapsed = tensor::collapse(rewriter, padded, &groups);
    let value = tensor::cast_unless_same(rewriter, collapsed, ty);
    rewriter.replace_op(op, &[value]);
    Some(())
}

pub fn expand_before_pad(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let expand = rewriter.op(op);
    let pad = sole_producer(expand.operand(0))?.cast::<Pad>()?;
    let groups = Reassociation::of(expand);
    let new = expanded_pad(pad, &groups, shape_of(expand.result(0).ty()))?;
    let mut sizes = output_shape(expand);
    let split = || groups.groups.iter().enumerate().filter(|(_, group)| group.len() > 1);
    let totals = groups.collapse(&statics_of(&sizes));
    require!(split().all(|(at, _)| totals[at] == shape_of(pad.source().ty())[at]), "the source's sizes do not match");
    // Sizes that are values may be defined after the pad.
    let is_static = split().all(|(_, group)| count_dynamic(&statics_of(&sizes[group.clone()])) == 0);
    let early = if is_static { tensor::after_definition(pad.source())? } else { Position::Before(op) };
    let late = Position::Before(if is_static { pad.id() } else { op });
    let source = pad.source().id();
    let whole = tensor::sizes_of(rewriter.go_to(early), source);
    for (group, size) in groups.groups.iter().zip(whole).filter(|(group, _)| group.len() == 1) {
        sizes[group.start] = size;
    }
    let expanded = tensor::expand(rewriter, source, &groups, &sizes);
    let padded = new.create(rewriter.go_to(late), expanded);
    rewriter.replace_op(op, &[padded]);
    Some(())
}

/// An expansion and a collapse that regroup different dimensions can swap.
pub fn expand_before_collapse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let expand = rewriter.op(op);
    let collapse = expand.operand(0).defined_by::<CollapseShape>()?;
    let runs: Vec<_> = Reassociation::of(*collapse).groups.into_iter().zip(Reassociation::of(expand).groups).collect();
    let from = shape_of(collapse.src().ty());
    let ty = expand.result(0).ty();
    let is_independent = runs.iter().all(|(merged, split)| match merged.len() == split.len() {
        true => from[merged.clone()] == shape_of(ty)[split.clone()] && count_dynamic(&from[merged.clone()]) <= 1,
        false => merged.len() == 1 || split.len() == 1,
    });
    require!(!runs.is_empty() && is_independent, "both reshapes regroup one dimension");
    let target = output_shape(expand);
    let mut value = collapse.src().id();
    let original = tensor::sizes_of(rewriter, value);
    let mut sizes = Vec::new();
    let mut expanding = Vec::new();
    let mut collapsing = Vec::new();
    for (merged, split) in runs {
        if merged.len() > split.len() {
            expanding.extend(vec![1; merged.len()]);
            collapsing.push(merged.len());
            sizes.extend(&original[merged]);
        } else {
            expanding.extend(if merged.len() == 1 { vec![split.len()] } else { vec![1; split.len()] });
            collapsing.extend(vec![1; split.len()]);
            sizes.extend(&target[split]);
        }
    }
    if expanding.len() != sizes.len() {
        value = tensor::expand(rewriter, value, &Reassociation::from_lengths(expanding), &sizes);
    }
    if collapsing.len() != sizes.len() {
        value = tensor::collapse(rewriter, value, &Reassociation::from_lengths(collapsing));
    }
    let value = tensor::cast_unless_same(rewriter, value, ty);
    rewriter.replace_op(op, &[value]);
    Some(())
}
