//! Products of two operands whose indexing maps can be given.

use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_SHAPED, ANY_TYPE, AffineExpr, AffineMap, Attr, Op, OpDef, OpState, PropertyKind, RANKED_TENSOR, Verified,
    ensure,
};

use super::{Formula, Named, parse_rest};
use crate::linalg::attrs::{listed_maps, maps_attr};
use crate::linalg::structured::{Structure, is_projected_permutation, rules, structured_ops};
use crate::linalg::{DIALECT, MapArray, TypeFn};
use passlab_core::memref::look_through_casts;

structured_ops! {
    CONTRACTION_OPS;

    each {
        operands: [inputs: ANY_TYPE[*], outputs: ANY_SHAPED[*]],
        results: [result_tensors: RANKED_TENSOR[*]],
        properties: [indexing_maps: MapArray[?], conversion as "cast": TypeFn[?] = TypeFn::Signed],
        regions: [payload as "region": Any],
        parse: parse,
        print: print,
        verify: verify_variant,
        folds: [look_through_casts],
    }

    /// A matrix product. Indexing maps may transpose or broadcast its inputs.
    Matmul "linalg.matmul" {
        interfaces: [Named::new("mnk: mk kn mn", Formula::MultiplyAdd), STRUCTURE, rules::DESTINATION],
    }

    /// A batch of matrix products.
    BatchMatmul "linalg.batch_matmul" {
        interfaces: [Named::new("bmnk: bmk bkn bmn", Formula::MultiplyAdd), STRUCTURE, rules::DESTINATION],
    }

    /// The sum of a batch of matrix products.
    BatchReduceMatmul "linalg.batch_reduce_matmul" {
        interfaces: [Named::new("bmnk: bmk bkn mn", Formula::MultiplyAdd), STRUCTURE, rules::DESTINATION],
    }

    each {}

    /// Any product of two operands, summed along the loops that do not index the output.
    Contract "linalg.contract" {
        operands: [inputs: ANY_TYPE[*], outputs: ANY_SHAPED[*]],
        results: [result_tensors: ANY_SHAPED[*]],
        properties: [indexing_maps: MapArray, conversion as "cast": TypeFn[?] = TypeFn::Signed],
        regions: [combiner: One],
        parse: parse,
        print: print,
        verify: verify_contract,
        folds: [look_through_casts],
        interfaces: [STRUCTURE, rules::DESTINATION],
    }
}

static STRUCTURE: Structure = Structure::of_maps(maps);

fn default_maps(def: &OpDef) -> Option<Vec<AffineMap>> {
    Some(def.interface::<Named>()?.maps(def, &|_| None, &[]))
}

fn maps(op: Op<'_>) -> Vec<AffineMap> {
    default_maps(op.def()).filter(|_| op.attr("indexing_maps").is_none()).unwrap_or_else(|| listed_maps(op))
}

/// `indexing_maps = [maps]`, or nothing.
pub(super) fn take_maps(parser: &mut dyn OpParser) -> Parsed<Option<Attr>> {
    if !parser.take("indexing_maps") {
        return Ok(None);
    }
    parser.expect("=")?;
    let maps = parser.attr()?;
    MapArray::read(maps).map(|_| Some(maps)).ok_or_else(|| parser.error(&"expected affine map attribute"))
}

/// Prints the op's indexing maps unless they are `usual`.
pub(super) fn print_maps(printer: &mut dyn OpPrinter, op: Op<'_>, usual: Option<Vec<AffineMap>>) {
    if let Some(maps) = op.attr("indexing_maps").filter(|_| Some(listed_maps(op)) != usual) {
        printer.text(" indexing_maps = ");
        printer.attr(maps);
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let maps = take_maps(parser)?.or_else(|| Some(maps_attr(&default_maps(state.def)?)));
    state.set("indexing_maps", maps.ok_or_else(|| parser.error(&"expected 'indexing_maps' attribute"))?);
    parse_rest(parser, state, Formula::MultiplyAdd).map(drop)
}

fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    print_maps(printer, op, default_maps(op.def()));
    super::print(printer, op);
}

/// Given maps may only transpose and broadcast the usual ones.
fn verify_variant(op: Op<'_>) -> Verified {
    let given = maps(op);
    let usual = default_maps(op.def()).unwrap_or_default();
    ensure!(op, given.len() == usual.len(), "Indexing_map attribute must have 3 affine maps.");
    let is_batched = !op.is(&Matmul);
    let batch = AffineExpr::dim(0);
    let reduced = AffineExpr::dim(usual[0].dims - 1);
    for (map, usual) in given.iter().zip(&usual).take(if is_batched { 3 } else { 2 }).filter(|(a, b)| a != b) {
        let subscripts = &map.results;
        let is_output = !usual.results.contains(&reduced);
        let scope = if is_batched {
            "result dim expression (outside the set of default result dims)"
        } else {
            "dim expression in map result"
        };
        ensure!(op, subscripts.iter().all(|dim| usual.results.contains(dim)), "Unexpected {scope}.");
        if is_output {
            let wanted = usual.results.len();
            let found = subscripts.len();
            ensure!(op, wanted == found, "expects {wanted} dims, but got ({found}).");
            ensure!(op, map.results == usual.results, "Invalid output map result dimension.");
        } else if subscripts.len() < usual.results.len() {
            let hint = if is_batched { "" } else { ", should be (d2)" };
            let is_in_order = subscripts.iter().map(AffineExpr::as_dim).is_sorted() || !subscripts.contains(&batch);
            ensure!(op, subscripts.contains(&reduced) && is_in_order, "Invalid broadcast requested{hint}.");
        } else if is_batched {
            ensure!(op, subscripts.len() <= 3, "no. of result dim expressions exceeds 3.");
            ensure!(op, subscripts[0] == batch, "Invalid batch dimension expression.");
        }
    }
    if !given.iter().all(is_projected_permutation) {
        return Err(op.plain_error("expected indexing maps to be projected permutations"));
    }
    Ok(())
}

fn verify_contract(op: Contract<'_>) -> Verified {
    let (maps, fail) = (listed_maps(*op), |message: &str| Err(op.plain_error(message)));
    if op.inputs().len() != 2 || op.outputs().len() != 1 {
        return fail("expected op with 2 inputs and 1 output");
    }
    for (map, operand) in maps.iter().zip(op.operands()) {
        if !is_projected_permutation(map) {
            return fail("provided affine_map is not a projected permutation");
        }
        match operand.ty().rank() {
            Some(rank) if rank != map.results.len() => {
                return fail("ranks of shaped operand and results of corresponding affine_map differ");
            }
            None if !map.results.is_empty() => {
                return fail("affine_map specifies shaped access while operand has non-shaped type");
            }
            _ if map.dims != maps[0].dims => return fail("iteration spaces of provided affine_maps differ"),
            _ => {}
        }
    }
    let [lhs, rhs, output] = &maps[..] else { return Ok(()) };
    let [lhs, rhs, output] = [lhs, rhs, output].map(AffineMap::used_inputs);
    let mut contracts = false;
    for dim in 0..output.len() {
        let fault = match (lhs[dim], rhs[dim], output[dim]) {
            (.., true) => continue,
            (true, true, _) => {
                contracts = true;
                continue;
            }
            (false, false, _) => "not used to access any operand",
            _ => "is neither a contracting dim nor of parallel iteration type",
        };
        return fail(&format!("iteration space dim at index {dim} {fault}"));
    }
    if contracts { Ok(()) } else { fail("'indexing_maps' do not specify a contracting dimension") }
}
