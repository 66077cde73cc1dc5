//! The patterns that find a `vector.contract` in a sum of products, and take broadcasts and transposes into it.

use passlab_core::arith::{ExtF, ExtSI, MulF, MulI};
use passlab_ir::{AffineExpr, AffineMap, Attr, OpId, Pattern, Rewriter, Value, ValueIds, require};
use passlab_structured::linalg::maps_attr;
use passlab_structured::vector::{
    Broadcast, CombiningKind, Contract, IteratorType, MultiReduction, OuterProduct, Transpose, masking,
};

use super::Contraction;
use crate::build::permuted;

pub static REDUCTION_TO_CONTRACT: &[Pattern] = &[
    Pattern::new("MultiReduceToContract", from_reduction).rooted_at(&MultiReduction),
    Pattern::new("CombineContractBroadcastMask", absorb_broadcasts).rooted_at(&Contract),
    Pattern::new("CombineContractABTranspose", absorb_transposes).rooted_at(&Contract),
    Pattern::new("CombineContractResultTranspose", absorb_transposed_result).rooted_at(&Transpose),
];

pub static FOLD_EXTENSIONS: &[Pattern] =
    &[Pattern::new("FoldArithExtIntoContractionOp", absorb_extensions).rooted_at(&Contract)];

pub static TO_OUTER_PRODUCT: &[Pattern] = &[
    Pattern::new("FoldArithToVectorOuterProduct", to_outer_product).rooted_at(&MulF),
    Pattern::new("FoldArithToVectorOuterProduct", to_outer_product).rooted_at(&MulI),
];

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
    require!(used.len() == iterators.len() || masking(rewriter.op(op)).is_none(), "the mask would lose a dimension");
    let renumbered: Vec<_> =
        (0..iterators.len() as u32).map(|at| AffineExpr::dim(used.partition_point(|&it| it < at) as u32)).collect();
    let maps: Vec<_> =
        maps.iter().map(|map| map.replace_dims_and_symbols(&renumbered, &[], used.len() as u32, 0)).collect();
    replace(rewriter, op, &operands, &maps, &used.iter().map(|&at| iterators[at as usize]).collect::<Vec<_>>());
    Some(())
}

/// A contraction into a transposed accumulator, whose result is transposed back, needs neither transpose.
fn absorb_transposed_result(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let after = rewriter.view::<Transpose>(op);
    let contract = after.vector().defined_by::<Contract>().filter(|contract| contract.result().has_one_use())?;
    let before = contract.acc().defined_by::<Transpose>()?;
    require!(permuted(before.permutation(), after.permutation()).is_sorted(), "the transposes do not undo each other");
    let mut contraction = Contraction::of(contract)?;
    contraction.accumulator.value = before.vector().id();
    contraction.accumulator.iterators = permuted(&contraction.accumulator.iterators, after.permutation());
    let result = contraction.create(rewriter);
    crate::build::replace(rewriter, op, result)
}

/// A contraction extends narrow factors by itself, and integers as signed ones.
fn absorb_extensions(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let narrow = |factor| {
        let extension = rewriter.op(op).operand(factor).defining_op().filter(|it| it.is(&ExtF) || it.is(&ExtSI))?;
        Some(extension.operand(0))
    };
    let [lhs, rhs] = [narrow(0)?, narrow(1)?];
    require!(lhs.ty().element() == rhs.ty().element(), "the factors are extended from different types");
    let (mut operands, maps, iterators) = parts(rewriter, op)?;
    operands[..2].copy_from_slice(&[lhs.id(), rhs.id()]);
    replace(rewriter, op, &operands, &maps, iterators);
    Some(())
}

/// The product of a repeated column and a repeated row.
fn to_outer_product(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let product = rewriter.op(op);
    let ty = product.result(0).ty();
    require!(ty.is_vector() && ty.rank() == Some(2), "the product is no matrix");
    let repeated_row = |matrix: Value<'_>| {
        let row = matrix.defined_by::<Broadcast>()?.source();
        (row.ty().shape()? == &matrix.ty().shape()?[1..]).then(|| row.id())
    };
    let factors = |columns: usize, rows: usize| {
        let transpose = product.operand(columns).defined_by::<Transpose>().filter(|it| it.permutation() == [1, 0])?;
        repeated_row(transpose.vector()).zip(repeated_row(product.operand(rows)))
    };
    let (column, row) = factors(0, 1).or_else(|| factors(1, 0))?;
    OuterProduct::builder(rewriter).lhs(column).rhs(row).kind(CombiningKind::Add).result(ty).replace(op);
    Some(())
}
