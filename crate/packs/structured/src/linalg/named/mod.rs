//! Structured ops whose indexing maps and body follow from their name.

mod body;
mod build;
mod contraction;
mod elementwise;
mod table;

pub(super) use body::{Formula, implied_body};
pub use build::*;
pub use contraction::*;
pub use elementwise::*;
use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, OPERAND_SEGMENT_SIZES, Op, OpBuilder, OpDef, OpState, PropertyKind, Rewriter, Type,
    Types, ValueId, Verified,
};
pub use table::*;

use super::attrs::{maps_attr, maps_in};
use super::structured::{Structure, is_projected_permutation, shape_of, syntax};
use super::{MEMOIZED_MAPS, TypeFn};

/// What a named op computes.
pub(super) struct Named {
    /// `loops: subscripts subscripts …`, with a letter for each loop, `-` for a scalar, and the output last. In the
    /// first operand, `h` stands for `h * stride + H * dilation` if there is a loop `H`. Empty for an op of any rank.
    layout: &'static str,
    formula: Formula,
}

/// Maps that the generic form lists count for more than the op's name.
static STRUCTURE: Structure = Structure::of_maps(|op| {
    let named = Named::of(op.def());
    let listed = maps_in(op, MEMOIZED_MAPS).filter(|_| !named.layout.is_empty());
    listed.unwrap_or_else(|| named.maps(op.def(), &|name| op.attr(name), &op.operands().types()))
});

impl Named {
    const fn new(layout: &'static str, formula: Formula) -> Self {
        Self { layout, formula }
    }

    fn of(def: &OpDef) -> &'static Self {
        def.interface().expect("the op is a named one")
    }

    fn maps(&self, def: &OpDef, attr: &dyn Fn(&str) -> Option<Attr>, operands: &[Type]) -> Vec<AffineMap> {
        let Some((loops, layouts)) = self.layout.split_once(": ") else { return pointwise_maps(operands) };
        let dim = |letter: char| loops.find(letter).map(|position| AffineExpr::dim(position as u32));
        // On a convolution that takes no strides, an attribute of that name means nothing.
        let property = |name| def.property_index(name).and(attr(name));
        let factor = |name, axis| property(name)?.as_dense()?.get(axis).as_i64();
        let maps = layouts.split(' ').enumerate().map(|(operand, layout)| {
            let mut axes = 0..;
            let subscripts = layout.chars().filter_map(|letter| {
                let Some(window) = dim(letter.to_ascii_uppercase()).filter(|_| operand == 0) else {
                    return dim(letter);
                };
                let axis = axes.next()?;
                let [stride, dilation] = ["strides", "dilations"].map(|name| factor(name, axis).unwrap_or(1));
                Some(dim(letter)? * stride + window * dilation)
            });
            AffineMap::new(loops.len() as u32, 0, subscripts.collect())
        });
        maps.collect()
    }
}

/// The identity for each operand that has a rank, over the dimensions of the last.
pub(super) fn pointwise_maps(operands: &[Type]) -> Vec<AffineMap> {
    let identity = AffineMap::identity(operands.last().map_or(0, |&output| shape_of(output).len() as u32));
    let map = |&ty: &Type| if shape_of(ty).is_empty() { identity.with_results(Vec::new()) } else { identity.clone() };
    operands.iter().map(map).collect()
}

/// Listed maps must still slide a window over the input.
fn verify_window(op: Op<'_>) -> Verified {
    let maps = maps_in(op, MEMOIZED_MAPS).unwrap_or_default();
    let [input, filter, .., output] = &maps[..] else { return Ok(()) };
    let scaled = |term: &AffineExpr| term.as_binary_with_constant(BinaryOp::Mul).map_or(term, |term| term.0).as_dim();
    let loops = input.results.iter().flat_map(|subscript| match subscript.kind() {
        ExprKind::Binary(BinaryOp::Add, position, offset) => vec![scaled(position), scaled(offset)],
        _ => vec![subscript.as_dim()],
    });
    let loops: Option<Vec<_>> = loops.map(|dim| dim.map(AffineExpr::dim)).collect();
    if !loops.is_some_and(|loops| is_projected_permutation(&input.with_results(loops))) {
        return Err(op.plain_error("unexpected input index map for convolutions"));
    }
    if !is_projected_permutation(filter) || !is_projected_permutation(output) {
        return Err(op.plain_error("expected output/filter indexing maps to be projected permutations"));
    }
    Ok(())
}

/// What follows any indexing maps. Gives the types of the operands.
fn parse_rest(parser: &mut dyn OpParser, state: &mut OpState, formula: Formula) -> Parsed<Types> {
    let position = parser.position();
    let types: Types = syntax::parse_operands(parser, state)?.into_iter().flatten().collect();
    parser.attr_dict(state)?;
    state.result_types = parser.take_arrow_types()?;
    let wanted = formula.inputs() + 1;
    let found = types.len();
    if wanted != found {
        let source = "[parseNamedStructuredOpRegion] ods-gen generated region";
        return Err(parser.error(&format_args!("{source} expects {wanted} args, got {found}")));
    }
    let cast = state.get("cast").and_then(TypeFn::read).unwrap_or(TypeFn::Signed);
    let region = implied_body(parser.body(), formula, &types, cast);
    state.regions.push(region.map_err(|message| parser.error_at(position, &message))?);
    Ok(types)
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let named = Named::of(state.def);
    let types = parse_rest(parser, state, named.formula)?;
    let mut slots = state.def.properties.iter().zip(&state.properties);
    if !named.layout.is_empty() && slots.all(|(def, value)| value.is_none_or(def.constraint.accepts)) {
        state.set(MEMOIZED_MAPS, maps_attr(&named.maps(state.def, &|name| state.get(name), &types)));
    }
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.attr_dict(op, &[OPERAND_SEGMENT_SIZES, MEMOIZED_MAPS, "indexing_maps", "kind"]);
    syntax::print_operands(printer, op);
    syntax::print_results(printer, op);
}

/// Creates a named op of one input and one init, with the result that a tensor needs.
pub(super) fn build_unary<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    def: &'static OpDef,
    input: ValueId,
    init: ValueId,
) -> OpBuilder<'r, 'a> {
    let types = [input, init].map(|operand| rewriter.value(operand).ty());
    let region =
        implied_body(rewriter.silently(), Formula::Copy, &types, TypeFn::Signed).expect("any element can be copied");
    let results = if types[1].is_tensor() { &types[1..] } else { &[] };
    rewriter.build(def).operand(input).operand(init).results(results).region(region)
}

/// Starts a named op with one init, and the payload that its name implies. `None` if that does not suit the elements.
pub fn build_named<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    def: &'static OpDef,
    inputs: &[ValueId],
    init: ValueId,
) -> Option<OpBuilder<'r, 'a>> {
    let types: Types = inputs.iter().chain([&init]).map(|&operand| rewriter.value(operand).ty()).collect();
    let named = Named::of(def);
    let region = implied_body(rewriter.silently(), named.formula, &types, TypeFn::Signed).ok()?;
    let result = Some(types[inputs.len()]).filter(|ty| ty.is_tensor());
    let maps = def.property_index("indexing_maps").map(|_| maps_attr(&named.maps(def, &|_| None, &types)));
    let builder = rewriter.build(def).operands(inputs).operand(init).results(result.as_slice()).region(region);
    Some(builder.attr("indexing_maps", maps))
}
