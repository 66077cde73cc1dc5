//! The syntax and the rules of `vector.mask`.

use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    Block, Body, FoldResult, Location, Op, OpId, OpState, Position, RegionId, Rewriter, Traits, Type, Value, Values,
    Verified, ensure,
};

use super::{Mask, Yield, uniform_mask};
use passlab_core::arith::{self, replace_by};

/// An interface of the ops that may stand inside a `vector.mask`.
pub(in crate::vector) struct Maskable {
    /// The type that the mask must have, unless the op is malformed.
    pub mask_type: fn(Op<'_>) -> Option<Type>,
    pub takes_passthru: bool,
}

impl Maskable {
    pub const fn with(mask_type: fn(Op<'_>) -> Option<Type>) -> Self {
        Self { mask_type, takes_passthru: false }
    }
}

/// The `vector.mask` that applies to an op.
pub fn masking(op: Op<'_>) -> Option<Mask<'_>> {
    op.parent_op()?.cast()
}

impl<'a> Mask<'a> {
    /// The op that it applies to.
    pub fn masked(self) -> Option<Op<'a>> {
        self.inside().entry()?.ops_before_terminator().next()
    }

    fn yielded(self) -> Option<Values<'a>> {
        Some(self.inside().entry()?.last_op()?.operands())
    }
}

pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let mask = parser.operand()?;
    let passthru = if parser.take(",") { Some(parser.operand()?) } else { None };
    let region = parser.region(&[])?;
    end_with_yield(parser.body(), region, state.location);
    state.regions.push(region);
    parser.attr_dict(state)?;
    let ty = parser.colon_type()?;
    state.result_types = parser.take_arrow_types()?;
    state.operands.push(parser.resolve(mask, ty)?);
    if let Some(passthru) = passthru {
        let missing = || parser.error_at(parser.name_position(), &"expects a result if passthru operand is provided");
        let ty = *state.result_types.first().ok_or_else(missing)?;
        state.operands.push(parser.resolve(passthru, ty)?);
    }
    Ok(())
}

/// A lone op's results are yielded without the text saying so.
fn end_with_yield(body: &mut Body, region: RegionId, location: Location) {
    let lone = body.region(region).entry().and_then(Block::only_op).filter(|op| !op.has(Traits::TERMINATOR));
    let lone = lone.map(|op| (op.id(), op.results().ids()));
    if let Some((op, values)) = lone {
        Yield::builder(Rewriter::new(body).go_to(Position::After(op)).set_location(location)).values(&values).create();
    }
    body.ensure_terminator(region, &Yield, location);
}

pub(super) fn print(printer: &mut dyn OpPrinter, mask: Mask<'_>) {
    printer.text(" ");
    printer.values(mask.operands());
    printer.text(" { ");
    if let Some(first) = mask.inside().ops().next() {
        printer.op_without_results(first);
    }
    printer.text(" }");
    printer.attr_dict(mask.op, &[]);
    printer.text(" : ");
    printer.ty(mask.mask().ty());
    if !mask.results().is_empty() {
        printer.text(" -> ");
        printer.types(&mask.results().types());
    }
}

pub(super) fn verify(mask: Mask<'_>) -> Verified {
    let ops: Vec<_> = mask.inside().ops().collect();
    ensure!(mask, ops.len() <= 2, "expects only one operation to mask");
    let Some(yielded) = ops.last().and_then(|last| last.cast::<Yield>()).map(Yield::values) else {
        return Err(mask.error("expects a terminator within the mask region"));
    };
    let types = mask.results().types();
    ensure!(mask, yielded.len() == types.len(), "expects number of results to match mask region yielded values");
    let Some(masked) = mask.masked() else { return Ok(()) };
    let Some(maskable) = masked.interface::<Maskable>() else {
        return Err(mask.error("expects a MaskableOpInterface within the mask region"));
    };
    let results = masked.results();
    ensure!(
        mask,
        results.len() == types.len(),
        "expects number of results to match maskable operation number of results"
    );
    ensure!(
        mask,
        results.ids() == yielded.ids(),
        "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
    );
    ensure!(mask, results.types() == types, "expects result type to match maskable operation result type");
    if let Some(wanted) = (maskable.mask_type)(masked) {
        ensure!(mask, mask.mask().ty() == wanted, "expects a '{wanted}' mask for the maskable operation");
    }
    if let Some(passthru) = mask.passthru() {
        ensure!(mask, maskable.takes_passthru, "doesn't expect a passthru argument for this maskable operation");
        ensure!(mask, types.len() == 1, "expects result when passthru argument is provided");
        ensure!(mask, passthru.ty() == types[0], "expects passthru type to match result type");
    }
    Ok(())
}

pub(super) fn nothing_to_mask(mask: Mask<'_>) -> Option<Vec<FoldResult>> {
    let yielded =
        mask.yielded().filter(|values| !values.is_empty() && mask.masked().is_none() && mask.passthru().is_none())?;
    Some(yielded.map(FoldResult::from).collect())
}

/// A mask that sets every lane lets its op out.
pub(super) fn unmask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mask = rewriter.view::<Mask>(op);
    let masked = mask.masked().filter(|_| uniform_mask(mask.mask()) == Some(true))?.id();
    rewriter.move_op(masked, Position::Before(op));
    rewriter.replace_op_with(op, masked);
    Some(())
}

/// With no op inside, the mask only picks between the yielded value and the pass-through one.
pub(super) fn to_select(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mask = rewriter.view::<Mask>(op);
    let yielded = mask.yielded()?.only().filter(|_| mask.masked().is_none())?;
    let passthru = mask.passthru()?;
    let fits = yielded.ty() == passthru.ty() && yielded.ty().with_element(Type::I1) == mask.mask().ty();
    let operands = fits.then(|| [mask.mask(), yielded, passthru].map(Value::id))?;
    replace_by(rewriter, op, &arith::Select, &operands)
}
