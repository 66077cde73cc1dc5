//! Having a structured op work on operands that are laid out in tiles.
//!
//! Each packed loop becomes one over tiles, and a new innermost one within a tile. Tiles that are not full are padded,
//! so the op does iterations that it did not do before. What those give along a parallel loop is dropped. Along a
//! reduction, the padding must be such that they add nothing.

use passlab_core::indexing::{known, with_list};
use passlab_ir::affine::Variable;
use passlab_ir::{
    AffineExpr, Attr, DYNAMIC, Departure, FoldResult, Mapping, Op, OpDef, OpId, Rewriter, Type, ValueId, ValueIds,
};
use passlab_structured::linalg::{
    Generic, Index, IteratorType, Nest, Pack, Structured, Tiling, Unpack, generalize, permuted, replace_counters,
    shape_of,
};
use passlab_structured::tensor;

use super::pad::{harmless_padding, scalar};
use super::rearrange::interchange;
use super::tileable::nest::loop_sizes;
use super::{Done, evaluate, number, result_of, value_of};

static TILE_COUNTER: Departure =
    Departure { name: "packed-index", reference: "mlir-opt lets a linalg.index of a packed loop count tiles" };

/// How a tensor is cut into tiles.
#[derive(Default)]
struct Layout {
    outer_order: Vec<i64>,
    tiled: Vec<i64>,
    tiles: Vec<FoldResult>,
}

impl Layout {
    fn empty_for(&self, rewriter: &mut Rewriter<'_>, source: ValueId) -> ValueId {
        let ty = rewriter.value(source).ty();
        let size = |(at, &size): (usize, &i64)| match size {
            DYNAMIC => {
                let index = value_of(rewriter, number(at as i64));
                tensor::Dim::builder(rewriter).source(source).index(index).create_value().into()
            }
            size => number(size),
        };
        let mut sizes: Vec<FoldResult> = shape_of(ty).iter().enumerate().map(size).collect();
        for (&at, &tile) in self.tiled.iter().zip(&self.tiles) {
            let count = AffineExpr::dim(0).ceil_div(AffineExpr::dim(1));
            sizes[at as usize] = evaluate(rewriter, count, 2, &[sizes[at as usize], tile]);
        }
        if !self.outer_order.is_empty() {
            sizes = permuted(&sizes, &self.outer_order);
        }
        sizes.extend(&self.tiles);
        tensor::empty(rewriter, &sizes, ty.element_or_self())
    }

    /// A pack, which may have a padding value, or an unpack.
    fn create(
        &self,
        rewriter: &mut Rewriter<'_>,
        def: &'static OpDef,
        operands: [ValueId; 2],
        padding: Option<ValueId>,
    ) -> OpId {
        let ty = rewriter.value(operands[1]).ty();
        let list = |numbers: &[i64]| Attr::int_array(Type::I64, numbers);
        let mut builder = rewriter.build(def).operand(operands[0]).operand(operands[1]);
        if def == &Pack {
            builder = builder.operands(padding.as_slice());
        }
        with_list(builder, "static_inner_tiles", &self.tiles)
            .attr("inner_dims_pos", list(&self.tiled))
            .attr("outer_dims_perm", (!self.outer_order.is_empty()).then(|| list(&self.outer_order)))
            .result(ty)
            .finish()
    }
}

