//! Patterns for any op with the [`RegionBranch`] interface, which simplify the values that pass along its edges.
//!
//! An input is a result or a region argument that takes a value from an edge. Two patterns take the uses away from
//! inputs that are redundant, and the third erases those with none.

use passlab_ir::interfaces::{Edge, Point, RegionBranch};
use passlab_ir::{
    Attr, Body, OPERAND_SEGMENT_SIZES, Op, OpId, OpState, OrDecline, Pattern, Region, Rewriter, Type, Types, Value,
    ValueId, ValueIds,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

pub const FORWARD_INPUTS: Pattern = Pattern::new("MakeRegionBranchOpSuccessorInputsDead", forward_inputs);
pub const MERGE_EQUAL_INPUTS: Pattern = Pattern::new("RemoveDuplicateSuccessorInputUses", merge_equal_inputs);
pub const ERASE_UNUSED_INPUTS: Pattern = Pattern::new("RemoveDeadRegionBranchOpSuccessorInputs", erase_unused_inputs);

/// The edges that pass any value.
fn edges(op: Op<'_>) -> Option<Vec<Edge<'_>>> {
    let mut edges = op.interface::<RegionBranch>()?.edges(op);
    edges.retain(|edge| !edge.inputs.is_empty());
    Some(edges)
}

/// One of the edges to each point.
fn arrivals<'e, 'a>(edges: &'e [Edge<'a>]) -> impl Iterator<Item = &'e Edge<'a>> {
    let mut seen = SmallVec::<[Point; 4]>::new();
    edges.iter().filter(move |edge| !seen.contains(&edge.to) && (seen.push(edge.to), true).1)
}

/// The values that the edges pass to `input`. There are none unless it is an input.
fn sources<'a>(edges: &[Edge<'a>], input: Value<'a>) -> impl Iterator<Item = Value<'a>> {
    edges.iter().filter_map(move |edge| {
        let at = input.index().checked_sub(edge.inputs.at(0).index())?;
        (edge.inputs.get(at)? == input).then(|| edge.source.operand(edge.operands.start + at))
    })
}

