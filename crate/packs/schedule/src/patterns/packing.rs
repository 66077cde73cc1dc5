//! Folding empty tensors, pads, slices and transposes into `linalg.pack` and `linalg.unpack`.

use passlab_core::indexing::{Slice, all_known_as, known, mixed, statics_of, values_of};
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Body, DYNAMIC, FoldResult, Op, OpId, Pattern, Rewriter, Type, Value, ValueId, require,
};
use passlab_loops::affine::composed_apply;
use passlab_structured::linalg::{Pack, Structured, Unpack};
use passlab_structured::tensor::{self, Empty, ExtractSlice, Pad, UniformPad};

pub static FOLD_EMPTY_PACK: &[Pattern] = &[
    Pattern::new("FoldEmptyTensorWithPackOp", of_empty).rooted_at(&Pack),
    Pattern::new("FoldEmptyTensorWithUnPackOp", of_empty).rooted_at(&Unpack),
];

pub static FOLD_INTO_PACK: &[Pattern] = &[
    Pattern::new("FoldUnpackWithExtractSliceOp", slice_of_unpack).rooted_at(&ExtractSlice),
    Pattern::new("FoldPadWithPackOp", pack_of_pad).rooted_at(&Pack),
    Pattern::new("FoldProducerPackWithConsumerLinalgTransposeOp", transpose_of_pack),
    Pattern::new("FoldConsumerPackWithProducerLinalgTransposeOp", pack_of_transpose).rooted_at(&Pack),
    Pattern::new("FoldConsumerUnPackWithProducerLinalgTransposeOp", unpack_of_transpose).rooted_at(&Unpack),
    Pattern::new("FoldProducerUnPackWithConsumerLinalgTransposeOp", transpose_of_unpack),
];

/// How a pack or an unpack relates its two tensors.
struct Tiles {
    /// Empty for the identity.
    outer_order: Vec<i64>,
    tiled: Vec<i64>,
    sizes: Vec<FoldResult>,
    padding: Option<ValueId>,
}

fn permuted<T: Copy>(list: &[T], order: &[i64]) -> Vec<T> {
    if order.is_empty() { list.to_vec() } else { order.iter().map(|&at| list[at as usize]).collect() }
}

fn inverse(order: &[i64]) -> Vec<i64> {
    let mut inverse = vec![0; order.len()];
    (0..).zip(order).for_each(|(at, &from)| inverse[from as usize] = at);
    inverse
}

impl Tiles {
    fn of(op: Op<'_>) -> Self {
        // The two ops have the same properties.
        let view = Unpack { op };
        let padding = op.cast::<Pack>().and_then(Pack::padding_value).map(Value::id);
        Self {
            outer_order: view.outer_dims_perm().to_vec(),
            tiled: view.inner_dims_pos().to_vec(),
            sizes: mixed(view.static_inner_tiles(), op.operands().slice(2 + usize::from(padding.is_some())..)),
            padding,
        }
    }

    /// The same, for a packed tensor whose dimensions are taken in this order.
    fn with_packed_order(self, order: &[i64]) -> Option<Self> {
        let rank = order.len() - self.tiled.len();
        let (outer, inner) = order.split_at(rank);
        require!(outer.iter().all(|&at| at < rank as i64), "the transpose mixes tiles with outer dimensions");
        let inner: Vec<_> = inner.iter().map(|at| at - rank as i64).collect();
        let outer_order = if self.outer_order.is_empty() { outer.to_vec() } else { permuted(&self.outer_order, outer) };
        Some(Self { outer_order, tiled: permuted(&self.tiled, &inner), sizes: permuted(&self.sizes, &inner), ..self })
    }

    /// The same, for a plain tensor that has each dimension at the place that `places` gives.
    fn with_plain_places(self, places: &[i64]) -> Self {
        let tiled = self.tiled.iter().map(|&at| places[at as usize]).collect();
        Self { outer_order: permuted(places, &self.outer_order), tiled, ..self }
    }

    /// Whether a plain tensor of this shape takes up as many tiles as the packed shape has.
    fn has_no_spare_tile(&self, body: &Body, plain: &[i64], packed: &[i64]) -> bool {
        let outer = permuted(&packed[..plain.len()], &inverse(&self.outer_order));
        self.tiled.iter().zip(&self.sizes).all(|(&at, &tile)| {
            let (size, count) = (plain[at as usize], outer[at as usize]);
            let tile = known(body, tile).filter(|&tile| tile > 0 && size != DYNAMIC && count != DYNAMIC);
            tile.is_some_and(|tile| (size as u64).div_ceil(tile as u64) == count as u64)
        })
    }

    fn empty_for(&self, rewriter: &mut Rewriter<'_>, plain: ValueId) -> ValueId {
        let count = AffineMap::new(0, 2, vec![AffineExpr::symbol(0).ceil_div(AffineExpr::symbol(1))]);
        let mut outer = tensor::sizes_of(rewriter, plain);
        for (&at, &tile) in self.tiled.iter().zip(&self.sizes) {
            outer[at as usize] = composed_apply(rewriter, &count, &[outer[at as usize], tile]);
        }
        let sizes = [permuted(&outer, &self.outer_order), self.sizes.clone()].concat();
        tensor::empty(rewriter, &sizes, rewriter.value(plain).ty().element_or_self())
    }

