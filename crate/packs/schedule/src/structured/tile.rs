//! The interface of an op that can be computed a tile at a time, and the slices that tiles work on.

use passlab_core::indexing::{Slice, statics_of};
use passlab_core::memref;
use passlab_interfaces::destination::Destinations;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{DYNAMIC, Departure, FoldResult, Mapping, Op, OpId, Position, Rewriter, Type, ValueId, ValueIds};
use passlab_structured::linalg::{IteratorType, Pack, Softmax, Structured, Unpack, is_projected_permutation, shape_of};
use passlab_structured::tensor;

use super::{Done, difference, greatest, least, number, value_of};

static EMPTY_TILE: Departure = Departure {
    name: "empty-tile",
    reference: "mlir-opt slices past the end of an operand, or by a negative size, for a tile without iterations",
};

/// A box in the space of an op's loops.
#[derive(Clone)]
pub struct Tile {
    pub offsets: Vec<FoldResult>,
    pub sizes: Vec<FoldResult>,
}

/// What was made to compute a tile.
pub struct Tiled {
    /// The op that is of the original's kind.
    pub op: OpId,
    /// The tile's part of each result.
    pub results: ValueIds,
    /// The slices of the operands, whose producers may be fused.
    pub slices: Vec<OpId>,
}

/// Why a loop must stay in one piece.
pub struct Obstacle {
    pub reason: &'static str,
    pub departure: &'static Departure,
}