/// The one value, other than inputs, that can reach an input.
fn only_origin<'a>(edges: &[Edge<'a>], input: Value<'a>) -> Option<Value<'a>> {
    let (mut reached, mut origin): (SmallVec<[Value<'a>; 8]>, _) = (smallvec![input], None);
    let mut next = 0;
    while let Some(&value) = reached.get(next) {
        let mut sources = sources(edges, value).peekable();
        if sources.peek().is_none() && origin.replace(value).is_some() {
            return None;
        }
        for source in sources {
            if !reached.contains(&source) {
                reached.push(source);
            }
        }
        next += 1;
    }
    origin
}

fn replace_all(rewriter: &mut Rewriter<'_>, replacements: &[(ValueId, ValueId)]) -> Option<()> {
    replacements.iter().for_each(|&(old, new)| rewriter.replace_all_uses(old, new));
    replacements.first().map(drop)
}

/// An input that only one value can reach is that value, where it is in scope.
fn forward_inputs(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let op = rewriter.op(op);
    let edges = edges(op)?;
    let inputs = arrivals(&edges).flat_map(|edge| edge.inputs.clone()).filter(|input| !input.is_unused());
    let forwarded = inputs.filter_map(|input| {
        let origin = only_origin(&edges, input)?;
        let is_beside = origin.argument_of().is_some_and(|block| input.argument_of() == Some(block));
        (is_beside || origin.parent_block()?.parent_op() != Some(op)).then(|| (input.id(), origin.id()))
    });
    let replacements: Vec<_> = forwarded.collect();
    replace_all(rewriter, &replacements).or_decline("no result or region argument always has one value from outside")
}

/// Of two inputs at one point to which every edge passes the same value, the first serves for both.
fn merge_equal_inputs(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let edges = edges(rewriter.op(op))?;
    let mut replacements = Vec::new();
    for edge in arrivals(&edges).filter(|edge| edge.inputs.len() > 1) {
        let mut firsts = FxHashMap::<ValueIds, _>::default();
        for input in edge.inputs.clone() {
            let first = *firsts.entry(sources(&edges, input).map(Value::id).collect()).or_insert(input);
            if first != input && !input.is_unused() {
                replacements.push((input.id(), first.id()));
            }
        }
    }
    drop(edges);
    replace_all(rewriter, &replacements).or_decline("no two results or region arguments are always equal")
}

/// An operand, and an input that it is passed to.
type Passing = ((OpId, usize), ValueId);

/// The passings that can go. Inputs that share an operand stay or go together.
fn unused_passings(op: Op<'_>) -> Option<Vec<Passing>> {
    let edges = edges(op)?;
    edges.iter().flat_map(|edge| edge.inputs.clone()).find(|input| input.is_unused())?;
    let mut passings = Vec::new();
    for edge in &edges {
        let operands = edge.operands.clone().map(|index| (edge.source.id(), index));
        passings.extend(operands.zip(edge.inputs.clone().map(Value::id)));
    }
    let mut kept_operands = FxHashSet::default();
    let mut kept_inputs = FxHashSet::default();
    loop {
        let count = passings.len();
        passings.retain(|&(operand, input)| {
            let stays =
                !op.body().value(input).is_unused() || kept_operands.contains(&operand) || kept_inputs.contains(&input);
            if stays {
                kept_operands.insert(operand);
                kept_inputs.insert(input);
            }
            !stays
        });
        if passings.len() == count {
            return (count > 0).then_some(passings);
        }
    }
}

fn erase_unused_inputs(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let passings = unused_passings(rewriter.op(op)).or_decline("no result or region argument can go")?;
    let (operands, inputs): (FxHashSet<_>, FxHashSet<_>) = passings.iter().copied().unzip();
    let mut sources: Vec<_> = passings.iter().map(|&((source, _), _)| source).collect();
    sources.dedup();
    for source in sources {
        rewriter.modify(source, |body| erase_operands(body, source, &|index| operands.contains(&(source, index))));
    }
    let entries: Vec<_> = rewriter.op(op).regions().filter_map(|region| Some(region.entry()?.id())).collect();
    for entry in entries {
        rewriter.modify(op, |body| body.erase_arguments(entry, |argument| inputs.contains(&argument.id())));
    }
    if rewriter.op(op).results().any(|result| inputs.contains(&result.id())) {
        erase_results(rewriter, op, &|result| inputs.contains(&result.id()));
    }
    Some(())
}

/// Erases operands by index, and keeps the segment sizes true.
pub fn erase_operands(body: &mut Body, op: OpId, is_unwanted: &dyn Fn(usize) -> bool) {
    let old = body.op(op);
    let kept = |range: std::ops::Range<usize>| range.filter(|&index| !is_unwanted(index));
    let operands: ValueIds = kept(0..old.operands().len()).map(|index| old.operand(index).id()).collect();
    if let Some(groups) = old.operand_segments().map(<[i64]>::len) {
        let sizes: Vec<_> = (0..groups).map(|group| kept(old.operand_group_range(group)).count() as i64).collect();
        body.set_attr(op, OPERAND_SEGMENT_SIZES, Some(Attr::int_array(Type::I32, &sizes)));
    }
    body.set_operands(op, &operands);
}

/// Replaces an op by one without some unused results, which takes over its regions.
pub fn erase_results(rewriter: &mut Rewriter<'_>, op: OpId, is_unwanted: &dyn Fn(Value<'_>) -> bool) -> OpId {
    let kept = rewriter.op(op).results().filter(|&result| !is_unwanted(result));
    let (kept, result_types): (ValueIds, Types) = kept.map(|result| (result.id(), result.ty())).unzip();
    let new = rebuild(rewriter, op, OpState { result_types, ..OpState::like(rewriter.op(op)) });
    for (index, old) in kept.into_iter().enumerate() {
        let result = rewriter.op(new).result(index).id();
        let name = rewriter.value(old).name();
        rewriter.silently().set_value_name(result, name);
        rewriter.replace_all_uses(old, result);
    }
    rewriter.erase_op(op);
    new
}

/// Creates an op just before `op` that takes the blocks of its regions.
pub fn rebuild(rewriter: &mut Rewriter<'_>, op: OpId, mut state: OpState) -> OpId {
    for old in rewriter.op(op).regions().map(Region::id).collect::<Vec<_>>() {
        let region = rewriter.silently().create_region();
        rewriter.inline_region(old, region, None);
        state.regions.push(region);
    }
    rewriter.at(op).create(state)
}
