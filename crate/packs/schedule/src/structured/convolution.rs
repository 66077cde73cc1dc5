//! Other ways to compute a 2-D convolution: with one axis less, with another filter layout, or as a matrix product.

use passlab_core::indexing::{Reassociation, statics_of, values_of};
use passlab_core::memref::{Alloc, Dealloc};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, BlockId, Departure, Mapping, Op, OpDef, OpId, Position, Rewriter, Type, ValueId,
    ValueIds,
};
use passlab_structured::linalg::{
    self, Indexed, IteratorType, NamedOp, Nest, Structured, build_generic, inverse, permuted, shape_of,
};
use passlab_structured::tensor::{self, leading_slice};

use super::reduction::combiner;
use super::tile::sizes_of;
use super::{Done, maker_of, number, result_of};

static LEAKED_FILTER: Departure = Departure {
    name: "transposed-filter-leak",
    reference: "mlir-opt never frees the buffer that it transposes a filter into",
};

const FAILED: &str = "failed to apply";

/// Each op with two axes, and the one with one axis.
static NARROWER: [(&OpDef, &OpDef); 11] = [
    (&linalg::Conv2D, &linalg::Conv1D),
    (&linalg::Conv2DNhwcHwcf, &linalg::Conv1DNwcWcf),
    (&linalg::Conv2DNchwFchw, &linalg::Conv1DNcwFcw),
    (&linalg::DepthwiseConv2DNhwcHwc, &linalg::DepthwiseConv1DNwcWc),
    (&linalg::PoolingNhwcSum, &linalg::PoolingNwcSum),
    (&linalg::PoolingNchwSum, &linalg::PoolingNcwSum),
    (&linalg::PoolingNhwcMax, &linalg::PoolingNwcMax),
    (&linalg::PoolingNchwMax, &linalg::PoolingNcwMax),
    (&linalg::PoolingNhwcMin, &linalg::PoolingNwcMin),
    (&linalg::PoolingNhwcMaxUnsigned, &linalg::PoolingNwcMaxUnsigned),
    (&linalg::PoolingNhwcMinUnsigned, &linalg::PoolingNwcMinUnsigned),
];

/// For each axis that a window slides along, its dimension in the image, in the filter and in the output.
fn axes(op: Structured<'_>) -> Vec<[usize; 3]> {
    let maps = op.maps();
    let axis = |(at, subscript): (usize, &AffineExpr)| {
        let is_part = |other: &AffineExpr| other.as_variable().is_some_and(|variable| subscript.uses(variable));
        let [filter, output] = [&maps[1], &maps[maps.len() - 1]].map(|map| map.results.iter().position(is_part));
        subscript.as_dim().is_none().then_some([at, filter?, output?])
    };
    maps[0].results.iter().enumerate().filter_map(axis).collect()
}

/// The stride or the dilation along an axis.
pub fn spacing(op: Op<'_>, name: &str, axis: usize) -> i64 {
    op.attr(name).and_then(Attr::as_dense).and_then(|dense| dense.get(axis).as_i64()).unwrap_or(1)
}

/// Drops an axis along which both the window and the output have size one.
pub fn drop_unit_axis(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let &(_, def) = NARROWER.iter().find(|(wide, _)| rewriter.op(op).is(wide)).ok_or(FAILED)?;
    let view = Some(rewriter.view::<Structured>(op)).filter(|op| op.is_on_tensors()).ok_or(FAILED)?;
    let axes = axes(view);
    let is_unit = |axis: &[usize; 3]| (1..3).all(|at| shape_of(view.operand(at).ty())[axis[at]] == 1);
    let dropped = axes.iter().position(is_unit).ok_or(FAILED)?;
    let spacings = ["strides", "dilations"].map(|name| (name, spacing(view.op, name, 1 - dropped)));
    let output = view.operand(2).id();
    let [image, filter, init] = [0, 1, 2].map(|at| {
        let operand = rewriter.op(op).operand(at).id();
        let mut sizes = tensor::sizes_of(rewriter, operand);
        sizes[axes[dropped][at]] = number(1);
        let mut shape = statics_of(&sizes);
        shape.remove(axes[dropped][at]);
        tensor::build_extract_slice(rewriter, operand, &leading_slice(sizes), &shape).value()
    });
    let mut named = NamedOp::new(def, &[image, filter], init);
    for (name, value) in spacings.into_iter().filter(|(name, _)| def.property_index(name).is_some()) {
        named = named.with(name, Attr::splat(Type::vector(&[1], Type::I64), Attr::integer(Type::I64, value)));
    }
    let narrow = named.create(rewriter).ok_or(FAILED)?;
    let whole = leading_slice(tensor::sizes_of(rewriter, output));
    tensor::build_insert_slice(rewriter, result_of(rewriter, narrow), output, &whole).replace(op);
    Ok(narrow)
}