/// An op whose work is a box of iterations, any part of which can be done by itself. Its functions create ops at the
/// rewriter's position.
pub struct Tileable {
    pub iterators: fn(Op<'_>) -> Vec<IteratorType>,
    /// Why no tile of this op can be made. The functions below may assume that it has passed.
    pub check: fn(Op<'_>) -> Result<(), &'static str>,
    /// Whether a loop can be cut at multiples of a number, where zero stands for a tile at the start.
    pub obstacle: fn(Op<'_>, usize, u64) -> Option<&'static Obstacle>,
    /// All iterations. The offsets are zero.
    pub domain: fn(&mut Rewriter<'_>, OpId) -> Tile,
    pub compute: fn(&mut Rewriter<'_>, OpId, &Tile) -> Tiled,
    /// Where the tile's part of a result goes.
    pub result_slice: fn(&mut Rewriter<'_>, OpId, usize, &Tile) -> Slice,
    /// The tile that computes a slice of a result, if there is one.
    pub tile_for: fn(&mut Rewriter<'_>, OpId, usize, &Slice) -> Option<Tile>,
}

/// No slice of a dimension whose static size is zero is valid.
pub fn require_elements(op: Op<'_>) -> Done<()> {
    match op.operands().any(|operand| shape_of(operand.ty()).contains(&0)) {
        true => Err("an operand has no elements".into()),
        false => Ok(()),
    }
}

/// The model of an op that can be tiled.
pub fn tileable(op: Op<'_>) -> Done<&'static Tileable> {
    let model = op.interface::<Tileable>().ok_or("only ops implementing TilingInterface are supported")?;
    if op.operands().any(|it| it.ty().is_memref() && memref::Layout::of(it.ty()).is_none()) {
        return Err("an operand's layout has no strides".into());
    }
    require_elements(op)?;
    (model.check)(op)?;
    Ok(model)
}

impl Tile {
    pub fn at_origin(sizes: Vec<FoldResult>) -> Self {
        Self { offsets: vec![number(0); sizes.len()], sizes }
    }

    pub fn of(slice: &Slice) -> Self {
        Self { offsets: slice.offsets.clone(), sizes: slice.sizes.clone() }
    }

    /// The same box, of a tensor or a buffer.
    pub fn slice(&self) -> Slice {
        Slice { offsets: self.offsets.clone(), ..tensor::leading_slice(self.sizes.clone()) }
    }

    pub fn push(&mut self, offset: FoldResult, size: FoldResult) {
        self.offsets.push(offset);
        self.sizes.push(size);
    }

    /// Keeps one dimension of a slice of an op's operand within that, for a tile that may have no iterations.
    pub fn clamp(&mut self, rewriter: &mut Rewriter<'_>, (op, operand): (OpId, usize), dimension: usize) {
        rewriter.op(op).depart(&EMPTY_TILE);
        let whole = size_of(rewriter, rewriter.op(op).operand(operand).id(), dimension);
        self.offsets[dimension] = least(rewriter, self.offsets[dimension], whole);
        let left = difference(rewriter, whole, self.offsets[dimension]);
        let size = least(rewriter, self.sizes[dimension], left);
        self.sizes[dimension] = greatest(rewriter, size, number(0));
    }
}

impl Tiled {
    pub fn by(rewriter: &Rewriter<'_>, op: OpId, slices: Vec<OpId>) -> Self {
        Self { op, results: rewriter.op(op).results().ids(), slices }
    }

    /// A copy of an op that has slices in place of its first operands.
    pub fn on_slices(rewriter: &mut Rewriter<'_>, op: OpId, slices: Vec<OpId>) -> Self {
        let mut operands = rewriter.op(op).operands().ids();
        operands.iter_mut().zip(&slices).for_each(|(operand, &slice)| *operand = rewriter.op(slice).result(0).id());
        let copy = copy_with(rewriter, op, &operands);
        Self::by(rewriter, copy, slices)
    }
}

/// The numbers of the operands that an op's results are updated copies of.
pub fn init_positions(op: Op<'_>) -> Vec<usize> {
    let written = op.interface::<Destinations>().map_or(0..0, |model| (model.operands)(op));
    written.filter(|&at| op.operand(at).ty().is_tensor()).collect()
}

/// For each result, the tensor that its tiles are put into. An op that has no inits gets empty tensors, ahead of it.
pub fn destinations(rewriter: &mut Rewriter<'_>, op: OpId) -> ValueIds {
    let view = rewriter.op(op);
    if view.interface::<Destinations>().is_some() {
        return init_positions(view).into_iter().map(|at| view.operand(at).id()).collect();
    }
    let types = view.results().types();
    rewriter.inside(Position::Before(op), |rewriter| {
        let shapes = reify(rewriter, op).unwrap_or_default();
        shapes.iter().zip(types).map(|(sizes, ty)| tensor::empty_as(rewriter, sizes, ty)).collect()
    })
}

/// A copy of an op that starts from other tensors, if it has inits.
pub fn copy_onto(rewriter: &mut Rewriter<'_>, op: OpId, inits: &[ValueId]) -> OpId {
    let mut operands = rewriter.op(op).operands().ids();
    init_positions(rewriter.op(op)).into_iter().zip(inits).for_each(|(at, &init)| operands[at] = init);
    copy_with(rewriter, op, &operands)
}

/// A copy of an op with other operands, whose results have the types of its inits.
pub fn copy_with(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> OpId {
    let copy = rewriter.clone_op(op, &mut Mapping::default());
    rewriter.set_operands(copy, operands);
    for (result, at) in init_positions(rewriter.op(copy)).into_iter().enumerate() {
        rewriter.set_result_type(copy, result, rewriter.op(copy).operand(at).ty());
    }
    copy
}

impl Tileable {
    /// Computes a tile from other inits, and tells where in those each result goes.
    pub fn compute_onto(
        &self,
        rewriter: &mut Rewriter<'_>,
        op: OpId,
        tile: &Tile,
        inits: &[ValueId],
    ) -> (Tiled, Vec<Slice>) {
        let copy = copy_onto(rewriter, op, inits);
        let tiled = (self.compute)(rewriter, copy, tile);
        rewriter.erase_op(copy);
        let slices = (0..tiled.results.len()).map(|result| (self.result_slice)(rewriter, op, result, tile)).collect();
        (tiled, slices)
    }
}

pub fn size_of(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> FoldResult {
    let ty = rewriter.value(shaped).ty();
    match shape_of(ty)[dimension] {
        DYNAMIC if ty.is_tensor() => tensor::size_of(rewriter, shaped, dimension),
        DYNAMIC => {
            let index = value_of(rewriter, number(dimension as i64));
            rewriter.build(&memref::Dim).operands(&[shaped, index]).result(Type::INDEX).folded().into()
        }
        size => number(size),
    }
}

pub fn sizes_of(rewriter: &mut Rewriter<'_>, shaped: ValueId) -> Vec<FoldResult> {
    (0..shape_of(rewriter.value(shaped).ty()).len()).map(|dimension| size_of(rewriter, shaped, dimension)).collect()
}

/// A `tensor.extract_slice` or a `memref.subview`.
pub fn extract(rewriter: &mut Rewriter<'_>, source: ValueId, slice: &Slice) -> OpId {
    if rewriter.value(source).ty().is_tensor() {
        return tensor::build_extract_slice(rewriter, source, slice, &statics_of(&slice.sizes)).finish();
    }
    let ty = memref::subview_type(rewriter.value(source).ty(), slice, &vec![false; slice.sizes.len()]);
    memref::build_subview(rewriter, source, slice, ty.expect("the operand has strides")).finish()
}

pub fn extract_value(rewriter: &mut Rewriter<'_>, source: ValueId, slice: &Slice) -> ValueId {
    let op = extract(rewriter, source, slice);
    rewriter.op(op).result(0).id()
}

/// A slice of one of an op's operands.
pub fn extract_operand(rewriter: &mut Rewriter<'_>, op: OpId, operand: usize, tile: &Tile) -> OpId {
    extract(rewriter, rewriter.op(op).operand(operand).id(), &tile.slice())
}

/// Whether the op's result has nothing of this init in it.
pub fn is_overwritten(op: Op<'_>, init: usize) -> bool {
    match op.cast::<Structured>() {
        Some(op) => !op.reads_element(init) && is_projected_permutation(&op.maps()[init]),
        None => [&Pack, &Unpack, &Softmax].contains(&op.def()),
    }
}
