//! `tosa-to-scf`: conditionals, loops and scatters.

use passlab_core::scf::{self, build_for, build_yield};
use passlab_core::{arith, indexing};
use passlab_ir::{DYNAMIC, Mapping, OpId, Position, RegionId, Rewriter, Type, ValueId};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality, Mode};
use passlab_structured::tensor;

use super::build::{Build, require_plain_tensors, shape_of};
use super::{LOWERED, Lowering, Lowerings};
use crate::tosa::{If, Scatter, While};

pass! {
    /// Lowers the control flow of `tosa`, and its scatters, to `scf`.
    pub struct TosaToSCFPass: "tosa-to-scf" {}
    counters: [LOWERED],
}

impl Pass for TosaToSCFPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut lowerings = Lowerings::new();
        lowerings.0.target.others(Legality::Legal);
        lowerings.add(&If, "IfOpConverter", conditional);
        lowerings.add(&While, "WhileOpConverter", repetition);
        lowerings.add_plain(&Scatter, "ScatterOpConverter", scatter);
        lowerings.apply(cx, Mode::Partial)
    }
}

/// The one element of a tensor.
fn only_element(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> ValueId {
    let ty = rewriter.type_of(tensor);
    let ranked = if ty.is_ranked_tensor() { tensor } else { rewriter.cast(tensor, Type::tensor(&[], Type::I1)) };
    let indices: Vec<_> = shape_of(ty).iter().map(|_| rewriter.index(0)).collect();
    rewriter.element_at(ranked, &indices)
}

fn cast_all(rewriter: &mut Rewriter<'_>, values: &[ValueId], types: &[Type]) -> Vec<ValueId> {
    values.iter().zip(types).map(|(&value, &ty)| rewriter.cast(value, ty)).collect()
}

/// Copies the ops of a region to the rewriter's position, and gives what it yields.
fn copy_graph(rewriter: &mut Rewriter<'_>, graph: RegionId, inputs: &[ValueId]) -> Option<Vec<ValueId>> {
    let entry = rewriter.region(graph).entry()?;
    let arguments = entry.arguments().ids();
    let types = entry.arguments().types();
    let ops: Vec<_> = entry.ops_before_terminator().map(|op| op.id()).collect();
    let yielded = entry.last_op()?.operands().ids();
    let mut mapping = Mapping::default();
    mapping.values.extend(arguments.into_iter().zip(cast_all(rewriter, inputs, &types)));
    for op in ops {
        rewriter.clone_op(op, &mut mapping);
    }
    Some(yielded.into_iter().map(|value| mapping.value(value)).collect())
}

fn conditional(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<If>(op);
    let graphs = [view.then_graph().id(), view.else_graph().id()];
    let inputs = view.inputs().ids();
    let types = view.outputs().types();
    let condition = view.condition().id();
    let condition = only_element(lowering, condition);
    let (new, then_block, else_block) = scf::build_if(lowering, condition, &types, true);
    for (graph, block) in graphs.into_iter().zip([then_block, else_block?]) {
        let yielded = copy_graph(lowering.go_to(Position::End(block)), graph, &inputs)?;
        let results = cast_all(lowering, &yielded, &types);
        build_yield(lowering, block, &results);
    }
    Some(Converted::Values(lowering.op(new).results().ids()))
}

fn repetition(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<While>(op);
    let [cond_graph, body_graph] = [view.cond_graph().id(), view.body_graph().id()];
    let inputs = view.inputs().ids();
    let input_types = view.inputs().types();
    let types = view.outputs().types();
    let (new, before, after) = scf::build_while(lowering, &inputs, &types);

    let carried = lowering.block(before).arguments().ids();
    let goes_on = *copy_graph(lowering.go_to(Position::End(before)), cond_graph, &carried)?.first()?;
    let goes_on = only_element(lowering, goes_on);
    let carried = cast_all(lowering, &carried, &types);
    scf::Condition::builder(lowering).condition(goes_on).args(&carried).create();

    let carried = lowering.block(after).arguments().ids();
    let next = copy_graph(lowering.go_to(Position::End(after)), body_graph, &carried)?;
    let next = cast_all(lowering, &next, &input_types);
    build_yield(lowering, after, &next);
    Some(Converted::Values(lowering.op(new).results().ids()))
}

/// Two loops, over the batch and over the indices, each trip of which moves one row.
fn scatter(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Scatter>(op);
    require_plain_tensors(view.op)?;
    let [values, indices, input] = [view.values().id(), view.indices().id(), view.input().id()];
    let ty = view.output().ty();
    let [batches, rows, channels] = [0, 1, 2].map(|at| {
        let index = rewriter.index(at);
        tensor::Dim::builder(rewriter).source(input).index(index).create_folded()
    });
    let [zero, one] = [0, 1].map(|number| rewriter.index(number));
    let mut tensor = values;
    let [(outer, outer_body, batch), (inner, inner_body, row)] = [batches, rows].map(|count| {
        let (counted, body) = build_for(rewriter, [zero, count, one], &[tensor]);
        tensor = rewriter.go_to(Position::End(body)).block(body).argument(1).id();
        (rewriter.op(counted).result(0).id(), body, rewriter.block(body).argument(0).id())
    });
    let target = rewriter.element_at(indices, &[batch, row]);
    let target = rewriter.convert(&arith::IndexCast, target, Type::INDEX);
    let slice = |row: ValueId| indexing::Slice {
        offsets: vec![batch.into(), row.into(), zero.into()],
        sizes: vec![one.into(), one.into(), channels.into()],
        strides: vec![one.into(); 3],
    };
    let part_type = Type::tensor(&[DYNAMIC; 3], ty.element_or_self());
    let part = slice(row).add_to(rewriter.build(&tensor::ExtractSlice).operand(input)).result(part_type).value();
    let whole = rewriter.type_of(tensor);
    let updated =
        slice(target).add_to(rewriter.build(&tensor::InsertSlice).operand(part).operand(tensor)).result(whole).value();
    build_yield(rewriter, inner_body, &[updated]);
    build_yield(rewriter, outer_body, &[inner]);
    Some(rewriter.at(op).cast(outer, ty))
}