/// Turns an FHWC filter into an HWCF one.
pub fn transpose_filter(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let pairs =
        [(&linalg::Conv2DNhwcFhwc, &linalg::Conv2DNhwcHwcf), (&linalg::Conv2DNhwcFhwcQ, &linalg::Conv2DNhwcHwcfQ)];
    let (_, def) = pairs.into_iter().find(|(old, _)| rewriter.op(op).is(old)).ok_or("not supported")?;
    let view = rewriter.view::<Structured>(op);
    let mut named = NamedOp::new(def, &view.inputs().ids(), view.inits().at(0).id());
    for (name, value) in ["strides", "dilations"].into_iter().filter_map(|name| Some((name, view.attr(name)?))) {
        named = named.with(name, value);
    }
    let filter = named.inputs[1];
    let ty = rewriter.value(filter).ty();
    let order = [1, 2, 3, 0];
    let sizes = permuted(&sizes_of(rewriter, filter), &order);
    let dest = if ty.is_tensor() {
        tensor::empty_as(rewriter, &sizes, ty)
    } else {
        let ty = Type::memref(&statics_of(&sizes), ty.element_or_self(), None, None);
        Alloc::builder(rewriter).dynamic_sizes(&values_of(&sizes)).memref(ty).create_value()
    };
    let transpose = NamedOp::transpose(filter, dest, &order).create(rewriter).ok_or(FAILED)?;
    named.inputs[1] = if ty.is_tensor() { result_of(rewriter, transpose) } else { dest };
    let new = named.create(rewriter).ok_or(FAILED)?;
    if !ty.is_tensor() {
        rewriter.op(op).depart(&LEAKED_FILTER);
        rewriter.inside(Position::After(new), |rewriter| Dealloc::builder(rewriter).memref(dest).create());
    }
    rewriter.replace_op_with(op, new);
    Ok(new)
}

/// A tensor of this shape, each element of which is the one of `source` at these subscripts.
fn gather(rewriter: &mut Rewriter<'_>, source: ValueId, shape: &[i64], subscripts: Vec<AffineExpr>) -> ValueId {
    let ty = Type::tensor(shape, rewriter.value(source).ty().element_or_self());
    let empty = tensor::Empty::builder(rewriter).result(ty).create_value();
    let identity = AffineMap::identity(shape.len() as u32);
    let maps = [identity.with_results(subscripts), identity];
    let iterators = vec![IteratorType::Parallel; shape.len()];
    let op = build_generic(rewriter, &[source], &[empty], &maps, &iterators, &|_, elements| vec![elements[0]]);
    result_of(rewriter, op)
}

fn transposed(rewriter: &mut Rewriter<'_>, source: ValueId, order: &[i64]) -> ValueId {
    let shape = permuted(shape_of(rewriter.value(source).ty()), order);
    gather(rewriter, source, &shape, inverse(order).into_iter().map(|at| AffineExpr::dim(at as u32)).collect())
}

fn merged<const N: usize>(rewriter: &mut Rewriter<'_>, source: ValueId, lengths: [usize; N]) -> ValueId {
    tensor::collapse(rewriter, source, &Reassociation::from_lengths(lengths))
}

/// The digits of a loop's counter, in a basis of these sizes.
fn digits(position: u32, sizes: &[i64]) -> Vec<AffineExpr> {
    let digit = |at: usize| {
        let counter = AffineExpr::dim(position);
        let rest = if at == 0 { counter } else { counter.modulo(sizes[at..].iter().product::<i64>()) };
        rest.floor_div(sizes[at + 1..].iter().product::<i64>())
    };
    (0..sizes.len()).map(digit).collect()
}

