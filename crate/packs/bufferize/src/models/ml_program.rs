//! The globals of `ml_program` that hold tensors.

use passlab_core::memref::{self, GetGlobal};
use passlab_ir::interfaces::Call;
use passlab_ir::{Attr, Name, Op, OpId, Type, ValueId, ValueIds};
use passlab_models::ml_program::{Global, GlobalLoad, GlobalStore};

use super::Models;
use crate::bufferizable::{Bufferizable, Outcome};
use crate::departures::{LOADED_GLOBAL, STORED_TENSOR};
use crate::one_shot::{Cause, Copies, Lowering, identity_layout};

pub static MODELS: Models = &[
    (&Global, Bufferizable { lower: lower_global, ..Bufferizable::READER }),
    (
        &GlobalLoad,
        Bufferizable {
            is_writable: |_, _| false,
            insert_copies: copy_if_overwritten,
            buffer_type: Some(|value, _| Ok(identity_layout(value.ty(), None))),
            lower: |lowering, op| {
                let buffer = buffer_of_global(lowering, op, lowering.rewriter.op(op).result(0).ty())?;
                lowering.replace(op, &[buffer])
            },
            ..Bufferizable::READER
        },
    ),
    (
        &GlobalStore,
        Bufferizable {
            reads: |used, facts| facts.corrects(used.op, &STORED_TENSOR),
            writes: |used, facts| !facts.corrects(used.op, &STORED_TENSOR),
            lower: lower_store,
            ..Bufferizable::READER
        },
    ),
];

fn lower_global(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let global = lowering.rewriter.view::<Global>(id);
    let Some(value) = global.value() else { return Err(global.plain_error("global op must have a value")) };
    if !value.is_elements() || !global.ty().has_static_shape() {
        return Err(global.error("only a global of static shape that lists its elements can be bufferized"));
    }
    let name = global.sym_name();
    let visibility = global.sym_visibility();
    let ty = identity_layout(global.ty(), None);
    let is_constant = global.is_mutable().is_none().then_some(());
    memref::Global::builder(&mut lowering.rewriter)
        .sym_name(name)
        .sym_visibility(visibility)
        .ty(ty)
        .initial_value(value)
        .is_constant(is_constant)
        .replace(id);
    Ok(())
}

fn global_of(op: Op<'_>) -> Option<Name> {
    op.attr(&GlobalLoad::key().global()).and_then(Attr::as_flat_symbol_ref)
}

fn buffer_of_global(lowering: &mut Lowering<'_>, id: OpId, tensor: Type) -> Outcome<ValueId> {
    let op = lowering.rewriter.op(id);
    let Some(name) = global_of(op).filter(|_| tensor.has_static_shape()) else {
        return Err(op.error("only a global of static shape in the same module can be bufferized"));
    };
    Ok(GetGlobal::builder(&mut lowering.rewriter).global(name).result(identity_layout(tensor, None)).create_value())
}

fn lower_store(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let target = buffer_of_global(lowering, op, lowering.rewriter.op(op).operand(0).ty())?;
    let source = lowering.operand_buffer(op, 0)?;
    lowering.copy_for(op, 0, source, target);
    lowering.replace(op, &[])
}

/// A loaded tensor is the global's own buffer, so it needs a copy if a store may come ahead of its last use.
fn copy_if_overwritten(copies: &mut Copies<'_>, id: OpId) -> Outcome {
    let load = copies.rewriter.op(id);
    let value = load.result(0);
    let is_stored = |name: &Name| value.ty().is_tensor() && copies.facts.functions.written_symbols.contains(name);
    let Some((name, block)) = global_of(load).filter(is_stored).zip(load.block()) else { return Ok(()) };
    let aliases: ValueIds = match copies.facts.decisions {
        Some(decisions) => decisions.aliases.members(value.id()).collect(),
        None => ValueIds::from_elem(value.id(), 1),
    };
    let users: Vec<_> = aliases.iter().flat_map(|&alias| load.body().value(alias).users()).collect();
    let is_store =
        |op: &Op<'_>| op.is(&GlobalStore) && global_of(*op) == Some(name) || op.interface::<Call>().is_some();

    let in_block: Option<Vec<_>> = users.iter().map(|&user| Some((block.ancestor_of(user)?, user))).collect();
    let hazard = match in_block {
        // A use outside the block may come after any op of the function.
        None => load.body().root().walk().find(is_store).zip(users.first().copied()),
        Some(uses) => uses
            .into_iter()
            .reduce(|last, next| if last.0.is_before(next.0) { next } else { last })
            .and_then(|(last, reader)| {
                let later = std::iter::successors(load.next(), |op| op.next());
                let between = later.take_while(|&op| !last.is_before(op)).flat_map(Op::walk);
                between.filter(|&op| op != last).find(is_store).map(|writer| (writer, reader))
            }),
    };
    let Some((writer, reader)) = hazard else { return Ok(()) };
    load.depart(&LOADED_GLOBAL);
    let cause = Cause::GlobalChanges { value: value.id(), writer: writer.id(), reader: reader.id() };
    copies.replace_result(value.id(), true, cause)
}
