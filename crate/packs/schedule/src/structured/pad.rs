//! Padding the operands of a structured op, so that it works on larger tensors, of which a slice is kept.

use passlab_core::elementwise::zero_of;
use passlab_core::indexing::{known, statics_of};
use passlab_core::{arith, ub};
use passlab_interfaces::result_shapes::reify;
use passlab_ir::affine::Variable;
use passlab_ir::{
    AffineExpr, Attr, DYNAMIC, Departure, FoldResult, Op, OpId, Rewriter, Type, Value, ValueId, ValueIds,
};
use passlab_loops::affine::Min;
use passlab_structured::bufferization::MaterializeInDestination;
use passlab_structured::complex;
use passlab_structured::linalg::{CopyOp, IteratorType, NamedOp, Structured, shape_of};
use passlab_structured::tensor::{self, UniformPad, leading_slice};

use super::bounds::{nearest_bound, upper_bound};
use super::reduction::{combiner, neutral};
use super::tile::{copy_with, extract_value, require_elements};
use super::tileable::nest::{MODEL, loop_sizes};
use super::{Done, difference, evaluate, greatest, maker_of, number};

static ZERO_PADDING: Departure = Departure {
    name: "zero-padded-reduction",
    reference: "mlir-opt pads the input of any reduction with zeros, which change a maximum or a product",
};

static NEGATIVE_PADDING: Departure = Departure {
    name: "negative-padding",
    reference: "mlir-opt pads an input by a negative amount if it is larger than what its subscripts reach",
};

/// A constant of this type, which is zero unless a value is given.
pub fn scalar(rewriter: &mut Rewriter<'_>, value: Option<Attr>, ty: Type) -> Done<ValueId> {
    let zero = || match ty.complex_part() {
        Some(part) => zero_of(part).map(|zero| Attr::array(&[zero, zero])),
        None => zero_of(ty).filter(|_| ty.scalar().is_float() || ty.scalar().is_integer_or_index()),
    };
    let value = value.or_else(zero).ok_or_else(|| format!("'{ty}' has no zero to pad with"))?;
    let mut dialects = [&arith::DIALECT, &complex::DIALECT, &ub::DIALECT].into_iter();
    let constant = dialects.find_map(|dialect| rewriter.constant(dialect, value, ty));
    constant.ok_or_else(|| format!("expects a padding value of type '{ty}', got {value}"))
}

/// Whether a value of a body is zero, if the elements that `are_zero` marks are.
fn is_zero(op: Structured<'_>, value: Value<'_>, are_zero: &[bool]) -> bool {
    let mut zeros: Vec<_> = op.payload().arguments().zip(are_zero).filter(|(_, it)| **it).map(|(it, _)| it).collect();
    for step in op.payload().ops() {
        let mut operands = step.operands().map(|operand| zeros.contains(&operand));
        let gives_zero = match step.name().split_once('.').map_or("", |(_, name)| name) {
            "mulf" | "muli" | "mul" | "andi" => operands.any(|is_zero| is_zero),
            "addf" | "addi" | "add" | "subf" | "subi" | "sub" | "ori" | "xori" | "negf" | "absf" | "absi" | "extf"
            | "extsi" | "extui" | "truncf" | "trunci" | "sitofp" | "uitofp" | "fptosi" | "fptoui" | "index_cast" => {
                operands.all(|is_zero| is_zero)
            }
            _ => false,
        };
        zeros.extend(step.results().filter(|_| gives_zero));
    }
    zeros.contains(&value)
}