/// Copies each window of the image into a row or a column of a matrix, and multiplies that by the filter. Gives the op
/// that copies, and the one with the result.
pub fn to_product(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<[OpId; 2]> {
    let view = rewriter.op(op);
    let kinds =
        [&linalg::Conv2DNhwcHwcf, &linalg::Conv2DNhwcFhwc, &linalg::Conv2DNchwFchw, &linalg::DepthwiseConv2DNhwcHwc];
    let kind = kinds.into_iter().position(|def| view.is(def)).ok_or("not supported")?;
    if !view
        .operands()
        .all(|it| it.ty().is_tensor() && it.ty().element_count().is_some_and(|count| count > 0 && count < 1 << 62))
    {
        return Err("expected tensors of static shapes".into());
    }
    let [columns, result] = if kind == 3 { depthwise_product(rewriter, op)? } else { product(rewriter, op) };
    rewriter.replace_op(op, &[result]);
    Ok([columns, result].map(|value| maker_of(rewriter, value)))
}

fn product(rewriter: &mut Rewriter<'_>, op: OpId) -> [ValueId; 2] {
    let view = rewriter.view::<Structured>(op);
    let [image, filter, output] = [0, 1, 2].map(|at| view.operand(at).id());
    let shape = shape_of(view.operand(2).ty());
    // The loops are those of the output, and then those of a window.
    let sizes = view.static_ranges();
    let is_channels_first = view.is(&linalg::Conv2DNchwFchw);
    let is_filters_last = view.is(&linalg::Conv2DNhwcHwcf);
    let to_image = view.maps().swap_remove(0);
    let [batch, row, column, inner] = [0, 1, 2, 3].map(AffineExpr::dim);
    let unused = AffineExpr::constant(0);
    let window = sizes[4..].iter().product();
    let (groups, loops, matrix) = if is_channels_first {
        let loops = [vec![batch.clone(), unused], digits(2, &sizes[2..4]), digits(1, &sizes[4..])];
        ([1, 1, 2], loops.concat(), [sizes[0], window, sizes[2] * sizes[3]])
    } else {
        let loops = [vec![batch.clone()], digits(1, &sizes[1..3]), vec![unused], digits(2, &sizes[4..])];
        ([1, 2, 1], loops.concat(), [sizes[0], sizes[1] * sizes[2], window])
    };
    let filter = merged(rewriter, filter, if is_filters_last { [3, 1] } else { [1, 3] });
    let output = merged(rewriter, output, groups);
    let columns = gather(rewriter, image, &matrix, to_image.replace_dims_and_symbols(&loops, &[], 3, 0).results);

    let indexed = |value, subscripts: &[&AffineExpr]| Indexed {
        value,
        map: AffineMap::new(4, 0, subscripts.iter().copied().cloned().collect()),
    };
    let inputs = match (is_channels_first, is_filters_last) {
        (true, _) => vec![indexed(filter, &[&row, &inner]), indexed(columns, &[&batch, &inner, &column])],
        (_, true) => vec![indexed(columns, &[&batch, &row, &inner]), indexed(filter, &[&inner, &column])],
        _ => vec![indexed(columns, &[&batch, &row, &inner]), indexed(filter, &[&column, &inner])],
    };
    let iterators = [[IteratorType::Parallel; 3].as_slice(), &[IteratorType::Reduction]].concat();
    let nest = Nest { inputs, inits: vec![indexed(output, &[&batch, &row, &column])], iterators };
    let (generic, block) = nest.create_with_block(rewriter, &[]);
    copy_body(rewriter, op, block, is_channels_first);
    if let Some(sum) = combiner(rewriter.view::<Structured>(generic), 0) {
        let operands = [sum.operand(1).id(), sum.operand(0).id()];
        rewriter.set_operands(sum.id(), &operands);
    }
    [columns, tensor::expand_to(rewriter, result_of(rewriter, generic), &Reassociation::from_lengths(groups), shape)]
}

/// Fills a block with a product's body. If the inputs have changed places, so do the factors.
fn copy_body(rewriter: &mut Rewriter<'_>, op: OpId, block: BlockId, is_swapped: bool) {
    let old = rewriter.view::<Structured>(op).payload();
    let mut elements = rewriter.block(block).arguments().ids();
    elements.swap(0, usize::from(is_swapped));
    let mut mapping = Mapping::default();
    mapping.values.extend(old.arguments().ids().into_iter().zip(elements));
    let mut steps = old.op_ids();
    // The body converts each input that needs it, multiplies, adds and yields.
    let multiplication = steps.len() - 3;
    if is_swapped {
        steps[..multiplication].reverse();
    }
    let copy = |rewriter: &mut Rewriter<'_>| steps.iter().map(|&step| rewriter.clone_op(step, &mut mapping)).collect();
    let copies: Vec<_> = rewriter.inside(Position::End(block), copy);
    if is_swapped {
        let factors: ValueIds =
            rewriter.op(copies[multiplication]).operands().rev().map(|factor| factor.id()).collect();
        rewriter.set_operands(copies[multiplication], &factors);
    }
}

/// Each channel of each image is a product of a matrix and a vector.
fn depthwise_product(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<[ValueId; 2]> {
    let view = rewriter.view::<Structured>(op);
    let [image, filter, output] = [0, 1, 2].map(|at| view.operand(at).id());
    let sizes = permuted(&view.static_ranges(), &[0, 3, 1, 2, 4, 5]);
    if sizes[0] != 1 {
        return Err("expected a depthwise convolution of one image".into());
    }
    let slid = |axis: u32| {
        let [stride, dilation] = ["strides", "dilations"].map(|name| spacing(view.op, name, axis as usize));
        AffineExpr::dim(2 + axis) * stride + AffineExpr::dim(4 + axis) * dilation
    };
    let subscripts = vec![AffineExpr::dim(0), AffineExpr::dim(1), slid(0), slid(1)];
    let image = transposed(rewriter, image, &[0, 3, 1, 2]);
    let filter = transposed(rewriter, filter, &[2, 0, 1]);
    let output = transposed(rewriter, output, &[0, 3, 1, 2]);
    let columns = gather(rewriter, image, &sizes, subscripts);
    let inputs = [merged(rewriter, columns, [2, 2, 2]), merged(rewriter, filter, [1, 2])];
    let output = merged(rewriter, output, [2, 2]);
    let product = NamedOp::new(&linalg::BatchMatvec, &inputs, output).create_value(rewriter).ok_or(FAILED)?;
    let result = tensor::expand_to(rewriter, product, &Reassociation::from_lengths([2, 2]), &sizes[..4]);
    Ok([columns, transposed(rewriter, result, &[0, 2, 3, 1])])
}
