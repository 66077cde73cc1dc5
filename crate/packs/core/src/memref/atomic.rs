//! Updating an element atomically.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{ANY_TYPE, INDEX, OpState, Type, TypeRule, Verified, ensure, ops};

use super::constraints::{SCALAR, SCALAR_MEMREF, element_of_memref, shape_of};
use super::{DIALECT, print_element, store_through_cast};
use crate::arith::AtomicRmwKind;

ops! {
    pub(super) ATOMIC_OPS;

    /// Combines an element with a value in one step, and gives what the element was.
    AtomicRmw "memref.atomic_rmw" {
        operands: [value: SCALAR, memref: SCALAR_MEMREF, indices: INDEX[*]],
        results: [result: SCALAR],
        properties: [kind: AtomicRmwKind],
        types: [
            TypeRule::Same(&["value", "result"]),
            element_of_memref("value", "value type matches element type of memref"),
        ],
        effects: [Read(memref), Write(memref)],
        format: "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` \
                 `->` type($result)",
        verify: verify_kind,
        folds: [store_through_cast],
    }

    /// Replaces an element, in one step, by what a region makes of it.
    GenericAtomicRmw "memref.generic_atomic_rmw" {
        operands: [memref: SCALAR_MEMREF, indices: INDEX[*]],
        results: [result: SCALAR],
        regions: [atomic_body: Any],
        terminator: AtomicYield,
        types: [element_of_memref("result", "result type matches element type of memref")],
        effects: [Read(memref), Write(memref)],
        parse: parse_generic,
        print: print_generic,
        verify: verify_generic,
    }

    /// Gives the new value of an element that is updated atomically.
    AtomicYield "memref.atomic_yield" {
        operands: [value: ANY_TYPE],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parents: [GenericAtomicRmw],
        format: "$value attr-dict `:` type($value)",
        verify: verify_yield,
    }
}

fn verify_kind(op: AtomicRmw<'_>) -> Verified {
    use AtomicRmwKind::{AddF, Assign, MaxNumF, MaximumF, MinNumF, MinimumF, MulF};
    let has_all_indices = op.indices().len() == shape_of(op.memref()).len();
    ensure!(op, has_all_indices, "expects the number of subscripts to be equal to memref rank");
    let (holds, wanted) = match op.kind() {
        Assign | MaxNumF | MinNumF => return Ok(()),
        AddF | MaximumF | MinimumF | MulF => (op.value().ty().is_float(), "a floating-point"),
        _ => (op.value().ty().is_integer(), "an integer"),
    };
    ensure!(op, holds, "with kind '{}' expects {wanted} type", AtomicRmwKind.spell(op.kind() as u64));
    Ok(())
}

fn verify_generic(op: GenericAtomicRmw<'_>) -> Verified {
    let Some(current) = op.atomic_body().entry().and_then(|entry| entry.arguments().only()) else {
        return Err(op.error("expected single number of entry block arguments"));
    };
    ensure!(op, current.ty() == op.result().ty(), "expected block argument of the same type result type");
    match op.atomic_body().walk_post_order().find(|inner| !inner.is_effect_free()) {
        Some(inner) => Err(inner
            .plain_error("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")),
        None => Ok(()),
    }
}

fn verify_yield(op: AtomicYield<'_>) -> Verified {
    let Some(parent) = op.enclosing::<GenericAtomicRmw>() else { return Ok(()) };
    let found = op.value().ty();
    let wanted = parent.result().ty();
    ensure!(op, found == wanted, "types mismatch between yield op: '{found}' and its parent: '{wanted}'");
    Ok(())
}

fn parse_generic(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let memref = parser.operand()?;
    let indices = parser.operands(Delimiter::Squares)?;
    let ty = parser.colon_type()?;
    state.operands.push(parser.resolve(memref, ty)?);
    state.operands.extend(parser.resolve_all(&indices, Type::INDEX)?);
    state.result_types.push(ty.element_or_self());
    state.regions.push(parser.region(&[])?);
    parser.attr_dict(state)
}

fn print_generic(printer: &mut dyn OpPrinter, op: GenericAtomicRmw<'_>) {
    printer.text(" ");
    print_element(printer, op.memref(), op.indices());
    printer.text(" : ");
    printer.ty(op.memref().ty());
    printer.text(" ");
    printer.region(op.atomic_body(), RegionParts::ALL);
    printer.attr_dict(op.op, &[]);
}
