//! One tile of a structured op: the slices of its operands, and a copy of it that works on those.

use passlab_core::indexing::{Slice, statics_of};
use passlab_core::memref;
use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::{AffineExpr, AffineMap, FoldResult, Mapping, OpId, Position, Rewriter, ValueId, ValueIds};
use passlab_structured::linalg::{Structured, is_projected_permutation, shape_of};
use passlab_structured::tensor;

use super::{Done, evaluate, number, value_of};

/// A box in the space of an op's loops.
#[derive(Clone)]
pub struct Tile {
    pub offsets: Vec<FoldResult>,
    pub sizes: Vec<FoldResult>,
}

/// The op that computes a tile, and the slices that were made for it.
pub struct Tiled {
    pub op: OpId,
    pub slices: Vec<OpId>,
}

/// Whether the elements that a box of loops reaches form a box, which moves as that one does.
fn is_linear(subscript: &AffineExpr) -> bool {
    match subscript.kind() {
        ExprKind::Binary(BinaryOp::Add, lhs, rhs) => is_linear(lhs) && is_linear(rhs),
        ExprKind::Binary(BinaryOp::Mul, lhs, rhs) => {
            is_linear(lhs) && rhs.as_constant().is_some_and(|factor| factor > 0)
        }
        ExprKind::Binary(..) => false,
        _ => subscript.as_dim().is_some() || subscript.as_constant().is_some_and(|offset| offset >= 0),
    }
}

pub fn require_tileable(rewriter: &Rewriter<'_>, op: OpId) -> Done<()> {
    let name = rewriter.op(op).name();
    match rewriter.op(op).cast::<Structured>() {
        Some(op) if op.operands().any(|it| it.ty().is_memref() && memref::Layout::of(it.ty()).is_none()) => {
            Err("an operand's layout has no strides".into())
        }
        Some(op) if op.maps().iter().flat_map(|map| &map.results).all(is_linear) => Ok(()),
        Some(_) => Err("passlab tiles only ops whose subscripts are sums of loops with positive factors".into()),
        None if matches!(name, "tensor.pad" | "linalg.pack" | "linalg.unpack" | "linalg.softmax")
            || name.contains("winograd") =>
        {
            Err(format!("passlab cannot tile '{name}'"))
        }
        None => Err("only ops implementing TilingInterface are supported".into()),
    }
}

