//! Making and freeing buffers.

use passlab_interfaces::stack::StackSlot;
use passlab_ir::{
    ANY_MEMREF, Attr, AttrKind, DYNAMIC, INDEX, Op, OpId, OrDecline, Pattern, RANKED_MEMREF, Rewriter, Traits, Type,
    Verified, ensure, ops,
};

use super::constraints::{ANY_LIST, Alignment};
use super::{DIALECT, Store, look_through_casts, replace_with_cast};
use crate::indexing::{count_dynamic, verify_dynamic_sizes, with_constant_sizes};

const FORMAT: &str = "`(` $dynamic_sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)";

ops! {
    pub(super) ALLOCATION_OPS;

    /// A new buffer on the heap.
    Alloc "memref.alloc" {
        operands: [dynamic_sizes: INDEX[*], symbols: INDEX[*]],
        results: [memref: RANKED_MEMREF],
        properties: [alignment: Alignment[?]],
        traits: [OPERAND_SEGMENTS],
        effects: [Allocate(memref)],
        format: FORMAT,
        result_names: name_alloc,
        verify: verify_operands,
        patterns: [
            Pattern::new("SimplifyAllocConst<mlir::memref::AllocOp>", constant_sizes),
            Pattern::new("SimplifyDeadAlloc<mlir::memref::AllocOp>", never_read),
        ],
    }

    /// A new buffer on the stack, which lasts until the nearest allocation scope ends.
    Alloca "memref.alloca" {
        operands: [dynamic_sizes: INDEX[*], symbols: INDEX[*]],
        results: [memref: RANKED_MEMREF],
        properties: [alignment: Alignment[?]],
        traits: [OPERAND_SEGMENTS],
        effects: [Allocate(memref)],
        format: FORMAT,
        result_names: name_alloca,
        verify: verify_alloca,
        patterns: [
            Pattern::new("SimplifyAllocConst<mlir::memref::AllocaOp>", constant_sizes),
            Pattern::new("SimplifyDeadAlloc<mlir::memref::AllocaOp>", never_read),
        ],
        interfaces: [StackSlot],
    }

    /// Moves a buffer's contents to a new one of another length, and frees it.
    Realloc "memref.realloc" {
        operands: [source: ANY_LIST, size: INDEX[?]],
        results: [result: ANY_LIST],
        properties: [alignment: Alignment[?]],
        effects: [Free(source), Allocate(result)],
        format: "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)",
        verify: verify_realloc,
        patterns: [Pattern::new("SimplifyDeadAlloc<mlir::memref::ReallocOp>", never_read)],
    }

    /// Frees a buffer on the heap.
    Dealloc "memref.dealloc" {
        operands: [memref: ANY_MEMREF],
        effects: [Free(memref)],
        format: "$memref attr-dict `:` type($memref)",
        folds: [look_through_casts],
    }
}

super::result_names!(name_alloc "alloc", name_alloca "alloca");

/// How many operands an allocation needs for the layout of this type.
pub fn symbol_count(ty: Type) -> usize {
    match ty.layout().map(Attr::kind) {
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => count_dynamic(strides) + usize::from(offset == DYNAMIC),
        _ => 0,
    }
}

fn verify_operands(op: Op<'_>) -> Verified {
    verify_dynamic_sizes(op, op.result(0).ty(), op.operand_group(0))?;
    let wanted = symbol_count(op.result(0).ty());
    let found = op.operand_group(1).len();
    ensure!(
        op,
        found == wanted,
        "symbol operand count does not equal memref symbol count: expected {wanted}, got {found}"
    );
    Ok(())
}

fn verify_alloca(op: Op<'_>) -> Verified {
    let has_scope = op.ancestors().any(|outer| outer.has(Traits::ALLOCATION_SCOPE) || outer.def().is_foreign());
    ensure!(op, has_scope, "requires an ancestor op with AutomaticAllocationScope trait");
    verify_operands(op)
}

fn verify_realloc(op: Realloc<'_>) -> Verified {
    let from = op.source().ty();
    let to = op.result().ty();
    let is_dynamic = !to.has_static_shape();
    let has_size = op.size().is_some();
    Err(op.plain_error(match () {
        () if !from.has_identity_layout() => format!("unsupported layout for source memref type '{from}'"),
        () if !to.has_identity_layout() => format!("unsupported layout for result memref type '{to}'"),
        () if from.memory_space() != to.memory_space() => {
            format!("different memory spaces specified for source memref type '{from}' and result memref type '{to}'")
        }
        () if from.element() != to.element() => {
            format!("different element types specified for source memref type '{from}' and result memref type '{to}'")
        }
        () if is_dynamic && !has_size => format!("missing dimension operand for result type '{to}'"),
        () if has_size && !is_dynamic => format!("unnecessary dimension operand for result type '{to}'"),
        () => return Ok(()),
    }))
}

/// A constant size moves into the type.
fn constant_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (ty, sizes) =
        with_constant_sizes(op.result(0).ty(), op.operand_group(0)).or_decline("no dynamic size is a constant")?;
    let def = op.def();
    let symbols = op.operand_group(1).ids();
    let alignment = op.attr("alignment");
    let buffer =
        rewriter.build(def).operands(&sizes).operands(&symbols).attr("alignment", alignment).result(ty).value();
    replace_with_cast(rewriter, id, buffer);
    Some(())
}

/// A buffer that is only written and freed goes, with the ops that do so.
fn never_read(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let buffer = rewriter.op(op).result(0);
    let ignores = |user: Op<'_>| user.cast::<Store>().map_or(user.is(&Dealloc), |store| store.value() != buffer);
    let users: Vec<_> = buffer
        .users()
        .map(|user| ignores(user).then(|| user.id()))
        .collect::<Option<_>>()
        .or_decline("the buffer has a user other than stores to it and deallocations")?;
    users.into_iter().chain([op]).for_each(|dead| rewriter.erase_op(dead));
    Some(())
}
