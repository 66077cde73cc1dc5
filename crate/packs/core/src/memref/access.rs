//! Reading and writing elements.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_MEMREF, ANY_TYPE, Attr, BoolAttr, Folded, I32Attr, INDEX, Op, OpId, OpState, OrDecline, Pattern, RANKED_MEMREF,
    Rewriter, Type, Value, Values, Verified, ensure, ops, property_kinds,
};

use super::constraints::{Alignment, element_of_memref, shape_of};
use super::{DIALECT, look_through_casts, more_static_source, ranked_source, with_operands};

ops! {
    pub(super) ACCESS_OPS;

    /// Reads one element.
    Load "memref.load" {
        operands: [memref: RANKED_MEMREF, indices: INDEX[*]],
        results: [result: ANY_TYPE],
        properties: [nontemporal: BoolAttr[?] = false, alignment: Alignment[?]],
        types: [element_of_memref("result", "result type matches element type of 'memref'")],
        effects: [Read(memref)],
        format: "$memref `[` $indices `]` attr-dict `:` type($memref)",
        verify: verify_load,
        folds: [look_through_casts],
    }

    /// Writes one element.
    Store "memref.store" {
        operands: [value: ANY_TYPE, memref: RANKED_MEMREF, indices: INDEX[*]],
        properties: [nontemporal: BoolAttr[?] = false, alignment: Alignment[?]],
        types: [element_of_memref("value", "type of 'value' matches element type of 'memref'")],
        effects: [Write(memref)],
        format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
        verify: verify_store,
        folds: [store_through_cast],
    }

    /// Copies all elements to another buffer of the same shape.
    CopyOp "memref.copy" {
        operands: [source: ANY_MEMREF, target: ANY_MEMREF],
        effects: [Read(source), Write(target)],
        format: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        verify: verify_copy,
        folds: [copy_through_casts],
        patterns: [Pattern::new("FoldEmptyCopy", copy_of_nothing), Pattern::new("FoldSelfCopy", copy_to_itself)],
    }

    /// Asks for an element to be brought into a cache.
    Prefetch "memref.prefetch" {
        operands: [memref: RANKED_MEMREF, indices: INDEX[*]],
        properties: [
            is_write as "isWrite": BoolAttr, locality as "localityHint": Locality, is_data as "isDataCache": BoolAttr,
        ],
        effects: [Write(memref)],
        parse: parse_prefetch,
        print: print_prefetch,
        verify: verify_prefetch,
        folds: [look_through_casts],
    }
}

property_kinds! {
    pub Locality "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3": i64 {
        Typed(Type::I32), |attr| I32Attr::read(attr).filter(|level| (0..=3).contains(level)), I32Attr::write
    }
}

fn verify_load(load: Load<'_>) -> Verified {
    let found = load.indices().len();
    let rank = shape_of(load.memref()).len();
    ensure!(load, found == rank, "incorrect number of indices for load, expected {rank} but got {found}");
    Ok(())
}

fn verify_store(store: Store<'_>) -> Verified {
    let holds = store.indices().len() == shape_of(store.memref()).len();
    ensure!(store, holds, "store index operand count not equal to memref rank");
    Ok(())
}

fn verify_copy(copy: CopyOp<'_>) -> Verified {
    let from = copy.source().ty();
    let to = copy.target().ty();
    ensure!(copy, from.element() == to.element(), "requires the same element type for all operands");
    ensure!(copy, from.has_shape_compatible_with(to), "requires the same shape for all operands");
    Ok(())
}

fn verify_prefetch(prefetch: Prefetch<'_>) -> Verified {
    ensure!(prefetch, prefetch.indices().len() == shape_of(prefetch.memref()).len(), "too few indices");
    Ok(())
}

/// A stored value that is itself a memref keeps its cast, since the element type fixes its type.
pub fn store_through_cast(store: Op<'_>) -> Option<Folded> {
    ranked_source(store.operand(1)).map(|source| Folded::with_operand(1, source))
}

fn copy_through_casts(copy: Op<'_>) -> Option<Folded> {
    with_operands(copy, &more_static_source)
}

fn copy_of_nothing(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rewriter
        .op(op)
        .operands()
        .any(|side| shape_of(side).contains(&0))
        .then(|| rewriter.erase_op(op))
        .or_decline("the buffers may have elements")
}

fn copy_to_itself(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let copy = rewriter.view::<CopyOp>(op);
    (copy.source() == copy.target())
        .then(|| rewriter.erase_op(op))
        .or_decline("the source and the target are different values")
}

/// `%memref[%indices]`.
pub(super) fn print_element(printer: &mut dyn OpPrinter, memref: Value<'_>, indices: Values<'_>) {
    printer.value(memref);
    printer.text("[");
    printer.values(indices);
    printer.text("]");
}

fn parse_prefetch(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let memref = parser.operand()?;
    let indices = parser.operands(Delimiter::Squares)?;
    parse_prefetch_hints(parser, state)?;
    parser.attr_dict(state)?;
    let ty = parser.colon_type()?;
    state.operands.push(parser.resolve(memref, ty)?);
    state.operands.extend(parser.resolve_all(&indices, Type::INDEX)?);
    Ok(())
}

/// `, read, locality<3>, data`.
pub fn parse_prefetch_hints(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parser.expect(",")?;
    let intent = parser.keyword()?;
    [",", "locality", "<"].into_iter().try_for_each(|token| parser.expect(token))?;
    state.set("localityHint", parser.attr_of_type(Some(Type::I32))?);
    [">", ","].into_iter().try_for_each(|token| parser.expect(token))?;
    let cache = parser.keyword()?;

    let error = |message: &str| Err(parser.error_at(parser.name_position(), &message));
    if !matches!(&*intent, "read" | "write") {
        return error("rw specifier has to be 'read' or 'write'");
    }
    if !matches!(&*cache, "data" | "instr") {
        return error("cache type has to be 'data' or 'instr'");
    }
    state.set("isWrite", Attr::bool(&*intent == "write"));
    state.set("isDataCache", Attr::bool(&*cache == "data"));
    Ok(())
}

fn print_prefetch(printer: &mut dyn OpPrinter, prefetch: Prefetch<'_>) {
    printer.text(" ");
    print_element(printer, prefetch.memref(), prefetch.indices());
    print_prefetch_hints(printer, *prefetch);
}

/// The hints, attributes and type of a `memref.prefetch` or an `affine.prefetch`.
pub fn print_prefetch_hints(printer: &mut dyn OpPrinter, prefetch: Op<'_>) {
    let word = |name, yes, no| if prefetch.attr(name) == Some(Attr::bool(true)) { yes } else { no };
    let locality = prefetch.attr("localityHint").and_then(Attr::as_i64).unwrap_or(0);
    write!(
        printer,
        ", {}, locality<{locality}>, {}",
        word("isWrite", "write", "read"),
        word("isDataCache", "data", "instr")
    );
    printer.dictionary(prefetch.attributes());
    printer.text(" : ");
    printer.ty(prefetch.operand(0).ty());
}