/// For each operand, what to pad it with so that more iterations of these loops change no result. `None` is zero.
pub fn harmless_padding(op: Structured<'_>, loops: &[usize]) -> Done<Vec<Option<Attr>>> {
    let mut values = vec![None; op.operands().len()];
    let may_fault = |step: &Op<'_>| !step.is_pure() || step.is(&tensor::Extract);
    if let Some(step) = op.payload().ops_before_terminator().find(may_fault).filter(|_| !loops.is_empty()) {
        return Err(format!("the '{}' in the body would also run on the padding", step.name()));
    }
    let iterators = op.iterators();
    let inputs = op.inputs().len();
    let maps = op.maps();
    for &at in loops.iter().filter(|&&at| iterators[at] == IteratorType::Reduction) {
        let are_padded: Vec<_> =
            maps[..inputs].iter().map(|map| map.results.contains(&AffineExpr::dim(at as u32))).collect();
        for init in 0..op.inits().len() {
            let refusal = || format!("no padding is known to leave the reduction along loop #{at} as it is");
            let combiner = combiner(op, init).ok_or_else(refusal)?;
            let term = combiner.operands().find(|&operand| operand != op.element(inputs + init)).ok_or_else(refusal)?;
            let neutral = neutral(combiner);
            if (combiner.name() == "complex.add" || neutral.is_some() && neutral == zero_of(term.ty()))
                && is_zero(op, term, &are_padded)
            {
                continue;
            }
            let is_input = term.argument_of() == Some(op.payload()) && are_padded.get(term.index()) == Some(&true);
            values[term.index().min(inputs)] =
                Some(neutral.filter(|_| is_input && term.has_one_use()).ok_or_else(refusal)?);
            op.depart(&ZERO_PADDING);
        }
    }
    Ok(values)
}

/// Pads the end of each dimension, to these sizes.
fn pad_to(
    rewriter: &mut Rewriter<'_>,
    tensor: ValueId,
    sizes: &[Option<FoldResult>],
    value: ValueId,
    is_kept: bool,
) -> ValueId {
    let mut shape = shape_of(rewriter.value(tensor).ty()).to_vec();
    let mut high = vec![number(0); shape.len()];
    for (at, size) in sizes.iter().enumerate().filter_map(|(at, size)| Some((at, (*size)?))) {
        let own = tensor::size_of(rewriter, tensor, at);
        high[at] = difference(rewriter, size, own);
        let amount = known(rewriter, high[at]).filter(|_| shape[at] != DYNAMIC);
        shape[at] = amount.map_or(statics_of(&[size])[0], |amount| shape[at] + amount);
    }
    UniformPad::after(high, shape, value, is_kept).create(rewriter, tensor)
}

/// What the padded op's results are put into.
#[derive(Clone, Copy, PartialEq)]
pub enum CopyBack {
    None,
    Materialize,
    Copy,
}

pub struct Padding<'a> {
    /// For each operand. If there are none, each gets one that changes no result.
    pub values: &'a [Attr],
    /// Each loop to pad, with what its size becomes a multiple of.
    pub loops: Vec<(usize, i64)>,
    /// Which operands get a pad that is never folded, even if they need none.
    pub kept: &'a [i64],
    /// Whether a dynamic size stays as it is.
    pub keeps_dynamic_sizes: bool,
    pub copy_back: CopyBack,
}

fn padding_values(op: Structured<'_>, given: &[Attr], loops: &[usize]) -> Done<Vec<Option<Attr>>> {
    require_elements(op.op)?;
    if let Some(at) = loops.iter().find(|&&at| (MODEL.obstacle)(op.op, at, 1).is_some()) {
        return Err(format!("loop #{at} cannot be padded, since a subscript falls with it or divides it"));
    }
    if given.is_empty() {
        return harmless_padding(op, loops);
    }
    for (value, operand) in given.iter().zip(op.operands()) {
        let element = operand.ty().element_or_self();
        if value.ty().is_some_and(|ty| ty != element) && value.is_number() {
            return Err(format!("expects a padding value of type '{element}', got {value}"));
        }
    }
    Ok(given.iter().copied().map(Some).collect())
}