    fn replace(&self, rewriter: &mut Rewriter<'_>, old: OpId, packs: bool, source: ValueId, dest: ValueId) {
        let ty = rewriter.value(dest).ty();
        let mut builder = rewriter.build(if packs { &Pack } else { &Unpack }).operand(source).operand(dest);
        if packs {
            builder = builder.operands(self.padding.as_slice());
        }
        let new = builder.operands(&values_of(&self.sizes)).result(ty);
        let array = |list: &[i64]| Attr::int_array(Type::I64, list);
        let value = new
            .attr("outer_dims_perm", (!self.outer_order.is_empty()).then(|| array(&self.outer_order)))
            .attr("inner_dims_pos", array(&self.tiled))
            .attr("static_inner_tiles", array(&statics_of(&self.sizes)))
            .value();
        let value = tensor::cast_unless_same(rewriter, value, rewriter.op(old).result(0).ty());
        rewriter.replace_op(old, &[value]);
    }
}

fn of_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    op.operand(0).defined_by::<Empty>()?;
    require!(Tiles::of(op).padding.is_none(), "the padding has a value");
    rewriter.replace_op(id, &[op.operand(1).id()]);
    Some(())
}

fn pack_of_pad(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pack = rewriter.view::<Pack>(id);
    let pad = pack.source().defined_by::<Pad>().filter(|pad| pad.nofold().is_none())?;
    let uniform = UniformPad::of(pad)?;
    let value = tensor::uniform_padding(pad)?;
    let is_same =
        |own: Value<'_>| own.id() == value.id() || own.constant().is_some_and(|it| value.constant() == Some(it));
    require!(pack.padding_value().is_none_or(is_same), "the two ops pad with different values");
    let mut tiles = Tiles::of(pack.op);
    let is_absorbed = |(at, &high)| tiles.tiled.contains(&at) || known(rewriter, high) == Some(0);
    require!(
        all_known_as(rewriter, &uniform.low, 0) && (0..).zip(&uniform.high).all(is_absorbed),
        "the padding is not at the end of tiled dimensions"
    );
    let is_tight = tiles.has_no_spare_tile(rewriter, pad.source().ty().shape()?, pack.dest().ty().shape()?);
    require!(is_tight, "a whole tile may be padding");
    let source = pad.source().id();
    let dest = pack.dest().id();
    tiles.padding = Some(uniform.value(rewriter));
    tiles.replace(rewriter, id, true, source, dest);
    Some(())
}

fn slice_of_unpack(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let unpack = op.operand(0).defined_by::<Unpack>()?;
    let slice = Slice::of(op);
    let ty = op.result(0).ty();
    let shape = ty.shape()?;
    let is_leading = all_known_as(rewriter, &slice.offsets, 0) && all_known_as(rewriter, &slice.strides, 1);
    require!(is_leading && shape.len() == slice.sizes.len(), "the slice does more than cut off the ends");
    let tiles = Tiles::of(unpack.op);
    let whole = unpack.dest().ty().shape()?;
    let is_kept = |at: usize| tiles.tiled.contains(&(at as i64)) || (shape[at] == whole[at] && shape[at] != DYNAMIC);
    let is_tight = tiles.has_no_spare_tile(rewriter, shape, unpack.source().ty().shape()?);
    require!(is_tight && (0..shape.len()).all(is_kept), "the slice may cut off a whole tile");
    let source = unpack.source().id();
    let dest = tensor::empty_as(rewriter, &slice.sizes, ty);
    tiles.replace(rewriter, id, false, source, dest);
    Some(())
}

/// For an op that only transposes a tensor, the dimension of its input that each of its result is.
fn transposition(op: Op<'_>) -> Option<Vec<i64>> {
    let op = op.cast::<Structured>().filter(|op| op.operands().len() == 2 && op.results().len() == 1)?;
    let passes_on = op.payload().only_op().is_some_and(|end| end.operands().only() == Some(op.element(0)));
    let [input, output] = [0, 1].map(|at| op.maps()[at].as_permutation());
    let (input, output) = input.zip(output).filter(|(input, output)| passes_on && input != output)?;
    output.iter().map(|dim| input.iter().position(|other| other == dim).map(|at| at as i64)).collect()
}

fn transpose_of_pack(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let order = transposition(rewriter.op(id))?;
    let pack = rewriter.op(id).operand(0).result_of(&Pack)?;
    let tiles = Tiles::of(pack).with_packed_order(&order)?;
    let source = pack.operand(0).id();
    let dest = tiles.empty_for(rewriter, source);
    tiles.replace(rewriter, id, true, source, dest);
    Some(())
}

fn pack_of_transpose(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let transpose = rewriter.op(id).operand(0).defining_op()?;
    let tiles = Tiles::of(rewriter.op(id)).with_plain_places(&transposition(transpose)?);
    let source = transpose.operand(0).id();
    let dest = tiles.empty_for(rewriter, source);
    tiles.replace(rewriter, id, true, source, dest);
    Some(())
}

fn transpose_of_unpack(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let order = transposition(op)?;
    let unpack = op.operand(0).result_of(&Unpack)?;
    let tiles = Tiles::of(unpack).with_plain_places(&inverse(&order));
    tiles.replace(rewriter, id, false, unpack.operand(0).id(), op.operand(1).id());
    Some(())
}

fn unpack_of_transpose(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let transpose = rewriter.op(id).operand(0).defining_op()?;
    let tiles = Tiles::of(rewriter.op(id)).with_packed_order(&inverse(&transposition(transpose)?))?;
    let source = transpose.operand(0).id();
    let sizes = reify(rewriter, id)?.pop()?;
    let dest = tensor::empty_as(rewriter, &sizes, rewriter.op(id).result(0).ty());
    tiles.replace(rewriter, id, false, source, dest);
    Some(())
}