/// Packs each loop whose size is not zero, and gives the op that computes on the packed operands.
pub fn pack(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[FoldResult]) -> Done<OpId> {
    let view = rewriter.view::<Structured>(op);
    let mut nest = Nest::of(view);
    let count = nest.iterators.len();
    if sizes.len() != count {
        return Err(format!("requires number of packed sizes match the number of loops ({} vs {count})", sizes.len()));
    }
    if !view.is_on_tensors() || sizes.iter().any(|&size| known(rewriter, size).is_some_and(|size| size < 0)) {
        return Err("data tiling failed".into());
    }
    let packed: Vec<_> = (0..count).filter(|&at| known(rewriter, sizes[at]) != Some(0)).collect();
    let divides =
        |size: i64, tile: FoldResult| size != DYNAMIC && known(rewriter, tile).is_some_and(|tile| size % tile == 0);
    let ranges = view.static_ranges();
    let is_padded = |&at: &usize| !divides(ranges[at], sizes[at]) && known(rewriter, sizes[at]) != Some(1);
    let padded: Vec<_> = packed.iter().copied().filter(is_padded).collect();
    let mut layouts = Vec::new();
    for operand in nest.operands_mut() {
        let mut layout = Layout::default();
        let subscripts = operand.map.results.clone();
        operand.map.dims += packed.len() as u32;
        for (inner, &at) in (count as u32..).zip(&packed) {
            let mut users = (0..).zip(&subscripts).filter(|(_, it)| it.uses(Variable::of_input(at, count as u32)));
            let Some((dimension, subscript)) = users.next() else { continue };
            if users.next().is_some() || subscript.as_dim().is_none() {
                return Err("data tiling failed".into());
            }
            operand.map.results.push(AffineExpr::dim(inner));
            layout.tiled.push(dimension);
            layout.tiles.push(sizes[at]);
        }
        let ty = rewriter.value(operand.value).ty();
        let fits = |(&at, &tile): (&i64, &FoldResult)| divides(shape_of(ty)[at as usize], tile);
        let is_exact =
            layout.tiled.is_empty() || (ty.has_static_shape() && layout.tiled.iter().zip(&layout.tiles).all(fits));
        layouts.push((layout, is_exact));
    }
    let values = harmless_padding(view, &padded)?;
    if view.counters().iter().any(|(_, at)| packed.contains(at)) {
        view.depart(&TILE_COUNTER);
    }
    let inits = view.inits().ids();
    nest.iterators.extend(packed.iter().map(|&at| nest.iterators[at]).collect::<Vec<_>>());
    rewriter.at(op);
    for ((operand, (layout, is_exact)), value) in nest.operands_mut().zip(&layouts).zip(values) {
        if !layout.tiled.is_empty() {
            let empty = layout.empty_for(rewriter, operand.value);
            let element = rewriter.value(empty).ty().element_or_self();
            let padding = if *is_exact { None } else { Some(scalar(rewriter, value, element)?) };
            let pack = layout.create(rewriter, &Pack, [operand.value, empty], padding);
            operand.value = result_of(rewriter, pack);
        }
    }
    let generic = nest.create_with_body_of(rewriter, op, &mut Mapping::default());
    replace_counters(rewriter, generic, &mut |rewriter, position| {
        let inner = count + packed.iter().position(|&at| at == position)?;
        let [outer, inner] = [position, inner].map(|at| Index::builder(rewriter).dim(at as i64).create_value().into());
        let sum = AffineExpr::dim(0) * AffineExpr::symbol(0) + AffineExpr::dim(1);
        let counter = evaluate(rewriter, sum, 2, &[outer, inner, sizes[position]]);
        Some(value_of(rewriter, counter))
    });
    let mut results = rewriter.op(generic).results().ids();
    for ((result, init), (layout, _)) in results.iter_mut().zip(inits).zip(&layouts[nest.inputs.len()..]) {
        if !layout.tiled.is_empty() {
            let unpack = layout.create(rewriter, &Unpack, [*result, init], None);
            *result = result_of(rewriter, unpack);
        }
    }
    rewriter.replace_op(op, &results);
    Ok(generic)
}

/// The last loops that can be the m, the n and the k of a matrix product.
pub fn product_loops(op: Structured<'_>) -> Option<[usize; 3]> {
    let maps = op.maps();
    let iterators = op.iterators();
    let [lhs, rhs, result] = <&[_; 3]>::try_from(&maps[..]).ok().filter(|_| op.inputs().len() == 2)?;
    let last = |kind: IteratorType, wanted: [bool; 3]| {
        (0..iterators.len()).rfind(|&at| {
            let has = [lhs, rhs, result].map(|map| map.results.contains(&AffineExpr::dim(at as u32)));
            iterators[at] == kind && has == wanted
        })
    };
    Some([
        last(IteratorType::Parallel, [true, false, true])?,
        last(IteratorType::Parallel, [false, true, true])?,
        last(IteratorType::Reduction, [true, true, false])?,
    ])
}

/// For each of m, n and k: its place among the three innermost loops, and its tile's size, or what the whole loop is
/// padded to a multiple of.
pub struct Product<'a> {
    pub order: &'a [i64],
    pub sizes: &'a [FoldResult],
    pub multiples: &'a [i64],
}

/// Moves the loops of a matrix product innermost, and packs them. Any other op is left alone.
pub fn pack_product(rewriter: &mut Rewriter<'_>, mut op: OpId, product: &Product<'_>) -> Done<OpId> {
    let view = rewriter.view::<Structured>(op);
    let Some(found) = product_loops(view).filter(|_| view.is_on_tensors()) else { return Ok(op) };
    if product.order.len() != 3 || product.sizes.len() != 3 {
        return Err("expected an order and sizes for m, n and k".into());
    }
    let mut order: Vec<_> = (0..view.iterators().len()).filter(|at| !found.contains(at)).map(|at| at as u32).collect();
    let places: Vec<_> = product.order.iter().map(|&place| order.len() + place as usize).collect();
    order.extend([0; 3]);
    places.iter().zip(found).for_each(|(&place, at)| order[place] = at as u32);
    if !view.is(&Generic) {
        op = generalize(rewriter, op);
    }
    interchange(rewriter, op, &order)?;
    let whole = loop_sizes(rewriter.at(op), op);
    let mut sizes = vec![number(0); order.len()];
    for (kind, &place) in places.iter().enumerate() {
        sizes[place] = match product.multiples.get(kind) {
            Some(&multiple) if multiple > 0 => {
                evaluate(rewriter, AffineExpr::dim(0).ceil_div(multiple) * multiple, 1, &[whole[place]])
            }
            _ => product.sizes[kind],
        };
    }
    pack(rewriter, op, &sizes)
}

