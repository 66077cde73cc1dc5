//! Recognising matrix products, convolutions and poolings.

use passlab_core::arith;
use passlab_ir::affine::BinaryOp;
use passlab_ir::{AffineExpr, AffineMap, Attr, Departure, MAX_NESTING, OpDef, Type, Value, require};

use crate::complex;
use crate::linalg::{self, BatchMatmul, IteratorType, Matmul, NamedOp, Nest, Structured, TypeFn, is_windowed};

static TRANSPOSED: Departure = Departure {
    name: "specialize-transposed-product",
    reference: "mlir-opt makes a matrix product without indexing maps, which is wrong when an input is transposed",
};
static CONVERSIONS: Departure = Departure {
    name: "specialize-product-conversions",
    reference: "mlir-opt makes a matrix product that converts its inputs with their signs, whatever the body did",
};

/// The maps with their loops numbered in the order in which they first appear, from the last map to the first.
fn renumbered(maps: &[AffineMap]) -> Vec<AffineMap> {
    let mut numbers = vec![None; maps.first().map_or(0, |map| map.dims as usize)];
    let mut unused = 0..;
    for subscript in maps.iter().rev().flat_map(|map| &map.results) {
        subscript.walk(&mut |part| {
            if let Some(number) = part.as_dim().map(|old| &mut numbers[old as usize]).filter(|it| it.is_none()) {
                *number = unused.next();
            }
        });
    }
    let dims: Vec<_> = numbers.iter().map(|number| AffineExpr::dim(number.unwrap_or(0))).collect();
    maps.iter().map(|map| map.replace_dims_and_symbols(&dims, &[], map.dims, 0).simplified()).collect()
}

fn named_like(def: &'static OpDef, nest: &Nest) -> NamedOp {
    NamedOp::new(def, &nest.inputs.iter().map(|input| input.value).collect::<Vec<_>>(), nest.inits[0].value)
}

/// Whether the op reduces along exactly the loops that do not index its result.
fn reduces_the_rest(nest: &Nest) -> bool {
    let mut loops = nest.iterators.iter().zip(nest.inits[0].map.used_inputs());
    loops.all(|(&kind, is_kept)| is_kept == (kind == IteratorType::Parallel))
}

pub fn contraction(op: Structured<'_>, nest: &Nest) -> Option<NamedOp> {
    require!(nest.inputs.len() == 2 && reduces_the_rest(nest), "the op is no product of two inputs");
    let def = match nest.iterators.len() {
        3 => &Matmul,
        4 => &BatchMatmul,
        _ => return None,
    };
    let usual = named_like(def, nest).usual_maps(op.body())?;
    let own = renumbered(&op.maps());
    let mut variants = [None, Some(0), Some(1)].into_iter().map(|operand| with_transposed(&usual, operand));
    let maps = variants.find(|maps| renumbered(maps) == own)?;
    require!(is_sum_of_products(op), "the body is no sum of products");
    let signed = named_like(def, nest).with_maps(&maps);
    let unsigned = named_like(def, nest).with_maps(&maps).with(&Matmul::key().conversion(), TypeFn::Unsigned.into());
    if maps != usual {
        op.depart(&TRANSPOSED);
    }
    if signed.computes_same_as(op.payload()) {
        return Some(signed);
    }
    op.depart(&CONVERSIONS);
    unsigned.computes_same_as(op.payload()).then_some(unsigned)
}

/// The maps, with the last two subscripts of one operand swapped.
fn with_transposed(maps: &[AffineMap], operand: Option<usize>) -> Vec<AffineMap> {
    let mut maps = maps.to_vec();
    if let Some(subscripts) = operand.map(|at| &mut maps[at].results) {
        let last = subscripts.len() - 1;
        subscripts.swap(last - 1, last);
    }
    maps
}

/// Whether the body adds the product of the inputs to the init, whatever ops of one operand lie between.
fn is_sum_of_products(op: Structured<'_>) -> bool {
    fn behind_conversions(value: Value<'_>) -> Value<'_> {
        let source =
            |value: &Value<'_>| value.defining_op().is_some_and(|it| it.operands().len() == 1 && it.is_effect_free());
        let chain = std::iter::successors(Some(value), |value| {
            value.defining_op().filter(|_| source(value)).map(|it| it.operand(0))
        });
        chain.take(MAX_NESTING).last().unwrap_or(value)
    }
    let terms = |value, kinds: [&OpDef; 3]| {
        let maker = behind_conversions(value).defining_op().filter(|maker| kinds.contains(&maker.def()))?;
        Some([0, 1].map(|at| behind_conversions(maker.operand(at))))
    };
    let sum = terms(op.terminator().operand(0), [&arith::AddF, &arith::AddI, &complex::Add]);
    let product =
        sum.filter(|sum| sum.contains(&op.element(2))).and_then(|sum| sum.into_iter().find(|&it| it != op.element(2)));
    let factors = product.and_then(|product| terms(product, [&arith::MulF, &arith::MulI, &complex::Mul]));
    factors.is_some_and(|factors| factors.contains(&op.element(0)) && factors.contains(&op.element(1)))
}

/// The stride and the dilation in a subscript such as `h * 2 + H * 3`.
fn window_steps(subscript: &AffineExpr, nest: &Nest) -> Option<[i64; 2]> {
    let (left, right) = subscript.as_binary(BinaryOp::Add)?;
    let term = |term: &AffineExpr| {
        let (counter, factor) = term.as_binary_with_constant(BinaryOp::Mul).unwrap_or((term, 1));
        Some((nest.iterators[counter.as_dim()? as usize], factor))
    };
    match (term(left)?, term(right)?) {
        ((IteratorType::Parallel, stride), (_, dilation)) | ((_, dilation), (_, stride)) => Some([stride, dilation]),
    }
}

pub fn convolution(op: Structured<'_>, nest: &Nest) -> Option<NamedOp> {
    require!(nest.inputs.len() >= 2 && reduces_the_rest(nest), "the op has no window");
    let steps: Vec<_> =
        nest.inputs[0].map.results.iter().filter_map(|subscript| window_steps(subscript, nest)).collect();
    require!(!steps.is_empty(), "no subscript slides a window");
    let ty = Type::tensor(&[steps.len() as i64], Type::I64);
    let [strides, dilations] =
        [0, 1].map(|at| Attr::dense(ty, steps.iter().map(|it| Attr::integer(Type::I64, it[at]))));
    let maps = renumbered(&op.maps());
    let candidates = linalg::DIALECT.all_ops().filter(|def| is_windowed(def)).filter_map(|def| {
        let named = named_like(def, nest);
        match def.property_index("strides").map(|slot| def.properties[slot].constraint.accepts) {
            Some(accepts) => accepts(strides).then(|| named.with("strides", strides).with("dilations", dilations)),
            None => Some(named),
        }
    });
    let has_same_maps = |named: &NamedOp| named.usual_maps(op.body()).is_some_and(|own| renumbered(&own) == maps);
    candidates.filter(has_same_maps).find(|named| named.computes_same_as(op.payload()))
}