/// Has a copy of the op work on `operands`, and gives it and the slices of its results that are the op's.
fn compute_padded(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> (OpId, ValueIds) {
    let shapes = reify(rewriter, op).unwrap_or_default();
    let padded = copy_with(rewriter, op, operands);
    let results = rewriter.op(padded).results().ids().into_iter().zip(shapes);
    (padded, results.map(|(result, sizes)| extract_value(rewriter, result, &leading_slice(sizes))).collect())
}

/// Pads each dimension that a chosen loop indexes to the most that it can have. Gives the padded op, the pads, and the
/// ops that copy the results back.
pub fn pad_to_bounds(rewriter: &mut Rewriter<'_>, op: OpId, padding: &Padding<'_>) -> Done<[Vec<OpId>; 3]> {
    let view = rewriter.op(op).cast::<Structured>().ok_or("expected LinalgOp target")?;
    let ranges = view.static_ranges();
    if !view.is_on_tensors() || padding.loops.iter().any(|&(_, multiple)| multiple <= 0) {
        return Err("failed to pad op".into());
    }
    let grows =
        |&&(at, multiple): &&(usize, i64)| ranges.get(at).is_some_and(|&size| size == DYNAMIC || size % multiple != 0);
    let grown: Vec<_> = padding.loops.iter().filter(grows).map(|&(at, _)| at).collect();
    let values = padding_values(view, padding.values, &grown)?;
    let mut plans = Vec::new();
    for (at, (operand, map)) in view.operands().zip(view.maps()).enumerate() {
        let mut sizes = Vec::new();
        let mut is_needed = padding.kept.get(at) == Some(&1) && operand.ty().is_tensor();
        for (dimension, (subscript, &size)) in map.results.iter().zip(shape_of(operand.ty())).enumerate() {
            let indexes =
                |&&(at, _): &&(usize, i64)| at < ranges.len() && subscript.uses(Variable::of_input(at, map.dims));
            let multiple = padding.loops.iter().rfind(indexes).map(|&(_, multiple)| multiple);
            is_needed |= multiple.is_some_and(|multiple| size == DYNAMIC || size % multiple != 0);
            let rounded = |multiple: i64| {
                let bound = nearest_bound(operand, Some(dimension))?.max(0) as u64;
                i64::try_from(bound.checked_next_multiple_of(multiple as u64)?).ok().map(number)
            };
            let multiple = multiple.filter(|_| size != DYNAMIC || !padding.keeps_dynamic_sizes);
            sizes.push(multiple.map(|multiple| rounded(multiple).ok_or("failed to pad op")).transpose()?);
        }
        if is_needed {
            plans.push((at, sizes, *values.get(at).ok_or("failed to pad op")?));
        }
    }
    let inits = view.inits().ids();
    let mut operands = view.operands().ids();
    let mut pads = Vec::new();
    for (at, sizes, value) in plans {
        let value = scalar(rewriter, value, rewriter.value(operands[at]).ty().element_or_self())?;
        operands[at] = pad_to(rewriter, operands[at], &sizes, value, padding.kept.get(at) == Some(&1));
        pads.push(maker_of(rewriter, operands[at]));
    }
    let (padded, mut results) = compute_padded(rewriter, op, &operands);
    let mut copies = Vec::new();
    for (result, init) in results.iter_mut().zip(inits) {
        let ty = rewriter.value(init).ty();
        *result = match padding.copy_back {
            CopyBack::None => tensor::cast_unless_same(rewriter, *result, ty),
            CopyBack::Copy => {
                NamedOp::new(&CopyOp, &[*result], init).create_value(rewriter).ok_or("failed to pad op")?
            }
            CopyBack::Materialize => {
                rewriter.build(&MaterializeInDestination).operands(&[*result, init]).result(ty).value()
            }
        };
        copies.extend((padding.copy_back != CopyBack::None).then(|| maker_of(rewriter, *result)));
    }
    rewriter.replace_op(op, &results);
    Ok([vec![padded], pads, copies])
}

/// The least multiple of `multiple` that a loop's size is not above.
fn rounded_up(rewriter: &mut Rewriter<'_>, size: FoldResult, multiple: FoldResult) -> FoldResult {
    let is_minimum = matches!(size, FoldResult::Value(size) if rewriter.value(size).defined_by::<Min>().is_some());
    if is_minimum && upper_bound(rewriter, size).zip(known(rewriter, multiple)).is_some_and(|(most, one)| most <= one) {
        return multiple;
    }
    evaluate(rewriter, AffineExpr::dim(0).ceil_div(AffineExpr::symbol(0)) * AffineExpr::symbol(0), 1, &[size, multiple])
}

/// Pads each loop to a size, or to a multiple of that. One whose size is zero or missing stays as it is. Gives the
/// padded op and the pads.
pub fn pad_loops(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    (sizes, are_multiples): (&[FoldResult], bool),
    values: &[Attr],
) -> Done<[Vec<OpId>; 2]> {
    let view = rewriter.op(op).cast::<Structured>().filter(|op| op.is_on_tensors()).ok_or("failed to pad op")?;
    let ranges = view.static_ranges();
    let given: Vec<_> =
        (0..ranges.len()).map(|at| sizes.get(at).copied().filter(|&size| known(rewriter, size) != Some(0))).collect();
    let is_short = |(size, &range): (&Option<FoldResult>, &i64)| {
        size.and_then(|size| known(rewriter, size)).is_some_and(|size| size < 0 || (!are_multiples && size < range))
    };
    if given.iter().zip(&ranges).any(is_short) {
        return Err("a padding size is less than the size of its loop".into());
    }
    let grown: Vec<_> = (0..ranges.len()).filter(|&at| given[at].is_some()).collect();
    let values = padding_values(view, values, &grown)?;
    let maps = view.maps();
    if maps.iter().skip(values.len()).any(|map| !map.results.is_empty()) {
        return Err("failed to pad op".into());
    }
    let mut operands = view.operands().ids();
    let inputs = view.inputs().len();
    let whole = loop_sizes(rewriter, op);
    let mut pads = Vec::new();
    for (at, ((operand, map), value)) in operands.iter_mut().zip(maps).zip(values).enumerate() {
        let ty = rewriter.value(*operand).ty();
        if !ty.is_tensor() {
            continue;
        }
        let mut padded = Vec::new();
        for subscript in &map.results {
            let mut lasts = vec![number(0); whole.len()];
            for at in (0..whole.len()).filter(|&at| subscript.uses(Variable::of_input(at, map.dims))) {
                let size = match given[at] {
                    Some(multiple) if are_multiples => rounded_up(rewriter, whole[at], multiple),
                    size => size.unwrap_or(whole[at]),
                };
                lasts[at] = difference(rewriter, size, number(1));
            }
            let is_indexed = !subscript.is_symbolic_or_constant();
            padded.push(is_indexed.then(|| evaluate(rewriter, subscript.clone() + 1, lasts.len(), &lasts)));
        }
        // An input may be larger than what its subscripts reach.
        for (dimension, (size, &own)) in padded.iter_mut().zip(shape_of(ty)).enumerate() {
            let Some(reached) = *size else { continue };
            match known(rewriter, reached).filter(|_| own != DYNAMIC) {
                Some(reached) => *size = size.filter(|_| reached > own),
                None if at < inputs && map.results[dimension].as_dim().is_none() => {
                    rewriter.op(op).depart(&NEGATIVE_PADDING);
                    let own = tensor::size_of(rewriter, *operand, dimension);
                    *size = Some(greatest(rewriter, reached, own));
                }
                None => {}
            }
        }
        let value = scalar(rewriter, value, ty.element_or_self())?;
        *operand = pad_to(rewriter, *operand, &padded, value, false);
        pads.push(maker_of(rewriter, *operand));
    }
    let (padded, results) = compute_padded(rewriter, op, &operands);
    let results = results.into_iter().zip(rewriter.op(op).results().types());
    let results: ValueIds = results.map(|(result, ty)| tensor::cast_unless_same(rewriter, result, ty)).collect();
    rewriter.replace_op(op, &results);
    Ok([vec![padded], pads])
}