/// The pack and the unpack around an operand of `compute`, given either, and the number of that operand.
fn relayouts_of(target: Op<'_>, compute: Structured<'_>) -> Done<(OpId, Option<OpId>, usize)> {
    let inputs = compute.inputs().len();
    let at = if target.is(&Pack) {
        let used =
            target.result(0).uses().next().filter(|used| used.op == compute.op && target.result(0).has_one_use());
        used.ok_or("not a single use by the LinalgOp target")?.index
    } else {
        let result = Some(target.operand(0)).filter(|source| source.defining_op() == Some(compute.op));
        inputs + result.ok_or("not produced by the LinalgOp target")?.index()
    };
    let pack = compute.operand(at).defining_op().filter(|op| op.is(&Pack) && op.result(0).has_one_use());
    let pack = pack.ok_or("could not find matching pack op")?;
    let Some(result) = at.checked_sub(inputs).map(|result| compute.result(result)) else {
        return Ok((pack.id(), None, at));
    };
    let is_inverse = |user: &Op<'_>| user.is(&Unpack) && Tiling::of(*user).is_same_as(&Tiling::of(pack), pack.body());
    let unpack = result.users().next().filter(is_inverse).filter(|_| result.has_one_use());
    Ok((pack.id(), Some(unpack.ok_or("could not find matching unpack op")?.id()), at))
}

/// Reorders the outer and the inner dimensions of a packed operand. Gives the new op, the pack, and any unpack.
pub fn transpose_packing(
    rewriter: &mut Rewriter<'_>,
    target: OpId,
    compute: OpId,
    [outer, inner]: [&[i64]; 2],
) -> Done<(OpId, OpId, Option<OpId>)> {
    if !rewriter.op(target).is(&Pack) && !rewriter.op(target).is(&Unpack) {
        return Err("requires target to map to a linalg.pack or linalg.unpack".into());
    }
    let view = rewriter.op(compute).cast::<Structured>().ok_or("requires a LinalgOp target")?;
    let (pack, unpack, at) = relayouts_of(rewriter.op(target), view)?;
    let tiling = Tiling::of(rewriter.op(pack));
    let rank = tiling.plain.len();
    let complete = |given: &[i64], count: usize, name: &str| match given.len() {
        0 => Ok((0..count as i64).collect()),
        length if length == count => Ok(given.to_vec()),
        _ => Err(format!("invalid {name}")),
    };
    let outer: Vec<i64> = complete(outer, rank, "outer_perm")?;
    let inner: Vec<i64> = complete(inner, tiling.tiles.len(), "inner_perm")?;
    let layout = Layout {
        outer_order: permuted(&tiling.outer_order, &outer),
        tiled: permuted(tiling.tiled, &inner),
        tiles: permuted(&tiling.tiles, &inner),
    };
    let mut nest = Nest::of(view);
    let source = rewriter.op(pack).operand(0).id();
    let padding = rewriter.view::<Pack>(pack).padding_value().map(|value| value.id());
    let empty = layout.empty_for(rewriter.at(pack), source);
    let new_pack = layout.create(rewriter, &Pack, [source, empty], padding);

    let order: Vec<_> = outer.into_iter().chain(inner.into_iter().map(|at| at + rank as i64)).collect();
    let operand = nest.operands_mut().nth(at).expect("the pack is an operand");
    operand.value = result_of(rewriter, new_pack);
    operand.map.results = permuted(&operand.map.results, &order);
    let generic = nest.create_with_body_of(rewriter.at(compute), compute, &mut Mapping::default());
    let results: ValueIds = rewriter.op(generic).results().ids();
    let new_unpack = unpack.map(|unpack| {
        let operands = [results[at - nest.inputs.len()], rewriter.op(unpack).operand(1).id()];
        let new = layout.create(rewriter.at(unpack), &Unpack, operands, None);
        rewriter.replace_op_with(unpack, new);
        new
    });
    rewriter.replace_op(compute, &results);
    rewriter.replace_op_with(pack, new_pack);
    Ok((generic, new_pack, new_unpack))
}
