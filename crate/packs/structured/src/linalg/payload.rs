//! `linalg.map` and `linalg.reduce`, whose body may be written as the name of its one op.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{
    ANY_TENSOR, AffineMap, Body, I64Array, NameSink, Op, OpDef, OpState, Position, RegionId, Rewriter, Type, Types,
    ValueIds, Verified, View, ensure, property_kinds,
};

use super::attrs::RANKED;
use super::rearrange::without_dimensions;
use super::structured::{Structure, rules, shape_of, structured_ops, syntax};
use super::{DIALECT, Structured, Yield};
use passlab_core::arith::FastMath;

property_kinds! {
    pub Increasing "i64 dense array attribute should be in increasing order", list of i64 {
        IntArray(Type::I64), |attr| I64Array::read(attr).filter(|all| all.is_sorted_by(|a, b| a < b)), I64Array::write
    }
}

structured_ops! {
    PAYLOAD_OPS;

    each {
        results: [outputs: ANY_TENSOR[*]],
        traits: [RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
        parse: parse,
        print: print,
        result_names: syntax::name_result,
        argument_names: name_arguments,
    }

    /// Computes each element of the output from the inputs' elements at the same place.
    Map "linalg.map" {
        operands: [inputs: RANKED[*], init: RANKED],
        regions: [mapper: One],
        verify: verify_map,
        interfaces: [Structure::of_maps(|op| super::named::pointwise_maps(&op.operands().types())), rules::DESTINATION],
    }

    /// Combines the elements of each input along some dimensions.
    Reduce "linalg.reduce" {
        operands: [inputs: RANKED[*], inits: RANKED[*]],
        properties: [dimensions: Increasing],
        regions: [combiner: One],
        verify: verify_reduce,
        interfaces: [Structure::of_maps(reduce_maps), rules::DESTINATION],
    }
}

fn reduce_maps(op: Op<'_>) -> Vec<AffineMap> {
    let op = Reduce::wrap(op);
    let identity = AffineMap::identity(shape_of(op.operand(0).ty()).len() as u32);
    let kept = identity.with_results(without_dimensions(&identity.results, op.dimensions()));
    [vec![identity; op.inputs().len()], vec![kept; op.inits().len()]].concat()
}

/// The operands of the one op of a short form, given the body's arguments.
fn short_operands(def: &OpDef, mut arguments: ValueIds) -> ValueIds {
    let init = arguments.pop();
    init.filter(|_| def == &Reduce).into_iter().chain(arguments).collect()
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let mut payload = None;
    if parser.take("{") {
        let mut inner = OpState { location: state.location, ..OpState::new(parser.op_name()?) };
        parser.attr_dict(&mut inner)?;
        parser.expect("}")?;
        payload = Some(inner);
    }
    let types = syntax::parse_with_implied_results(parser, state)?;
    let region = match payload {
        Some(payload) => short_body(parser.body(), state.def, payload, &types),
        None => {
            let arguments = list(parser, Delimiter::OptionalParens, |parser| parser.argument(true))?;
            parser.region(&arguments)?
        }
    };
    state.regions.push(region);
    Ok(())
}

fn short_body(body: &mut Body, def: &OpDef, mut payload: OpState, operands: &[Type]) -> RegionId {
    let region = body.create_region();
    let elements = operands.iter().map(|ty| ty.element_or_self()).collect::<Types>();
    let mut rewriter = Rewriter::new(body);
    let block = rewriter.set_location(payload.location).create_block(region, None, &elements);
    payload.operands = short_operands(def, rewriter.block(block).arguments().ids());
    payload.result_types.extend(elements.last().copied());
    let payload = rewriter.go_to(Position::End(block)).create(payload);
    let results = rewriter.op(payload).results().ids();
    Yield::builder(&mut rewriter).values(&results).create();
    region
}

fn short_payload(op: Structured<'_>) -> Option<Op<'_>> {
    let payload = op.payload().first_op()?;
    let terminator = op.payload().last_op()?;
    let is_short = payload.next() == Some(terminator)
        && !payload.operands().is_empty()
        && payload.operands().ids() == short_operands(op.def(), op.payload().arguments().ids())
        && terminator.operands().only()?.defining_op() == Some(payload);
    is_short.then_some(payload)
}

fn print(printer: &mut dyn OpPrinter, op: Structured<'_>) {
    let short = short_payload(op);
    if let Some(payload) = short {
        write!(printer, " {{ {}", payload.name());
        let mut entries = payload.attributes_except(&[]);
        entries.retain(|entry| entry.value != FastMath::NONE.into());
        printer.dictionary(&entries);
        printer.text(" }");
    }
    syntax::print_with_implied_results(printer, *op);
    if short.is_none() {
        printer.indent(1);
        printer.newline();
        printer.text("(");
        separated(printer, op.payload().arguments(), |printer, argument| printer.argument(argument, &[], true));
        printer.text(") ");
        printer.region(op.region(0), RegionParts::NO_ARGUMENTS);
        printer.indent(-1);
    }
}

fn name_arguments(op: Op<'_>, suggest: NameSink<'_>) {
    syntax::name_arguments(op, "init", suggest);
}

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn verify_map(op: Map<'_>) -> Verified {
    let arguments = Structured::wrap(*op).payload().arguments();
    let count = op.operands().len();
    let arity = arguments.len();
    ensure!(
        op,
        count == arity,
        "expects number of operands to match the arity of mapper, but got: {count} and {arity}"
    );
    for (input, argument) in op.inputs().zip(arguments) {
        let element = input.ty().element_or_self();
        let ty = argument.ty();
        ensure!(op, element == ty, "expected element type of input '{element}' to match bbArg type '{ty}'");
    }
    let output = shape_of(op.init().ty());
    match op.inputs().map(|input| shape_of(input.ty())).find(|&shape| shape != output) {
        Some(input) => Err(op.error(format_args!(
            "expected shape of input ({}) to match shape of output ({})",
            listed(input),
            listed(output)
        ))),
        None => Ok(()),
    }
}

fn verify_reduce(op: Reduce<'_>) -> Verified {
    let count = op.operands().len();
    ensure!(op, count > 0 && count.is_multiple_of(2), "expects as many outputs as inputs, and at least one");
    for (noun, operands) in [("input", op.inputs()), ("output", op.inits())] {
        if let Some(index) = operands.clone().position(|one| shape_of(one.ty()) != shape_of(operands.at(0).ty())) {
            return Err(op.error(format_args!(
                "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is not equal to the shape \
                 at {noun}-index 0."
            )));
        }
    }
    let input = shape_of(op.operand(0).ty());
    let init = shape_of(op.inits().at(0).ty());
    let last = input.len() as i64 - 1;
    let are_in_range = op.dimensions().iter().all(|dim| (0..=last).contains(dim));
    ensure!(op, are_in_range, "dimensions for reduction should be in the range [0, {last}].");
    let kept = without_dimensions(input, op.dimensions());
    let rank = kept.len();
    let wanted = init.len();
    ensure!(op, rank == wanted, "number of dimensions after reduction {rank} doesn't match the init rank {wanted}");
    ensure!(
        op,
        kept == init,
        "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
        listed(init),
        listed(&kept)
    );
    let arguments = Structured::wrap(*op).payload().arguments();
    ensure!(op, arguments.len() == count, "mismatching number of operands and block arguments");
    for (operand, argument) in op.operands().zip(arguments) {
        let noun = if argument.index() < count / 2 { "input" } else { "output" };
        let element = operand.ty().element_or_self();
        let ty = argument.ty();
        ensure!(
            op,
            element == ty,
            "{noun} element type '{element}' does not match corresponding block argument type '{ty}'"
        );
    }
    Ok(())
}
