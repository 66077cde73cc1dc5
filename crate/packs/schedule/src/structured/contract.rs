//! The patterns that find a `vector.contract` in a sum of products, and take broadcasts and transposes into it.

use passlab_core::arith::{MulF, MulI};
use passlab_ir::{AffineExpr, AffineMap, Attr, OpId, Pattern, Rewriter, Value, ValueIds, require};
use passlab_structured::linalg::maps_attr;
use passlab_structured::vector::{Broadcast, CombiningKind, Contract, IteratorType, Mask, MultiReduction, Transpose};

pub static REDUCTION_TO_CONTRACT: &[Pattern] = &[
    Pattern::new("MultiReduceToContract", from_reduction).rooted_at(&MultiReduction),
    Pattern::new("CombineContractBroadcastMask", absorb_broadcasts).rooted_at(&Contract),
    Pattern::new("CombineContractABTranspose", absorb_transposes).rooted_at(&Contract),
];

fn is_masked(rewriter: &Rewriter<'_>, op: OpId) -> bool {
    rewriter.op(op).parent_op().is_some_and(|parent| parent.is(&Mask))
}

fn replace(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    operands: &[passlab_ir::ValueId],
    maps: &[AffineMap],
    iterators: &[Attr],
) {
    let (ty, kind) = (rewriter.op(op).result(0).ty(), rewriter.op(op).attr("kind"));
    let contract = rewriter.build(&Contract).operands(operands).attr(&Contract::key().indexing_maps(), maps_attr(maps));
    contract
        .attr(&Contract::key().iterator_types(), Attr::array(iterators))
        .attr(&Contract::key().kind(), kind)
        .result(ty)
        .replace(op);
}

fn from_reduction(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let reduction = rewriter.view::<MultiReduction>(op);
    require!(reduction.kind() == CombiningKind::Add, "it is no sum");
    let product = reduction.operand(0).defining_op().filter(|product| product.is(&MulF) || product.is(&MulI))?;
    let rank = product.result(0).ty().rank()? as u32;
    let is_reduced = |at: &u32| reduction.reduction_dims().contains(&i64::from(*at));
    let kind = |at| Attr::from(if is_reduced(&at) { IteratorType::Reduction } else { IteratorType::Parallel });
    let iterators: Vec<_> = (0..rank).map(kind).collect();
    let kept = AffineMap::new(rank, 0, (0..rank).filter(|at| !is_reduced(at)).map(AffineExpr::dim).collect());
    let operands = [product.operand(0), product.operand(1), reduction.operand(1)].map(Value::id);
    require!(rank as usize > kept.results.len(), "it reduces along nothing");
    replace(rewriter, op, &operands, &[AffineMap::identity(rank), AffineMap::identity(rank), kept], &iterators);
    Some(())
}

fn parts(rewriter: &Rewriter<'_>, op: OpId) -> Option<(ValueIds, Vec<AffineMap>, &'static [Attr])> {
    let contract = rewriter.op(op);
    let maps =
        contract.attr(&Contract::key().indexing_maps())?.as_array()?.iter().map(|map| map.as_affine_map().cloned());
    Some((
        contract.operands().ids(),
        maps.collect::<Option<_>>()?,
        contract.attr(&Contract::key().iterator_types())?.as_array()?,
    ))
}

fn absorb_transposes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (mut operands, mut maps, iterators) = parts(rewriter, op)?;
    let before = operands.clone();
    for (operand, map) in operands.iter_mut().zip(&mut maps).take(2) {
        if let Some(transpose) = rewriter.value(*operand).defining_op().and_then(|op| op.cast::<Transpose>()) {
            let order: Vec<_> = transpose.permutation().iter().map(|&at| at as u32).collect();
            *map = AffineMap::permutation(&order).inverse_permutation()?.compose(map);
            *operand = transpose.operand(0).id();
        }
    }
    require!(operands != before, "no factor is transposed");
    replace(rewriter, op, &operands, &maps, iterators);
    Some(())
}

fn absorb_broadcasts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    require!(!is_masked(rewriter, op), "it is masked");
    let (mut operands, mut maps, iterators) = parts(rewriter, op)?;
    let before = operands.clone();
    let is_reduced = |subscript: &AffineExpr| {
        subscript.as_dim().is_some_and(|at| iterators[at as usize] == Attr::from(IteratorType::Reduction))
    };
    for (operand, map) in operands.iter_mut().zip(&mut maps).take(2) {
        let Some(broadcast) = rewriter.value(*operand).defining_op().filter(|op| op.is(&Broadcast)) else { continue };
        let (Some(from), Some(to)) = (broadcast.operand(0).ty().shape(), broadcast.result(0).ty().shape()) else {
            continue;
        };
        let added = to.len() - from.len();
        let repeats_terms =
            map.results[..added].iter().zip(to).any(|(subscript, &size)| size != 1 && is_reduced(subscript));
        if added > 0 && to.ends_with(from) && !repeats_terms {
            map.results.drain(..added);
            *operand = broadcast.operand(0).id();
        }
    }
    require!(operands != before, "no factor is broadcast along new dimensions alone");
    let uses = |map: &AffineMap, at: u32| map.results.contains(&AffineExpr::dim(at));
    let used: Vec<_> = (0..iterators.len() as u32).filter(|&at| maps.iter().any(|map| uses(map, at))).collect();
    let is_in_factor = |&at: &u32| uses(&maps[0], at) || uses(&maps[1], at);
    let is_paired = |&at: &u32| is_reduced(&AffineExpr::dim(at)) && uses(&maps[0], at) && uses(&maps[1], at);
    require!(
        used.iter().all(is_in_factor) && used.iter().any(is_paired),
        "the factors would lack a dimension that they need"
    );
    let is_whole = |&at: &u32| !is_reduced(&AffineExpr::dim(at)) || is_paired(&at);
    require!(used.iter().all(is_whole), "only one factor would be reduced along some dimension");
    let renumbered: Vec<_> =
        (0..iterators.len() as u32).map(|at| AffineExpr::dim(used.partition_point(|&it| it < at) as u32)).collect();
    let maps: Vec<_> =
        maps.iter().map(|map| map.replace_dims_and_symbols(&renumbered, &[], used.len() as u32, 0)).collect();
    replace(rewriter, op, &operands, &maps, &used.iter().map(|&at| iterators[at as usize]).collect::<Vec<_>>());
    Some(())
}
