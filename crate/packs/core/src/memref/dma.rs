//! Transfers that run beside the program.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_TYPE, Diagnostic, Effect, EffectKind, Effects, INDEX, Op, OpState, RANKED_MEMREF, Type, Value, Values,
    Verified, ensure, ops,
};

use super::constraints::shape_of;
use super::{DIALECT, look_through_casts, print_element};

ops! {
    pub(super) DMA_OPS;

    /// Starts to copy elements between buffers, under a tag that can be waited for.
    DmaStart "memref.dma_start" {
        operands: [parts: ANY_TYPE[*]],
        effects_of: effects_of_start,
        parse: parse_start,
        print: print_start,
        verify: verify_start,
        folds: [look_through_casts],
    }

    /// Waits until the transfer with a tag has ended.
    DmaWait "memref.dma_wait" {
        operands: [tag: RANKED_MEMREF, tag_indices: INDEX[*], count: INDEX],
        effects: [Read(tag), Write(tag)],
        format: "$tag `[` $tag_indices `]` `,` $count attr-dict `:` type($tag)",
        verify: verify_wait,
        folds: [look_through_casts],
    }
}

/// The operands of a transfer. Each buffer comes with as many indices as it has dimensions.
struct Transfer<'a> {
    source: Values<'a>,
    destination: Values<'a>,
    count: Value<'a>,
    tag: Values<'a>,
    /// The stride and the elements per stride, or nothing.
    striding: Values<'a>,
}

impl<'a> Transfer<'a> {
    fn of(op: Op<'a>) -> Result<Self, Diagnostic> {
        let all = op.operands();
        // `after` is how many operands must follow the buffer's indices.
        let element = |start: usize, after: usize, noun: &str| {
            ensure!(op, all.at(start).ty().is_ranked_memref(), "expected {noun} to be of memref type");
            let end = start + 1 + shape_of(all.at(start)).len();
            ensure!(op, all.len() >= end + after, "expected at least {} operands", end + after);
            ensure!(op, are_indices(all.slice(start + 1..end)), "expected {noun} indices to be of index type");
            Ok((all.slice(start..end), end))
        };
        ensure!(op, all.len() >= 4, "expected at least 4 operands");
        let (source, end) = element(0, 3, "source")?;
        let (destination, end) = element(end, 2, "destination")?;
        let count = all.at(end);
        ensure!(op, count.ty().is_index(), "expected num elements to be of index type");
        let (tag, end) = element(end + 1, 0, "tag")?;
        let striding = all.slice(end..);
        ensure!(op, matches!(striding.len(), 0 | 2), "incorrect number of operands");
        ensure!(op, are_indices(striding.clone()), "expected stride and num elements per stride to be of type index");
        Ok(Self { source, destination, count, tag, striding })
    }
}

fn are_indices(mut values: Values<'_>) -> bool {
    values.all(|value| value.ty().is_index())
}

fn verify_start(op: Op<'_>) -> Verified {
    Transfer::of(op).map(drop)
}

fn verify_wait(wait: DmaWait<'_>) -> Verified {
    let found = wait.tag_indices().len();
    let rank = shape_of(wait.tag()).len();
    ensure!(
        wait,
        found == rank,
        "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got {found}"
    );
    Ok(())
}

fn effects_of_start(op: Op<'_>) -> Option<Effects<'_>> {
    let Transfer { source, destination, tag, .. } = Transfer::of(op).ok()?;
    let effects = [(EffectKind::Read, source), (EffectKind::Write, destination), (EffectKind::Read, tag)];
    Some(effects.into_iter().map(|(kind, element)| Effect { kind, on: element.get(0) }).collect())
}

fn parse_start(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let element = |parser: &mut dyn OpParser| Ok((parser.operand()?, parser.operands(Delimiter::Squares)?));
    let source = element(parser)?;
    parser.expect(",")?;
    let mut destination = element(parser)?;
    parser.expect(",")?;
    destination.1.push(parser.operand()?);
    parser.expect(",")?;
    let mut tag = element(parser)?;
    if parser.take(",") {
        let striding = parser.operands(Delimiter::None)?;
        if striding.len() != 2 {
            return Err(parser.error_at(parser.name_position(), &"expected two stride related operands"));
        }
        tag.1.extend(striding);
    }
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let types = parser.types()?;
    if types.len() != 3 {
        return Err(parser.error_at(parser.name_position(), &"fewer/more types expected"));
    }
    for ((buffer, numbers), ty) in [source, destination, tag].into_iter().zip(types) {
        state.operands.push(parser.resolve(buffer, ty)?);
        state.operands.extend(parser.resolve_all(&numbers, Type::INDEX)?);
    }
    Ok(())
}

fn print_start(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let Ok(Transfer { source, destination, count, tag, striding }) = Transfer::of(op) else { return };
    let element = |printer: &mut dyn OpPrinter, before, element: &Values<'_>| {
        printer.text(before);
        print_element(printer, element.at(0), element.slice(1..));
    };
    element(printer, " ", &source);
    element(printer, ", ", &destination);
    printer.text(", ");
    printer.value(count);
    element(printer, ", ", &tag);
    printer.text(if striding.is_empty() { "" } else { ", " });
    printer.values(striding);
    printer.attr_dict(op, &[]);
    printer.text(" : ");
    printer.types(&[source, destination, tag].map(|element| element.at(0).ty()));
}
