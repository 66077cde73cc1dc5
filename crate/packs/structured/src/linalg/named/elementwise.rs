//! `linalg.elementwise`: any of the elementwise named ops, with indexing maps.

use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{ANY_SHAPED, ANY_TYPE, AffineMap, OpState, PropertyKind, RANKED_TENSOR, Type};

use super::contraction::{print_maps, take_maps};
use super::{Formula, parse_rest};
use crate::linalg::attrs::{listed_maps, maps_attr};
use crate::linalg::structured::{Structure, rules, shape_of, structured_ops};
use crate::linalg::{DIALECT, ElementwiseKind, IteratorType, MapArray};
use passlab_core::memref::look_through_casts;

structured_ops! {
    ELEMENTWISE_OPS;

    each {}

    /// Applies a function to each element. Indexing maps may transpose or broadcast the inputs.
    Elementwise "linalg.elementwise" {
        operands: [inputs: ANY_TYPE[*], outputs: ANY_SHAPED[*]],
        results: [result_tensors: RANKED_TENSOR[*]],
        properties: [kind: ElementwiseKind, indexing_maps: MapArray[?]],
        regions: [payload as "region": Any],
        parse: parse,
        print: print,
        folds: [look_through_casts],
        interfaces: [STRUCTURE, rules::DESTINATION],
    }
}

static STRUCTURE: Structure =
    Structure { maps: listed_maps, iterators: |op| vec![IteratorType::Parallel; output_rank(&op.operands().types())] };

fn output_rank(operands: &[Type]) -> usize {
    operands.last().map_or(0, |&output| shape_of(output).len())
}

fn identities(operands: &[Type]) -> Vec<AffineMap> {
    vec![AffineMap::identity(output_rank(operands) as u32); operands.len()]
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parser.expect("kind")?;
    parser.expect("=")?;
    let attr = parser.attr()?;
    let kind = ElementwiseKind::read(attr).ok_or_else(|| parser.error(&"expected ElementwiseKind attribute"))?;
    state.set("kind", attr);
    let maps = take_maps(parser)?;
    let types = parse_rest(parser, state, Formula::Apply(kind))?;
    state.set("indexing_maps", maps.unwrap_or_else(|| maps_attr(&identities(&types))));
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, op: Elementwise<'_>) {
    printer.text(" kind=");
    printer.attr(op.kind().into());
    print_maps(printer, *op, Some(identities(&op.operands().types())));
    super::print(printer, *op);
}
