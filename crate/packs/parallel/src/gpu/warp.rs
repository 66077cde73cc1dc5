//! `gpu.warp_execute_on_lane_0`: code on whole vectors, whose pieces the lanes of a warp hold outside it.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{ANY_TYPE, Attr, I64Attr, INDEX, OpState, Type, Types, Verified, ensure, ops};

use super::{DIALECT, Yield};

const WARP_SIZE: &str = "warp_size";

ops! {
    pub(super) WARP_OPS;

    /// Runs its region on the first lane of a warp, and deals the vectors that it gives out to all lanes.
    WarpExecuteOnLane0 "gpu.warp_execute_on_lane_0" {
        operands: [lane: INDEX, args: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [warp_size: I64Attr],
        regions: [region as "warpRegion": One],
        traits: [RECURSIVE_EFFECTS],
        terminator: Yield,
        parse: parse,
        print: print,
        verify_regions: verify,
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parser.expect("(")?;
    let lane = parser.operand()?;
    parser.expect(")")?;
    parser.expect("[")?;
    state.set(WARP_SIZE, Attr::integer(Type::I64, parser.integer()?));
    parser.expect("]")?;
    state.operands.push(parser.resolve(lane, Type::INDEX)?);
    if parser.take("args") {
        parser.expect("(")?;
        let start = parser.position();
        let args = parser.operands(Delimiter::None)?;
        parser.expect(":")?;
        let types: Types = parser.types()?;
        parser.expect(")")?;
        state.operands.extend(parser.resolve_each(&args, &types, start)?);
    }
    state.result_types = parser.take_arrow_types()?;
    let region = parser.region(&[])?;
    parser.body().ensure_terminator(region, &Yield, state.location);
    state.regions.push(region);
    parser.attr_dict(state)
}

fn print(printer: &mut dyn OpPrinter, op: WarpExecuteOnLane0<'_>) {
    printer.text("(");
    printer.value(op.lane());
    write!(printer, ")[{}]", op.warp_size());
    if !op.args().is_empty() {
        printer.text(" args(");
        printer.values(op.args());
        printer.text(" : ");
        printer.types(&op.args().types());
        printer.text(")");
    }
    if !op.outputs().is_empty() {
        printer.text(" -> (");
        printer.types(&op.outputs().types());
        printer.text(")");
    }
    printer.text(" ");
    printer.region(op.region(), RegionParts::ALL.with_terminators(!op.outputs().is_empty()));
    printer.attr_dict(op.op, &[WARP_SIZE]);
}

fn verify(op: WarpExecuteOnLane0<'_>) -> Verified {
    let Some((entry, end)) = op.region().entry().and_then(|entry| Some((entry, entry.last_op()?))) else {
        return Ok(());
    };
    ensure!(op, op.args().len() == entry.arguments().len(), "expected same number op arguments and block arguments.");
    ensure!(
        op,
        end.operands().len() == op.outputs().len(),
        "expected same number of yield operands and return values."
    );
    let mut pairs = entry.arguments().zip(op.args()).chain(end.operands().zip(op.outputs()));
    pairs.try_for_each(|(whole, piece)| verify_distribution(op, whole.ty(), piece.ty()))
}

/// Each lane has all of a value, or an equal piece of a vector.
fn verify_distribution(op: WarpExecuteOnLane0<'_>, whole: Type, piece: Type) -> Verified {
    if whole == piece {
        return Ok(());
    }
    ensure!(op, whole.is_vector() && piece.is_vector(), "expected vector type for distributed operands.");
    let are_alike = whole.rank() == piece.rank() && whole.element() == piece.element();
    ensure!(op, are_alike, "expected distributed vectors to have same rank and element type.");
    let mut pieces = 1_i64;
    for (index, (all, own)) in whole.shape().into_iter().flatten().zip(piece.shape().into_iter().flatten()).enumerate()
    {
        ensure!(
            op,
            all % own == 0,
            "expected expanded vector dimension #{index} ({all}) to be a multipler of the distributed vector dimension ({own})"
        );
        pieces = pieces.saturating_mul(all / own);
    }
    let lanes = op.warp_size();
    ensure!(
        op,
        pieces == lanes,
        "incompatible distribution dimensions from '{whole}' to '{piece}' with warp size = {lanes}"
    );
    Ok(())
}