pub fn size_of(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> FoldResult {
    let ty = rewriter.value(shaped).ty();
    match shape_of(ty)[dimension] {
        passlab_ir::DYNAMIC if ty.is_tensor() => tensor::size_of(rewriter, shaped, dimension),
        passlab_ir::DYNAMIC => {
            let index = value_of(rewriter, number(dimension as i64));
            rewriter.build(&memref::Dim).operands(&[shaped, index]).result(passlab_ir::Type::INDEX).folded().into()
        }
        size => number(size),
    }
}

/// How many iterations each loop has. The ops that tell are put ahead of the op.
pub fn loop_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<FoldResult> {
    let view = rewriter.view::<Structured>(op);
    let mut sizes = vec![None; view.iterators().len()];
    let operands: Vec<_> = view.operands().ids().into_iter().zip(view.maps()).collect();
    rewriter.inside(Position::Before(op), |rewriter| {
        for (operand, map) in operands {
            for (dimension, subscript) in map.results.iter().enumerate() {
                let size = size_of(rewriter, operand, dimension);
                subscript.as_dim().map(|position| sizes[position as usize].get_or_insert(size));
            }
        }
    });
    sizes.into_iter().map(|size| size.expect("each loop of a verified op is a subscript")).collect()
}

fn uses_loops(subscript: &AffineExpr) -> bool {
    !subscript.is_symbolic_or_constant()
}

impl Tile {
    /// The last iteration of each loop, counted from the tile's first.
    pub fn lasts(&self, rewriter: &mut Rewriter<'_>) -> Vec<FoldResult> {
        self.sizes.iter().map(|&size| evaluate(rewriter, AffineExpr::dim(0) - 1, 1, &[size])).collect()
    }

    /// The part of an operand that the tile reaches.
    pub fn slice_of(
        &self,
        rewriter: &mut Rewriter<'_>,
        operand: ValueId,
        map: &AffineMap,
        lasts: &[FoldResult],
    ) -> Slice {
        let mut slice = Slice { offsets: Vec::new(), sizes: Vec::new(), strides: vec![number(1); map.results.len()] };
        for (dimension, subscript) in map.results.iter().enumerate() {
            if !uses_loops(subscript) {
                slice.offsets.push(number(0));
                slice.sizes.push(size_of(rewriter, operand, dimension));
                continue;
            }
            // The copy of the op adds the subscript's constant again.
            let constant = subscript.evaluate(&|_| Some(0)).unwrap_or(0);
            slice.offsets.push(evaluate(rewriter, subscript.clone() - constant, lasts.len(), &self.offsets));
            let last = evaluate(rewriter, subscript.clone(), lasts.len(), lasts);
            slice.sizes.push(evaluate(rewriter, AffineExpr::symbol(0) + 1, 0, &[last]));
        }
        slice
    }

    /// The slices of the op's first operands, for which `operands` stand. One that needs no slice is itself.
    pub fn operands(&self, rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> (ValueIds, Vec<OpId>) {
        let view = rewriter.view::<Structured>(op);
        let (maps, inputs) = (view.maps(), view.inputs().len());
        let lasts = self.lasts(rewriter);
        let mut plan = |(at, (&operand, map)): (usize, (&ValueId, &AffineMap))| {
            let is_sliced =
                map.results.iter().any(uses_loops) || (at >= inputs && rewriter.value(operand).ty().is_tensor());
            is_sliced.then(|| self.slice_of(rewriter, operand, map, &lasts))
        };
        let plans: Vec<_> = operands.iter().zip(&maps).enumerate().map(&mut plan).collect();
        let mut slices = Vec::new();
        let mut cut = |(&operand, slice): (&ValueId, Option<Slice>)| {
            let Some(slice) = slice else { return operand };
            slices.push(extract(rewriter, operand, &slice));
            rewriter.op(slices[slices.len() - 1]).result(0).id()
        };
        (operands.iter().zip(plans).map(&mut cut).collect(), slices)
    }

    /// A copy of the op for this tile, with `operands` in place of its own.
    pub fn compute(&self, rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> Tiled {
        let (operands, slices) = self.operands(rewriter, op, operands);
        let copy = copy_with(rewriter, op, &operands);
        self.shift_counters(rewriter, copy);
        Tiled { op: copy, slices }
    }

    /// Has each `linalg.index` of a tile's op count as it did in the whole.
    pub fn shift_counters(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        for (counter, position) in rewriter.view::<Structured>(op).counters() {
            let own = rewriter.op(counter).result(0).id();
            let next = rewriter.op(counter).next().expect("a yield follows").id();
            let shifted = rewriter.inside(Position::Before(next), |rewriter| {
                let sum = evaluate(
                    rewriter,
                    AffineExpr::dim(0) + AffineExpr::dim(1),
                    2,
                    &[own.into(), self.offsets[position]],
                );
                value_of(rewriter, sum)
            });
            if shifted != own {
                rewriter.replace_uses_if(own, shifted, &|used| !used.op.results().any(|result| result.id() == shifted));
            }
        }
    }

    /// Where each result of the tile goes in the init that it is a part of.
    pub fn result_slices(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<Slice> {
        let view = rewriter.view::<Structured>(op);
        let maps = view.maps().split_off(view.inputs().len());
        let inits: Vec<_> = view
            .inits()
            .zip(maps)
            .filter(|(init, _)| init.ty().is_tensor())
            .map(|(init, map)| (init.id(), map))
            .collect();
        let mut place = |(init, map): (ValueId, AffineMap)| {
            let lasts = self.lasts(rewriter);
            self.slice_of(rewriter, init, &map, &lasts)
        };
        inits.into_iter().map(&mut place).collect()
    }

    /// The tile that computes one slice of a result.
    pub fn for_result(rewriter: &mut Rewriter<'_>, op: OpId, result: usize, slice: &Slice) -> Option<Self> {
        let view = rewriter.view::<Structured>(op);
        let map = Some(view.maps().swap_remove(view.inputs().len() + result)).filter(is_projected_permutation)?;
        let mut tile = Self { offsets: vec![number(0); map.dims as usize], sizes: loop_sizes(rewriter, op) };
        for (dimension, position) in map.results.iter().filter_map(AffineExpr::as_dim).enumerate() {
            tile.offsets[position as usize] = slice.offsets[dimension];
            tile.sizes[position as usize] = slice.sizes[dimension];
        }
        Some(tile)
    }
}

/// A `tensor.extract_slice` or a `memref.subview`.
pub fn extract(rewriter: &mut Rewriter<'_>, source: ValueId, slice: &Slice) -> OpId {
    if rewriter.value(source).ty().is_tensor() {
        return tensor::build_extract_slice(rewriter, source, slice, &statics_of(&slice.sizes)).finish();
    }
    let ty = memref::subview_type(rewriter.value(source).ty(), slice, &vec![false; slice.sizes.len()]);
    memref::build_subview(rewriter, source, slice, ty.expect("the operand has strides")).finish()
}

/// A copy of a structured op with other operands, whose results have the types of its inits.
pub fn copy_with(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> OpId {
    let copy = rewriter.clone_op(op, &mut Mapping::default());
    rewriter.set_operands(copy, operands);
    let types = rewriter.view::<Structured>(copy).inits().types();
    for (at, ty) in types.into_iter().filter(|ty| ty.is_tensor()).enumerate() {
        rewriter.set_result_type(copy, at, ty);
    }
    copy
}
