//! Views of a whole buffer: under a new element type, a new shape, or with its dimensions in another order.

use super::metadata::NEGATIVE_SIZE;
use passlab_interfaces::alias::ViewLike;
use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_MEMREF, AffineMapAttr, DYNAMIC, Folded, INDEX, OpId, OpState, Pattern, RANKED_MEMREF, Rewriter, Value,
    Verified, ensure, ops,
};

use super::constraints::{BYTE_LIST, SIZE_LIST, STRIDED, shape_of};
use super::{DIALECT, Layout, ranked_source, replace_with_cast};
use crate::indexing::{verify_dynamic_sizes, with_constant_sizes};

ops! {
    pub(super) VIEW_OPS;

    /// A buffer of bytes, from some byte on, as a memref of any type.
    ByteView "memref.view" {
        operands: [source: BYTE_LIST, byte_shift: INDEX, sizes: INDEX[*]],
        results: [result: RANKED_MEMREF],
        traits: [PURE],
        format: "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
        result_names: name_view,
        verify: verify_view,
        folds: [view_as_itself],
        patterns: [Pattern::new("ViewOpShapeFolder", constant_sizes), Pattern::new("ViewOpMemrefCastFolder", view_of_cast)],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// The same elements, in a shape that is read from another buffer.
    Reshape "memref.reshape" {
        operands: [source: ANY_MEMREF, shape: SIZE_LIST],
        results: [result: ANY_MEMREF],
        traits: [PURE],
        effects: [Read(shape)],
        format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        result_names: name_reshape,
        verify: verify_reshape,
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// A view with the dimensions in another order.
    Transpose "memref.transpose" {
        operands: [source: STRIDED],
        results: [result: STRIDED],
        properties: [permutation: AffineMapAttr],
        traits: [PURE],
        parse: parse_transpose,
        print: print_transpose,
        result_names: name_transpose,
        verify: verify_transpose,
        folds: [identity_transpose, transpose_of_transpose],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

super::result_names!(name_view "view", name_reshape "reshape", name_transpose "transpose");

fn verify_view(view: ByteView<'_>) -> Verified {
    let base = view.source().ty();
    let ty = view.result().ty();
    Err(view.plain_error(match () {
        () if !base.has_identity_layout() => format!("unsupported map for base memref type '{base}'"),
        () if !ty.has_identity_layout() => format!("unsupported map for result memref type '{ty}'"),
        () if base.memory_space() != ty.memory_space() => {
            format!("different memory spaces specified for base memref type '{base}' and view memref type '{ty}'")
        }
        () => return verify_dynamic_sizes(view.op, ty, view.sizes()),
    }))
}

fn view_as_itself(view: ByteView<'_>) -> Option<Value<'_>> {
    let ty = view.result().ty();
    let is_same = ty == view.source().ty() && ty.has_static_shape() && view.byte_shift().constant_i64() == Some(0);
    is_same.then(|| view.source())
}

/// A constant size moves into the type.
fn constant_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<ByteView>(op);
    if view.sizes().filter_map(Value::constant_i64).any(|size| size < 0) {
        view.depart_by_keeping(&NEGATIVE_SIZE);
    }
    let (ty, sizes) = with_constant_sizes(view.result().ty(), view.sizes())?;
    let source = view.source().id();
    let shift = view.byte_shift().id();
    let narrower = ByteView::builder(rewriter).source(source).byte_shift(shift).sizes(&sizes).result(ty).create_value();
    replace_with_cast(rewriter, op, narrower);
    Some(())
}

/// A view of a cast is a view of its source.
fn view_of_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<ByteView>(op);
    let buffer = ranked_source(view.source())?;
    let buffer = buffer.ty().has_identity_layout().then(|| buffer.id())?;
    let shift = view.byte_shift().id();
    let sizes = view.sizes().ids();
    let ty = view.result().ty();
    ByteView::builder(rewriter).source(buffer).byte_shift(shift).sizes(&sizes).result(ty).replace(op);
    Some(())
}

fn verify_reshape(op: Reshape<'_>) -> Verified {
    let from = op.source().ty();
    let to = op.result().ty();
    ensure!(
        op,
        from.element() == to.element(),
        "element types of source and destination memref types should be the same"
    );
    ensure!(op, from.has_identity_layout(), "source memref type should have identity affine map");
    ensure!(op, to.has_identity_layout(), "result memref type should have identity affine map");
    let (Some(rank), &[length]) = (to.rank(), shape_of(op.shape())) else { return Ok(()) };
    ensure!(
        op,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
    );
    ensure!(op, length == rank as i64, "length of shape operand differs from the result's memref rank");
    Ok(())
}

/// `%source (i, j) -> (j, i) : type to type`.
fn parse_transpose(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let source = parser.operand()?;
    state.set(&Transpose::key().permutation(), parser.affine_map()?);
    parser.attr_dict(state)?;
    let from = parser.colon_type()?;
    state.operands.push(parser.resolve(source, from)?);
    parser.expect("to")?;
    state.result_types.push(parser.ty()?);
    Ok(())
}

fn print_transpose(printer: &mut dyn OpPrinter, op: Transpose<'_>) {
    printer.text(" ");
    printer.value(op.source());
    write!(printer, " {}", op.permutation());
    printer.attr_dict(op.op, &["permutation"]);
    printer.text(" : ");
    printer.ty(op.source().ty());
    printer.text(" to ");
    printer.ty(op.result().ty());
}

fn verify_transpose(op: Transpose<'_>) -> Verified {
    let from = op.source().ty();
    let found = op.result().ty();
    let (Some(order), Some(Layout { offset, strides })) = (op.permutation().as_permutation(), Layout::of(from)) else {
        return Err(op.error("expected a permutation map"));
    };
    ensure!(op, order.len() == strides.len(), "expected a permutation map of same rank as the input");
    let permuted = |list: &[i64]| order.iter().map(|&index| list[index as usize]).collect::<Vec<_>>();
    let wanted = Layout { offset, strides: permuted(&strides) }.memref_by_map(&permuted(shape_of(op.source())), from);
    let is_same = Layout::of(found).is_some_and(|layout| layout.memref_by_map(shape_of(op.result()), found) == wanted);
    ensure!(op, is_same, "result type '{found}' is not equivalent to the canonical transposed input type '{wanted}'");
    Ok(())
}

fn identity_transpose(op: Transpose<'_>) -> Option<Value<'_>> {
    (op.permutation().is_identity() && op.source().ty() == op.result().ty()).then(|| op.source())
}

fn transpose_of_transpose(outer: Transpose<'_>) -> Option<Folded> {
    let inner = outer.source().defined_by::<Transpose>().filter(|inner| inner.source() != outer.source())?;
    let source = inner.source().id();
    let permutation = outer.permutation().compose(inner.permutation());
    Some(Folded::in_place(move |body, op| {
        body.set_operand(op, 0, source);
        body.set_property(op, Transpose::key().permutation(), &permutation);
    }))
}
